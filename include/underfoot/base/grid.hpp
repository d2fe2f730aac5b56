#pragma once

#include <cstddef>
#include <vector>

namespace underfoot {

/// Values in rows: an image, a mask or heights.
template <typename Value>
struct Grid {
  int columns = 0;
  int rows = 0;
  std::vector<Value> values;

  Grid() = default;
  Grid(int column_count, int row_count, const Value& fill = {})
      : columns(column_count), rows(row_count), values(static_cast<std::size_t>(columns) * rows, fill) {}

  Value& at(int column, int row) { return values[static_cast<std::size_t>(row) * columns + column]; }
  [[nodiscard]] const Value& at(int column, int row) const {
    return values[static_cast<std::size_t>(row) * columns + column];
  }
};

}  // namespace underfoot
