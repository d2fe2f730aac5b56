#pragma once

#include "nav/hazards.hpp"
#include "nav/tile.hpp"
#include "nav/tiled_level.hpp"

namespace underfoot {

/// In tiles, an agent's jump, its `ledge_m` and its width together reach no further than this.
inline constexpr double tile_reach_limit_m = 64;

/// All that one tile's navigation depends on, for some agents.
struct TileInput {
  Rect tile;
  /// The tile, and as far as its links reach.
  Rect wanted;
  /// That, and as far as walls reach into it.
  Rect region;
  TileScene contents;
  std::vector<AgentProfile> agents;
  /// The place in the level's list of the agent whose `no_step` solids count.
  std::size_t agent_index = 0;
  Cell cell{};

  /// Throws an Error for an agent out of range.
  static TileInput of(const TiledLevel& level, const Cell& cell, std::vector<AgentProfile> agents);
  /// Equal for inputs that give the same tile.
  [[nodiscard]] std::uint64_t fingerprint() const;
};

/// Where a body that walks off a polygon comes to rest.
struct Fall {
  std::uint32_t poly = 0;
  /// Just past the brink.
  Vec3 from{0};
  /// Its height is minus infinity if nothing stops it.
  Vec3 to{0};
  /// It meets a hazard on the way. Where the polygon ends at one, `from` and `to` are its edge.
  bool is_fatal = false;
};

/// Measures a tile once, for any of its input's agents.
class TileBuilder {
 public:
  /// Any `hazards` count in place of the scene's own.
  TileBuilder(TileInput input, unsigned threads, Progress& progress, std::shared_ptr<const Hazards> hazards = nullptr);
  TileBuilder(const TileBuilder&) = delete;
  TileBuilder& operator=(const TileBuilder&) = delete;
  ~TileBuilder();

  [[nodiscard]] NavTile fit(const AgentProfile& agent) const;
  /// Also finds the `chokepoints` that are narrower than `chokepoint_m`. Portals lie along each, from end to end.
  [[nodiscard]] NavTile fit(const AgentProfile& agent, double chokepoint_m, std::vector<Chokepoint>& chokepoints) const;

  /// From along each brink of a tile that this has fitted, however far down: those that `matter`.
  [[nodiscard]] std::vector<Fall> falls_from(const NavTile& tile, const std::function<bool(const Fall&)>& matter) const;
  /// The same for a marble, which needs no room and rolls off any edge.
  [[nodiscard]] std::vector<Fall> dips_from(const NavTile& tile) const;
  /// Whether the line meets no solid and no shut door.
  [[nodiscard]] bool is_clear(const Vec3& from, const Vec3& to, const ShutGates& shut) const;
  /// As those of `Air`.
  [[nodiscard]] bool has_room(const AgentProfile& agent, std::span<const Vec3> way) const;
  [[nodiscard]] std::vector<std::uint32_t> gates_on(const AgentProfile& agent, std::span<const Vec3> way) const;
  /// The foot's way from `at` on a pad, to just over where it comes down.
  [[nodiscard]] std::vector<Vec3> flight(const AgentProfile& agent, const OffMeshLink& pad, const Vec3& at) const;

  /// Where something dropped at `point` lands. Its height is not finite inside a solid, or over nothing.
  [[nodiscard]] Vec3 floor_under(const Vec3& point) const;
  [[nodiscard]] const TileInput& input() const;
  [[nodiscard]] const Warnings& warnings() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

/// A tile with its costs for each of the input's agents, the first of which is the level's at `agent_index`. Those
/// that step alike share one measurement.
std::vector<NavTile> fit_all(TileInput input, Progress& progress);

}  // namespace underfoot
