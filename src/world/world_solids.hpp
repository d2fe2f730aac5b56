#pragma once

#include "nav/scene_index.hpp"
#include "nav/tiled_level.hpp"
#include "underfoot/audit/marks.hpp"
#include "underfoot/scatter/scatter.hpp"
#include "underfoot/terrain/ground.hpp"
#include "voxel/volume.hpp"

namespace underfoot {

/// The side of tile that is soonest rebuilt, and that a path needs least of.
inline constexpr double nav_tile_m = 16;

/// All that a body collides with in a world. Nothing that it points to may change while it is in use.
struct WorldSolids {
  struct Volume {
    std::shared_ptr<const VoxelVolume> voxels;
    Transform transform;
    /// The barrier that it is, if any.
    std::string barrier{};
    AgentSet no_step{};
  };

  struct Pieces {
    /// What a scene's collision layers and groups make of one class of pieces.
    struct Use {
      bool is_solid = true;
      AgentSet no_step{};
    };

    Scatter scatter;
    /// By class. Without any, all are solid.
    std::vector<Use> uses{};
    /// From the scatter's space to the world's.
    Transform transform{};
    /// As far as an endless surface counts, in a world with no ground of its own.
    Rect endless_region = Rect::around({0, 0}, 256);
  };

  std::optional<Ground> ground;
  /// These are read a region at a time.
  std::vector<Pieces> scatters{};
  std::vector<Volume> volumes{};
  /// Islands, maps, and whatever else there is.
  std::vector<std::shared_ptr<const NavScene>> scenes{};
  /// None, or the `index_of` each of the scenes.
  std::vector<std::shared_ptr<const SceneIndex>> indexes{};
  double kill_height_m = -infinity;
  /// Those of the ground, for agents' costs. It may be null.
  std::shared_ptr<const Biomes> biomes{};
};

/// With the rock round its rooms.
std::shared_ptr<const SceneIndex> index_of(NavScene scene);

/// The solids of the pieces whose `at` is in `region` of their surface, named by their pieces.
NavScene solids_of(const WorldSolids::Pieces& pieces, const Rect& region);

/// Holds all of the world that has an end.
Rect bounds_of(const WorldSolids& solids);

/// The same, but endless ground counts over `region`, and some way round the marks and all that stands on it.
Rect bounds_of(const WorldSolids& solids, const Rect& region, const Marks& marks);

/// The names of its doors.
std::vector<std::string> gate_names_of(const WorldSolids& solids);

/// A world with no ground is one tile, so it may be sealed, or be cut from rock.
TiledLevel level_of(WorldSolids solids, const Rect& bounds, double tile_m);

}  // namespace underfoot
