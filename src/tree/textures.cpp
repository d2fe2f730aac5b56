#include "tree/textures.hpp"

#include "base/random_numbers.hpp"
#include "texture/fields.hpp"
#include "texture/painting.hpp"

namespace underfoot::tree {
namespace {

using glm::smoothstep;
using glm::vec3;

constexpr double bark_strip = 0.25;

Vec2 turned(const Vec2& way, double degrees) {
  const SinCos turn = sin_cos_deg(degrees);
  return {way.x * turn.cos - way.y * turn.sin, way.x * turn.sin + way.y * turn.cos};
}

Painting paint_bark(const TreeRecipe& recipe, const glm::ivec2& size) {
  RandomNumbers random(hash_text(recipe.seed, "bark"));
  const bool is_birch = recipe.form == TreeForm::birch;
  const Grid<CellTexel> plates = cell_field(random.bits(), size, {14, recipe.form == TreeForm::pine ? 26 : 12}, 0.3F);
  const Grid<float> fibres =
      noise_field(random.bits(), size, is_birch ? glm::ivec2(5, 90) : glm::ivec2(36, 24), 3, 0.7F);
  const Grid<float> patches = noise_field(random.bits(), size, {3, is_birch ? 18 : 6}, 4, 0.6F);
  const float furrows = recipe.form == TreeForm::dead ? 0.5F : 1;
  const vec3 color = shares_of(recipe.bark_color);
  Painting bark(size.x, size.y);
  for (std::size_t at = 0; at < bark.values.size(); ++at) {
    const float fibre = fibres.values[at];
    const float patch = patches.values[at];
    if (is_birch) {
      const float scar =
          std::max(smoothstep(0.62F, 0.85F, patch + 0.35F * fibre), 0.7F * smoothstep(0.65F, 0.95F, fibre));
      bark.values[at] = {color * (1 + 0.06F * patch) * (1 - 0.75F * scar), 0.5F + 0.05F * fibre - 0.1F * scar};
      continue;
    }
    const float hollow = furrows * smoothstep(0.35F, 0.0F, plates.values[at].to_wall);
    const vec3 own = color * glm::mix(vec3(1), vec3(0.95F, 1.08F, 0.92F), smoothstep(0.1F, 0.8F, patch));
    bark.values[at] = {own * (1.02F + 0.16F * plates.values[at].random + 0.12F * fibre - 0.45F * hollow * hollow),
                       0.7F - 0.5F * hollow + 0.1F * fibre};
  }
  return bark;
}

/// Paints twigs that stay inside their part of the atlas.
class TwigPainter {
 public:
  TwigPainter(const TreeRecipe& recipe, std::uint64_t index, Painting& atlas)
      : recipe_(recipe), random_(hash(hash_text(recipe.seed, "twig"), index)), room_(twig_uvs(index)), atlas_(atlas) {}

  void paint() {
    const Vec2 root(room_.centre().x, room_.max.y);
    const BrushStroke stem = add_stem(root, turned({0, -1}, random_.between(-4, 4)) * 0.42, 0.008);
    const bool is_pine = recipe_.form == TreeForm::pine;
    const int shoots = is_pine ? 13 : 11;
    for (int index = 0; index < shoots; ++index) {
      const double along = 0.1 + 0.78 * (index + random_.between(0, 0.8)) / shoots;
      const double side = index % 2 == 0 ? 1 : -1;
      const Vec2 way = turned({0, -1}, side * random_.between(36, 58));
      const double length = 0.2 * std::min(0.55 + 2 * along, 1.4 - 1.15 * along) * random_.between(0.75, 1.05);
      const BrushStroke shoot = add_stem(stem.at(along), way * length, 0.0045);
      dress(shoot);
      for (int fork = 0; fork < (length > 0.12 ? 2 : 0); ++fork)
        dress(add_stem(shoot.at(0.35 + 0.25 * fork), turned(way, (fork == 0 ? 38 : -38) * side) * (0.45 * length),
                       0.003));
    }
    dress({.from = stem.at(is_pine ? 0.1 : 0.6), .to = stem.to});
  }

 private:
  void add(const BrushStroke& stroke) {
    const Rect inside = room_.grown(-0.004 - stroke.width / 2);
    if (inside.contains(stroke.to)) atlas_.add(stroke);
  }

  BrushStroke add_stem(const Vec2& from, const Vec2& way, double width) {
    const bool is_bare = recipe_.form == TreeForm::dead;
    const vec3 wood = is_bare ? shares_of(recipe_.leaf_color) : vec3(0.33F, 0.28F, 0.19F);
    const BrushStroke stem{.from = from,
                           .to = from + way,
                           .bow = glm::length(way) * random_.between(-0.06, 0.06),
                           .width = width * (is_bare ? 1.8 : 1),
                           .color = wood,
                           .height = 0.2F};
    add(stem);
    return stem;
  }

  void dress(const BrushStroke& shoot) {
    if (recipe_.form == TreeForm::dead) return;
    const bool is_pine = recipe_.form == TreeForm::pine;
    const double length = glm::distance(shoot.from, shoot.to);
    const Vec2 forward = (shoot.to - shoot.from) / length;
    const int count = 1 + static_cast<int>(length * (is_pine ? 760 : 62));
    const float shade = 0.9F + 0.2F * random_.share();
    for (int index = 0; index <= count; ++index) {
      const double along = 0.12 + 0.88 * index / count;
      const double spread = random_.between(is_pine ? 15 : 25, is_pine ? 50 : 75);
      const Vec2 way = turned(forward, index == count ? 0 : spread * (index % 2 == 0 ? 1 : -1));
      BrushStroke leaf = leaf_from(shoot.at(along), way);
      const float age = random_.share();
      leaf.height = 0.3F + 0.6F * random_.share();
      leaf.color = shares_of(recipe_.leaf_color) *
                   glm::mix(vec3(0.92F, 0.97F, 1), vec3(1.14F, 1.06F, 0.9F), age * age) *
                   (shade * (0.68F + 0.45F * leaf.height));
      leaf.tip_color = leaf.color * (is_pine ? 1.1F + 0.25F * static_cast<float>(along) : 1.14F);
      add(leaf);
    }
  }

  BrushStroke leaf_from(const Vec2& root, const Vec2& way) {
    const double size = random_.between(0.75, 1.15);
    if (recipe_.form == TreeForm::pine) return {.from = root, .to = root + way * (0.021 * size), .width = 0.0026};
    const bool is_oak = recipe_.form == TreeForm::oak;
    const double length = size * (recipe_.form == TreeForm::birch ? 0.036 : 0.046);
    return {.from = root,
            .to = root + way * length,
            .width = length * random_.between(0.5, 0.7),
            .belly = is_oak ? 0.6 : 0.36,
            .bulge = -0.1F,
            .lobes = is_oak ? 4 : 0};
  }

  const TreeRecipe& recipe_;
  RandomNumbers random_;
  Rect room_;
  Painting& atlas_;
};

}  // namespace

Rect twig_uvs(std::uint64_t random) {
  const Vec2 size((1 - bark_strip) / 2, 0.5);
  const Vec2 corner = Vec2(bark_strip, 0) + Vec2(random % 2, random / 2 % 2) * size;
  return Rect{corner, corner + size}.grown(-0.006);
}

SurfaceMaps paint_textures(const TreeRecipe& recipe) {
  const int side_px = recipe.height_m > 3 ? 1024 : 512;
  Painting atlas(side_px, side_px, {.cover = 0});
  for (std::uint64_t twig = 0; twig < 4; ++twig) TwigPainter(recipe, twig, atlas).paint();
  // The bark runs on past both sides of its strip, so that filtering finds no seam.
  const Painting bark = paint_bark(recipe, {(bark_u.high - bark_u.low) * side_px + 0.5, side_px});
  const auto before = static_cast<int>(std::lround(bark_u.low * side_px));
  for (int row = 0; row < side_px; ++row) {
    for (int column = 0; column < bark_strip * side_px - 4; ++column)
      atlas.at(column, row) = bark.at((column - before + bark.columns) % bark.columns, row);
  }
  for (Paint& paint : atlas.values) paint.roughness = 1;
  SurfaceMaps maps = atlas.maps(0.008F, &Paint::cover);
  bleed_colors(maps.albedo, maps.albedo);
  maps.normal = halved(maps.normal);
  return maps;
}

}  // namespace underfoot::tree
