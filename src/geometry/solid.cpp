#include "underfoot/geometry/solid.hpp"

#include "geometry/polygon.hpp"

#include <glm/matrix.hpp>

namespace underfoot {
namespace {

void add_ring(Polytope& polytope, int corners, double radius, double height) {
  for (int corner = 0; corner < corners; ++corner) {
    const SinCos turn = sin_cos_deg(360.0 * corner / corners);
    polytope.points.emplace_back(radius * turn.cos, height, radius * turn.sin);
  }
}

}  // namespace

Polytope box_polytope(const Vec3& size) {
  Polytope box;
  for (const double x : {-0.5, 0.5}) {
    for (const double y : {-0.5, 0.5}) {
      for (const double z : {-0.5, 0.5}) box.points.push_back(Vec3(x, y, z) * size);
    }
  }
  return box;
}

Polytope cylinder_polytope(double radius, double height) {
  Polytope cylinder;
  add_ring(cylinder, 16, radius, -height / 2);
  add_ring(cylinder, 16, radius, height / 2);
  return cylinder;
}

Polytope sphere_polytope(double radius) {
  Polytope sphere{{{0, -radius, 0}, {0, radius, 0}}};
  for (int latitude = -60; latitude <= 60; latitude += 30) {
    const SinCos angle = sin_cos_deg(latitude);
    add_ring(sphere, 12, radius * angle.cos, radius * angle.sin);
  }
  return sphere;
}

Polytope transformed(Polytope polytope, const Transform& transform) {
  for (Vec3& point : polytope.points) point = transform * point;
  for (Plane& plane : polytope.planes) {
    const Vec3 normal = glm::transpose(glm::inverse(transform.basis)) * plane.normal;
    plane = Plane::through(transform * (plane.normal * plane.offset), glm::normalize(normal));
  }
  return polytope;
}

Box bounds_of(const Box& box, const Transform& transform) {
  return bounds_of(transformed(box_polytope(box.size()), transform * Transform{.origin = box.centre()}).points);
}

}  // namespace underfoot
