#pragma once

#include <algorithm>
#include <variant>

#include "audit/flood.hpp"

namespace underfoot {

/// How far a player has come.
struct PlayState {
  std::vector<bool> zones;
  std::vector<bool> marks;
  std::vector<bool> signals;

  [[nodiscard]] bool has(std::span<const Signal> needs) const {
    return std::ranges::all_of(needs, [&](Signal signal) { return signals[signal]; });
  }
  [[nodiscard]] bool reaches_goal(const MarkList& list) const {
    const auto first = marks.begin() + std::ssize(list.marks.points);
    return std::count(first, first + std::ssize(list.marks.goals), true) > 0;
  }
  /// For a body that is at its beginning already.
  [[nodiscard]] bool can_take(const Way& way, const ZoneGraph& graph) const {
    return has(way.needs) && has(graph.zones[way.to].needs);
  }
  [[nodiscard]] bool allows(const Way& way, const ZoneGraph& graph) const {
    return can_take(way, graph) && has(graph.zones[way.from].needs);
  }
};

/// What one play of a level does otherwise than a whole one from its start. Switches go by their numbers.
struct PlayTerms {
  /// For each switch: the player may set it off. With none, it may set off all.
  std::optional<std::vector<bool>> may_touch{};
  std::optional<Signal> given{};
  /// It has set these off already, and stands in this zone.
  std::vector<std::uint32_t> touched{};
  std::optional<std::uint32_t> from{};
  bool passes_exits = true;
};

/// Does all that can be done, as if it could always go back, and as if no hatch left that is there when it sets out.
/// Whatever lacks a signal waits for that, so each thing is looked at only a few times.
class Player {
 public:
  /// So many locks or keys are tried for one kind of fault, as each takes a play of the whole level.
  static constexpr std::size_t most_trials = 256;

  /// Both must outlive it.
  Player(const ZoneGraph& graph, const MarkList& marks);

  PlayState play(const PlayTerms& terms);
  /// The terms on which it passes that switch by.
  [[nodiscard]] PlayTerms without(const Switch& missed) const;

 private:
  using Task = std::variant<const Way*, const Touch*, const Switch*>;

  [[nodiscard]] std::size_t number_of(const Switch& one) const {
    return static_cast<std::size_t>(&one - marks_.play.switches.data());
  }
  bool must_wait(std::span<const Signal> needs, const Task& task);
  void do_tasks();
  void enter(std::uint32_t zone);
  void send(Signal signal, bool repeats);
  void attempt(const Way& way);
  void attempt(const Touch& touch);
  void attempt(const Switch& one);

  const ZoneGraph& graph_;
  const MarkList& marks_;
  Flood outward_;
  std::vector<std::uint32_t> start_;
  Lists<const Touch*> touches_;
  Lists<const Switch*> at_mark_;
  Lists<const Switch*> listeners_;

  const PlayTerms* terms_ = nullptr;
  PlayState state_;
  std::vector<Task> tasks_;
  std::vector<std::vector<Task>> waiting_;
  std::vector<std::uint32_t> heard_;
  std::vector<bool> has_gone_off_;
};

}  // namespace underfoot
