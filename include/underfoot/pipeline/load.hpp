#pragma once

#include <map>
#include <set>
#include <string>

#include "underfoot/pipeline/kit.hpp"
#include "underfoot/world/world.hpp"

namespace underfoot {

struct LoadedWorld {
  std::string path;
  World world;
  /// By piece id.
  std::map<std::string, PiecePaths> piece_paths;
  Warnings warnings;
  /// Every file that was read.
  std::set<std::string> inputs{};
  /// Of all that the ground, its biomes and its pieces were made from.
  std::uint64_t surface_fingerprint = 0;
};

/// Reads a world file with its ground, masks, manifests and whiteboxes, but no piece's model, voxels or map. Throws an
/// Error for bad input.
LoadedWorld load_world(const std::string& path, const FileReader& files, unsigned threads, Progress& progress);
LoadedWorld load_world(const std::string& path, const FileReader& files);

/// The levels of the scatter's piece of that index.
std::vector<Model> load_levels(const LoadedWorld& loaded, std::size_t piece, const FileReader& files);

}  // namespace underfoot
