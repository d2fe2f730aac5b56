#include "piece/pose.hpp"

#include "geometry/polygon.hpp"

namespace underfoot {
namespace {

/// The corners of the piece's solids, or of its footprint and height if it has none.
Polytope body_of(const Piece& piece) {
  if (piece.collision.empty()) {
    return transformed(cylinder_polytope(piece.footprint_m, piece.height_m), {.origin = {0, piece.height_m / 2, 0}});
  }
  Polytope body;
  for (const Polytope& solid : polytopes_of(piece)) {
    body.points.insert(body.points.end(), solid.points.begin(), solid.points.end());
  }
  return body;
}

Pose measure(const Polytope& body, const Transform& transform) {
  const Polytope posed = transformed(body, transform);
  const Box bounds = bounds_of(posed.points);
  const double ankle = bounds.min.y + bounds.size().y / 4;
  Pose pose{.transform = transform, .extent_m = {std::min(bounds.min.y, 0.0), std::max(bounds.max.y, 0.0)}};
  for (const Vec3& point : posed.points) {
    // Rounded, so that a cylinder's corners give back its radius.
    const double reach = round_to(glm::length(flatten(point)), 1e9);
    pose.radius_m = std::max(pose.radius_m, reach);
    if (point.y <= ankle) pose.foot_radius_m = std::max(pose.foot_radius_m, reach);
  }
  return pose;
}

Pose rolled(const Polytope& body, const Vec3& degrees) {
  const Mat3 roll = rotation_deg(degrees);
  const Box bounds = bounds_of(transformed(body, {roll}).points);
  return measure(body, {roll, -Vec3(bounds.centre().x, bounds.min.y, bounds.centre().z)});
}

}  // namespace

std::array<Pose, pose_count> poses_of(const Piece& piece) {
  const Polytope body = body_of(piece);
  Pose built = measure(body, {});
  built.radius_m = std::max(built.radius_m, piece.footprint_m);
  built.extent_m.high = std::max(built.extent_m.high, piece.height_m);
  return {built, rolled(body, {90, 0, 0}), rolled(body, {-90, 0, 0}), rolled(body, {0, 0, 90}),
          rolled(body, {0, 0, -90})};
}

}  // namespace underfoot
