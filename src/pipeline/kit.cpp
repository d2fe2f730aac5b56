#include "underfoot/pipeline/kit.hpp"

#include "formats/gltf.hpp"
#include "formats/image.hpp"
#include "formats/manifest.hpp"
#include "piece/levels.hpp"
#include "pipeline/reading.hpp"
#include "underfoot/base/names.hpp"

namespace underfoot {

std::optional<LoadedKit> load_kit(const std::string& folder, const FileReader& files, Warnings& warnings) {
  std::optional<std::vector<std::string>> listed = files.list(folder);
  if (!listed) return std::nullopt;
  std::ranges::sort(*listed);
  const Names names("file", *listed);
  LoadedKit kit;
  for (const std::string& name : *listed) {
    // macOS leaves "._" twins of files on other systems' disks.
    if (!lower_case(name).ends_with(manifest_suffix) || name.starts_with('.')) continue;
    const std::string stem = name.substr(0, name.size() - manifest_suffix.size());
    const std::optional<std::size_t> model = names.find(stem + ".glb");
    PiecePaths paths{path_in(folder, name), path_in(folder, model ? (*listed)[*model] : stem + ".glb")};
    const std::optional<std::string> text = files.read(paths.manifest);
    if (!text) throw Error({paths.manifest, "", "the manifest cannot be read", "check its permissions"});
    const std::size_t earlier = warnings.size();
    kit.pieces.push_back(in_file(paths.manifest, [&] { return read_manifest(*text, stem, warnings); }));
    for (std::size_t index = earlier; index < warnings.size(); ++index) warnings[index].file = paths.manifest;
    kit.paths[kit.pieces.back().id] = std::move(paths);
  }
  return kit;
}

std::vector<ModelNode> load_model(const std::string& path, const FileReader& files, const std::string& remedy) {
  return in_file(path, [&] { return read_gltf(read_whole(path, files, "model", remedy), folder_of(path), files); });
}

Grid<Color> load_sway_map(const Piece& piece, const std::string& manifest_path, const FileReader& files) {
  const std::string path = path_named(folder_of(manifest_path), piece.sway.value_or(Sway{}).texture, files);
  return in_file(path, [&] {
    return read_picture(read_whole(path, files, "sway texture", "put it there, or correct sway.texture"));
  });
}

std::vector<Model> load_levels(const Piece& piece, const PiecePaths& paths, const FileReader& files) {
  const std::vector<ModelNode> nodes =
      load_model(paths.model, files, "put it beside its manifest, or take \"" + piece.id + "\" out of the kit");
  return in_file(paths.manifest, [&] { return select_levels(piece, nodes); });
}

}  // namespace underfoot
