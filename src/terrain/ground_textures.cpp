// Each built-in ground material is painted: a base of noise, and then blades, leaves or stones over it.
#include "terrain/ground_textures.hpp"

#include "base/random_numbers.hpp"
#include "texture/fields.hpp"
#include "texture/painting.hpp"
#include "underfoot/base/error.hpp"
#include "underfoot/base/names.hpp"
#include "underfoot/terrain/ground_material.hpp"

namespace underfoot {
namespace {

using glm::smoothstep;
using glm::vec3;

class GroundPainter {
 public:
  GroundPainter(const std::string& name, int side_px)
      : random_(hash_text(0, name)), size_(side_px), painting_(side_px, side_px) {}

  SurfaceMaps grass() {
    soil({0.25F, 0.27F, 0.13F}, {0.3F, 0.36F, 0.16F}, 0.1F);
    const Grid<float> clumps = noise(9, 3);
    const Grid<float> dryness = noise(5, 3);
    for (int blade = 0; blade < 42'000; ++blade) {
      BrushStroke stroke = lying({0.012, 0.04}, 0.07);
      const float rise = random_.share();
      const float dry = smoothstep(0.55F, 1.3F, random_.share() + 0.3F * under(dryness, stroke));
      stroke.bow = random_.between(-0.004, 0.004);
      stroke.color = glm::mix(vec3(0.31F, 0.43F, 0.17F), vec3(0.58F, 0.56F, 0.3F), dry) * (0.75F + 0.3F * rise);
      stroke.tip_color = stroke.color * vec3(1.25F, 1.2F, 1.15F);
      stroke.height = 0.25F + 0.5F * rise + 0.2F * under(clumps, stroke);
      painting_.add(stroke);
    }
    return finished(0.004F, 0.01, 0.5F);
  }

  SurfaceMaps forest_floor() {
    soil({0.28F, 0.24F, 0.16F}, {0.29F, 0.3F, 0.16F}, 0.12F);
    const Grid<float> drifts = noise(6, 3);
    for (int needle = 0; needle < 14'000; ++needle) {
      BrushStroke stroke = lying({0.012, 0.03}, 0.05);
      stroke.color = stroke.tip_color = glm::mix(vec3(0.3F, 0.24F, 0.15F), vec3(0.48F, 0.4F, 0.24F), random_.share());
      stroke.height = 0.3F + 0.15F * random_.share();
      if (under(drifts, stroke) > -0.4F) painting_.add(stroke);
    }
    for (int leaf = 0; leaf < 5000; ++leaf) {
      BrushStroke stroke = lying({0.016, 0.034}, 0.55);
      stroke.belly = 0.42;
      stroke.color = glm::mix(vec3(0.3F, 0.25F, 0.16F), vec3(0.47F, 0.39F, 0.24F), random_.share());
      stroke.tip_color = stroke.color * (0.85F + 0.3F * random_.share());
      stroke.height = 0.45F + 0.35F * random_.share();
      stroke.bulge = -0.08F;
      if (under(drifts, stroke) > 0.9F * random_.share() - 0.45F) painting_.add(stroke);
    }
    for (int twig = 0; twig < 70; ++twig) {
      BrushStroke stroke = lying({0.04, 0.13}, 0.035);
      stroke.bow = random_.between(-0.008, 0.008);
      stroke.color = stroke.tip_color = vec3(0.33F, 0.28F, 0.22F) * (0.7F + 0.5F * random_.share());
      stroke.height = 0.6F + 0.2F * random_.share();
      stroke.bulge = 0.15F;
      painting_.add(stroke);
    }
    return finished(0.006F, 0.006, 0.9F);
  }

  SurfaceMaps dirt() {
    soil({0.46F, 0.37F, 0.27F}, {0.54F, 0.45F, 0.34F}, 0.16F);
    add_stones(9000, {0.002, 0.006}, {0.53F, 0.45F, 0.35F}, 0.3F, 0.1F);
    add_stones(260, {0.007, 0.022}, {0.56F, 0.5F, 0.42F}, 0.3F, 0.3F);
    return finished(0.028F, 0.005, 1.5F);
  }

  SurfaceMaps gravel() {
    soil({0.42F, 0.38F, 0.32F}, {0.5F, 0.46F, 0.39F}, 0.08F);
    add_stones(24'000, {0.004, 0.011}, {0.56F, 0.53F, 0.48F}, 0.3F, 0.2F);
    add_stones(3200, {0.011, 0.028}, {0.6F, 0.58F, 0.54F}, 0.36F, 0.4F);
    return finished(0.012F, 0.008, 1.2F);
  }

  SurfaceMaps sand() {
    drift({0.76F, 0.7F, 0.55F}, 0.13F, 0.9F);
    add_stones(500, {0.0015, 0.005}, {0.66F, 0.61F, 0.52F}, 0.42F, 0.12F);
    return finished(0.024F, 0.01, 0.4F);
  }

  SurfaceMaps mud() {
    soil({0.3F, 0.24F, 0.18F}, {0.37F, 0.3F, 0.22F}, 0.3F);
    add_stones(300, {0.003, 0.014}, {0.36F, 0.31F, 0.25F}, 0.25F, 0.2F);
    for (Paint& paint : painting_.values) {
      const float wet = smoothstep(0.26F, 0.14F, paint.height);
      paint = {paint.color * (1 - 0.15F * wet), glm::mix(paint.height, 0.17F, wet), 0.7F - 0.4F * wet};
    }
    return finished(0.018F, 0.008, 0.7F);
  }

  /// Its beds run along its rows, which a cliff keeps level.
  SurfaceMaps rock() {
    const Grid<CellTexel> blocks = cell_field(random_.bits(), size_, {5, 8}, 0.17F);
    const Grid<CellTexel> chips = cell_field(random_.bits(), size_, {17, 28}, 0.2F);
    const Grid<float> beds = noise_field(random_.bits(), size_, {5, 16}, 4, 0.55F);
    const Grid<float> stains = noise(4, 5);
    const Grid<float> grain = noise(48, 4, 0.75F);
    const auto facet = [](const CellTexel& cell) {
      const glm::vec2 tilt = glm::fract(cell.random * glm::vec2(37, 91)) - 0.5F;
      return 0.5F * (cell.random - 0.5F) + 1.3F * glm::dot(cell.from_middle, tilt);
    };
    for (std::size_t at = 0; at < painting_.values.size(); ++at) {
      const float stain = stains.values[at];
      // Cracks come and go, or it would look like paving.
      const float crack = smoothstep(0.05F, 0.0F, blocks.values[at].to_wall) * smoothstep(-0.3F, 0.5F, stain);
      const float height = 0.5F +
                           0.42F * facet(blocks.values[at]) * smoothstep(-0.04F, 0.1F, blocks.values[at].to_wall) +
                           0.13F * facet(chips.values[at]) + 0.03F * beds.values[at] + 0.013F * grain.values[at] +
                           0.06F * stain - 0.06F * crack;
      vec3 color = glm::mix(vec3(0.47F, 0.46F, 0.44F), vec3(0.53F, 0.5F, 0.45F), smoothstep(-0.7F, 0.7F, stain));
      color *= 1 + 0.07F * beds.values[at] + 0.1F * (blocks.values[at].random - 0.5F) + 0.08F * grain.values[at] +
               0.1F * (chips.values[at].random - 0.5F) - 0.25F * crack;
      const float lichen = smoothstep(0.6F, 0.9F, 0.45F * grain.values[at] - stain);
      painting_.values[at] = {glm::mix(color, vec3(0.5F, 0.54F, 0.38F), 0.6F * lichen), height, 0.85F};
    }
    return finished(0.08F, 0.012, 2.2F);
  }

  SurfaceMaps snow() {
    drift({0.92F, 0.94F, 0.96F}, 0.05F, 0.6F);
    return finished(0.03F, 0.02, 0.1F);
  }

 private:
  Grid<float> noise(int features, int octaves, float gain = 0.55F) {
    return noise_field(random_.bits(), size_, glm::ivec2(features), octaves, gain);
  }

  [[nodiscard]] float under(const Grid<float>& field, const BrushStroke& stroke) const {
    const glm::ivec2 texel(stroke.from * Vec2(size_));
    return field.at(texel.x, texel.y);
  }

  /// Anywhere, and any way round. Its width is a share of its length.
  BrushStroke lying(const Range& length, double width) {
    const Vec2 from = random_.in_square();
    const float size = random_.share();
    const double own = length.at(size * size);
    return {.from = from, .to = from + random_.heading() * own, .width = width * own};
  }

  void soil(const vec3& one, const vec3& other, float relief) {
    const Grid<float> patches = noise(5, 4);
    const Grid<float> lumps = noise(9, 5, 0.6F);
    const Grid<float> grit = noise(200, 2, 0.9F);
    for (std::size_t at = 0; at < painting_.values.size(); ++at) {
      const vec3 color = glm::mix(one, other, smoothstep(-0.8F, 0.8F, patches.values[at]));
      painting_.values[at] = {color * (1 + 0.07F * grit.values[at] + 0.05F * lumps.values[at]),
                              0.3F + relief * (lumps.values[at] + 0.1F * grit.values[at])};
    }
  }

  /// What the wind has rippled.
  void drift(const vec3& color, float ripple, float roughness) {
    const Grid<float> bends = noise(4, 3);
    const Grid<float> lumps = noise(6, 5, 0.5F);
    const Grid<float> grit = noise(256, 2, 1);
    for (std::size_t at = 0; at < painting_.values.size(); ++at) {
      const float across = 22 * static_cast<float>(at) / static_cast<float>(painting_.values.size());
      const float crest = smoothstep(0.0F, 1.0F, std::abs(2 * glm::fract(across + 1.3F * bends.values[at]) - 1));
      const float height = 0.4F + ripple * (crest - 0.5F) * smoothstep(-0.6F, 0.5F, lumps.values[at]) +
                           0.2F * lumps.values[at] + 0.012F * grit.values[at];
      painting_.values[at] = {color * (1 + 0.05F * grit.values[at] + 0.025F * bends.values[at]), height, roughness};
    }
  }

  void add_stones(int count, const Range& length, const vec3& color, float height, float bulge) {
    for (int stone = 0; stone < count; ++stone) {
      BrushStroke stroke = lying(length, random_.between(0.55, 0.9));
      stroke.belly = random_.between(0.3, 0.7);
      stroke.is_blunt = true;
      stroke.color = color * glm::mix(vec3(0.97F, 1, 1.03F), vec3(1.06F, 1, 0.9F), random_.share());
      stroke.color *= 0.78F + 0.4F * random_.share();
      stroke.tip_color = stroke.color * 0.92F;
      stroke.height = height + 0.1F * random_.share();
      stroke.bulge = bulge * static_cast<float>(stroke.width / length.high + 0.2);
      painting_.add(stroke);
    }
  }

  SurfaceMaps finished(float depth, double shade_reach, float shade) {
    painting_.shade_hollows(shade_reach, shade);
    return painting_.maps(depth, &Paint::height);
  }

  RandomNumbers random_;
  glm::ivec2 size_;
  Painting painting_;
};

}  // namespace

const std::vector<GroundMaterial>& built_in_ground_materials() {
  static const std::vector<GroundMaterial> all{
      {.name = "grass", .color = Color{94, 112, 56}, .tile_m = 2.5, .grass = 1},
      {.name = "forest_floor", .color = Color{90, 92, 54}, .tile_m = 3, .grass = 0.3, .grass_height_m = 0.3},
      {.name = "dirt", .color = Color{128, 110, 86}},
      {.name = "gravel", .color = Color{150, 143, 130}, .tile_m = 2.5},
      {.name = "sand", .color = Color{182, 166, 134}},
      {.name = "mud", .color = Color{84, 68, 52}},
      {.name = "rock", .color = Color{116, 111, 102}, .tile_m = 9},
      {.name = "snow", .color = Color{218, 222, 228}, .tile_m = 5}};
  return all;
}

SurfaceMaps built_in_ground_maps(const std::string& name, int side_px) {
  using Painter = GroundPainter;
  constexpr std::array painters{&Painter::grass, &Painter::forest_floor, &Painter::dirt, &Painter::gravel,
                                &Painter::sand,  &Painter::mud,          &Painter::rock, &Painter::snow};
  const Names names = names_of("ground material", built_in_ground_materials(), &GroundMaterial::name);
  const std::optional<std::size_t> index = names.find(name);
  if (!index) throw Error("", "there is no built-in material \"" + name + "\"", names.suggest(name));
  return (Painter(name, side_px).*painters[*index])();
}

}  // namespace underfoot
