#include "underfoot/geometry/heightfield.hpp"

#include <algorithm>
#include <cassert>

#include "base/fingerprint.hpp"
#include "geometry/height_square.hpp"
#include "geometry/height_tiles.hpp"

namespace underfoot {
namespace {

/// Where a LOD holds `sample`, or the next one that it has.
glm::ivec2 in_lod(const glm::ivec2& sample, int lod) { return (sample + (1 << lod) - 1) >> lod; }

/// Takes `block` of a LOD's samples from `source`, changes them, and puts them in `into`, whose first is `first`.
void patch_up(const Heightfield& source, const std::function<bool(HeightPatch&)>& change, const CellBlock& block,
              int lod, const glm::ivec2& first, Grid<float>& into) {
  const glm::ivec2 low(block.first.column, block.first.row);
  HeightPatch patch = source.read(low << lod, (low + glm::ivec2(block.columns, block.rows) - 1) << lod, lod);
  change(patch);
  // A LOD's last sample may be nearer than a stride, and then the patch begins one early.
  const glm::ivec2 skipped = low - patch.first;
  for (int row = 0; row < block.rows; ++row) {
    std::copy_n(&patch.heights_m.at(skipped.x, skipped.y + row), block.columns,
                &into.at(low.x - first.x, low.y - first.y + row));
  }
}

/// The one block that holds both.
CellBlock joined(const CellBlock& a, const CellBlock& b) {
  if (a.count() == 0 || b.count() == 0) return a.count() == 0 ? b : a;
  const Cell low{std::min(a.first.column, b.first.column), std::min(a.first.row, b.first.row)};
  return {low, std::max(a.first.column + a.columns, b.first.column + b.columns) - low.column,
          std::max(a.first.row + a.rows, b.first.row + b.rows) - low.row};
}

/// Holds those of the samples in `within` that any of the regions touches.
CellBlock touched_in(const Heightfield& field, std::span<const Rect> regions, int lod, const CellBlock& within) {
  CellBlock all;
  for (const Rect& region : regions) all = joined(all, field.samples_round(region, lod).clipped(within));
  return all;
}

}  // namespace

Heightfield::Heightfield(const glm::ivec2& samples, const Rect& bounds)
    : samples_(samples), bounds_(bounds), samples_per_m_(Vec2(samples - 1) / bounds.size()) {
  if (samples.x < 2 || samples.y < 2 || bounds.empty()) {
    throw Error("", "the heightmap covers no area", "use one of at least 2 by 2 samples");
  }
}

Heightfield::Heightfield(Grid<float> heights_m, const Rect& bounds)
    : Heightfield(glm::ivec2(heights_m.columns, heights_m.rows), bounds) {
  whole_ = std::make_shared<const Grid<float>>(std::move(heights_m));
}

Heightfield::Heightfield(const glm::ivec2& samples, const Rect& bounds, TileSource source)
    : Heightfield(samples, bounds) {
  tiles_ = std::make_shared<Tiles>(samples, std::move(source));
}

glm::ivec2 Heightfield::tile_counts(const glm::ivec2& samples, int lod) {
  return (in_lod(samples - 1, lod) + tile_squares - 1) / tile_squares;
}

glm::ivec2 Heightfield::tile_size(const glm::ivec2& samples, const TileId& tile) {
  return glm::min(in_lod(samples - 1, tile.lod) - tile.at * tile_squares, tile_squares) + 1;
}

GroundPoint Heightfield::at(const Vec2& point) const {
  if (!bounds_.touches({point, point})) return {};
  const Vec2 position = (point - bounds_.min) * samples_per_m_;
  const int column = std::min(static_cast<int>(position.x), samples_.x - 2);
  const int row = std::min(static_cast<int>(position.y), samples_.y - 2);
  const double u = position.x - column;
  const double v = position.y - row;
  const auto in_tile = [&](const Tiles::Tile& tile) {
    return interpolate(*tile, column % tile_squares, row % tile_squares, u, v);
  };
  GroundPoint ground = whole_ ? interpolate(*whole_, column, row, u, v)
                              : tiles_->with({0, glm::ivec2(column, row) / tile_squares}, in_tile);
  ground.gradient *= samples_per_m_;
  return ground;
}

std::uint64_t Heightfield::fingerprint() const {
  if (const std::uint64_t known = *fingerprint_; known != 0) return known;
  Fingerprint print;
  print.add(bounds_.min.x, bounds_.min.y, bounds_.max.x, bounds_.max.y, samples_.x);
  for (int row = 0; row < samples_.y; row += tile_squares) {
    const HeightPatch strip = read({0, row}, {samples_.x, row + tile_squares - 1});
    for (const float height : strip.heights_m.values) print.add(height);
  }
  return *fingerprint_ = print.value();
}

float Heightfield::tiled_height(const glm::ivec2& sample) const {
  const glm::ivec2 at = glm::min(sample, samples_ - 2) / tile_squares;
  const glm::ivec2 inside = sample - at * tile_squares;
  return tiles_->with({0, at}, [&](const Tiles::Tile& tile) { return tile->at(inside.x, inside.y); });
}

Vec3 Heightfield::sample(int column, int row) const {
  const Vec2 point = position({column, row});
  return {point.x, height(column, row), point.y};
}

CellBlock Heightfield::samples_round(const Rect& region, int lod) const {
  if (!region.touches(bounds_)) return {};
  const Rect near = region.clipped(bounds_);
  const Cell low = Cell::holding((near.min - bounds_.min) * samples_per_m_ - 1e-6, 1 << lod);
  const Cell high = Cell::holding((near.max - bounds_.min) * samples_per_m_ + 1e-6, 1 << lod);
  const glm::ivec2 counts = in_lod(samples_ - 1, lod) + 1;
  return CellBlock{low, high.column - low.column + 2, high.row - low.row + 2}.clipped({{}, counts.x, counts.y});
}

HeightPatch Heightfield::read(const glm::ivec2& low, const glm::ivec2& high, int lod) const {
  assert(lod >= 0 && lod < lod_count && low.x <= high.x && low.y <= high.y);
  const glm::ivec2 first = glm::clamp(low, glm::ivec2(0), samples_ - 1) >> lod;
  const glm::ivec2 last = in_lod(glm::clamp(high, glm::ivec2(0), samples_ - 1), lod);
  HeightPatch patch{{last.x - first.x + 1, last.y - first.y + 1}, lod, first, samples_ - 1};
  Grid<float>& heights = patch.heights_m;
  if (whole_) {
    for (int row = 0; row < heights.rows; ++row) {
      const float* source = &whole_->at(0, patch.sample_of({0, row}).y);
      for (int column = 0; column < heights.columns; ++column)
        heights.at(column, row) = source[patch.sample_of({column, row}).x];
    }
    return patch;
  }
  const glm::ivec2 first_tile = glm::min(first / tile_squares, tile_counts(samples_, lod) - 1);
  const glm::ivec2 last_tile = glm::max((last - 1) / tile_squares, first_tile);
  for (glm::ivec2 at = first_tile; at.y <= last_tile.y; ++at.y) {
    for (at.x = first_tile.x; at.x <= last_tile.x; ++at.x) {
      const Tiles::Tile tile = tiles_->get({lod, at});
      const glm::ivec2 corner = at * tile_squares;
      const glm::ivec2 from = glm::max(first, corner);
      const glm::ivec2 to = glm::min(last, corner + tile_squares);
      for (int row = from.y; row <= to.y; ++row) {
        std::copy_n(&tile->at(from.x - corner.x, row - corner.y), to.x - from.x + 1,
                    &heights.at(from.x - first.x, row - first.y));
      }
    }
  }
  return patch;
}

const Grid<float>& Heightfield::heights_m() const {
  assert(whole_);
  return *whole_;
}

Heightfield Heightfield::whole() const {
  return whole_ ? *this : Heightfield(read({0, 0}, samples_).heights_m, bounds_);
}

Heightfield Heightfield::changed(std::function<bool(HeightPatch&)> change, const Rect& bounds) const {
  if (whole_) {
    HeightPatch all{*whole_, 0, {0, 0}, samples_ - 1};
    change(all);
    return {std::move(all.heights_m), bounds};
  }
  return {samples_, bounds, [tiles = tiles_, last = samples_ - 1, change = std::move(change)](const TileId& id) {
            const Tiles::Tile tile = tiles->get(id);
            HeightPatch patch{*tile, id.lod, id.at * tile_squares, last};
            return change(patch) ? std::make_shared<const Grid<float>>(std::move(patch.heights_m)) : tile;
          }};
}

Heightfield Heightfield::changed(const std::function<bool(HeightPatch&)>& change, const Heightfield& earlier,
                                 std::span<const Rect> regions) const {
  assert(earlier.samples_ == samples_ && earlier.is_whole() == is_whole());
  if (regions.empty()) return earlier;
  if (whole_) {
    Grid<float> heights = *earlier.whole_;
    const CellBlock tiles{{}, (samples_.x - 1) / tile_squares + 1, (samples_.y - 1) / tile_squares + 1};
    for (std::size_t index = 0; index < tiles.count(); ++index) {
      const Cell first{tiles[index].column * tile_squares, tiles[index].row * tile_squares};
      const CellBlock block = touched_in(*this, regions, 0, {first, tile_squares, tile_squares});
      if (block.count() > 0) patch_up(*this, change, block, 0, {0, 0}, heights);
    }
    return {std::move(heights), bounds_};
  }
  Heightfield next = changed(change, bounds_);
  for (auto [id, tile] : earlier.tiles_->kept()) {
    const glm::ivec2 first = id.at * tile_squares;
    const CellBlock block = touched_in(*this, regions, id.lod, {{first.x, first.y}, tile->columns, tile->rows});
    // A large part is left to whoever next reads the tile.
    if (block.count() > tile->values.size() / 4) continue;
    if (block.count() > 0) {
      auto own = std::make_shared<Grid<float>>(*tile);
      patch_up(*this, change, block, id.lod, first, *own);
      tile = std::move(own);
    }
    next.tiles_->keep(id, tile);
  }
  return next;
}

}  // namespace underfoot
