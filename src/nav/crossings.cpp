#include "nav/crossings.hpp"

#include "base/strong_components.hpp"
#include "geometry/plan.hpp"

namespace underfoot {

const std::vector<std::uint32_t>& Crossings::polygons_in(const Cell& block) {
  const auto [known, is_new] = blocks_.try_emplace(block);
  std::vector<std::uint32_t>& numbers = known->second;
  if (!is_new) return numbers;
  const CellBlock cells = cells_in(block, block_tiles);
  for (std::size_t index = 0; index < cells.count(); ++index) {
    const NavTile* tile = graph_->mesh().tile_at(cells[index]);
    const std::uint32_t first = tile != nullptr ? graph_->first_of(*tile) : 0;
    for (std::uint32_t poly = 0; tile != nullptr && poly < tile->mesh.polys.size(); ++poly)
      numbers.push_back(first + poly);
  }
  // Until the zones are known, this holds each polygon's place in the block.
  zones_.resize(graph_->nodes().size());
  for (std::uint32_t index = 0; index < numbers.size(); ++index) zones_[numbers[index]] = index;
  std::vector<std::pair<std::uint32_t, std::uint32_t>> arcs;
  for (std::uint32_t index = 0; index < numbers.size(); ++index) {
    graph_->for_each_next(numbers[index], [&](std::uint32_t next) {
      if (next != no_poly && cells.contains(graph_->nodes()[next].tile->cell)) arcs.emplace_back(index, zones_[next]);
    });
  }
  const std::vector<std::uint32_t> components = strong_components(numbers.size(), {numbers.size(), arcs});
  for (std::size_t index = 0; index < numbers.size(); ++index) zones_[numbers[index]] = zone_count_ + components[index];
  zone_count_ += static_cast<std::uint32_t>(numbers.size());
  return numbers;
}

std::uint32_t Crossings::zone_of(std::uint32_t number) {
  polygons_in(square_holding(graph_->nodes()[number].tile->cell, block_tiles));
  return zones_[number];
}

std::vector<SideCrossing> Crossings::from(const Cell& block, const std::function<bool(const Cell&)>& wanted) {
  // A walk is better than a link, then cheap ground than dear, and then the middle of the side than its ends.
  using Rank = std::tuple<bool, float, double>;
  std::vector<std::pair<Rank, SideCrossing>> best;
  std::map<std::pair<std::uint32_t, std::uint32_t>, std::size_t> places;
  std::vector<SideCrossing> crossings;
  const CellBlock cells = cells_in(block, block_tiles);
  const Vec2 centre = graph_->mesh().grid.bounds(cells.first).max;
  const auto leaves = [&](std::uint32_t to) {
    return to != no_poly && !cells.contains(graph_->nodes()[to].tile->cell) && wanted(graph_->nodes()[to].tile->cell);
  };
  const auto offer = [&](std::uint32_t from, std::uint32_t to, const SideCrossing& crossing) {
    const Rank rank{crossing.link != nullptr, graph_->nodes()[from].cost + graph_->nodes()[to].cost,
                    glm::distance(flatten(crossing.from.spot.at), centre)};
    const auto [place, is_new] = places.try_emplace({zone_of(from), zone_of(to)}, best.size());
    if (is_new) best.emplace_back(rank, crossing);
    if (rank < best[place->second].first) best[place->second] = {rank, crossing};
  };
  for (const std::uint32_t from : polygons_in(block)) {
    const TileGraph::Node node = graph_->joined(from);
    for (std::uint32_t index = node.first_edge; index < node.last_edge; ++index) {
      const TileGraph::Edge edge = graph_->edges()[index];
      if (!leaves(edge.beyond)) continue;
      const double inset = std::min(0.01 / edge.lengths_m[0], 0.5);
      const Vec3 at =
          edge.at(std::clamp(share_nearest(edge.at(0), edge.at(1), {centre.x, 0, centre.y}), inset, 1 - inset));
      offer(from, edge.beyond, {graph_->place_on(from, at), graph_->place_on(edge.beyond, at)});
    }
    for (std::uint32_t index = node.first_jump; index < node.last_jump; ++index) {
      const TileGraph::Jump jump = graph_->jumps()[index];
      if (!leaves(jump.to)) continue;
      const SideCrossing crossing{{node.tile, jump.link->from}, graph_->place_on(jump.to, jump.end), jump.link};
      // Links that a designer has placed are few, and may be short cuts.
      if (jump.link->kind > LinkKind::jump) {
        crossings.push_back(crossing);
      } else {
        offer(from, jump.to, crossing);
      }
    }
  }
  for (const auto& [rank, crossing] : best) crossings.push_back(crossing);
  return crossings;
}

}  // namespace underfoot
