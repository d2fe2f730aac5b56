// Each form is a few blocks that overlap. What pokes out between them reads as beds and joints.
#include "rock/block_out.hpp"

#include <array>

#include "rock/quarry.hpp"

namespace underfoot::rock {
namespace {

void boulder(const RockRecipe& recipe, Quarry& quarry) {
  const Vec3& size = recipe.size_m;
  const Vec3 middle(0, size.y * 0.44, 0);
  quarry.add(
      {middle, size * Vec3(1, 1.14, 1), quarry.within({6, 12, 6}), recipe.squareness, quarry.between(0.05, 0.3)});
  for (int flake = 0; flake < 2; ++flake) {
    quarry.add({middle + quarry.within(size * Vec3(0.14, 0.05, 0.14)) - Vec3(0, size.y * 0.14, 0), size * 0.84,
                quarry.within({14, 25, 14}), recipe.squareness});
  }
}

/// Fallen blocks that lean on the foot.
void rubble(const Vec3& size, int count, double side_m, Quarry& quarry) {
  const double start_deg = quarry.between(0, 360);
  for (int index = 0; index < count; ++index) {
    const SinCos round = sin_cos_deg(start_deg + index * 137.5);
    const Vec3 own = (Vec3(1.1, 0.9, 1) + quarry.within(Vec3(0.25))) * side_m;
    quarry.add({{round.cos * (size.x - side_m * 1.3) / 2, own.y * 0.25, round.sin * (size.z - side_m * 1.3) / 2},
                own,
                quarry.within({18, 180, 18}),
                0.55});
  }
}

/// Beds that dip along x and are broken off at their upper ends.
void outcrop(const RockRecipe& recipe, Quarry& quarry) {
  const Vec3& size = recipe.size_m;
  constexpr int beds = 6;
  for (int bed = 0; bed < beds; ++bed) {
    const double along = (bed + 0.5) / beds;
    const double height = size.y * (1 - 2.3 * (along - 0.6) * (along - 0.6));
    const double depth = size.z * (0.95 - 1.3 * (along - 0.5) * (along - 0.5));
    for (const double side : {-1, 1}) {
      const double own = height * quarry.between(0.72, 1.05);
      quarry.add({{(along - 0.5) * size.x * 0.8, own * 0.22, side * depth * quarry.between(0.17, 0.23)},
                  {size.x * 0.25, own * 1.7, depth * 0.62},
                  Vec3(0, 0, -recipe.tilt_deg) + quarry.within({3, 7, 3}),
                  recipe.squareness,
                  0.1});
    }
  }
  rubble(size, 4, std::min(size.y, size.z) * 0.33, quarry);
}

/// Level beds, with a scarp at the front and steps at the back.
void ledge(const RockRecipe& recipe, Quarry& quarry) {
  const Vec3& size = recipe.size_m;
  constexpr int beds = 4;
  for (int bed = 0; bed < beds; ++bed) {
    const double width = size.x * (1 - 0.13 * bed);
    const double depth = size.z * (1 - 0.17 * bed);
    const int blocks = 4 - bed / 2;
    const double shift = quarry.between(-0.05, 0.05) * size.x;
    for (int block = 0; block < blocks; ++block) {
      const Vec3 at(shift + ((block + 0.5) / blocks - 0.5) * width * 0.92, size.y * (bed + 0.3) / beds,
                    (size.z - depth) * 0.36);
      quarry.add({at + quarry.within(size * Vec3(0.015, 0.025, 0.06)),
                  {width / blocks * 1.3, size.y / beds * 1.5, depth * quarry.between(0.8, 0.95)},
                  Vec3(0, 0, recipe.tilt_deg) + quarry.within({2, 9, 1.5}),
                  recipe.squareness});
    }
  }
}

void columns(const RockRecipe& recipe, Quarry& quarry) {
  const Vec3& size = recipe.size_m;
  const double apart = std::min(std::sqrt(size.x * size.z) / 5, std::min(size.x, size.z) / 2);
  const Vec2 peak = flatten(quarry.within({0.25, 0, 0.25}));
  for (int row = -12; row <= 12; ++row) {
    for (int column = -12; column <= 12; ++column) {
      const Vec2 at = Vec2(column + (row % 2 == 0 ? 0 : 0.5), row * 0.866) * apart;
      const Vec2 share = at / (flatten(size) - apart * 0.7) * 2.0;
      if (length_squared(share) > 1) continue;
      const double height = (1.05 - 0.62 * glm::distance(share, peak)) * quarry.between(0.72, 1.08);
      quarry.add_column(at, apart * 0.63, size.y * std::max(height, 0.2));
    }
  }
}

/// A shaft of drums from `foot`, with shards that lean on it.
void shaft(const RockRecipe& recipe, const Vec3& foot, const Vec3& size, double lean_deg, Quarry& quarry) {
  const Transform stand{rotation_deg({0, 0, -lean_deg}), foot};
  constexpr int drums = 5;
  for (int drum = 0; drum < drums; ++drum) {
    const double width = 0.86 - 0.105 * drum + quarry.between(-0.04, 0.04);
    quarry.add({stand * (Vec3(0, size.y * (drum + 0.3) / drums, 0) + quarry.within(size * Vec3(0.05, 0.01, 0.05))),
                size * Vec3(width, 1.55 / drums, width), Vec3(0, 0, -lean_deg) + quarry.within({3, 25, 3}),
                recipe.squareness, drum + 1 == drums ? 0.5 : 0.08});
  }
  const double start_deg = quarry.between(0, 360);
  for (int shard = 0; shard < 5; ++shard) {
    const SinCos round = sin_cos_deg(start_deg + shard * 137.5);
    const double height = 0.72 - 0.13 * shard;
    const double out = 0.19 + 0.035 * shard;
    quarry.add({stand * (size * Vec3(round.cos * out, height * 0.42, round.sin * out)),
                size * Vec3(0.46, height * 1.16, 0.46),
                {-3 * round.sin, quarry.between(-20, 20), 3 * round.cos - lean_deg},
                recipe.squareness,
                0.25});
  }
}

void spire(const RockRecipe& recipe, Quarry& quarry) {
  const Vec3& size = recipe.size_m;
  if (!recipe.split) {
    shaft(recipe, Vec3(0), size, recipe.tilt_deg, quarry);
    return;
  }
  shaft(recipe, {-size.x * 0.19, 0, 0}, size * Vec3(0.52, 1, 0.9), recipe.tilt_deg / 2 - 4, quarry);
  shaft(recipe, {size.x * 0.19, 0, 0}, size * Vec3(0.48, 0.8, 0.8), recipe.tilt_deg / 2 + 4, quarry);
  quarry.add({{0, size.y * 0.06, 0}, size * Vec3(0.8, 0.36, 0.85), Vec3(0), recipe.squareness, 0.2});
}

/// One flat bed, nearly as square as its solid.
void slab(const RockRecipe& recipe, Quarry& quarry) {
  const Vec3& size = recipe.size_m;
  quarry.shapes.push_back({.size = size * Vec3(1, 2, 1)});
  for (int side = 0; side < 20; ++side) {
    const SinCos round = sin_cos_deg(side * 18 + quarry.between(-8, 8));
    const Vec3 facing = glm::normalize(Vec3(round.cos, quarry.between(0.1, 0.7), round.sin));
    const double corner = glm::dot(glm::abs(facing), size * Vec3(0.5, 0.6, 0.5));
    const double bite = std::min(size.x, size.z) * (0.2 - 0.11 * recipe.squareness) * quarry.between(0.5, 1.1);
    quarry.cut({facing, corner - bite}, Vec3(0), glm::length(size));
  }
}

/// A great block, parted along its joints.
void block(const RockRecipe& recipe, Quarry& quarry) {
  const Vec3& size = recipe.size_m;
  quarry.add({{0, size.y * 0.35, 0}, size * Vec3(0.66, 0.95, 0.66), Vec3(0), recipe.squareness});
  for (int part = 0; part < 6; ++part) {
    const bool is_cap = part >= 4;
    const double along = part / 2 == 0 ? -0.19 : 0.19;
    const Vec3 at(part % 2 == 0 ? -0.19 : 0.19, is_cap ? 0.76 : 0.26, is_cap ? 0 : along);
    quarry.add({size * (at + quarry.within({0.025, 0.06, 0.025})),
                size * (is_cap ? Vec3(0.46, 0.42, 0.78) : Vec3(0.47, 0.74, 0.47)),
                Vec3(0, 0, recipe.tilt_deg) + quarry.within({3, 6, 3}), recipe.squareness});
  }
  rubble(size, 3, std::min({size.x, size.y, size.z}) * 0.3, quarry);
}

/// Stacks of pillows, side by side.
void tor(const RockRecipe& recipe, Quarry& quarry) {
  const Vec3& size = recipe.size_m;
  for (const Vec3& stack : {Vec3(-0.02, 5, -0.08), Vec3(-0.28, 3, 0.04), Vec3(0.27, 4, 0), Vec3(0.04, 2, 0.24)}) {
    for (int pillow = 0; pillow < stack.y; ++pillow) {
      const double width = quarry.between(0.9, 1.1) - 0.06 * pillow;
      const Vec3 at(stack.x, (pillow + 0.35) / 5, stack.z);
      quarry.add({size * (at + quarry.within({0.025, 0.01, 0.035})), size * Vec3(0.39 * width, 0.235, 0.54 * width),
                  Vec3(0, 0, recipe.tilt_deg) + quarry.within({3, 20, 3}), recipe.squareness, 0, 32});
    }
  }
  rubble(size, 4, std::min(size.y, size.z) * 0.25, quarry);
}

/// Two piers of beds that lean together, under a span of long ones.
void arch(const RockRecipe& recipe, Quarry& quarry) {
  const Vec3& size = recipe.size_m;
  const Box way = way_under(recipe);
  const double pier = size.x / 2 - way.max.x;
  const double span = size.y - way.max.y;
  const double margin = 0.014 * glm::length(size);
  constexpr int beds = 4;
  for (const double side : {-1, 1}) {
    for (int bed = 0; bed < beds; ++bed) {
      const double up = (bed + 0.35) / beds;
      const double width = pier * 0.72 * quarry.between(0.92, 1.08);
      const double inner = way.max.x + pier * 0.3 * (1 - up * up * 1.5);
      quarry.add({{side * (inner + width / 2), up * (way.max.y + span * 0.3), quarry.between(-0.05, 0.05) * size.z},
                  {width, (way.max.y + span * 0.3) / beds * 1.7, size.z * (1 - 0.3 * up)},
                  Vec3(0, 0, side * 12 * up) + quarry.within({3, 9, 3}),
                  recipe.squareness});
    }
    quarry.add({{side * (way.max.x + pier * 0.72), way.max.y * 0.16, side * size.z * 0.2},
                {pier * 0.56, way.max.y * quarry.between(0.5, 0.8), size.z * 0.6},
                quarry.within({6, 30, 6}),
                0.6,
                0.25});
  }
  const double reach = way.max.x + pier * 0.28;
  const SinCos tilt = sin_cos_deg(recipe.tilt_deg / 2);
  for (const double along : {-0.9, 0.9, -0.45, 0.45, 0.0}) {
    const double rise = span * (0.62 - 0.5 * along * along + quarry.between(-0.05, 0.05)) + tilt.sin * along * reach;
    quarry.add({{along * reach, way.max.y + rise, quarry.between(-0.05, 0.05) * size.z},
                {reach * 0.9, span * (0.86 + 0.25 * along * along), size.z * quarry.between(0.62, 0.76)},
                Vec3(0, 0, recipe.tilt_deg / 2 - along * std::min(30.0, 40 * span / reach)) + quarry.within({4, 6, 3}),
                recipe.squareness});
  }
  const Vec2 corner = Vec2(way.max) + margin;
  quarry.bore({{-corner.x - pier * 0.2, -margin * 2},
               {corner.x + pier * 0.2, -margin * 2},
               corner,
               {corner.x * 0.4, corner.y + span * 0.15},
               {-corner.x * 0.5, corner.y + span * 0.18},
               {-corner.x, corner.y}},
              size.z * 4);
}

void add_form(const RockRecipe& recipe, Quarry& quarry) {
  constexpr std::array forms{&boulder, &boulder, &outcrop, &ledge, &columns, &spire, &slab, &block, &tor, &arch};
  forms.at(static_cast<std::size_t>(recipe.form))(recipe, quarry);
}

}  // namespace

Box way_under(const RockRecipe& recipe) {
  const Vec3 corner(recipe.opening_m.x / 2, recipe.piece.sink_m + recipe.opening_m.y, recipe.size_m.z);
  return {{-corner.x, -corner.y, -corner.z}, corner};
}

BlockOut block_out(const RockRecipe& recipe) {
  const Vec3& size = recipe.size_m;
  const std::uint64_t seed = hash_text(recipe.seed, "shape");
  Quarry quarry(seed, recipe.facets);
  add_form(recipe, quarry);
  quarry.cut({{0, -1, 0}, 0}, Vec3(0), 2 * glm::length(size));

  // The mesh gets some twenty triangles for each of the first level's, and more where that has few.
  const double box_m2 = 2 * (size.x * size.y + size.y * size.z + size.z * size.x);
  const double squares = 3500 + 12 * static_cast<double>(std::min<std::size_t>(recipe.triangles.front(), 6000));
  const double thinnest = std::min({size.x, size.y, size.z});
  const double voxel_m = std::max(std::min(std::sqrt(box_m2 / squares), thinnest / 6), 0.001);
  const bool is_worn = recipe.stone == Stone::granite;
  const double usual_rough = recipe.form == RockForm::columns ? 0.5 : 1;
  const double rough = recipe.form == RockForm::clinker ? 3 : usual_rough;
  const double bend_m = std::min(voxel_m * 1.3 * rough, 0.015 * glm::length(size));
  Whitebox whitebox{.seed = seed,
                    .voxel_m = voxel_m,
                    .rounding_m = 0,
                    .blur = {.passes = is_worn ? 1 : 0, .radius = recipe.form == RockForm::boulder ? 2 : 1},
                    .density = {std::min(0.3 * voxel_m * rough * rough, thinnest * 0.02 * rough), Vec3(0.16 / voxel_m)},
                    .offset = {glm::min(Vec3(bend_m), size * 0.04), Vec3(0.055 / voxel_m)},
                    .strata = {0, Vec3(0)},
                    .paint = {.occlusion_m = 14 * voxel_m},
                    .shapes = std::move(quarry.shapes)};
  return {std::move(whitebox), std::move(quarry.blocks)};
}

}  // namespace underfoot::rock
