#include <gtest/gtest.h>

#include <numeric>
#include <queue>

#include "nav/modified_tiles.hpp"
#include "nav/nav_query.hpp"
#include "nav/path_index.hpp"
#include "nav/tile_builder.hpp"
#include "nav/tiles_on_demand.hpp"
#include "support/yards.hpp"
#include "underfoot/base/grid.hpp"

namespace underfoot::test {
namespace {

using enum Path::Outcome;
using CostAt = std::function<double(const Vec2&)>;

const Rect bounds = Rect::around({0, 0}, 24);

double cost_along(const Vec2& from, const Vec2& to, const CostAt& cost_at, double stride_m) {
  const int count = 1 + static_cast<int>(glm::distance(from, to) / stride_m);
  double sum = 0;
  for (int sample = 0; sample < count; ++sample) sum += cost_at(glm::mix(from, to, (sample + 0.5) / count));
  return sum / count * glm::distance(from, to);
}

/// The cheapest ways from the origin over a grid of 0.25 m, on which each point is joined to those in 48 directions.
Grid<double> costs_on_grid(const CostAt& cost_at) {
  constexpr int half = 88;
  Grid<double> fine(16 * half + 1, 16 * half + 1);
  for (int row = 0; row < fine.rows; ++row) {
    for (int column = 0; column < fine.columns; ++column)
      fine.at(column, row) = cost_at(Vec2(column, row) / 32.0 - 22.0);
  }
  const CostAt sampled = [&](const Vec2& point) {
    const glm::ivec2 sample = glm::round((point + 22.0) * 32.0);
    return fine.at(sample.x, sample.y);
  };
  Grid<double> least(2 * half + 1, 2 * half + 1, infinity);
  std::priority_queue<std::tuple<double, int, int>> queue;
  least.at(half, half) = 0;
  for (queue.emplace(0, half, half); !queue.empty();) {
    const auto [negative, column, row] = queue.top();
    queue.pop();
    for (int move = 0; move < 81 && -negative == least.at(column, row); ++move) {
      const glm::ivec2 to(column + move % 9 - 4, row + move / 9 - 4);
      if (std::gcd(to.x - column, to.y - row) != 1 || std::min(to.x, to.y) < 0 || std::max(to.x, to.y) > 2 * half)
        continue;
      if (least.at(to.x, to.y) < -negative) continue;
      const double cost = cost_along(Vec2(column, row) / 4.0 - 22.0, Vec2(to) / 4.0 - 22.0, sampled, 0.05) - negative;
      if (cost >= least.at(to.x, to.y)) continue;
      least.at(to.x, to.y) = cost;
      queue.emplace(-cost, to.x, to.y);
    }
  }
  return least;
}

void expect_within_two_percent(NavQuery& query, const CostAt& cost_at, Random& random) {
  const Grid<double> best = costs_on_grid(cost_at);
  for (int trip = 0; trip < 20; ++trip) {
    const glm::ivec2 end(8 + random.below(160), 8 + random.below(160));
    const Vec3 to(end.x / 4.0 - 22, 0, end.y / 4.0 - 22);
    if (glm::length(to) < 12 || best.at(end.x, end.y) == infinity || cost_at(flatten(to)) == infinity) continue;
    const Path path = query.find(Vec3(0), to);
    ASSERT_EQ(path.outcome, found);
    double cost = 0;
    // A path along the edge of cheaper ground is on that ground.
    const CostAt lenient = [&](const Vec2& point) {
      return std::min({cost_at(point + Vec2(0.002, 0)), cost_at(point + Vec2(-0.002, 0.002)), cost_at(point - 0.002)});
    };
    for (std::size_t index = 1; index < path.points.size(); ++index)
      cost += cost_along(flatten(path.points[index - 1]), flatten(path.points[index]), lenient, 0.01);
    EXPECT_LE(cost, best.at(end.x, end.y) * 1.02) << path;
  }
}

TEST(Costs, APathOverAreasAndRoundObstaclesIsWithinTwoPercentOfAFineGridsBest) {
  for_all(5, [](Random& random) {
    Progress progress;
    const AgentProfile agent{.costs = {{"Mud", 3}}};
    NavModifiers modifiers;
    std::vector<Prism> prisms;
    for (std::uint64_t key = 1; key <= 14; ++key) {
      const Vec3 foot(random.between(-16, 16), 0, random.between(-16, 16));
      const bool is_wall = key > 10 && glm::length(foot) > 7;
      const Polytope shape =
          block({random.between(2, is_wall ? 8 : 24), 2, random.between(2, 5)}, foot, random.between(0, 180));
      const NavVolume volume{is_wall ? NavVolume::Kind::obstacle : NavVolume::Kind::area,
                             {shape.points},
                             key % 3 == 0 ? "mud" : "",
                             random.between(0.5, 2)};
      modifiers.volumes[key] = std::make_shared<const NavVolume>(volume);
      prisms.push_back(is_wall ? Prism::round(shape.points, 0.4, {}, infinity)
                               : Prism::round(shape.points, 0, {}, key % 3 == 0 ? 3 : volume.cost));
    }
    const auto base =
        std::make_shared<const TiledNavMesh>(all_tiles(on_flat_ground({}, bounds, 16), agent, 1, progress));
    NavQuery query(with_modifiers(base, 0, modifiers));
    expect_within_two_percent(
        query,
        [&](const Vec2& point) {
          double cost = 0;
          for (const Prism& prism : prisms)
            cost = prism.is_over({point.x, 0, point.y}, 0) ? std::max(cost, prism.cost) : cost;
          return cost > 0 ? cost : 1;
        },
        random);
  });
}

TEST(Costs, APathOverBiomesRoadsAndWaterIsWithinTwoPercentOfAFineGridsBest) {
  for_all(5, [](Random& random) {
    const std::array<std::string, 2> biomes{"grass", "mud"};
    const Vec2 phases(random.between(0, 6), random.between(0, 6));
    const auto kind_at = [&](const Vec2& point) {
      const bool is_mud = std::sin(point.x / 3 + phases.x) + std::sin(point.y / 4 + phases.y) > 0.8;
      return GroundKind{0, &biomes[is_mud ? 1 : 0], std::abs(point.y - 8 * std::sin(point.x / 9 + phases.y)) < 2,
                        glm::distance(point, Vec2(10, -9)) < 6};
    };
    TiledLevel level = on_flat_ground({}, bounds, 16);
    level.scene_in = [&, plain = level.scene_in](const Rect& region) {
      TileScene scene = plain(region);
      scene.kind_at = kind_at;
      return scene;
    };
    Progress progress;
    NavQuery query(tiles_on_demand(level, {.costs = {{"mud", 3}, {"road", 0.7}, {"water", 2}}}, progress));
    expect_within_two_percent(
        query,
        [&](const Vec2& point) {
          const GroundKind kind = kind_at(point);
          if (kind.is_wet || kind.is_road) return kind.is_wet ? 2 : 0.7;
          return *kind.biome == "mud" ? 3.0 : 1.0;
        },
        random);
  });
}

struct Modified : testing::Test {
  void build(const NavScene& scene) {
    base = std::make_shared<const TiledNavMesh>(
        prepared(all_tiles(on_flat_ground(scene, bounds, 8), {}, 1, progress), progress));
  }
  Path find(const Vec3& from, const Vec3& to) {
    mesh = with_modifiers(base, 0, modifiers, mesh.get());
    Path path = NavQuery(mesh).find(from, to);
    EXPECT_EQ(NavQuery(mesh).is_reachable(from, to), path.outcome == found);
    return path;
  }
  void put(NavVolume::Kind kind, const Polytope& shape) {
    modifiers.volumes[1] = std::make_shared<const NavVolume>(NavVolume{kind, {shape.points}});
  }
  /// Its top is at `top`.
  void put_platform(const Vec3& top, double yaw_deg = 0) {
    const Polytope slab = block({4, 0.4, 4}, {0, -0.4, 0});
    const auto tiles = std::make_shared<const std::vector<NavTile>>(
        fit_all(TileInput::of(as_one_tile({.solids = {{slab}}}), {}, {{}}), progress));
    modifiers.platforms[7] = std::make_shared<const NavPlatform>(
        NavPlatform{tiles, {rotation_deg({0, yaw_deg, 0}), top}, "lift", {slab.points}});
  }

  Progress progress;
  NavModifiers modifiers;
  std::shared_ptr<const TiledNavMesh> base;
  std::shared_ptr<const TiledNavMesh> mesh;
};

TEST_F(Modified, ABodyIsSteppedOverOrPassedUnderAndAnEndInsideItIsReachedAtItsSide) {
  build({});
  const auto length_m = [&] { return find({-5, 0, 0}, {5, 0, 0}).length_m; };
  put(NavVolume::Kind::body, block({2, 0.45, 2}, Vec3(0)));
  EXPECT_NEAR(length_m(), 10, 1e-6);
  put(NavVolume::Kind::obstacle, block({2, 0.45, 2}, Vec3(0)));
  EXPECT_NEAR(length_m(), 10.48, 0.02);
  put(NavVolume::Kind::body, block({2, 1, 2}, {0, 1.85, 0}));
  EXPECT_NEAR(length_m(), 10, 1e-6);
  put(NavVolume::Kind::body, block({4, 1, 4}, Vec3(0)));
  EXPECT_EQ(find({-5, 0, 0}, {-0.1, 0.5, 0}).outcome, found);
  EXPECT_NEAR(find({-5, 0, 0}, {-0.1, 0.5, 0}).length_m, 2.6, 1e-6);
  EXPECT_NEAR(find({-0.1, 0.5, 0}, {-5, 0, 0}).length_m, 2.6, 1e-6);
}

TEST_F(Modified, ATargetInACrateThatPlugsACorridorIsReachedFromEitherSideWithAnyDetour) {
  build({.solids = {{block({100, 4, 1}, {0, 0, 1.5})}, {block({100, 4, 1}, {0, 0, -1.5})}}});
  put(NavVolume::Kind::body, block({4, 1, 2}, Vec3(0)));
  EXPECT_NEAR(find({-9, 0, 0}, {1, 0, 0}).length_m, 6.6, 1e-6);
  const Path near = NavQuery(mesh).find({-9, 0, 0}, {1, 0, 0}, 3);
  EXPECT_EQ(near.outcome, found);
  EXPECT_NEAR(near.length_m, 6.6, 1e-6);
}

TEST_F(Modified, AnObstacleBarsALinkThatOnlyPassesItsTile) {
  build({.solids = {{block({4, 3, 4}, {-10, 0, 1})}, {block({4, 3, 4}, {10, 0, 1})}},
         .links = {{LinkKind::custom, "rope", {{-9, 3, 1}, {-9, 3, 1}}, {9, 3, 1}}}});
  EXPECT_EQ(find({-10, 3, 1}, {10, 3, 1}).outcome, found);
  put(NavVolume::Kind::obstacle, block({1, 5, 1}, {3, 0, 1}));
  EXPECT_EQ(find({-10, 3, 1}, {10, 3, 1}).outcome, not_connected);
}

TEST_F(Modified, APlatformJoinsWhatItIsDockedAtAndCarriesItsOwnGround) {
  build({.solids = {{block({6, 5, 6}, {-5.05, 0, 0})}, {block({6, 5, 6}, {5.05, 0, 0})}}});
  const Vec3 west(-6, 5, 0);
  const Vec3 east(6, 5, 0);
  EXPECT_EQ(find(west, east).outcome, not_connected);
  put_platform({0, 5.2, 0});
  const Path across = find(west, east);
  EXPECT_EQ(across.outcome, found);
  EXPECT_NEAR(across.length_m, 12, 0.35);
  ASSERT_EQ(across.links.size(), 2);
  EXPECT_EQ(across.links[0].name, "lift");
  EXPECT_EQ(across.platform, 0);
  put_platform({0, 4.3, 0});
  EXPECT_EQ(find(west, east).outcome, not_connected);
  put_platform({0, 0.3, 0});
  EXPECT_EQ(find({0, 0, 9}, {0, 0.3, 0}).outcome, found);
  put_platform({0, 1, 0});
  EXPECT_GT(find({0, 0, 9}, {0, 0, -9}).length_m, 25);
  // It is past the end of the level, and over the corner of four tiles.
  put_platform({80, 9, 8}, 45);
  const Path aboard = find({77.5, 9, 8}, {82.5, 9, 8});
  EXPECT_NEAR(aboard.length_m, 5, 1e-6);
  EXPECT_EQ(aboard.platform, 7);
  EXPECT_EQ(find({80, 9, 8}, east).outcome, not_connected);
}

}  // namespace
}  // namespace underfoot::test
