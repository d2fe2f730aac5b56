#pragma once

#include <deque>

#include "crowd/planner.hpp"
#include "crowd/walking.hpp"

namespace underfoot {

/// All that a crowd's future depends on, besides its ground and what the game tells it.
struct CrowdState {
  std::uint64_t tick = 0;
  /// How many agents it has ever had.
  std::uint64_t births = 0;
  /// By slot.
  std::vector<CrowdAgent> agents;
  Planner planner;
};

struct CrowdEvent {
  enum class Kind : std::uint8_t { arrived, blocked, link_started, link_ended };

  Kind kind = Kind::arrived;
  std::uint64_t agent = 0;
  LinkKind link = LinkKind::step;
  std::string name{};
  Vec3 from{0};
  Vec3 to{0};
};

/// Agents that walk a navmesh to their targets and keep out of each other. The same calls give the same crowd, to the
/// bit, on any number of threads. A method that takes an id throws an Error if there is no such agent.
class Crowd {
 public:
  static constexpr std::size_t most_agents = 100'000;
  static constexpr std::size_t most_profiles = 64;

  /// What agents of that profile walk on from now on. It costs nothing if that has not changed. `mesh` may be null.
  void set_ground(std::size_t profile, const std::shared_ptr<const TiledNavMesh>& mesh, const ShutGates& shut = {});
  void set_bodies(std::vector<CrowdBody> bodies);

  /// It stands on the ground under `at`, or where it is until there is some. Its id is never 0, and never used again.
  std::uint64_t add(const Vec3& at, std::size_t profile = 0, const Gait& gait = {});
  void remove(std::uint64_t id);
  [[nodiscard]] bool has(std::uint64_t id) const;
  [[nodiscard]] const CrowdAgent& agent(std::uint64_t id) const;
  /// Its place among the state's agents, which is its own for as long as it lives.
  static std::size_t slot_of(std::uint64_t id) { return id % most_agents; }

  void set_gait(std::uint64_t id, const Gait& gait);
  void give_node(std::uint64_t id) { own(id).has_node = true; }
  void set_target(std::uint64_t id, const Vec3& target);
  void stop(std::uint64_t id);
  /// In place of a target: the game finds the way, of which `left_m` is left until `end`, and the crowd only keeps it
  /// off others.
  void steer(std::uint64_t id, const Vec2& wish, double left_m, const Vec3& end);
  void push(std::uint64_t id, const Vec2& velocity);
  void face(std::uint64_t id, const Vec2& direction);
  /// Puts it there, even from a link.
  void teleport(std::uint64_t id, const Vec3& at);
  /// Keeps it with a body that the game moves. It stays on the navmesh, and is left alone on a link.
  void follow_body(std::uint64_t id, const Vec3& at);

  /// `threads` is as for `parallel_for`.
  void step(double delta_s, unsigned threads = 1);
  /// Of the latest step, in the order of the agents' slots.
  [[nodiscard]] const std::vector<CrowdEvent>& events() const { return events_; }

  [[nodiscard]] const CrowdState& state() const { return state_; }
  /// Goes back, or on, to a state that this or another crowd had. Give it its grounds first.
  void restore(CrowdState state);

 private:
  CrowdAgent& own(std::uint64_t id);
  CrowdGround& ground_of(std::size_t profile);
  void put(CrowdAgent& agent, const Vec3& at);
  void fill_discs(float delta_s);
  void step_agent(std::uint32_t index, const CrowdTick& tick);
  /// What needs a query, and so is for one thread.
  void finish_agent(std::uint32_t index, const CrowdTick& tick);
  void report(const CrowdAgent& agent, Activity earlier);

  CrowdState state_;
  std::vector<CrowdGround> grounds_;
  std::vector<CrowdBody> bodies_;
  /// The latest first. They outlived their ground, so a rollback cannot make them again.
  std::deque<SharedField> stale_fields_;
  /// A heap, the lowest first.
  std::vector<std::uint32_t> free_slots_;
  std::vector<Disc> discs_;
  DiscGrid grid_;
  /// In this tick: the agents that want routes, and by slot whether `finish_agent` has anything to do.
  std::vector<std::uint32_t> wanting_;
  std::vector<char> needs_finish_;
  std::vector<CrowdEvent> events_;
};

}  // namespace underfoot
