#pragma once

#include "island/block_field.hpp"
#include "underfoot/geometry/mesh.hpp"

namespace underfoot {

/// One block's share of the surface: the vertices of its cells, and a quad for each crossed edge that starts in it.
struct BlockMesh {
  /// A vertex of the block at `block + beside`.
  struct Borrowed {
    VoxelIndex beside;
    std::uint32_t key;
  };
  /// Marks an index as one into `borrowed`.
  static constexpr std::uint32_t is_borrowed = 1U << 31U;

  Mesh mesh;
  /// For each vertex, its cell and sheet. They rise.
  std::vector<std::uint32_t> keys;
  std::vector<Borrowed> borrowed;
  /// The places in the mesh's indices that are marked.
  std::vector<std::uint32_t> borrowings;
  /// A bit for each voxel that is inside, in rows along x.
  std::array<std::uint32_t, std::size_t{block_side} * block_side> inside{};
};

/// A block that is absent is all outside.
using BlockMeshes = ByBlock<std::shared_ptr<const BlockMesh>>;

BlockMesh extract_surface(const BlockField& field, const VoxelIndex& block, double voxel_m);

/// The blocks as one mesh.
Mesh stitch(const BlockMeshes& blocks, unsigned threads);

}  // namespace underfoot
