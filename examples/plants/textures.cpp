#include "textures.hpp"

#include "base/random_numbers.hpp"
#include "formats/image.hpp"
#include "texture/painting.hpp"

namespace underfoot::examples {
namespace {

using glm::vec3;

Texels albedo_of(const Painting& sheet) {
  Texels albedo = sheet.maps(0, &Paint::cover).albedo;
  bleed_colors(albedo, albedo);
  return albedo;
}

void paint_flower(Painting& sheet, const Vec2& at, const vec3& color) {
  for (int petal = 0; petal < 7; ++petal) {
    const SinCos turn = sin_cos_deg(petal * 51.4);
    sheet.add({at, at + Vec2(turn.sin, turn.cos) * 0.034, 0, 0.02, 0.6, color * 0.9F, color});
  }
  sheet.add({at - 0.006, at + 0.006, 0, 0.018, 0.5, {0.7F, 0.55F, 0.1F}});
}

/// Leaflets to both sides, each with its own row of lobes.
void paint_frond(Painting& sheet, const BrushStroke& stem, RandomNumbers& random) {
  const Vec2 forward = glm::normalize(stem.to - stem.from);
  for (int pair = 0; pair < 21; ++pair) {
    const double along = 0.14 + 0.84 * pair / 21;
    const double length = 0.23 * std::min(1.0, 0.62 + 2.4 * (along - 0.14)) * std::min(1.0, 1.7 * (1.02 - along));
    for (const double side : {-1, 1}) {
      const vec3 green = glm::mix(stem.color, stem.tip_color, along) * (0.88F + 0.24F * random.share());
      const BrushStroke leaflet{stem.at(along + side * 0.006),
                                stem.at(along) + (Vec2(side * 0.94, 0) + forward * 0.3) * length,
                                -0.07 * length * side * forward.y,
                                0.014,
                                0,
                                green * 0.85F,
                                green};
      for (int lobe = 0; lobe < 22; ++lobe) {
        const Vec2 root = leaflet.at(lobe / 23.0);
        const Vec2 way = forward * (lobe % 2 == 0 ? 1.0 : -1.0) + Vec2(side * 0.5, 0);
        sheet.add({root, root + way * (0.021 * (1 - lobe / 27.0)), 0, 0.014, 0.3, green, green * 1.15F});
      }
      sheet.add(leaflet);
    }
  }
  sheet.add(stem);
}

}  // namespace

Texels grass_texture(bool has_flowers) {
  RandomNumbers random(hash_text(0, "grass"));
  Painting sheet(256, 256, {.cover = 0});
  for (int blade = 0; blade < (has_flowers ? 14 : 70); ++blade) {
    const double root = random.between(0.1, 0.9);
    const double height = random.between(0.35, 0.96) * (1 - 1.6 * (root - 0.5) * (root - 0.5));
    const double tip = std::clamp(root + random.between(-0.16, 0.16) + (root - 0.5) * 0.2, 0.02, 0.98);
    const vec3 green = vec3(0.34F, 0.43F, 0.2F) * (0.85F + 0.25F * random.share());
    sheet.add({{root, 0.99},
               {tip, 1 - height * (has_flowers ? 0.75 : 1)},
               (root - tip) * 0.25,
               0.02,
               0,
               green,
               green * 1.3F});
  }
  for (int flower = 0; flower < 7 && has_flowers; ++flower) {
    const Vec2 head(0.14 + 0.12 * flower, random.between(0.08, 0.42));
    sheet.add({{head.x * 0.8 + 0.1, 0.99}, head, 0.01, 0.012, 0.01, {0.3F, 0.42F, 0.19F}, {0.4F, 0.52F, 0.24F}});
    paint_flower(sheet, head, flower % 3 == 0 ? vec3(0.82F, 0.72F, 0.22F) : vec3(0.84F, 0.84F, 0.8F));
  }
  return albedo_of(sheet);
}

Texels fern_texture() {
  RandomNumbers random(hash_text(0, "fern"));
  Painting sheet(512, 512, {.cover = 0});
  paint_frond(sheet, {{0.25, 0.99}, {0.25, 0.01}, 0, 0.012, 0, {0.25F, 0.37F, 0.16F}, {0.37F, 0.51F, 0.21F}}, random);
  paint_frond(sheet, {{0.75, 0.01}, {0.75, 0.99}, 0, 0.012, 0, {0.28F, 0.39F, 0.15F}, {0.43F, 0.53F, 0.21F}}, random);
  return albedo_of(sheet);
}

std::string fern_sway_texture() {
  constexpr int side = 32;
  Grid<Color> picture(side, side);
  for (int row = 0; row < side; ++row) {
    for (int column = 0; column < side; ++column) {
      const double along = (column < side / 2 ? side - 1 - row : row) / (side - 1.0);
      const auto level = static_cast<std::uint8_t>(255 * along * along);
      picture.at(column, row) = {level, level, level};
    }
  }
  return write_png(picture);
}

}  // namespace underfoot::examples
