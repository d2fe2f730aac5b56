#include <fmt/format.h>

#include "formats/manifest.hpp"
#include "formats/painted_model.hpp"
#include "pipeline/piece_writer.hpp"
#include "pipeline/wrap_file.hpp"
#include "terminal.hpp"
#include "underfoot/base/names.hpp"
#include "verbs.hpp"

namespace underfoot::cli {
namespace {

std::string summary(const Piece& piece, const std::string& kit) {
  std::vector<std::size_t> triangles;
  triangles.reserve(piece.levels.size());
  for (const Lod& level : piece.levels) triangles.push_back(level.triangles);
  return fmt::format(
      "{0}: {1}, {2:.2f} m in radius and {3:.2f} m tall; solids: {4}; triangles: {5}\n"
      "wrote {0}.glb, {0}.piece.json and {0}.record.json to {6}\n",
      piece.id, piece.class_name, piece.footprint_m, piece.height_m, piece.collision.size(), fmt::join(triangles, ", "),
      kit);
}

}  // namespace

void run_piece_wrap(const WrapOptions& options, const CommonOptions& common) {
  Warnings warnings;
  WrapSettings settings = wrap_settings_for(options.class_name, warnings);
  settings.id = options.id;
  settings.scale = options.scale;
  settings.fit = options.fit.value_or(settings.fit);
  WrappedPiece wrapped = wrap_file(options.model, DiskReader(), settings);
  if (options.has_impostor)
    in_file(options.model, [&] { add_impostor(wrapped, painted_parts(wrapped.levels.front()), common.threads); });
  if (wrapped.piece.height_m > 100 || wrapped.piece.footprint_m > 50) {
    warnings.push_back(
        {options.model, "", "the piece is more than 100 m across", "if the model is in centimetres, use --scale 0.01"});
  }
  const KitRules rules = load_kit_rules("", options.kit, DiskReader());
  ReviewedPiece made = recorded_files(wrapped, options.kit, rules);
  const std::string manifest = wrapped.piece.id + std::string(manifest_suffix);
  for (const OutputFile& file : made.files) refuse_to_overwrite(options.model, path_in(options.kit, file.name));
  for (const std::string& name : DiskReader().list(options.kit).value_or(std::vector<std::string>{})) {
    if (name != manifest && lower_case(name) == lower_case(manifest)) {
      throw Error(
          {path_in(options.kit, name), "", "this piece's id differs only in letter case", "choose another --id"});
    }
  }
  const auto [review, files] = PieceWriter(options.kit, rules).write(std::move(made));
  // The piece loads all the same. It is `piece install` that would refuse it.
  warnings.insert(warnings.end(), review.faults.begin(), review.faults.end());
  warnings.insert(warnings.end(), review.warnings.begin(), review.warnings.end());
  print_warnings(warnings);
  Warnings told_already;
  const Piece piece = in_file(path_in(options.kit, manifest), [&] {
    return read_manifest(std::ranges::find(files, manifest, &OutputFile::name)->bytes, wrapped.piece.id, told_already);
  });
  print(common.json ? write_manifest(piece) : summary(piece, options.kit));
}

}  // namespace underfoot::cli
