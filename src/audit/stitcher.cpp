#include "audit/stitcher.hpp"

#include <algorithm>
#include <set>
#include <utility>

namespace underfoot {

std::uint32_t Stitcher::add(const Cell& cell, Survey survey) {
  const auto first = firsts_[cells_.index_of(cell)] = static_cast<std::uint32_t>(graph_.zones.size());
  ZoneGraph own = std::exchange(survey.graph, {});
  std::ranges::move(own.zones, std::back_inserter(graph_.zones));
  for (Way& way : own.ways)
    graph_.ways.push_back({way.from + first, way.to + first, way.kind, std::move(way.doubt), std::move(way.needs)});
  for (const Touch& touch : own.touches) graph_.touches.emplace_back(touch).zone += first;
  for (Breach& breach : own.breaches) graph_.breaches.emplace_back(std::move(breach)).zone += first;
  join(cell, survey);

  std::set<Cell> targets{cell};
  for (Leap& leap : std::exchange(survey.leaps, {})) {
    leap.way.from += first;
    const Cell target = grid_.holding(flatten(leap.to));
    if (!cells_.contains(target)) graph_.zones[leap.way.from].leads_out = true;
    if (cells_.contains(target)) waiting_[*targets.insert(target).first].push_back(std::move(leap));
  }
  held_.emplace(cell, std::move(survey));
  for (const Cell& target : targets) {
    if (const auto there = held_.find(target); there != held_.end()) land(target, there->second);
  }
  held_.erase({cell.column - 1, cell.row - 1});
  held_.erase({cell.column, cell.row - 2});
  return first;
}

void Stitcher::join(const Cell& cell, const Survey& survey) {
  std::set<std::pair<std::uint32_t, std::uint32_t>> joined;
  for (std::size_t index = 0; index < survey.tile.exits.size(); ++index) {
    const Exit& exit = survey.tile.exits[index];
    if (survey.zone_of[exit.poly] == no_zone) continue;
    const std::uint32_t here = first_of(cell) + survey.zone_of[exit.poly];
    const Cell next{cell.column + exit.toward.column, cell.row + exit.toward.row};
    if (!cells_.contains(next)) graph_.zones[here].leads_out = true;
    const auto found = held_.find(next);
    if (found == held_.end()) continue;
    const auto& [there, back] = survey.crossings[index];
    for (const Exit& other : found->second.tile.exits) {
      if (found->second.zone_of[other.poly] == no_zone || !exit.through(other)) continue;
      const std::uint32_t beyond = first_of(next) + found->second.zone_of[other.poly];
      if (!there && !back && !joined.emplace(here, beyond).second) continue;
      graph_.ways.push_back({here, beyond, Way::Kind::walk, there});
      graph_.ways.push_back({beyond, here, Way::Kind::walk, back});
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
  std::set<std::tuple<std::uint32_t, std::uint32_t, Way::Kind>> known;
  for (Leap& leap : leaps.mapped()) {
    const std::uint32_t zone = survey.zone_at(leap.to, leap.fall_m, *shut_);
    if (zone == no_zone) continue;
    leap.way.to = first_of(cell) + zone;
    if (leap.way.from != leap.way.to &&
        (leap.way.doubt || !leap.way.needs.empty() || known.emplace(leap.way.from, zone, leap.way.kind).second))
      graph_.ways.push_back(std::move(leap.way));
  }
}

}  // namespace underfoot
