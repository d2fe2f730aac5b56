#pragma once

#include "nav_values.hpp"
#include "snapshot.hpp"
#include "world/scene_solids.hpp"

namespace underfoot::godot {

/// What the addon's `level_reader.gd` gathers from terrain, scatters and voxels.
struct SceneLevel {
  struct Pieces {
    const Snapshot::Pieces* snapshot = nullptr;
    Transform transform;
  };

  WorldSolids solids;
  /// As far as endless ground counts.
  Rect region;
  Marks marks;
  std::vector<AgentProfile> agents;
  std::vector<Pieces> pieces;
};

/// The snapshots must outlive the result's `pieces`. Unless it `takes_ground`, a terrain is a solid like any other.
SceneLevel level_from(const Value& snapshots, bool takes_ground = true);

SceneSolids::OwnPieces own_pieces_from(const Value& entry);

/// Builds the entry's `whitebox`.
std::vector<Polytope> island_hulls_from(const Value& entry, unsigned threads, Progress& progress);

/// All of a level that is in no snapshot, with the islands that are not built yet.
NavScene fixed_scene_from(const Value& sources, const FileReader& files, unsigned threads, Progress& progress,
                          Warnings& warnings, PlayedMaps* played = nullptr);

}  // namespace underfoot::godot
