#include "nav/walls.hpp"

#include <array>

#include "nav/facets.hpp"
#include "underfoot/base/parallel.hpp"

namespace underfoot {
namespace {

/// How far in front of a wall its air is looked for.
constexpr double nudge_m = 4 * seam_m;

/// The shares of the way along `fence` at which the outline through `corners` is behind all the `planes`.
Range shares_within(std::span<const Vec3> corners, std::span<const Plane> planes, const Fence& fence) {
  const Vec3 along = level(fence.to - fence.from) / length_squared(flatten(fence.to - fence.from));
  Range found{infinity, -infinity};
  const auto add = [&](const Vec3& point) {
    const double share = glm::dot(point - fence.from, along);
    found = {std::min(found.low, share), std::max(found.high, share)};
  };
  for (std::size_t end = 0, start = corners.size() - 1; end < corners.size(); start = end++) {
    Range shares{0, 1};
    for (const Plane& plane : planes) keep_behind(shares, corners[start], corners[end], plane);
    if (shares.low > shares.high) continue;
    add(glm::mix(corners[start], corners[end], shares.low));
    add(glm::mix(corners[start], corners[end], shares.high));
  }
  const auto crosses_first = [&](const Plane& plane) {
    return glm::length(glm::cross(plane.normal, planes[0].normal)) > 1e-9;
  };
  // Planes that cross may do so in the middle of a face, as a ramp's do on a long wall.
  if (corners.size() > 2 && (found.low > 0 || found.high < 1) && std::ranges::any_of(planes, crosses_first)) {
    Polygon part(corners.begin(), corners.end());
    for (const Plane& plane : planes) clip(part, plane);
    std::ranges::for_each(part, add);
  }
  return {std::max(found.low, 0.0), std::min(found.high, 1.0)};
}

Fence part_of(const Fence& fence, const Range& shares) {
  return {glm::mix(fence.from, fence.to, shares.low), glm::mix(fence.from, fence.to, shares.high)};
}

/// The line under an upright face, with `normal` on its right.
Fence fence_under(const Polygon& polygon, const Vec3& normal) {
  const Vec3 along = left_of(normal);
  const auto [first, last] =
      std::ranges::minmax(polygon, {}, [&](const Vec3& corner) { return glm::dot(corner, along); });
  return {first, last};
}

/// Where a polygon passes through `plane`, with `facing` on its right.
std::optional<Fence> contour_of(const Polygon& polygon, const Plane& plane, const Vec3& facing) {
  Polygon crossings;
  for_each_edge(polygon, [&](const Vec3& from, const Vec3& to) {
    const double start = plane.distance_to(from);
    const double end = plane.distance_to(to);
    if ((start > 0) != (end > 0)) crossings.push_back(glm::mix(from, to, start / (start - end)));
  });
  if (crossings.empty()) return std::nullopt;
  return fence_under(crossings, facing);
}

/// Part of a wall's length, and the highest ceiling in front of it.
struct Stretch {
  Range shares;
  double roof = -infinity;
};

/// Joins stretches that are within `slack` of each other or of the wall's ends, and drops specks.
std::vector<Stretch> runs_of(std::vector<Stretch> stretches, double slack) {
  std::ranges::sort(stretches, {}, [](const Stretch& stretch) { return stretch.shares.low; });
  std::vector<Stretch> runs;
  for (const auto& [shares, roof] : stretches) {
    if (runs.empty() || shares.low >= runs.back().shares.high + slack) runs.push_back({shares});
    runs.back().shares.high = std::max(runs.back().shares.high, shares.high);
    // The air beside a wall's end may just touch it.
    if (shares.high - shares.low > slack) runs.back().roof = std::max(runs.back().roof, roof);
  }
  std::erase_if(runs, [&](const Stretch& run) { return run.shares.high - run.shares.low < std::min(slack, 0.5); });
  for (auto& [shares, roof] : runs) {
    shares = {shares.low < slack ? 0 : shares.low, shares.high > 1 - slack ? 1 : shares.high};
    if (roof == -infinity) roof = infinity;
  }
  return runs;
}

Plane under(const Plane& floor, double rise) { return raised(floor, rise - seam_m); }
Plane over(const Plane& floor, double rise) { return raised(floor, rise + seam_m).flipped(); }

}  // namespace

Walls::Walls(const Air& air, const std::vector<Footing>& footings, const AgentProfile& agent, unsigned threads)
    : air_(&air), step_m_(agent.step_m) {
  const Navigation& navigation = air.navigation();
  constexpr std::size_t batch = 256;
  const std::size_t count = navigation.obstructions.size();
  std::vector<std::vector<Wall>> lists((count + batch - 1) / batch);
  parallel_for(lists.size(), threads, [&](std::size_t list) {
    for (std::size_t index = list * batch; index < std::min(count, (list + 1) * batch); ++index) {
      add_walls_of(navigation.obstructions[index], footings, lists[list]);
    }
  });
  for (const std::vector<Wall>& list : lists) walls_.insert(walls_.end(), list.begin(), list.end());
  for (std::size_t index = 0; index < footings.size(); ++index) {
    const Patch& patch = navigation.patches[index];
    if (footings[index].kind == Footing::Kind::none && patch.kind != Patch::Kind::abyss)
      walls_.push_back({Wall::Kind::slope, &patch.polygon, patch.floor, patch.no_step});
  }
  std::vector<Box> boxes;
  boxes.reserve(walls_.size());
  for (const Wall& wall : walls_) {
    boxes.push_back(wall.kind == Wall::Kind::rim ? bounds_of(std::array{wall.fence.from, wall.fence.to})
                                                 : bounds_of(*wall.polygon));
  }
  tree_ = BoxTree(boxes);
}

void Walls::add_walls_of(const Obstruction& obstruction, const std::vector<Footing>& footings,
                         std::vector<Wall>& walls) const {
  const auto& [plane, polygon] = obstruction.face;
  Wall wall{Wall::Kind::upright, &polygon, plane, obstruction.no_step};
  if (is_upright(polygon)) {
    wall.fence = fence_under(polygon, plane.normal);
    add_stretches(wall, footings, walls);
    std::swap(wall.fence.from, wall.fence.to);
    if (obstruction.two_sided) add_stretches(wall, footings, walls);
  } else if (plane.normal.y < 0 || obstruction.two_sided) {
    wall.kind = Wall::Kind::ceiling;
    walls.push_back(wall);
    wall.kind = Wall::Kind::rim;
    for_each_edge(polygon, [&](const Vec3& from, const Vec3& to) {
      wall.fence = plane.normal.y > 0 ? Fence{from, to} : Fence{to, from};
      add_stretches(wall, footings, walls);
    });
  }
}

/// Adds the stretches of `wall` that show in the air in front of it, higher than a step.
void Walls::add_stretches(Wall wall, const std::vector<Footing>& footings, std::vector<Wall>& walls) const {
  const Fence whole = wall.fence;
  const double length = plan_distance(whole.from, whole.to);
  if (length < seam_m) return;
  const Vec3 nudge = right_of(whole.to - whole.from) * (nudge_m / length);
  const std::array ends{whole.from, whole.to};
  const bool is_rim = wall.kind == Wall::Kind::rim;
  const std::span<const Vec3> corners = is_rim ? std::span<const Vec3>(ends) : *wall.polygon;
  const Box bounds = bounds_of(corners);
  std::vector<Stretch> stretches;
  air_->patches().for_each_touching({bounds.min + nudge, bounds.max + nudge}, [&](std::uint32_t index) {
    const Patch& patch = air_->navigation().patches[index];
    const Range beside = shares_over(patch.polygon, whole.from + nudge, whole.to + nudge);
    if (beside.low >= beside.high) return;
    const Footing& footing = footings[index];
    const Plane foot = footing.kind == Footing::Kind::bevel ? Plane{upward, footing.heights.low} : patch.floor;
    const double step = footing.kind == Footing::Kind::none || wall.no_step ? 0 : step_m_;
    // Past the edge between two triangles of a sheet there is air too, but none to speak of above the edge.
    const std::array planes{over(foot, step), patch.ceiling ? under(patch.ceiling->flipped(), is_rim ? -5 * nudge_m : 0)
                                                            : Plane{Vec3(0), 1}};
    const Range shown = shares_within(corners, planes, whole);
    const Range both{std::max(beside.low, shown.low), std::min(beside.high, shown.high)};
    if (both.low >= both.high) return;
    const Fence part = part_of(whole, both);
    stretches.push_back({both, std::max(ceiling_at(patch, part.from), ceiling_at(patch, part.to))});
  });
  for (const Stretch& run : runs_of(std::move(stretches), 3 * nudge_m / length)) {
    wall.fence = part_of(whole, run.shares);
    wall.roof = run.roof;
    walls.push_back(wall);
  }
}

std::optional<Fence> Walls::fence_of(const Wall& wall, const Band& band) {
  if (band.only_overhead && (wall.kind == Wall::Kind::upright || wall.kind == Wall::Kind::slope)) return std::nullopt;
  // What roofs it is lower than the head, and is either a wall itself or a polygon to climb onto.
  if (wall.roof < band.heights.low + band.body.high - 2 * seam_m) return std::nullopt;
  const double knee = wall.no_step && !band.only_overhead ? 0 : band.body.low;
  const std::array planes{over(band.floor, knee), over({upward, band.heights.low}, knee),
                          under(band.floor, band.body.high + band.lean),
                          under({upward, band.heights.high}, band.body.high)};
  std::optional<Fence> fence = wall.fence;
  Range shares{0, 1};
  if (wall.kind == Wall::Kind::upright) {
    shares = shares_within(*wall.polygon, planes, wall.fence);
  } else if (wall.kind == Wall::Kind::rim) {
    for (const Plane& plane : planes) keep_behind(shares, fence->from, fence->to, plane);
  } else {
    // A slope stops the knee, and faces downhill. A ceiling stops the head, and faces the way that it rises.
    const bool is_slope = wall.kind == Wall::Kind::slope;
    const Vec3 facing =
        is_slope ? where_under(band.floor, wall.plane).normal : where_under(wall.plane, band.floor).normal;
    fence = contour_of(*wall.polygon, is_slope ? planes[0] : under(band.floor, band.body.high), facing);
    if (!fence) return fence;
    const Plane& limit = planes[is_slope ? 1 : 3];
    keep_behind(shares, fence->from, fence->to, {limit.normal, limit.offset + epsilon_m});
  }
  if ((shares.high - shares.low) * plan_distance(fence->from, fence->to) < epsilon_m || shares.low > shares.high)
    return std::nullopt;
  return part_of(*fence, shares);
}

std::vector<Fence> Walls::fences_in(const Band& band, const Box& region) const {
  std::vector<Fence> fences;
  for (const std::uint32_t index : tree_.touching(region)) {
    if (const std::optional<Fence> fence = fence_of(walls_[index], band)) fences.push_back(*fence);
  }
  return fences;
}

std::vector<Fence> Walls::risers_in(const Band& band, const Box& region) const {
  std::vector<Fence> risers;
  for (const std::uint32_t index : air_->obstructions().touching(region)) {
    const auto& [plane, polygon] = air_->navigation().obstructions[index].face;
    if (std::abs(plane.normal.y) > 0.01) continue;
    double rise = -infinity;
    for (const Vec3& corner : polygon) rise = std::max(rise, corner.y - height_at(band.floor, corner));
    const double top = bounds_of(polygon).max.y;
    if (rise <= seam_m || rise > step_m_ + seam_m || top <= band.heights.high + seam_m) continue;
    Fence& riser = risers.emplace_back(fence_under(polygon, plane.normal));
    riser.from.y = riser.to.y = top;
  }
  return risers;
}

}  // namespace underfoot
