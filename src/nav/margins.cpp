#include "nav/margins.hpp"

#include <array>
#include <numeric>

#include "geometry/divide.hpp"

namespace underfoot {
namespace {

constexpr double side_rad = std::numbers::pi / 8;
/// Fences whose ends are this near are one line, and their margins overlap by as much.
constexpr double joint_m = 4 * seam_m;

Vec3 direction_of(const Fence& fence) { return glm::normalize(level(fence.to - fence.from)); }
Vec3 turned_left(const Vec3& direction, double angle) {
  return direction * std::cos(angle) + left_of(direction) * std::sin(angle);
}

/// The sector round `point` from the direction `first`, leftward by `angle`.
Margin sector(const Vec3& point, const Vec3& first, double angle, double radius, const Range& overlaps) {
  const Vec3 last = turned_left(first, angle);
  Margin margin{{}, widened({point, point}, radius * 1.03 + 2 * joint_m)};
  margin.planes.reserve(12);
  const auto add = [&](const Vec3& normal, double distance) {
    margin.planes.push_back({normal, glm::dot(point, normal) + distance});
  };
  add(first, radius);
  add(last, radius);
  add(right_of(first), overlaps.low);
  add(left_of(last), overlaps.high);
  // A thin sector's sides would meet far behind it.
  add(-turned_left(first, angle / 2), joint_m);
  const int sides = static_cast<int>(std::ceil(angle / side_rad - 1e-3));
  // Halving keeps the later cuts within the earlier ones.
  for (int stride = 4; stride > 0; stride /= 2) {
    for (int side = stride; side < sides; side += 2 * stride) add(turned_left(first, angle * side / sides), radius);
  }
  return margin;
}

/// How each fence goes on at its two ends.
struct Joints {
  /// The least leftward turn into a fence that starts at its end, or infinity.
  double turn = infinity;
  double gap = 0;
  bool has_earlier = false;
};

std::vector<Joints> joints_of(std::span<const Fence> fences) {
  std::vector<Box> starts;
  starts.reserve(fences.size());
  for (const Fence& fence : fences) starts.push_back({level(fence.from), level(fence.from)});
  // A few are sooner tried than sorted.
  const bool is_few = fences.size() <= 32;
  const BoxTree tree = is_few ? BoxTree() : BoxTree(starts);
  std::vector<Joints> joints(fences.size());
  for (std::size_t index = 0; index < fences.size(); ++index) {
    const Vec3 end = level(fences[index].to);
    const Vec2 direction = flatten(fences[index].to - fences[index].from);
    const Box near = Box{end, end}.grown(joint_m / 2);
    const auto join = [&](std::uint32_t next) {
      if (next == index || !near.touches(starts[next])) return;
      const Vec2 onward = flatten(fences[next].to - fences[next].from);
      double angle = std::atan2(turn(direction, onward), glm::dot(direction, onward));
      // The two sides of a sheet.
      if (angle < -3.14) angle = std::numbers::pi;
      joints[index].turn = std::min(joints[index].turn, angle);
      joints[index].gap = std::max(joints[index].gap, plan_distance(end, fences[next].from));
      joints[next].has_earlier = true;
    };
    tree.for_each_touching(near, join);
    for (std::uint32_t next = 0; is_few && next < fences.size(); ++next) join(next);
  }
  return joints;
}

}  // namespace

std::vector<Margin> margins_of(std::span<const Fence> fences, double radius) {
  const std::vector<Joints> joints = joints_of(fences);
  std::vector<std::size_t> order(fences.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(
      order, {}, [&](std::size_t index) { return -length_squared(flatten(fences[index].to - fences[index].from)); });
  // Long strips go first, and leave little for the sectors to cut.
  std::vector<Margin> margins;
  std::vector<Margin> sectors;
  margins.reserve(3 * fences.size());
  sectors.reserve(2 * fences.size());
  constexpr double quarter = std::numbers::pi / 2;
  for (const std::size_t index : order) {
    const auto& [from, to] = fences[index];
    const Joints& joint = joints[index];
    const Vec3 along = direction_of(fences[index]);
    const Vec3 out = right_of(along);
    const bool is_straight = joint.turn * radius < joint_m;
    const double beyond = joint.gap + (is_straight ? std::max(0.0, joint.turn * radius) : 0);
    margins.push_back({{Plane::through(from + out * radius, out), Plane::through(from - out * joint_m, -out),
                        Plane::through(from, -along), Plane::through(to + along * beyond, along)},
                       bounds_of(std::array{from, to, from + out * radius, to + out * radius}).grown(2 * joint_m)});
    if (!joint.has_earlier) sectors.push_back(sector(from, -along, quarter, radius, {0, joint_m}));
    if (joint.turn == infinity) {
      sectors.push_back(sector(to, out, quarter, radius, {joint_m, 0}));
    } else if (!is_straight) {
      sectors.push_back(sector(to, out, joint.turn, radius, {joint_m, joint_m}));
    }
  }
  std::ranges::move(sectors, std::back_inserter(margins));
  return margins;
}

Margin margin_round(std::span<const Vec3> points, const Vec3& facing, double radius) {
  Margin margin{{}, widened(bounds_of(points), radius * 1.03)};
  for (const int side : {0, 8, 4, 12, 2, 6, 10, 14, 1, 3, 5, 7, 9, 11, 13, 15}) {
    Plane& plane = margin.planes.emplace_back(Plane{turned_left(facing, side * side_rad), -infinity});
    for (const Vec3& point : points) plane.offset = std::max(plane.offset, glm::dot(point, plane.normal) + radius);
  }
  return margin;
}

void subtract(Polygon polygon, std::span<const Margin> margins, std::vector<Polygon>& pieces) {
  std::vector<Box> boxes;
  std::vector<std::uint32_t> near;
  boxes.reserve(margins.size());
  near.reserve(margins.size());
  const Box bounds = bounds_of(polygon);
  for (const Margin& margin : margins) {
    if (boxes.emplace_back(stretched(margin.bounds, infinity, infinity)).touches(bounds))
      near.push_back(static_cast<std::uint32_t>(boxes.size() - 1));
  }
  // Much of a rock's face is wholly in one margin, and need not be cut to bits first.
  const auto swallows = [&](std::uint32_t item) {
    return std::ranges::all_of(margins[item].planes,
                               [&](const Plane& plane) { return side_of(polygon, plane) == Side::back; });
  };
  if (std::ranges::any_of(near, swallows)) return;
  divide_among(std::move(polygon), near, boxes, true, [&](Polygon part, std::span<const std::uint32_t> items) {
    std::vector<Polygon> left;
    std::vector<Polygon> outside;
    left.push_back(std::move(part));
    for (const std::uint32_t item : items) {
      outside.clear();
      std::erase_if(left, [&](const Polygon& piece) { return !carve(piece, margins[item].planes, outside).empty(); });
      std::ranges::move(outside, std::back_inserter(left));
    }
    std::ranges::move(left, std::back_inserter(pieces));
  });
}

}  // namespace underfoot
