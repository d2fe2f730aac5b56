// Ground materials: how they are read, and how biomes are blended where they meet.
#include <fmt/format.h>

#include "formats/ground_maps.hpp"
#include "formats/image.hpp"
#include "pipeline/world_reader.hpp"
#include "support/files.hpp"
#include "support/worlds.hpp"
#include "terrain/currents.hpp"
#include "terrain/ground_blend.hpp"
#include "world/ground_map.hpp"

namespace underfoot::test {
namespace {

using testing::HasSubstr;

LoadedWorld load(const std::string& text, MemoryFiles files = {}) {
  files.files["world.json"] = text;
  Progress progress;
  return load_world({.path = "world.json", .files = std::make_shared<MemoryFiles>(std::move(files))}, progress);
}

const Biomes& biomes_of(const LoadedWorld& loaded) { return loaded.world.scatter.biomes(); }

std::string png(const Rgba& texel, int side = 8) { return write_png(Texels(side, side, texel)); }

TEST(GroundMaterials, LooseTexturesAndPackedOnesGiveTheSameMaps) {
  const MemoryFiles files{{"packed_color.png", png({10, 20, 30, 40})},  {"packed_normal.png", png({100, 110, 240, 70})},
                          {"color.png", png({10, 20, 30, 255})},        {"height.png", png({40, 40, 40, 255}, 4)},
                          {"normal_dx.png", png({100, 145, 240, 255})}, {"rough.png", png({70, 70, 70, 255}, 16)}};
  const LoadedWorld loaded = load(R"({"biomes": [
      {"name": "a", "height_m": [5, 6], "material": {"albedo": "packed_color.png", "normal": "packed_normal.png"}},
      {"name": "b", "height_m": [6, 7], "material": {"albedo": "packed_color.png", "normal": "packed_normal.png", "tile_m": 1}},
      {"name": "c", "Material": {"Albedo": "color.png", "normal": "normal_dx.png", "flip_normal_y": true,
                                 "height": "height.png", "roughness": "rough.png"}}]})",
                                  files);
  const std::vector<GroundMaterial> materials = biomes_of(loaded).materials();
  ASSERT_EQ(materials.size(), 2U);
  EXPECT_EQ(side_px_for(materials), 8);
  for (const GroundMaterial& material : materials) {
    const SurfaceMaps maps = ground_maps_of(material, 8);
    EXPECT_THAT(maps.albedo.values, testing::Each(Rgba(10, 20, 30, 40)));
    EXPECT_THAT(maps.normal.values, testing::Each(Rgba(100, 110, 240, 70)));
  }
}

TEST(GroundMaterials, ABuiltInNameGivesItsDefaultsToTheBiomeAndToItsOwnTextures) {
  const LoadedWorld loaded = load(R"({"biomes": [{"name": "Rock", "height_m": [5, 6], "material": {"grass": 0.5}},
      {"name": "lawn", "material": {"name": "grass", "albedo": "a.png"}}]})",
                                  {{"a.png", png(Rgba(9))}});
  EXPECT_EQ(biomes_of(loaded).all()[0].material.value().tile_m, 9);
  EXPECT_EQ(biomes_of(loaded).all()[1].material.value().grass, 1);
  EXPECT_FALSE(biomes_of(loaded).all()[1].material.value().color);
}

TEST(GroundMaterials, FaultsNameTheirPlace) {
  const auto fault_of = [](const std::string& material) {
    const MemoryFiles files{{"cut.png", png(Rgba(9)).substr(0, 50)}, {"a.tga", "no picture"}};
    return error_of([&] { load(R"({"biomes": [{"name": "a", "material": )" + material + "}]}", files); });
  };
  EXPECT_THAT(fault_of(R"("gras")"), testing::AllOf(HasSubstr("biomes[0].material"), HasSubstr("\"grass\"")));
  EXPECT_THAT(fault_of(R"({"albedo": "lost.png"})"), HasSubstr("lost.png"));
  EXPECT_THAT(fault_of(R"({"albedo": "cut.png"})"), HasSubstr("cut.png"));
  EXPECT_THAT(fault_of(R"({"albedo": "a.tga"})"), HasSubstr("PNG or a JPEG"));
  EXPECT_THAT(fault_of(R"({"name": "grass", "normal": "cut.png"})"), HasSubstr("material.albedo"));
  EXPECT_THAT(fault_of(R"({"name": "grass", "tile_m": 0})"), HasSubstr("material.tile_m"));

  MemoryFiles files;
  std::string biomes;
  for (std::size_t count = 1; count <= ground_material_limit + 1; ++count) {
    files.files[fmt::format("{}.png", count)] = png(Rgba(static_cast<std::uint8_t>(count)));
    biomes += fmt::format(R"({{"name": "b{0}", "height_m": [{0}, 99], "material": {{"albedo": "{0}.png"}}}},)", count);
    if (count < ground_material_limit) continue;
    EXPECT_THAT(error_of([&] { load(R"({"biomes": [)" + biomes + R"({"name": "rest"}]})", files); }),
                HasSubstr(count > ground_material_limit ? "sets of textures" : "no error"));
  }
}

TEST(GroundMaterials, ARoadsBuiltInBiomeHasOneOnlyIfTheWorldNamesAnyAndTheyChangeNoFingerprint) {
  const auto world_with = [](const std::string& keys) {
    return load(R"({"ground": {"layers": [{"kind": "road", "points": [[0, 0], [40, 0]], "biome": "dirt"}]},
                    "biomes": [{"name": "all")" +
                keys + "}]}");
  };
  const LoadedWorld plain = world_with("");
  const LoadedWorld dressed = world_with(R"(, "material": "grass")");
  EXPECT_THAT(biomes_of(plain).materials(), testing::IsEmpty());
  EXPECT_EQ(biomes_of(dressed).all().back().material.value().name, "dirt");
  EXPECT_EQ(plain.world.scatter.fingerprint(), dressed.world.scatter.fingerprint());
}

/// As the shader has it: the shares of a triangle's corners, interpolated.
std::size_t strongest_in(const Mesh& mesh, std::span<const GroundBlend> blends, std::size_t triangle, const Vec3& at) {
  std::array<double, 4> shares{};
  const GroundBlend& first = blends[mesh.indices[3 * triangle]];
  for (int corner = 0; corner < 3; ++corner) {
    const GroundBlend& own = blends[mesh.indices[3 * triangle + corner]];
    EXPECT_EQ(own.biomes, first.biomes);
    for (std::size_t slot = 0; slot < 4; ++slot) shares[slot] += at[corner] * own.shares[slot];
  }
  return first.biomes[std::ranges::max_element(shares) - shares.begin()];
}

TEST(GroundBlend, EdgesAreDrawnWithinAFifthOfASampleOfWhereTheyAre) {
  for_all(6, [](Random& random) {
    const Rect bounds{{0, 0}, {128, 128}};
    const SinCos turn = sin_cos_deg(random.between(0, 360));
    const Vec2 gradient = Vec2(turn.cos, turn.sin) * random.between(0.05, 0.8);
    Grid<float> heights(129, 129);
    for (int at = 0; at < 129 * 129; ++at)
      heights.values[at] = static_cast<float>(glm::dot(Vec2(at % 129, at / 129) - 64.0, gradient));
    const Heightfield field(heights, bounds);
    // Nine bands, so that no four biomes serve the whole mesh.
    std::vector<Biome> bands(9);
    const double band_m = 12 * glm::length(gradient);
    for (int band = 0; band < 9; ++band)
      bands[band] = {.name = std::to_string(band), .height_m = {-infinity, (band - 4.3) * band_m}};
    const Biomes biomes(bands);
    Mesh mesh = Ground(field).draw(biomes, bounds, Vec2(0)).front().parts.front().mesh;
    const Mesh before = mesh;
    const std::vector<GroundBlend> blends =
        blend_biomes(mesh, Vec2(0), {&field, nullptr, &biomes}, 0, biome_blur_samples);
    ASSERT_EQ(blends.size(), mesh.positions.size());
    int near_an_edge = 0;
    for (std::size_t triangle = 0; triangle < mesh.triangle_count(); ++triangle) {
      Vec3 shares(random.between(0, 1), 0.5, 0.5);
      shares.y = random.between(0, 1);
      shares /= shares.x + shares.y + shares.z;
      const Vec3 point = mesh.corner(triangle, 0) * shares.x + mesh.corner(triangle, 1) * shares.y +
                         mesh.corner(triangle, 2) * shares.z;
      ASSERT_EQ(mesh.corner(triangle, 1), before.corner(triangle, 1));
      const auto biome_at = [&](double uphill_m) {
        return biomes.at(flatten(point), {point.y + uphill_m * glm::length(gradient), gradient});
      };
      if (biome_at(-0.2) != biome_at(0.2)) continue;
      near_an_edge += biome_at(-0.5) != biome_at(0.5) ? 1 : 0;
      ASSERT_EQ(strongest_in(mesh, blends, triangle, shares), biome_at(0));
    }
    EXPECT_GT(near_an_edge, 500);
  });
}

TEST(GroundBlend, WhereOneBiomeHasMostOfTheMixItIsTheOneThatTheGroundHas) {
  const LoadedWorld loaded = load(R"({"seed": 2, "ground": {"kind": "generated", "size_m": 256, "water": true},
      "biomes": [{"name": "bed", "water_depth_m": [0.5, null]}, {"name": "bank", "water_distance_m": [0, 3]},
                 {"name": "crag", "slope_deg": [30, 90]}, {"name": "flat", "slope_deg": [0, 4]},
                 {"name": "wood", "noise": {"size_m": 40}}, {"name": "high", "height_m": [8, null]}]})");
  Random random(1);
  std::set<std::size_t> seen;
  for (int index = 0; index < 20'000; ++index) {
    const Vec2 point = random.within({{0, 0}, {256, 256}});
    const GroundPoint ground = loaded.world.ground.surface()->at(point);
    const BiomeMix::Part most = biomes_of(loaded).mix_at(point, ground, 2.4).parts.front();
    if (most.share <= 0.5) continue;
    ASSERT_EQ(most.biome, biomes_of(loaded).at(point, ground));
    seen.insert(most.biome);
  }
  EXPECT_EQ(seen.size(), 7U);
}

TEST(GroundMap, HasTheGroundsOwnTrianglesAndNoGrassOnRoadsInWaterOrInExclusions) {
  for (const char* spacing : {"1", "0.5", "3"}) {
    const LoadedWorld loaded =
        load(std::string(R"({"ground": {"kind": "generated", "form": "land", "origin_m": [-96.3, -96],
        "size_m": 192, "height_m": 9, "sea": 0, "water": true, "spacing_m": )") +
             spacing + R"(, "layers": [
          {"kind": "flatten", "points": [[-30, -30], [30, -30], [30, 30], [-30, 30]], "height_m": 12},
          {"kind": "road", "points": [[-25, 10], [25, 10]], "width_m": 4},
          {"kind": "lake", "points": [[-25, -25], [-5, -25], [-5, -5], [-25, -5]], "level_m": 11.5, "depth_m": 2}]},
        "biomes": [{"name": "all", "material": {"name": "grass", "grass": 0.5}}],
        "scatter": {"exclusions": [{"shape": "circle", "at": [20, -20], "radius_m": 3},
                                   {"shape": "circle", "at": [20, 20], "radius_m": 3, "classes": ["tree"]}]}})");
    const GroundMap map = map_ground(loaded.world, {3, 4}, 50, std::array{glm::vec3(0.2F, 0.4F, 0.6F)});
    Random random(1);
    for (int index = 0; index < 500; ++index) {
      const Vec2 point = random.within(Rect::around({3, 4}, 48));
      const Vec2 at = (point - map.origin) / map.step_m;
      const Vec2 past = glm::fract(at);
      const auto height = [&](int right, int down) {
        return map.texels.at(static_cast<int>(at.x) + right, static_cast<int>(at.y) + down).height_m;
      };
      const double drawn =
          past.x + past.y <= 1
              ? height(0, 0) * (1 - past.x - past.y) + height(1, 0) * past.x + height(0, 1) * past.y
              : height(1, 1) * (past.x + past.y - 1) + height(1, 0) * (1 - past.y) + height(0, 1) * (1 - past.x);
      ASSERT_NEAR(drawn, loaded.world.ground.surface()->at(point).height, 1e-3) << spacing;
    }
    const auto texel_at = [&](const Vec2& point) {
      const glm::ivec2 at((point - map.origin) / map.step_m + 0.5);
      return map.texels.at(at.x, at.y);
    };
    EXPECT_EQ(texel_at({20, 20}).grass, 0.5F);
    for (const Vec2& bare : {Vec2(0, 10), Vec2(20, -20), Vec2(-15, -15)}) EXPECT_EQ(texel_at(bare).grass, 0) << bare.x;
    EXPECT_NEAR(texel_at({-15, -15}).water_level_m, 11.5, 1e-3);
    EXPECT_EQ(map.colors.at(9, 9), Rgba(51, 102, 153, 255));
  }
}

TEST(Currents, RunDownARiverWhicheverWayItWasDrawnAndNotBesideIt) {
  for (const char* points : {"[[-40, 5, 0], [40, 1, 0]]", "[[40, 1, 0], [-40, 5, 0]]"}) {
    const Ground ground = load(std::string(R"({"ground": {"layers": [
        {"kind": "flatten", "points": [[-60, -30], [60, -30], [60, 30], [-60, 30]], "height_m": 6},
        {"kind": "river", "width_m": 4, "points": )") +
                               points + "}]}}")
                              .world.ground;
    const Heightfield& field = *ground.heightfield();
    const auto current_at = [&](const Vec2& point) {
      const glm::ivec2 sample((point - field.bounds().min) * field.samples_per_m() + 0.5);
      return currents_over(ground, field.read(sample, sample, 0)).values.front();
    };
    const double downhill = ground.surface()->at({-30, 0}).height > ground.surface()->at({30, 0}).height ? 1 : -1;
    EXPECT_GT(current_at({0, 0}).x * downhill, 0.45) << points;
    EXPECT_NEAR(current_at({0, 0}).y, 0, 0.01);
    EXPECT_EQ(current_at({0, 15}), glm::vec2(0));
  }
}

}  // namespace
}  // namespace underfoot::test
