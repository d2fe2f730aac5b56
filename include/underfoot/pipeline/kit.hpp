#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "underfoot/base/color.hpp"
#include "underfoot/base/error.hpp"
#include "underfoot/base/files.hpp"
#include "underfoot/base/grid.hpp"
#include "underfoot/geometry/model.hpp"
#include "underfoot/piece/piece.hpp"

namespace underfoot {

/// Where a piece's files are.
struct PiecePaths {
  /// Its JSON file.
  std::string manifest;
  /// It need not exist.
  std::string model;
};

/// A folder of pieces, with their manifests read.
struct LoadedKit {
  /// What the manifests say.
  Kit pieces;
  /// By id.
  std::map<std::string, PiecePaths> paths;
};

/// Reads the manifests in `folder`, and no model. Nothing if there is no such folder.
std::optional<LoadedKit> load_kit(const std::string& folder, const FileReader& files, Warnings& warnings);

/// A model for each of the piece's levels. Throws an Error if the file or a level's node is missing.
std::vector<Model> load_levels(const Piece& piece, const PiecePaths& paths, const FileReader& files);

/// The texture of a piece that sways by one. Throws an Error if it is missing or damaged.
Grid<Color> load_sway_map(const Piece& piece, const std::string& manifest_path, const FileReader& files);

/// The nodes of a glTF file. If it is missing, throws an Error that ends with `remedy`.
std::vector<ModelNode> load_model(const std::string& path, const FileReader& files, const std::string& remedy);

}  // namespace underfoot
