#include "underfoot/geometry/heightfield.hpp"

#include <algorithm>
#include <cassert>

#include "base/fingerprint.hpp"
#include "geometry/height_tiles.hpp"

namespace underfoot {
namespace {

/// Where a LOD holds `sample`, or the next one that it has.
glm::ivec2 in_lod(const glm::ivec2& sample, int lod) { return (sample + (1 << lod) - 1) >> lod; }

/// `u` and `v` are shares of the square whose first sample is at `column` and `row`. The gradient is by samples.
GroundPoint interpolate(const Grid<float>& heights_m, int column, int row, double u, double v) {
  // Each triangle is measured from its right-angled corner. Choosing it by arithmetic spares an unpredictable branch.
  const int far = static_cast<int>(u + v > 1);
  const double corner = heights_m.at(column + far, row + far);
  const double sign = 1 - 2 * far;
  const double rise_u = (heights_m.at(column + 1 - far, row + far) - corner) * sign;
  const double rise_v = (heights_m.at(column + far, row + 1 - far) - corner) * sign;
  return {corner + rise_u * (u - far) + rise_v * (v - far), Vec2(rise_u, rise_v)};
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

}  // namespace underfoot
