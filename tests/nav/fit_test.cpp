// Whether the agent fits, to the unit.
#include "support/maps.hpp"
#include "support/property.hpp"

namespace underfoot::test {
namespace {

struct Opening {
  double width = 96;
  double sill = 0;
  double lintel = 128;
};

/// Whether Quake's player gets through a wall, with everything at any angle and offset. The far floor is at the sill.
bool passes(const Opening& opening, bool is_subtractive, Random& random) {
  const Placing at{random.chance(0.2) ? 0 : random.between(0, 360),
                   {random.between(-3000, 3000), random.between(-3000, 3000), random.between(-500, 500)}};
  const double thick = random.between(1, 64);
  const double left = random.chance(0.2) ? -128 : random.between(-128, 0);
  const double right = left + opening.width;
  std::string map;
  if (is_subtractive) {
    const double overlap = random.chance(0.5) ? 0 : 8;
    map = subtractive(at.box({-200, -128, 0}, {0, 128, 160}) + at.box({thick, -128, opening.sill}, {264, 128, 160}) +
                      at.box({-overlap, left, opening.sill}, {thick + overlap, right, opening.lintel}));
  } else {
    map = world(shell({-200, -128, 0}, {264, 128, 160}, at) + at.box({0, -144, 0}, {thick, left, 160}) +
                at.box({0, right, 0}, {thick, 128, 160}) + at.box({0, left, opening.lintel}, {thick, right, 160}) +
                at.box({0, -128, -8}, {264, 128, opening.sill}));
  }
  Level level(map);
  const bool goes = level.joins(at({-150, 60, 24}), at({200, -40, opening.sill}));
  EXPECT_EQ(level.joins(at({200, -40, opening.sill}), at({-150, 60, 0})), goes);
  return goes;
}

TEST(NavFit, DoorwaysRisersAndLintelsAreExactAtAnyAngleAndOffset) {
  for_all(25, [](Random& random) {
    for (const bool is_subtractive : {false, true}) {
      SCOPED_TRACE(is_subtractive);
      EXPECT_TRUE(passes({.width = 33}, is_subtractive, random));
      EXPECT_TRUE(passes({.width = 32.2}, is_subtractive, random));
      EXPECT_FALSE(passes({.width = 31}, is_subtractive, random));
      EXPECT_FALSE(passes({.width = 31.8}, is_subtractive, random));
      EXPECT_TRUE(passes({.sill = 17}, is_subtractive, random));
      EXPECT_TRUE(passes({.sill = 18}, is_subtractive, random));
      EXPECT_FALSE(passes({.sill = 19}, is_subtractive, random));
      EXPECT_TRUE(passes({.lintel = 57}, is_subtractive, random));
      EXPECT_FALSE(passes({.lintel = 55}, is_subtractive, random));
      EXPECT_TRUE(passes({33, 18, 75}, is_subtractive, random));
      EXPECT_FALSE(passes({33, 18, 73}, is_subtractive, random));
    }
  });
}

TEST(NavFit, TheGapBetweenTwoCornersIsMeasuredAslant) {
  for_all(30, [](Random& random) {
    const SinCos way = sin_cos_deg(random.between(5, 85));
    for (const double gap : {31.0, 33.0}) {
      Level level(world(shell({-200, -200, 0}, {200, 200, 128}) + box({-200, -200, 0}, {0, 0, 128}) +
                        box({gap * way.cos, gap * way.sin, 0}, {200, 200, 128})));
      EXPECT_EQ(level.joins({-100, 100, 0}, {100, -100, 0}), gap > 32);
    }
  });
}

TEST(NavFit, StairsAreClimbedHoweverNarrowTheirPolygons) {
  for_all(30, [](Random& random) {
    const Placing at{random.between(0, 360)};
    const double run = random.between(5.5, 24);
    const double rise = random.between(6, 18);
    const int style = random.below(3);
    std::string stairs = at.box({8 * run, -20, 0}, {400, 20, 9 * rise});
    for (int step = 0; step < 8; ++step) {
      // Columns, a stack of slabs, or open polygons.
      const double foot = style == 0 ? 0 : (step + 1) * rise - (style == 1 ? rise : 3);
      stairs += at.box({step * run, -20, foot}, {style == 1 ? 400 : (step + 1) * run, 20, (step + 1) * rise});
    }
    Level level(world(shell({-200, -100, 0}, {400, 100, 300}, at) + stairs));
    EXPECT_TRUE(level.joins(at({100, 70, 0}), at({350, 0, 9 * rise}))) << run << " " << rise << " " << style;
    // The stairs' side is a wall all the same.
    EXPECT_GE(std::abs(Placing{-at.angle_deg}(level.path(at({200, 22, 0}), at({-100, 0, 0})).points.at(0)).y),
              36 - 0.01);
  });
}

TEST(NavFit, ASpiralStairOfTwoTurnsIsClimbedInTwoTurns) {
  std::string stairs = box({-12, -12, 0}, {12, 12, 400});
  const auto at = [](double step, double radius) { return Vec2(Placing{step * 22.5}({radius, 0, 0})); };
  for (int step = 0; step < 32; ++step)
    stairs += prism({at(step, 8), at(step, 112), at(step + 1, 112), at(step + 1, 8)}, {step * 10.0, step * 10.0 + 10});
  Level level(world(shell({-200, -200, 0}, {200, 200, 400}) + stairs));
  const Path path = level.path({150, -150, 0}, {at(31.5, 70), 320});
  ASSERT_EQ(path.outcome, Path::Outcome::found);
  double turned = 0;
  for (std::size_t index = 1; index < path.points.size(); ++index) {
    const Vec3& a = path.points[index - 1];
    const Vec3& b = path.points[index];
    turned += std::atan2(a.x * b.y - a.y * b.x, a.x * b.x + a.y * b.y);
    EXPECT_LE(b.z - a.z, 10.01);
    EXPECT_GE(std::max(std::abs(b.x), std::abs(b.y)), 12 + 16 * 0.7);
  }
  EXPECT_NEAR(turned * 180 / std::numbers::pi, 45 + 31.5 * 22.5, 1);
}

TEST(NavFit, ABridgeAndTheFloorUnderItAreApart) {
  Level level(subtractive(box({-256, -256, 0}, {256, 256, 256}), box({-256, -12, 80}, {256, 12, 96})));
  EXPECT_NEAR(level.path({0, -200, 0}, {0, 200, 0}).length_m, 400, 0.01);
  EXPECT_NEAR(level.path({-200, 0, 96}, {200, 0, 120}).length_m, 400, 0.01);
  EXPECT_FALSE(level.joins({0, 0, 24}, {0, 0, 96}));
}

TEST(NavFit, EachAgentClipsASlopingCeilingAtItsOwnHeight) {
  const std::string map = subtractive(prism({{0, 0}, {400, 0}, {400, 200}, {0, 200}}, {0, 20}, {0.25, 0}));
  for (const double height : {40.0, 56.0, 90.0}) {
    AgentProfile agent = player();
    agent.height_m = height / 32;
    Level level(map, agent);
    EXPECT_NEAR(level.headroom_at({300, 100, 0}), 20, 1e-6);
    EXPECT_NEAR(quake.to_map(*level.finder.nearest(quake.to_world({0, 100, 0}))).x, (height - 20) * 4 + 16, 0.1);
  }
}

TEST(NavFit, ACylinderNeedsItsWidthBetweenALowLintelAndAStep) {
  for (const double apart : {0.0, 8.0, 31.0, 33.0}) {
    Level level(world(shell({-200, -64, 0}, {200, 64, 200}) + box({-100, -64, 60}, {0, 64, 200}) +
                      box({apart, -64, 0}, {200, 64, 16})));
    EXPECT_EQ(level.joins({-150, 0, 0}, {150, 0, 16}), apart > 32) << apart;
  }
}

TEST(NavFit, AWallOfSeveralBrushesKeepsItsMarginAlongARamp) {
  for_all(30, [](Random& random) {
    const Placing at{90.0 * random.below(4)};
    const double gradient = random.between(0.1, 0.6);
    const double top = 300 * gradient;
    const double joint = random.between(200, 290);
    const double course = top - random.between(0, 20);
    const std::string wall = at.box({-300, 0, 0}, {900, 32, course}) +
                             at.box({-300, 0, course}, {joint, 32, 400}, "brick") +
                             at.box({joint, 0, course}, {900, 32, 400}, "wood");
    Level level(world(
        shell({-300, -128, 0}, {900, 128, 400}, at) + wall + at.box({300, -128, 0}, {900, 0, top}) +
        prism({at({0, -128, 0}), at({300, -128, 0}), at({300, 0, 0}), at({0, 0, 0})}, {-8, 0}, at({gradient, 0, 0}))));
    for (int x = 10; x < 300; x += 10) {
      const Path path = level.path(at({150, -64, 150 * gradient}), at({x, -2, x * gradient}));
      ASSERT_FALSE(path.points.empty());
      ASSERT_LT(glm::dot(path.points.back(), at({0, 1, 0})), -15.9) << x;
    }
  });
}

TEST(NavFit, SlopesAreFloorUpToTheAgentsLimitAndNeverPast46Degrees) {
  const auto climbs = [](double slope, double limit, double rise) {
    const double gradient = std::sqrt(squared_gradient(slope));
    const double run = rise / gradient;
    AgentProfile agent = player();
    agent.slope_deg = limit;
    return Level(subtractive(box({-200, -64, 0}, {400, 64, 300}),
                             prism({{0, -64}, {run, -64}, {run, 64}, {0, 64}}, {-8, 0}, {gradient, 0}) +
                                 box({run, -64, 0}, {400, 64, rise})),
                 agent)
        .joins({-100, 0, 0}, {350, 0, rise});
  };
  EXPECT_TRUE(climbs(45, 45, 100));
  EXPECT_FALSE(climbs(45.5, 45, 100));
  EXPECT_FALSE(climbs(31, 30, 100));
  EXPECT_TRUE(climbs(45.9, 60, 100));
  EXPECT_FALSE(climbs(46.1, 60, 100));
  // A steep face is stepped over if all of it is within a step.
  EXPECT_TRUE(climbs(60, 45, 18));
  EXPECT_FALSE(climbs(60, 45, 19));
}

TEST(NavFit, NoStepLeadsOntoANoStepSolid) {
  const std::string room = world(shell({-200, -100, 0}, {200, 100, 128}));
  const std::string chest = entity("func_wall", box({-32, -32, 0}, {32, 32, 8}), {"no_step", "1"});
  Level level(room + chest);
  EXPECT_FALSE(level.joins({-150, 0, 0}, {0, 0, 8}));
  EXPECT_TRUE(level.joins({0, 0, 8}, {-150, 0, 0}));
  EXPECT_GT(level.path({-150, 0, 0}, {150, 0, 0}).length_m, 315);
  EXPECT_TRUE(Level(room + chest, player(0, 16)).joins({-150, 0, 0}, {0, 0, 8}));
}

TEST(NavFit, ALedgeMarginKeepsPathsFromBrinks) {
  const std::string map = world(box({0, 0, -16}, {200, 100, 0}) + box({100, 100, -16}, {200, 300, 0}) +
                                box({200, 200, -16}, {300, 216, 0}) + box({300, 100, -16}, {400, 300, 0}));
  AgentProfile agent = player();
  EXPECT_TRUE(Level(map, agent).joins({30, 50, 0}, {350, 200, 0}));
  agent.ledge_m = 12.0 / 32;
  Level level(map, agent);
  EXPECT_FALSE(level.joins({30, 50, 0}, {350, 200, 0}));
  for (const Vec3& point : level.path({20, 80, 0}, {120, 280, 0}).points)
    EXPECT_GE(glm::distance(point, Vec3(100, 100, 0)), 11.99);
}

}  // namespace
}  // namespace underfoot::test
