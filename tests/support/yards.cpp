#include "support/yards.hpp"

#include "geometry/plan.hpp"
#include "world/world_solids.hpp"

namespace underfoot {

std::ostream& operator<<(std::ostream& out, const Path& path) {
  out << "\n" << path.length_m << " m by " << path.links.size() << " links:";
  for (const Vec3& point : path.points) out << " " << point.x << "," << point.y << "," << point.z;
  return out;
}

namespace test {

Polytope block(const Vec3& size, const Vec3& foot, double yaw_deg) {
  return transformed(box_polytope(size), {rotation_deg({0, yaw_deg, 0}), foot + upward * (size.y / 2)});
}

void add_pen(NavScene& scene, const Vec3& middle, double side_m) {
  for (const double offset : {-side_m / 2, side_m / 2}) {
    scene.solids.push_back({block({1, 4, side_m + 1}, middle + Vec3(offset, 0, 0))});
    scene.solids.push_back({block({side_m + 1, 4, 1}, middle + Vec3(0, 0, offset))});
  }
}

TiledLevel on_flat_ground(const NavScene& scene, const Rect& bounds, double tile_m) {
  return level_of({.ground = Ground(), .scenes = {std::make_shared<const NavScene>(scene)}}, bounds, tile_m);
}

NavScene random_yard(Random& random) {
  NavScene scene;
  add_pen(scene, Vec3(0), 40);
  const bool is_on_grid = random.chance(0.5);
  const auto snap = [&](double value) { return is_on_grid ? std::round(value) : value; };
  const auto any_point = [&] { return Vec3(snap(random.between(-18, 18)), 0, snap(random.between(-18, 18))); };
  for (int count = 20 + random.below(50); count > 0; --count) {
    const Vec3 size(2 * snap(random.between(1, 5)), 3, 2 * snap(random.between(0.6, 1.2)));
    const Polytope wall = block(size, any_point(), is_on_grid ? 90 * random.below(2) : random.between(0, 180));
    if (scene.gates.size() < 4) {
      scene.gates.push_back({std::to_string(scene.gates.size()), {wall}});
    } else {
      scene.solids.push_back({wall});
    }
  }
  for (int count = random.below(3); count > 0; --count) {
    // An end may lie on a wall's face, but not on its corner, from which a whole arc is equally near.
    const Vec3 off_corners(0.5, 0, 0);
    const Vec3 entrance = any_point() + off_corners;
    scene.links.push_back({LinkKind::teleporter, "", {entrance, entrance}, any_point() + off_corners});
  }
  return scene;
}

double plan_length(const Path& path) {
  double length = 0;
  for (std::size_t index = 1; index < path.points.size(); ++index)
    length += plan_distance(path.points[index - 1], path.points[index]);
  return length;
}

}  // namespace test
}  // namespace underfoot
