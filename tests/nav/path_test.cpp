#include "formats/nav_file.hpp"
#include "support/maps.hpp"
#include "support/property.hpp"

namespace underfoot::test {
namespace {

using Outline = std::vector<Vec2>;

double cross(const Vec2& a, const Vec2& b) { return a.x * b.y - a.y * b.x; }

double gap(const Vec2& a, const Vec2& b, const Vec2& point) {
  return glm::distance(
      point, a + (b - a) * std::clamp(glm::dot(point - a, b - a) / std::max(length_squared(b - a), 1e-12), 0.0, 1.0));
}

/// A square room with pillars, and the slow, obvious search: every pair of points on circles round their corners.
struct Room {
  static constexpr double size = 600;
  std::vector<Outline> pillars;

  [[nodiscard]] double clearance(const Vec2& from, const Vec2& to) const {
    double least = std::min({from.x, from.y, to.x, to.y, size - from.x, size - from.y, size - to.x, size - to.y});
    for (const Outline& pillar : pillars) {
      bool is_inside = true;
      for (std::size_t index = 0; index < pillar.size(); ++index) {
        const Vec2& a = pillar[index];
        const Vec2& b = pillar[(index + 1) % pillar.size()];
        if (cross(b - a, from - a) * cross(b - a, to - a) < 0 &&
            cross(to - from, a - from) * cross(to - from, b - from) < 0)
          return 0;
        is_inside = is_inside && cross(b - a, from - a) > 0;
        least = std::min({least, gap(a, b, from), gap(a, b, to), gap(from, to, a)});
      }
      if (is_inside) return 0;
    }
    return least;
  }

  [[nodiscard]] double shortest(const Vec2& from, const Vec2& to, double radius) const {
    std::vector<Vec2> points{from, to};
    for (const Outline& pillar : pillars) {
      for (int index = 0; index < 48 * static_cast<int>(pillar.size()); ++index) {
        const Vec2 point = pillar[index / 48] + Vec2(Placing{index * 7.5}({radius * 1.0022, 0, 0}));
        if (clearance(point, point) >= radius) points.push_back(point);
      }
    }
    std::vector<double> reached(points.size(), infinity);
    std::vector<double> waiting(points.size(), infinity);
    reached[0] = waiting[0] = 0;
    for (std::size_t next = 0; next != 1 && waiting[next] < infinity;
         next = std::ranges::min_element(waiting) - waiting.begin()) {
      waiting[next] = infinity;
      for (std::size_t other = 0; other < points.size(); ++other) {
        const double length = reached[next] + glm::distance(points[next], points[other]);
        if (length >= reached[other] - 1e-9 || clearance(points[next], points[other]) < radius) continue;
        reached[other] = length;
        waiting[other] = length + glm::distance(points[other], to);
      }
    }
    return reached[1];
  }

  [[nodiscard]] Vec2 free_point(Random& random) const {
    const Vec2 point = random.within({Vec2(0), Vec2(size)});
    return clearance(point, point) > 17 ? point : free_point(random);
  }
};

/// Its first `doors` pillars are doors.
std::string random_room(Room& room, std::size_t doors, Random& random) {
  std::string brushes = shell({0, 0, 0}, {Room::size, Room::size, 128});
  std::string entities;
  const bool is_on_grid = random.chance(0.4);
  for (int count = 4 + random.below(8); count > 0; --count) {
    const auto snap = [&](double value) { return is_on_grid ? round_to(value, 1.0 / 20) : value; };
    const Placing at{is_on_grid ? 0 : random.between(0, 360),
                     {snap(random.between(0, 600)), snap(random.between(0, 600)), 0}};
    const Vec2 size{snap(random.between(12, 260)), snap(random.between(12, 70))};
    Outline outline{at({0, 0, 0}), at({size.x, 0, 0}), at({size, 0}), at({0, size.y, 0})};
    if (room.pillars.size() >= doors && random.chance(0.3)) outline.pop_back();
    const std::string brush = prism(outline, {random.chance(0.3) ? 30.0 : 0.0, random.chance(0.3) ? 50.0 : 128.0});
    (room.pillars.size() < doors ? entities : brushes) +=
        room.pillars.size() < doors
            ? entity("func_door", brush, {"targetname", "door" + std::to_string(room.pillars.size())})
            : brush;
    room.pillars.push_back(outline);
    // A low beam cuts the floor, and changes no path.
    brushes += at.box({0, 90, 100}, {200, 110, 110});
  }
  return world(brushes) + entities;
}

void check_paths(Level& level, const Room& room, Random& random) {
  for (int query = 0; query < 3; ++query) {
    const Vec2 from = room.free_point(random);
    const Vec2 to = room.free_point(random);
    const Path path = level.path({from, 0}, {to, 0});
    // Corners are rounded to 2% of the radius, which decides a gap that is as near as that.
    const double least = room.shortest(from, to, 15.95);
    const bool is_found = path.outcome == Path::Outcome::found;
    EXPECT_GE(is_found ? path.length_m : infinity, least * 0.999);
    if (!is_found || path.length_m > least * 1.01) {
      EXPECT_LE(is_found ? path.length_m : infinity, room.shortest(from, to, 16.35) * 1.01);
    }
    for (std::size_t index = 1; index < path.points.size(); ++index)
      EXPECT_GE(room.clearance(path.points[index - 1], path.points[index]), 15.97);
  }
}

TEST(NavPath, IsWithinOnePercentOfASlowExactSearchAndKeepsItsRadius) {
  for_all(40, [](Random& random) {
    Room room;
    Level level(random_room(room, 0, random));
    check_paths(level, room, random);
  });
}

TEST(NavPath, AShutGateIsAWallAndAnOpenOneIsNothing) {
  for_all(12, [](Random& random) {
    Room room;
    Level level(random_room(room, 2, random));
    level.set_shut(0, true);
    level.set_shut(1, true);
    check_paths(level, room, random);
    level.set_shut(0, false);
    room.pillars.erase(room.pillars.begin());
    check_paths(level, room, random);
  });
}

TEST(NavPath, AGapTooNarrowForCornersIsStillPassed) {
  const double half = 16.012;
  Level level(subtractive(box({-200, -100, 0}, {0, 100, 128}) + box({0, -half, 0}, {64, half, 128}) +
                          box({64, -100, 0}, {264, 100, 128})));
  const Path path = level.path({-100, 80, 0}, {200, -80, 0});
  ASSERT_EQ(path.outcome, Path::Outcome::found);
  for (const Vec3& point : path.points) EXPECT_TRUE(point.x < 0 || point.x > 64 || std::abs(point.y) < 0.02);
  EXPECT_LT(path.length_m, 480);
}

TEST(NavPath, KeepsOutOfWhatKillsInSavedNavigationToo) {
  const std::string hall = shell({0, 0, 0}, {1024, 768, 160});
  const auto pool = [](const std::string& texture) { return box({384, 192, 0}, {640, 576, 8}, texture); };
  const auto length_in = [](const std::string& map) {
    const SavedNavigation saved = read_nav_file(write_nav_file({Level(map).navigation}));
    Progress progress;
    NavQuery finder(in_tiles(saved.navigation, fit_agent(*saved.navigation, player(), 1, progress)));
    return 32 * finder.find(quake.to_world({64, 384, 0}), quake.to_world({960, 384, 0})).length_m;
  };
  EXPECT_NEAR(length_in(world(hall + pool("*water1"))), 896, 0.01);
  EXPECT_NEAR(length_in(world(hall) + entity("trigger_hurt", pool("trigger"), {"dmg", "5"})), 896, 0.01);
  for (const std::string& map :
       {world(hall + pool("*lava1")), world(hall) + entity("trigger_hurt", pool("trigger"), {"dmg", "999"})})
    EXPECT_NEAR(length_in(map), 1020.3, 1);
}

TEST(NavPath, SaysWhichEndIsOffTheGround) {
  Level level(subtractive(box({0, 0, 0}, {200, 200, 300}) + box({204, 0, 0}, {220, 200, 300}) +
                          box({300, 0, 0}, {500, 200, 300})));
  using enum Path::Outcome;
  EXPECT_EQ(level.path({100, 100, 200}, {50, 50, 0}).outcome, start_off_ground);
  EXPECT_EQ(level.path({50, 50, 0}, {250, 100, 0}).outcome, end_off_ground);
  // Too narrow to stand in, and the room next door does not count.
  EXPECT_EQ(level.path({205, 100, 0}, {0, 0, not_a_number}).outcome, both_off_ground);
  EXPECT_EQ(level.path({50, 50, 0}, {400, 100, 0}).outcome, not_connected);
  EXPECT_NEAR(glm::distance(level.path({1, 1, 24}, {100, 100, -1}).points.at(0), Vec3(16, 16, 0)), 0, 0.01);
}

}  // namespace
}  // namespace underfoot::test
