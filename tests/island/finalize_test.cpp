#include "island/finalize.hpp"

#include <gmock/gmock.h>

#include "geometry/hull.hpp"
#include "geometry/triangle_surface.hpp"
#include "island/misfit.hpp"
#include "island/textures.hpp"
#include "support/files.hpp"
#include "support/islands.hpp"

namespace underfoot::test {
namespace {

FinishedIsland finished(const Whitebox& whitebox, unsigned threads = 2) {
  Progress progress;
  return finalize(island_of(whitebox, threads), threads, progress);
}

Mesh all_hulls(const FinishedIsland& island) {
  Mesh all;
  for (const Polytope& hull : island.hulls) append_shape(all, convex_hull(hull.points).value());
  return all;
}

bool is_in_a_hull(const FinishedIsland& island, const Vec3& point) {
  return std::ranges::any_of(island.hulls, [&](const Polytope& hull) {
    return distance_outside(convex_hull(hull.points).value(), point) < 0;
  });
}

/// Drops rays on a 0.25 m grid, on the mesh and on the hulls.
void expect_hulls_fit(const Whitebox& whitebox) {
  const FinishedIsland island = finished(whitebox);
  const TriangleSurface ground(Mesh{.positions = island.mesh.positions, .indices = island.mesh.indices});
  const TriangleSurface hulls(all_hulls(island));
  const Rect bounds = ground.bounds().grown(2);
  std::vector<double> errors;
  double uncovered_m2 = 0;
  double stray_m2 = 0;
  for (int row = 0; row < bounds.size().y * 4; ++row) {
    for (int column = 0; column < bounds.size().x * 4; ++column) {
      const Vec2 at = bounds.min + Vec2(column, row) / 4.0;
      const GroundPoint mesh = ground.at(at);
      const GroundPoint hull = hulls.at(at);
      if (mesh.exists() && length_squared(mesh.gradient) <= squared_gradient(46)) {
        errors.push_back(hull.exists() ? std::abs(hull.height - mesh.height) : infinity);
        uncovered_m2 += hull.exists() ? 0 : 1.0 / 16;
      }
      if (!hull.exists() || hull.height - mesh.height <= 0.5) continue;
      const glm::vec3 floor(at.x, hull.height, at.y);
      const auto is_near = [&](const glm::vec3& vertex) { return glm::dot(vertex - floor, vertex - floor) < 0.25F; };
      stray_m2 += std::ranges::any_of(island.mesh.positions, is_near) ? 0 : 1.0 / 16;
    }
  }
  std::ranges::sort(errors);
  const double error_m = errors.at(errors.size() * 95 / 100);
  std::cout << island.hulls.size() << " hulls: 95% within " << error_m << " m, " << stray_m2 << " m2 stray, "
            << uncovered_m2 << " m2 uncovered\n";
  EXPECT_LE(error_m, 0.15);
  EXPECT_LE(stray_m2, 1);
  EXPECT_LE(uncovered_m2, 1);
  EXPECT_LE(island.hulls.size(), 256);
  for (const Polytope& hull : island.hulls) EXPECT_LE(hull.points.size(), 64);
  EXPECT_EQ(std::ranges::count(island.warnings, "hulls", &Fault::place), 0);
}

/// A block with a shaft down it and a tunnel through it.
Whitebox pierced_block() {
  return {.shapes = {{.size = {16, 7, 10}},
                     {.kind = Shape::Kind::cylinder,
                      .operation = Operation::subtract,
                      .transform = {.origin = {-4, 0, 0}},
                      .radius = 1.5,
                      .height = 20},
                     {.operation = Operation::subtract, .transform = {.origin = {4, 0, 0}}, .size = {3, 3, 20}}}};
}

TEST(IslandHulls, FitEverySharedWhitebox) {
  if (!has_shared()) GTEST_SKIP();
  for (const char* name : {"slab_with_hole", "spire", "chiselled", "outpost", "big_island"}) {
    SCOPED_TRACE(name);
    expect_hulls_fit(shared_whitebox(name));
  }
}

TEST(IslandHulls, FitRandomWhiteboxes) {
  for_all(8,
          [](Random& random) { expect_hulls_fit({.seed = random.bits(), .shapes = random_whitebox(random).shapes}); });
}

TEST(IslandHulls, LeaveHolesAndTunnelsOpenAndFillTheRock) {
  const FinishedIsland island = finished(pierced_block());
  for (int step = -6; step <= 6; ++step) {
    EXPECT_FALSE(is_in_a_hull(island, {-4, step, 0})) << step;
    for (const double y : {-1.2, 0.0, 0.8}) EXPECT_FALSE(is_in_a_hull(island, {4, y, step})) << step << ", " << y;
  }
  Random random(1);
  int filled = 0;
  for (int point = 0; point < 40; ++point)
    filled += static_cast<int>(
        is_in_a_hull(island, {random.between(-1.5, 1.5), random.between(-3, 3), random.between(-4, 4)}));
  EXPECT_GE(filled, 38);
}

TEST(IslandHulls, LetAWalkerThroughAnyTunnelOrDoor) {
  for_all(10, [](Random& random) {
    const double width = random.between(1.3, 4);
    const double height = random.between(2.3, 4);
    const double length = random.chance(0.5) ? 1 : random.between(4, 20);
    const Transform turn{rotation_deg({0, random.chance(0.5) ? 0 : random.between(0, 90), 0})};
    const Whitebox whitebox{.seed = random.bits(),
                            .offset = {Vec3(0), Vec3(1)},
                            .shapes = {{.kind = Shape::Kind::group,
                                        .transform = turn,
                                        .children = {{.transform = {.origin = {0, 2.5, 0}}, .size = {14, 7, length}},
                                                     {.operation = Operation::subtract,
                                                      .transform = {.origin = {0, height / 2, 0}},
                                                      .size = {width, height, 30}},
                                                     {.transform = {.origin = {0, -1.5, 0}}, .size = {14, 3, 22}}}}}};
    const FinishedIsland island = finished(whitebox);
    for (const Polytope& polytope : island.hulls) {
      const Mesh hull = convex_hull(polytope.points).value();
      for (int point = 0; point < 300; ++point) {
        const double x = random.between(-1, 1) * (width / 2 - 0.3);
        const double y = random.between(0.4, 1.85);
        ASSERT_GT(distance_outside(hull, turn * Vec3(x, y, random.between(-1, 1) * (length / 2 + 1))), 0)
            << width << " by " << height;
      }
    }
  });
}

/// Whether the segment has a point in the convex mesh. Unlike a test of points, it finds a wall however thin.
bool meets(const Mesh& hull, const Vec3& from, const Vec3& to) {
  double enters = 0;
  double leaves = 1;
  for (std::size_t triangle = 0; triangle < hull.triangle_count(); ++triangle) {
    const double first = glm::dot(hull.face_normal(triangle), from - hull.corner(triangle, 0));
    const double last = glm::dot(hull.face_normal(triangle), to - hull.corner(triangle, 0));
    if (first > 0 && last > 0) return false;
    if (first > 0) enters = std::max(enters, first / (first - last));
    if (last > 0) leaves = std::min(leaves, first / (first - last));
  }
  return enters <= leaves;
}

/// A block with a cave of that width and height, which ends 8 m into its +z face.
Whitebox block_with_cave(double x, const Vec2& size) {
  return {.shapes = {{.size = {18, 12, 12}},
                     {.operation = Operation::subtract, .transform = {.origin = {x, 1, 3}}, .size = {size, 10}}}};
}

TEST(IslandHulls, PutNoThinWallAcrossACave) {
  const auto expect_open = [](const Whitebox& whitebox) {
    const Shape& cave = whitebox.shapes[1];
    int walls = 0;
    for (const Polytope& polytope : finished(whitebox).hulls) {
      const Mesh hull = convex_hull(polytope.points).value();
      for (const Vec3& share : {Vec3(0), Vec3(-0.2, -0.2, 0), Vec3(0.2, 0.2, 0)}) {
        const Vec3 middle = cave.transform.origin + cave.size * share;
        walls += static_cast<int>(meets(hull, middle + Vec3(0, 0, 5), middle - Vec3(0, 0, 4)));
      }
    }
    EXPECT_EQ(walls, 0) << cave.transform.origin.x << ": " << cave.size.x << " by " << cave.size.y;
  };
  expect_open(block_with_cave(-4, {3.5, 4}));
  for_all(8, [&](Random& random) {
    const double x = random.between(-5, 5);
    expect_open(block_with_cave(x, {random.between(2.5, 5), random.between(3, 5)}));
  });
}

TEST(IslandHulls, CountAWallBetweenTheirLinesAsBlocking) {
  const Columns columns(island_of(block_with_cave(-4, {3.5, 4}), 2).mesh(), 0.25);
  for (const double z : {1.0, 1.1, 1.2}) {
    const Polytope sheet = transformed(box_polytope({4, 4, 0.02}), {.origin = {-4, 1, z}});
    EXPECT_GT(measure_fit(columns, std::array{convex_hull(sheet.points).value()}, 0.1).blocked_m2, 5) << z;
  }
}

TEST(IslandHulls, FollowTheirSettingsAndReportAMiss) {
  Whitebox whitebox = pierced_block();
  whitebox.hulls = {0.1, 2, 12};
  const FinishedIsland coarse = finished(whitebox);
  ASSERT_EQ(coarse.hulls.size(), 2);
  EXPECT_LE(coarse.hulls[0].points.size(), 12);
  ASSERT_EQ(coarse.warnings.size(), 1);
  EXPECT_THAT(coarse.warnings[0].text(), testing::HasSubstr("invisible floor; raise max_count"));
  EXPECT_GT(coarse.fit.blocked_m2 + coarse.fit.stray_m2, 5);
  whitebox.hulls = {0.5};
  EXPECT_LT(finished(whitebox).hulls.size(), finished(pierced_block()).hulls.size());
}

TEST(IslandFinalize, IsTheSameOnAnyThreads) {
  const FinishedIsland one = finished(pierced_block(), 1);
  const FinishedIsland three = finished(pierced_block(), 3);
  EXPECT_TRUE(one.mesh.colors == three.mesh.colors && all_hulls(one).positions == all_hulls(three).positions);
}

TEST(IslandFinalize, GivesVolumeMassAndCentre) {
  Whitebox whitebox =
      bare_whitebox({{.size = {4, 2, 2}}, {.transform = {.origin = {10, 5, 0}}, .size = {4, 6, 2}}}, 0.11);
  whitebox.density_kg_m3 = 1500;
  const FinishedIsland island = finished(whitebox);
  EXPECT_NEAR(island.volume_m3, 64, 0.7);
  EXPECT_DOUBLE_EQ(island.mass_kg, island.volume_m3 * 1500);
  EXPECT_LT(glm::distance(island.centre_of_mass, Vec3(7.5, 3.75, 0)), 0.03);
}

TEST(IslandFinalize, BakesColoursUvsTangentsAndLevels) {
  const FinishedIsland island = finished(pierced_block());
  const Mesh& mesh = island.mesh;
  const auto color_near = [&](const glm::vec3& at) {
    return mesh.colors[std::ranges::min_element(mesh.positions, {},
                                                [&](const glm::vec3& each) { return glm::distance(each, at); }) -
                       mesh.positions.begin()];
  };
  EXPECT_GT(color_near({0, 3.5, 3}).r, 0.95);
  EXPECT_LT(color_near({4, -1.5, 0}).r, 0.65);
  EXPECT_GT(color_near({0, 3.5, 3}).g * color_near({0, 3.5, 3}).b, 0.8);
  EXPECT_EQ(color_near({0, 0, 5}).g + color_near({0, -3.5, 3}).b, 0);
  Range alpha{1, 0};
  for (std::size_t vertex = 0; vertex < mesh.positions.size(); ++vertex) {
    ASSERT_EQ(glm::clamp(mesh.colors[vertex], 0.F, 1.F), mesh.colors[vertex]);
    ASSERT_EQ(mesh.uvs[vertex], glm::vec2(mesh.positions[vertex].x, mesh.positions[vertex].z));
    ASSERT_NEAR(glm::length(glm::cross(glm::vec3(mesh.tangents[vertex]), mesh.normals[vertex])), 1, 1e-4);
    if (std::abs(mesh.normals[vertex].y) > 0.9) {
      ASSERT_GT(mesh.tangents[vertex].x, 0.8);
    }
    alpha = {std::min<double>(alpha.low, mesh.colors[vertex].a), std::max<double>(alpha.high, mesh.colors[vertex].a)};
  }
  EXPECT_GT(alpha.high - alpha.low, 0.3);
  ASSERT_EQ(island.levels.size(), 3);
  for (const CoarseLod& level : island.levels)
    EXPECT_NEAR(volume_of(with_indices(mesh, level.indices)) / island.volume_m3, 1, 0.08);
  EXPECT_LT(island.levels.back().indices.size(), mesh.indices.size() / 30);
}

TEST(IslandFinalize, CanBeCancelledAtEveryStage) {
  for (const std::string stage : {"sampling", "meshing", "painting", "making levels", "fitting hulls"}) {
    Progress progress([&](std::string_view now, double /*done*/) {
      if (now == stage) progress.cancel();
    });
    EXPECT_THROW(finalize(Island(pierced_block(), 2, progress), 2, progress), Cancelled) << stage;
  }
}

TEST(IslandTextures, TileAndHoldFourFrequencies) {
  const IslandTextures made = make_island_textures(512, 3, 2);
  double finer = 0;
  for (int channel = 0; channel < 4; ++channel) {
    const auto change = [&](const Grid<IslandTextures::Texel>& map, int from, int to) {
      double sum = 0;
      for (int at = 0; at < 512; ++at)
        sum += std::abs(map.at(from, at)[channel] - map.at(to, at)[channel]) +
               std::abs(map.at(at, from)[channel] - map.at(at, to)[channel]);
      return sum;
    };
    for (const auto* map : {&made.noise, &made.normals})
      EXPECT_LE(change(*map, 511, 0), 1.5 * change(*map, 0, 1) + 1) << channel;
    EXPECT_GT(change(made.noise, 100, 101), 1.5 * finer);
    finer = change(made.noise, 100, 101);
  }
  EXPECT_NE(made.noise.values, make_island_textures(512, 4, 2).noise.values);
  EXPECT_THAT(error_of([] { make_island_textures(8192, 0, 1); }), testing::HasSubstr("texture_size"));
}

}  // namespace
}  // namespace underfoot::test
