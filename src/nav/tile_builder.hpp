#pragma once

#include "nav/air.hpp"
#include "nav/tile.hpp"
#include "nav/tiled_level.hpp"
#include "nav/tiling.hpp"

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
  /// As for `cover_ground`. No link but a LedgeFinder's then leaves the open ground, and a flat foot gets perches.
  bool is_coarse = false;

  /// Throws an Error for an agent out of range.
  static TileInput of(const TiledLevel& level, const Cell& cell, std::vector<AgentProfile> agents);
  /// Equal for inputs that give the same tile.
  [[nodiscard]] std::uint64_t fingerprint() const;
};

/// Where a body that walks off a polygon comes to rest.
struct Fall {
  std::uint32_t poly = 0;
  Vec3 brink{0};
  /// Just past that.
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

  /// The last two are those of a Tiling. Portals lie along each chokepoint, from end to end.
  [[nodiscard]] NavTile fit(const AgentProfile& agent, double chokepoint_m = 0,
                            LedgeFinder find_ledge_links = {}) const;
  /// As `ledge_links`, for a LedgeFinder.
  [[nodiscard]] std::vector<Link> ledge_links(const NavMesh& mesh, const AgentProfile& agent,
                                              const Locator& locator) const;

  /// Whether the ground ends at this point of the polygon's border, which faces `out`. Otherwise a wall's margin does.
  [[nodiscard]] bool is_brink(const NavPolygon& poly, const AgentProfile& agent, const Vec3& point,
                              const Vec3& out) const;
  /// From along each brink of a tile that this has fitted, however far down: those that `matter`.
  [[nodiscard]] std::vector<Fall> falls_from(const NavTile& tile, const std::function<bool(const Fall&)>& matter) const;
  /// The same for a marble, which needs no room and rolls off any edge.
  [[nodiscard]] std::vector<Fall> dips_from(const NavTile& tile) const;
  /// Where a body that comes down on that point of a floor comes to rest. Its height is minus infinity if nothing stops
  /// it.
  [[nodiscard]] Vec3 slide_from(const Vec3& point, const AgentProfile& agent) const;
  /// Where something dropped at `point` lands. Its height is not finite inside a solid, or over nothing.
  [[nodiscard]] Vec3 floor_under(const Vec3& point) const;
  [[nodiscard]] const TileInput& input() const;
  [[nodiscard]] const Air& air() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

/// A tile with its costs for each of the input's agents, the first of which is the level's at `agent_index`. Those
/// that step alike share one measurement.
std::vector<NavTile> fit_all(TileInput input, Progress& progress);

}  // namespace underfoot
