#pragma once

#include "crowd/crowd_agent.hpp"
#include "crowd/crowd_ground.hpp"
#include "nav/distance_field.hpp"

namespace underfoot {

/// A distance field that many agents take their routes from. It grows a little in each tick in which one is outside it.
struct SharedField {
  std::uint32_t profile = 0;
  Vec3 target{0};
  /// The target, or the nearest place to it that can be reached.
  Vec3 source{0};
  bool is_partial = false;
  /// Of the ground that it was begun on.
  std::uint32_t revision = 0;
  std::uint64_t begun_at = 0;
  std::uint64_t used_at = 0;
  /// How many of its steps count. The field itself may have more, or none yet, after a rollback.
  std::uint32_t steps = 0;
  /// It is not saved, since the rest says how to make it again.
  std::shared_ptr<DistanceField> field{};
};

/// Gives routes to the agents that want them, in turn. It counts its work in steps of a search and not in time, so it
/// does the same on every machine.
struct Planner {
  static constexpr std::size_t most_fields = 16;

  std::vector<SharedField> fields;
  /// The agent whose turn it last was.
  std::uint32_t turn = 0;
  /// Work that it may still do. A long search leaves it in debt.
  std::int64_t credit = 0;
  /// By profile. It rises with each change to the ground.
  std::vector<std::uint32_t> revisions;

  /// `wanting` has the indices of the agents that want one, in rising order.
  void plan(std::span<CrowdAgent> agents, std::span<const std::uint32_t> wanting, std::span<const CrowdGround> grounds,
            std::uint64_t tick, double delta_s);

 private:
  /// Returns the work that it took. `is_popular` says whether many more want a route to its target.
  std::size_t give_route(CrowdAgent& agent, const std::function<bool()>& is_popular, const CrowdGround& ground,
                         std::uint64_t tick);
  SharedField* field_for(const CrowdAgent& agent, const CrowdGround& ground);
};

/// How far a target may move before an agent that is so far from it needs a new route.
inline double slack_at(double distance_m) { return 0.05 + 0.15 * distance_m; }

}  // namespace underfoot
