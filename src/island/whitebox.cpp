#include "island/whitebox.hpp"

#include "island/shape_tree.hpp"
#include "underfoot/base/error.hpp"

namespace underfoot {
namespace {

constexpr Range length_m{1e-4, 1e6};
/// The blur of one block reads this many voxels round it at most.
constexpr double blur_limit_voxels = 40;

void require_each_within(const std::string& place, const Vec3& values, const Range& allowed) {
  for (int axis = 0; axis < 3; ++axis) require_within(place, values[axis], allowed);
}

template <typename Amplitude>
void validate_noise(const std::string& place, const NoiseSettings<Amplitude>& noise, double voxel_m) {
  require_each_within(place + ".amplitude_m", Vec3(noise.amplitude_m), {0, std::max(64 * voxel_m, 1.0)});
  require_each_within(place + ".frequency", noise.frequency, {0, 1000});
}

void validate_polygon(const Shape& shape, const std::string& place) {
  require_at_most(place + ".points", static_cast<double>(shape.points.size()), whitebox_limit_corners, "corners");
  for (const Vec2& point : shape.points) {
    if (shape.spin && point.x < 0)
      throw Error(place, "a corner of the polygon is across the axis that it spins round", "keep every x at 0 or more");
    require_within(place + ".points", point.x, {-length_m.high, length_m.high});
    require_within(place + ".points", point.y, {-length_m.high, length_m.high});
  }
  if (area_of(shape.points) < 1e-9)
    throw Error(place + ".points", "the polygon has no area", "give three or more corners, in order round it");
  require_within(place + ".depth", shape.depth, length_m);
}

void validate_shape(const Shape& shape, const std::string& place) {
  const Mat3& basis = shape.transform.basis;
  require_each_within(place + ".at", shape.transform.origin, {-world_limit_m, world_limit_m});
  const Vec3 scale(glm::length(basis[0]), glm::length(basis[1]), glm::length(basis[2]));
  const double least = std::min({scale.x, scale.y, scale.z});
  // Godot's editor keeps a scale of 0 as 0.00001.
  if (!(least > 2e-5 && std::abs(glm::determinant(basis)) > 1e-4 * scale.x * scale.y * scale.z)) {
    throw Error(place, "its scale is zero along an axis", "give it some size in every direction");
  }
  require_each_within(place + ".size", shape.size, length_m);
  require_within(place + ".radius", shape.radius, length_m);
  require_within(place + ".height", shape.height, length_m);
  require_within(place + ".inner_radius", shape.inner_radius, {0, length_m.high});
  require_within(place + ".outer_radius", shape.outer_radius, {shape.inner_radius + length_m.low, length_m.high});
  if (shape.kind == Shape::Kind::polygon) validate_polygon(shape, place);
}

std::size_t validate_shapes(const std::vector<Shape>& shapes, const std::string& list, int depth = 0) {
  if (!shapes.empty()) require_at_most("shapes", depth, 30, "levels of children", "nest less deeply");
  std::size_t count = shapes.size();
  for (std::size_t index = 0; index < shapes.size(); ++index) {
    const std::string place = place_of(shapes[index], list, index);
    validate_shape(shapes[index], place);
    count += validate_shapes(shapes[index].children, place + ".children", depth + 1);
  }
  return count;
}

}  // namespace

void validate(const Whitebox& whitebox) {
  require_within("voxel_m", whitebox.voxel_m, {0.001, 100});
  require_within("rounding_m", whitebox.rounding_m, {0, 1000});
  require_within("blur.passes", whitebox.blur.passes, {0, blur_limit_voxels});
  require_within("blur.radius", whitebox.blur.radius, {0, 10});
  require_at_most("blur", whitebox.blur.passes * whitebox.blur.radius, blur_limit_voxels,
                  "voxels of passes times radius", "use less blur, or larger voxels");
  require_within("blur.weight", whitebox.blur.weight, {0, 1});
  validate_noise("noise.density", whitebox.density, whitebox.voxel_m);
  validate_noise("noise.offset", whitebox.offset, whitebox.voxel_m);
  validate_noise("noise.strata", whitebox.strata, whitebox.voxel_m);
  require_within("paint.occlusion_m", whitebox.paint.occlusion_m, {0, 1000});
  require_within("paint.dirt_deg", whitebox.paint.dirt_deg, {0, 180});
  require_within("paint.sand_deg", whitebox.paint.sand_deg, {0, 180});
  require_within("hulls.tolerance_m", whitebox.hulls.tolerance_m, {0.001, 100});
  require_within("hulls.max_count", whitebox.hulls.max_count, {1, 4096});
  require_within("hulls.max_points", whitebox.hulls.max_points, {8, 256});
  require_within("density_kg_m3", whitebox.density_kg_m3, {0.001, 1e6});
  if (whitebox.shapes.empty()) throw Error("shapes", "the whitebox is empty", "add a box or another shape");
  require_at_most("shapes", static_cast<double>(validate_shapes(whitebox.shapes, "shapes")), whitebox_limit_shapes,
                  "shapes");
}

}  // namespace underfoot
