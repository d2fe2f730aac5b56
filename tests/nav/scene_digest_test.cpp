#include "nav/scene_digest.hpp"

#include <gtest/gtest.h>

#include "support/property.hpp"

namespace underfoot::test {
namespace {

TEST(SceneDigest, OverlooksRoundingAndSeesAnyPointMove) {
  for_all(200, [](Random& random) {
    NavScene scene;
    for (int count = 1 + random.below(9); count > 0; --count)
      scene.solids.push_back({transformed(box_polytope({1, 2, 3}), {.origin = Vec3(random.between(-99, 99))})});
    const SceneDigest digest = SceneDigest::of(scene);
    const auto points_of = [&](int solid) -> std::vector<Vec3>& {
      return std::get<Polytope>(scene.solids[solid].shape).points;
    };
    for (Vec3& point : points_of(0)) point += Vec3(random.between(-1e-4, 1e-4));
    EXPECT_TRUE(digest.matches(SceneDigest::of(scene)));
    NavScene marked = scene;
    marked.solids[0].no_step = {2};
    EXPECT_FALSE(digest.matches(SceneDigest::of(marked)));
    points_of(random.below(static_cast<int>(scene.solids.size())))[random.below(8)][random.below(3)] += 0.025;
    EXPECT_FALSE(digest.matches(SceneDigest::of(scene)));
  });
}

}  // namespace
}  // namespace underfoot::test
