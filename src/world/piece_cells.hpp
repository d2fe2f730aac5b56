#pragma once

#include <deque>
#include <tuple>
#include <utility>

#include "underfoot/base/parallel.hpp"
#include "world/tile_set.hpp"

namespace underfoot {

/// The cells of some of a surface's classes round the viewers, each with its placements and what a stream has `Kept`.
template <typename Kept>
class PieceCells {
 public:
  struct Contents {
    /// Sorted by piece, and then by place.
    std::vector<Placement> placements;
    Kept kept{};
    /// What has to be grown again. A cell can be kilometres wide, and a stroke of a brush touches little of it.
    Rect stale = Rect::everywhere();
  };
  using Entry = TileSet<Contents>::Entry;

  struct Layer {
    std::uint32_t piece_class = 0;
    TileSet<Contents> cells;
    double range_m = 0;

    [[nodiscard]] Rect bounds(const Cell& cell) const { return cells.grid().bounds(cell); }
    [[nodiscard]] Vec3 origin(const Cell& cell) const { return {bounds(cell).centre().x, 0, bounds(cell).centre().y}; }
  };

  std::deque<Layer> layers;

  void add_layer(std::size_t piece_class, double cell_m) {
    layers.push_back({static_cast<std::uint32_t>(piece_class), TileSet<Contents>({Vec2(0), Vec2(cell_m)})});
  }

  /// `range_of(layer)` is how far from a viewer its cells are wanted. `drop(layer, entry)` hears of each that goes.
  template <typename RangeOf, typename Drop>
  void follow(const Scatter& scatter, std::span<const Viewer> viewers, const Touched& touched, const RangeOf& range_of,
              const Drop& drop) {
    const auto own = touched.pieces.find(scatter.surface_id());
    const std::span<const Rect> regions =
        own != touched.pieces.end() ? std::span(own->second) : std::span<const Rect>();
    for (Layer& layer : layers) {
      const double range_m = range_of(layer);
      // An edit that shortens the range, or moves an island, leaves just the cells that a fresh load has.
      const bool starts_afresh = range_m < std::exchange(layer.range_m, range_m) || touched.parts;
      const double slack_m = starts_afresh ? 0 : layer.cells.grid().size.x / 4;
      layer.cells.follow(
          viewers, [&](const Viewer& /*viewer*/) { return range_m; }, slack_m, scatter.surface().bounds().grown(1),
          regions,
          [&](Entry& entry) {
            drop(layer, entry);
            return true;
          });
      for (const Rect& region : regions) {
        for (auto& [cell, tile] : layer.cells.tiles()) {
          if (region.touches(layer.bounds(cell))) tile.kept.stale.include(region.clipped(layer.bounds(cell).grown(1)));
        }
      }
    }
  }

  /// Works out the nearest stale cells, and calls `changed(layer, entry)` for each whose placements now differ.
  template <typename Changed>
  void advance(const Scatter& scatter, std::size_t count, const Changed& changed) {
    std::vector<std::pair<Layer*, Entry*>> work;
    while (work.size() < count && backlog().nearest_m < infinity) {
      Layer& layer =
          *std::ranges::min_element(layers, {}, [](const Layer& each) { return each.cells.backlog().nearest_m; });
      work.emplace_back(&layer, layer.cells.take(1).front());
    }
    std::vector<std::optional<std::vector<Placement>>> grown(work.size());
    parallel_for(work.size(), 0, [&](std::size_t index) {
      const auto [layer, entry] = work[index];
      const std::uint64_t misses = scatter.misses();
      std::vector<Placement> placements = regrown(scatter, *layer, *entry);
      if (scatter.misses() == misses) grown[index] = std::move(placements);
    });
    for (std::size_t index = 0; index < work.size(); ++index) {
      const auto [layer, entry] = work[index];
      std::optional<std::vector<Placement>>& placements = grown[index];
      if (placements) entry->second.kept.stale = Rect();
      if (!placements) layer->cells.put_off(entry->second);
      if (!placements || *placements == entry->second.kept.placements) continue;
      entry->second.kept.placements = std::move(*placements);
      changed(*layer, *entry);
    }
  }

  [[nodiscard]] Backlog backlog() const {
    Backlog all;
    for (const Layer& layer : layers) all.add(layer.cells.backlog());
    return all;
  }

 private:
  static std::vector<Placement> regrown(const Scatter& scatter, const Layer& layer, const Entry& entry) {
    const Contents& contents = entry.second.kept;
    const Rect region = contents.stale.clipped(layer.bounds(entry.first));
    const std::vector<Placement> fresh = scatter.placements_in(region, layer.piece_class);
    // A placement is large, so only what orders it is sorted.
    std::vector<std::tuple<std::uint32_t, double, double, const Placement*>> order;
    order.reserve(fresh.size() + contents.placements.size());
    for (const Placement& own : fresh) order.emplace_back(own.piece, own.at.z, own.at.x, &own);
    for (const Placement& own : contents.placements) {
      if (!region.contains(flatten(own.at))) order.emplace_back(own.piece, own.at.z, own.at.x, &own);
    }
    std::ranges::sort(order);
    std::vector<Placement> placements;
    placements.reserve(order.size());
    for (const auto& item : order) placements.push_back(*std::get<const Placement*>(item));
    return placements;
  }
};

}  // namespace underfoot
