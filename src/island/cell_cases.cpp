#include "island/cell_cases.hpp"

#include <algorithm>
#include <numeric>
#include <vector>

namespace underfoot {
namespace {

bool is_inside(int corners, int corner) { return (corners >> corner & 1) != 0; }

int corner_at_end_of(int edge) { return corner_at_start_of(edge) | 1 << (edge / 4); }

bool is_crossed(int corners, int edge) {
  return is_inside(corners, corner_at_start_of(edge)) != is_inside(corners, corner_at_end_of(edge));
}

int inner_end(int corners, int edge) {
  return is_inside(corners, corner_at_start_of(edge)) ? corner_at_start_of(edge) : corner_at_end_of(edge);
}

std::vector<int> crossed_edges_of(int corners, int face) {
  std::vector<int> edges;
  for (int edge = 0; edge < 12; ++edge) {
    const bool is_on_face = edge / 4 != face / 2 && (corner_at_start_of(edge) >> (face / 2) & 1) == face % 2;
    if (is_on_face && is_crossed(corners, edge)) edges.push_back(edge);
  }
  return edges;
}

CellCase work_out(int corners) {
  // The surface runs across each face from one crossed edge to another, and such edges are of one sheet.
  std::array<int, 12> labels{};
  std::iota(labels.begin(), labels.end(), 0);
  for (int face = 0; face < 6; ++face) {
    const std::vector<int> edges = crossed_edges_of(corners, face);
    for (const int a : edges) {
      for (const int b : edges) {
        if (edges.size() == 2 || inner_end(corners, a) == inner_end(corners, b))
          std::ranges::replace(labels, int{labels[b]}, int{labels[a]});
      }
    }
  }
  CellCase made;
  std::array<int, 12> sheet_of_label{};
  for (int edge = 0; edge < 12; ++edge) {
    if (!is_crossed(corners, edge)) continue;
    int& sheet = sheet_of_label[labels[edge]];
    if (sheet == 0) sheet = ++made.sheets;
    made.sheet_of_edge[edge] = static_cast<std::uint8_t>(sheet - 1);
    made.edges[sheet - 1] |= static_cast<std::uint16_t>(1U << edge);
  }
  for (int face = 0; face < 6; ++face) {
    const std::vector<int> edges = crossed_edges_of(corners, face);
    if (std::ranges::count_if(edges, [&](int edge) { return labels[edge] == labels[edges[0]]; }) == 4)
      made.doubled_face = face;
  }
  return made;
}

}  // namespace

const std::array<CellCase, 256>& cell_cases() {
  static const std::array<CellCase, 256> cases = [] {
    std::array<CellCase, 256> all;
    for (int corners = 0; corners < 256; ++corners) all[corners] = work_out(corners);
    return all;
  }();
  return cases;
}

}  // namespace underfoot
