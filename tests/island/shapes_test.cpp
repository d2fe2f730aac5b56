#include <gmock/gmock.h>

#include "geometry/hull.hpp"
#include "island/island_state.hpp"
#include "island/lint.hpp"
#include "support/islands.hpp"

namespace underfoot::test {
namespace {

using Kind = Shape::Kind;
using testing::HasSubstr;

bool is_in_polygon(const std::vector<Vec2>& points, const Vec2& at) {
  double turned = 0;
  for (std::size_t index = 0; index < points.size(); ++index) {
    const Vec2 a = points[index] - at;
    const Vec2 b = points[(index + 1) % points.size()] - at;
    turned += std::atan2(a.x * b.y - a.y * b.x, glm::dot(a, b));
  }
  return std::abs(turned) > 3;
}

bool is_in_own(const Shape& shape, const Vec3& at) {
  const double out = glm::length(flatten(at));
  const double tube = (shape.outer_radius - shape.inner_radius) / 2;
  switch (shape.kind) {
    case Kind::box:
      return glm::all(glm::lessThan(glm::abs(at), shape.size / 2.0));
    case Kind::sphere:
      return glm::length(at) < shape.radius;
    case Kind::cylinder:
      return out < shape.radius && std::abs(at.y) < shape.height / 2;
    case Kind::cone:
      return at.y > -shape.height / 2 && out < shape.radius * (0.5 - at.y / shape.height);
    case Kind::torus:
      return std::hypot(out - shape.inner_radius - tube, at.y) < tube;
    case Kind::polygon:
      return shape.spin ? is_in_polygon(shape.points, {out + 1e-9, at.y})
                        : at.z < 0 && at.z > -shape.depth && is_in_polygon(shape.points, Vec2(at));
    default:
      return false;
  }
}

bool is_in(const std::vector<Shape>& shapes, const Vec3& point, bool so_far = false) {
  for (const Shape& shape : shapes) {
    const Vec3 at = glm::inverse(shape.transform.basis) * (point - shape.transform.origin);
    const bool own = is_in(shape.children, at, is_in_own(shape, at));
    so_far = shape.operation == Operation::unite ? so_far || own
                                                 : so_far && own == (shape.operation == Operation::intersect);
  }
  return so_far;
}

double top_of(const Island& island, const Vec2& at) { return crossings_of(island.mesh(), at).at(0).first; }

Shape box_at(const Vec3& at, const Vec3& size, Operation operation = Operation::unite) {
  return {.operation = operation, .transform = {.origin = at}, .size = size};
}

TEST(IslandShapes, HoldTheVoxelsThatPlainCsgDoes) {
  for_all(40, [](Random& random) {
    const Whitebox whitebox = bare_whitebox(random_whitebox(random).shapes, 0.3);
    const Island island = island_of(whitebox);
    Occupancy occupancy(island);
    int wrong = 0;
    for_each_between(VoxelIndex(-16), VoxelIndex(16), [&](const VoxelIndex& voxel) {
      const auto agrees = [&](const Vec3& nudge) {
        return is_in(whitebox.shapes, Vec3(voxel) * 0.3 + nudge) == occupancy.contains(voxel);
      };
      wrong += static_cast<int>(!agrees(Vec3(0)) && std::ranges::none_of(sphere_polytope(0.005).points, agrees));
    });
    EXPECT_EQ(wrong, 0);
    EXPECT_EQ(manifold_fault(island.mesh()), "");
  });
}

TEST(IslandShapes, HaveTheirVolumes) {
  constexpr double pi = std::numbers::pi;
  const std::vector<std::pair<Shape, double>> cases{
      {{.size = {3, 2, 4}}, 24},
      {{.kind = Kind::sphere, .radius = 2}, 32 * pi / 3},
      {{.kind = Kind::cylinder, .radius = 2, .height = 3}, 12 * pi},
      {{.kind = Kind::cone, .radius = 2, .height = 3}, 4 * pi},
      {{.kind = Kind::torus, .inner_radius = 1, .outer_radius = 3}, 4 * pi * pi},
      {{.kind = Kind::polygon, .points = {{0, 0}, {4, 0}, {4, 2}, {2, 2}, {2, 4}, {0, 4}}, .depth = 2}, 24},
      {{.kind = Kind::polygon, .points = {{0, 0}, {2, 0}, {2, 3}, {0, 3}}, .spin = true}, 12 * pi}};
  for (auto [shape, volume] : cases) {
    shape.transform.basis = rotation_deg({20, 30, 40}) * Mat3(-2, 0, 0, 0, 0.75, 0, 0, 0, 1);
    EXPECT_NEAR(volume_of(island_of(bare_whitebox({shape}, 0.1)).mesh()) / (1.5 * volume), 1, 0.01)
        << static_cast<int>(shape.kind);
  }
}

TEST(IslandMesh, IsManifoldWhereVoxelsTouchOnlyDiagonally) {
  for_all(20, [](Random& random) {
    std::vector<Shape> cubes;
    const double share = random.between(0.3, 0.75);
    for_each_between(VoxelIndex(-4), VoxelIndex(3), [&](const VoxelIndex& voxel) {
      if (random.chance(share)) cubes.push_back(box_at(Vec3(voxel), Vec3(random.between(0.5, 1.5))));
    });
    EXPECT_EQ(manifold_fault(island_of(bare_whitebox(cubes, 1)).mesh()), "");
  });
}

TEST(IslandDefaults, KeepAThinSlabAndItsTop) {
  for_all(12, [](Random& random) {
    const double y = random.between(-1, 1);
    const Island island = island_of({.seed = random.bits(), .shapes = {box_at({0, y, 0}, {10, 1, 10})}});
    EXPECT_NEAR(volume_of(island.mesh()), 100, 18);
    for (int ray = 0; ray < 40; ++ray)
      EXPECT_NEAR(top_of(island, random.within(Rect::around({0, 0}, 4))), y + 0.5, 0.2);
  });
}

TEST(IslandDefaults, KeepMostOfAWallOrFlagIt) {
  const Shape slab = box_at({0, -1, 0}, {12, 2, 12});
  const double bare_m3 = volume_of(island_of({.shapes = {slab}}).mesh());
  for (const double thickness : {0.2, 0.3, 0.4, 0.5, 0.75, 1.0}) {
    const Island island = island_of({.shapes = {slab, box_at({0, 1, 0.06}, {8, 4, thickness})}});
    const double kept = (volume_of(island.mesh()) - bare_m3) / (8 * 3 * thickness);
    Progress progress;
    EXPECT_GT(kept, thickness >= 0.75 ? 0.75 : (lint(island, 1, progress).empty() ? 0.1 : -1)) << thickness;
  }
}

TEST(IslandNoise, FollowsTheSeed) {
  const std::vector<Shape> slab{{.size = {6, 2, 6}}};
  for (int layer = 0; layer < 3; ++layer) {
    Whitebox whitebox = bare_whitebox(slab);
    *std::array{&whitebox.density.amplitude_m, &whitebox.offset.amplitude_m.y, &whitebox.strata.amplitude_m}[layer] =
        0.2;
    const Island first = island_of(whitebox);
    ++whitebox.seed;
    EXPECT_NE(first.mesh().positions, island_of(whitebox, 1, &first).mesh().positions) << layer;
  }
}

TEST(IslandShapes, ACrispPadIsFlatUnderHeavyBlurAndNoise) {
  for (const double pad_top : {2.0, 2.4}) {
    Shape pad = box_at({0, pad_top - 0.3, 0}, {4, 0.6, 4});
    pad.crisp = true;
    const Island island =
        island_of({.blur = {4, 3}, .strata = {0.3, Vec3(0.4)}, .shapes = {{.size = {20, 4, 20}}, pad}});
    Random random(1);
    double roughest = 0;
    for (int ray = 0; ray < 30; ++ray) {
      EXPECT_NEAR(top_of(island, random.within(Rect::around({0, 0}, 1.5))), pad_top, 0.003);
      roughest = std::max(roughest, std::abs(top_of(island, random.within({{4, -7}, {7, 7}})) - 2));
    }
    EXPECT_GT(roughest, 0.05);
  }
}

TEST(IslandShapes, ThatOnlyTouchLeaveNoSlitAndAFlushCutLeavesNoSkin) {
  Shape crisp{.kind = Kind::group, .crisp = true};
  crisp.children = {box_at({0, 0, 0}, Vec3(4)), box_at({0, 3, 0}, {4, 2, 4}),
                    box_at({1, 3, 1}, {1, 2, 1}, Operation::subtract)};
  for (const Whitebox& whitebox : {Whitebox{.shapes = {crisp}}, bare_whitebox(crisp.children)}) {
    const Island island = island_of(whitebox);
    EXPECT_EQ(crossings_of(island.mesh(), {-1.03, -0.91}).size(), 2);
    EXPECT_NEAR(top_of(island, {1.03, 1.07}), 2, 0.01);
  }
}

TEST(IslandShapes, ALargeCrispOneCostsOnlyItsSurface) {
  EXPECT_LT(island_of({.voxel_m = 0.5, .shapes = {{.crisp = true, .size = Vec3(140)}}}).blocks_meshed(),
            10 * 10 * 10 - 5 * 5 * 5);
}

TEST(IslandLinter, FlagsShapesThatChangeNothingOrVanish) {
  const Operation subtract = Operation::subtract;
  Whitebox whitebox{.blur = {3, 2},
                    .shapes = {box_at({0, 0, 0}, {12, 6, 12}), box_at({0, 0, 0}, Vec3(2)),
                               box_at({20, 0, 0}, Vec3(2), subtract), box_at({0, 9, 0}, {4, 0.3, 4}),
                               box_at({6, 3, 0}, Vec3(4), subtract), box_at({0, 0, 0}, Vec3(60), Operation::intersect),
                               box_at({-6, 3, 0}, Vec3(4)), box_at({0, 12.12, 0}, {4, 0.05, 4})}};
  whitebox.shapes[3].name = "Plank";
  Progress progress;
  std::vector<std::string> flags;
  for (const Fault& fault : lint(island_of(whitebox), 2, progress))
    flags.push_back(fault.place + fault.problem.substr(9, 9));
  EXPECT_THAT(flags, testing::ElementsAre("shapes[1] changes ", "shapes[2] changes ", "Plank vanishes",
                                          "shapes[5] changes ", "shapes[7] vanishes"));
}

TEST(IslandFaults, AreNamed) {
  const auto fault = [](std::vector<Shape> shapes) {
    return error_of([&] { island_of({.shapes = std::move(shapes)}); });
  };
  EXPECT_THAT(fault({}), HasSubstr("the whitebox is empty"));
  EXPECT_THAT(fault({box_at(Vec3(0), Vec3(2), Operation::subtract)}), HasSubstr("nothing is left"));
  EXPECT_THAT(fault({{.children = {{.transform = {Mat3(1, 0, 0, 0, 0, 0, 0, 0, 1)}}}}}),
              HasSubstr("shapes[0].children[0]: its scale is zero"));
  EXPECT_THAT(fault({{.name = "Ledge", .size = {1, 0, 1}}}), HasSubstr("Ledge.size"));
  EXPECT_THAT(fault({{.kind = Kind::polygon, .points = {{0, 0}, {1, 1}, {2, 2}}}}), HasSubstr("no area"));
  EXPECT_THAT(fault({{.size = {900, 4, 900}}}), HasSubstr("limit of 8,192 blocks"));
  EXPECT_THAT(fault({{.size = Vec3(20'000)}}), HasSubstr("limit of 8,192 blocks"));
  EXPECT_THAT(fault({box_at({1e6, 0, 0}, Vec3(2))}), HasSubstr("100,000 voxels"));
}

}  // namespace
}  // namespace underfoot::test
