#include "support/voxels.hpp"
#include "voxel/edits.hpp"
#include "voxel/mesher.hpp"
#include "voxel/raycast.hpp"

namespace underfoot::test {
namespace {

using testing::HasSubstr;

TEST(Voxel, HasItsFieldsInTheStatedBits) {
  EXPECT_EQ(Voxel::of({Background::solid, true, false, VoxelShape::inner, 23, 9, 2047}).word,
            0b11111111111'01001'10111'00101'001'010U);
  EXPECT_THAT(error_of([] { Voxel::of({.material = 2048}); }), HasSubstr("2047"));
  EXPECT_THAT(error_of([] { Voxel::of({.visual_rotation = 24}); }), HasSubstr("visual_rotation"));
  EXPECT_THAT(error_of([] { Voxel::of({.shape = static_cast<VoxelShape>(6)}); }), HasSubstr("shape"));
}

TEST(Voxel, TheRotationsAreAllTwentyFourOfACube) {
  std::set<std::array<double, 3>> images;
  const std::array<Vec3, 6> tops{{{0, 1, 0}, {0, -1, 0}, {0, 0, 1}, {0, 0, -1}, {1, 0, 0}, {-1, 0, 0}}};
  for (int rotation = 0; rotation < voxel_rotation_count; ++rotation) {
    const Mat3 turn = voxel_rotation(rotation);
    EXPECT_EQ(glm::determinant(turn), 1);
    EXPECT_EQ(turn * Vec3(0, 1, 0), tops[rotation / 4]);
    const Vec3 image = turn * Vec3(1, 2, 3);
    images.insert({image.x, image.y, image.z});
  }
  EXPECT_THAT(images, testing::SizeIs(24));
}

TEST(VoxelVolume, EqualsAMapOfVoxelsAndAViewKeepsWhatItSaw) {
  for_all(30, [](Random& random) {
    Pile pile{{}, {-34, -2, -34}, {3, 2, 3}};
    std::map<std::array<int, 3>, Voxel> expected;
    const auto place = [&] {
      return glm::clamp(glm::ivec3(glm::floor(pile.random_point(random))), pile.low, pile.high);
    };
    for (int edit = 0; edit < 8; ++edit) {
      const bool is_whole = random.chance(0.2);
      const glm::ivec3 from = is_whole ? pile.high : place();
      const glm::ivec3 to = is_whole ? pile.low : place();
      const Voxel voxel{random.chance(0.3) ? 0 : stone().word, random.chance(0.5) ? 0U : 7U + edit};
      const ChunkView before = pile.volume.view({-1, 0, -1});
      const std::size_t solids = before.own ? solids_of(*before.own).size() : 0;
      pile.volume.fill(from, to, voxel);
      EXPECT_EQ(before.own ? solids_of(*before.own).size() : 0, solids);
      Pile{{}, glm::min(from, to), glm::max(from, to)}.for_each(
          [&](const glm::ivec3& at, const Voxel&) { expected[{at.x, at.y, at.z}] = voxel; });
    }
    pile.for_each([&](const glm::ivec3& at, const Voxel& voxel) { ASSERT_EQ(voxel, (expected[{at.x, at.y, at.z}])); });
    pile.volume.fill(pile.low, pile.high, {});
    EXPECT_EQ(pile.volume.chunk_count(), 0U);
  });
}

TEST(VoxelVolume, AnEditTouchesEveryChunkThatItChangesAndFewOthers) {
  for_all(150, [](Random& random) {
    Pile pile = random_pile(random);
    const auto mesh = [&](const glm::ivec3& chunk) {
      return mesh_chunk(pile.volume.view(chunk), few_materials()).plain.positions;
    };
    const VoxelVolume before = pile.volume;
    pile.volume.take_touched();
    pile.volume.set(glm::floor(pile.random_point(random)), random.chance(0.5) ? Voxel{} : stone());
    const std::vector<glm::ivec3> touched = pile.volume.take_touched();
    EXPECT_LE(touched.size(), 4U);
    for (const glm::ivec3& chunk : before.chunks()) {
      if (std::ranges::count(touched, chunk) > 0) continue;
      EXPECT_TRUE(mesh(chunk) == mesh_chunk(before.view(chunk), few_materials()).plain.positions);
    }
  });
  VoxelVolume volume;
  volume.fill({-40, -40, -40}, {40, 40, 40}, stone());
  volume.take_touched();
  volume.set({5, 5, 5}, {});
  EXPECT_THAT(volume.take_touched(), testing::ElementsAre(glm::ivec3(0)));
}

TEST(VoxelVolume, PastALimitNothingChanges) {
  VoxelVolume volume;
  volume.set({1, 2, 3}, stone());
  EXPECT_THAT(error_of([&] { volume.fill(glm::ivec3(-99999), glm::ivec3(99999), stone(VoxelShape::half)); }),
              HasSubstr("chunks"));
  EXPECT_THAT(error_of([&] { volume.set({0, 2'000'000, 0}, stone()); }), HasSubstr("1000000"));
  EXPECT_EQ(volume.get({1, 2, 3}), stone());
  EXPECT_EQ(volume.chunk_count(), 1U);
  volume.fill(glm::ivec3(-voxel_limit_m), glm::ivec3(voxel_limit_m), {});
  EXPECT_EQ(volume.chunk_count(), 0U);
}

TEST(VoxelRay, StopsWhereSmallStepsFirstGetInside) {
  int hits = 0;
  for_all(600, [&](Random& random) {
    const Pile pile = random_pile(random);
    const Vec3 from = pile.random_point(random);
    Vec3 to = pile.random_point(random);
    const int axis = random.below(6);
    if (axis < 3) to[axis] = from[axis];
    const std::optional<VoxelHit> hit = raycast(pile.volume, from, to);
    const Vec3 way = glm::normalize(to - from);
    const double clear_m = glm::distance(from, hit ? hit->point : to);
    for (int step = 0; step * 0.01 < clear_m - 1e-6; ++step) {
      ASSERT_FALSE(is_inside(pile.volume, from + way * (step * 0.01), Aspect::collision));
    }
    if (!hit) return;
    ++hits;
    EXPECT_TRUE(is_inside(pile.volume, hit->point + way * 1e-7, Aspect::collision));
    EXPECT_EQ(hit->at, glm::ivec3(glm::floor(hit->point + way * 1e-7)));
    const glm::ivec3 step = glm::abs(hit->at - hit->before);
    EXPECT_EQ(step.x + step.y + step.z, hit->at == glm::ivec3(glm::floor(from)) ? 0 : 1);
    if (clear_m > 0) {
      EXPECT_FALSE(is_inside(pile.volume, hit->point + hit->normal * 1e-7, Aspect::collision));
      EXPECT_LT(glm::dot(hit->normal, way), 0);
    }
  });
  EXPECT_GT(hits, 200);
}

TEST(VoxelRay, PicksWhatIsOnlyDrawnWhenAskedAndRunsAlongBorders) {
  VoxelVolume volume;
  volume.fill({-1, 0, -1}, {0, 0, 0}, stone());
  volume.set({0, 1, 0}, Voxel::of({.collides = false, .material = 2}));
  EXPECT_EQ(raycast(volume, {0.5, 9, 0.5}, {0.5, -9, 0.5}).value().point.y, 1);
  EXPECT_EQ(raycast(volume, {0.5, 9, 0.5}, {0.5, -9, 0.5}, RayTarget::anything).value().point.y, 2);
  EXPECT_EQ(raycast(volume, {0, 9, 0}, {0, -9, 0}).value().normal, Vec3(0, 1, 0));
}

TEST(VoxelEdits, LaidOverANewerVolumeWinWhereTheyWereMadeAndNowhereElse) {
  for_all(20, [](Random& random) {
    const Pile pile = random_pile(random);
    VoxelVolume edited = pile.volume;
    VoxelVolume newer = pile.volume;
    for (int edit = 0; edit < 60; ++edit) {
      const Voxel voxel = random.chance(0.5) ? Voxel() : stone(VoxelShape::full, random.below(24));
      (edit % 2 == 0 ? edited : newer).set(glm::floor(pile.random_point(random)), voxel);
    }
    const VoxelVolume merged = with_edits(newer, edits_between(pile.volume, edited, {}));
    pile.for_each([&](const glm::ivec3& at, const Voxel& original) {
      ASSERT_EQ(merged.get(at), edited.get(at) == original ? newer.get(at) : edited.get(at));
    });
  });
}

}  // namespace
}  // namespace underfoot::test
