#include "support/worlds.hpp"

#include "base/noise.hpp"

namespace underfoot::test {
namespace {

Piece random_piece(Random& random, const std::string& class_name, int number, double size) {
  const double radius = size * random.between(0.4, 1.4);
  const double height = size * random.between(0.5, 3);
  Piece piece = boulder(class_name + std::to_string(number), radius, height, class_name);
  if (random.chance(0.4)) {
    const double turn = random.between(0, 90);
    piece.collision = {
        {.size = {radius * 2, height, radius}, .at = {radius / 4, height / 2, 0}, .rotate_deg = {0, turn, 0}}};
  }
  piece.tip = random.chance(0.5);
  piece.up = random.chance(0.3) ? Up::world : Up::ground;
  piece.walk_over = random.chance(0.1);
  piece.sink_m = random.chance(0.3) ? 0.1 : 0;
  piece.slope_max_deg = random.chance(0.3) ? 20 : 90;
  if (random.chance(0.2)) piece.biomes = {"high", "elsewhere"};
  if (number == 0) piece.family = "first";
  return piece;
}

void add_class(Random& random, ScatterInput& input, const std::string& name, double size) {
  if (name == "stump") input.settings.classes.push_back({.name = name, .lattice_m = random.chance(0.5) ? 6.0 : 9.5});
  for (int number = random.below(5); number >= 0; --number) {
    input.kit.push_back(random_piece(random, name, number, size));
    if (random.chance(0.4)) input.settings.pieces[input.kit.back().id].weight = random.below(4);
  }
  PieceClass& piece_class = class_named(input, name);
  piece_class.chance = random.between(0.2, 1);
  if (random.chance(0.3)) piece_class.biome_chances["patch"] = random.between(0, 1);
  if (random.chance(0.3)) piece_class.gap_m = random.between(0, 5);
  if (random.chance(0.3)) piece_class.families["first"] = 0.3;
  if (random.chance(0.25)) piece_class.budget = Budget{1 + random.below(150), random.between(20, 70), true};
}

}  // namespace

Piece boulder(const std::string& id, double radius, double height, const std::string& class_name) {
  return {.id = id,
          .class_name = class_name,
          .footprint_m = radius,
          .height_m = height,
          .collision = {
              {.kind = CollisionShape::Kind::cylinder, .radius = radius, .height = height, .at = {0, height / 2, 0}}}};
}

std::shared_ptr<Heightfield> plane(const Vec2& gradient, const Rect& bounds) {
  Grid<float> heights(2, 2);
  for (int corner = 0; corner < 4; ++corner) {
    heights.values[corner] =
        static_cast<float>(glm::dot(gradient, bounds.min + bounds.size() * Vec2(corner & 1, corner >> 1)));
  }
  return std::make_shared<Heightfield>(heights, bounds);
}

std::shared_ptr<Heightfield> hills(std::uint64_t seed, const Rect& bounds, double height_m) {
  Grid<float> heights(97, 81);
  for (int row = 0; row < heights.rows; ++row) {
    for (int column = 0; column < heights.columns; ++column) {
      heights.at(column, row) = static_cast<float>(height_m * noise(seed, Vec2(column, row) / 24.0, 3));
    }
  }
  return std::make_shared<Heightfield>(heights, bounds);
}

PieceClass& class_named(ScatterInput& input, const std::string& name) {
  return *std::ranges::find(input.settings.classes, name, &PieceClass::name);
}

ScatterInput dense_rocks(Kit kit) {
  ScatterInput input{.seed = 7, .kit = std::move(kit)};
  class_named(input, "rock").chance = 1;
  return input;
}

RandomWorld random_world(Random& random) {
  const Vec2 centre = random.within(Rect::around({0, 0}, random.chance(0.5) ? 100 : 100'000));
  const Vec2 half_size = random.within({{20, 20}, {70, 70}});
  RandomWorld world{{.seed = random.bits()}, {centre - half_size, centre + half_size}};
  ScatterInput& input = world.input;
  if (random.chance(0.7)) {
    // Compilers take a call's arguments in different orders.
    const Rect bounds = world.region.grown(random.chance(0.3) ? -5 : 100);
    input.surface = hills(random.bits(), bounds, 40);
  }
  input.biomes =
      Biomes({{.name = "high", .height_m = {22, 99}}, {.name = "patch", .noise = BiomeNoise{40}}}, input.seed);
  input.settings.gap_m = random.between(0, 3);
  add_class(random, input, "rock", 1);
  if (random.chance(0.6)) add_class(random, input, "tree", 0.6);
  if (random.chance(0.6)) add_class(random, input, "landform", 4);
  if (random.chance(0.4)) add_class(random, input, "clutter", 0.2);
  if (random.chance(0.4)) add_class(random, input, "stump", 0.5);
  for (int count = random.below(3); count > 0; --count) {
    input.settings.placed.push_back({input.kit[random.below(static_cast<int>(input.kit.size()))].id,
                                     random.within(world.region.grown(-6)), random.between(0, 360),
                                     random.between(0.5, 3), random.below(5)});
  }
  for (int count = random.below(3); count > 0; --count) {
    Exclusion exclusion{
        static_cast<Exclusion::Shape>(random.below(3)), {}, random.between(1, 20), random.between(1, 8)};
    exclusion.points.resize(exclusion.shape == Exclusion::Shape::circle ? 1 : 3 + random.below(4));
    for (Vec2& point : exclusion.points) point = random.within(world.region);
    if (random.chance(0.3)) exclusion.classes = {"rock"};
    input.settings.exclusions.push_back(exclusion);
  }
  return world;
}

ByKey by_key(const Scatter& scatter, const std::vector<Placement>& placements) {
  ByKey keyed;
  for (const Placement& placement : placements) {
    EXPECT_TRUE(keyed.emplace(scatter.key_of(placement), placement).second)
        << scatter.key_of(placement) << " stands twice";
  }
  return keyed;
}

ByKey placements_of(const ScatterInput& input, const Rect& region) {
  const Scatter scatter(input);
  return by_key(scatter, scatter.placements_in(region));
}

std::vector<Placement> tiled(const Scatter& scatter, const Rect& region, unsigned threads) {
  std::vector<Placement> all;
  Progress progress;
  scatter.for_each_tile(region, threads, progress, [&](std::vector<Placement> tile) {
    return [&all, tile = std::move(tile)] { all.insert(all.end(), tile.begin(), tile.end()); };
  });
  return all;
}

}  // namespace underfoot::test
