#include "scatter/hand_placements.hpp"

#include <fmt/core.h>

#include <mutex>

#include "scatter/candidate.hpp"

namespace underfoot {
namespace {

HandPlaced stand_by_hand(const Rule& rule, const HandPlacement& hand, const std::string& place) {
  validate(hand, place);
  const auto piece = static_cast<std::uint32_t>(rule.piece_names.index_of(hand.piece, place + "piece"));
  const GroundPoint ground = rule.input.surface->at(hand.at);
  if (!ground.exists()) {
    throw Error(place + "at", fmt::format("there is no ground at [{}, {}]", hand.at.x, hand.at.y),
                "move the piece onto the ground");
  }
  Candidate candidate{.piece = piece,
                      .biome = static_cast<std::uint8_t>(rule.input.biomes.at(hand.at, ground)),
                      .site = Cell::holding(hand.at * 1000.0 + 0.5, 1),
                      .at = hand.at,
                      .ground_height = ground.height,
                      .scale = hand.scale};
  lean(rule, ground, candidate);
  Placement placement = stand(rule, candidate, hand.pose, hand.yaw_deg).placement;
  placement.by_hand = true;
  const Circle circle = outline(rule, candidate, hand.pose);
  return {placement, {circle, circle, rule.classes[placement.piece_class].gap_m, infinity, circle.radius}};
}

Fault too_close(const Rule& rule, const HandPlaced& placed, const HandPlaced& other, std::string place) {
  if (!place.empty()) place.pop_back();
  return {
      "", place,
      fmt::format(R"("{}" at [{}, {}] is {:.2f} m from "{}" at [{}, {}], closer than the gap of {} m)",
                  rule.input.kit[placed.placement.piece].id, placed.placement.at.x, placed.placement.at.z,
                  std::max(0.0, placed.claim.built.gap_to(other.claim.built)), rule.input.kit[other.placement.piece].id,
                  other.placement.at.x, other.placement.at.z, std::max(placed.claim.gap_m, other.claim.gap_m)),
      "move one if they should be walked between"};
}

}  // namespace

Placement HandPlacements::add(const Rule& rule, const HandPlacement& hand, const std::string& place,
                              Warnings& warnings) {
  HandPlaced placed = stand_by_hand(rule, hand, place);
  Placement& placement = placed.placement;
  const double reach_m = glm::distance(hand.at, placed.claim.built.centre) + placed.claim.built.radius;

  const std::scoped_lock lock(mutex_);
  bool warned = false;
  for (const HandPlaced& other : gather(Rect::around(hand.at, reach_m + placed.claim.gap_m))) {
    if (other.placement.piece == placement.piece && other.placement.site == placement.site) ++placement.copy;
    const double short_by =
        std::max(placed.claim.gap_m, other.claim.gap_m) - placed.claim.built.gap_to(other.claim.built);
    if (warned || !placement.blocks || !other.placement.blocks || short_by < 1e-9) continue;
    warnings.push_back(too_close(rule, placed, other, place));
    warned = true;
  }
  double size_m = 16;
  while (size_m < reach_m + placed.claim.gap_m) size_m *= 2;
  grids_[size_m][Cell::holding(hand.at, size_m)].push_back(placed);
  reach_m_[placement.piece_class] = std::max(reach_m_[placement.piece_class], reach_m);
  bounds_.include(Rect::around(hand.at, reach_m + 1));
  return placement;
}

std::vector<HandPlaced> HandPlacements::near(const Rect& region) const {
  const std::shared_lock lock(mutex_);
  return gather(region);
}

std::vector<HandPlaced> HandPlacements::gather(const Rect& region) const {
  std::vector<HandPlaced> found;
  for (const auto& [size_m, grid] : grids_) {
    const CellBlock block = CellBlock::covering(region.grown(size_m), size_m);
    const Cell end{block.first.column + block.columns, block.first.row + block.rows};
    // Leaps from one stored cell to the next, so an empty stretch of any size costs nothing.
    for (auto cell = grid.lower_bound(block.first); cell != grid.end() && cell->first.column < end.column;) {
      const auto [column, row] = cell->first;
      if (row < block.first.row || row >= end.row) {
        cell = grid.lower_bound({row < block.first.row ? column : column + 1, block.first.row});
        continue;
      }
      found.insert(found.end(), cell->second.begin(), cell->second.end());
      ++cell;
    }
  }
  std::ranges::sort(found, {}, [](const HandPlaced& placed) {
    return std::tie(placed.placement.site, placed.placement.piece, placed.placement.copy);
  });
  return found;
}

double HandPlacements::reach_of(std::size_t piece_class) const {
  const std::shared_lock lock(mutex_);
  const auto found = reach_m_.find(piece_class);
  return found == reach_m_.end() ? 0 : found->second;
}

Rect HandPlacements::bounds() const {
  const std::shared_lock lock(mutex_);
  return bounds_;
}

}  // namespace underfoot
