#include "audit/stitcher.hpp"

#include <algorithm>
#include <set>
#include <utility>

namespace underfoot {

namespace {

/// A route has a choice of crossings between two zones, about so far apart.
constexpr double crossing_spacing_m = 8;

}  // namespace

void Stitcher::add(const Cell& cell, const std::shared_ptr<const Survey>& survey) {
  const auto first = firsts_[cells_.index_of(cell)] = static_cast<std::uint32_t>(graph_.zones.size());
  const ZoneGraph& own = survey->graph;
  graph_.zones.insert(graph_.zones.end(), own.zones.begin(), own.zones.end());
  for (const Way& way : own.ways) {
    graph_.ways.emplace_back(way).from += first;
    graph_.ways.back().to += first;
  }
  for (const Touch& touch : own.touches) {
    Touch& added = graph_.touches.emplace_back(touch);
    added.zone += first;
    if (!added.way) continue;
    added.way->from += first;
    added.way->to += first;
  }
  for (const Breach& breach : own.breaches) graph_.breaches.emplace_back(breach).zone += first;
  for (const Leak& leak : own.leaks) graph_.leaks.emplace_back(leak).zone += first;
  graph_.flybys.insert(graph_.flybys.end(), own.flybys.begin(), own.flybys.end());
  join(cell, *survey);

  std::set<Cell> targets{cell};
  for (Leap leap : survey->leaps) {
    leap.way.from += first;
    const Cell target = grid_.holding(flatten(leap.to));
    if (!cells_.contains(target) && !leap.mark) graph_.zones[leap.way.from].leads_out = true;
    if (cells_.contains(target)) waiting_[*targets.insert(target).first].push_back(std::move(leap));
  }
  held_.emplace(cell, survey);
  for (const Cell& target : targets) {
    if (const auto there = held_.find(target); there != held_.end()) land(target, *there->second);
  }
  held_.erase({cell.column - 1, cell.row - 1});
  held_.erase({cell.column, cell.row - 2});
}

void Stitcher::join(const Cell& cell, const Survey& survey) {
  std::set<std::tuple<std::uint32_t, std::uint32_t, Cell>> joined;
  for (std::size_t index = 0; index < survey.tile.exits.size(); ++index) {
    const Exit& exit = survey.tile.exits[index];
    if (survey.zone_of[exit.poly] == no_zone) continue;
    const std::uint32_t here = first_of(cell) + survey.zone_of[exit.poly];
    const Cell next{cell.column + exit.toward.column, cell.row + exit.toward.row};
    if (!cells_.contains(next)) graph_.zones[here].leads_out = true;
    const auto found = held_.find(next);
    if (found == held_.end()) continue;
    const auto& [there, back] = survey.crossings[index];
    for (const Exit& other : found->second->tile.exits) {
      const std::optional<Range> shares = exit.through(other);
      if (found->second->zone_of[other.poly] == no_zone || !shares) continue;
      const std::uint32_t beyond = first_of(next) + found->second->zone_of[other.poly];
      const Vec3 at = survey.tile.on_floor(exit.poly, glm::mix(exit.from, exit.to, shares->at(0.5)));
      if (!there && !back && !joined.emplace(here, beyond, Cell::holding(flatten(at), crossing_spacing_m)).second)
        continue;
      graph_.ways.push_back({here, beyond, Move::walk, {at}, {}, there});
      graph_.ways.push_back({beyond, here, Move::walk, {at}, {}, back});
    }
  }
}

std::vector<Cell> Stitcher::missed() const {
  std::vector<Cell> cells;
  cells.reserve(waiting_.size());
  for (const auto& [cell, leaps] : waiting_) cells.push_back(cell);
  return cells;
}

void Stitcher::land(const Cell& cell, const Survey& survey) {
  const auto leaps = waiting_.extract(cell);
  if (!leaps) return;
  std::set<std::tuple<std::uint32_t, std::uint32_t, Move>> known;
  std::set<std::tuple<std::uint32_t, std::uint32_t, std::uint32_t, std::vector<Signal>>> touched;
  for (Leap& leap : leaps.mapped()) {
    const std::uint32_t zone = survey.zone_at(leap.to, leap.fall_m, *shut_);
    if (zone == no_zone) continue;
    leap.way.to = first_of(cell) + zone;
    if (leap.mark) {
      if (touched.emplace(leap.way.from, *leap.mark, zone, leap.way.needs).second)
        graph_.touches.push_back(Touch::on(std::move(leap.way), *leap.mark));
    } else if (leap.way.from != leap.way.to && (leap.way.doubt || !leap.way.needs.empty() ||
                                                known.emplace(leap.way.from, zone, leap.way.move).second)) {
      graph_.ways.push_back(std::move(leap.way));
    }
  }
}

}  // namespace underfoot
