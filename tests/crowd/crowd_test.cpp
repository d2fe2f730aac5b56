#include "formats/crowd_file.hpp"
#include "geometry/plan.hpp"
#include "nav/modified_tiles.hpp"
#include "nav/tile_builder.hpp"
#include "nav/tiles_on_demand.hpp"
#include "support/crowd_scenes.hpp"
#include "support/rough_worlds.hpp"
#include "support/yards.hpp"

namespace underfoot::test {
namespace {

constexpr double tick_s = 1.0 / 60;

std::vector<Vec3> places_of(const Crowd& crowd) {
  std::vector<Vec3> places;
  for (const CrowdAgent& agent : crowd.state().agents) places.push_back(agent.at());
  return places;
}

std::size_t count_of(const Crowd& crowd, Activity activity) {
  return std::ranges::count(crowd.state().agents, activity, &CrowdAgent::activity);
}

/// Gives the events, and calls `each` after every tick.
std::vector<CrowdEvent> run(Crowd& crowd, double seconds, const std::function<void()>& each = {}) {
  std::vector<CrowdEvent> events;
  for (int tick = 0; tick < seconds / tick_s; ++tick) {
    crowd.step(tick_s);
    events.insert(events.end(), crowd.events().begin(), crowd.events().end());
    if (each) each();
  }
  return events;
}

void expect_still(Crowd& crowd) {
  const std::vector<Vec3> places = places_of(crowd);
  run(crowd, 2);
  EXPECT_EQ(places_of(crowd), places);
}

std::shared_ptr<const TiledNavMesh> yard_of(const NavScene& scene, const AgentProfile& agent = {}) {
  Progress progress;
  return std::make_shared<const TiledNavMesh>(
      all_tiles(on_flat_ground(scene, Rect::around({0, 0}, 32), 16), agent, 2, progress));
}

TEST(Crowd, ABodyWhoseSpeedDiesAwayLeavesItsNeighboursWhole) {
  Crowd crowd;
  crowd.set_ground(0, yard_of({}));
  crowd.add({0, 0, 0}, 0);
  // As a game slows its player, by a share in each tick.
  for (int tick = 0; tick < 400; ++tick) {
    const double speed_m_s = 1e-3 * std::pow(0.8, tick);
    crowd.set_bodies({{{1, 0, 0}, {-speed_m_s, 0}, 0.4, 1.8}});
    crowd.step(tick_s);
    ASSERT_LT(glm::length(places_of(crowd)[0]), 5) << speed_m_s;
  }
}

class CrowdScenes : public testing::TestWithParam<const char*> {};

TEST_P(CrowdScenes, AllArriveWithLittleOverlapAndThenStandStill) {
  const auto meshes = CrowdScene::named(GetParam(), 0).meshes();
  for_all(2, [&](Random& random) {
    const CrowdScene scene = CrowdScene::named(GetParam(), random.bits());
    Crowd crowd;
    scene.start(crowd, meshes);
    CrowdWatch watch(scene);
    for (int tick = 0; tick < 70 / tick_s && count_of(crowd, Activity::arrived) < scene.trips.size(); ++tick) {
      crowd.step(tick_s);
      watch.see(places_of(crowd), tick * tick_s);
    }
    EXPECT_EQ(count_of(crowd, Activity::arrived), scene.trips.size());
    EXPECT_EQ(watch.arrivals(), scene.trips.size());
    EXPECT_LT(watch.overlap_at(99), 0.15);
    run(crowd, 4);
    expect_still(crowd);
    for (const CrowdAgent& agent : crowd.state().agents) EXPECT_LT(plan_distance(agent.at(), agent.target), 0.5);
  });
}

INSTANTIATE_TEST_SUITE_P(Crowd, CrowdScenes, testing::ValuesIn(CrowdScene::names),
                         [](const auto& one) { return one.param; });

TEST(Crowd, NoAgentLeavesTheNavmeshOrCrossesAWallHoweverItIsPushed) {
  for_all(4, [](Random& random) {
    const RoughWorld world(random);
    Progress progress;
    const auto mesh = std::make_shared<const TiledNavMesh>(
        all_tiles(level_of(world.solids, world.bounds, 16), world.agent, 2, progress));
    NavQuery query(mesh);
    Crowd crowd;
    crowd.set_ground(0, mesh);
    std::vector<std::uint64_t> ids(40);
    for (std::uint64_t& id : ids) id = crowd.add(query.nearest(world.any_point(random)).value());
    std::vector<Vec3> before = places_of(crowd);
    std::vector<bool> was_on_link(ids.size());
    run(crowd, 6, [&] {
      crowd.set_target(ids[random.below(40)], world.any_point(random));
      crowd.push(ids[random.below(40)], random.within(Rect::around({0, 0}, 8)));
      for (std::size_t index = 0; index < ids.size(); ++index) {
        const CrowdAgent& agent = crowd.agent(ids[index]);
        const Vec3 from = std::exchange(before[index], agent.at());
        const bool had_link = was_on_link[index];
        was_on_link[index] = agent.activity == Activity::on_link;
        if (was_on_link[index] || had_link) continue;
        ASSERT_LT(glm::distance(query.nearest(agent.at()).value(), agent.at()), 1e-3);
        const Path way = query.find(from, agent.at());
        ASSERT_EQ(way.outcome, Path::Outcome::found);
        ASSERT_LT(plan_length(way), 2 * plan_distance(from, agent.at()) + 0.2) << way;
      }
    });
  });
}

TEST(Crowd, OneAloneComesWhereItsPathLeadsByAboutAsShortAWay) {
  for_all(12, [](Random& random) {
    NavScene yard = random_yard(random);
    yard.links.clear();
    const auto mesh = yard_of(yard);
    NavQuery query(mesh);
    for (int trip = 0; trip < 8; ++trip) {
      const Vec2 start = random.within(Rect::around({0, 0}, 18));
      const Vec2 end = random.within(Rect::around({0, 0}, 18));
      const Vec3 from = query.nearest({start.x, 0, start.y}).value();
      const Path path = query.find(from, {end.x, 0, end.y});
      Crowd crowd;
      crowd.set_ground(0, mesh);
      const std::uint64_t id = crowd.add(from);
      crowd.set_target(id, {end.x, 0, end.y});
      const std::vector<CrowdEvent> events = run(crowd, 2.5 + 1.15 * path.length_m / 4);
      ASSERT_FALSE(events.empty()) << path << crowd.agent(id).at().x << ',' << crowd.agent(id).at().z;
      EXPECT_EQ(events.back().kind, path.is_partial() ? CrowdEvent::Kind::blocked : CrowdEvent::Kind::arrived);
      EXPECT_LT(glm::distance(crowd.agent(id).at(), path.points.back()), 0.15) << path;
    }
  });
}

TEST(Crowd, ManyWithOneTargetShareAFieldAndSurroundIt) {
  const CrowdScene scene = CrowdScene::named("door", 1);
  Crowd crowd;
  const Vec3 player(12, 0, 3);
  for (const std::uint64_t id : scene.start(crowd, scene.meshes())) crowd.set_target(id, player);
  crowd.set_bodies({{player}});
  run(crowd, 1);
  EXPECT_EQ(crowd.state().planner.fields.size(), 1);
  run(crowd, 60);
  EXPECT_EQ(count_of(crowd, Activity::arrived), scene.trips.size());
  std::array<int, 4> quarters{};
  for (const Vec3& at : places_of(crowd)) {
    ++quarters[(at.x > player.x ? 1 : 0) + (at.z > player.z ? 2 : 0)];
    EXPECT_THAT(plan_distance(at, player), testing::AllOf(testing::Gt(0.75), testing::Lt(9)));
  }
  EXPECT_THAT(quarters, testing::Each(testing::Gt(20)));
  expect_still(crowd);
}

TEST(Crowd, TheIdleAndTheLowlyMakeWayAndTheIdleGoBack) {
  // Only one fits through, and the other must back out.
  const auto mesh = yard_of({.solids = {{block({8, 3, 31}, {0, 0, 16.1})}, {block({8, 3, 31}, {0, 0, -16.1})}}});
  for (const std::int16_t priority : std::array<std::int16_t, 2>{-1, 1}) {
    Crowd crowd;
    crowd.set_ground(0, mesh);
    const std::array ids{crowd.add({-3, 0, 0}, 0, {.priority = priority}), crowd.add({3, 0, 0}), crowd.add({8, 0, 0})};
    crowd.set_target(ids[0], {12, 0, 0});
    crowd.set_target(ids[1], {-12, 0, 0});
    const std::vector<CrowdEvent> events = run(crowd, 20);
    ASSERT_EQ(events.size(), 2);
    EXPECT_EQ(events[0].agent, ids[priority > 0 ? 0 : 1]);
    EXPECT_LT(glm::distance(crowd.agent(ids[2]).at(), {8, 0, 0}), 0.15);
  }
}

TEST(Crowd, HasItsAccelerationAndItsTurningAndIsKnockedBackAlongAWall) {
  Crowd crowd;
  crowd.set_ground(0, yard_of({.solids = {{block({1, 3, 30}, {-3.5, 0, 0})}}}));
  const std::uint64_t id = crowd.add(Vec3(0), 0, {.acceleration_m_s2 = 2, .turn_deg_s = 45});
  crowd.set_target(id, {0, 0, -25});
  run(crowd, 1);
  EXPECT_NEAR(glm::length(crowd.agent(id).velocity), 1.93, 0.08);
  crowd.stop(id);
  run(crowd, 6);
  crowd.set_target(id, {25, 0, 0});
  run(crowd, 1);
  EXPECT_NEAR(crowd.agent(id).facing.x, std::sqrt(0.5), 0.06);
  crowd.stop(id);
  crowd.teleport(id, Vec3(0));
  crowd.push(id, {-4, 4});
  run(crowd, 5);
  EXPECT_NEAR(crowd.agent(id).at().x, -2.6, 0.01);
  EXPECT_GT(crowd.agent(id).at().z, 4);
  expect_still(crowd);
}

TEST(Crowd, FollowsDoorsAndObstacles) {
  NavScene scene{.solids = {{block({1, 3, 61}, {0, 0, 32})}, {block({1, 3, 61}, {0, 0, -32})}}};
  scene.gates.push_back({"door", {block({1, 3, 3}, Vec3(0))}});
  const auto mesh = yard_of(scene);
  Crowd crowd;
  crowd.set_ground(0, mesh, {"door"});
  for (int index = 0; index < 20; ++index) crowd.set_target(crowd.add({-10, 0, index - 10}), {10, 0, 0});
  run(crowd, 12);
  EXPECT_EQ(count_of(crowd, Activity::blocked), 20);
  expect_still(crowd);
  const NavModifiers crate{.volumes = {{1, std::make_shared<const NavVolume>(NavVolume{
                                               NavVolume::Kind::obstacle, {block({2, 2, 6}, {5, 0, 0}).points}})}}};
  crowd.set_ground(0, mesh);
  run(crowd, 1.5);
  crowd.set_ground(0, with_modifiers(mesh, 0, crate));
  run(crowd, 20, [&] {
    for (const Vec3& at : places_of(crowd)) EXPECT_FALSE(std::abs(at.x - 5) < 1.3 && std::abs(at.z) < 3.2);
  });
  EXPECT_EQ(count_of(crowd, Activity::arrived), 20);
}

TEST(Crowd, JumpsClimbsDropsAndTeleportsAndSaysSo) {
  NavScene scene{.solids = {{block({4, 3, 4}, {0, 0, 0})}, {block({4, 3, 4}, {6.5, 0, 0})}}};
  add_pen(scene, {20, 0, 20}, 12);
  scene.links = {{LinkKind::ladder, "up", {{-2.5, 0, 0}, {-2.5, 0, 0}}, {-1.5, 3, 0}},
                 {LinkKind::teleporter, "away", {{7.5, 3, 0}, {7.5, 3, 0}}, {17, 3, 17}}};
  scene.solids.push_back({block({3, 2, 3}, {17, 0, 17})});
  Crowd crowd;
  crowd.set_ground(0, yard_of(scene, {.drop_m = 2.2, .jump_height_m = 0.6, .jump_distance_m = 3}));
  std::vector<std::uint64_t> ids(12);
  for (std::size_t index = 0; index < ids.size(); ++index)
    crowd.set_target(ids[index] = crowd.add({-8, 0, static_cast<double>(index) - 6}), {23, 0, 23});
  std::map<std::uint64_t, std::string> stories;
  for (const CrowdEvent& event : run(crowd, 40)) {
    if (event.kind == CrowdEvent::Kind::link_started) stories[event.agent] += "(" + std::string(name_of(event.link));
    if (event.kind == CrowdEvent::Kind::link_ended) stories[event.agent] += event.name + ")";
    if (event.kind == CrowdEvent::Kind::arrived) stories[event.agent] += ".";
  }
  const std::string before = "(ladderup)(jump)(teleporteraway)";
  for (const std::uint64_t id : ids) EXPECT_THAT(stories[id], testing::AnyOf(before + "(drop).", before + "(jump)."));
}

TEST(Crowd, WaitsForALiftAndRidesIt) {
  NavScene scene{.solids = {{block({10, 5, 10}, {-22, 0, 0})}, {block({10, 5, 10}, {22, 0, 0})}}};
  scene.links = {{LinkKind::lift, "ferry", {{-17.5, 5, 0}, {-17.5, 5, 0}}, {17.5, 5, 0}, true}};
  const auto mesh = yard_of(scene);
  Progress progress;
  const Polytope slab = block({4, 0.5, 4}, {0, -0.5, 0});
  const auto deck = std::make_shared<const std::vector<NavTile>>(
      fit_all(TileInput::of(as_one_tile({.solids = {{slab}}}), {}, {AgentProfile()}), progress));
  Crowd crowd;
  crowd.set_ground(0, mesh);
  for (int index = 0; index < 30; ++index) crowd.set_target(crowd.add({-26 + index % 5, 5, index / 5 - 3}), {24, 5, 0});
  double seconds = 0;
  std::shared_ptr<const TiledNavMesh> now;
  int rides = 0;
  const auto each = [&] {
    // It rests for five seconds at each side, and begins at the far one.
    const double phase = std::abs(std::fmod((seconds += tick_s), 24) - 12);
    const double x = std::clamp((phase - 6) * 14.95 / 3.5, -14.95, 14.95);
    const NavPlatform ferry{deck, {.origin = {x, 5, 0}}, "ferry", {slab.points}};
    now = with_modifiers(mesh, 0, {.platforms = {{1, std::make_shared<const NavPlatform>(ferry)}}}, now.get());
    crowd.set_ground(0, now);
    rides += static_cast<int>(count_of(crowd, Activity::riding));
    for (const Vec3& at : places_of(crowd))
      ASSERT_TRUE(std::abs(at.y - 5) < 0.01 && (std::abs(at.x) > 16.5 || std::abs(at.x - x) < 2.5))
          << seconds << ' ' << at.x;
  };
  each();
  const std::vector<CrowdEvent> events = run(crowd, 110, each);
  EXPECT_GT(rides, 30 * 7 * 60);
  EXPECT_EQ(count_of(crowd, Activity::arrived), 30);
  for (const auto kind : {CrowdEvent::Kind::link_started, CrowdEvent::Kind::link_ended}) {
    EXPECT_EQ(std::ranges::count_if(
                  events, [&](const CrowdEvent& one) { return one.kind == kind && one.link == LinkKind::lift; }),
              30);
  }
}

void add_horde(Crowd& crowd, const Vec3& corner, const Vec3& target) {
  for (int index = 0; index < 30; ++index) crowd.set_target(crowd.add(corner + Vec3(index % 6, 0, index / 6)), target);
  run(crowd, 0.5);
}

std::shared_ptr<const TiledNavMesh> with_crate(const std::shared_ptr<const TiledNavMesh>& mesh, const Polytope& crate) {
  return with_modifiers(mesh, 0,
                        {.volumes = {{1, std::make_shared<const NavVolume>(NavVolume{.shapes = {crate.points}})}}});
}

TEST(Crowd, OneThatCanReachATargetIsNotLedAwayByThoseWhoCannot) {
  Crowd crowd;
  crowd.set_ground(0, yard_of({.solids = {{block({30, 1.8, 6}, {0, 0, 0})}}}, {.drop_m = 3}));
  add_horde(crowd, {0, 0, 20}, {12, 1.8, 0});
  const std::uint64_t id = crowd.add({-12, 1.8, 0});
  crowd.set_target(id, {12, 1.8, 0});
  run(crowd, 8);
  EXPECT_LT(glm::distance(crowd.agent(id).at(), {12, 1.8, 0}), 0.2);
}

TEST(Crowd, TargetsOnTheTwoSidesOfAWallShareNoField) {
  Crowd crowd;
  crowd.set_ground(0, yard_of({.solids = {{block({50, 3, 0.4}, {0, 0, 0})}}}));
  add_horde(crowd, {-31, 0, 5}, {20, 0, 1.2});
  const std::uint64_t id = crowd.add({-28, 0, -3});
  crowd.set_target(id, {20, 0, -1.2});
  run(crowd, 13);
  EXPECT_EQ(crowd.agent(id).activity, Activity::arrived);
}

TEST(Crowd, AnObstacleNeverMovesAnAgentThroughAWall) {
  const auto mesh = yard_of({.solids = {{block({20, 3, 0.2}, {0, 0, -0.9})}, {block({20, 3, 0.2}, {0, 0, 0.9})}}});
  for (const double length_m : {1, 3, 12}) {
    Crowd crowd;
    crowd.set_ground(0, mesh);
    const std::uint64_t id = crowd.add({0, 0, 0.1});
    crowd.set_ground(0, with_crate(mesh, block({length_m, 2, 2.2}, {0, 0, 0})));
    run(crowd, 1);
    EXPECT_LT(std::abs(crowd.agent(id).at().z), 0.5) << length_m;
    EXPECT_EQ(crowd.agent(id).place.tile != nullptr, length_m < 12);
    crowd.set_ground(0, mesh);
    run(crowd, 1);
    EXPECT_NE(crowd.agent(id).place.tile, nullptr);
  }
}

TEST(Crowd, RollsBackToTheBitJustAfterItsGroundChanged) {
  const auto mesh = yard_of({});
  Crowd crowd;
  crowd.set_ground(0, mesh);
  add_horde(crowd, {-20, 0, 0}, {20, 0, 0});
  crowd.set_ground(0, with_crate(mesh, block({1, 2, 14}, {0, 0, 2})));
  run(crowd, 0.1);
  const std::string saved = write_crowd(crowd.state());
  run(crowd, 4);
  const std::string later = write_crowd(crowd.state());
  crowd.restore(read_crowd(saved));
  run(crowd, 4);
  EXPECT_TRUE(write_crowd(crowd.state()) == later);
}

TEST(Crowd, SaysThatItHasArrivedEachTimeThatItIsSentOff) {
  Crowd crowd;
  crowd.set_ground(0, yard_of({}));
  const std::uint64_t id = crowd.add({0, 0, 0});
  for (int round = 0; round < 8; ++round) {
    crowd.stop(id);
    crowd.set_target(id, {0.5, 0, 0});
    EXPECT_EQ(run(crowd, 60.5 * tick_s).size(), 1) << round;
  }
}

TEST(Crowd, ManyGiantsKeepOutOfEachOtherAndOfTheSmall) {
  Crowd crowd;
  crowd.set_ground(0, yard_of({}));
  for (int index = 0; index < 48; ++index)
    crowd.add({index % 7 * 2.0, 0, std::floor(index / 7.0) * 2}, 0, {.space_m = index % 2 == 0 ? 1.2F : 0});
  run(crowd, 10);
  for (const CrowdAgent& one : crowd.state().agents) {
    for (const CrowdAgent& other : crowd.state().agents) {
      if (one.id == other.id) continue;
      EXPECT_GT(plan_distance(one.at(), other.at()), 0.85 * (0.8 + one.gait.space_m + other.gait.space_m));
    }
  }
}

TEST(Crowd, AHordeGetsUpOneNarrowLedge) {
  for_all(4, [](Random& random) {
    Crowd crowd;
    const double width_m = random.between(1, 3);
    crowd.set_ground(0, yard_of({.solids = {{block({20, 2, 20}, {10, 0, 0})},
                                            {block({1, 8, 10}, {0.5, 0, 5 + width_m / 2})},
                                            {block({1, 8, 10}, {0.5, 0, -5 - width_m / 2})}}},
                                {.jump_height_m = 2.2, .jump_distance_m = 3}));
    for (int index = 0; index < 100; ++index)
      crowd.set_target(crowd.add({random.between(-10, -3), 0, random.between(-4, 4)}), {12, 2, 0});
    run(crowd, 60);
    EXPECT_EQ(count_of(crowd, Activity::arrived), 100) << width_m;
    for (const Vec3& at : places_of(crowd)) ASSERT_GT(at.y, 1.9) << width_m;
  });
}

TEST(Crowd, OneInAPackIsKnockedBackAndATargetInTheAirIsNotWalkedUnder) {
  Crowd crowd;
  crowd.set_ground(0, yard_of({}));
  const std::uint64_t id = crowd.add({-2, 0, 0}, 0, {.stop_m = 1.2F});
  crowd.set_target(id, {0, 3, 0});
  run(crowd, 3);
  EXPECT_NEAR(crowd.agent(id).at().x, -1.1, 0.2);
  add_horde(crowd, {-10, 0, -2}, {-1, 0, 0});
  run(crowd, 10);
  const Vec3 before = crowd.agent(id).at();
  crowd.push(id, {-10, 0});
  run(crowd, 0.5);
  EXPECT_GT(before.x - crowd.agent(id).at().x, 1.2);
}

TEST(Crowd, IsTheSameToTheBitOnAnyThreadsAndAfterARollback) {
  const CrowdScene scene = CrowdScene::field(700, true);
  Progress progress;
  // Unprepared, so that agents wait for their fields.
  const std::vector meshes{std::make_shared<const TiledNavMesh>(
      all_tiles(level_of({.scenes = {std::make_shared<const NavScene>(scene.level)}}, Rect::around({0, 0}, 40), 16), {},
                2, progress))};
  const auto play = [](Crowd& crowd, std::uint64_t until, unsigned threads) {
    while (crowd.state().tick < until) {
      Random random(crowd.state().tick);
      const std::uint64_t id = crowd.state().agents[random.below(700)].id;
      const Vec2 at = random.within(Rect::around({0, 0}, 30));
      if (random.chance(0.2)) crowd.push(id, at / 5.0);
      if (random.chance(0.5)) crowd.set_target(id, {at.x, 0, at.y});
      if (random.chance(0.1)) {
        crowd.remove(id);
        crowd.add({at.x, 0, at.y});
      }
      crowd.step(tick_s, threads);
    }
    return write_crowd(crowd.state());
  };
  Crowd one;
  Crowd many;
  scene.start(one, meshes);
  scene.start(many, meshes);
  const std::string early = play(one, 7, 1);
  const std::string middle = play(one, 101, 1);
  const std::string late = play(one, 240, 1);
  EXPECT_TRUE(play(many, 240, 3) == late);
  for (const std::string& saved : {early, middle}) {
    Crowd other;
    other.set_ground(0, meshes[0]);
    for (Crowd* crowd : {&one, &other}) {
      crowd->restore(read_crowd(saved));
      EXPECT_TRUE(play(*crowd, 240, 2) == late);
    }
  }
}

TEST(Crowd, RefusesBadInputAndLosesNothing) {
  Crowd crowd;
  const std::uint64_t gone = crowd.add(Vec3(0));
  crowd.remove(gone);
  const std::uint64_t id = crowd.add({1, 3, 0});
  const std::string saved = write_crowd(crowd.state());
  EXPECT_THAT(error_of([&] { crowd.set_target(gone, Vec3(0)); }), testing::HasSubstr("has no agent"));
  EXPECT_THAT(error_of([&] { crowd.set_target(id, Vec3(not_a_number)); }), testing::HasSubstr("not finite"));
  EXPECT_THAT(error_of([&] { crowd.push(id, Vec2(infinity)); }), testing::HasSubstr("velocity"));
  EXPECT_THAT(error_of([&] { crowd.set_gait(id, {.speed_m_s = -1}); }), testing::HasSubstr("speed_m_s"));
  EXPECT_THAT(error_of([&] { read_crowd(saved.substr(0, saved.size() / 2)); }), testing::HasSubstr("damaged"));
  EXPECT_TRUE(write_crowd(crowd.state()) == saved);
  // It waits for its ground, and then stands on it.
  crowd.set_target(id, {5, 0, 0});
  run(crowd, 1);
  crowd.set_ground(0, yard_of({}));
  run(crowd, 3);
  EXPECT_LT(glm::distance(crowd.agent(id).at(), {5, 0, 0}), 0.15);
}

TEST(Crowd, AgentsThatAreAddedInOnePlaceSpreadOut) {
  Crowd crowd;
  crowd.set_ground(0, yard_of({}));
  for (int index = 0; index < 100; ++index) crowd.add(Vec3(0));
  run(crowd, 10);
  expect_still(crowd);
  const std::vector<Vec3> places = places_of(crowd);
  for (std::size_t pair = 0; pair < 10'000; ++pair)
    ASSERT_TRUE(pair / 100 == pair % 100 || glm::distance(places[pair / 100], places[pair % 100]) > 0.75);
}

}  // namespace
}  // namespace underfoot::test
