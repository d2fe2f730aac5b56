#pragma once

#include <optional>
#include <string>
#include <vector>

#include "piece/wrap.hpp"
#include "pipeline/records.hpp"
#include "underfoot/base/error.hpp"

namespace underfoot {

/// The settings that suit a class: as many levels as it has, a trunk for a tree, and no solids for clutter.
/// A class that is not built in is treated as `rock`, with a warning.
WrapSettings wrap_settings_for(const std::string& class_name, Warnings& warnings);

/// `<id>.glb` and `<id>.piece.json`, for `write_files`.
std::vector<OutputFile> piece_files(const WrappedPiece& wrapped);

/// The same with their record. Faults name them as if in `folder`.
ReviewedPiece recorded_files(const WrappedPiece& wrapped, const std::string& folder, const KitRules& rules = {});

/// Wraps a glTF file. Without an id, the piece takes the file's name.
WrappedPiece wrap_file(const std::string& path, const FileReader& files, WrapSettings settings);

}  // namespace underfoot
