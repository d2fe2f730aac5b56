#include "pipeline/inspection.hpp"

#include <fmt/format.h>

#include <set>

#include "formats/image.hpp"
#include "formats/manifest.hpp"
#include "formats/maps.hpp"
#include "formats/record_file.hpp"
#include "piece/checks.hpp"
#include "piece/levels.hpp"
#include "pipeline/reading.hpp"
#include "underfoot/base/names.hpp"
#include "underfoot/pipeline/kit.hpp"

namespace underfoot {
namespace {

/// Runs a check that passes unless it throws, and returns whether it did. `work` gives its result.
template <typename Work>
bool attempt(const char* name, std::vector<Step>& steps, const Work& work) {
  Step step{.name = name, .kind = Step::Kind::check};
  try {
    step.result = work(step.outcome);
  } catch (const Error& error) {
    step.result = error.what();
    step.outcome = Step::Outcome::failed;
  }
  steps.push_back(step);
  return step.outcome != Step::Outcome::failed;
}

std::string decode_textures(const std::vector<ModelNode>& nodes) {
  std::set<std::string_view> images;
  for (const ModelNode& node : nodes) {
    for (const Part& part : node.model.parts) {
      if (!part.material) continue;
      for (const std::string_view image : images_of(*part.material)) images.insert(image);
    }
  }
  std::size_t texels = 0;
  const std::size_t webp = std::erase_if(images, [](auto image) { return texture_media_type(image) == "image/webp"; });
  for (const std::string_view image : images) texels += read_picture(image).values.size();
  return fmt::format("{} decode, to {} texels{}", images.size(), texels, webp > 0 ? ", and WebP was not decoded" : "");
}

}  // namespace

PieceFolder::PieceFolder(const std::string& manifest, const Listings* listings)
    : folder(folder_of(path_in("", manifest))),
      manifest_name(
          file_name_of(listings != nullptr ? path_named("", manifest, listings->files()) : path_in("", manifest))),
      listings_(listings) {
  if (!lower_case(manifest_name).ends_with(manifest_suffix)) {
    throw Error({manifest, "", "this is not a manifest", "give a file whose name ends in .piece.json"});
  }
  id = manifest_name.substr(0, manifest_name.size() - manifest_suffix.size());
  in_file(manifest, [&] { validate_piece_id(id, "id"); });
  model_name = load(id + ".glb");
  record_name = load(id + std::string(record_suffix));
}

std::string PieceFolder::load(const std::string& name) const {
  const bool is_bare = name.find_first_of(std::string("/\\:\0", 4)) == std::string::npos && !name.starts_with('.');
  std::optional<std::string>& bytes = bytes_[name];
  if (!is_bare || listings_ == nullptr) return name;
  bytes = listings_->files().read(path_of(name));
  if (bytes) return name;
  const std::optional<std::string> stored = listings_->find(folder, name);
  if (stored) bytes = read(*stored);
  return stored.value_or(name);
}

std::optional<std::string> PieceFolder::read(const std::string& name) const {
  if (!bytes_.contains(name)) load(name);
  return bytes_.at(name);
}

std::string PieceFolder::digest_of(const std::string& name) const {
  const std::optional<std::string> bytes = read(name);
  if (!bytes) return "";
  return name == manifest_name ? in_file(path_of(name), [&] { return sha256_of_values(*bytes); }) : sha256_of(*bytes);
}

Inspection inspect(const PieceFolder& folder, const KitRules& rules) {
  Inspection found;
  std::set<std::string> read;
  const NotingReader noting(folder, read);
  Piece piece;
  std::vector<ModelNode> nodes;
  std::vector<Model> levels;
  const auto manifest = [&](Step::Outcome& outcome) {
    Warnings slips;
    piece = read_manifest(read_whole(folder.manifest_name, folder, "manifest"), folder.id, slips);
    if (!slips.empty()) outcome = Step::Outcome::warned;
    return slips.empty() ? "a piece of the class " + piece.class_name : slips.front().text();
  };
  const auto model = [&](Step::Outcome& /*outcome*/) {
    nodes = load_model(folder.model_name, noting, "put it beside its manifest");
    return fmt::format("glTF with {} nodes", nodes.size());
  };
  const auto textures = [&](Step::Outcome& /*outcome*/) {
    if (piece.sway && piece.sway->by == Sway::By::texture) load_sway_map(piece, "", noting);
    return decode_textures(nodes);
  };
  const auto level_nodes = [&](Step::Outcome& /*outcome*/) {
    levels = select_levels(piece, nodes);
    return fmt::format("the model has all {}", levels.size());
  };
  if (attempt("manifest", found.checks, manifest) && attempt("model", found.checks, model) &&
      attempt("textures", found.checks, textures) && attempt("levels", found.checks, level_nodes)) {
    std::ranges::move(check_piece(piece, levels, rules), std::back_inserter(found.checks));
  }
  for (const std::string& name : read) {
    if (name != folder.model_name && name != folder.manifest_name && folder.read(name)) found.files.push_back(name);
  }
  if (folder.read(folder.model_name)) found.files.push_back(folder.model_name);
  found.files.push_back(folder.manifest_name);
  return found;
}

}  // namespace underfoot
