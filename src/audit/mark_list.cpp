#include "audit/mark_list.hpp"

#include "audit/tree_of.hpp"
#include "geometry/plan.hpp"
#include "underfoot/base/error.hpp"
#include "underfoot/base/names.hpp"

namespace underfoot {

void MarkList::hold_back(const std::string& name, std::vector<Signal>& needs) const {
  if (name.empty() || locks_by_name.empty()) return;
  if (const auto found = locks_by_name.find(lower_case(name)); found != locks_by_name.end())
    add_need(needs, found->second->opened_by);
}

std::set<std::uint32_t> MarkList::walled_decks_at(const Vec3& foot) const {
  std::set<std::uint32_t> decks;
  floor_tree.for_each_touching(Box{foot, foot}.grown(0.02), [&](std::uint32_t floor) {
    if (play.floors[floor].bears(foot)) decks.insert(play.floors[floor].deck);
  });
  return decks;
}

MarkList::MarkList(const Marks& given, const Play& own_play)
    : marks(given),
      play(own_play),
      all(given.points),
      hazards(std::make_shared<Hazards>(given.kill_volumes, given.kill_height_m)),
      hurt_tree(given.hurt_boxes),
      water_tree(own_play.waters),
      clip_tree(tree_of(play.clips, [](const Polytope& clip) { return bounds_of(clip.points); })),
      wall_tree(tree_of(play.walls, [](const DeckWall& wall) { return wall.box(); })),
      floor_tree(tree_of(play.floors, [](const DeckFloor& floor) { return bounds_of(floor.polygon); })) {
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
  rides.resize(all.size());
  is_arrival.resize(all.size());
  for (const Ride& ride : play.rides) {
    rides[first_place() + ride.from] = &ride;
    is_arrival[first_place() + ride.to] = true;
  }
  for (const Lock& lock : play.locks)
    (lock.gate.empty() ? locks_by_name[lower_case(lock.door.name)] : locks_by_gate[lock.gate]) = &lock;
}

}  // namespace underfoot
