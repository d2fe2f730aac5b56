#pragma once

#include <map>
#include <set>
#include <string>

#include "underfoot/pipeline/kit.hpp"
#include "underfoot/world/world.hpp"

namespace underfoot {

/// A world, and what is known of the files that it came from.
struct LoadedWorld {
  /// Of the world file.
  std::string path;
  /// Ready to query, or to give to a LiveWorld.
  World world;
  /// By piece id.
  std::map<std::string, PiecePaths> piece_paths;
  /// Show these to the user.
  Warnings warnings;
  /// Every file that was read.
  std::set<std::string> inputs{};
  /// Of all that the ground, its biomes and its pieces were made from.
  std::uint64_t surface_fingerprint = 0;
};

/// Reads a world file with its ground, masks, manifests and whiteboxes, but no piece's model, voxels or map. Throws an
/// Error for bad input.
LoadedWorld load_world(const std::string& path, const FileReader& files, unsigned threads, Progress& progress);
/// The same, with no way to follow or cancel it.
LoadedWorld load_world(const std::string& path, const FileReader& files);

/// The levels of the scatter's piece of that index.
std::vector<Model> load_levels(const LoadedWorld& loaded, std::size_t piece, const FileReader& files);

}  // namespace underfoot
