#include "geometry/callback_surface.hpp"
#include "support/worlds.hpp"

namespace underfoot::test {
namespace {

/// What `query` gives once `asked` has had every answer from `truth`.
template <typename Query>
auto answered(const Scatter& scatter, CallbackSurface& asked, const Surface& truth, const Query& query) {
  for (int round = 0; round < 12; ++round) {
    const std::uint64_t misses = scatter.misses();
    auto result = query();
    if (scatter.misses() == misses) return result;
    asked.answer(~0U, [&](std::span<const glm::vec2> points, std::span<double> heights) {
      for (std::size_t index = 0; index < points.size(); ++index) heights[index] = truth.at(points[index]).height;
    });
  }
  throw std::runtime_error("the questions do not end");
}

TEST(CallbackGround, GrowsWhatTheSameGroundGrowsWhenKnown) {
  for_all(20, [](Random& random) {
    auto [input, region] = random_world(random);
    input.surface = std::make_shared<FlatSurface>();
    const ByKey expected = placements_of(input, region);
    const auto asked = std::make_shared<CallbackSurface>();
    input.surface = asked;
    const Scatter scatter(input);
    const Rect& wanted = region;
    EXPECT_TRUE(by_key(scatter, answered(scatter, *asked, FlatSurface(),
                                         [&] { return scatter.placements_in(wanted); })) == expected);
  });
}

TEST(CallbackGround, AnUrgentThreadAnswersOnlyItsOwnQuestions) {
  CallbackSurface asked;
  const auto answer = [&] {
    return asked.answer(99, [](auto /*points*/, std::span<double> heights) { std::ranges::fill(heights, 2); });
  };
  for (int x = 0; x < 10; ++x) EXPECT_FALSE(asked.at({x, 0}).exists());
  asked.set_urgent_thread(std::this_thread::get_id());
  EXPECT_FALSE(asked.at({3, 0}).exists());
  EXPECT_EQ(answer(), 3U);
  EXPECT_EQ(asked.at({3, 0}).height, 2);
  asked.set_urgent_thread({});
  EXPECT_EQ(answer(), 30U);
}

TEST(CallbackGround, AChangeStaysWithinTheRegionThatItNames) {
  int changed = 0;
  for_all(15, [&](Random& random) {
    auto [input, region] = random_world(random);
    const Rect wide = region.grown(120);
    const auto asked = std::make_shared<CallbackSurface>();
    input.surface = asked;
    const Scatter scatter(input);
    const auto grow_on = [&](const Grid<float>& heights) {
      return by_key(scatter,
                    answered(scatter, *asked, Heightfield(heights, wide), [&] { return scatter.placements_in(wide); }));
    };
    Grid<float> heights(21, 21);
    ByKey before = grow_on(heights);
    heights.at(10, 10) = random.chance(0.5) ? 30 : NAN;
    const Rect sculpted{wide.centre() - wide.size() / 19.9, wide.centre() + wide.size() / 19.9};
    asked->forget(sculpted);
    ByKey after = grow_on(heights);
    changed += before == after ? 0 : 1;
    asked->trim();
    EXPECT_TRUE(grow_on(heights) == after);
    for (ByKey* placements : {&before, &after}) {
      std::erase_if(*placements, [&](const auto& item) {
        return scatter.region_changed_by_ground(sculpted).contains(flatten(item.second.at));
      });
    }
    EXPECT_TRUE(before == after);
  });
  EXPECT_GT(changed, 8);
}

}  // namespace
}  // namespace underfoot::test
