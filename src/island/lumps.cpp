#include "island/lumps.hpp"

#include "geometry/hull.hpp"
#include "island/island_state.hpp"
#include "island/point_list.hpp"

namespace underfoot {
namespace {

/// About as many points as make a whole island's core.
constexpr double core_points = 3000;

Vec3 middle_of(const Mesh& mesh, std::size_t triangle) {
  return (mesh.corner(triangle, 0) + mesh.corner(triangle, 1) + mesh.corner(triangle, 2)) / 3.0;
}

bool is_deep_inside(Occupancy& occupancy, const Vec3& point, double voxel_m) {
  for (int axis = 0; axis < 3; ++axis) {
    if (!occupancy.contains(point + Mat3(voxel_m)[axis]) || !occupancy.contains(point - Mat3(voxel_m)[axis]))
      return false;
  }
  return true;
}

std::vector<Vec3> core_of(const Island& island, int stride) {
  const double voxel_m = island.whitebox().voxel_m;
  Occupancy occupancy(island);
  std::vector<Vec3> core;
  for (const auto& [block, mesh] : island.state().blocks) {
    const VoxelIndex first = glm::ceil(Vec3(block * block_side) / static_cast<double>(stride));
    const VoxelIndex last = glm::floor(Vec3(block * block_side + block_side - 1) / static_cast<double>(stride));
    for_each_between(first, last, [&](const VoxelIndex& at) {
      const Vec3 point = Vec3(at * stride) * voxel_m;
      if (is_deep_inside(occupancy, point, voxel_m)) core.push_back(point);
    });
  }
  return core;
}

/// For each point, which of `owners` it is deepest in, or least far from.
std::vector<std::size_t> nearest_of(std::span<const Primitive* const> owners, std::span<const Vec3> points) {
  const PointList list(points);
  std::vector<float> distances = list.make_distances();
  std::vector<float> least(points.size(), std::numeric_limits<float>::infinity());
  std::vector<std::size_t> nearest(points.size());
  for (std::size_t owner = 0; owner < owners.size(); ++owner) {
    measure(*owners[owner], list.points(), distances);
    for (std::size_t at = 0; at < points.size(); ++at) {
      // Where two tops are flush, rounding must not share the triangles out at random.
      if (distances[at] > least[at] - 0.002F) continue;
      least[at] = distances[at];
      nearest[at] = owner;
    }
  }
  return nearest;
}

}  // namespace

std::vector<Lump> lumps_by_shape(const Island& island, const Mesh& shape, std::size_t limit) {
  const ShapeTree& tree = island.state().tree;
  std::vector<const Primitive*> owners;
  owners.reserve(tree.adders.size());
  for (const std::uint32_t index : tree.adders) owners.push_back(&tree.primitives[index]);
  std::ranges::stable_sort(owners, std::greater(), [](const Primitive* owner) { return glm::length(owner->half); });
  owners.resize(std::min(owners.size(), limit));

  const double voxel_m = island.whitebox().voxel_m;
  const int stride = std::max(3, static_cast<int>(std::cbrt(volume_of(shape) / core_points) / voxel_m));
  std::vector<Vec3> points = core_of(island, stride);
  const std::size_t first_triangle = points.size();
  for (std::size_t triangle = 0; triangle < shape.triangle_count(); ++triangle) {
    points.push_back(middle_of(shape, triangle));
  }
  const std::vector<std::size_t> nearest = nearest_of(owners, points);

  std::vector<Lump> lumps(owners.size(), {.spacing_m = stride * voxel_m});
  for (std::size_t at = 0; at < first_triangle; ++at) lumps[nearest[at]].core.push_back(points[at]);
  for (std::size_t corner = 0; corner < shape.indices.size(); ++corner) {
    lumps[nearest[first_triangle + corner / 3]].surface.indices.push_back(shape.indices[corner]);
  }
  std::erase_if(lumps, [](const Lump& lump) { return lump.surface.indices.empty(); });
  const Mesh bare{.positions = shape.positions};
  for (Lump& lump : lumps) lump.surface = with_indices(bare, lump.surface.indices);
  return lumps;
}

Lump cut(const Lump& lump, const Plane& plane, const Island& island) {
  const double voxel_m = island.whitebox().voxel_m;
  // Neighbours overlap, so that decimating them opens no crack.
  Lump kept{clipped(lump.surface, {plane.normal, plane.offset - voxel_m / 10}), {}, lump.spacing_m};
  Occupancy occupancy(island);
  for (const Vec3& point : lump.core) {
    const double distance = plane.distance_to(point);
    if (distance > lump.spacing_m / 2) {
      kept.core.push_back(point);
    } else if (distance >= -lump.spacing_m / 2) {
      const Vec3 on_plane = point - plane.normal * distance;
      if (is_deep_inside(occupancy, on_plane, voxel_m)) kept.core.push_back(on_plane);
    }
  }
  return kept;
}

std::vector<Plane> hollow_planes(const Lump& lump, const Mesh& hull, double tolerance_m, int count) {
  struct Face {
    Vec3 middle;
    Vec3 normal;
    double area;
  };
  std::vector<Face> faces;
  for (std::size_t triangle = 0; triangle < lump.surface.triangle_count(); ++triangle) {
    const Vec3 normal = lump.surface.face_normal(triangle);
    const Plane plane = Plane::through(middle_of(lump.surface, triangle), normal / (glm::length(normal) + 1e-30));
    const auto is_in_front = [&](const glm::vec3& corner) { return plane.distance_to(corner) > 8 * tolerance_m; };
    if (std::ranges::any_of(hull.positions, is_in_front))
      faces.push_back({middle_of(lump.surface, triangle), plane.normal, glm::length(normal)});
  }
  const auto is_along = [&](const Plane& plane, const Face& face) {
    return glm::dot(plane.normal, face.normal) > 0.9 && std::abs(plane.distance_to(face.middle)) < 5 * tolerance_m;
  };
  std::vector<Plane> planes;
  while (std::ssize(planes) < count && !faces.empty()) {
    Face best{};
    for (std::size_t seed = 0; seed < faces.size(); seed += faces.size() / 24 + 1) {
      Face sum{};
      for (const Face& face : faces) {
        if (!is_along(Plane::through(faces[seed].middle, faces[seed].normal), face)) continue;
        sum = {sum.middle + face.middle * face.area, sum.normal + face.normal * face.area, sum.area + face.area};
      }
      if (sum.area > best.area) best = sum;
    }
    if (best.area == 0) break;
    planes.push_back(Plane::through(best.middle / best.area, glm::normalize(best.normal)));
    std::erase_if(faces, [&](const Face& face) { return is_along(planes.back(), face); });
  }
  return planes;
}

std::optional<Mesh> hull_of(const Lump& lump, double pitch_m) {
  if (lump.surface.indices.empty()) return std::nullopt;
  std::vector<Vec3> points = lump.core;
  points.insert(points.end(), lump.surface.positions.begin(), lump.surface.positions.end());
  if (lump.core.empty()) {
    // A flat scrap would have no volume.
    const Mesh& surface = lump.surface;
    const Vec3 normal = surface.face_normal(0);
    points.push_back(middle_of(surface, 0) - normal * (pitch_m / 4 / (glm::length(normal) + 1e-30)));
  }
  return convex_hull(points);
}

}  // namespace underfoot
