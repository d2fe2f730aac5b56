#include "support/rough_worlds.hpp"

#include "support/worlds.hpp"
#include "terrain/water.hpp"

namespace underfoot::test {

RoughWorld::RoughWorld(Random& random) : bounds(Rect::around(random.within(Rect::around({0, 0}, 3000)), 20)) {
  const Vec2 waves(random.between(0.1, 0.4), random.between(0.1, 0.4));
  const double swell_m = random.between(0.5, 5);
  Grid<float> heights(41, 41);
  for (int row = 0; row < heights.rows; ++row) {
    for (int column = 0; column < heights.columns; ++column) {
      heights.at(column, row) = static_cast<float>(
          swell_m * std::sin(column * waves.x + 0.1 * row) * std::cos(row * waves.y) + random.between(0, 0.05));
    }
  }
  Progress progress;
  solids.ground = Ground(Heightfield(std::move(heights), bounds)).watered({.river_catchment_m2 = 1e12}, progress);

  ScatterInput input = dense_rocks({boulder("low", 1.2, 0.3), boulder("tall", 1, 2.5)});
  input.seed = random.bits();
  input.surface = solids.ground->surface();
  solids.scatters = {{Scatter(input)}};
  NavScene built;
  for (int index = 0; index < 8; ++index) {
    const Vec3 size(random.between(1, 14), index == 0 ? 0.3 : random.between(0.4, 6), random.between(0.3, 4));
    const Transform place{rotation_deg({0, random.between(0, 360), 0}),
                          any_point(random) + Vec3(0, index == 0 ? 2.2 : 0, 0)};
    const Polytope crate = transformed(box_polytope(size), place);
    if (std::ranges::all_of(crate.points, [&](const Vec3& corner) { return bounds.contains(flatten(corner)); }))
      built.solids.push_back({crate});
  }
  solids.scenes = {std::make_shared<const NavScene>(std::move(built))};
  agent = {
      .radius_m = random.between(0.2, 0.8), .step_m = random.between(0.2, 0.6), .slope_deg = random.between(30, 45)};
}

Vec3 RoughWorld::any_point(Random& random) const {
  const Vec2 at = random.within(bounds.grown(-2));
  return {at.x, solids.ground->surface()->at(at).height, at.y};
}

WholeMesh::WholeMesh(const RoughWorld& world) {
  Progress progress;
  const Rect all = world.bounds.grown(4);
  navigation = std::make_shared<const Navigation>(
      build_navigation(whole_scene(level_of(world.solids, all, 16), all), 1, progress));
  mesh = std::make_shared<const NavMesh>(fit_agent(*navigation, world.agent, 1, progress));
}

}  // namespace underfoot::test
