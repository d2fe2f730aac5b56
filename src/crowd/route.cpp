#include "crowd/route.hpp"

#include "geometry/plan.hpp"

namespace underfoot {

Route Route::along(const Path& path, const Vec3& aim) {
  Route route{.next = 1, .aim = aim, .is_partial = path.is_partial()};
  if (path.points.empty()) return route;
  std::vector<Corner>& corners = route.corners;
  auto leg = path.links.begin();
  for (std::size_t index = 0; index < path.points.size(); ++index) {
    const Vec3& at = path.points[index];
    const bool is_fixed = index + 1 == path.points.size() || (leg != path.links.end() && index >= leg->first);
    // Even a route that begins with a link, or at its end, has a corner to head for.
    if (index == 0) corners.push_back({at});
    if (is_fixed) {
      corners.push_back({at});
      for (; leg != path.links.end() && index == leg->last; ++leg)
        route.links.push_back({leg->kind, leg->name, corners.size() - 1 - (index - leg->first), corners.size() - 1});
    } else if (index > 0) {
      const Vec2 in = flatten(at - corners.back().at);
      const Vec2 out = flatten(path.points[index + 1] - at);
      const double area = turn(in, out);
      if (area * area > 1e-6 * length_squared(in) * length_squared(out) && length_squared(out) > 1e-8)
        corners.push_back({at, 0, static_cast<std::int8_t>(area > 0 ? 1 : -1)});
    }
  }
  for (std::size_t index = corners.size() - 1; index > 0; --index) {
    const bool is_skipped = std::ranges::any_of(
        route.links, [&](const Path::Leg& one) { return one.last == index && one.kind == LinkKind::teleporter; });
    const double length_m = is_skipped ? 0 : glm::distance(corners[index - 1].at, corners[index].at);
    corners[index - 1].left_m = corners[index].left_m + static_cast<float>(length_m);
  }
  return route;
}

void Route::follow(const Vec2& at, double look_ahead_m) {
  // How far the agent is on the side from which the corner hides the next one.
  const auto hidden_m = [&](std::uint32_t index) {
    const Vec2 corner = flatten(corners[index].at);
    return corners[index].side * turn(corner - at, glm::normalize(flatten(corners[index + 1].at) - corner));
  };
  const auto is_cut = [&](std::uint32_t index, double within_m) {
    const Vec2 way = flatten(corners[index].at) - at;
    const double squared = length_squared(way);
    const Vec2 onward = flatten(corners[index + 1].at - corners[index].at);
    // A sharp turn that was cut would lead back along the wall.
    return squared < within_m * within_m &&
           (squared < 1e-4 || glm::dot(way, onward) > 0.3 * std::sqrt(squared * length_squared(onward)));
  };
  while (corners[next - 1].side != 0 && hidden_m(next - 1) > 0.05 && !is_cut(next - 1, 1.5 * look_ahead_m) &&
         glm::dot(flatten(corners[next - 1].at) - at, flatten(corners[next].at - corners[next - 1].at)) > 0)
    --next;
  while (corners[next].side != 0 && (hidden_m(next) <= 0 || is_cut(next, look_ahead_m))) ++next;
}

double Route::drift_of(const Vec3& at) const {
  const Vec3& from = corners[next - 1].at;
  return plan_distance(glm::mix(from, corners[next].at, share_nearest(from, corners[next].at, at)), at);
}

}  // namespace underfoot
