#include "support/worlds.hpp"

namespace underfoot::test {
namespace {

TEST(HandPlacement, StandsAsAskedAndOnlyTakesAwayNearIt) {
  for_all(40, [](Random& random) {
    const auto [input, region] = random_world(random);
    Scatter scatter(input);
    ByKey before = by_key(scatter, scatter.placements_in(region));
    Warnings warnings;
    const HandPlacement hand{"rock0", glm::round(random.within(region.grown(-6))), 30, 0.5 * (1 + random.below(16)), 3};
    const Placement placed = scatter.place(hand, warnings);
    EXPECT_EQ(std::tuple(flatten(placed.at), placed.yaw_deg, placed.scale, int{placed.pose}),
              std::tuple(hand.at, 30.0, hand.scale, 3));
    ByKey after = by_key(scatter, scatter.placements_in(region));
    EXPECT_EQ(after.erase(scatter.key_of(placed)), 1U);
    for (const auto& [key, placement] : after) EXPECT_TRUE(before.contains(key));
    for (ByKey* placements : {&before, &after}) {
      std::erase_if(*placements, [&](const auto& item) {
        return scatter.region_changed_by(placed).contains(flatten(item.second.at));
      });
    }
    EXPECT_TRUE(before == after);
  });
}

TEST(HandPlacement, TwoTooCloseBothStandWithAWarning) {
  ScatterInput input{.kit = {boulder("a")}};
  input.settings.pieces["a"].weight = 0;
  input.settings.placed = {{"a", {0, 0}}, {"a", {4.4, 0}}, {"a", {0, -4.39}}, {"a", {0, -4.39}}};
  const Scatter scatter(input);
  EXPECT_THAT(placements_of(input, Rect::everywhere()),
              testing::UnorderedElementsAre(testing::Key("ground:a:@0:0"), testing::Key("ground:a:@4400:0"),
                                            testing::Key("ground:a:@0:-4390"), testing::Key("ground:a:@0:-4390#2")));
  ASSERT_EQ(scatter.warnings().size(), 2U);
  EXPECT_THAT(scatter.warnings()[0].text(),
              testing::StartsWith(R"(scatter.placed[2]: "a" at [0, -4.39] is 2.39 m from "a" at [0, 0])"));
}

/// By the winding of angles, and by points along each edge.
bool slowly_excluded(const Exclusion& exclusion, const Placement& placement, double margin) {
  const Vec2 at = flatten(placement.at);
  const std::vector<Vec2>& points = exclusion.points;
  if (!exclusion.classes.empty() && placement.piece_class != 0) return false;
  if (exclusion.shape == Exclusion::Shape::circle) {
    return glm::distance(at, points[0]) < exclusion.radius_m + placement.radius_m + margin;
  }
  const bool closed = exclusion.shape == Exclusion::Shape::polygon;
  double winding = 0;
  for (std::size_t edge = 0; edge + (closed ? 0 : 1) < points.size(); ++edge) {
    const Vec2 from = points[edge] - at;
    const Vec2 to = points[(edge + 1) % points.size()] - at;
    winding += std::atan2(from.x * to.y - from.y * to.x, glm::dot(from, to));
    for (int step = 0; step <= 2000; ++step) {
      if (glm::length(glm::mix(from, to, step / 2000.0)) <
          placement.radius_m + (closed ? 0 : exclusion.width_m / 2) + margin)
        return true;
    }
  }
  return closed && std::lround(winding / 6.283) % 2 != 0;
}

TEST(Exclusion, AnExcludedLandformLeavesNoBaldPatch) {
  ScatterInput input = dense_rocks({boulder("rock")});
  const Rect region = Rect::around({0, 0}, 200);
  const ByKey rocks_alone = placements_of(input, region);
  input.kit.push_back(boulder("tor", 7, 9, "landform"));
  EXPECT_FALSE(placements_of(input, region) == rocks_alone);
  input.settings.exclusions = {{.points = {{0, 0}}, .radius_m = 1000, .classes = {"landform"}}};
  EXPECT_TRUE(placements_of(input, region) == rocks_alone);
}

TEST(Exclusion, TakesAwayWhatTouchesItAndNothingElse) {
  int taken = 0;
  for_all(25, [&](Random& random) {
    auto [input, region] = random_world(random);
    for (Piece& piece : input.kit) piece.up = Up::world;
    for (Piece& piece : input.kit) piece.tip = false;
    for (Piece& piece : input.kit)
      piece.walk_over = piece.walk_over || piece.class_name == "landform" || piece.class_name == "stump";
    const ByKey after = placements_of(input, region);
    const std::vector<Exclusion> exclusions = std::exchange(input.settings.exclusions, {});
    const ByKey before = placements_of(input, region);
    for (const auto& [key, placement] : after) ASSERT_EQ(placement, before.at(key));
    for (const auto& item : before) {
      const bool stays = after.contains(item.first);
      const bool excluded = std::ranges::any_of(exclusions, [&](const Exclusion& exclusion) {
        return !item.second.by_hand && slowly_excluded(exclusion, item.second, stays ? 0 : 0.02);
      });
      ASSERT_NE(stays, excluded) << item.first;
      taken += stays ? 0 : 1;
    }
  });
  EXPECT_GT(taken, 200);
}

TEST(Exclusions, AFaultNamesItsPlaceInTheFile) {
  ScatterInput input = dense_rocks({boulder("a")});
  input.settings.exclusions.resize(2, {Exclusion::Shape::circle, {{0, 0}}, 1});
  input.settings.exclusions[0].surface = "sky";
  input.settings.exclusions[1].classes = {"rok"};
  EXPECT_THAT(error_of([&] { std::ignore = Scatter(input); }), testing::HasSubstr("exclusions[1].classes"));
}

}  // namespace
}  // namespace underfoot::test
