#pragma once

#include "audit/mark_list.hpp"
#include "audit/player_body.hpp"
#include "nav/tile_builder.hpp"

namespace underfoot {

/// As far as a shot is taken to carry, and as deep as a fall or a dive is looked into.
inline constexpr double sight_m = 48;

/// The signals that must have been sent, in rising order. Nothing if none are enough.
using Needs = std::optional<std::vector<Signal>>;

/// One measured tile as one body meets it. All that it is given must outlive it.
class Site {
 public:
  Site(const TileBuilder& own_builder, const MarkList& own_marks, const ShutGates& own_shut,
       const PlayerBody& own_body);

  /// To pass those of the tile's gates.
  [[nodiscard]] Needs needs_of(std::span<const std::uint32_t> gates) const;
  [[nodiscard]] Needs needs_on(const NavPolygon& poly) const;
  [[nodiscard]] Needs needs_on(const Link& link) const;
  /// For a body on that way to get past the walls of the decks at its ends.
  [[nodiscard]] Needs needs_to_board(std::span<const Vec3> way) const;
  /// The same for one deck. At `aboard` it stands on that, and is taken to have room.
  [[nodiscard]] Needs needs_past_walls(std::uint32_t deck, std::span<const Vec3> way,
                                       const std::optional<Vec3>& aboard = std::nullopt) const;
  /// Whether it is the top of a hatch, which is a hole once that is open.
  [[nodiscard]] bool can_open(const NavPolygon& poly) const;
  /// Whether a floor that does not move is within a step under it.
  [[nodiscard]] bool is_firm(const Vec3& foot) const;
  /// Whether the tile has a lock that the body may jump over.
  [[nodiscard]] bool can_jump_any() const;
  /// Whether one of those gates is a lock that the body may jump over.
  [[nodiscard]] bool can_jump(std::span<const std::uint32_t> gates) const;
  /// Whether it is only the top of something that moves, with no floor under that.
  [[nodiscard]] bool is_deck(const NavPolygon& poly) const;
  /// To see along the line.
  [[nodiscard]] Needs needs_along(std::span<const Vec3> line) const;
  /// The same for a shot, which passes through clips.
  [[nodiscard]] Needs needs_to_shoot(const Vec3& from, const Vec3& to) const;
  /// For the agent's foot to follow the way, and live.
  [[nodiscard]] Needs needs_to_pass(const AgentProfile& agent, std::span<const Vec3> way) const;
  /// The same where it needs no room, as along a face that it leans on, or is known to have that.
  [[nodiscard]] Needs needs_to_slide(const AgentProfile& agent, std::span<const Vec3> way) const;
  /// Whether no solid and no ground is in the agent's way. That leaves gates and hazards.
  [[nodiscard]] bool has_room(const AgentProfile& agent, std::span<const Vec3> way) const;
  /// How high the body can get its feet by swimming from there. Minus infinity if it cannot swim there.
  [[nodiscard]] double swims_up_to(const Vec3& foot) const;

  const TileBuilder& builder;
  const MarkList& marks;
  const ShutGates& shut;
  const PlayerBody& body;

 private:
  struct GateState {
    bool is_shut = false;
    const Lock* lock = nullptr;
  };

  [[nodiscard]] bool is_on(const NavPolygon& poly, const Lock& deck) const;
  [[nodiscard]] Needs needs_at(const std::set<std::uint32_t>& decks, const Vec3& end, const Vec3& other,
                               std::span<const Vec3> way) const;
  /// Those with walls that a foot there is on, unless it is on a floor too.
  [[nodiscard]] std::set<std::uint32_t> decks_under(const Vec3& foot) const;
  [[nodiscard]] bool is_over_ground(std::span<const Vec3> way, double slack_m) const;

  std::vector<GateState> gates_;
};

Needs both(Needs one, const Needs& other);

}  // namespace underfoot
