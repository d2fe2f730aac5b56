#include "rock/quarry.hpp"

#include "geometry/polygon.hpp"

namespace underfoot::rock {
namespace {

/// Its y is `up`.
Mat3 axes_round(const Vec3& up) {
  const Vec3 side = glm::normalize(glm::cross(up, std::abs(up.x) < 0.8 ? Vec3(1, 0, 0) : Vec3(0, 0, 1)));
  return {side, up, glm::cross(side, up)};
}

/// The corners of all that is behind the planes, which is within `reach` of the origin.
Polytope behind(std::span<const Plane> planes, double reach) {
  Polytope shape;
  for (const Plane& plane : planes) {
    const Transform face{axes_round(plane.normal) * reach, plane.normal * plane.offset};
    Polygon polygon{face * Vec3(-1, 0, -1), face * Vec3(-1, 0, 1), face * Vec3(1, 0, 1), face * Vec3(1, 0, -1)};
    for (const Plane& other : planes) clip(polygon, other);
    shape.points.insert(shape.points.end(), polygon.begin(), polygon.end());
  }
  return shape;
}

/// A box that stands in for all that `plane` faces, within `reach` of `near`.
Shape chip(const Plane& plane, const Vec3& near, double reach) {
  const Vec3& up = plane.normal;
  return {.operation = Operation::subtract,
          .transform = {axes_round(up), near + up * (reach - plane.distance_to(near))},
          .size = Vec3(2 * reach)};
}

}  // namespace

Vec3 Quarry::within(const Vec3& reach) {
  Vec3 point;
  for (int axis = 0; axis < 3; ++axis) point[axis] = between(-reach[axis], reach[axis]);
  return point;
}

void Quarry::keep(Shape shape, std::vector<Plane> sides, double reach) {
  for (const Shape& struck : shape.children) {
    sides.push_back(Plane::through(struck.transform * Vec3(0, -struck.size.y / 2, 0), struck.transform.basis[1]));
  }
  sides.push_back({Vec3(0, -1, 0) * shape.transform.basis, shape.transform.origin.y});
  blocks.push_back(transformed(behind(sides, reach), shape.transform));
  shapes.push_back(std::move(shape));
}

void Quarry::add(const Block& block) {
  Shape shape{.transform = {rotation_deg(block.turn_deg), block.at}, .size = block.size};
  const Vec3 half = block.size / 2.0;
  // `facing` and `offset` are in the space where the block reaches 1 along each axis.
  const auto strike = [&](const Vec3& facing, double offset) {
    const double length = glm::length(facing / half);
    shape.children.push_back(chip({facing / half / length, offset / length}, Vec3(0), glm::length(block.size)));
  };
  const int count =
      block.chips > 0 ? block.chips : static_cast<int>((19 - 4 * block.squareness) * (0.4 + 0.6 * facets_));
  const Mat3 turn = rotation_deg(within(Vec3(180)));
  for (int index = 0; index < count; ++index) {
    // Along a Fibonacci spiral, so that no side is missed.
    const double y = 1 - (2 * index + 1.0) / count;
    const SinCos round = sin_cos_deg(index * 137.507764);
    const Vec3 even(round.cos * std::sqrt(1 - y * y), y, round.sin * std::sqrt(1 - y * y));
    const Vec3 facing = glm::normalize(turn * even + within(Vec3(0.22)));
    const double to_corner = std::abs(facing.x) + std::abs(facing.y) + std::abs(facing.z);
    strike(facing, Range{1, to_corner}.at(block.squareness) * between(block.chips > 0 ? 0.93 : 0.76, 0.98));
  }
  for (int side = 0; side < 5 && block.taper > 0; ++side) {
    const SinCos round = sin_cos_deg(side * 72 + between(-18, 18) + block.turn_deg.y);
    strike({round.cos, block.taper / 2, round.sin}, 1.08 - block.taper / 2);
  }
  std::vector<Plane> sides;
  sides.reserve(6);
  for (int axis = 0; axis < 6; ++axis) sides.push_back({Mat3(axis < 3 ? 1 : -1)[axis % 3], half[axis % 3]});
  keep(std::move(shape), std::move(sides), glm::length(block.size));
}

void Quarry::add_column(const Vec2& at, double radius, double height) {
  // A polygon is drawn out along its -z, which this turns downward.
  Shape shape{.kind = Shape::Kind::polygon,
              .transform = {rotation_deg({-90, 0, 0}), {at.x, height, at.y}},
              .depth = height + radius};
  for (int corner = 0; corner < 6; ++corner) {
    const SinCos round = sin_cos_deg(corner * 60 + 30 + between(-9, 9));
    shape.points.push_back(Vec2(round.cos, round.sin) * (radius * between(0.94, 1.06)));
  }
  const Vec3 top = glm::normalize(Vec3(0, 0, 1) + within({0.16, 0.16, 0}));
  shape.children.push_back(chip({top, -0.2 * radius}, Vec3(0), 2 * radius));
  const Vec3 corner = glm::normalize(Vec3(0, 0, 0.7) + within({1, 1, 0}));
  shape.children.push_back(chip({corner, between(0.25, 0.6) * radius}, Vec3(0), 3 * radius));
  std::vector<Plane> sides{{{0, 0, 1}, 0}};
  for (std::size_t side = 0; side < 6; ++side) {
    const Vec2 along = shape.points[(side + 1) % 6] - shape.points[side];
    sides.push_back(Plane::through({shape.points[side], 0}, glm::normalize(Vec3(along.y, -along.x, 0))));
  }
  keep(std::move(shape), std::move(sides), 2 * (height + radius));
}

void Quarry::bore(std::vector<Vec2> outline, double depth) {
  shapes.push_back({.kind = Shape::Kind::polygon,
                    .operation = Operation::subtract,
                    .transform = {.origin = {0, 0, depth / 2}},
                    .points = std::move(outline),
                    .depth = depth});
}

void Quarry::cut(const Plane& plane, const Vec3& near, double reach) { shapes.push_back(chip(plane, near, reach)); }

}  // namespace underfoot::rock
