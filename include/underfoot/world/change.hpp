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
  /// A GroundSwap or a Removal names it by this.
  std::uint64_t id = 0;
  /// Otherwise it is ground.
  bool is_water = false;
  /// Where in the world the mesh goes.
  Vec3 origin{0};
  /// Its positions are relative to `origin`.
  Mesh mesh;
  /// Otherwise it waits, out of sight, for a GroundSwap.
  bool is_shown = false;
  /// For each vertex of the ground.
  std::vector<GroundBlend> blends{};
};

/// Chunks that must appear and vanish in one frame, so that the ground has no crack.
struct GroundSwap {
  /// The ids of the GroundMeshes that appear.
  std::vector<std::uint64_t> shown;
  /// The ids of those that vanish.
  std::vector<std::uint64_t> hidden;
};

/// Collision for the ground. It replaces any with the same id. With neither heights nor triangles it is the plane y =
/// 0.
struct GroundSolid {
  /// A Removal names it by this.
  std::uint64_t id = 0;
  /// A square tile of a heightfield. Past the ground's edge it is a hole.
  Grid<float> heights_m{};
  /// From the first sample of `heights_m` to the last.
  Rect bounds = Rect::everywhere();
  /// For ground that is a mesh. Otherwise null.
  std::shared_ptr<const Mesh> triangles{};
};

/// How much an axis is stretched to tell a shader that the instance fades. See `Batch::transforms`.
inline constexpr double cross_fade_mark = 1.002;

/// The instances of one piece at one LOD in one cell. It replaces the batch with the same `id`.
struct Batch {
  /// It stays the same as the batch changes.
  std::uint64_t id = 0;
  /// With 0 it is the nearest.
  std::uint32_t lod = 0;
  /// Where the batch goes.
  Vec3 origin{0};
  /// Twelve numbers each, relative to `origin`: three rows of the basis, each followed by that row's offset.
  /// With none, the batch is gone. Near where two LODs meet, a piece with an impostor is in both, for a shader to fade
  /// between. Its x axis is then `cross_fade_mark` times as long in the nearer, and its z axis in the further.
  std::vector<float> transforms;
  /// Of the instances' origins, relative to `origin`.
  Box bounds;
  /// That of its largest instance. With the model's size, it says how far the batch reaches past `bounds`.
  double largest_scale = 0;
  /// Such a batch has `live` in place of a LOD and transforms. With none, it is gone.
  bool is_live = false;
  /// The placements that the engine should make real objects of.
  std::vector<Placement> live;
  /// Only its LOD differs from that of the batch that it replaces.
  bool has_same_instances = false;
};

/// Batches of one piece that trade instances, so they must change in the same frame. They are in their surface's space.
struct BatchGroup {
  /// A snapshot of their surface's pieces.
  Scatter scatter;
  /// An index into its `kit()`.
  std::uint32_t piece = 0;
  /// Apply all of them at once.
  std::vector<Batch> batches;
};

/// The placements with solids of one class in one cell, in their surface's space. It replaces any with the same `id`.
struct PieceBody {
  /// A Removal names it by this.
  std::uint64_t id = 0;
  /// A snapshot. Its `solids_of` and `transform_of` give each placement's shapes.
  Scatter scatter;
  /// An index into its `classes()`.
  std::uint32_t piece_class = 0;
  /// A point nearby, to put the body at so that floats stay exact.
  Vec3 origin{0};
  /// Each one's `at` is in the surface's space, and is not relative to `origin`.
  std::vector<Placement> placements;
};

/// Frees whatever has that id.
struct Removal {
  std::uint64_t id = 0;
};

/// A Fault tells of something that could not be made.
using Change = std::variant<GroundMesh, GroundSwap, GroundSolid, BatchGroup, PieceBody, Removal, Fault>;

}  // namespace underfoot
