#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "underfoot/base/cells.hpp"
#include "underfoot/base/grid.hpp"

namespace underfoot {

/// Of all the grids of one file. Each takes 4 kB.
inline constexpr double strokes_limit_tiles = 100'000;

/// Whole numbers on an endless grid, which are 0 until they are written. Copies share their tiles.
class StrokeGrid {
 public:
  static constexpr int side = 32;
  /// No column or row of tiles is further from 0, and no value.
  static constexpr std::int64_t tile_limit = 1 << 24;
  static constexpr std::int32_t value_limit = 100'000'000;
  using Tile = std::array<std::int32_t, std::size_t{side} * side>;
  using Entry = std::pair<Cell, std::shared_ptr<const Tile>>;

  StrokeGrid() = default;
  /// The tiles must be sorted, with no two in one place.
  explicit StrokeGrid(std::vector<Entry> tiles) : tiles_(std::move(tiles)) {}

  /// Reads values that are near each other quickly. It is for one thread.
  class Reader {
   public:
    explicit Reader(const StrokeGrid& grid) : grid_(&grid) {}

    std::int32_t at(const Cell& cell) {
      const Cell own{cell.column >> 5, cell.row >> 5};
      if (own != last_) tile_ = grid_->find(last_ = own);
      return tile_ != nullptr ? (*tile_)[(cell.row & (side - 1)) * side + (cell.column & (side - 1))] : 0;
    }
    /// Bilinear, at a point that counts cells.
    double between(const Vec2& point);

   private:
    const StrokeGrid* grid_;
    Cell last_{4 * tile_limit, 0};
    const Tile* tile_ = nullptr;
  };

  [[nodiscard]] const std::vector<Entry>& tiles() const { return tiles_; }
  [[nodiscard]] Grid<std::int32_t> read(const CellBlock& block) const;
  void write(const Cell& first, const Grid<std::int32_t>& values);
  /// A few rectangles, in cells, that hold every value that differs from `other`'s.
  [[nodiscard]] std::vector<Rect> differences(const StrokeGrid& other) const;

 private:
  [[nodiscard]] const Tile* find(const Cell& tile) const;

  /// Sorted. None is all zeros.
  std::vector<Entry> tiles_;
};

/// What brushes have done to one sculpt or paint layer.
struct Strokes {
  /// What a painted grid holds for 1.
  static constexpr std::int32_t full = 1000;

  /// Where the grids have their cell (0, 0), and the step to the next.
  Vec2 origin_m{0};
  Vec2 spacing_m{1};
  /// Added to the ground.
  StrokeGrid heights_mm{};
  /// By name in lower case: each biome's share of the ground. They add up to `full` at most.
  std::map<std::string, StrokeGrid> biomes{};
  /// By class or spawner in lower case: how much of its usual density is painted over, and the density that is added.
  std::map<std::string, StrokeGrid> covers{};
  std::map<std::string, StrokeGrid> densities{};

  [[nodiscard]] std::size_t tile_count() const;
  [[nodiscard]] std::uint64_t fingerprint() const;
};

}  // namespace underfoot
