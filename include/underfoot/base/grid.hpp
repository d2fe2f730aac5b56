#pragma once

#include <cstddef>
#include <vector>

namespace underfoot {

/// Values in rows: an image, a mask or heights.
template <typename Value>
struct Grid {
  /// The length of a row.
  int columns = 0;
  /// How many rows there are.
  int rows = 0;
  /// One row after another.
  std::vector<Value> values;

  Grid() = default;
  /// Each value is `fill`.
  Grid(int column_count, int row_count, const Value& fill = {})
      : columns(column_count), rows(row_count), values(static_cast<std::size_t>(columns) * rows, fill) {}

  /// The column and the row are not checked.
  Value& at(int column, int row) { return values[static_cast<std::size_t>(row) * columns + column]; }
  [[nodiscard]] const Value& at(int column, int row) const {
    return values[static_cast<std::size_t>(row) * columns + column];
  }  ///< The same, to read.
};

}  // namespace underfoot
