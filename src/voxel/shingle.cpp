#include "voxel/shingle.hpp"

#include <algorithm>

namespace underfoot {

Polytope shingled(Polytope solid) {
  solid.planes.clear();
  for (const Vec3& outward : {Vec3(1, 0, 0), Vec3(-1, 0, 0), Vec3(0, 0, 1), Vec3(0, 0, -1)}) {
    const auto reach = [&](const Vec3& point) { return glm::dot(point, outward) + point.y; };
    std::vector<Vec3> slope = solid.points;
    const double furthest = reach(std::ranges::max(slope, {}, reach));
    std::erase_if(slope, [&](const Vec3& point) { return reach(point) < furthest - 1e-6; });
    const auto [lowest, highest] = std::ranges::minmax(slope, {}, [](const Vec3& point) { return point.y; });
    if (slope.size() < 3 || lowest.y == highest.y) continue;
    std::erase_if(slope, [&](const Vec3& point) { return point.y < highest.y; });
    for (const Vec3& top : slope) solid.points.push_back(top + outward * shingle_m);
    if (slope.size() != 2 || glm::distance(slope[0], slope[1]) < 0.5) continue;
    // Godot Physics parts a capsule from a hull only across faces and edges, so it would stop short of these two
    // corners. Each gets a short edge along the ridge that an outer corner beside it would have.
    for (std::size_t end = 0; end < 2; ++end) {
      const Vec3 aside = glm::normalize(slope[end] - slope[1 - end]);
      solid.points.push_back(slope[end] + (3.0 * outward + 2.0 * aside - Vec3(0, 2, 0)) * shingle_m);
    }
  }
  return solid;
}

}  // namespace underfoot
