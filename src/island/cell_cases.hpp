#pragma once

#include <array>
#include <cstdint>

namespace underfoot {

// A cell is the cube between eight voxels. Corner `c` is at (c & 1, c >> 1 & 1, c >> 2). Edge `e` runs along axis
// e / 4, and its two low bits give its side along the next axis and the one after.

constexpr int corner_at_start_of(int edge) {
  const int axis = edge / 4;
  return (edge & 1) << ((axis + 1) % 3) | (edge >> 1 & 1) << ((axis + 2) % 3);
}

/// How the surface passes through a cell: in up to four sheets, each of which gets a vertex.
struct CellCase {
  int sheets = 0;
  /// A bit for each edge that a sheet crosses.
  std::array<std::uint16_t, 4> edges{};
  std::array<std::uint8_t, 12> sheet_of_edge{};
  /// A face that one sheet crosses twice, as twice its axis plus its side, or -1.
  int doubled_face = -1;
};

/// By the bits of the corners that are inside. Inside corners that share only a face's diagonal are kept apart.
const std::array<CellCase, 256>& cell_cases();

}  // namespace underfoot
