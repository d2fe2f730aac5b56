#include <array>
#include <map>

#include "geometry/boundary.hpp"
#include "geometry/hull.hpp"
#include "geometry/triangle_surface.hpp"
#include "underfoot/geometry/heightfield.hpp"

namespace underfoot {
namespace {

/// A square on `plane` that covers all of `within`. For a plane square to an axis, its sides follow the others.
Polygon square_on(const Plane& plane, const Box& within) {
  const Vec3 centre = within.centre() - plane.normal * plane.distance_to(within.centre());
  const Vec3 across =
      glm::normalize(glm::cross(std::abs(plane.normal.y) < 0.7 ? Vec3(0, 1, 0) : Vec3(1, 0, 0), plane.normal));
  const Vec3 u = across * glm::length(within.size());
  const Vec3 v = glm::cross(plane.normal, u);
  return {centre - u - v, centre + u - v, centre + u + v, centre - u + v};
}

/// The hull's triangles on the points as they were given, largest first. `convex_hull` rounds them.
std::vector<Polygon> hull_triangles(const std::vector<Vec3>& points) {
  const Vec3 centre = bounds_of(points).centre();
  std::vector<Vec3> centred;
  centred.reserve(points.size());
  for (const Vec3& point : points) centred.push_back(point - centre);
  const std::optional<Mesh> hull = convex_hull(centred);
  if (!hull) return {};
  std::vector<Vec3> corners;
  corners.reserve(hull->positions.size());
  for (const Vec3 rounded : hull->positions) {
    const auto apart = [&](const Vec3& point) { return glm::dot(point - rounded, point - rounded); };
    corners.push_back(points[std::ranges::min_element(centred, {}, apart) - centred.begin()]);
  }
  std::vector<Polygon> triangles;
  for (std::size_t first = 0; first < hull->indices.size(); first += 3) {
    triangles.push_back(
        {corners[hull->indices[first]], corners[hull->indices[first + 1]], corners[hull->indices[first + 2]]});
  }
  std::ranges::stable_sort(triangles, {}, [](const Polygon& triangle) { return -glm::length(area_vector(triangle)); });
  return triangles;
}

std::vector<Plane> planes_round(const std::vector<Vec3>& points) {
  std::vector<Plane> planes;
  for (const Polygon& triangle : hull_triangles(points)) {
    const Vec3 area = area_vector(triangle);
    const auto holds = [&](const Plane& plane) { return side_of(triangle, plane) == Side::in_plane; };
    if (area == Vec3(0) || std::ranges::any_of(planes, holds)) continue;
    Plane& plane = planes.emplace_back(Plane::through(triangle[0], glm::normalize(area)));
    for (const Vec3& point : points) plane.offset = std::max(plane.offset, glm::dot(plane.normal, point));
  }
  return planes;
}

}  // namespace

std::vector<Face> faces_behind(std::span<const Plane> planes, const Box& within) {
  constexpr double thickness = epsilon_m / 100;
  std::vector<Face> faces;
  faces.reserve(planes.size());
  for (const Plane& plane : planes) {
    Polygon polygon = square_on(plane, within);
    for (const Plane& other : planes) {
      if (&other == &plane) continue;
      const bool is_same =
          glm::dot(plane.normal, other.normal) > 0.999 && side_of(polygon, other, thickness) == Side::in_plane;
      if (is_same && &other < &plane) polygon.clear();
      clip(polygon, other, thickness);
    }
    // This takes off the rounding of the long cuts, so that corners on a map's grid are exactly on it.
    for (Vec3& corner : polygon)
      corner = {round_to(corner.x, 0x1p28), round_to(corner.y, 0x1p28), round_to(corner.z, 0x1p28)};
    faces.push_back({plane, std::move(polygon)});
  }
  return faces;
}

std::vector<Face> faces_of(const Polytope& polytope) {
  if (polytope.points.empty()) return {};
  std::vector<Face> faces = faces_behind(polytope.planes.empty() ? planes_round(polytope.points) : polytope.planes,
                                         bounds_of(polytope.points).grown(1));
  std::erase_if(faces, [](const Face& face) { return face.polygon.empty(); });
  return faces;
}

void append_polygon(Mesh& mesh, const Polygon& polygon) {
  const auto first = static_cast<std::uint32_t>(mesh.positions.size());
  mesh.positions.insert(mesh.positions.end(), polygon.begin(), polygon.end());
  for (std::uint32_t last = 2; last < polygon.size(); ++last)
    mesh.indices.insert(mesh.indices.end(), {first, first + last - 1, first + last});
}

Mesh triangles_of(const Solid& solid) {
  Mesh mesh;
  if (const auto* polytope = std::get_if<Polytope>(&solid.shape)) {
    for (const Face& face : faces_of(*polytope)) append_polygon(mesh, face.polygon);
  } else if (const auto* surface = std::get_if<std::shared_ptr<const TriangleSurface>>(&solid.shape)) {
    append_shape(mesh, (*surface)->mesh());
  } else {
    const Heightfield& field = *std::get<std::shared_ptr<const Heightfield>>(solid.shape);
    for (int row = 0; row + 1 < field.samples().y; ++row) {
      for (int column = 0; column + 1 < field.samples().x; ++column) {
        const Vec3 right = field.sample(column + 1, row);
        const Vec3 down = field.sample(column, row + 1);
        for (const Polygon& triangle : {Polygon{field.sample(column, row), down, right},
                                        Polygon{right, down, field.sample(column + 1, row + 1)}}) {
          if (!std::isnan(middle_of(triangle).y)) append_polygon(mesh, triangle);
        }
      }
    }
  }
  return mesh;
}

std::vector<Face> faces_of(const Mesh& mesh) {
  struct Flat {
    Plane plane;
    std::vector<Polygon> polygons;
  };
  // Triangles of one plane get nearly the same normal, and their offsets are compared exactly.
  std::map<std::array<std::int64_t, 4>, std::vector<Flat>> flats;
  const Vec3 centre = bounds_of(mesh).centre();
  for (std::size_t index = 0; index < mesh.triangle_count(); ++index) {
    Polygon triangle{mesh.corner(index, 0), mesh.corner(index, 1), mesh.corner(index, 2)};
    const Vec3 area = area_vector(triangle);
    if (!(glm::length(area) > epsilon_m * epsilon_m)) continue;
    const Plane plane = Plane::through(triangle[0], glm::normalize(area));
    const auto step = [](double value) { return floor_to_int(value + 0.37); };
    std::vector<Flat>& near = flats[{step(plane.normal.x * 256), step(plane.normal.y * 256), step(plane.normal.z * 256),
                                     step(plane.distance_to(centre) * 16)}];
    auto flat = std::ranges::find_if(
        near, [&](const Flat& one) { return side_of(triangle, one.plane, epsilon_m / 4) == Side::in_plane; });
    if (flat == near.end()) flat = near.insert(flat, {plane});
    flat->polygons.push_back(std::move(triangle));
  }
  std::vector<Face> faces;
  for (auto& [key, near] : flats) {
    for (Flat& flat : near) {
      merge_convex(flat.polygons);
      for (Polygon& polygon : flat.polygons) faces.push_back({flat.plane, std::move(polygon)});
    }
  }
  return faces;
}

}  // namespace underfoot
