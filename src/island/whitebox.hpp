#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "underfoot/base/math.hpp"

namespace underfoot {

inline constexpr double whitebox_limit_shapes = 4096;
/// In one polygon.
inline constexpr double whitebox_limit_corners = 1024;
/// No shape reaches further than this from the whitebox's origin.
inline constexpr double whitebox_limit_voxels = 100'000;

enum class Operation : std::uint8_t { unite, subtract, intersect };

/// One node of a CSG tree. Its children are combined with it in order, and the result with what came before it.
struct Shape {
  enum class Kind : std::uint8_t { box, sphere, cylinder, cone, torus, polygon, group };

  Kind kind = Kind::box;
  Operation operation = Operation::unite;
  /// What messages call it. Without one they give its place in the tree.
  std::string name;
  /// In its parent's space. It may mirror, stretch and shear.
  Transform transform;
  /// It and its children keep clear of rounding, blur and noise.
  bool crisp = false;

  /// Of a box.
  Vec3 size{1};
  /// Of a sphere, or of an upright cylinder or cone. A cone points up.
  double radius = 0.5;
  double height = 2;
  /// Of a torus, which lies flat.
  double inner_radius = 0.5;
  double outer_radius = 1;
  /// Of a polygon, in its x and y. It is extruded by `depth` along -z, or else spun once round y.
  std::vector<Vec2> points;
  double depth = 1;
  bool spin = false;

  std::vector<Shape> children;
};

struct BlurSettings {
  int passes = 1;
  /// In voxels. A pass averages a cube of twice this and one a side.
  int radius = 1;
  /// How much of the average a pass takes, from 0 to 1.
  double weight = 1;
};

/// Perlin noise. Frequencies are in features a metre, along each axis.
template <typename Amplitude>
struct NoiseSettings {
  Amplitude amplitude_m;
  Vec3 frequency;
};

/// What a finished island's vertex colours hold.
struct PaintSettings {
  /// How far ambient occlusion looks. 0 bakes none.
  double occlusion_m = 6;
  /// Each covers ground that is flatter than the low slope, and none that is steeper than the high one.
  Range dirt_deg{35, 65};
  Range sand_deg{5, 25};
};

struct HullSettings {
  /// How far the hulls may be from walkable ground.
  double tolerance_m = 0.1;
  int max_count = 256;
  int max_points = 64;
};

/// Everything that an island is made from.
struct Whitebox {
  std::uint64_t seed = 0;
  double voxel_m = 0.25;
  /// The radius of the shapes' edges. A thin shape gets less.
  double rounding_m = 0.25;
  BlurSettings blur;
  /// Moves the surface in and out, before the blur.
  NoiseSettings<double> density{0.06, Vec3(0.7)};
  /// Moves the shapes along each axis, before the blur.
  NoiseSettings<Vec3> offset{{0.4, 0.05, 0.4}, Vec3(0.25)};
  /// Moves the surface in and out, after the blur.
  NoiseSettings<double> strata{0.06, {0.15, 1.1, 0.15}};
  PaintSettings paint;
  HullSettings hulls;
  double density_kg_m3 = 2000;
  std::vector<Shape> shapes;
};

/// Throws an Error, at the file's key or the shape's name, for a bad value or a whitebox past a limit.
void validate(const Whitebox& whitebox);

}  // namespace underfoot
