#pragma once

#include <array>
#include <cstddef>

namespace underfoot {

/// From a sample's index to those that share a triangle with it: left, right, up, down, and along the diagonal.
inline std::array<std::ptrdiff_t, 6> neighbour_steps(std::ptrdiff_t columns) {
  return {-1, 1, -columns, columns, 1 - columns, columns - 1};
}

/// Calls `visit` with the index of each neighbour that the grid has.
template <typename Visit>
void for_each_neighbour(int column, int row, int columns, int rows, const Visit& visit) {
  const std::size_t at = static_cast<std::size_t>(row) * columns + column;
  if (column > 0) visit(at - 1);
  if (column + 1 < columns) visit(at + 1);
  if (row > 0) visit(at - columns);
  if (row + 1 < rows) visit(at + columns);
  if (row > 0 && column + 1 < columns) visit(at - columns + 1);
  if (row + 1 < rows && column > 0) visit(at + columns - 1);
}

template <typename Visit>
void for_each_neighbour(std::size_t at, int columns, int rows, const Visit& visit) {
  for_each_neighbour(static_cast<int>(at % columns), static_cast<int>(at / columns), columns, rows, visit);
}

}  // namespace underfoot
