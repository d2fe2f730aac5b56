#include "nav/prism.hpp"

namespace underfoot {
namespace {

/// The cosine of a little over 22.5°, which rounds a corner as walls' margins are rounded.
constexpr double least_cosine = 0.92;

/// Counter-clockwise, by the monotone chain of Andrew (1979).
std::vector<Vec2> plan_hull(std::span<const Vec3> points) {
  std::vector<Vec2> sorted(points.size());
  std::ranges::transform(points, sorted.begin(), flatten);
  std::ranges::sort(sorted, {}, [](const Vec2& point) { return std::pair(point.x, point.y); });
  std::vector<Vec2> hull;
  for (int half = 0; half < 2; ++half) {
    const std::size_t first = hull.size();
    for (const Vec2& point : sorted) {
      while (hull.size() > first + 1 && turn(hull.back() - hull[hull.size() - 2], point - hull.back()) <= 0)
        hull.pop_back();
      hull.push_back(point);
    }
    hull.pop_back();
    std::ranges::reverse(sorted);
  }
  return hull;
}

/// Adds the directions between two, which are at most half a turn apart.
void add_between(const Vec3& first, const Vec3& last, std::vector<Vec3>& normals) {
  if (glm::dot(first, last) > least_cosine) return;
  const Vec3 middle = glm::dot(first, last) < -0.999 ? left_of(first) : glm::normalize(first + last);
  normals.push_back(middle);
  add_between(first, middle, normals);
  add_between(middle, last, normals);
}

}  // namespace

Prism Prism::round(std::span<const Vec3> points, double margin_m, const Range& floors_m, double cost) {
  Prism prism{{}, plan_of(bounds_of(points)).grown(1.03 * margin_m + 4 * seam_m), floors_m, cost};
  if (points.empty()) return prism;
  const std::vector<Vec2> hull = plan_hull(points);
  std::vector<Vec3> normals;
  for (std::size_t index = 0; index < hull.size(); ++index) {
    const Vec2 along = hull[(index + 1) % hull.size()] - hull[index];
    if (glm::length(along) > 2 * seam_m) normals.push_back(glm::normalize(right_of({along.x, 0, along.y})));
  }
  if (normals.size() < 3 && margin_m == 0) return prism;
  if (normals.size() < 2) normals = {{1, 0, 0}, {-1, 0, 0}};
  const std::size_t edges = normals.size();
  for (std::size_t index = 0; index < edges && margin_m > 0; ++index)
    add_between(Vec3(normals[index]), Vec3(normals[(index + 1) % edges]), normals);
  prism.sides.reserve(normals.size());
  for (const Vec3& normal : normals) {
    double reach = -infinity;
    for (const Vec2& corner : hull) reach = std::max(reach, glm::dot(corner, flatten(normal)));
    prism.sides.push_back({normal, std::max(reach, glm::dot(points[0], normal)) + margin_m});
  }
  return prism;
}

bool Prism::is_over(const Vec3& point, double slack_m) const {
  return bounds.contains(flatten(point)) &&
         std::ranges::all_of(sides, [&](const Plane& side) { return side.distance_to(point) < slack_m; });
}

bool Prism::meets(const Vec3& from, const Vec3& to, double slack_m) const {
  Range shares{0, 1};
  for (const Plane& side : sides) {
    keep_behind(shares, from, to, {side.normal, side.offset - seam_m});
    if (shares.low > shares.high) return false;
  }
  keep_behind(shares, from, to, {upward, floors_m.high + slack_m});
  keep_behind(shares, from, to, {-upward, slack_m - floors_m.low});
  return shares.low <= shares.high;
}

}  // namespace underfoot
