#pragma once

#include <span>
#include <string>
#include <vector>

#include "piece/record.hpp"
#include "underfoot/pipeline/disk.hpp"

namespace underfoot {

/// A piece's files, with what is to be said of them.
struct ReviewedPiece {
  Review review;
  /// Textures first, then the model, the manifest and the record. They are the very bytes that were checked.
  std::vector<OutputFile> files;
};

/// The rules in `path` or, if that is empty, those of the kit in `folder`, or else the defaults.
KitRules load_kit_rules(const std::string& path, const std::string& folder, const FileReader& files);

/// Checks files that have just been made by `work`, and adds their record. Faults name them as if in `folder`.
ReviewedPiece record_new_piece(const std::string& id, std::vector<OutputFile> files, std::vector<Step> work,
                               const std::string& folder, const KitRules& rules = {});

/// Checks a piece as it is now, and gives only its new record, with `own` steps in place of any of the same names.
/// Earlier work is kept while the model is unchanged, and other steps that passed while every file is. If the model or
/// a texture cannot be read, it gives no record. Throws an Error if the manifest or the earlier record is damaged.
ReviewedPiece record_piece(const std::string& manifest, const FileReader& files, const KitRules& rules,
                           std::span<const Step> own = {});

/// As `record_piece` for each manifest in turn, and writes its record beside it. `rules_path` is as for
/// `load_kit_rules`.
std::vector<Review> record_pieces(std::span<const std::string> manifests, const std::string& rules_path,
                                  std::span<const Step> own = {});

/// Holds a piece against its record and the rules, and runs the checks again.
/// Throws an Error only if there is no such manifest.
ReviewedPiece review_piece(const std::string& manifest, const FileReader& files, const KitRules& rules);

}  // namespace underfoot
