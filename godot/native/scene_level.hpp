#pragma once

#include "parcel.hpp"
#include "world/world_solids.hpp"

namespace underfoot::godot {

/// What the addon's `level_reader.gd` gathers from terrain, scatters and voxels.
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

/// All of a level that is in no parcel, with the islands that are not built yet.
NavScene fixed_scene_from(const Value& sources, const FileReader& files, unsigned threads, Progress& progress,
                          Warnings& warnings);

}  // namespace underfoot::godot
