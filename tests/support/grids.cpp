#include "support/grids.hpp"

namespace underfoot::test {

Grid<float> random_heights(Random& random) {
  const int columns = 2 + random.below(40);
  Grid<float> heights(columns, 2 + random.below(40));
  for (int bowl = random.below(8); bowl > 0; --bowl) {
    const Vec2 middle = random.within({{0, 0}, {heights.columns, heights.rows}});
    const double radius = random.between(2, 20);
    for (std::size_t cell = 0; cell < heights.values.size(); ++cell) {
      const double away = glm::distance(middle, Vec2(cell % columns, cell / columns));
      if (away < radius) heights.values[cell] += static_cast<float>(away - 0.7 * radius);
    }
  }
  const double roughness = random.chance(0.3) ? 0 : random.between(0, 6);
  const bool has_flats = random.chance(0.6);
  const double holes = random.chance(0.2) ? 0.02 : 0;
  for (float& height : heights.values) {
    height += static_cast<float>(random.between(-roughness, roughness));
    if (has_flats) height = std::round(height / 2);
    if (random.chance(holes)) height = std::numeric_limits<float>::quiet_NaN();
  }
  return heights;
}

std::vector<std::size_t> samples_beside(const Grid<float>& heights, std::size_t cell) {
  std::vector<std::size_t> beside;
  for (const glm::ivec2& step : std::array<glm::ivec2, 6>{{{1, 0}, {-1, 0}, {0, 1}, {0, -1}, {1, -1}, {-1, 1}}}) {
    const glm::ivec2 at = glm::ivec2(cell % heights.columns, cell / heights.columns) + step;
    if (at.x >= 0 && at.y >= 0 && at.x < heights.columns && at.y < heights.rows) {
      beside.push_back(at.y * heights.columns + at.x);
    }
  }
  return beside;
}

bool is_exit(const Grid<float>& heights, std::size_t cell) {
  const std::vector<std::size_t> beside = samples_beside(heights, cell);
  return beside.size() < 6 ||
         std::ranges::any_of(beside, [&](std::size_t other) { return std::isnan(heights.values[other]); });
}

Grid<float> slowly_filled(const Grid<float>& heights) {
  Grid<float> levels = heights;
  for (std::size_t cell = 0; cell < levels.values.size(); ++cell) {
    if (!std::isnan(heights.values[cell]) && !is_exit(heights, cell)) levels.values[cell] = 1e30F;
  }
  for (bool has_changed = true; std::exchange(has_changed, false);) {
    for (std::size_t cell = 0; cell < levels.values.size(); ++cell) {
      for (const std::size_t other : samples_beside(heights, cell)) {
        const float lower = std::max(levels.values[other], heights.values[cell]);
        if (!(lower < levels.values[cell])) continue;
        levels.values[cell] = lower;
        has_changed = true;
      }
    }
  }
  return levels;
}

}  // namespace underfoot::test
