#pragma once

#include <set>

#include "geometry/bounds_tree.hpp"
#include "nav/nav_mesh.hpp"
#include "underfoot/base/cells.hpp"

namespace underfoot {

/// A portal that leads out of its tile.
struct Exit {
  std::uint32_t poly = 0;
  /// On its own polygon, counter-clockwise round it.
  Vec3 from{0};
  Vec3 to{0};
  /// The heights beyond those two.
  Range beyond_m;
  /// From its tile to the next.
  Cell toward;
  bool is_draped = false;

  /// The shares of its length over which it leads through `other`, which is an exit of the next tile.
  [[nodiscard]] std::optional<Range> through(const Exit& other) const;
};

/// The names of the doors that are shut, in lower case.
using ShutGates = std::set<std::string>;

/// Throws an Error at `place` for a name that is not `known`.
ShutGates shut_gates_of(const std::vector<std::string>& names, const std::vector<std::string>& known,
                        const std::string& place);

/// One agent's navigation in one tile. It refers to no other tile, so any can be replaced alone.
struct NavTile {
  /// The links are one-way, and in the order of the polygons that they leave. One that ends in another tile ends on
  /// `no_poly`.
  NavMesh mesh;
  /// In the order of their polygons.
  std::vector<Exit> exits;
  /// Those of the tile's gates, in lower case.
  std::vector<std::string> gate_names;
  /// What draped polygons lie on.
  std::shared_ptr<const Heightfield> ground;
  BoxTree tree;

  /// The point of the polygon's floor that is over or under `point`.
  [[nodiscard]] Vec3 on_floor(std::uint32_t poly, const Vec3& point) const;
  [[nodiscard]] bool is_barred(std::span<const std::uint32_t> gates, const ShutGates& shut) const;

  struct Stand {
    NavPoint spot;
    /// Less for a spot that suits the point better.
    double misfit = 0;
  };
  /// Where an agent put at `point` stands: on the ground at most `fall_m` below, and out from any wall.
  [[nodiscard]] std::optional<Stand> stand(const Vec3& point, double fall_m, const ShutGates& shut) const;
};

/// How far `stand` may move a point sideways.
inline double stand_reach_m(const AgentProfile& agent) { return std::max(agent.radius_m, agent.ledge_m) * 1.5 + 0.01; }
/// How far under its last point a link may end.
inline double fall_after_m(const Link& link) { return link.kind == LinkKind::teleporter ? infinity : 0.05; }

}  // namespace underfoot
