#pragma once

#include <optional>
#include <span>
#include <vector>

#include "audit/signal.hpp"
#include "geometry/polygon.hpp"
#include "underfoot/geometry/agent.hpp"
#include "underfoot/geometry/mesh.hpp"

namespace underfoot {

/// An upright face of something that moves. It is only ever where its deck is, so it stops only a body that gets on or
/// off that.
struct DeckWall {
  /// The foot of one end, and the top of the other.
  Vec3 low{0};
  Vec3 high{0};
  /// For a door.
  std::optional<Signal> opened_by{};
  /// The place on its deck.
  std::uint32_t deck = 0;

  [[nodiscard]] Box box() const { return {glm::min(low, high), glm::max(low, high)}; }
  /// From above.
  [[nodiscard]] double distance_to(const Vec3& point) const;
  /// Whether it is in the way of the agent's foot. A wide body still has room at `aboard`, on its deck's edge.
  [[nodiscard]] bool stops(const AgentProfile& agent, std::span<const Vec3> way,
                           const std::optional<Vec3>& aboard) const;
};

/// A piece of a deck that has walls.
struct DeckFloor {
  Polygon polygon;
  /// The place on that deck.
  std::uint32_t deck = 0;

  [[nodiscard]] bool bears(const Vec3& foot) const;
};

std::vector<DeckWall> walls_of(const Mesh& shape, std::optional<Signal> opened_by = std::nullopt);

/// What a body stands on, on something that moves.
struct Deck {
  /// Round its wider tops.
  Box stood;
  /// Its level faces, which end short of its walls. In each list, no face is a storey over another.
  std::vector<std::vector<Polygon>> storeys;
  /// Those that stand on it.
  std::vector<DeckWall> walls;
  /// Those part it in two or more rooms.
  bool is_parted = false;
};

/// Nothing if the shape has no level face.
std::optional<Deck> deck_of(const Mesh& shape, std::span<const DeckWall> doors);

}  // namespace underfoot
