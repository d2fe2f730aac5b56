#include "geometry/hull.hpp"

namespace underfoot {
namespace {

/// Four corners that span as much of the hull as a greedy choice can.
std::vector<Vec3> first_tetrahedron(const std::vector<Vec3>& corners) {
  const auto furthest = [&](const auto& distance) { return *std::ranges::max_element(corners, {}, distance); };
  const Vec3 a = furthest([](const Vec3& p) { return -p.y; });
  const Vec3 b = furthest([&](const Vec3& p) { return glm::distance(p, a); });
  const Vec3 c = furthest([&](const Vec3& p) { return glm::length(glm::cross(p - a, b - a)); });
  const Vec3 d = furthest([&](const Vec3& p) { return std::abs(glm::dot(p - a, glm::cross(b - a, c - a))); });
  return {a, b, c, d};
}

std::vector<Plane> planes_of(const Mesh& hull) {
  std::vector<Plane> planes;
  for (std::size_t triangle = 0; triangle < hull.triangle_count(); ++triangle) {
    const Vec3 normal = hull.face_normal(triangle);
    const double length = glm::length(normal);
    // A sliver's normal is mostly rounding.
    const double edge = glm::distance(hull.corner(triangle, 0), hull.corner(triangle, 1));
    if (length > 1e-4 * edge * edge) planes.push_back(Plane::through(hull.corner(triangle, 0), normal / length));
  }
  return planes;
}

/// The greatest distance from any of the planes, and which that is.
std::pair<double, std::size_t> furthest_outside(std::span<const Plane> planes, const Vec3& point) {
  std::pair<double, std::size_t> furthest(-infinity, 0);
  for (std::size_t index = 0; index < planes.size(); ++index) {
    const double distance = planes[index].distance_to(point);
    if (distance > furthest.first) furthest = {distance, index};
  }
  return furthest;
}

}  // namespace

double volume_of(const Mesh& mesh) {
  double volume = 0;
  for (std::size_t triangle = 0; triangle < mesh.triangle_count(); ++triangle) {
    volume += glm::dot(mesh.corner(triangle, 0) - mesh.corner(0, 0), mesh.face_normal(triangle));
  }
  return volume / 6;
}

Vec3 centre_of_mass(const Mesh& mesh) {
  const Vec3 apex = mesh.corner(0, 0);
  Vec3 moment(0);
  double volume = 0;
  for (std::size_t triangle = 0; triangle < mesh.triangle_count(); ++triangle) {
    const double own = glm::dot(mesh.corner(triangle, 0) - apex, mesh.face_normal(triangle));
    moment += (apex + mesh.corner(triangle, 0) + mesh.corner(triangle, 1) + mesh.corner(triangle, 2)) * (own / 4);
    volume += own;
  }
  return moment / volume;
}

double distance_outside(const Mesh& hull, const Vec3& point) { return furthest_outside(planes_of(hull), point).first; }

Polytope reduce_hull(const Mesh& hull, std::size_t limit, double tolerance, double haste) {
  const std::vector<Vec3> corners(hull.positions.begin(), hull.positions.end());
  std::vector<Vec3> kept = first_tetrahedron(corners);
  while (kept.size() < limit) {
    const std::optional<Mesh> so_far = convex_hull(kept);
    if (!so_far) break;
    const std::vector<Plane> planes = planes_of(*so_far);
    std::vector<std::pair<double, Vec3>> worst_by_face(planes.size() + 1, {tolerance, {}});
    for (const Vec3& corner : corners) {
      const auto [distance, face] = furthest_outside(planes, corner);
      if (distance > worst_by_face[face].first) worst_by_face[face] = {distance, corner};
    }
    std::ranges::stable_sort(worst_by_face, std::greater(), &std::pair<double, Vec3>::first);
    const double least = std::max(tolerance, worst_by_face.front().first / 3);
    const std::size_t before = kept.size();
    const auto most = std::min(limit, before + 1 + static_cast<std::size_t>(haste * static_cast<double>(before)));
    for (const auto& [distance, corner] : worst_by_face) {
      if (distance > least && kept.size() < most) kept.push_back(corner);
    }
    if (kept.size() == before) break;
  }
  return {kept};
}

Mesh without_creases(Mesh hull, double tolerance) {
  constexpr double crease_cosine = 0.9996;
  std::vector<std::vector<Vec3>> normals(hull.positions.size());
  std::vector<Vec3> creased;
  for (std::size_t corner = 0; corner < hull.indices.size(); ++corner) {
    const Vec3 normal = glm::normalize(hull.face_normal(corner / 3));
    std::vector<Vec3>& known = normals[hull.indices[corner]];
    const auto bends = [&](const Vec3& other) { return other != normal && glm::dot(other, normal) > crease_cosine; };
    const Vec3 point = hull.positions[hull.indices[corner]];
    if (std::ranges::any_of(known, bends) && std::ranges::count(creased, point) == 0) creased.push_back(point);
    known.push_back(normal);
  }
  std::vector<Vec3> kept(hull.positions.begin(), hull.positions.end());
  std::vector<Vec3> dropped;
  for (const Vec3& point : creased) {
    std::vector<Vec3> rest = kept;
    std::erase(rest, point);
    std::optional<Mesh> smaller = convex_hull(rest);
    dropped.push_back(point);
    if (smaller &&
        std::ranges::all_of(dropped, [&](const Vec3& own) { return distance_outside(*smaller, own) <= tolerance; })) {
      kept = std::move(rest);
      hull = std::move(*smaller);
    } else {
      dropped.pop_back();
    }
  }
  return hull;
}

}  // namespace underfoot
