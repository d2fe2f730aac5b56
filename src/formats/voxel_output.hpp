#pragma once

#include <map>
#include <optional>
#include <span>

#include "underfoot/base/error.hpp"
#include "underfoot/geometry/model.hpp"
#include "voxel/mesher.hpp"
#include "voxel/raycast.hpp"

namespace underfoot {

/// What a database's files hold, by material.
struct VoxelAssets {
  std::map<int, Model> meshes;
  std::map<int, std::string> textures;
};

/// A whole volume, in its own space.
struct BuiltVoxels {
  Model shapes;
  Model liquid;
  std::vector<MeshVoxel> meshes;
  std::vector<Polytope> solids;
};

/// A static body with the nodes `name_LOD0` and `name_liquid`, a node for each mesh voxel, and the solids.
std::string write_voxels_glb(const std::string& name, const BuiltVoxels& built, const VoxelAssets& assets);

/// What was asked of a volume, with each voxel as `write_voxel` gives it.
struct VoxelAnswers {
  std::vector<std::pair<glm::ivec3, std::string>> voxels;
  std::vector<std::optional<VoxelHit>> hits;
};

/// What `underfoot voxel --json` prints.
std::string write_voxels_report(const BuiltVoxels& built, std::size_t chunks, const VoxelAnswers& answers,
                                const Warnings& warnings);

}  // namespace underfoot
