#include "nav/corners.hpp"

#include "geometry/bounds_tree.hpp"

namespace underfoot {
namespace {

/// The rounded corners of an agent that is no wider than this are taken as square, which leaves a quarter as many.
constexpr double point_radius_m = 0.007;

void add_jut(const Border& before, const Border& after, std::vector<Corner>& corners) {
  const Vec3 in = direction_of(before);
  const Vec3 out = direction_of(after);
  const double angle = std::atan2(-turn(flatten(in), flatten(out)), glm::dot(in, out));
  const bool is_slit = std::abs(angle) > 3.14;
  const double gap = plan_distance(before.to, after.from);
  if (!is_slit && angle < 1e-6 && (gap < epsilon_m || angle < -0.1)) return;
  if (gap > 4 * seam_m && (is_slit || angle > 1.6)) {
    corners.push_back({before.to + in * (gap / 2 + stand_off_m) + left_of(in) * stand_off_m});
    corners.push_back({after.from - out * (gap / 2 + stand_off_m) + left_of(out) * stand_off_m});
    return;
  }
  const double shortest = std::min(plan_distance(before.from, before.to), plan_distance(after.from, after.to));
  const double spread = std::abs(angle) / 2 + 0.01 + 2 * (stand_off_m + gap) / shortest;
  Corner corner;
  if (spread < 1.5) corner = {{}, glm::normalize(flatten(in + out)), std::cos(spread)};
  const Vec3 away = glm::normalize(left_of(in + out) + (in - out) * (angle > 0 || is_slit ? 1.0 : 0.0));
  corner.at = (before.to + after.from) / 2.0 + away * (stand_off_m + gap / 2);
  if (gap > 4 * seam_m && angle > 0.1) {
    const double ahead_m = turn(flatten(after.from - before.to), flatten(out)) / turn(flatten(in), flatten(out));
    if (std::abs(ahead_m) < 2 * gap) corner.at = before.to + in * ahead_m + away * stand_off_m;
  }
  corners.push_back(corner);
}

}  // namespace

std::vector<Corner> corners_of(std::vector<Border> borders, const AgentProfile& agent) {
  const bool is_point = agent.radius_m <= point_radius_m;
  if (is_point)
    std::erase_if(borders, [](const Border& border) { return plan_distance(border.from, border.to) < point_radius_m; });
  std::vector<Box> starts;
  starts.reserve(borders.size());
  for (const Border& border : borders) starts.push_back({border.from, border.from});
  const BoxTree tree(starts);
  std::vector<Corner> corners;
  std::vector<bool> has_earlier(borders.size());
  for (const Border& border : borders) {
    bool has_later = false;
    for (const double reach_m : {4 * seam_m, 3 * point_radius_m}) {
      const Box near = stretched(Box{border.to, border.to}.grown(reach_m), agent.step_m, agent.step_m);
      tree.for_each_touching(near, [&](std::uint32_t next) {
        if (&borders[next] == &border) return;
        has_earlier[next] = has_later = true;
        add_jut(border, borders[next], corners);
      });
      if (has_later || !is_point) break;
    }
    const Vec3 direction = direction_of(border);
    if (!has_later) corners.push_back({border.to + (direction + left_of(direction)) * stand_off_m});
  }
  for (std::size_t index = 0; index < borders.size(); ++index) {
    const Vec3 direction = direction_of(borders[index]);
    if (!has_earlier[index]) corners.push_back({borders[index].from + (left_of(direction) - direction) * stand_off_m});
  }
  return corners;
}

}  // namespace underfoot
