#include "support/property.hpp"
#include "terrain/ground_textures.hpp"
#include "texture/painting.hpp"
#include "underfoot/terrain/ground_material.hpp"

namespace underfoot::test {
namespace {

/// How much two columns differ, or two rows.
double change_between(const Texels& texels, int one, int other, bool are_rows) {
  double sum = 0;
  for (int along = 0; along < texels.rows; ++along) {
    const auto at = [&](int line) { return glm::dvec4(are_rows ? texels.at(along, line) : texels.at(line, along)); };
    sum += glm::distance(at(one), at(other));
  }
  return sum;
}

TEST(GroundTextures, EachTilesWithNoSeamAndHasDetailAndHeight) {
  constexpr int side = 256;
  for (const GroundMaterial& material : built_in_ground_materials()) {
    SCOPED_TRACE(material.name);
    const SurfaceMaps maps = built_in_ground_maps(material.name, side);
    for (const Texels* texels : {&maps.albedo, &maps.normal}) {
      for (const bool are_rows : {false, true}) {
        double most = 0;
        for (int line = 1; line < side; ++line)
          most = std::max(most, change_between(*texels, line - 1, line, are_rows));
        EXPECT_GT(most, side);
        EXPECT_LE(change_between(*texels, side - 1, 0, are_rows), 1.05 * most);
      }
    }
    const auto [low, high] = std::ranges::minmax(maps.albedo.values, {}, [](const Rgba& texel) { return texel.w; });
    EXPECT_GT(high.w - low.w, 60);
  }
  EXPECT_THAT(error_of([] { built_in_ground_maps("gras", 8); }), testing::HasSubstr("grass"));
}

TEST(Painting, AStrokeCoversItsAreaAtAnyAngleAndAcrossAnEdge) {
  for_all(60, [](Random& random) {
    Painting painting(200, 200, {.cover = 0});
    const SinCos turn = sin_cos_deg(random.chance(0.3) ? 90 * random.below(4) : random.between(0, 360));
    const Vec2 from = random.within({{0, 0}, {1, 1}});
    const double length = random.between(0.2, 0.6);
    const double width = random.between(0.02, 0.2);
    painting.add({from, from + Vec2(turn.cos, turn.sin) * length, random.between(-0.05, 0.05), width, 0.4});
    double covered = 0;
    for (const Paint& paint : painting.values) covered += paint.cover / (200 * 200);
    // Its outline is two parabolas.
    EXPECT_NEAR(covered / (2 * length * width / 3), 1, 0.03);
  });
}

TEST(Painting, NormalsHaveGreenUpAndRedToTheRight) {
  Painting painting(64, 64);
  painting.add({.from = {0.1, 0.5}, .to = {0.9, 0.5}, .width = 0.8, .belly = 0.5, .bulge = 0.4F, .is_blunt = true});
  const Texels normals = painting.maps(1, &Paint::height).normal;
  EXPECT_GT(normals.at(32, 16).y, 150);
  EXPECT_LT(normals.at(32, 48).y, 105);
  EXPECT_GT(normals.at(48, 32).x, 150);
}

TEST(Texels, MipmapsOfThinLeavesKeepTheirCoverageAndTheirColour) {
  for_all(10, [](Random& random) {
    Texels texels(128, 128, Rgba(0));
    const double share = random.between(0.05, 0.7);
    for (Rgba& texel : texels.values) texel = random.chance(share) ? Rgba(20, 200, 40, 255) : Rgba(255, 0, 255, 0);
    const double coverage = coverage_of(texels, 0.5);
    bleed_colors(texels, texels);
    for (int level = 0; level < 4; ++level) {
      Texels mipmap = texels = halved(texels);
      match_coverage(mipmap, 0.5, coverage);
      EXPECT_NEAR(coverage_of(mipmap, 0.5), coverage, 0.02);
      EXPECT_LT(glm::distance(mean_color(mipmap) * 255.0F, glm::vec3(20, 200, 40)), 1);
    }
  });
}

}  // namespace
}  // namespace underfoot::test
