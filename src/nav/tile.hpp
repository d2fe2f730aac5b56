#pragma once

#include <functional>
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
  /// As a portal's.
  std::array<bool, 2> turns{true, true};
  /// As its polygon's.
  std::uint64_t platform = 0;

  /// The shares of its length over which it leads through `other`, which is an exit of the next tile.
  [[nodiscard]] std::optional<Range> through(const Exit& other) const;
};

/// The names of the doors that are shut, in lower case.
using ShutGates = std::set<std::string>;

/// The last part of a gate's path.
inline std::string short_name_of(const std::string& gate) { return gate.substr(gate.rfind('/') + 1); }

/// `gate` is a gate's whole name, in lower case.
inline bool is_shut(const std::string& gate, const ShutGates& shut) {
  return !shut.empty() && (shut.contains(gate) || shut.contains(short_name_of(gate)));
}

/// Throws an Error at `place` for a name that is not `known`.
ShutGates shut_gates_of(const std::vector<std::string>& names, const std::vector<std::string>& known,
                        const std::string& place);

/// One agent's navigation in one tile. It refers to no other tile, so any can be replaced alone.
struct NavTile {
  /// The links are one-way, and in the order of the polygons that they leave. One that ends in another tile ends on
  /// `no_poly`.
  NavMesh mesh{};
  /// In the order of their polygons.
  std::vector<Exit> exits{};
  /// Those of the tile's gates, in lower case.
  std::vector<std::string> gate_names{};
  /// What draped polygons lie on.
  std::shared_ptr<const Heightfield> ground{};
  BoxTree tree{};
  Cell cell{};
  /// The tile that obstacles, areas or platforms have made this one from, if any have.
  const NavTile* base = nullptr;
  /// Then for each polygon the base's that it is part of, or `no_poly` on a platform.
  std::vector<std::uint32_t> base_polys{};

  /// Puts the links in order and makes the tree, once the polygons are final.
  void finish();

  /// The point of the polygon's floor that is over or under `point`.
  [[nodiscard]] Vec3 on_floor(std::uint32_t poly, const Vec3& point) const;
  [[nodiscard]] bool is_barred(std::span<const std::uint32_t> gates, const ShutGates& shut) const;

  struct Stand {
    NavPoint spot;
    /// Less for a spot that suits the point better.
    double misfit = 0;
  };
  /// Where an agent put at `point` stands: on the ground at most `fall_m` below, and out from any wall.
  /// `is_clear` may be empty. It says whether no wall is between two points.
  [[nodiscard]] std::optional<Stand> stand(const Vec3& point, double fall_m, const ShutGates& shut,
                                           const std::function<bool(const Vec3&, const Vec3&)>& is_clear = {}) const;
};

/// A point on a tile's polygon.
struct NavPlace {
  const NavTile* tile = nullptr;
  NavPoint spot;

  [[nodiscard]] const NavPolygon& polygon() const { return tile->mesh.polys[spot.poly]; }
};

/// How far `stand` may move a point sideways.
inline double stand_reach_m(const AgentProfile& agent) { return std::max(agent.radius_m, agent.ledge_m) * 1.5 + 0.01; }
/// How far from its start a step, a drop or a jump may end, from above.
inline double ledge_link_reach_m(const AgentProfile& agent) {
  return std::max(agent.jump_distance_m + 2 * agent.ledge_m, 2 * (agent.radius_m + agent.ledge_m)) + 0.02;
}
/// How far under its last point a link may end.
inline double fall_after_m(const Link& link) { return link.kind == LinkKind::teleporter ? infinity : 0.05; }

}  // namespace underfoot
