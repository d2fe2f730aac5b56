#include "audit/progression.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <utility>
#include <variant>

#include "audit/flood.hpp"

namespace underfoot {
namespace {

/// Each takes a play of the whole level.
constexpr std::size_t most_trials = 256;

void add_rides(ZoneGraph& graph, const MarkList& marks) {
  std::vector<std::vector<const Touch*>> at_place(marks.play.places.size());
  std::set<std::tuple<std::uint32_t, std::uint32_t, std::vector<Signal>>> known;
  for (const Touch& touch : graph.touches) {
    if (touch.mark >= marks.first_place() && known.emplace(touch.mark, touch.zone, touch.needs).second)
      at_place[touch.mark - marks.first_place()].push_back(&touch);
  }
  for (const Ride& ride : marks.play.rides) {
    for (const Touch* from : at_place[ride.from]) {
      for (const Touch* to : at_place[ride.to]) {
        Way way{from->zone, to->zone, Way::Kind::link, nullptr, from->needs};
        if (ride.needs) way.needs.push_back(*ride.needs);
        if (way.from != way.to) graph.ways.push_back(std::move(way));
      }
    }
  }
}

/// How far a player has come.
struct State {
  std::vector<bool> zones;
  std::vector<bool> marks;
  std::vector<bool> signals;

  [[nodiscard]] bool has(std::span<const Signal> needs) const {
    return std::ranges::all_of(needs, [&](Signal signal) { return signals[signal]; });
  }
  [[nodiscard]] bool allows(const Way& way, const ZoneGraph& graph) const {
    return has(way.needs) && has(graph.zones[way.to].needs) && has(graph.zones[way.from].needs);
  }
};

/// What a play of the level is to do otherwise.
struct Whim {
  const Switch* missed = nullptr;
  std::optional<Signal> given{};
};

/// Does all that can be done. Whatever lacks a signal waits for that, so each thing is looked at only a few times.
class Player {
 public:
  Player(const ZoneGraph& graph, const MarkList& marks)
      : graph_(graph),
        marks_(marks),
        outward_(graph, Flood::Heading::out_with_slides),
        start_(start_zones(graph, marks)) {
    std::vector<std::pair<std::uint32_t, const Touch*>> touches;
    touches.reserve(graph.touches.size());
    for (const Touch& touch : graph.touches) touches.emplace_back(touch.zone, &touch);
    touches_ = {graph.zones.size(), touches};
    std::vector<std::pair<std::uint32_t, const Switch*>> placed;
    std::vector<std::pair<std::uint32_t, const Switch*>> listening;
    for (const Switch& one : marks.play.switches) {
      if (one.place) placed.emplace_back(marks.first_place() + *one.place, &one);
      if (one.hears) listening.emplace_back(*one.hears, &one);
    }
    at_mark_ = {marks.all.size(), placed};
    listeners_ = {marks.play.signal_count, listening};
  }

  State play(const Whim& whim) {
    const Play& play = marks_.play;
    missed_ = whim.missed;
    state_ = {std::vector<bool>(graph_.zones.size()), std::vector<bool>(marks_.all.size()),
              std::vector<bool>(play.signal_count)};
    waiting_.assign(play.signal_count, {});
    heard_.assign(play.switches.size(), 0);
    has_gone_off_.assign(play.switches.size(), false);
    if (whim.given) send(*whim.given, false);
    for (const Switch& one : play.switches) {
      if (one.count == 0) tasks_.emplace_back(&one);
    }
    for (const std::uint32_t zone : start_) enter(zone);
    while (!tasks_.empty()) {
      const Task task = tasks_.back();
      tasks_.pop_back();
      std::visit([&](const auto* one) { attempt(*one); }, task);
    }
    return std::move(state_);
  }

 private:
  using Task = std::variant<const Way*, const Touch*, const Switch*>;

  bool must_wait(std::span<const Signal> needs, const Task& task) {
    const auto lacking = std::ranges::find_if(needs, [&](Signal signal) { return !state_.signals[signal]; });
    if (lacking != needs.end()) waiting_[*lacking].push_back(task);
    return lacking != needs.end();
  }

  void enter(std::uint32_t zone) {
    if (state_.zones[zone]) return;
    state_.zones[zone] = true;
    std::ranges::copy(outward_.ways_of(zone), std::back_inserter(tasks_));
    std::ranges::copy(touches_[zone], std::back_inserter(tasks_));
  }

  void send(Signal signal, bool repeats) {
    state_.signals[signal] = true;
    std::ranges::copy(std::exchange(waiting_[signal], {}), std::back_inserter(tasks_));
    for (const Switch* listener : listeners_[signal]) {
      std::uint32_t& heard = heard_[listener - marks_.play.switches.data()];
      heard = repeats ? listener->count : heard + 1;
      if (heard >= listener->count) tasks_.emplace_back(listener);
    }
  }

  void attempt(const Way& way) {
    if (!must_wait(way.needs, &way) && !must_wait(graph_.zones[way.to].needs, &way)) enter(way.to);
  }

  void attempt(const Touch& touch) {
    if (state_.marks[touch.mark] || must_wait(touch.needs, &touch)) return;
    state_.marks[touch.mark] = true;
    std::ranges::copy(at_mark_[touch.mark], std::back_inserter(tasks_));
  }

  void attempt(const Switch& one) {
    const auto index = static_cast<std::size_t>(&one - marks_.play.switches.data());
    if (&one == missed_ || has_gone_off_[index] || (one.needs && must_wait({&*one.needs, 1}, &one))) return;
    has_gone_off_[index] = true;
    for (const Signal signal : one.sends) send(signal, one.repeats);
  }

  const ZoneGraph& graph_;
  const MarkList& marks_;
  Flood outward_;
  std::vector<std::uint32_t> start_;
  Lists<const Touch*> touches_;
  Lists<const Switch*> at_mark_;
  Lists<const Switch*> listeners_;

  const Switch* missed_ = nullptr;
  State state_;
  std::vector<Task> tasks_;
  std::vector<std::vector<Task>> waiting_;
  std::vector<std::uint32_t> heard_;
  std::vector<bool> has_gone_off_;
};

bool reaches_goal(const State& state, const MarkList& marks) {
  for (std::size_t mark = marks.marks.points.size(); marks.is_goal(mark); ++mark) {
    if (state.marks[mark]) return true;
  }
  return false;
}

/// The zones from which the ways that are open lead to a goal, or to the mark `other`.
std::vector<bool> leading_on(const ZoneGraph& graph, const MarkList& marks, const Flood& backward, const State& state,
                             std::optional<std::uint32_t> other) {
  std::vector<bool> leads(graph.zones.size());
  std::vector<std::uint32_t> open;
  for (const Touch& touch : graph.touches) {
    if ((marks.is_goal(touch.mark) || touch.mark == other) && state.has(touch.needs)) open.push_back(touch.zone);
  }
  while (!open.empty()) {
    const std::uint32_t zone = open.back();
    open.pop_back();
    if (leads[zone]) continue;
    leads[zone] = true;
    for (const Way* way : backward.ways_of(zone)) {
      if (state.allows(*way, graph)) open.push_back(way->from);
    }
  }
  return leads;
}

void add_locks(const MarkList& marks, Player& player, const State& last, Progression& made) {
  std::set<Signal> tried;
  for (const Lock& lock : marks.play.locks) {
    if (last.signals[lock.opened_by] || tried.size() == most_trials || !tried.insert(lock.opened_by).second) continue;
    const State opened = player.play({.given = lock.opened_by});
    // The goals are last, and the best to name.
    const Mark* behind = nullptr;
    for (std::size_t mark = 0; mark < marks.marks.points.size() + marks.marks.goals.size(); ++mark) {
      if (!opened.marks[mark] || last.marks[mark]) continue;
      made.is_locked_away[mark] = !marks.is_goal(mark);
      behind = &marks.all[mark];
    }
    if (behind == nullptr) continue;
    made.findings.push_back({FindingKind::locked,
                             {lock.door.at},
                             lock.door.name,
                             fmt::format("the door {} never opens, and {} is behind it", lock.door.name, behind->name),
                             "put its key, button or trigger where the player can get to it first"});
  }
}

/// With all else done, a player who has passed by something that is needed must always be able to go back for it.
void add_soft_locks(const ZoneGraph& graph, const MarkList& marks, Player& player, const State& last,
                    std::vector<Finding>& findings) {
  const Flood backward(graph, Flood::Heading::home);
  const std::vector<bool> could_finish = leading_on(graph, marks, backward, last, std::nullopt);
  std::size_t trials = 0;
  for (const Switch& one : marks.play.switches) {
    if (!one.can_be_missed || !one.place || !last.marks[marks.first_place() + *one.place] || ++trials > most_trials)
      continue;
    const State without = player.play({&one});
    if (reaches_goal(without, marks)) continue;
    const std::vector<bool> leads_on = leading_on(graph, marks, backward, without, marks.first_place() + *one.place);
    const Way* worst = nullptr;
    for (const Way& way : graph.ways) {
      const bool strands = without.zones[way.from] && leads_on[way.from] && !leads_on[way.to] && could_finish[way.to];
      if (strands && without.allows(way, graph) &&
          (worst == nullptr || graph.zones[way.to].area_m2 > graph.zones[worst->to].area_m2))
        worst = &way;
    }
    if (worst == nullptr) continue;
    const std::string& name = marks.play.places[*one.place].name;
    findings.push_back(
        {FindingKind::soft_lock,
         {graph.zones[worst->to].at},
         name,
         fmt::format("the agent can get here without {}, and then neither back to it nor to a goal", name),
         "add a way back, or bar the way here until then"});
  }
}

}  // namespace

Progression play_through(ZoneGraph graph, const MarkList& marks) {
  add_rides(graph, marks);
  Progression made{.is_locked_away = std::vector<bool>(marks.all.size())};
  State last{.signals = std::vector(marks.play.signal_count, true)};
  if (marks.play.signal_count > 0 && marks.marks.start) {
    Player player(graph, marks);
    last = player.play({});
    add_locks(marks, player, last, made);
    if (reaches_goal(last, marks)) add_soft_locks(graph, marks, player, last, made.findings);
  }
  std::erase_if(graph.ways, [&](const Way& way) { return !last.allows(way, graph); });
  std::erase_if(graph.touches,
                [&](const Touch& touch) { return touch.mark >= marks.first_place() || !last.has(touch.needs); });
  made.graph = std::move(graph);
  return made;
}

}  // namespace underfoot
