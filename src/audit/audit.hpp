#pragma once

#include "audit/drawn_mesh.hpp"
#include "audit/finding.hpp"
#include "audit/play.hpp"
#include "nav/tile.hpp"
#include "nav/tiled_level.hpp"
#include "underfoot/audit/marks.hpp"
#include "underfoot/base/grid.hpp"

namespace underfoot {

/// The side of tile that audits a large level soonest.
inline constexpr double audit_tile_m = 64;
inline constexpr double audit_limit_tiles = 100'000;
/// For each agent, so many goals and so many findings get a route.
inline constexpr std::size_t routes_limit = 100;

class SurveyCache;
struct ReachedGround;

struct AuditSettings {
  /// Their `ledge_m` and `drop_m` are ignored: a body goes to the brink, and falls off it however far down.
  std::vector<AgentProfile> agents;
  /// Also finds what the second agent gains and loses against the first.
  bool compares = false;
  ShutGates shut{};
  /// The level goes on past its bounds, so ground that leads out is no trap, and may be a way in.
  bool is_part = false;
  /// Messages give lengths in these units, or in metres.
  std::optional<double> units_per_m{};
  /// Along the longer side of the `ReachMap`. With 0 there is none.
  int map_pixels = 0;
  unsigned threads = 0;
  Play play{};
  /// What may be drawn over a gap in collision.
  std::vector<DrawnMesh> drawn{};
  /// It may be null. Audits that share one survey only the tiles that have changed.
  std::shared_ptr<SurveyCache> cache{};
};

/// Ground that one agent can reach and another cannot: one stretch, or all that is on one kind of piece.
struct Change {
  Vec3 at{0};
  double area_m2 = 0;
  std::string subject;
  std::size_t count = 1;
};

struct Comparison {
  /// Largest first.
  std::vector<Change> gained;
  std::vector<Change> lost;
};

enum class Reach : std::uint8_t { no_ground, cut_off, reached, trapped };

/// The first agent's highest ground, from above.
struct ReachMap {
  Rect bounds;
  Grid<Reach> reach;
  Grid<float> heights_m;
};

struct GoalRoute {
  std::string goal;
  std::string agent;
  AuditRoute route;
};

struct Audit {
  /// In the order of their kinds.
  std::vector<Finding> findings;
  /// For each agent: how much ground it reaches, and 0 if it has no room at the start.
  std::vector<double> reached_m2;
  std::optional<Comparison> comparison;
  ReachMap map;
  Warnings warnings;
  std::vector<GoalRoute> routes;
  /// Traps that a real body has got out of.
  std::vector<Finding> disproved;
  std::shared_ptr<const ReachedGround> ground;
};

/// What findings call the agent.
inline std::string name_of(const AgentProfile& agent) { return agent.name.empty() ? "default" : agent.name; }

/// Walks the level with each agent. Without a start it finds only weak barriers, and that it lacks one. Throws an Error
/// past a limit.
Audit audit(const TiledLevel& level, const Marks& marks, const AuditSettings& settings, Progress& progress);

/// With all its places moved, and without its map and its ground.
Audit transformed(const Audit& audit, const Transform& transform);

/// Adds findings that hold for any agent, under the name of this one. Those with one kind and subject become one.
void add_findings(Audit& audit, std::vector<Finding> findings, const AgentProfile& agent);

}  // namespace underfoot
