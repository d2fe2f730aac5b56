#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "underfoot/audit/marks.hpp"
#include "underfoot/geometry/agent.hpp"
#include "underfoot/scatter/scatter.hpp"
#include "underfoot/terrain/ground.hpp"
#include "underfoot/terrain/layers.hpp"

namespace underfoot {

/// Of each kind of part.
inline constexpr double world_limit_parts = 1024;

struct Whitebox;

/// An island, a volume of voxels or a brush map that stands in a world.
struct WorldPart {
  /// An island is made from a whitebox, and a map is a `.map` file.
  enum class Kind : std::uint8_t { island, voxels, map };

  Kind kind = Kind::island;  ///< What its file holds.
  /// For an island it is also the id of its surface.
  std::string name;
  /// Its whitebox, voxels or map.
  std::string file;
  /// A rotation and an offset.
  Transform transform;
  /// A game may move the island, so it has navigation of its own.
  bool moves = false;
  /// A map's file of rules and its folder of textures. Either may be empty.
  std::string rules{};
  /// See `rules`.
  std::string textures{};
  /// Of a map, in place of its rules' scale.
  std::optional<double> units_per_m{};

  /// Of an island.
  std::shared_ptr<const Whitebox> whitebox{};
  /// Holds it, in its own space. A point if its files have not been read.
  Box bounds{};
  /// Changes when its files do.
  std::uint64_t fingerprint = 0;
  /// What pieces keep out of, in its own space. Null unless the rule avoids solids.
  std::shared_ptr<const Obstacle> obstacle{};

  bool operator==(const WorldPart&) const = default;
};

/// What decides where pieces grow, on every surface.
struct WorldRule {
  /// Another seed moves every piece that the rule places.
  std::uint64_t seed = 0;
  /// The first that matches a point wins.
  std::vector<Biome> biomes;
  /// The pieces to choose from.
  Kit kit;
  /// Its hand placements, rows, removals and exclusions are not used: a description has those.
  ScatterSettings settings;

  bool operator==(const WorldRule&) const = default;
};

/// Surfaces that a game supplies.
struct GameSurfaces {
  /// A surface and its id, which begins the keys of its pieces.
  struct Named {
    std::string id;
    std::shared_ptr<const Surface> surface;

    bool operator==(const Named&) const = default;
  };

  /// Each gets its own pieces. Flat ground gives way to them, and the first is then the main surface.
  std::vector<Named> surfaces;
  /// Pieces stand on this in place of the world's ground, unless it is null.
  std::shared_ptr<const Surface> ground{};
  /// Decides the main surface's biomes, unless it is null. See `Biomes::set_source`.
  std::shared_ptr<const Surface> biomes{};

  bool operator==(const GameSurfaces&) const = default;
};

/// All that a world is made from, with its files read. Large things are held by pointer, and compared by it.
struct WorldDescription {
  /// Before its pads and layers are laid.
  Ground ground;
  /// Level rectangles, laid before the layers.
  std::vector<Pad> pads{};
  /// What grows where.
  WorldRule rule{};
  /// Pieces that stand where you put them, on any surface.
  std::vector<HandPlacement> placed{};
  /// Where the rule places nothing.
  std::vector<Exclusion> exclusions{};
  /// The first is the default.
  std::vector<AgentProfile> agents{};
  /// One whose height is not a number is on the ground.
  Marks marks{};
  /// Islands, then volumes, then maps.
  std::vector<WorldPart> parts{};
  /// Surfaces that no file describes.
  GameSurfaces game{};
  /// They lie over the pads, in order.
  std::vector<Layer> layers{};
  /// Fences, avenues and the like.
  std::vector<PieceRow> rows{};
  /// The keys of pieces that are left out.
  std::vector<std::string> removed{};
};

}  // namespace underfoot
