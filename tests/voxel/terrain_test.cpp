#include "base/fingerprint.hpp"
#include "support/files.hpp"
#include "support/processors.hpp"
#include "support/voxels.hpp"
#include "underfoot/pipeline/load.hpp"
#include "voxel/raycast.hpp"
#include "world/voxel_terrain.hpp"

namespace underfoot::test {
namespace {

World small_island(int seed) {
  const MemoryFiles files{{"w/kit/fir.piece.json",
                           R"({"class": "tree", "collision": [{"shape": "cylinder", "radius": 0.3, "height": 6}]})"},
                          {"w/world.json", R"({"seed": )" + std::to_string(seed) + R"(,
          "ground": {"kind": "generated", "origin_m": [-100, -70], "size_m": 200, "height_m": 12, "water": true}})"}};
  return load_world("w/world.json", files).world;
}

VoxelTerrain voxels_of(const World& world, unsigned threads = 1, const VoxelMaterials& given = VoxelMaterials()) {
  Progress progress;
  return voxelize(world, default_region(world), given, threads, progress);
}

TEST(VoxelTerrain, FollowsTheGroundWithSlopesAndHoldsItsWater) {
  const World world = small_island(2);
  const VoxelTerrain terrain = voxels_of(world);
  std::map<VoxelShape, int> shapes;
  double off_m = 0;
  int wet = 0;
  Random random(0);
  for (int count = 0; count < 4000; ++count) {
    const Vec2 at = random.within(default_region(world));
    const GroundPoint ground = world.scatter.surface().at(at);
    const VoxelHit hit = raycast(terrain.volume, {at.x, 99, at.y}, {at.x, -99, at.y}).value();
    const VoxelFields fields = terrain.volume.get(hit.at).fields();
    if (terrain.materials.find(fields.material)->name == "fir") continue;
    ++shapes[fields.shape];
    off_m += std::abs(hit.point.y - ground.height);
    ASSERT_NEAR(hit.point.y, ground.height, 1.5 + glm::length(ground.gradient));
    const bool is_wet =
        terrain.volume.get(glm::floor(hit.point + Vec3(0, 1e-6, 0))).fields().background == Background::liquid;
    ASSERT_TRUE(is_wet ? ground.water_distance_m <= 2 : ground.water_depth_m <= 1.5);
    wet += is_wet ? 1 : 0;
  }
  EXPECT_LT(off_m / 4000, 0.3);
  EXPECT_GT(wet, 1000);
  for (const VoxelShape shape : {VoxelShape::slant, VoxelShape::outer, VoxelShape::inner})
    EXPECT_GT(shapes[shape], 100);
}

TEST(VoxelTerrain, EveryTreeStandsOnTheGroundAsAMeshVoxelWithATrunk) {
  const World world = small_island(2);
  const VoxelTerrain terrain = voxels_of(world);
  const std::vector<Placement> trees = world.scatter.placements_in(default_region(world));
  EXPECT_GT(trees.size(), 5U);
  for (const Placement& tree : trees) {
    const glm::ivec3 top = raycast(terrain.volume, tree.at + Vec3(0, 50, 0), tree.at - Vec3(0, 50, 0)).value().at;
    const VoxelFields foot = terrain.volume.get(top - glm::ivec3(0, 2, 0)).fields();
    EXPECT_TRUE(foot.is_drawn && foot.collides && terrain.pieces.contains(foot.material));
    EXPECT_TRUE(is_inside(terrain.volume, Vec3(top) + Vec3(0.5, -2.01, 0.5), Aspect::looks));
  }
}

TEST(VoxelTerrain, UsesTheDatabasesMaterialOfTheSameName) {
  const VoxelTerrain terrain = voxels_of(small_island(2), 1, few_materials());
  EXPECT_EQ(terrain.volume.get({-99, -1, -69}).fields().material, 3);
  EXPECT_EQ(terrain.materials.find(1)->name, "stone");
  const VoxelTerrain other = voxel_materials_of(small_island(2), VoxelMaterials({{"fir", {.material = 1}}}));
  EXPECT_EQ(other.materials.find(other.pieces.begin()->first)->name, "fir_") << "a block does not stand for a piece";
}

TEST(VoxelTerrain, WaterStandsOpenOnlyWhereItFallsIntoLowerWater) {
  int above_sea = 0;
  for (int seed = 0; seed < 4; ++seed) {
    const Pile pile{voxels_of(small_island(seed)).volume, {-99, 0, -69}, {98, 14, 128}};
    pile.for_each([&](const glm::ivec3& at, const Voxel& voxel) {
      if (voxel.fields().background != Background::liquid) return;
      ++above_sea;
      for (const glm::ivec3& step : std::array<glm::ivec3, 4>{{{1, 0, 0}, {-1, 0, 0}, {0, 0, 1}, {0, 0, -1}}}) {
        glm::ivec3 beside = at + step;
        if (pile.volume.get(beside).word != 0) continue;
        while (pile.volume.get(beside).word == 0) --beside.y;
        EXPECT_EQ(pile.volume.get(beside).fields().background, Background::liquid);
      }
    });
  }
  EXPECT_GT(above_sea, 100);
}

// Saved games depend on these. A change that moves them needs a new world format, and format 1 must keep them.
TEST(VoxelTerrain, StoredHashesHoldForAnyThreadCountAndSimdWidth) {
  const std::array<std::uint64_t, 2> stored{14562545211907343587U, 7544089862330835456U};
  for (int seed = 0; seed < 2; ++seed) {
    on_every_processor([&](unsigned threads) {
      const World world = small_island(seed);
      Fingerprint print;
      Pile{voxels_of(world, threads).volume, {-100, -65, -70}, {99, 19, 129}}.for_each(
          [&](const glm::ivec3&, const Voxel& voxel) { print.add(voxel.word); });
      EXPECT_EQ(print.value(), stored[seed]);
    });
  }
}

}  // namespace
}  // namespace underfoot::test
