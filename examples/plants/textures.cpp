#include "textures.hpp"

#include "formats/image.hpp"
#include "sheet.hpp"

namespace underfoot::examples {
namespace {

Vec2 heading(double degrees) {
  const SinCos turn = sin_cos_deg(degrees);
  return {turn.sin, -turn.cos};
}

void paint_flower(Sheet& sheet, const Vec2& at, const Vec3& color) {
  for (int petal = 0; petal < 7; ++petal) {
    sheet.paint({at, at + heading(petal * 51.4) * 0.034, {}, 0.02, 0.6, color * 0.9, color});
  }
  sheet.paint({at - 0.006, at + 0.006, {}, 0.018, 0.5, {0.7, 0.55, 0.1}, {0.7, 0.55, 0.1}});
}

/// Leaflets to both sides, each with its own row of lobes.
void paint_frond(Sheet& sheet, const Stroke& stem, Random& random) {
  const Vec2 forward = glm::normalize(stem.to - stem.from);
  for (int pair = 0; pair < 21; ++pair) {
    const double along = 0.14 + 0.84 * pair / 21;
    const double length = 0.23 * std::min(1.0, 0.62 + 2.4 * (along - 0.14)) * std::min(1.0, 1.7 * (1.02 - along));
    for (const double side : {-1, 1}) {
      const Vec3 green = glm::mix(stem.color, stem.tip_color, along) * random.between(0.88, 1.12);
      const Stroke leaflet{stem.at(along + side * 0.006),
                           stem.at(along) + (Vec2(side * 0.94, 0) + forward * 0.3) * length,
                           forward * (-0.07 * length),
                           0.014,
                           0,
                           green * 0.85,
                           green};
      for (int lobe = 0; lobe < 22; ++lobe) {
        const Vec2 root = leaflet.at(lobe / 23.0);
        const Vec2 way = forward * (lobe % 2 == 0 ? 1.0 : -1.0) + Vec2(side * 0.5, 0);
        sheet.paint({root, root + way * (0.021 * (1 - lobe / 27.0)), {}, 0.014, 0.3, green, green * 1.15});
      }
      sheet.paint(leaflet);
    }
  }
  sheet.paint(stem);
}

}  // namespace

std::string grass_texture(bool has_flowers) {
  Random random("grass");
  Sheet sheet(256, {0.37, 0.49, 0.22});
  for (int blade = 0; blade < 70; ++blade) {
    const double root = random.between(0.1, 0.9);
    const double height = random.between(0.35, 0.96) * (1 - 1.6 * (root - 0.5) * (root - 0.5));
    const double tip = std::clamp(root + random.between(-0.16, 0.16) + (root - 0.5) * 0.2, 0.02, 0.98);
    const double shade = random.between(0.85, 1.1);
    sheet.paint({{root, 1},
                 {tip, 1 - height * (has_flowers ? 0.75 : 1)},
                 {(root - tip) * 0.25, 0},
                 0.02,
                 0,
                 Vec3(0.31, 0.42, 0.19) * shade,
                 Vec3(random.between(0.44, 0.56), 0.6, 0.28) * shade});
  }
  for (int flower = 0; flower < 7 && has_flowers; ++flower) {
    const Vec2 head(0.14 + 0.12 * flower, random.between(0.08, 0.42));
    sheet.paint({{head.x * 0.8 + 0.1, 1}, head, {0.01, 0}, 0.012, 0.01, {0.3, 0.42, 0.19}, {0.4, 0.52, 0.24}});
    paint_flower(sheet, head, flower % 3 == 0 ? Vec3(0.82, 0.72, 0.22) : Vec3(0.84, 0.84, 0.8));
  }
  return sheet.png();
}

std::string fern_texture() {
  Random random("fern");
  Sheet sheet(512, {0.27, 0.43, 0.18});
  paint_frond(sheet, {{0.25, 1}, {0.25, 0.01}, {}, 0.012, 0, {0.21, 0.35, 0.15}, {0.33, 0.51, 0.2}}, random);
  paint_frond(sheet, {{0.75, 0}, {0.75, 0.99}, {}, 0.012, 0, {0.24, 0.37, 0.14}, {0.4, 0.53, 0.2}}, random);
  return sheet.png();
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

std::string twig_texture(bool is_birch) {
  Random random("twig");
  const Vec3 green = is_birch ? Vec3(0.36, 0.5, 0.19) : Vec3(0.25, 0.39, 0.17);
  Sheet sheet(256, green);
  constexpr Vec3 wood(0.25, 0.22, 0.14);
  for (int shoot = -3; shoot <= 3; ++shoot) {
    const Vec2 fork(bark_u / 2, 0.66 + 0.09 * std::abs(shoot));
    const Stroke stem{
        fork, fork + heading(shoot * 15) * (0.56 - 0.05 * std::abs(shoot)), {shoot * 0.008, 0}, 0.01, 0, wood, wood};
    sheet.paint(stem);
    for (int leaf = 0; leaf < 13; ++leaf) {
      const Vec2 root = stem.at(0.2 + leaf / 15.0);
      const Vec2 way = heading(shoot * 15 + (leaf % 2 == 0 ? 1 : -1) * random.between(20, 70));
      const Vec3 own = green * random.between(0.75, 1.25);
      sheet.paint({root, root + way * random.between(0.07, 0.1), {}, 0.05, 0.4, own * 0.88, own * 1.08});
    }
  }
  sheet.paint({{bark_u / 2, 1}, {bark_u / 2, 0.5}, {}, 0.016, 0, wood, wood});
  if (is_birch) sheet.fill({{bark_u, 0}, {1, 1}}, {0.68, 0.67, 0.62});
  for (int mark = 0; mark < 70 && is_birch; ++mark) {
    const Vec2 at(random.between(bark_u + 0.005, 0.99), random.between(0, 1));
    const Vec3 dark(random.between(0.18, 0.5));
    sheet.paint({at, at + Vec2(random.between(0.02, 0.06), 0), {}, random.between(0.003, 0.009), 0.5, dark, dark});
  }
  return sheet.png();
}

}  // namespace underfoot::examples
