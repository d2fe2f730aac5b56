#include "audit/mark_list.hpp"

#include "geometry/plan.hpp"
#include "underfoot/base/error.hpp"

namespace underfoot {

MarkList::MarkList(const Marks& given, const Play& own_play)
    : marks(given),
      play(own_play),
      all(given.points),
      hazards(std::make_shared<Hazards>(given.kill_volumes, given.kill_height_m)),
      hurt_tree(given.hurt_boxes),
      water_tree(own_play.waters) {
  all.insert(all.end(), given.goals.begin(), given.goals.end());
  if (given.start) all.push_back(*given.start);
  all.insert(all.end(), play.places.begin(), play.places.end());
  std::vector<Rect> places;
  places.reserve(all.size());
  for (const Mark& mark : all) {
    require_within(mark.name, glm::length(mark.at), {0, 2 * world_limit_m});
    require_within(mark.name, glm::length(mark.half_size), {0, 2 * world_limit_m});
    needs_no_landing.push_back(is_goal(places.size()));
    places.push_back(plan_of(mark.box()));
  }
  tree = RectTree(places);
  for (const Ride& ride : play.rides) needs_no_landing[first_place() + ride.from] = ride.link.has_value();
}

double MarkList::swims_up_to(const Vec3& foot) const {
  double surface = -infinity;
  // A pool may be of several brushes, one on another.
  for (Vec3 at = foot + upward * 0.05; at.y > surface;) {
    water_tree.for_each_touching({at, at},
                                 [&](std::uint32_t water) { surface = std::max(surface, play.waters[water].max.y); });
    if (surface < at.y) break;
    at.y = surface + 0.05;
  }
  return surface + play.swim_out_m;
}

}  // namespace underfoot
