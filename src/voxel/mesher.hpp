#pragma once

#include <map>

#include "underfoot/geometry/mesh.hpp"
#include "voxel/materials.hpp"
#include "voxel/volume.hpp"

namespace underfoot {

/// Where a material's mesh stands.
struct MeshVoxel {
  int material = 0;
  Transform transform;
};

/// What is drawn of one chunk, from its corner.
struct ChunkLooks {
  /// Every shape whose material has no texture, in vertex colours.
  Mesh plain;
  /// By material. They have UVs too.
  std::map<int, Mesh> textured;
  Mesh liquid;
  std::vector<MeshVoxel> meshes;
};

/// No part of a face that another shape hides is drawn, and faces that continue one another are merged.
ChunkLooks mesh_chunk(const ChunkView& view, const VoxelMaterials& materials);

/// What collides in a chunk, from its corner: convex, merged, and with no overlap.
std::vector<Polytope> solids_of(const VoxelChunk& chunk);
/// The faces of those solids, without making them.
std::size_t count_solid_faces(const VoxelChunk& chunk);

}  // namespace underfoot
