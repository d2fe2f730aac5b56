#include "terrain/layers/shaped_water.hpp"

#include <set>

#include "terrain/neighbours.hpp"
#include "terrain/waters.hpp"
#include "underfoot/base/parallel.hpp"

namespace underfoot {
namespace {

constexpr int side = ShapedSamples::side;
/// What is done in a hurry takes a few milliseconds.
constexpr std::size_t hurried_blocks = 24;
constexpr std::size_t hurried_samples = 8000;

/// In samples. It stays within the blocks next door.
int reach_of(const Heightfield& field) {
  const double per_m = std::max(field.samples_per_m().x, field.samples_per_m().y);
  return static_cast<int>(std::clamp(std::ceil(water_reach_m * per_m), 2.0, side - 1.0));
}

Rect rect_of(const CellBlock& block) {
  const Vec2 low(block.first.column, block.first.row);
  return {low, low + Vec2(block.columns, block.rows) - 1.0};
}

Heightfield filled_with(float value, const Heightfield& like) {
  if (like.is_whole()) return {Grid<float>(like.samples().x, like.samples().y, value), like.bounds()};
  return {like.samples(), like.bounds(), [value, samples = like.samples()](const Heightfield::TileId& id) {
            const glm::ivec2 size = Heightfield::tile_size(samples, id);
            return std::make_shared<const Grid<float>>(size.x, size.y, value);
          }};
}

Grid<float> read(const Heightfield& field, const CellBlock& block) {
  const Rect own = rect_of(block);
  return field.read(own.min, own.max).heights_m;
}

/// Which of a block's own samples differ.
Rect where_they_differ(const Grid<float>& a, const Grid<float>& b) {
  Rect bounds;
  for (int index = 0; index < std::ssize(a.values); ++index) {
    if (!is_same_level(a.values[index], b.values[index])) bounds.include(Vec2(index % a.columns, index / a.columns));
  }
  return bounds;
}

/// What lays one grid of each of the `blocks` over a patch.
template <typename Blocks, typename Member>
std::function<bool(HeightPatch&)> overlay_of(const Blocks& blocks, Member member) {
  return [blocks, member](HeightPatch& patch) {
    const glm::ivec2 low = patch.sample_of({0, 0});
    const glm::ivec2 high = patch.sample_of({patch.heights_m.columns - 1, patch.heights_m.rows - 1});
    bool is_changed = false;
    for (const auto* entry = blocks.lower_bound({low.x / side, 0});
         entry != nullptr && entry->first.column <= high.x / side;
         entry = blocks.lower_bound({entry->first.column, entry->first.row + 1})) {
      const Grid<float>& own = (*entry->second).*member;
      const glm::ivec2 corner = glm::ivec2(entry->first.column, entry->first.row) * side;
      const glm::ivec2 end = glm::min(corner + glm::ivec2(own.columns, own.rows) - 1, high);
      const glm::ivec2 first = patch.index_of(glm::max(corner, low));
      for (int row = first.y; row < patch.heights_m.rows && patch.sample_of({0, row}).y <= end.y; ++row) {
        for (int column = first.x; column < patch.heights_m.columns && patch.sample_of({column, 0}).x <= end.x;
             ++column) {
          const glm::ivec2 within = patch.sample_of({column, row}) - corner;
          if (within.x < 0 || within.y < 0) continue;
          patch.heights_m.at(column, row) = own.at(within.x, within.y);
          is_changed = true;
        }
      }
    }
    return is_changed;
  };
}

}  // namespace

bool ShapedWater::is_dry(const Rect& region, const Ground& base, LaidLayers layers) const {
  constexpr int shore_samples = 3;
  constexpr std::size_t most_looked_at = 300'000;
  const Heightfield& field = *base.heightfield();
  const CellBlock own = field.samples_round(region);
  if (own.count() == 0) return true;
  const CellBlock samples = own.grown(shore_samples);
  const Rect near = region.grown((shore_samples + 2) * spacing_of(field));
  const auto is_wet = [&](const Water* water) {
    const auto is_none = [](float level) { return std::isnan(level); };
    return water != nullptr &&
           (samples.count() > most_looked_at || !std::ranges::all_of(read(water->levels, samples).values, is_none));
  };
  return std::ranges::none_of(layers, [&](const auto& layer) { return layer->has_water && layer->touches(near); }) &&
         std::ranges::none_of(floods_,
                              [&](const auto& flood) { return flood.second->looked_at.touches(rect_of(samples)); }) &&
         !is_wet(base.water().get()) && !is_wet(water_.get());
}

std::optional<std::vector<CellBlock>> ShapedWater::flood(ShapedSamples& ground, bool is_hurried) {
  std::vector<CellBlock> changed;
  std::set<Cell> due;
  for (const Rect& region : stale_) {
    const CellBlock& samples = changed.emplace_back(ground.heights().samples_round(region));
    const CellBlock blocks = samples.count() > 0 ? ground.blocks_of(samples.grown(1)) : CellBlock();
    for (std::size_t index = 0; index < blocks.count(); ++index) due.insert(blocks[index]);
  }
  for (const auto& [place, flood] : floods_) {
    const auto is_touched = [&](const CellBlock& samples) { return rect_of(samples).touches(flood->looked_at); };
    if (std::ranges::any_of(changed, is_touched)) due.insert(place);
  }
  if (is_hurried && due.size() > hurried_blocks) return std::nullopt;
  auto found = find_floods(ground, std::vector(due.begin(), due.end()), is_hurried ? hurried_samples : SIZE_MAX);
  if (!found) return std::nullopt;
  std::set<std::shared_ptr<const FloodPool>> pools;
  for (const Cell& place : due) {
    if (const auto earlier = floods_.extract(place))
      pools.insert(earlier.mapped()->pools.begin(), earlier.mapped()->pools.end());
  }
  for (auto& [place, flood] : *found) {
    pools.insert(flood.pools.begin(), flood.pools.end());
    floods_[place] = std::make_shared<const BlockFlood>(std::move(flood));
  }
  for (const auto& pool : pools) {
    for (const auto& [place, mask] : pool->samples) changed.push_back(ground.samples_of(place));
  }
  return changed;
}

Grid<float> ShapedWater::levels_in(ShapedSamples& ground, const CellBlock& window) const {
  const CellBlock blocks = ground.blocks_of(window);
  std::set<const FloodPool*> pools;
  for (const auto& [place, flood] : floods_) {
    if (!flood->looked_at.touches(rect_of(window))) continue;
    for (const auto& pool : flood->pools) pools.insert(pool.get());
  }
  bool differs = !pools.empty();
  for (std::size_t index = 0; index < blocks.count(); ++index) differs = differs || ground.block(blocks[index]).differs;
  if (!differs) return {};
  Grid<float> levels(static_cast<int>(window.columns), static_cast<int>(window.rows));
  for (std::size_t index = 0; index < window.count(); ++index)
    levels.values[index] = ground.at(glm::ivec2(window[index].column, window[index].row)).level_m;
  for (const FloodPool* pool : pools) {
    for (std::size_t number = 0; number < blocks.count(); ++number) {
      const auto mask = pool->samples.find(blocks[number]);
      const CellBlock own =
          mask != pool->samples.end() ? ground.samples_of(blocks[number]).clipped(window) : CellBlock();
      for (std::size_t index = 0; index < own.count(); ++index) {
        float& level = levels.values[window.index_of(own[index])];
        if (mask->second[ShapedSamples::bit_of(glm::ivec2(own[index].column, own[index].row))])
          level = std::fmax(level, pool->level_m);
      }
    }
  }
  return levels;
}

std::shared_ptr<const ShapedWater::Block> ShapedWater::make_block(const Water& own, ShapedSamples& ground,
                                                                  const Cell& place) const {
  const Heightfield& field = ground.heights();
  const CellBlock samples = ground.samples_of(place);
  const CellBlock window = samples.grown(reach_of(field)).clipped(ground.all_samples());
  const Grid<float> levels = levels_in(ground, window);
  if (levels.values.empty()) return nullptr;
  Grid<float> heights = levels;
  Grid<float> base_levels = levels;
  // The shore is worked out again only round these.
  Grid<std::uint8_t> is_new(levels.columns, levels.rows);
  bool has_new_shore = false;
  for (std::size_t index = 0; index < window.count(); ++index) {
    const ShapedSamples::Sample sample = ground.at(glm::ivec2(window[index].column, window[index].row));
    heights.values[index] = sample.height_m;
    base_levels.values[index] = sample.base_level_m;
    if (sample.is_reshaped) is_new.values[index] = 1;
    if (is_same_level(levels.values[index], sample.base_level_m)) continue;
    has_new_shore = has_new_shore || std::isnan(levels.values[index]) != std::isnan(sample.base_level_m);
    is_new.values[index] = 1;
    for_each_neighbour(index, levels.columns, levels.rows, [&](std::size_t other) { is_new.values[other] = 1; });
  }
  const Grid<float> surface = run_ashore(levels, heights);
  const Vec2 spacing_m = 1.0 / field.samples_per_m();
  const Grid<float> now_m = has_new_shore ? distances_to_water(levels, spacing_m) : Grid<float>();
  const Grid<float> before_m = has_new_shore ? distances_to_water(base_levels, spacing_m) : Grid<float>();
  const auto reach_m = static_cast<float>(reach_of(field) * std::min(spacing_m.x, spacing_m.y));
  Block block{read(own.levels, samples), read(own.distances, samples)};
  bool differs = false;
  for (std::size_t index = 0; index < samples.count(); ++index) {
    const std::size_t at = window.index_of(samples[index]);
    if (is_new.values[at] != 0 && !is_same_level(block.levels_m.values[index], surface.values[at])) {
      block.levels_m.values[index] = surface.values[at];
      differs = true;
    }
    if (!has_new_shore || std::min(now_m.values[at], reach_m) == std::min(before_m.values[at], reach_m)) continue;
    block.distances_m.values[index] = std::min(now_m.values[at], reach_m);
    differs = true;
  }
  return differs ? std::make_shared<const Block>(std::move(block)) : nullptr;
}

std::vector<Rect> ShapedWater::update(const Ground& base, LaidLayers layers, const Heightfield& heights,
                                      bool is_hurried) {
  std::erase_if(stale_, [&](const Rect& region) { return is_dry(region, base, layers); });
  ShapedSamples ground(base, layers, heights);
  const std::optional<std::vector<CellBlock>> changed = stale_.empty() ? std::nullopt : flood(ground, is_hurried);
  if (!changed) return {};
  stale_.clear();
  std::set<Cell> due;
  for (const CellBlock& samples : *changed) {
    const CellBlock blocks = samples.count() > 0 ? ground.blocks_of(samples.grown(reach_of(heights))) : CellBlock();
    for (std::size_t index = 0; index < blocks.count(); ++index) due.insert(blocks[index]);
  }
  if (!own_) {
    own_ = base.water()
               ? base.water()
               : std::make_shared<const Water>(Water{filled_with(std::nanf(""), heights), filled_with(1e12F, heights)});
  }
  // A copy that a snapshot may share is changed only while the original is alive.
  const Blocks before = blocks_;
  std::vector<Rect> touched;
  for (const Cell& place : due) {
    throw_if_job_cancelled();
    const std::shared_ptr<const Block> block = make_block(*own_, ground, place);
    const auto* earlier = before.find(place);
    if (!block && earlier == nullptr) continue;
    const CellBlock samples = ground.samples_of(place);
    const Block plain =
        block && earlier != nullptr ? Block() : Block{read(own_->levels, samples), read(own_->distances, samples)};
    const Block& from = earlier != nullptr ? **earlier : plain;
    const Block& to = block ? *block : plain;
    Rect within = where_they_differ(from.levels_m, to.levels_m);
    within.include(where_they_differ(from.distances_m, to.distances_m));
    if (within.min.x > within.max.x) continue;
    const Vec2 corner = rect_of(samples).min;
    touched.push_back({heights.position(corner + within.min), heights.position(corner + within.max)});
    block ? void(blocks_[place] = block) : blocks_.erase(place);
  }
  if (touched.empty()) return touched;
  const Water& earlier = water_ ? *water_ : *own_;
  water_ = blocks_.empty()
               ? base.water()
               : std::make_shared<const Water>(Water{
                     own_->levels.changed(overlay_of(blocks_, &Block::levels_m), earlier.levels, touched),
                     own_->distances.changed(overlay_of(blocks_, &Block::distances_m), earlier.distances, touched),
                     own_->sea_level_m});
  return touched;
}

}  // namespace underfoot
