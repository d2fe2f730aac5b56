#pragma once

#include "audit/player.hpp"

namespace underfoot {

/// A way that is taken, or a mark that is touched.
struct Stage {
  const Way* way = nullptr;
  const Touch* touch = nullptr;
  /// The locks that the touch opens.
  std::vector<const Lock*> opens{};
  /// The number of the switch that it is made for.
  std::optional<std::uint32_t> sets_off{};
};

/// Finds an order in which one player can do what it needs to, with no way back up a drop.
class Itineraries {
 public:
  /// A zone, or that a signal has been sent, or else a mark.
  struct End {
    std::uint32_t zone = no_zone;
    std::uint32_t mark = 0;
    std::optional<Signal> signal{};

    [[nodiscard]] bool is_met_in(const PlayState& state) const {
      if (signal) return state.signals[*signal];
      return zone != no_zone ? state.zones[zone] : state.marks[mark];
    }
  };

  /// Each takes several plays of the level.
  static constexpr std::size_t most_stops = 256;

  /// Both must outlive it, and there must be room at the start.
  Itineraries(const ZoneGraph& graph, const MarkList& marks);

  /// Where each begins.
  [[nodiscard]] const Touch& start() const { return *start_; }
  /// The locks that are shut there.
  [[nodiscard]] std::vector<const Lock*> locks_at_start() const;
  /// It passes by the key or button of that name. Nothing if no order is found.
  std::optional<std::vector<Stage>> to(const End& end, const std::string& missed = "");
  /// Whether the last search ended at `most_stops`.
  [[nodiscard]] bool has_given_up() const { return has_given_up_; }

 private:
  /// The easiest ways from one point to each zone.
  struct Tree {
    std::vector<const Way*> last_way;
    std::vector<double> cost_m;
    std::vector<Vec3> entry;

    [[nodiscard]] double cost_to(const Touch& touch) const;
  };
  /// A switch to go for, and from where.
  using Stop = std::pair<std::uint32_t, const Touch*>;
  /// Where the player is, and what it has done.
  struct Position {
    PlayTerms terms;
    PlayState state;
    std::shared_ptr<const Tree> tree;
  };

  [[nodiscard]] Position position_at(const Touch& touch, std::vector<std::uint32_t> touched);
  [[nodiscard]] const Touch* nearest_touch(std::uint32_t mark, const Position& here) const;
  [[nodiscard]] bool can_reach(const End& end, PlayTerms terms, const std::vector<bool>& may_touch);
  /// The first that it can come back from, or else the first from which it may still get to the end.
  [[nodiscard]] std::optional<Stop> safest_of(std::span<const Stop> stops, const End& end, const Position& here,
                                              const std::vector<bool>& allowed);
  [[nodiscard]] std::optional<Stop> next_stop(const End& end, const Position& here, const std::vector<bool>& wanted,
                                              const std::vector<bool>& allowed);
  /// False if it must set off more before it can get there.
  bool add_last_stages(const End& end, const Position& here, std::vector<Stage>& stages) const;
  /// If it `does_all`, it goes for every switch that is allowed until it can get there.
  std::optional<std::vector<Stage>> plan(const End& end, const std::vector<bool>& allowed, bool does_all);

  const ZoneGraph& graph_;
  const MarkList& marks_;
  Flood outward_;
  Player player_;
  Lists<const Touch*> touches_of_;
  const Touch* start_;
  Position first_;
  bool has_given_up_ = false;
};

}  // namespace underfoot
