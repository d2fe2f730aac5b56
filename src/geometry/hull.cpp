// Quickhull (Barber, Dobkin and Huhdanpaa, 1996), through Qhull.
#include "underfoot/geometry/hull.hpp"

extern "C" {
#include <libqhull_r/libqhull_r.h>
#include <libqhull_r/poly_r.h>
}

#include <cstdio>
#include <memory>
#include <string>

namespace underfoot {
namespace {

/// One run of Qhull, which prints its complaints about flat input and so is given the null device.
class Qhull {
 public:
  Qhull() { qh_zero(&state_, messages_.get()); }
  Qhull(const Qhull&) = delete;
  Qhull& operator=(const Qhull&) = delete;
  ~Qhull() {
    int blocks = 0;
    int bytes = 0;
    qh_freeqhull(&state_, 0);
    qh_memfreeshort(&state_, &blocks, &bytes);
  }

  /// Three indices into `points` for each triangle, or none on failure.
  std::vector<std::uint32_t> triangulate(std::vector<Vec3> points) {
    std::string options = "qhull Qt Pp";
    std::vector<std::uint32_t> indices;
    const int count = static_cast<int>(points.size());
    if (qh_new_qhull(&state_, 3, count, &points.front().x, 0, options.data(), nullptr, messages_.get()) != 0) return {};
    for (facetT* facet = state_.facet_list; facet != nullptr && facet->next != nullptr; facet = facet->next) {
      setT* corners = qh_facet3vertex(&state_, facet);
      for (const int corner : {0, 2, 1}) {
        indices.push_back(qh_pointid(&state_, SETelemt_(corners, corner, vertexT)->point));
      }
      qh_settempfree(&state_, &corners);
    }
    return indices;
  }

 private:
#ifdef _WIN32
  static constexpr const char* null_device = "NUL";
#else
  static constexpr const char* null_device = "/dev/null";
#endif
  std::unique_ptr<std::FILE, int (*)(std::FILE*)> messages_{std::fopen(null_device, "w"), &std::fclose};
  qhT state_{};
};

/// Four corners that span as much of the hull as a greedy choice can.
std::vector<Vec3> first_tetrahedron(const std::vector<Vec3>& corners) {
  const auto furthest = [&](const auto& distance) { return *std::ranges::max_element(corners, {}, distance); };
  const Vec3 a = furthest([](const Vec3& p) { return -p.y; });
  const Vec3 b = furthest([&](const Vec3& p) { return glm::distance(p, a); });
  const Vec3 c = furthest([&](const Vec3& p) { return glm::length(glm::cross(p - a, b - a)); });
  const Vec3 d = furthest([&](const Vec3& p) { return std::abs(glm::dot(p - a, glm::cross(b - a, c - a))); });
  return {a, b, c, d};
}

}  // namespace

std::optional<Mesh> convex_hull(std::span<const Vec3> points) {
  if (points.size() < 4) return std::nullopt;
  const std::vector<std::uint32_t> indices = std::make_unique<Qhull>()->triangulate({points.begin(), points.end()});
  if (indices.empty()) return std::nullopt;
  return with_indices(Mesh{.positions = {points.begin(), points.end()}}, indices);
}

double volume_of(const Mesh& mesh) {
  double volume = 0;
  for (std::size_t triangle = 0; triangle < mesh.triangle_count(); ++triangle) {
    volume += glm::dot(mesh.corner(triangle, 0) - mesh.corner(0, 0), mesh.face_normal(triangle));
  }
  return volume / 6;
}

double distance_outside(const Mesh& hull, const Vec3& point) {
  double furthest = -infinity;
  for (std::size_t triangle = 0; triangle < hull.triangle_count(); ++triangle) {
    const Vec3 normal = hull.face_normal(triangle);
    const double length = glm::length(normal);
    // A sliver's normal is mostly rounding.
    const double edge = glm::distance(hull.corner(triangle, 0), hull.corner(triangle, 1));
    if (length <= 1e-4 * edge * edge) continue;
    furthest = std::max(furthest, glm::dot(point - hull.corner(triangle, 0), normal) / length);
  }
  return furthest;
}

Polytope reduce_hull(const Mesh& hull, std::size_t limit, double tolerance) {
  const std::vector<Vec3> corners(hull.positions.begin(), hull.positions.end());
  std::vector<Vec3> kept = first_tetrahedron(corners);
  while (kept.size() < limit) {
    const std::optional<Mesh> so_far = convex_hull(kept);
    if (!so_far) break;
    std::vector<double> distances;
    distances.reserve(corners.size());
    for (const Vec3& corner : corners) distances.push_back(distance_outside(*so_far, corner));
    const auto worst = std::ranges::max_element(distances);
    if (*worst <= tolerance) break;
    kept.push_back(corners[worst - distances.begin()]);
  }
  return {kept};
}

}  // namespace underfoot
