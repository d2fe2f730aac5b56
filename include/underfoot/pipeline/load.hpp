#pragma once

#include <map>
#include <set>
#include <string>

#include "underfoot/pipeline/kit.hpp"
#include "underfoot/world/world.hpp"

namespace underfoot {

class GroundCache;

struct LoadedWorld {
  std::string path;
  World world;
  /// By piece id.
  std::map<std::string, PiecePaths> piece_paths;
  Warnings warnings;
  /// Every file that was read.
  std::set<std::string> inputs;
  /// What the world's scatter was made from, for scattering the same pieces on other surfaces.
  ScatterInput scatter_input;
  /// The whitebox file of each of the world's islands.
  std::vector<std::string> island_paths{};
  /// Of all that the ground, its biomes and its pieces were made from.
  std::uint64_t surface_fingerprint = 0;
};

/// Reads a world file with its ground, masks, manifests and whiteboxes, but no piece's model, voxels or map. Throws an
/// Error for bad input.
LoadedWorld load_world(const std::string& path, const FileReader& files, unsigned threads, Progress& progress);
LoadedWorld load_world(const std::string& path, const FileReader& files);
LoadedWorld load_world(const std::string& path, const FileReader& files, unsigned threads, Progress& progress,
                       GroundCache& cache);

/// The levels of the scatter's piece of that index.
std::vector<Model> load_levels(const LoadedWorld& loaded, std::size_t piece, const FileReader& files);

/// The world's island of that index. Throws an Error that names its whitebox file.
Island build_island(const LoadedWorld& loaded, std::size_t island, unsigned threads, Progress& progress);

}  // namespace underfoot
