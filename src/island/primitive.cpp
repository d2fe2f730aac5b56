#include "island/primitive.hpp"

#include "base/fingerprint.hpp"
#include "island/shape_tree.hpp"
#include "underfoot/geometry/solid.hpp"

namespace underfoot {
namespace {

/// The part of the axes' scale that the shape's sizes can take.
Vec3 scale_taken(const Shape& shape, const Mat3& basis) {
  const Vec3 scale(glm::length(basis[0]), glm::length(basis[1]), glm::length(basis[2]));
  const double across = std::min(scale.x, scale.z);
  if (shape.kind == Shape::Kind::box || (shape.kind == Shape::Kind::polygon && !shape.spin)) return scale;
  if (shape.kind == Shape::Kind::sphere || shape.kind == Shape::Kind::torus) return Vec3(std::min(across, scale.y));
  return {across, scale.y, across};
}

/// No vector grows by more than this under `matrix` (Gershgorin's bound on its largest singular value).
double most_growth(const Mat3& matrix) {
  double most = 0;
  for (int row = 0; row < 3; ++row) {
    double sum = 0;
    for (int column = 0; column < 3; ++column) sum += std::abs(glm::dot(matrix[row], matrix[column]));
    most = std::max(most, sum);
  }
  return std::sqrt(most);
}

/// A triangle spun round its axis. Rounding grows it again, so it is first shrunk towards the middle of its incircle.
void shape_cone(Primitive& cone, double radius, double height, double rounding_m) {
  const double inradius = radius * height / (radius + std::sqrt(radius * radius + height * height));
  const double rounding = std::min(rounding_m, inradius / 4);
  const Vec2 middle(0, inradius - height / 2);
  for (const Vec2& corner : {Vec2(-radius, -height / 2), Vec2(radius, -height / 2), Vec2(0, height / 2)}) {
    cone.outline.emplace_back(middle + (corner - middle) * (1 - rounding / inradius));
  }
  cone.rounding = static_cast<float>(rounding);
}

void shape_polygon(Primitive& polygon, const Shape& shape, const Vec3& scale, double rounding_m) {
  std::vector<Vec2> outline;
  Vec2 half(0);
  double perimeter = 0;
  for (const Vec2& point : shape.points) {
    outline.push_back(point * Vec2(scale));
    half = glm::max(half, glm::abs(outline.back()));
  }
  for (std::size_t index = 0; index < outline.size(); ++index) {
    perimeter += glm::distance(outline[index], outline[(index + 1) % outline.size()]);
  }
  polygon.outline.assign(outline.begin(), outline.end());
  polygon.half = Vec3(half, shape.spin ? half.x : shape.depth * scale.z / 2);
  if (shape.spin) return;
  polygon.rounding = static_cast<float>(std::min({rounding_m, area_of(outline) / perimeter, double{polygon.half.z}}));
}

Primitive sized(const Shape& shape, const Vec3& scale, double rounding_m) {
  using Kind = Primitive::Kind;
  Primitive made;
  made.half = Vec3(shape.radius, shape.height / 2, shape.radius) * scale;
  if (shape.kind == Shape::Kind::sphere) {
    made = {Kind::sphere, scale * shape.radius};
  } else if (shape.kind == Shape::Kind::torus) {
    const double tube = (shape.outer_radius - shape.inner_radius) / 2;
    made = {Kind::torus, Vec3(shape.inner_radius + tube, tube, 0) * scale};
  } else if (shape.kind == Shape::Kind::cone) {
    made.kind = Kind::spun;
    shape_cone(made, shape.radius * scale.x, shape.height * scale.y, rounding_m);
  } else if (shape.kind == Shape::Kind::polygon) {
    made.kind = shape.spin ? Kind::spun : Kind::extruded;
    shape_polygon(made, shape, scale, rounding_m);
  } else {
    made.kind = shape.kind == Shape::Kind::box ? Kind::box : Kind::cylinder;
    if (made.kind == Kind::box) made.half = shape.size * scale / 2.0;
    made.rounding = std::min({static_cast<float>(rounding_m), made.half.x, made.half.y, made.half.z});
  }
  return made;
}

}  // namespace

Primitive make_primitive(const Shape& shape, const Transform& transform, const Whitebox& whitebox, bool crisp) {
  const Vec3 scale = scale_taken(shape, transform.basis);
  const Mat3 rest(transform.basis[0] / scale.x, transform.basis[1] / scale.y, transform.basis[2] / scale.z);
  Primitive made = sized(shape, scale, crisp ? 0 : whitebox.rounding_m);
  const bool is_extruded = made.kind == Primitive::Kind::extruded;
  made.origin = transform * Vec3(0, 0, is_extruded ? -shape.depth / 2 : 0);
  made.to_local = glm::inverse(rest);
  made.stretch = {1 / most_growth(made.to_local), most_growth(rest)};
  made.crisp = crisp;
  made.swell = static_cast<float>(whitebox.voxel_m / 400);

  Vec3 half = made.half;
  if (made.kind == Primitive::Kind::torus) half = {half.x + half.y, half.y, half.x + half.y};
  if (is_extruded) {
    for (const glm::vec2& corner : made.outline) {
      for (const double z : {-half.z, half.z}) made.bounds.include(made.origin + rest * Vec3(corner, z));
    }
  } else {
    for (const Vec3& corner : box_polytope(half * 2.0).points) made.bounds.include(made.origin + rest * corner);
  }

  Fingerprint print;
  print.add(static_cast<int>(made.kind), made.half.x, made.half.y, made.half.z, made.rounding, crisp);
  for (const Vec3& vector : {made.origin, rest[0], rest[1], rest[2]}) print.add(vector.x, vector.y, vector.z);
  for (const glm::vec2& corner : made.outline) print.add(corner.x, corner.y);
  made.print = print.value();
  return made;
}

}  // namespace underfoot
