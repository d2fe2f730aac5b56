#include "terrain/layers/shaped_samples.hpp"

namespace underfoot {
namespace {

/// About 60 MB.
constexpr std::size_t most_blocks = 768;

}  // namespace

CellBlock ShapedSamples::blocks_of(const CellBlock& samples) const {
  const CellBlock own = samples.clipped(all_samples());
  if (own.count() == 0) return {};
  const Cell first{own.first.column / side, own.first.row / side};
  return {first, (own.first.column + own.columns - 1) / side - first.column + 1,
          (own.first.row + own.rows - 1) / side - first.row + 1};
}

const ShapedSamples::Block& ShapedSamples::block(const Cell& place) {
  if (last_ != nullptr && last_->first == place) return last_->second;
  last_ = nullptr;
  auto found = blocks_.find(place);
  if (found == blocks_.end()) {
    if (blocks_.size() >= most_blocks) blocks_.clear();
    found = blocks_.emplace(place, read(place)).first;
  }
  last_ = &*found;
  return found->second;
}

ShapedSamples::Block ShapedSamples::read(const Cell& place) {
  const glm::ivec2 low = glm::ivec2(place.column, place.row) * side;
  const glm::ivec2 high = low + side - 1;
  const HeightPatch heights = heights_->read(low, high);
  const Grid<float> beds = base_->heightfield()->read(low, high).heights_m;
  const Grid<float> surface = base_->water() ? base_->water()->levels.read(low, high).heights_m
                                             : Grid<float>(beds.columns, beds.rows, std::nanf(""));
  const WaterPatch water = underlay_.water_over(heights);
  Block made{{beds.columns, beds.rows}};
  for (std::size_t index = 0; index < beds.values.size(); ++index) {
    Sample& sample = made.samples.values[index];
    const float surface_m = surface.values[index];
    sample = {heights.heights_m.values[index],
              water.levels_m.values[index],
              surface_m > beds.values[index] ? surface_m : std::nanf(""),
              surface_m,
              !is_same_level(heights.heights_m.values[index], beds.values[index]),
              water.flow_depths_m.values[index] > 0};
    made.has_water = made.has_water || !std::isnan(sample.level_m);
    made.differs = made.differs || !is_same_level(sample.level_m, sample.base_level_m) ||
                   (sample.is_reshaped && std::isnan(sample.level_m) && !std::isnan(surface_m));
  }
  return made;
}

}  // namespace underfoot
