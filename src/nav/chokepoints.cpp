#include "nav/chokepoints.hpp"

#include "nav/portals.hpp"

namespace underfoot {
namespace {

Vec3 nearest_on(const Border& border, const Vec3& point) {
  return glm::mix(border.from, border.to, share_nearest(border.from, border.to, point));
}
double width_of(const Chokepoint& chokepoint) { return plan_distance(chokepoint.from, chokepoint.to); }

/// The shortest line between two borders that face each other. Between parallel ones it is the middle one.
std::optional<Chokepoint> chokepoint_between(const Border& a, const Border& b) {
  // A margin has a side for each 22.5°.
  if (glm::dot(direction_of(a), direction_of(b)) > -0.9) return std::nullopt;
  const Vec3 first = nearest_on(a, b.to);
  const Vec3 last = nearest_on(a, b.from);
  std::optional<Chokepoint> best;
  for (const Vec3& point : {(first + last) / 2.0, first, last}) {
    const Vec3 across = nearest_on(b, point);
    const Chokepoint chokepoint{nearest_on(a, across), across};
    if (!best || width_of(chokepoint) < width_of(*best) - epsilon_m) best = chokepoint;
  }
  const Vec3 over = level(best->to - best->from);
  const bool is_across = glm::dot(over, left_of(direction_of(a))) > 0.9 * width_of(*best) &&
                         glm::dot(over, right_of(direction_of(b))) > 0.9 * width_of(*best);
  return is_across && width_of(*best) > seam_m ? best : std::nullopt;
}

}  // namespace

std::vector<Chokepoint> chokepoints_of(const std::vector<NavPolygon>& polys, const Air& air, const AgentProfile& agent,
                                       double width_m) {
  std::vector<Border> borders = borders_of(polys);
  std::erase_if(borders, [&](const Border& border) { return polys[border.poly].is_draped; });
  std::vector<Box> boxes;
  boxes.reserve(borders.size());
  for (const Border& border : borders) boxes.push_back(bounds_of(std::array{border.from, border.to}));
  const BoxTree tree(boxes);
  const auto is_wall = [&](const Border& border) {
    return air.floor_goes_on((border.from + border.to) / 2.0, right_of(direction_of(border)), 0);
  };
  std::vector<Chokepoint> chokepoints;
  for (std::uint32_t index = 0; index < borders.size(); ++index) {
    for (const std::uint32_t other :
         tree.touching(stretched(widened(boxes[index], width_m), agent.step_m, agent.step_m))) {
      const std::optional<Chokepoint> chokepoint =
          other > index ? chokepoint_between(borders[index], borders[other]) : std::nullopt;
      const bool is_narrow = chokepoint && width_of(*chokepoint) < width_m &&
                             std::abs(chokepoint->to.y - chokepoint->from.y) <= agent.step_m + width_m;
      if (is_narrow && is_wall(borders[index]) && is_wall(borders[other])) chokepoints.push_back(*chokepoint);
    }
  }
  std::ranges::stable_sort(chokepoints, {}, width_of);
  boxes.clear();
  for (const Chokepoint& chokepoint : chokepoints) boxes.push_back({chokepoint.from, chokepoint.from});
  const BoxTree starts(boxes);
  std::vector<bool> is_covered(chokepoints.size());
  std::vector<Chokepoint> kept;
  for (std::size_t index = 0; index < chokepoints.size(); ++index) {
    if (is_covered[index]) continue;
    kept.push_back(chokepoints[index]);
    starts.for_each_touching(boxes[index].grown(agent.radius_m), [&](std::uint32_t near) { is_covered[near] = true; });
  }
  return kept;
}

}  // namespace underfoot
