#include "pipeline/wrap_file.hpp"

#include <fmt/core.h>

#include "formats/gltf.hpp"
#include "formats/manifest.hpp"
#include "pipeline/reading.hpp"
#include "underfoot/base/names.hpp"
#include "underfoot/pipeline/kit.hpp"
#include "underfoot/scatter/settings.hpp"

namespace underfoot {

WrapSettings wrap_settings_for(const std::string& class_name, Warnings& warnings) {
  std::vector<PieceClass> classes = default_classes();
  classes.push_back(plant_class());
  const Names names = names_of("class", classes, &PieceClass::name);
  const std::optional<std::size_t> index = names.find(class_name);
  if (!index) {
    warnings.push_back({"", "class", "\"" + class_name + "\" is not built in",
                        "add it to the world's scatter.classes, or " + names.suggest(class_name)});
    return {.class_name = class_name};
  }
  const PieceClass& known = classes[*index];
  WrapSettings settings{.class_name = known.name, .levels = known.levels_m.size()};
  settings.sways = known.name == "plant";
  if (!known.collision || settings.sways) settings.fit = Fit::none;
  if (known.name == "tree") settings.fit = Fit::trunk;
  return settings;
}

std::vector<OutputFile> piece_files(const WrappedPiece& wrapped) {
  return {{wrapped.piece.id + ".glb", write_glb(wrapped.levels)},
          {wrapped.piece.id + std::string(manifest_suffix), write_manifest(wrapped.piece)}};
}

ReviewedPiece recorded_files(const WrappedPiece& wrapped, const std::string& folder, const KitRules& rules) {
  const Piece& piece = wrapped.piece;
  return record_new_piece(
      piece.id, piece_files(wrapped),
      {{"wrap", fmt::format("{} levels and {} solids", piece.levels.size(), piece.collision.size())}}, folder, rules);
}

WrappedPiece wrap_file(const std::string& path, const FileReader& files, WrapSettings settings) {
  const std::vector<ModelNode> nodes = load_model(path, files, "check the path");
  if (settings.id.empty()) {
    const std::string name = file_name_of(path);
    settings.id = name.substr(0, name.rfind('.'));
  }
  return in_file(path, [&] { return wrap(nodes, settings); });
}

}  // namespace underfoot
