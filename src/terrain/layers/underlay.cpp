#include "terrain/layers/underlay.hpp"

#include "geometry/height_square.hpp"

namespace underfoot {
namespace {

constexpr int block_squares = 16;
/// About 10 MB.
constexpr std::size_t most_blocks = 4096;
/// A bed that is lowered by less keeps its water where it was.
constexpr float sinking_m = 0.05F;

}  // namespace

Underlay::Underlay(const Ground& base, LaidLayers layers) : base_(&base), layers_(layers) {
  if (!base.water()) return;
  if (base.water()->sea_level_m) still_levels_m_.push_back(static_cast<float>(*base.water()->sea_level_m));
  for (const Lake& lake : base.water()->lakes) still_levels_m_.push_back(static_cast<float>(lake.level_m));
  std::ranges::sort(still_levels_m_);
}

HeightPatch Underlay::read(const glm::ivec2& low, const glm::ivec2& high, int lod) {
  HeightPatch patch = field().read(low, high, lod);
  const Rect& bounds = read_.emplace_back(bounds_of(field(), patch));
  for (const auto& layer : layers_) {
    if (layer->touches(bounds)) layer->shape(field(), patch);
  }
  return patch;
}

WaterPatch Underlay::water_over(const HeightPatch& heights) const {
  const int columns = heights.heights_m.columns;
  const int rows = heights.heights_m.rows;
  WaterPatch water{{columns, rows, std::nanf("")}, {columns, rows}};
  if (base_->water()) {
    const glm::ivec2 low = heights.sample_of({0, 0});
    const glm::ivec2 high = heights.sample_of({columns - 1, rows - 1});
    water.levels_m = base_->water()->levels.read(low, high, heights.lod).heights_m;
    const Grid<float> beds = field().read(low, high, heights.lod).heights_m;
    for (std::size_t index = 0; index < beds.values.size(); ++index) {
      float& level = water.levels_m.values[index];
      if (!(level > beds.values[index])) {
        level = std::nanf("");
      } else if (!std::ranges::binary_search(still_levels_m_, level)) {
        water.flow_depths_m.values[index] = level - beds.values[index];
      }
    }
  }
  const Rect bounds = bounds_of(field(), heights);
  for (const auto& layer : layers_) {
    if (layer->touches(bounds)) layer->fill(field(), heights, water);
  }
  for (std::size_t index = 0; index < water.levels_m.values.size(); ++index) {
    float& level = water.levels_m.values[index];
    float& depth = water.flow_depths_m.values[index];
    const float ground = heights.heights_m.values[index];
    const bool has_sunk = depth > 0 && ground + depth + sinking_m < level;
    if (has_sunk) level = ground + depth;
    if (level <= ground) level = std::nanf("");
    if (!has_sunk || std::isnan(level)) depth = 0;
  }
  return water;
}

Underlay::Probe Underlay::at(const Vec2& point) {
  const Rect bounds = field().bounds();
  const Vec2 position = (glm::clamp(point, bounds.min, bounds.max) - bounds.min) * field().samples_per_m();
  const glm::ivec2 square = glm::min(glm::ivec2(position), field().samples() - 2);
  const glm::ivec2 place = square / block_squares;
  if (blocks_.size() >= most_blocks) blocks_.clear();
  const auto [found, is_new] = blocks_.try_emplace({place.x, place.y});
  Block& block = found->second;
  if (is_new) {
    block.heights = read(place * block_squares, (place + 1) * block_squares);
    block.levels_m = water_over(block.heights).levels_m;
  }
  const glm::ivec2 own = square - block.heights.first;
  const GroundPoint ground =
      interpolate(block.heights.heights_m, own.x, own.y, position.x - square.x, position.y - square.y);
  Probe probe{.height_m = ground.height, .gradient = ground.gradient * field().samples_per_m()};
  for (int corner = 0; corner < 4; ++corner) {
    const float level = block.levels_m.at(own.x + corner % 2, own.y + corner / 2);
    if (!std::isnan(level) && !(probe.level_m >= level)) probe.level_m = level;
  }
  return probe;
}

}  // namespace underfoot
