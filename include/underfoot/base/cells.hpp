#pragma once

#include <compare>
#include <cstddef>
#include <cstdint>

#include "underfoot/base/math.hpp"

namespace underfoot {

/// One square of an endless grid that is anchored at the origin.
struct Cell {
  /// Counts along x.
  std::int64_t column = 0;
  /// Counts along z.
  std::int64_t row = 0;

  /// The cell that `point` is in, where cells are `size` wide.
  static Cell holding(const Vec2& point, double size) {
    return {floor_to_int(point.x / size), floor_to_int(point.y / size)};
  }
  /// Neighbours' bounds meet exactly.
  [[nodiscard]] Rect bounds(double size) const { return {Vec2(column, row) * size, Vec2(column + 1, row + 1) * size}; }
  auto operator<=>(const Cell&) const = default;
};

/// A block of cells, numbered row by row.
struct CellBlock {
  /// The cell with the lowest column and row.
  Cell first;
  /// How many cells it has along x.
  std::int64_t columns = 0;
  /// How many cells it has along z.
  std::int64_t rows = 0;

  /// The cells that touch `region`, or come within rounding of it.
  static CellBlock covering(const Rect& region, double size) {
    if (region.empty()) return {};
    const Rect padded = region.grown(1e-6);
    const Cell low = Cell::holding(padded.min, size);
    const Cell high = Cell::holding(padded.max, size);
    return {low, high.column - low.column + 1, high.row - low.row + 1};
  }
  /// With `margin` more cells on each side.
  [[nodiscard]] CellBlock grown(std::int64_t margin) const {
    return {{first.column - margin, first.row - margin}, columns + 2 * margin, rows + 2 * margin};
  }
  /// The cells that both have.
  [[nodiscard]] CellBlock clipped(const CellBlock& other) const {
    const Cell low{std::max(first.column, other.first.column), std::max(first.row, other.first.row)};
    const std::int64_t wide = std::min(first.column + columns, other.first.column + other.columns) - low.column;
    const std::int64_t deep = std::min(first.row + rows, other.first.row + other.rows) - low.row;
    return wide > 0 && deep > 0 ? CellBlock{low, wide, deep} : CellBlock{};
  }
  /// How many cells it has.
  [[nodiscard]] std::size_t count() const { return static_cast<std::size_t>(columns * rows); }
  /// Whether `cell` is one of them.
  [[nodiscard]] bool contains(const Cell& cell) const {
    return static_cast<std::uint64_t>(cell.column - first.column) < static_cast<std::uint64_t>(columns) &&
           static_cast<std::uint64_t>(cell.row - first.row) < static_cast<std::uint64_t>(rows);
  }
  /// The number of `cell`, which must be one of them.
  [[nodiscard]] std::size_t index_of(const Cell& cell) const {
    return static_cast<std::size_t>((cell.row - first.row) * columns + cell.column - first.column);
  }
  /// The cell with that number.
  Cell operator[](std::size_t index) const {
    const auto number = static_cast<std::int64_t>(index);
    return {first.column + number % columns, first.row + number / columns};
  }
};

}  // namespace underfoot
