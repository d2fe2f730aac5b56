#include "geometry/triangle_surface.hpp"

#include "base/fingerprint.hpp"

namespace underfoot {
namespace {

/// Swapping `a` and `b` changes only the sign, so no point falls between two triangles that share an edge.
double side(const Vec2& a, const Vec2& b) { return a.x * b.y - a.y * b.x; }

GroundPoint point_on(const Mesh& mesh, std::size_t triangle, const Vec2& point) {
  const Vec3 a = mesh.corner(triangle, 0);
  const Vec3 b = mesh.corner(triangle, 1);
  const Vec3 c = mesh.corner(triangle, 2);
  const double at_a = side(flatten(b) - point, flatten(c) - point);
  const double at_b = side(flatten(c) - point, flatten(a) - point);
  const double at_c = side(flatten(a) - point, flatten(b) - point);
  if (std::min({at_a, at_b, at_c}) < 0 && std::max({at_a, at_b, at_c}) > 0) return {};
  const Vec3 normal = mesh.face_normal(triangle);
  if (normal.y == 0) return {};
  return {a.y + (at_b * (b.y - a.y) + at_c * (c.y - a.y)) / (at_a + at_b + at_c), flatten(normal) / -normal.y};
}

}  // namespace

TriangleSurface::TriangleSurface(Mesh mesh) : mesh_(std::move(mesh)) {
  std::vector<Rect> rects(mesh_.triangle_count());
  for (std::size_t corner = 0; corner < mesh_.indices.size(); ++corner) {
    rects[corner / 3].include(flatten(mesh_.positions[mesh_.indices[corner]]));
  }
  tree_ = RectTree(rects);
}

Mesh TriangleSurface::triangles_touching(const Rect& region) const {
  Mesh near;
  for (const std::uint32_t triangle : tree_.touching(region)) {
    for (const std::size_t corner : {0, 1, 2}) {
      near.indices.push_back(static_cast<std::uint32_t>(near.positions.size()));
      near.positions.emplace_back(mesh_.corner(triangle, corner));
    }
  }
  return near;
}

std::uint64_t TriangleSurface::fingerprint() const {
  Fingerprint print;
  for (const std::uint32_t index : mesh_.indices)
    print.add(mesh_.positions[index].x, mesh_.positions[index].y, mesh_.positions[index].z);
  return print.value();
}

GroundPoint TriangleSurface::at(const Vec2& point) const {
  GroundPoint highest;
  std::size_t chosen = 0;
  tree_.for_each_touching({point, point}, [&](std::size_t triangle) {
    const GroundPoint found = point_on(mesh_, triangle, point);
    // The tree's order differs between standard libraries, so a tie goes to the first triangle.
    if (!highest.exists() || found.height > highest.height || (found.height == highest.height && triangle < chosen)) {
      highest = found;
      chosen = triangle;
    }
  });
  return highest;
}

}  // namespace underfoot
