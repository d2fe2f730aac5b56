#include "voxel/mesher.hpp"

#include "geometry/boundary.hpp"
#include "geometry/hull.hpp"
#include "geometry/measure.hpp"
#include "support/voxels.hpp"

namespace underfoot::test {
namespace {

Mesh drawn(const VoxelVolume& volume, Mesh ChunkLooks::* part = &ChunkLooks::plain) {
  Mesh whole;
  for (const glm::ivec3& chunk : volume.chunks()) {
    const ChunkLooks looks = mesh_chunk(volume.view(chunk), few_materials());
    append_shape(whole, transformed(looks.*part, {.origin = chunk * chunk_side}));
  }
  return whole;
}

std::vector<Mesh> hulls(const VoxelVolume& volume) {
  std::vector<Mesh> all;
  for (const glm::ivec3& chunk : volume.chunks()) {
    std::size_t faces = 0;
    for (const Polytope& solid : solids_of(*volume.chunk(chunk))) {
      faces += faces_of(solid).size();
      all.push_back(convex_hull(transformed(solid, {.origin = chunk * chunk_side}).points).value());
    }
    EXPECT_EQ(count_solid_faces(*volume.chunk(chunk)), faces);
  }
  return all;
}

/// The mesh and the solids hold the shapes' volume, in the shapes' places, and each face has nothing in front of it.
void expect_exact(const Pile& pile, Random& random, int points) {
  double looks_m3 = 0;
  double solid_m3 = 0;
  pile.for_each([&](const glm::ivec3&, const Voxel& voxel) {
    looks_m3 += volume_of(voxel, Aspect::looks);
    solid_m3 += volume_of(voxel, Aspect::collision);
  });
  const Mesh mesh = drawn(pile.volume);
  const std::vector<Mesh> solids = hulls(pile.volume);
  EXPECT_NEAR(mesh.indices.empty() ? 0 : volume_of(mesh), looks_m3, 1e-6);
  for (const Mesh& solid : solids) solid_m3 -= volume_of(solid);
  EXPECT_NEAR(solid_m3, 0, 1e-6);
  for (; points > 0; --points) {
    const Vec3 point = pile.random_point(random);
    ASSERT_EQ(encloses(mesh, point), is_inside(pile.volume, point, Aspect::looks));
    ASSERT_EQ(std::ranges::count_if(solids, [&](const Mesh& hull) { return distance_outside(hull, point) < 0; }),
              is_inside(pile.volume, point, Aspect::collision) ? 1 : 0);
  }
  for (std::size_t triangle = 0; triangle < mesh.triangle_count() * 3; ++triangle) {
    const std::size_t own = triangle / 3;
    const Vec3 edge = glm::mix(mesh.corner(own, 0), mesh.corner(own, 1), random.between(0.01, 0.99));
    const Vec3 point = glm::mix(edge, mesh.corner(own, 2), random.between(0.01, 0.99));
    const Vec3 out = glm::normalize(mesh.face_normal(own)) * 1e-9;
    ASSERT_TRUE(is_inside(pile.volume, point - out, Aspect::looks));
    ASSERT_FALSE(is_inside(pile.volume, point + out, Aspect::looks)) << "a hidden face";
  }
}

TEST(Mesher, EveryShapeInEveryRotationIsExact) {
  Random random(0);
  for (int shape = 0; shape < 6; ++shape) {
    for (int rotation = 0; rotation < voxel_rotation_count; ++rotation) {
      SCOPED_TRACE(testing::Message() << "shape " << shape << ", rotation " << rotation);
      Pile pile;
      pile.volume.set({0, 0, 0}, stone(static_cast<VoxelShape>(shape), rotation));
      expect_exact(pile, random, 300);
    }
  }
}

TEST(Mesher, AnyTwoShapesHideOneAnotherAcrossAChunksBorder) {
  for_all(1500, [](Random& random) {
    Pile pile;
    pile.low[random.below(3)] = -1;
    for (const glm::ivec3& at : {pile.low, pile.high}) {
      const auto shape = static_cast<VoxelShape>(random.below(6));
      pile.volume.set(at, stone(shape, random.below(voxel_rotation_count)));
    }
    expect_exact(pile, random, 0);
  });
}

TEST(Mesher, RandomPilesAreExact) {
  for_all(150, [](Random& random) { expect_exact(random_pile(random), random, 150); });
}

TEST(Mesher, FlatRunsAndSlopesMerge) {
  const auto counts = [](const VoxelVolume& volume) {
    return std::pair(drawn(volume).triangle_count(), hulls(volume).size());
  };
  VoxelVolume block;
  block.fill({0, 0, 0}, {7, 7, 7}, stone());
  EXPECT_THAT(counts(block), testing::Pair(12, 1));
  VoxelVolume floor;
  floor.fill({0, 0, 0}, {31, 0, 31}, stone(VoxelShape::half));
  EXPECT_THAT(counts(floor), testing::Pair(12, 1));
  VoxelVolume ramp;
  ramp.fill({0, 0, 0}, {9, 0, 0}, stone(VoxelShape::slant));
  EXPECT_THAT(counts(ramp), testing::Pair(8, 1));
}

TEST(Mesher, LiquidIsDrawnWhereItMeetsAirAndDoesNotBlock) {
  VoxelVolume pool;
  pool.fill({-3, 0, -3}, {2, 1, 2}, stone());
  pool.fill({-2, 1, -2}, {1, 1, 1}, Voxel::of(few_materials().find(3)->usual));
  pool.set({0, 1, 0}, Voxel::of({.background = Background::liquid, .shape = VoxelShape::slant, .material = 1}));
  EXPECT_NEAR(area_of(drawn(pool, &ChunkLooks::liquid)), 16, 1e-9);
  double solid_m3 = 0;
  for (const Mesh& hull : hulls(pool)) solid_m3 += volume_of(hull);
  EXPECT_NEAR(solid_m3, 72 - 16 + 0.5, 1e-6);
  EXPECT_NEAR(volume_of(drawn(pool)), solid_m3, 1e-6);
}

TEST(Mesher, AMeshReplacesTheShapeAndKeepsItsCollision) {
  VoxelVolume volume;
  volume.set({4, 0, 6}, stone());
  volume.set({4, 1, 6}, Voxel::of({.shape = VoxelShape::half, .visual_rotation = 1, .material = 2047}));
  const ChunkLooks looks = mesh_chunk(volume.view({0, 0, 0}), few_materials());
  EXPECT_NEAR(area_of(looks.plain), 6, 1e-9);
  ASSERT_THAT(looks.meshes, testing::SizeIs(1));
  EXPECT_EQ(looks.meshes[0].transform * Vec3(0, 0, 0), Vec3(4.5, 1, 6.5));
  EXPECT_EQ(looks.meshes[0].transform * Vec3(0, 2, 1), Vec3(5.5, 3, 6.5));
  EXPECT_NEAR(volume_of(hulls(volume).at(1)), 0.5, 1e-6);
}

}  // namespace
}  // namespace underfoot::test
