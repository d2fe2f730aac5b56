#include "audit/player.hpp"

#include <utility>

namespace underfoot {

Player::Player(const ZoneGraph& graph, const MarkList& marks)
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

PlayState Player::play(const PlayTerms& terms) {
  const Play& play = marks_.play;
  terms_ = &terms;
  state_ = {std::vector<bool>(graph_.zones.size()), std::vector<bool>(marks_.all.size()),
            std::vector<bool>(play.signal_count)};
  waiting_.assign(play.signal_count, {});
  heard_.assign(play.switches.size(), 0);
  has_gone_off_.assign(play.switches.size(), false);
  if (terms.given) send(*terms.given, false);
  if (play.passing && terms.passes_exits) send(*play.passing, false);
  for (const Switch& one : play.switches) {
    if (one.count == 0) tasks_.emplace_back(&one);
  }
  for (const std::uint32_t touched : terms.touched) tasks_.emplace_back(&play.switches[touched]);
  do_tasks();
  for (const Lock& lock : play.locks) {
    if (lock.until && !state_.signals[*lock.until]) send(lock.opened_by, false);
  }
  for (const std::uint32_t zone : terms.from ? std::vector{*terms.from} : start_) enter(zone);
  do_tasks();
  return std::move(state_);
}

void Player::do_tasks() {
  while (!tasks_.empty()) {
    const Task task = tasks_.back();
    tasks_.pop_back();
    std::visit([&](const auto* one) { attempt(*one); }, task);
  }
}

PlayTerms Player::without(const Switch& missed) const {
  std::vector may_touch(marks_.play.switches.size(), true);
  may_touch[number_of(missed)] = false;
  return {std::move(may_touch)};
}

bool Player::must_wait(std::span<const Signal> needs, const Task& task) {
  const auto lacking = std::ranges::find_if(needs, [&](Signal signal) { return !state_.signals[signal]; });
  if (lacking != needs.end()) waiting_[*lacking].push_back(task);
  return lacking != needs.end();
}

void Player::enter(std::uint32_t zone) {
  if (state_.zones[zone]) return;
  state_.zones[zone] = true;
  std::ranges::copy(outward_.ways_of(zone), std::back_inserter(tasks_));
  std::ranges::copy(touches_[zone], std::back_inserter(tasks_));
}

void Player::send(Signal signal, bool repeats) {
  state_.signals[signal] = true;
  std::ranges::copy(std::exchange(waiting_[signal], {}), std::back_inserter(tasks_));
  for (const Switch* listener : listeners_[signal]) {
    std::uint32_t& heard = heard_[number_of(*listener)];
    heard = repeats ? listener->count : heard + 1;
    if (heard >= listener->count) tasks_.emplace_back(listener);
  }
}

void Player::attempt(const Way& way) {
  if (!must_wait(way.needs, &way) && !must_wait(graph_.zones[way.to].needs, &way)) enter(way.to);
}

void Player::attempt(const Touch& touch) {
  if (state_.marks[touch.mark] || must_wait(touch.needs, &touch)) return;
  state_.marks[touch.mark] = true;
  for (const Switch* one : at_mark_[touch.mark]) {
    if (!terms_->may_touch || (*terms_->may_touch)[number_of(*one)]) tasks_.emplace_back(one);
  }
}

void Player::attempt(const Switch& one) {
  if (has_gone_off_[number_of(one)] || (one.needs && must_wait({&*one.needs, 1}, &one))) return;
  has_gone_off_[number_of(one)] = true;
  for (const Signal signal : one.sends) send(signal, one.repeats);
}

}  // namespace underfoot
