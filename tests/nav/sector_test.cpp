#include <set>

#include "base/strong_components.hpp"
#include "nav/modified_tiles.hpp"
#include "nav/nav_query.hpp"
#include "nav/sector_cache.hpp"
#include "nav/tiles_on_demand.hpp"
#include "support/rough_worlds.hpp"
#include "support/yards.hpp"

namespace underfoot::test {
namespace {

/// It counts the calls that it takes.
TiledNavMesh with_sectors(TiledNavMesh mesh, SectorCache& cache, std::uint64_t revision = 0, int* calls = nullptr) {
  while (cache.advance(mesh, revision) < 1) {
    if (calls != nullptr) ++*calls;
  }
  mesh.sectors = cache.graph_at(revision);
  return mesh;
}

/// The same outcome and the same end, by a way that can be walked.
void expect_alike(const Path& far, const Path& exact, NavQuery& plain, const Vec3& to) {
  ASSERT_EQ(far.outcome, exact.outcome) << far << exact;
  if (exact.points.empty()) return;
  EXPECT_LT(glm::distance(far.points.front(), exact.points.front()), 0.01);
  const Vec3 aim = plain.locate(to) ? plain.locate(to)->spot.at : to;
  EXPECT_LT(glm::distance(far.points.back(), aim), glm::distance(exact.points.back(), aim) + 0.01) << far << exact;
  for (std::size_t index = 1; index < far.points.size(); ++index) {
    if (std::ranges::any_of(far.links, [&](const Path::Leg& leg) { return index > leg.first && index <= leg.last; }))
      continue;
    const Path step = plain.find(far.points[index - 1], far.points[index]);
    ASSERT_EQ(step.outcome, Path::Outcome::found) << index << far;
    EXPECT_LT(plan_length(step), plan_distance(far.points[index - 1], far.points[index]) + 0.05) << index << far;
  }
}

TEST(StrongComponents, JoinJustTheNodesThatLeadToEachOther) {
  for_all(200, [](Random& random) {
    const int count = 1 + random.below(12);
    std::vector<std::pair<std::uint32_t, std::uint32_t>> arcs(random.below(2 * count));
    std::vector leads(count, std::vector<bool>(count));
    for (auto& [from, to] : arcs) {
      from = random.below(count);
      to = random.below(count);
      leads[from][to] = true;
    }
    for (int by = 0; by < count; ++by) {
      for (int pair = 0; pair < count * count; ++pair) {
        if (leads[pair / count][by] && leads[by][pair % count]) leads[pair / count][pair % count] = true;
      }
    }
    const std::vector<std::uint32_t> components = strong_components(count, {static_cast<std::size_t>(count), arcs});
    for (int pair = 0; pair < count * count; ++pair) {
      const int from = pair / count;
      const int to = pair % count;
      EXPECT_EQ(components[from] == components[to], from == to || (leads[from][to] && leads[to][from]));
      EXPECT_TRUE(!leads[from][to] || components[from] >= components[to]);
    }
  });
}

TEST(Sectors, LeadWhereTheTilesLeadOverRoughGround) {
  std::map<Path::Outcome, int> outcomes;
  for_all(6, [&](Random& random) {
    const RoughWorld world(random);
    Progress progress;
    const TiledNavMesh mesh = all_tiles(level_of(world.solids, world.bounds, 1), world.agent, 2, progress);
    SectorCache cache;
    NavQuery plain(mesh);
    NavQuery far(with_sectors(mesh, cache));
    for (int trip = 0; trip < 30; ++trip) {
      const Vec3 from = plain.nearest(world.any_point(random)).value();
      const Vec3 to = world.any_point(random);
      const Path exact = plain.find(from, to);
      ++outcomes[exact.outcome];
      expect_alike(far.find(from, to), exact, plain, to);
    }
  });
  for (const auto outcome : {Path::Outcome::found, Path::Outcome::not_connected, Path::Outcome::end_off_ground})
    EXPECT_GT(outcomes[outcome], 2);
}

TEST(Sectors, HeedDoorsTeleportersAndObstacles) {
  for_all(10, [&](Random& random) {
    const NavScene yard = random_yard(random);
    Progress progress;
    const TiledNavMesh mesh = all_tiles(on_flat_ground(yard, Rect::around({0, 0}, 22), 1), {}, 2, progress);
    SectorCache cache;
    NavModifiers crates;
    for (std::uint64_t key = 1; key <= 6; ++key) {
      const Vec2 at = random.within(Rect::around({0, 0}, 18));
      crates.volumes[key] = std::make_shared<const NavVolume>(
          NavVolume{NavVolume::Kind::obstacle, {block({1, 2, 1}, {at.x, 0, at.y}, 30).points}});
    }
    ShutGates shut;
    for (const Gate& gate : yard.gates) {
      if (random.chance(0.5)) shut.insert(gate.name);
    }
    NavQuery plain(with_modifiers(std::make_shared<const TiledNavMesh>(mesh), 0, crates), shut);
    NavQuery far(with_modifiers(std::make_shared<const TiledNavMesh>(with_sectors(mesh, cache)), 0, crates), shut);
    for (int trip = 0; trip < 20; ++trip) {
      const Vec2 one = random.within({{-21, -21}, {-12, 21}});
      const Vec2 other = random.within({{12, -21}, {21, 21}});
      const Vec3 to(other.x, 0, other.y);
      expect_alike(far.find({one.x, 0, one.y}, to), plain.find({one.x, 0, one.y}, to), plain, to);
    }
  });
}

struct WideField : testing::Test {
  WideField() {
    Random random(5);
    for (int wall = 0; wall < 60; ++wall) {
      const Vec2 at = random.within({{-380, -120}, {380, 120}});
      scene.solids.push_back({block({1, 4, random.between(5, 60)}, {at.x, 0, at.y}, random.between(0, 180))});
    }
  }

  [[nodiscard]] TiledLevel level() const { return on_flat_ground(scene, {{-448, -160}, {448, 160}}, 16); }

  NavScene scene;
  Progress progress;
  SectorCache cache;
};

TEST_F(WideField, AFarPathIsWithinATenthOfTheShortestAndReadsOnlyTheTilesAtItsEnds) {
  const TiledNavMesh mesh = with_sectors(all_tiles(level(), {}, 2, progress), cache);
  NavQuery plain(all_tiles(level(), {}, 2, progress));
  for_all(20, [&](Random& random) {
    const Vec3 from(-420, 0, random.between(-150, 150));
    const Vec3 to(420, 0, random.between(-150, 150));
    std::set<Cell> read;
    TiledNavMesh watched = mesh;
    watched.tile_at = [&](const Cell& cell) { return mesh.tile_at(*read.insert(cell).first); };
    const Path far = NavQuery(watched).find(from, to);
    const Path exact = plain.find(from, to);
    expect_alike(far, exact, plain, to);
    EXPECT_LT(far.length_m, 1.1 * exact.length_m);
    EXPECT_LE(read.size(), 2 * 8 * 8);
  });
}

TEST_F(WideField, AfterAChangeOnlyTheNearSectorsAreMadeAgainAndPathsAreThoseOfFreshOnes) {
  int calls = 0;
  with_sectors(all_tiles(level(), {}, 2, progress), cache, 0, &calls);
  const int first_calls = std::exchange(calls, 0);
  add_pen(scene, {420, 0, 0}, 10);
  const std::uint64_t revision = cache.touch(std::array{Rect::around({420, 0}, 6)}, level(), {});
  EXPECT_FALSE(cache.graph_at(0));
  EXPECT_FALSE(cache.graph_at(revision));
  const TiledNavMesh mesh = all_tiles(level(), {}, 2, progress);
  SectorCache fresh_cache;
  NavQuery fresh(with_sectors(mesh, fresh_cache));
  NavQuery repaired(with_sectors(mesh, cache, revision, &calls));
  EXPECT_LT(calls, first_calls / 3);
  for (const Vec3& to : {Vec3(420, 0, 0), Vec3(440, 0, 0), Vec3(300, 0, 140)}) {
    const Path path = repaired.find({-420, 0, 0}, to);
    EXPECT_EQ(path.outcome, to.x == 420 ? Path::Outcome::not_connected : Path::Outcome::found);
    EXPECT_EQ(path.points, fresh.find({-420, 0, 0}, to).points);
  }
}

}  // namespace
}  // namespace underfoot::test
