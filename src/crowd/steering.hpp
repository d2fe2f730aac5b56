#pragma once

#include "crowd/discs.hpp"

namespace underfoot {

/// One agent among its neighbours, in one tick. It reads only their discs.
class Surroundings {
 public:
  /// `index` is that of the agent's own disc.
  Surroundings(std::span<const Disc> discs, const CrowdAgent& agent, std::uint32_t index)
      : discs_(discs), index_(index), own_(discs[index]), agent_(agent) {}

  /// What its `veer` is after so many more seconds.
  [[nodiscard]] float veer_after(float seconds) const;
  /// The velocity nearest to its wish that runs into nobody soon.
  [[nodiscard]] glm::vec2 choose_velocity() const;
  /// How far it must move from its disc to leave the others their room.
  [[nodiscard]] glm::vec2 make_room() const;
  /// Whether it touches one who stands and has its target, or a body on that. With a `goal`, only one nearer to it.
  [[nodiscard]] bool touches_fellow(const std::optional<Vec3>& goal) const;
  /// Whether anybody who is on the move is within that of its edge.
  [[nodiscard]] bool has_passer_by(float within_m) const;

 private:
  /// Of the nearest that is coming its way, from whom one that stands steps aside, or zero.
  [[nodiscard]] glm::vec2 passing_direction() const;
  void for_each_neighbour(const auto& visit, std::size_t most = CrowdAgent::most_neighbours) const;
  /// Whether the two cannot both be at their targets.
  [[nodiscard]] bool is_fellow(std::uint32_t other) const;
  /// From 0 to 1: how much of the room between the two is its own to make.
  [[nodiscard]] float duty_toward(std::uint32_t other, const glm::vec2& offset) const;

  std::span<const Disc> discs_;
  std::uint32_t index_;
  const Disc& own_;
  const CrowdAgent& agent_;
};

}  // namespace underfoot
