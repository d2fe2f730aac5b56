#include "formats/chunks_file.hpp"
#include "formats/voxel_file.hpp"
#include "support/files.hpp"
#include "support/voxels.hpp"

namespace underfoot::test {
namespace {

using testing::HasSubstr;

TEST(ChunksFile, KeepsEveryVoxel) {
  for_all(60, [](Random& random) {
    const Pile pile = random_pile(random);
    const std::string bytes = write_chunks(pile.volume, few_materials());
    const VoxelVolume read = read_chunks(bytes, few_materials());
    pile.for_each([&](const glm::ivec3& at, const Voxel& voxel) { ASSERT_EQ(read.get(at), voxel); });
    EXPECT_EQ(write_chunks(read, few_materials()), bytes);
  });
}

TEST(ChunksFile, IsCompact) {
  VoxelVolume volume;
  volume.fill({0, 0, 0}, {255, 63, 255}, stone());
  EXPECT_LT(write_chunks(volume, few_materials()).size(), 500U);
}

TEST(ChunksFile, AnyCutOrChangedBitIsRefused) {
  Random random(1);
  const std::string bytes = write_chunks(random_pile(random).volume, few_materials());
  const auto error = [](const std::string& damaged) {
    return error_of([&] { read_chunks(damaged, few_materials()); });
  };
  for (std::size_t at = 0; at < bytes.size(); ++at) {
    ASSERT_THAT(error(bytes.substr(0, at)), HasSubstr(at == 0 ? "not a file of chunks" : "damaged or cut off"));
    std::string changed = bytes;
    changed[at] = static_cast<char>(changed[at] ^ 1 << random.below(8));
    ASSERT_THAT(error(changed), HasSubstr(at < 8 ? "not a file of chunks" : "damaged or cut off"));
  }
}

TEST(ChunksFile, FollowsAMaterialThatIsRenumberedOrRenamedAndNamesOneThatIsGone) {
  VoxelVolume volume;
  volume.set({0, 0, 0}, stone());
  const auto material_in = [bytes = write_chunks(volume, few_materials())](std::vector<VoxelMaterial> all) {
    return read_chunks(bytes, VoxelMaterials(std::move(all))).get({0, 0, 0}).fields().material;
  };
  EXPECT_EQ(material_in({{"sand", {.material = 1}}, {"stone", {.material = 9}}}), 9);
  EXPECT_EQ(material_in({{.name = "granite", .usual = {.material = 4}, .former_names = {"Stone"}}}), 4);
  EXPECT_THAT(error_of([&] { material_in({{"gold", {.material = 1}}}); }), HasSubstr("unknown material \"stone\""));
}

TEST(ChunksFile, WritesNoVoxelThatItCouldNotRead) {
  for (const std::uint32_t bits : {32U, 7U, 31U << 6U, 31U << 11U, 8U << 21U}) {
    VoxelVolume volume;
    volume.set({0, 0, 0}, {stone().word | bits});
    EXPECT_NE(error_of([&] { write_chunks(volume, few_materials()); }), "no error") << bits;
  }
}

TEST(VoxelFile, AMeshWithNoShapeIsDrawnAndLiquidTakesNoShape) {
  const VoxelFields fields = read_voxel(R"({"material": "tree", "shape": "none"})", few_materials()).fields();
  EXPECT_TRUE(fields.is_drawn && !fields.collides);
  EXPECT_THAT(error_of([] { read_voxel(R"({"material": "water", "shape": "half"})", few_materials()); }),
              HasSubstr("has no shape"));
  EXPECT_TRUE(
      read_voxel(R"({"material": "water", "shape": "half", "collides": true})", few_materials()).fields().collides);
  EXPECT_TRUE(
      read_voxel(R"({"material": "water", "shape": "half", "drawn": true})", few_materials()).fields().is_drawn);
}

TEST(ChunksFile, OpensFormat1) {
  const VoxelVolume volume = read_chunks(read_file(in_project("tests/formats/format_1.voxels")), few_materials());
  EXPECT_EQ(volume.chunk_count(), 3U);
  EXPECT_EQ(volume.get({-1, 0, 31}), stone());
  EXPECT_EQ(volume.get({-2, 1, 3}), (Voxel{stone(VoxelShape::inner, 22).word, 4'000'000'000}));
  EXPECT_EQ(volume.get({5, -70, 900'000}), Voxel::of(few_materials().find(3)->usual));
}

TEST(VoxelFile, AVoxelReadsBackAsItWasWritten) {
  for_all(20, [](Random& random) {
    random_pile(random).for_each([materials = few_materials()](const glm::ivec3&, const Voxel& voxel) {
      const std::string json = write_voxel(voxel, materials);
      const Voxel read = read_voxel(json, materials);
      ASSERT_EQ(read.data, voxel.data) << json;
      for (const Aspect aspect : {Aspect::looks, Aspect::collision}) {
        ASSERT_EQ(volume_of(read, aspect), volume_of(voxel, aspect)) << json;
      }
      ASSERT_TRUE(read == voxel || !(voxel.fields().is_drawn || voxel.fields().collides)) << json;
    });
  });
}

TEST(VoxelFile, WhatIsUnknownIsNamed) {
  const auto error = [](const std::string& material, const std::string& voxel) {
    return error_of([&] {
      const VoxelFile file = read_voxel_file(R"({"format": 1, "materials": [{"id": 1, "name": "stone"})" + material +
                                             R"(], "voxels": [{"at": [0, 0, 0], )" + voxel + "}]}");
      VoxelVolume volume;
      file.apply(volume, file.materials);
    });
  };
  const auto says = [](const char* place, const char* words) { return AllOf(HasSubstr(place), HasSubstr(words)); };
  EXPECT_EQ(error("", R"("material": "Stone", "shape": "SLANT")"), "no error");
  EXPECT_THAT(error("", R"("material": "stoen")"), says("voxels[0].material", "stone"));
  EXPECT_THAT(error("", R"("material": 2048)"), says("voxels[0].material", "2047"));
  EXPECT_THAT(error("", R"("material": 1, "shape": "ramp")"), says("voxels[0].shape", "ramp"));
  EXPECT_THAT(error("", R"("material": 1, "rotation": 24)"), says("voxels[0].rotation", "23"));
  EXPECT_THAT(error("", R"("shape": "half")"), says("voxels[0]", "material"));
  EXPECT_THAT(error(R"(, {"id": 2048, "name": "far"})", R"("material": 1)"), says("materials[1].id", "2047"));
  EXPECT_THAT(error(R"(, {"id": 1, "name": "twin"})", R"("material": 1)"), says("materials[1].id", "stone"));
}

TEST(VoxelFile, EditingAMaterialLeavesTheRestAsItWasTyped) {
  const std::string head = "\xef\xbb\xbf{\"format\": 1,\r\n  \"materials\": [ {\"id\": 1, \"name\": \"a]\\\"}\"},\r\n";
  const std::string text = head + "    {\"id\": 2,  \"Shape\" : \"half\", \"name\": \"oak\"}]}\r\n";
  const std::string edited = edit_voxel_material(text, "oak", R"({"shape": "slant", "visual_rotation": 3})");
  EXPECT_EQ(edited, head + "    {\"id\": 2,  \"Shape\" : \"slant\", \"name\": \"oak\", \"visual_rotation\": 3}]}\r\n");
  EXPECT_THAT(error_of([&] { edit_voxel_material(text, "elm", "{}"); }), HasSubstr("elm"));
  EXPECT_THAT(error_of([&] { edit_voxel_material(text, "oak", R"({"shape": "ball"})"); }), HasSubstr("ball"));
}

}  // namespace
}  // namespace underfoot::test
