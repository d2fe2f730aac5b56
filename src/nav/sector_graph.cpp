#include "nav/sector_graph.hpp"

#include <cassert>

#include "base/strong_components.hpp"

namespace underfoot {
namespace {

/// A route may cost this many times the least, and far fewer waypoints are then looked at (Pohl, 1970).
constexpr float haste = 1.01F;
constexpr float endless = std::numeric_limits<float>::infinity();

}  // namespace

SectorGraph::SectorGraph(const CellBlock& cells, std::vector<std::shared_ptr<const Sector>> sectors)
    : cells_(cells), sectors_(std::move(sectors)), firsts_{0} {
  for (std::uint32_t owner = 0; owner < sectors_.size(); ++owner) {
    owners_.resize(owners_.size() + sectors_[owner]->waypoints.size(), owner);
    firsts_.push_back(static_cast<std::uint32_t>(owners_.size()));
  }
  std::vector<std::pair<std::uint32_t, Arc>> arcs;
  std::vector<std::pair<std::uint32_t, std::uint32_t>> pairs;
  for (std::uint32_t owner = 0; owner < sectors_.size(); ++owner) {
    const Sector& sector = *sectors_[owner];
    const std::size_t count = sector.waypoints.size();
    for (std::uint32_t index = 0; index < sector.ways.size(); ++index) {
      const Sector::Way& way = sector.ways[index];
      const std::uint32_t to = way.to < count ? firsts_[owner] + way.to : number_of(sector.exits[way.to - count]);
      if (to == no_poly) continue;
      arcs.emplace_back(firsts_[owner] + way.from, Arc{to, way.cost, index});
      pairs.emplace_back(arcs.back().first, to);
    }
  }
  arcs_ = {owners_.size(), arcs};
  components_ = strong_components(owners_.size(), {owners_.size(), pairs});
  component_count_ = components_.empty() ? 0 : std::ranges::max(components_) + 1;
  for (auto& [from, to] : pairs) std::tie(from, to) = std::pair(components_[from], components_[to]);
  std::erase_if(pairs, [](const auto& pair) { return pair.first == pair.second; });
  next_components_ = {component_count_, pairs};
  find_bearings();
}

std::uint32_t SectorGraph::number_of(const Sector::Waypoint& exit) const {
  if (!cells_.contains(sector_holding(exit.tile))) return no_poly;
  for (const std::uint32_t number : waypoints_in(sector_holding(exit.tile))) {
    const Sector::Waypoint& own = waypoint(number);
    if (own.tile == exit.tile && own.poly == exit.poly && glm::distance(own.at, exit.at) < seam_m) return number;
  }
  assert(false && "a sector has a waypoint at each way into it");
  return no_poly;
}

const SectorGraph::Arc& SectorGraph::arc_between(std::uint32_t from, std::uint32_t to) const {
  return *std::ranges::min_element(arcs_[from], {}, [&](const Arc& arc) { return std::pair(arc.to != to, arc.cost); });
}

void SectorGraph::flood(const Ends& starts, Scratch& scratch) const {
  scratch.is_reached.assign(component_count_, false);
  const auto reach = [&](std::uint32_t component) {
    if (!scratch.is_reached[component]) scratch.waiting.push_back(component);
    scratch.is_reached[component] = true;
  };
  for (const auto& [number, cost] : starts) reach(components_[number]);
  while (!scratch.waiting.empty()) {
    const std::uint32_t component = scratch.waiting.back();
    scratch.waiting.pop_back();
    std::ranges::for_each(next_components_[component], reach);
  }
}

void SectorGraph::spread(const Ends& starts, Scratch& scratch, const auto& estimate, const auto& settle) const {
  scratch.labels.resize(std::max(scratch.labels.size(), owners_.size()));
  scratch.queue.clear();
  const std::uint32_t search = ++scratch.search;
  const auto offer = [&](std::uint32_t number, float cost, std::uint32_t before) {
    Scratch::Label& label = scratch.labels[number];
    if (label.search == search && (label.is_settled || label.cost <= cost)) return;
    label = {search, cost, before};
    scratch.queue.emplace_back(cost + estimate(number), number);
    std::ranges::push_heap(scratch.queue, std::greater<>());
  };
  for (const auto& [number, cost] : starts) offer(number, cost, no_poly);
  while (!scratch.queue.empty()) {
    std::ranges::pop_heap(scratch.queue, std::greater<>());
    const auto [total, number] = scratch.queue.back();
    scratch.queue.pop_back();
    if (std::exchange(scratch.labels[number].is_settled, true)) continue;
    const float cost = scratch.labels[number].cost;
    if (!settle(number, cost, total)) return;
    for (const Arc& arc : arcs_[number]) offer(arc.to, cost + arc.cost, number);
  }
}

void SectorGraph::find_bearings() {
  if (owners_.empty()) return;
  std::vector<std::uint32_t> sizes(component_count_);
  for (const std::uint32_t component : components_) ++sizes[component];
  const auto largest = std::ranges::max_element(sizes) - sizes.begin();
  Bearings none;
  none.fill(endless);
  bearings_.assign(owners_.size(), none);
  Scratch scratch;
  for (std::size_t side = 0; side < none.size(); ++side) {
    const SinCos angle = sin_cos_deg(360.0 * static_cast<double>(side) / std::tuple_size_v<Bearings>);
    const Vec2 beyond = Vec2(angle.cos, angle.sin) * world_limit_m;
    const std::uint32_t landmark = std::ranges::min(
        std::views::iota(0U, static_cast<std::uint32_t>(owners_.size())), {}, [&](std::uint32_t number) {
          return std::pair(std::cmp_not_equal(components_[number], largest),
                           length_squared(flatten(waypoint(number).at) - beyond));
        });
    spread(
        {{landmark, 0.0F}}, scratch, [](std::uint32_t /*number*/) { return 0.0F; },
        [&](std::uint32_t number, float cost, float /*total*/) {
          bearings_[number][side] = cost;
          return true;
        });
  }
}

double SectorGraph::find(const Ends& starts, const Ends& ends, Scratch& scratch,
                         std::vector<std::uint32_t>& route) const {
  route.clear();
  if (ends.empty()) return infinity;
  Bearings goal;
  goal.fill(endless);
  for (const auto& [number, cost] : ends) {
    for (std::size_t side = 0; side < goal.size(); ++side)
      goal[side] = std::min(goal[side], bearings_[number][side] + cost);
  }
  const auto estimate = [&](std::uint32_t number) {
    float left = 0;
    // Where a landmark reaches neither, the difference is not a number, and counts for nothing.
    for (std::size_t side = 0; side < goal.size(); ++side) left = std::max(left, goal[side] - bearings_[number][side]);
    return haste * left;
  };
  float least = endless;
  std::uint32_t last = no_poly;
  spread(starts, scratch, estimate, [&](std::uint32_t number, float cost, float total) {
    const auto end = owners_[number] == owners_[ends[0].first]
                         ? std::ranges::find(ends, number, &Ends::value_type::first)
                         : ends.end();
    if (end != ends.end() && cost + end->second < least) std::tie(least, last) = std::pair(cost + end->second, number);
    return total < least;
  });
  for (; last != no_poly; last = scratch.labels[last].before) route.push_back(last);
  std::ranges::reverse(route);
  return least;
}

}  // namespace underfoot
