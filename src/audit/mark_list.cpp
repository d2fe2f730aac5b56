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
    places.push_back(plan_of(mark.box()));
  }
  tree = RectTree(places);
  std::vector<Box> clips;
  clips.reserve(play.clips.size());
  for (const Polytope& clip : play.clips) clips.push_back(bounds_of(clip.points));
  clip_tree = BoxTree(clips);
  std::vector<Box> walls;
  walls.reserve(play.walls.size());
  for (const DeckWall& wall : play.walls) walls.push_back(wall.box());
  wall_tree = BoxTree(walls);
  rides.resize(all.size());
  for (const Ride& ride : play.rides) rides[first_place() + ride.from] = &ride;
  for (const Lock& lock : play.locks) {
    if (!lock.gate.empty()) locks_by_gate[lock.gate] = &lock;
  }
}

}  // namespace underfoot
