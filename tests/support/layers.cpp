#include "support/layers.hpp"

#include "terrain/land.hpp"
#include "terrain/layers/terrain_brush.hpp"

namespace underfoot::test {
namespace {

using Kind = Layer::Kind;

Heightfield in_tiles(const Heightfield& whole) {
  return {whole.samples(), whole.bounds(), [whole](const Heightfield::TileId& id) {
            const glm::ivec2 first = id.at * Heightfield::tile_squares;
            return std::make_shared<const Grid<float>>(
                whole.read(first << id.lod, (first + Heightfield::tile_squares) << id.lod, id.lod).heights_m);
          }};
}

std::shared_ptr<const Strokes> random_strokes(Random& random, Layer layer, const Vec2& middle) {
  layer.strokes = std::make_shared<const Strokes>();
  const Ground ground = laid(Ground(), {layer});
  for (int count = 1 + random.below(4); count > 0; --count) {
    TerrainBrush brush{.size_m = random.between(4, 50), .strength = 1, .target = random.chance(0.5) ? "mud" : "rock"};
    brush.tool = static_cast<TerrainBrush::Tool>(random.below(2) + (layer.kind == Kind::paint ? 7 : 0));
    layer.strokes = std::make_shared<const Strokes>(dab(layer, ground, brush, random.within(Rect::around(middle, 20))));
  }
  return layer.strokes;
}

}  // namespace

Ground watered_hills(std::uint64_t seed, double size_m) {
  Progress unwatched;
  const LandSettings land{
      .form = LandSettings::Form::land, .size_m = Vec2(size_m), .height_m = size_m / 14, .sea = 0.3};
  return Ground(generate_land(land, seed, 1, unwatched)).watered({.sea_level_m = 0, .lake_depth_m = 0.3}, unwatched);
}

Ground in_tiles(const Ground& ground) {
  std::shared_ptr<Water> water = ground.water() ? std::make_shared<Water>(*ground.water()) : nullptr;
  if (water) water->levels = in_tiles(water->levels);
  if (water) water->distances = in_tiles(water->distances);
  return Ground(in_tiles(*ground.heightfield()), water);
}

Ground ground_of(int size_m, const std::function<double(const Vec2&)>& height_at) {
  Grid<float> heights(size_m + 1, size_m + 1);
  for (int index = 0; index < std::ssize(heights.values); ++index)
    heights.values[index] = static_cast<float>(height_at(Vec2(index % heights.columns, index / heights.columns)));
  return Ground(Heightfield(std::move(heights), {Vec2(0), Vec2(size_m)}));
}

Ground laid(const Ground& ground, const std::vector<Layer>& layers) {
  return LayerStack::lay({.ground = ground, .layers = layers}, Ground()).ground;
}

Layer layer_of(Kind kind, const std::vector<Vec2>& points) {
  Layer layer{.kind = kind};
  for (const Vec2& point : points) layer.points.push_back({point});
  return layer;
}

Layer random_layer(Random& random, const Rect& region) {
  constexpr std::array kinds{Kind::stamp, Kind::stamp, Kind::flatten, Kind::road,   Kind::road,
                             Kind::river, Kind::lake,  Kind::hole,    Kind::sculpt, Kind::paint};
  Layer layer{.kind = kinds.at(random.below(kinds.size()))};
  const Vec2 middle = random.within(region);
  if (random.chance(0.3)) layer.blend_m = random.below(12);
  if (random.chance(0.4)) layer.biome = "gravel";
  if (layer.kind == Kind::stamp) {
    layer.at = middle;
    layer.size_m = random.within({Vec2(4), Vec2(70)});
    layer.yaw_deg = random.between(0, 360);
    layer.height_m = {0, random.between(-9, 6)};
    layer.shape = static_cast<Layer::Shape>(random.below(4));
    layer.mode = static_cast<Layer::Mode>(random.chance(0.7) ? 0 : random.below(4));
  } else if (layer.kind == Kind::sculpt || layer.kind == Kind::paint) {
    layer.strokes = random_strokes(random, layer, middle);
  } else {
    const bool is_line = layer.kind == Kind::road || layer.kind == Kind::river;
    for (int count = 3 + random.below(3); count > 0; --count)
      layer.points.push_back({random.within(Rect::around(middle, is_line ? 60 : 18))});
    layer.width_m = random.between(1, 7);
    if (layer.kind == Kind::flatten && random.chance(0.6)) layer.level_m = random.between(-3, 8);
  }
  return layer;
}

std::vector<std::uint32_t> bits_of(const Heightfield& field, int lod) {
  std::vector<std::uint32_t> bits;
  const HeightPatch all = field.read({0, 0}, field.samples(), lod);
  bits.reserve(all.heights_m.values.size());
  for (const float value : all.heights_m.values)
    bits.push_back(std::isnan(value) ? 1 : std::bit_cast<std::uint32_t>(value));
  return bits;
}

}  // namespace underfoot::test
