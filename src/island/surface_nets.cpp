// Surface Nets (Gibson, 1998), with a vertex for each sheet of a cell as in Dual Marching Cubes (Nielson, 2004), and
// Wenger's mend (Isosurfaces, 2013) for the one pair of cells that would still share an edge four ways.
#include "island/surface_nets.hpp"

#include <bit>

#include "island/cell_cases.hpp"
#include "underfoot/base/parallel.hpp"

namespace underfoot {
namespace {

/// A crossing stays this far from a voxel, so that no two vertices coincide.
constexpr float least_share = 1.0F / 256;

class Extractor {
 public:
  Extractor(const BlockField& field, const VoxelIndex& block, double voxel_m)
      : field_(&field), first_(block * block_side), voxel_m_(voxel_m), inside_(find_inside(field)) {}

  BlockMesh run() && {
    for (int z = -1; z < block_side; ++z) {
      for (int y = -1; y < block_side; ++y) {
        const std::uint64_t any = row(y, z) | row(y + 1, z) | row(y, z + 1) | row(y + 1, z + 1);
        const std::uint64_t all = row(y, z) & row(y + 1, z) & row(y, z + 1) & row(y + 1, z + 1);
        constexpr std::uint64_t wanted = ((std::uint64_t{1} << (block_side + 1)) - 1) << (apron - 1);
        for (std::uint64_t crossed = (any | any >> 1U) & ~(all & all >> 1U) & wanted; crossed != 0;
             crossed &= crossed - 1) {
          add_cell({std::countr_zero(crossed) - apron, y, z});
        }
        if (y >= 0 && z >= 0) made_.inside[y + z * block_side] = static_cast<std::uint32_t>(row(y, z) >> apron);
      }
    }
    return std::move(made_);
  }

 private:
  struct Cell {
    const CellCase* sheets;
    std::uint32_t first_vertex;
  };

  [[nodiscard]] std::uint64_t row(int y, int z) const { return inside_[y + apron + (z + apron) * window_side]; }

  [[nodiscard]] unsigned corners_of(const VoxelIndex& cell) const {
    const auto pair = [&](int y, int z) {
      return static_cast<unsigned>(row(cell.y + y, cell.z + z) >> (cell.x + apron) & 3U);
    };
    return pair(0, 0) | pair(1, 0) << 2U | pair(0, 1) << 4U | pair(1, 1) << 6U;
  }

  [[nodiscard]] const CellCase& case_of(const VoxelIndex& cell, unsigned corners) const {
    const int face = (*cases_)[corners].doubled_face;
    if (face < 0) return (*cases_)[corners];
    VoxelIndex beyond = cell;
    beyond[face / 2] += face % 2 * 2 - 1;
    // Neither cell has another face with four crossings, so swapping inside and outside changes only this one.
    return (*cases_)[(*cases_)[corners_of(beyond)].doubled_face == (face ^ 1) ? corners ^ 255U : corners];
  }

  /// Only this slice of cells and the one before are kept.
  Cell& cell_at(const VoxelIndex& cell) { return cells_[pack({cell.x + 1, cell.y + 1, cell.z & 1}, block_side + 1)]; }

  void add_cell(const VoxelIndex& cell) {
    const unsigned corners = corners_of(cell);
    const CellCase& sheets = case_of(cell, corners);
    const VoxelIndex beside = block_of(cell);
    const bool is_own = beside == VoxelIndex(0);
    const float* first = field_->at(cell);
    std::array<float, 8> values{};
    for (int corner = 0; corner < 8; ++corner)
      values[corner] = first[(corner & 1) + (corner >> 1 & 1) * field_->row() + (corner >> 2) * field_->slice()];
    cell_at(cell) = {&sheets, is_own ? static_cast<std::uint32_t>(made_.keys.size())
                                     : static_cast<std::uint32_t>(made_.borrowed.size()) | BlockMesh::is_borrowed};
    for (int sheet = 0; sheet < sheets.sheets; ++sheet) {
      const glm::vec3 within = middle_of(sheets.edges[sheet], values);
      const auto key = static_cast<std::uint32_t>(pack(cell - beside * block_side, block_side) * 4 + sheet);
      (is_own ? made_.mesh.positions : borrowed_positions_)
          .emplace_back((Vec3(first_ + cell) + Vec3(within)) * voxel_m_);
      if (is_own) {
        made_.keys.push_back(key);
        made_.mesh.normals.push_back(normal_at(within, values));
      } else {
        made_.borrowed.push_back({beside, key});
      }
    }
    if (!is_own) return;
    if (((corners ^ corners >> 1U) & 1U) != 0) add_quad<0>(cell, (corners & 1U) != 0);
    if (((corners ^ corners >> 2U) & 1U) != 0) add_quad<1>(cell, (corners & 1U) != 0);
    if (((corners ^ corners >> 4U) & 1U) != 0) add_quad<2>(cell, (corners & 1U) != 0);
  }

  static glm::vec3 middle_of(unsigned edges, const std::array<float, 8>& values) {
    std::array<float, 3> along{};
    glm::ivec3 starts(0);
    int count = 0;
    for (; edges != 0; edges &= edges - 1, ++count) {
      const int edge = std::countr_zero(edges);
      const int start = corner_at_start_of(edge);
      const float share = values[start] / (values[start] - values[start | 1 << (edge / 4)]);
      along[edge / 4] += std::clamp(share, least_share, 1 - least_share);
      starts += glm::ivec3(start & 1, start >> 1 & 1, start >> 2);
    }
    return (glm::vec3(starts) + glm::vec3(along[0], along[1], along[2])) / static_cast<float>(count);
  }

  /// The gradient of the cell's trilinear blend.
  static glm::vec3 normal_at(const glm::vec3& within, const std::array<float, 8>& v) {
    const auto blend = [](float a, float b, float c, float d, float s, float t) {
      return (a + (b - a) * s) * (1 - t) + (c + (d - c) * s) * t;
    };
    const glm::vec3 gradient(blend(v[1] - v[0], v[3] - v[2], v[5] - v[4], v[7] - v[6], within.y, within.z),
                             blend(v[2] - v[0], v[3] - v[1], v[6] - v[4], v[7] - v[5], within.x, within.z),
                             blend(v[4] - v[0], v[5] - v[1], v[6] - v[2], v[7] - v[3], within.x, within.y));
    const float length = glm::length(gradient);
    return length > 1e-15F ? gradient * (1 / length) : glm::vec3(0, 1, 0);
  }

  /// Joins the four cells round the edge from the cell's first corner, and cuts the quad along its shorter diagonal.
  template <int Axis>
  void add_quad(const VoxelIndex& cell, bool faces_on) {
    std::array<std::uint32_t, 4> quad{};
    constexpr std::array<int, 4> sides{0, 1, 3, 2};
    for (int corner = 0; corner < 4; ++corner) {
      VoxelIndex around = cell;
      around[(Axis + 1) % 3] -= sides[corner] & 1;
      around[(Axis + 2) % 3] -= sides[corner] >> 1;
      const Cell& found = cell_at(around);
      quad[corner] = found.first_vertex + found.sheets->sheet_of_edge[Axis * 4 + sides[corner]];
    }
    if (!faces_on) std::swap(quad[1], quad[3]);
    const auto position = [&](int corner) {
      const std::uint32_t index = quad[corner] & ~BlockMesh::is_borrowed;
      return (index == quad[corner] ? made_.mesh.positions : borrowed_positions_)[index];
    };
    const glm::vec3 even = position(0) - position(2);
    const glm::vec3 odd = position(1) - position(3);
    const int start = glm::dot(even, even) <= glm::dot(odd, odd) ? 0 : 1;
    const std::array triangles{quad[start], quad[start + 1], quad[start + 2],
                               quad[start], quad[start + 2], quad[(start + 3) % 4]};
    std::vector<std::uint32_t>& indices = made_.mesh.indices;
    indices.insert(indices.end(), triangles.begin(), triangles.end());
    if ((quad[0] | quad[1] | quad[2] | quad[3]) < BlockMesh::is_borrowed) return;
    for (auto at = static_cast<std::uint32_t>(indices.size() - triangles.size()); at < indices.size(); ++at) {
      if (indices[at] >= BlockMesh::is_borrowed) made_.borrowings.push_back(at);
    }
  }

  const BlockField* field_;
  const std::array<CellCase, 256>* cases_ = &cell_cases();
  VoxelIndex first_;
  double voxel_m_;
  InsideRows inside_;
  std::array<Cell, std::size_t{2} * (block_side + 1) * (block_side + 1)> cells_{};
  std::vector<glm::vec3> borrowed_positions_;
  BlockMesh made_;
};

}  // namespace

BlockMesh extract_surface(const BlockField& field, const VoxelIndex& block, double voxel_m) {
  return Extractor(field, block, voxel_m).run();
}

Mesh stitch(const BlockMeshes& blocks, unsigned threads) {
  struct Share {
    VoxelIndex block;
    const BlockMesh* from;
    std::uint32_t first_vertex;
    std::size_t first_index;
  };
  std::vector<Share> shares;
  std::size_t vertices = 0;
  std::size_t indices = 0;
  for (const auto& [block, from] : blocks) {
    if (!from->keys.empty()) shares.push_back({block, from.get(), static_cast<std::uint32_t>(vertices), indices});
    vertices += from->keys.size();
    indices += from->mesh.indices.size();
  }
  Mesh mesh;
  parallel_for(2, threads, [&](std::size_t task) {
    if (task == 0) {
      mesh.positions.reserve(vertices);
      mesh.normals.reserve(vertices);
      for (const Share& share : shares) {
        const Mesh& part = share.from->mesh;
        mesh.positions.insert(mesh.positions.end(), part.positions.begin(), part.positions.end());
        mesh.normals.insert(mesh.normals.end(), part.normals.begin(), part.normals.end());
      }
      return;
    }
    mesh.indices.reserve(indices);
    std::vector<std::uint32_t> lent;
    for (const Share& share : shares) {
      lent.clear();
      const Share* lender = &share;
      for (const auto& [beside, key] : share.from->borrowed) {
        if (lender->block != share.block + beside)
          lender = &*std::ranges::lower_bound(shares, share.block + beside, VoxelOrder(), &Share::block);
        const std::vector<std::uint32_t>& keys = lender->from->keys;
        lent.push_back(lender->first_vertex +
                       static_cast<std::uint32_t>(std::ranges::lower_bound(keys, key) - keys.begin()));
      }
      mesh.indices.insert(mesh.indices.end(), share.from->mesh.indices.begin(), share.from->mesh.indices.end());
      const std::span own = std::span(mesh.indices).subspan(share.first_index);
      const std::uint32_t first_vertex = share.first_vertex;
      for (std::uint32_t& index : own) index += first_vertex;
      for (const std::uint32_t at : share.from->borrowings)
        own[at] = lent[share.from->mesh.indices[at] - BlockMesh::is_borrowed];
    }
  });
  return mesh;
}

}  // namespace underfoot
