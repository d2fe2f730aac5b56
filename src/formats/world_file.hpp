#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "formats/image.hpp"
#include "terrain/land.hpp"
#include "terrain/water.hpp"
#include "underfoot/geometry/agent.hpp"
#include "underfoot/scatter/settings.hpp"
#include "underfoot/terrain/biome.hpp"
#include "underfoot/terrain/layers.hpp"
#include "underfoot/world/description.hpp"

namespace underfoot {

/// Of a world file, or any other JSON.
inline constexpr double json_limit_bytes = 256e6;

/// A picture laid on the ground: its first sample at `origin_m`, and its last `size_m` further.
struct GroundImage {
  std::string file;
  std::optional<Vec2> origin_m;
  std::optional<Vec2> size_m;
  ImageOptions options;
};

struct GroundEntry {
  enum class Kind : std::uint8_t { flat, mesh, heightmap, generated };

  Kind kind = Kind::flat;
  /// A mesh uses only its `file`.
  GroundImage image;
  /// The heights of 0 and 1.
  std::optional<Range> height_m;
  LandSettings land{};
  std::optional<WaterSettings> water{};
  std::vector<Pad> pads{};
  /// Their files have not been read.
  std::vector<Layer> layers{};
};

/// By `GroundMaterial::Map`.
inline constexpr std::array ground_map_keys{"albedo", "normal", "height", "roughness", "occlusion"};

struct BiomeEntry {
  /// Its mask, if it has one, has no values yet.
  Biome biome;
  GroundImage mask;
  /// Each is the path of a `.spawners` file, or a spawner with no biome yet.
  std::vector<std::variant<std::string, Spawner>> spawners{};
  /// The paths of its material's `maps`, which are not read yet.
  std::array<std::string, GroundMaterial::map_count> map_files{};
};

/// What a world file says, before the files that it names are read.
struct WorldFile {
  std::uint64_t seed = 0;
  GroundEntry ground;
  std::vector<AgentProfile> agents;
  std::vector<BiomeEntry> biomes;
  std::optional<std::string> kit;
  ScatterSettings scatter;
  /// By piece id, as JSON: how Godot draws each piece that says.
  std::map<std::string, std::string> godot_keys{};
  /// Their paths are as typed, and their files have not been read.
  std::vector<WorldPart> parts{};
  /// One that is on the ground has no height yet: that is not a number.
  Marks marks{};
  /// Of the keys that the ground and its pieces depend on.
  std::uint64_t surface_fingerprint = 0;
};

/// Throws an Error for bad JSON, an unknown key or a value of the wrong type.
WorldFile read_world_file(std::string_view text);

}  // namespace underfoot
