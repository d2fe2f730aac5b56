#include "nav/portals.hpp"

#include "geometry/plan.hpp"
#include "nav/seams.hpp"

namespace underfoot {
namespace {

/// One side of a seam, by its distances along an edge.
struct Opening {
  std::uint32_t poly = 0;
  std::uint32_t edge = 0;
  Range along;
  /// The two sides of a seam differ in the lowest bit.
  std::uint32_t side = 0;
};

/// Narrows `shares` to where a height that runs through `heights` is within `allowed`.
void keep_within(Range& shares, const Range& heights, const Range& allowed) {
  const Vec3 from = upward * heights.low;
  const Vec3 to = upward * heights.high;
  keep_behind(shares, from, to, {upward, allowed.high + seam_m});
  keep_behind(shares, from, to, {-upward, -allowed.low + seam_m});
}

/// The shares of a seam over which the agent can cross.
Range passable(const Seam& seam, const std::vector<NavPolygon>& polys, const std::vector<Footing>& footings,
               double step) {
  Range shares{0, 1};
  // Nothing but more of the same ground is near a draped polygon.
  if (polys[seam.polygons[0]].is_draped || polys[seam.polygons[1]].is_draped) return shares;
  for (const std::size_t side : {0, 1}) {
    const Footing& here = footings[seam.polygons[side]];
    const Footing& there = footings[seam.polygons[1 - side]];
    const auto& [start, end] = seam.ends[1 - side];
    const double most = polys[seam.polygons[1 - side]].no_step ? 0 : step;
    keep_within(shares, {start.y - seam.ends[side][0].y, end.y - seam.ends[side][1].y}, {-step, most});
    // Nobody stands on a bevel, so the whole way over it is one step.
    if (here.kind != Footing::Kind::bevel) continue;
    const Range heights =
        there.kind == Footing::Kind::bevel ? Range{there.heights.high, there.heights.high} : Range{start.y, end.y};
    keep_within(shares, heights, {here.heights.high - step, here.heights.low + step});
  }
  return shares;
}

const Vec3& start_of(const Polygon& polygon, std::size_t edge) {
  return polygon[(edge + polygon.size() - 1) % polygon.size()];
}

/// Closes the hairlines between the openings of one edge, and at its ends.
void close_gaps(std::span<Opening> openings, double length) {
  double reached = 0;
  Opening* furthest = nullptr;
  for (Opening& opening : openings) {
    if (std::abs(opening.along.low - reached) < 3 * seam_m && opening.along.high > reached) opening.along.low = reached;
    if (opening.along.high > reached) furthest = &opening;
    reached = std::max(reached, opening.along.high);
  }
  if (furthest != nullptr && length - reached < 3 * seam_m) furthest->along.high = length;
}

std::vector<Opening> openings_of(const std::vector<NavPolygon>& polys, const std::vector<Footing>& footings,
                                 double step) {
  std::vector<Box> boxes;
  boxes.reserve(polys.size());
  for (const NavPolygon& poly : polys) boxes.push_back(stretched(bounds_of(poly), step, 0));
  std::vector<Opening> openings;
  for_each_seam(
      [&](std::size_t poly) -> const Polygon& { return polys[poly].polygon; }, boxes,
      [&](const Seam& seam) {
        const Range shares = passable(seam, polys, footings, step);
        if ((shares.high - shares.low) * plan_distance(seam.ends[0][0], seam.ends[0][1]) < seam_m) return;
        for (const std::size_t side : {0, 1}) {
          const Vec3& start = start_of(polys[seam.polygons[side]].polygon, seam.edges[side]);
          const double first = plan_distance(start, glm::mix(seam.ends[side][0], seam.ends[side][1], shares.low));
          const double last = plan_distance(start, glm::mix(seam.ends[side][0], seam.ends[side][1], shares.high));
          openings.push_back({seam.polygons[side],
                              seam.edges[side],
                              {std::min(first, last), std::max(first, last)},
                              static_cast<std::uint32_t>(openings.size())});
        }
      });
  std::ranges::sort(openings, {},
                    [](const Opening& one) { return std::tuple(one.poly, one.edge, one.along.low, one.side); });
  return openings;
}

}  // namespace

Box bounds_of(const NavPolygon& poly) {
  const Box box = bounds_of(poly.polygon);
  // The ground under a draped polygon is no steeper than 46°.
  const double swell = poly.is_draped ? box.size().x + box.size().z : 0;
  return stretched(box, swell, swell);
}

void add_portals(std::vector<NavPolygon>& polys, const std::vector<Footing>& footings, double step_m) {
  std::vector<Opening> openings = openings_of(polys, footings, step_m);
  std::vector<std::pair<std::uint32_t, std::uint32_t>> portal_of(openings.size());
  for (auto first = openings.begin(); first != openings.end();) {
    const auto last = std::find_if(
        first, openings.end(), [&](const Opening& one) { return one.poly != first->poly || one.edge != first->edge; });
    NavPolygon& poly = polys[first->poly];
    const Vec3& from = start_of(poly.polygon, first->edge);
    const Vec3& to = poly.polygon[first->edge];
    const double length = plan_distance(from, to);
    close_gaps({first, last}, length);
    for (; first != last; ++first) {
      portal_of[first->side] = {first->poly, poly.portals.size()};
      poly.portals.push_back(
          {glm::mix(from, to, first->along.low / length), glm::mix(from, to, first->along.high / length)});
    }
  }
  for (std::size_t side = 0; side < portal_of.size(); ++side) {
    Portal& portal = polys[portal_of[side].first].portals[portal_of[side].second];
    std::tie(portal.beyond, portal.back) = portal_of[side ^ 1U];
  }
}

std::vector<Border> borders_of(const std::vector<NavPolygon>& polys) {
  std::vector<Border> borders;
  for (std::uint32_t index = 0; index < polys.size(); ++index) {
    const NavPolygon& poly = polys[index];
    // Portals are in the order of the edges.
    auto portal = poly.portals.begin();
    for_each_edge(poly.polygon, [&](const Vec3& from, const Vec3& to) {
      const auto is_on_edge = [&](const Vec3& point) {
        return plan_distance(glm::mix(from, to, share_nearest(from, to, point)), point) < 1e-8;
      };
      Vec3 reached = from;
      const auto add_up_to = [&](const Vec3& point) {
        if (plan_distance(from, point) > plan_distance(from, reached) + 3 * seam_m)
          borders.push_back({reached, point, index});
      };
      for (; portal != poly.portals.end() && is_on_edge(portal->from) && is_on_edge(portal->to); ++portal) {
        add_up_to(portal->from);
        if (plan_distance(from, portal->to) > plan_distance(from, reached)) reached = portal->to;
      }
      add_up_to(to);
    });
  }
  return borders;
}

void mark_turns(std::vector<NavPolygon>& polys) {
  std::vector<Vec2> corners;
  for (const Border& border : borders_of(polys))
    corners.insert(corners.end(), {flatten(border.from), flatten(border.to)});
  for (const NavPolygon& poly : polys) {
    // These are too short to count as borders.
    for_each_edge(poly.polygon, [&](const Vec3& from, const Vec3& to) {
      if (length_squared(flatten(to - from)) < 16 * seam_m * seam_m) corners.push_back(flatten(from + to) / 2.0);
    });
    for (const Portal& portal : poly.portals) {
      if (polys[portal.beyond].gates != poly.gates)
        corners.insert(corners.end(), {flatten(portal.from), flatten(portal.to)});
    }
  }
  // Slanted, since many corners share an x or a z.
  const auto key_of = [](const Vec2& point) { return 0.8 * point.x + 0.6 * point.y; };
  std::ranges::sort(corners, {}, key_of);
  const auto is_corner = [&](const Vec2& point) {
    constexpr double reach_m = 10 * seam_m;
    const auto first = std::ranges::lower_bound(corners, key_of(point) - reach_m, {}, key_of);
    const auto last = std::ranges::upper_bound(first, corners.end(), key_of(point) + reach_m, {}, key_of);
    return std::any_of(first, last,
                       [&](const Vec2& corner) { return length_squared(corner - point) < reach_m * reach_m; });
  };
  for (NavPolygon& poly : polys) {
    for (Portal& portal : poly.portals) portal.turns = {is_corner(flatten(portal.from)), is_corner(flatten(portal.to))};
  }
}

}  // namespace underfoot
