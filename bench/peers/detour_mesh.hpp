#pragma once

#include <recastnavigation/DetourNavMesh.h>
#include <recastnavigation/DetourNavMeshBuilder.h>

#include <stdexcept>

#include "recast_mesh.hpp"
#include "underfoot/geometry/agent.hpp"

namespace underfoot {

inline dtNavMesh* detour_mesh_of(const Mesh& mesh, const AgentProfile& agent, float cell_m, float cell_height_m) {
  RecastMesh built(
      mesh, {cell_m, cell_height_m, static_cast<int>(std::ceil(agent.height_m / cell_height_m)),
             static_cast<int>(agent.step_m / cell_height_m), static_cast<int>(std::round(agent.radius_m / cell_m))});
  const rcPolyMesh& polygons = *built.polygons;
  std::fill_n(polygons.flags, polygons.npolys, 1);
  dtNavMeshCreateParams params{.verts = polygons.verts,
                               .vertCount = polygons.nverts,
                               .polys = polygons.polys,
                               .polyFlags = polygons.flags,
                               .polyAreas = polygons.areas,
                               .polyCount = polygons.npolys,
                               .nvp = polygons.nvp,
                               .cs = cell_m,
                               .ch = cell_height_m,
                               .buildBvTree = true};
  std::copy_n(polygons.bmin, 3, params.bmin);
  std::copy_n(polygons.bmax, 3, params.bmax);
  unsigned char* data = nullptr;
  int size = 0;
  if (!dtCreateNavMeshData(&params, &data, &size)) throw std::runtime_error("Detour refuses the mesh");
  dtNavMesh* navmesh = dtAllocNavMesh();
  navmesh->init(data, size, 0);
  return navmesh;
}

}  // namespace underfoot
