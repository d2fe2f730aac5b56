#pragma once

#include "formats/gltf.hpp"
#include "terrain/chunk_errors.hpp"
#include "terrain/water.hpp"
#include "underfoot/world/report.hpp"

// What a build keeps for the next one. Only the program that wrote a part can read it.

namespace underfoot {

/// What a file or a folder held when a part was made.
struct Source {
  std::string path;
  bool is_folder = false;
  /// 0 if it was not there.
  std::uint64_t fingerprint = 0;
};

struct SavedPart {
  std::uint64_t key = 0;
  std::vector<Source> sources;
  std::string bytes;
};

/// An island's mesh, a volume or a map, in its own space.
struct DrawnPart {
  std::vector<Model> models;
  /// One for each model.
  std::vector<Collision> collisions{};
  std::vector<Instance> instances{};
  Warnings warnings{};
};

struct ScatteredPart {
  std::vector<Placement> placements;
  Report report;
  std::string map_png{};
};

/// All of a cached ground but its tiles.
struct GroundIndex {
  std::uint64_t key = 0;
  glm::ivec2 samples{0};
  Rect bounds;
  bool has_water = false;
  std::optional<double> sea_level_m{};
  std::vector<Lake> lakes{};
  std::vector<River> rivers{};
  /// The values of each of a ChunkErrors' LODs.
  std::vector<std::vector<ChunkErrors::Chunk>> chunk_errors{};
  Warnings warnings{};
};

/// For SavedPart, DrawnPart, ScatteredPart, Report and GroundIndex.
template <typename Kept>
std::string write_part(const Kept& part);

/// Nothing if the bytes are damaged.
template <typename Kept>
std::optional<Kept> read_part(std::string_view bytes);

}  // namespace underfoot
