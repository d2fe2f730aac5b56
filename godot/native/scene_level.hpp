#pragma once

#include "parcel.hpp"
#include "underfoot/world/world_solids.hpp"

namespace underfoot::godot {

/// What the addon's `level_sources.gd` gathers from terrain, scatters and voxels.
struct SceneLevel {
  struct Pieces {
    std::shared_ptr<const Scatter> scatter;
    /// In the scatter's space.
    Rect region;
    Transform transform;
    const Parcel::Pieces* parcel = nullptr;
  };

  WorldSolids solids;
  /// As far as endless ground counts.
  Rect region;
  Marks marks;
  std::vector<AgentProfile> agents;
  std::vector<Pieces> pieces;
};

/// The parcels must outlive the result's `pieces`.
SceneLevel level_from(const Value& parcels);

}  // namespace underfoot::godot
