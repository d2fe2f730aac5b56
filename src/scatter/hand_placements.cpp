#include "scatter/hand_placements.hpp"

#include <set>

#include "scatter/candidate.hpp"
#include "scatter/rows.hpp"

namespace underfoot {
namespace {

/// Tilts it along its length alone, with both its ends on the ground. False if either has none.
bool lay_across(const Rule& rule, const HandEntry::Span& span, Placement& placement) {
  const double from_m = rule.input.surface->at(span.from).height;
  const double rise_m = rule.input.surface->at(span.to).height - from_m;
  const Vec2 along = span.to - span.from;
  if (std::isnan(rise_m) || along == Vec2(0)) return !std::isnan(rise_m);
  const double run_m = glm::length(along);
  const double stretch = std::clamp(glm::length(Vec2(run_m, rise_m)) / span.length_m, 1.0, row_stretch_limit);
  placement.up = glm::normalize(Vec3(-along.x * rise_m, run_m * run_m, -along.y * rise_m));
  placement.scale *= stretch;
  placement.radius_m *= stretch;
  const double share = glm::dot(flatten(placement.at) - span.from, along) / (run_m * run_m);
  placement.at.y = from_m + rise_m * share - rule.input.kit[placement.piece].sink_m * placement.scale;
  return true;
}

}  // namespace

HandEntry make_hand_entry(const Rule& rule, const HandPlacement& hand, const std::string& place) {
  validate(hand, place);
  const auto piece = static_cast<std::uint32_t>(rule.piece_names.index_of(hand.piece, place + "piece"));
  HandEntry entry{{hand}, piece, millimetre_of(hand.at)};
  entry.asked.hand.piece = rule.input.kit[piece].id;
  entry.reach_m = std::max(rule.pieces[piece].reach_in(hand.pose), rule.pieces[piece].socket_reach_m) * hand.scale;
  if (hand.up) entry.reach_m += rule.input.kit[piece].height_m * hand.scale;
  return entry;
}

std::optional<HandPlaced> stand_by_hand(const Rule& rule, const HandEntry& entry) {
  const HandPlacement& hand = entry.asked.hand;
  const GroundPoint ground = rule.input.surface->at(hand.at);
  if (!ground.exists()) return std::nullopt;
  Candidate candidate{.piece = entry.piece,
                      .biome = static_cast<std::uint8_t>(rule.input.biomes.at(hand.at, ground)),
                      .site = entry.site,
                      .at = hand.at,
                      .ground_height = ground.height,
                      .scale = hand.scale};
  lean(rule, ground, candidate);
  Placement placement = stand(rule, candidate, hand.pose, hand.yaw_deg).placement;
  placement.by_hand = true;
  placement.copy = entry.asked.copy;
  if (entry.span && !lay_across(rule, *entry.span, placement)) return std::nullopt;
  if (hand.up) placement.up = glm::normalize(*hand.up);
  if (hand.lift_m != 0) placement.at.y += hand.lift_m;
  const Circle circle = entry.span || hand.up ? outline(rule, placement) : outline(rule, candidate, hand.pose);
  return HandPlaced{placement, {circle, circle, rule.classes[placement.piece_class].gap_m, infinity, circle.radius}};
}

template <typename Visit>
void HandPlacements::for_each_cell(const Rect& region, const Visit& visit) const {
  for (const auto& [size_m, grid] : grids_) {
    const CellBlock block = CellBlock::covering(region.grown(size_m), size_m);
    const Cell end{block.first.column + block.columns, block.first.row + block.rows};
    // Leaps from one stored cell to the next, so an empty stretch of any size costs nothing.
    for (const auto* cell = grid.lower_bound(block.first); cell != nullptr && cell->first.column < end.column;) {
      const auto [column, row] = cell->first;
      if (row < block.first.row || row >= end.row) {
        cell = grid.lower_bound({row < block.first.row ? column : column + 1, block.first.row});
      } else {
        visit(size_m, cell->first, cell->second);
        cell = grid.lower_bound({column, row + 1});
      }
    }
  }
}

HandEntry HandPlacements::add(const Rule& rule, HandEntry entry) {
  const Vec2 at = entry.asked.hand.at;
  const std::uint32_t piece_class = rule.pieces[entry.piece].piece_class;
  const double range_m = entry.reach_m + rule.classes[piece_class].gap_m + 0.01;
  double size_m = 4;
  while (size_m < range_m) size_m *= 2;

  std::set<std::uint32_t> taken;
  for_each_cell(Rect::around(at, 0.001), [&](double /*size_m*/, const Cell& /*at*/, const std::vector<Stored>& cell) {
    for (const auto& [other, bounds] : cell) {
      if (other.piece == entry.piece && other.site == entry.site) taken.insert(other.asked.copy);
    }
  });
  while (taken.contains(entry.asked.copy)) ++entry.asked.copy;
  grids_[size_m][Cell::holding(at, size_m)].push_back({entry, Rect::around(at, range_m)});
  reach_m_[piece_class] = std::max(reach_m_[piece_class], entry.reach_m);
  bounds_.include(Rect::around(at, entry.reach_m + 1));
  return entry;
}

void HandPlacements::erase_if(const Rect& region, const std::function<bool(const HandEntry&)>& unwanted) {
  const auto is_unwanted = [&](const Stored& stored) { return unwanted(stored.entry); };
  std::vector<std::pair<double, Cell>> cells;
  for_each_cell(region, [&](double size_m, const Cell& cell, const std::vector<Stored>& stored) {
    if (std::ranges::any_of(stored, is_unwanted)) cells.emplace_back(size_m, cell);
  });
  for (const auto& [size_m, cell] : cells) {
    std::vector<Stored>& stored = grids_[size_m][cell];
    std::erase_if(stored, is_unwanted);
    if (stored.empty()) grids_[size_m].erase(cell);
  }
}

std::vector<HandEntry> HandPlacements::near(const Rect& region) const {
  std::vector<HandEntry> found;
  for_each_cell(region, [&](double /*size_m*/, const Cell& /*at*/, const std::vector<Stored>& cell) {
    for (const auto& [entry, bounds] : cell) {
      if (bounds.touches(region)) found.push_back(entry);
    }
  });
  std::ranges::sort(found, {},
                    [](const HandEntry& entry) { return std::tie(entry.site, entry.piece, entry.asked.copy); });
  return found;
}

double HandPlacements::reach_of(std::size_t piece_class) const {
  const auto found = reach_m_.find(piece_class);
  return found == reach_m_.end() ? 0 : found->second;
}

Rect HandPlacements::bounds() const { return bounds_; }

}  // namespace underfoot
