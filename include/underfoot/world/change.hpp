#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <variant>
#include <vector>

#include "underfoot/base/grid.hpp"
#include "underfoot/geometry/mesh.hpp"
#include "underfoot/scatter/scatter.hpp"

// What a LiveWorld tells an engine to make, replace and free. No two things have the same id.

namespace underfoot {

/// A chunk of the ground or of its water. Its biomes' colours are in its vertices, and water's UVs are its current, in
/// metres a second along x and z.
struct GroundMesh {
  std::uint64_t id = 0;
  bool is_water = false;
  Vec3 origin{0};
  Mesh mesh;
  /// Otherwise it waits, out of sight, for a GroundSwap.
  bool is_shown = false;
  /// For each vertex of the ground.
  std::vector<GroundBlend> blends{};
};

/// Chunks that must appear and vanish in one frame, so that the ground has no crack.
struct GroundSwap {
  std::vector<std::uint64_t> shown;
  std::vector<std::uint64_t> hidden;
};

/// Collision for the ground. It replaces any with the same id. With neither heights nor triangles it is the plane y =
/// 0.
struct GroundSolid {
  std::uint64_t id = 0;
  /// A square tile of a heightfield. Past the ground's edge it is a hole.
  Grid<float> heights_m{};
  Rect bounds = Rect::everywhere();
  std::shared_ptr<const Mesh> triangles{};
};

inline constexpr double cross_fade_mark = 1.002;

/// The instances of one piece at one LOD in one cell. It replaces the batch with the same `id`.
struct Batch {
  std::uint64_t id = 0;
  std::uint32_t lod = 0;
  Vec3 origin{0};
  /// Twelve numbers each, relative to `origin`: three rows of the basis, each followed by that row's offset.
  /// With none, the batch is gone. Near where two LODs meet, a piece with an impostor is in both, for a shader to fade
  /// between. Its x axis is then `cross_fade_mark` times as long in the nearer, and its z axis in the further.
  std::vector<float> transforms;
  /// Of the instances' origins, relative to `origin`.
  Box bounds;
  double largest_scale = 0;
  /// Such a batch has `live` in place of a LOD and transforms. With none, it is gone.
  bool is_live = false;
  std::vector<Placement> live;
  /// Only its LOD differs from that of the batch that it replaces.
  bool has_same_instances = false;
};

/// Batches of one piece that trade instances, so they must change in the same frame. They are in their surface's space.
struct BatchGroup {
  Scatter scatter;
  std::uint32_t piece = 0;
  std::vector<Batch> batches;
};

/// The placements with solids of one class in one cell, in their surface's space. It replaces any with the same `id`.
struct PieceBody {
  std::uint64_t id = 0;
  Scatter scatter;
  std::uint32_t piece_class = 0;
  Vec3 origin{0};
  std::vector<Placement> placements;
};

/// Frees whatever has that id.
struct Removal {
  std::uint64_t id = 0;
};

/// A Fault tells of something that could not be made.
using Change = std::variant<GroundMesh, GroundSwap, GroundSolid, BatchGroup, PieceBody, Removal, Fault>;

}  // namespace underfoot
