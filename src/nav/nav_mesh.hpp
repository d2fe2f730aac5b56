#pragma once

#include <array>

#include "nav/navigation.hpp"
#include "underfoot/geometry/agent.hpp"

namespace underfoot {

/// A stretch of a polygon's edge over which the agent walks or steps to another polygon.
struct Portal {
  /// On its own polygon, counter-clockwise round it.
  Vec3 from{0};
  Vec3 to{0};
  /// The polygon beyond, and which of that polygon's portals leads back.
  std::uint32_t beyond = 0;
  std::uint32_t back = 0;
  /// In a NavTile: whether a shortest path may turn at `from` and at `to`.
  std::array<bool, 2> turns{true, true};
};

/// Convex ground, anywhere on which the middle of the agent's foot can be.
struct NavPolygon {
  Polygon polygon;
  Plane floor;
  std::vector<Portal> portals;
  /// The gates that take it away when they are shut.
  std::vector<std::uint32_t> gates;
  bool no_step = false;
  /// In a NavTile: open ground, whose heights are the heightfield's and not those of `floor`.
  bool is_draped = false;
  /// In a NavTile: what a metre on it costs, and the key of the platform that carries it, or 0.
  float cost = 1;
  std::uint64_t platform = 0;
};

/// A line from wall to wall, across polygons that are narrow there.
struct Chokepoint {
  Vec3 from{0};
  Vec3 to{0};
};

inline constexpr std::uint32_t no_poly = ~0U;

/// A point on a polygon.
struct NavPoint {
  std::uint32_t poly = 0;
  Vec3 at{0};
};

struct Link {
  LinkKind kind = LinkKind::step;
  std::string name;
  NavPoint from;
  NavPoint to;
  bool two_way = false;
  /// The way that the foot takes between the two ends, which are not in it.
  std::vector<Vec3> arc;
  std::vector<std::uint32_t> gates;
};

/// The link's ends with its arc between.
std::vector<Vec3> way_of(const Link& link);
/// Along its way, or 0 for a teleporter.
double length_of(const Link& link);

/// The navigation as one agent can use it.
struct NavMesh {
  AgentProfile agent;
  std::vector<NavPolygon> polys;
  std::vector<Link> links;
  /// Such as of off-mesh links that this agent cannot take.
  Warnings warnings;
};

/// The link's own gates and those of the polygons at its ends, in rising order.
std::vector<std::uint32_t> gates_shutting(const Link& link, const NavMesh& mesh);

/// Clips the patches to the agent's height, takes its radius off at walls, and finds its steps and links.
/// Throws an Error for a profile out of range.
NavMesh fit_agent(const Navigation& navigation, const AgentProfile& agent, unsigned threads, Progress& progress);

/// A two-way link of kind `step` at the middle of each portal that rises. They are for showing: paths need none.
std::vector<Link> steps_of(const NavMesh& mesh);

}  // namespace underfoot
