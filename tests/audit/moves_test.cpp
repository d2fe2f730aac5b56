// Jumps, the other moves, and the routes that take them.

#include "audit/audit.hpp"
#include "geometry/plan.hpp"
#include "support/property.hpp"

namespace underfoot::test {
namespace {

using testing::Contains;
using testing::Field;

/// Boxes in the void, turned at random, with a start at the origin.
struct Course {
  Transform place;
  NavScene scene{};

  explicit Course(Random& random) {
    const auto [sin, cos] = sin_cos_deg(random.between(0, 360));
    place.basis = {cos, 0, -sin, 0, 1, 0, sin, 0, cos};
    add({-4, -40, -2}, {1, 0, 2});
  }

  void add(const Vec3& min, const Vec3& max) {
    scene.solids.push_back({transformed(box_polytope(max - min), place * Transform{.origin = (min + max) / 2.0})});
  }

  /// It has no points if there is none.
  [[nodiscard]] AuditRoute route_to(const Vec3& goal, const AgentProfile& agent) const {
    Progress progress;
    const Marks marks{Mark{"start", place * Vec3(-1, 0, 0)}, {}, {{"goal", place * goal}}};
    const Audit made = audit(as_one_tile(scene), marks, {{agent}}, progress);
    EXPECT_EQ(made.routes.empty(), std::ranges::count(made.findings, FindingKind::unreachable, &Finding::kind) > 0);
    return made.routes.empty() ? AuditRoute() : made.routes[0].route;
  }
  [[nodiscard]] bool joins(const Vec3& goal, const AgentProfile& agent) const {
    return !route_to(goal, agent).points.empty();
  }
};

/// How far a body flies before it is lower than `rise_m` for good, tick by tick. It jumps again as it falls to
/// `again_m`.
double flown_m(double run, double up, double gravity, double rise_m, std::optional<double> again_m) {
  constexpr double tick = 1e-4;
  Vec2 at(0);
  double speed = up;
  while (speed > 0 || at.y > rise_m || again_m) {
    if (again_m && speed < 0 && at.y <= *again_m) {
      again_m.reset();
      speed = up;
    }
    at += Vec2(run, speed) * tick;
    speed -= gravity * tick;
  }
  return at.y > rise_m - 0.01 ? at.x : 0;
}

TEST(Moves, AGapIsJumpedJustWhenABodyOfThoseSpeedsFliesThatFar) {
  for_all(40, [](Random& random) {
    const double run = random.between(4, 9);
    const double up = random.between(4, 8);
    const double gravity = random.between(9, 16);
    AgentProfile agent{.step_m = 0.05, .air_jumps = random.below(2), .air_control = random.chance(0.5)};
    set_jump(agent, run, up, gravity);
    const double highest_m = (agent.air_jumps + 1) * agent.jump_height_m;
    const double rise_m = random.between(-3, 0.95) * highest_m;
    double furthest_m = flown_m(run, up, gravity, rise_m, std::nullopt);
    for (int sample = 0; sample <= 20 && agent.air_jumps > 0; ++sample) {
      const double again_m = Range{std::min(rise_m, 0.0), agent.jump_height_m}.at(sample / 20.0);
      furthest_m = std::max(furthest_m, flown_m(run, up, gravity, rise_m, again_m));
    }
    for (const double share : {0.96, 1.04}) {
      Course course(random);
      const double far_m = 1 + share * furthest_m;
      course.add({far_m, -40, -2}, {far_m + 30, rise_m, 2});
      EXPECT_EQ(course.joins({far_m + 25, rise_m, 0}, agent), share < 1) << rise_m << " " << furthest_m;
    }
  });
}

TEST(Moves, ALedgeIsClimbedUpToTheJumpsAndTheGrab) {
  for_all(10, [](Random& random) {
    const AgentProfile agent{.jump_height_m = 1,
                             .jump_distance_m = 4,
                             .air_jumps = random.below(3),
                             .grab_height_m = random.chance(0.5) ? 1.9 : 0};
    const double top_m = agent.air_jumps + 1 + agent.grab_height_m;
    for (const double gap_m : {0.0, 1.6}) {
      for (const double over_m : {-0.1, 0.1}) {
        Course course(random);
        course.add({1 + gap_m, -40, -2}, {20, top_m + over_m, 2});
        EXPECT_EQ(course.joins({15, top_m + over_m, 0}, agent), over_m < 0) << gap_m;
      }
    }
  });
}

TEST(Moves, OnlyAirControlGetsBackUnderABrink) {
  for_all(4, [](Random& random) {
    Course course(random);
    course.scene.solids.clear();
    course.add({-12, -1, -12}, {1, 0, 12});
    course.add({-9, -9, -2}, {-0.5, -8, 2});
    AgentProfile agent{.jump_height_m = 1, .jump_distance_m = 4};
    EXPECT_TRUE(course.joins({-8, -8, 0}, agent));
    agent.air_control = false;
    EXPECT_FALSE(course.joins({-8, -8, 0}, agent));
  });
}

TEST(Moves, ACrouchGetsUnderABeamAndAFlatFootOntoANarrowLedge) {
  for_all(4, [](Random& random) {
    Course tunnel(random);
    tunnel.add({1, -40, -2}, {12, 0, 2});
    tunnel.add({3, 1.1, -3}, {5, 9, 3});
    EXPECT_FALSE(tunnel.joins({10, 0, 0}, {}));
    EXPECT_FALSE(tunnel.joins({10, 0, 0}, {.crouch_height_m = 1.2}));
    EXPECT_TRUE(tunnel.joins({10, 0, 0}, {.crouch_height_m = 1}));

    Course wall(random);
    wall.add({1, -40, -2}, {12, 1.8, 2});
    wall.add({0.9, 0.8, -0.5}, {1, 0.9, 0.5});
    AgentProfile agent{.jump_height_m = 1, .jump_distance_m = 4};
    EXPECT_FALSE(wall.joins({10, 1.8, 0}, agent));
    agent.flat_foot = true;
    EXPECT_TRUE(wall.joins({10, 1.8, 0}, agent));
  });
}

TEST(Moves, ARouteBeginsAtTheStartEndsAtTheGoalAndMeetsNoSolid) {
  int jumps = 0;
  for_all(20, [&](Random& random) {
    Course course(random);
    course.place = {};
    course.scene.solids.clear();
    std::vector<Box> boxes{{{-4, -9, -8}, {3, 0, 8}}, {{5, -9, -8}, {24, 0, 8}}};
    for (int index = 0; index < 12; ++index) {
      const Vec2 at = random.within({{6, -8}, {18, 6}});
      boxes.push_back(
          {{at.x, -1, at.y}, {at.x + random.between(0.3, 2), random.between(0.7, 4), at.y + random.between(1, 6)}});
    }
    for (const Box& box : boxes) course.add(box.min, box.max);
    const AgentProfile agent = addon_player();
    const AuditRoute route = course.route_to({23, 0, 0}, agent);
    if (route.points.empty()) return;
    jumps += static_cast<int>(std::ranges::count(route.legs, Move::jump, &AuditRoute::Leg::move));
    EXPECT_THAT(route.legs, Contains(Field(&AuditRoute::Leg::move, Move::jump)));
    EXPECT_LT(glm::distance(route.points.front(), Vec3(-1, 0, 0)), 0.01);
    EXPECT_LT(glm::distance(route.points.back(), Vec3(23, 0, 0)), 0.61);
    for (std::size_t end = 1; end < route.points.size(); ++end) {
      for (int sample = 0; sample <= 50; ++sample) {
        const Vec3 foot = glm::mix(route.points[end - 1], route.points[end], sample / 50.0);
        for (const Box& box : boxes) {
          const bool is_beside = box.max.y > foot.y + agent.step_m + 0.15;
          EXPECT_FALSE(is_beside && plan_distance(foot, glm::clamp(foot, box.min, box.max)) < agent.radius_m - 0.01);
        }
      }
    }
  });
  EXPECT_GE(jumps, 15);
}

}  // namespace
}  // namespace underfoot::test
