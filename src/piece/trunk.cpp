#include "piece/trunk.hpp"

#include <array>
#include <map>
#include <optional>

#include "base/groups.hpp"

namespace underfoot {
namespace {

/// How many level cuts the trunk is followed through, from foot to top.
constexpr int cut_count = 100;

/// The outline of a level cut, or of one loop in it.
struct Slice {
  Vec3 centre{0};
  /// To its furthest and its nearest point. Both are 0 if there is none.
  double radius = 0;
  double narrowest = 0;
};

Slice slice_round(std::span<const Vec2> points, double height) {
  if (points.empty()) return {};
  Rect bounds;
  for (const Vec2& point : points) bounds.include(point);
  Slice slice{{bounds.centre().x, height, bounds.centre().y}, 0, infinity};
  for (const Vec2& point : points) {
    slice.radius = std::max(slice.radius, glm::distance(point, bounds.centre()));
    slice.narrowest = std::min(slice.narrowest, glm::distance(point, bounds.centre()));
  }
  return slice;
}

/// Where the triangles cross `height`, as the two ends of each line.
std::vector<Vec2> cut_at(const Mesh& shape, double height) {
  std::vector<Vec2> ends;
  for (std::size_t corner = 0; corner < shape.indices.size(); ++corner) {
    Vec3 low = shape.corner(corner / 3, corner % 3);
    Vec3 high = shape.corner(corner / 3, (corner + 1) % 3);
    if ((low.y > height) == (high.y > height)) continue;
    // Two triangles then get the very same point on the edge that they share.
    if (low.y > high.y) std::swap(low, high);
    ends.push_back(flatten(low + (high - low) * ((height - low.y) / (high.y - low.y))));
  }
  return ends;
}

/// Each run of joined lines in the cut, but for those too short to be a trunk's, as a leaf's is.
std::vector<Slice> loops_at(const Mesh& shape, double height) {
  const std::vector<Vec2> ends = cut_at(shape, height);
  Groups groups(ends.size());
  std::map<std::pair<double, double>, std::uint32_t> first_at;
  for (std::uint32_t end = 0; end < ends.size(); ++end) {
    groups.join(end, end ^ 1U);
    groups.join(end, first_at.try_emplace({ends[end].x, ends[end].y}, end).first->second);
  }
  std::map<std::uint32_t, std::vector<Vec2>> runs;
  for (std::uint32_t end = 0; end < ends.size(); ++end) runs[groups.of(end)].push_back(ends[end]);
  std::vector<Slice> loops;
  for (const auto& [first, points] : runs) {
    if (points.size() >= 6) loops.push_back(slice_round(points, height));
  }
  return loops;
}

/// The typical cross-section of a tree's lower part, leaving out those that roots or leaves widen.
Slice typical_slice(const Mesh& shape) {
  const Box bounds = bounds_of(shape);
  std::vector<Slice> slices;
  for (int percent = 2; percent <= 30; percent += 2) {
    const double height = bounds.min.y + bounds.size().y * percent / 100;
    if (const Slice slice = slice_round(cut_at(shape, height), height); slice.radius > 0) slices.push_back(slice);
  }
  if (slices.empty()) return {bounds.centre()};
  std::ranges::stable_sort(slices, {}, &Slice::radius);
  const double widest = slices.front().radius * 1.6;
  return slices[std::ranges::count_if(slices, [&](const Slice& slice) { return slice.radius <= widest; }) / 2];
}

/// From `start` up or down by `rise` at a time, for as long as a loop of about the same size is found near the last.
std::vector<Slice> follow(const Mesh& shape, const Slice& start, double rise) {
  const Box bounds = bounds_of(shape);
  std::vector<Slice> found;
  Slice last = start;
  // A fork or a knot may hide the trunk for a few cuts.
  for (int cuts = 1; cuts <= 6 && Range{bounds.min.y, bounds.max.y}.contains(last.centre.y + cuts * rise); ++cuts) {
    std::optional<Slice> best;
    double nearest = last.radius + 1.5 * cuts * std::abs(rise);
    for (const Slice& loop : loops_at(shape, last.centre.y + cuts * rise)) {
      const double apart = glm::distance(flatten(loop.centre), flatten(last.centre));
      if (apart > nearest || loop.radius < std::max(0.6 * last.radius, 0.25 * start.radius) ||
          loop.radius > 1.6 * start.radius)
        continue;
      nearest = apart;
      best = loop;
    }
    if (!best) continue;
    last = found.emplace_back(*best);
    cuts = 0;
  }
  return found;
}

/// The trunk's slices from the foot up. None if it is upright, to within half its radius.
std::vector<Slice> bent_trunk(const Mesh& shape, const Slice& typical) {
  if (typical.radius == 0) return {};
  const double rise = bounds_of(shape).size().y / cut_count;
  std::vector<Slice> trunk = follow(shape, typical, -rise);
  std::ranges::reverse(trunk);
  trunk.push_back(typical);
  std::ranges::move(follow(shape, typical, rise), std::back_inserter(trunk));
  const auto is_upright = [&](const Slice& slice) {
    return glm::distance(flatten(slice.centre), flatten(typical.centre)) <= typical.radius / 2;
  };
  return std::ranges::all_of(trunk, is_upright) ? std::vector<Slice>() : trunk;
}

/// Of a slanting cut through a round trunk, the short axis is the true radius.
double radius_of(const Slice& slice) { return (slice.radius + slice.narrowest) / 2; }

CollisionShape cylinder_along(std::span<const Slice> slices) {
  const Vec3 way = slices.back().centre - slices.front().centre;
  double radius = 0;
  for (const Slice& slice : slices) radius += radius_of(slice) / static_cast<double>(slices.size());
  const double degrees = 180 / std::numbers::pi;
  return {.kind = CollisionShape::Kind::cylinder,
          .radius = std::max(tidy(radius), 0.01),
          // It overlaps the next, so that a bend has no notch.
          .height = tidy(glm::length(way) + radius),
          .at = tidy(slices.front().centre + way / 2.0),
          .rotate_deg = {round_to(std::atan2(glm::length(flatten(way)), way.y) * degrees, 100),
                         round_to(std::atan2(way.x, way.z) * degrees, 100), 0}};
}

/// Splits the slices at the one that strays most, until each run fits one cylinder (Douglas and Peucker, 1973).
void add_cylinders(std::span<const Slice> slices, double tolerance_m, std::vector<CollisionShape>& shapes) {
  const auto stray = [&](const Slice& slice) {
    const double share =
        (slice.centre.y - slices.front().centre.y) / (slices.back().centre.y - slices.front().centre.y);
    return glm::distance(slice.centre, glm::mix(slices.front().centre, slices.back().centre, share));
  };
  auto worst = static_cast<std::size_t>(std::ranges::max_element(slices, {}, stray) - slices.begin());
  if (stray(slices[worst]) <= tolerance_m) {
    const bool tapers =
        std::abs(radius_of(slices.front()) - radius_of(slices.back())) > tolerance_m && slices.size() > 16;
    worst = tapers ? slices.size() / 2 : 0;
  }
  if (worst == 0 || worst + 1 == slices.size()) {
    shapes.push_back(cylinder_along(slices));
    return;
  }
  add_cylinders(slices.first(worst + 1), tolerance_m, shapes);
  add_cylinders(slices.subspan(worst), tolerance_m, shapes);
}

}  // namespace

Vec2 trunk_foot(const Mesh& tree) {
  const Slice typical = typical_slice(tree);
  const std::vector<Slice> trunk = bent_trunk(tree, typical);
  return flatten((trunk.empty() ? typical : trunk.front()).centre);
}

std::vector<CollisionShape> trunk_solids(const Mesh& tree) {
  const Slice typical = typical_slice(tree);
  std::vector<Slice> trunk = bent_trunk(tree, typical);
  if (trunk.empty()) {
    const double height = std::max(tidy(bounds_of(tree).max.y), 0.01);
    return {{.kind = CollisionShape::Kind::cylinder,
             .radius = std::max(tidy(typical.radius), 0.01),
             .height = height,
             .at = {tidy(typical.centre.x), height / 2, tidy(typical.centre.z)}}};
  }
  // Roots widen the foot past what is followed, so the lowest slice goes on down to the ground.
  if (Slice foot = trunk.front(); foot.centre.y > 0) {
    foot.centre.y = 0;
    trunk.insert(trunk.begin(), foot);
  }
  std::vector<CollisionShape> shapes;
  add_cylinders(trunk, typical.radius / 3, shapes);
  return shapes;
}

}  // namespace underfoot
