#pragma once

#include <glm/ext/vector_float2.hpp>

#include "crowd/route.hpp"
#include "nav/tile.hpp"

namespace underfoot {

/// How an agent moves. Its size is its profile's.
struct Gait {
  float speed_m_s = 4;
  float acceleration_m_s2 = 20;
  float turn_deg_s = 540;
  /// It has arrived this near its target.
  float stop_m = 0.1F;
  /// Added to its radius where it meets other agents.
  float space_m = 0;
  /// One with less makes way for one with more.
  std::int16_t priority = 0;
};

/// Throws an Error for a value out of range.
void validate(const Gait& gait);

enum class Activity : std::uint8_t {
  /// It has no target.
  idle,
  walking,
  /// At its target, or as near as others who share that leave room for.
  arrived,
  /// At the nearest place to a target that cannot be reached.
  blocked,
  on_link,
  waiting_for_lift,
  boarding,
  riding,
  /// The game says which way it wants to go.
  steered,
};

/// One agent of a crowd. All of it is saved. What every tick reads comes first.
struct alignas(64) CrowdAgent {
  static constexpr std::size_t most_neighbours = 10;

  /// 0 while its slot is free.
  std::uint64_t id = 0;
  std::uint32_t profile = 0;
  Gait gait{};
  /// Its tile is null while it is on a link or has no ground.
  NavPlace place{};
  glm::vec2 velocity{0};
  glm::vec2 facing{0, -1};
  /// Away from the wall that it last touched, and zero once that is some ticks ago.
  glm::vec2 wall{0};
  /// What it would do alone, and what it has chosen among the others.
  glm::vec2 wish{0};
  glm::vec2 chosen{0};
  /// From 0 to 1: how much it keeps to the right, because it or those ahead of it are meeting others.
  float veer = 0;
  /// Of its way.
  float left_m = 0;
  /// For how long that has been no less than `least_left_m`.
  float stalled_s = 0;
  /// For the phase of its stride. It starts again at each 1,024 m.
  float walked_m = 0;
  /// The nearest first. So many of them may come to touch it before it looks again.
  std::array<std::uint32_t, most_neighbours> neighbours{};
  std::uint8_t neighbour_count = 0;
  std::uint8_t contact_count = 0;
  Activity activity = Activity::idle;
  /// What it was doing when the last tick ended, and what it goes on with at the end of a link.
  Activity earlier = Activity::idle;
  Activity after_link = Activity::idle;
  std::uint8_t wall_age = 0;
  /// From a push until that has spent itself.
  bool is_knocked = false;
  bool wants_route = false;
  /// The corner that it heads for begins a link.
  bool nears_link = false;
  /// 1 or -1 while it goes round others who stand at its target, to the right or the left.
  std::int8_t round = 0;
  /// The game moves and draws it by a node of its own.
  bool has_node = false;
  Vec3 target{0};

  /// How far it looked for its neighbours.
  float sight_m = 0;
  float least_left_m = 0;
  /// The radius of the disc that those who stand at its target would fill.
  float gathering_m = 0;
  Route route{};
  /// Of the ground that its route was found on, and the tick in which it was.
  std::uint32_t route_revision = 0;
  std::uint64_t routed_at = 0;
  /// Where it stands when nobody needs the room.
  Vec3 home{0};
  /// Where its route ended when it last came to a stand, or its target when it came to a lift.
  Vec3 end{0};

  /// While it takes a lift: the platform's key once it has one, and the two landings.
  std::uint64_t lift = 0;
  Vec3 lift_entrance{0};
  Vec3 lift_exit{0};
  std::string lift_name{};

  [[nodiscard]] const Vec3& at() const { return place.spot.at; }
  /// It has nowhere to go just now.
  [[nodiscard]] bool is_standing() const {
    return activity != Activity::walking && activity != Activity::boarding && activity != Activity::on_link &&
           activity != Activity::steered;
  }
  [[nodiscard]] bool is_with_lift() const {
    return activity >= Activity::waiting_for_lift && activity <= Activity::riding;
  }

  void stand(Activity as) {
    activity = as;
    home = at();
    wish = chosen = glm::vec2(0);
    round = 0;
    stalled_s = left_m = least_left_m = 0;
  }
  /// It waits for a new route.
  void set_off(Activity as) {
    stand(as);
    route.corners.clear();
    wants_route = true;
  }
};

/// Something that agents keep out of and that does not make way, such as the player.
struct CrowdBody {
  /// Of its foot.
  Vec3 at{0};
  Vec2 velocity{0};
  double radius_m = 0.4;
  double height_m = 1.8;
};

}  // namespace underfoot
