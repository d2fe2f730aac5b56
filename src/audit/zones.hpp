#pragma once

#include <memory>
#include <string>
#include <vector>

#include "audit/finding.hpp"
#include "audit/play.hpp"
#include "underfoot/base/cells.hpp"

namespace underfoot {

inline constexpr std::uint32_t no_zone = ~0U;

/// Ground within one tile, on which an agent can surely walk from anywhere to anywhere.
struct Zone {
  double area_m2 = 0;
  /// The middle of its largest polygon, and the piece or barrier that is there.
  Vec3 at{0};
  std::string subject;
  Cell cell{};
  Box bounds{};
  /// Some of it is on no barrier, and some on one.
  bool has_open_ground = false;
  bool has_barrier = false;
  /// An agent can die on it or from it, or else is never left there.
  bool is_deadly = false;
  /// The ground beside it goes on down, though perhaps to nowhere that an agent can stand.
  bool is_shelf = false;
  /// It runs out of the level's bounds.
  bool leads_out = false;
  /// It is the top of a hatch that leaves a hole.
  bool is_hatch = false;
  /// Those that open the doors on it.
  std::vector<Signal> needs{};
};

/// Why a way may or may not be open to a real body.
struct Doubt {
  FindingKind kind = FindingKind::ambiguous_rise;
  Vec3 at{0};
  /// The riser's height, or the passage's width.
  double size_m = 0;
  std::string subject;
};

struct Way {
  std::uint32_t from = 0;
  std::uint32_t to = 0;
  Move move = Move::walk;
  /// Of the foot, from the one zone to the other. It is never empty.
  std::vector<Vec3> line{};
  std::vector<Signal> needs{};
  /// Null if it is sure. The two ways over one riser share it.
  std::shared_ptr<const Doubt> doubt{};
  std::string name{};
};

/// A mark can be touched from a zone.
struct Touch {
  std::uint32_t zone = 0;
  std::uint32_t mark = 0;
  /// Of the foot. It begins in the zone, but for the flight from a pad, which ends there.
  std::vector<Vec3> line{};
  double distance_m = 0;
  std::vector<Signal> needs{};
  /// The leap or the link that it is made on, if play goes on from the end of that. Otherwise the body is back where
  /// the line begins.
  std::optional<Way> way{};

  static Touch on(Way way, std::uint32_t mark, double distance_m = 0) {
    return {way.from, mark, {way.line.front()}, distance_m, way.needs, std::move(way)};
  }

  /// A link takes the body past the mark, and no leap of its own.
  [[nodiscard]] bool is_carried() const { return way && way->move != Move::touch; }
  [[nodiscard]] std::uint32_t last_zone() const { return way ? way->to : zone; }
  [[nodiscard]] const Vec3& last_point() const { return way ? way->line.back() : line.front(); }
};

/// A body that enters a pad or a teleporter at one mark touches another before it lands.
struct Flyby {
  std::uint32_t entrance = 0;
  std::uint32_t mark = 0;
  std::vector<Signal> needs{};
};

/// An agent in a zone can fall where it should not.
struct Leak {
  std::uint32_t zone = 0;
  Vec3 at{0};
  /// The mesh that it falls through. Without one, it falls for ever.
  std::optional<std::string> through;
  bool is_off_terrain = false;
};

/// One leak stands for about so much of a brink.
inline constexpr double leak_spacing_m = 2;

/// An agent in a zone can get onto a barrier.
struct Breach {
  std::uint32_t zone = 0;
  std::string barrier;
  /// Tells its solid from the barrier's others.
  std::uint64_t solid = 0;
  Vec3 at{0};
  /// How it gets up, if that is known.
  std::optional<LinkKind> by;
  double rise_m = 0;
};

/// A level, or one tile of it, as one agent has it.
struct ZoneGraph {
  std::vector<Zone> zones;
  std::vector<Way> ways;
  std::vector<Touch> touches;
  std::vector<Breach> breaches;
  std::vector<Leak> leaks;
  std::vector<Flyby> flybys;
  /// Once it is played: the touches that need what never happens.
  std::vector<Touch> denied;
};

}  // namespace underfoot
