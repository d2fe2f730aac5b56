#pragma once

#include <map>
#include <memory>
#include <set>

#include "pipeline/ground_cache.hpp"
#include "pipeline/ground_recipe.hpp"
#include "underfoot/pipeline/load.hpp"

namespace underfoot {

/// Which world to read, and what an engine's scene adds to its file.
struct WorldRequest {
  std::string path;
  std::shared_ptr<const FileReader> files;
  std::shared_ptr<GroundCache> cache = std::make_shared<GroundCache>(GroundCache::Settings());
  unsigned threads = 0;

  /// JSON that `merge_world` lays over the file. It may be empty.
  std::string overlay{};
  /// Pieces that are in the kit besides those of its folder, as the text of their manifests by id.
  std::map<std::string, std::string> manifests{};
  /// The game's own surfaces, by id.
  std::vector<std::pair<std::string, Mesh>> meshes{};
  /// Its `surfaces` are not used.
  GameSurfaces game{};
  /// What an editor has in place of these files, by path.
  std::map<std::string, std::shared_ptr<const Strokes>> strokes{};

  /// Reads the volumes and maps too, for their bounds and their faults.
  bool reads_parts = false;
  /// Stamps the pieces' models too, though it does not decode them.
  bool stamps_models = false;
  /// Without it, the rule avoids no solids.
  bool reads_obstacles = true;
};

/// A world's description, with all else that reading its files has found.
struct ReadWorld {
  WorldDescription description;
  /// These two are by piece id. See `WorldFile::godot_keys`.
  std::map<std::string, PiecePaths> piece_paths;
  std::map<std::string, std::string> godot_keys;
  /// The file with its overlay, if there is one.
  std::string merged_text;
  Warnings warnings;
  /// Of volumes and maps that cannot be read. The rest of the world is sound without them.
  Warnings part_faults;
  /// The world file is the first.
  std::vector<Source> sources;
  /// Of all that the ground, its biomes and its pieces were made from, and of the pieces' models.
  std::uint64_t surface_fingerprint = 0;
  std::uint64_t models_fingerprint = 0;
  /// For generated ground and heightmaps.
  std::optional<GroundRecipe> recipe;
  /// Null while that has yet to be made. The description then has only its agents and its parts.
  std::shared_ptr<const StoredGround> stored;
  Memo memo;

  [[nodiscard]] bool lacks_ground() const { return recipe && !stored; }
};

enum class SlowGround : std::uint8_t { make, leave };

/// Reads a world file with its ground, masks, manifests and whiteboxes. What has not changed since `earlier` is used
/// again. Throws an Error for bad input, and `into` then has the sources so far.
void read_world(const WorldRequest& request, const Memo& earlier, SlowGround slow_ground, Progress& progress,
                ReadWorld& into);

LoadedWorld load_world(const WorldRequest& request, Progress& progress);

/// For a reader that outlives all that is read through it.
inline std::shared_ptr<const FileReader> borrowed(const FileReader& files) { return {std::shared_ptr<void>(), &files}; }

}  // namespace underfoot
