#pragma once

#include <recastnavigation/Recast.h>

#include <vector>

#include "underfoot/geometry/mesh.hpp"

namespace underfoot {

struct RecastSettings {
  float cell_m = 0;
  float cell_height_m = 0;
  /// The agent's, in cells.
  int height = 0;
  int climb = 0;
  int radius = 0;
};

/// The steps and settings of Recast's own solo-mesh sample. Nothing is freed, since a benchmark builds once.
struct RecastMesh {
  RecastMesh(const Mesh& mesh, const RecastSettings& settings) {
    const auto [cell, cell_height, height, climb, radius] = settings;
    const glm::vec3 min = bounds_of(mesh).min;
    const glm::vec3 max = bounds_of(mesh).max;
    const auto* indices = reinterpret_cast<const int*>(mesh.indices.data());
    const auto vertices = static_cast<int>(mesh.positions.size());
    const auto triangles = static_cast<int>(mesh.triangle_count());
    int columns = 0;
    int rows = 0;
    rcCalcGridSize(&min.x, &max.x, cell, &columns, &rows);
    rcHeightfield* solid = rcAllocHeightfield();
    rcCreateHeightfield(&context, *solid, columns, rows, &min.x, &max.x, cell, cell_height);
    std::vector<unsigned char> areas(mesh.triangle_count());
    rcMarkWalkableTriangles(&context, 45, &mesh.positions[0].x, vertices, indices, triangles, areas.data());
    rcRasterizeTriangles(&context, &mesh.positions[0].x, vertices, indices, areas.data(), triangles, *solid, climb);
    rcFilterLowHangingWalkableObstacles(&context, climb, *solid);
    rcFilterLedgeSpans(&context, height, climb, *solid);
    rcFilterWalkableLowHeightSpans(&context, height, *solid);
    open = rcAllocCompactHeightfield();
    rcBuildCompactHeightfield(&context, height, climb, *solid, *open);
    rcFreeHeightField(solid);
    rcErodeWalkableArea(&context, radius, *open);
    rcBuildDistanceField(&context, *open);
    rcBuildRegions(&context, *open, 0, 64, 400);
    rcContourSet* contours = rcAllocContourSet();
    rcBuildContours(&context, *open, 1.3F, 96, *contours);
    polygons = rcAllocPolyMesh();
    rcBuildPolyMesh(&context, *contours, 6, *polygons);
  }

  rcPolyMeshDetail* add_detail() {
    rcPolyMeshDetail* detail = rcAllocPolyMeshDetail();
    rcBuildPolyMeshDetail(&context, *polygons, *open, 6 * polygons->cs, polygons->ch, *detail);
    return detail;
  }

  rcContext context{false};
  rcCompactHeightfield* open = nullptr;
  rcPolyMesh* polygons = nullptr;
};

}  // namespace underfoot
