#pragma once

#include <map>
#include <set>

#include "audit/play.hpp"
#include "geometry/rect_tree.hpp"
#include "nav/hazards.hpp"

namespace underfoot {

/// A level's marks by number and by place: the points, the goals, the start, and then the places of its play.
struct MarkList {
  /// Both must outlive it.
  MarkList(const Marks& given, const Play& own_play);

  [[nodiscard]] bool is_goal(std::size_t mark) const {
    return mark >= marks.points.size() && mark < marks.points.size() + marks.goals.size();
  }
  [[nodiscard]] bool is_start(std::size_t mark) const {
    return marks.start && mark == marks.points.size() + marks.goals.size();
  }
  [[nodiscard]] std::uint32_t first_place() const {
    return static_cast<std::uint32_t>(all.size() - play.places.size());
  }
  /// The teleporter or pad that is entered at the mark, or null.
  [[nodiscard]] const OffMeshLink* link_at(std::size_t mark) const {
    return rides[mark] != nullptr ? &rides[mark]->link : nullptr;
  }
  /// A body that touches it need not land, since it ends the level or carries the body off.
  [[nodiscard]] bool needs_no_landing(std::size_t mark) const { return is_goal(mark) || rides[mark] != nullptr; }
  /// Play goes on from wherever a body comes down after it has touched this.
  [[nodiscard]] bool leads_on(std::size_t mark) const { return mark >= first_place() && rides[mark] == nullptr; }

  /// Adds what a lock that has no gate asks of the marks and links of its name.
  void hold_back(const std::string& name, std::vector<Signal>& needs) const;

  /// The decks with walls that a foot there is on. Those of one platform's stops overlap.
  [[nodiscard]] std::set<std::uint32_t> walled_decks_at(const Vec3& foot) const;

  const Marks& marks;
  const Play& play;
  std::vector<Mark> all;
  std::vector<const Ride*> rides;
  /// A ride ends at it.
  std::vector<bool> is_arrival;
  std::map<std::string, const Lock*> locks_by_gate;
  /// Those that have no gate.
  std::map<std::string, const Lock*> locks_by_name;
  RectTree tree;
  std::shared_ptr<const Hazards> hazards;
  BoxTree hurt_tree;
  BoxTree water_tree;
  BoxTree clip_tree;
  BoxTree wall_tree;
  BoxTree floor_tree;
};

}  // namespace underfoot
