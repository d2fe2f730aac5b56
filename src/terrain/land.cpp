#include "terrain/land.hpp"

#include "terrain/relief.hpp"
#include "underfoot/base/error.hpp"
#include "underfoot/base/parallel.hpp"

namespace underfoot {
namespace {

/// Erosion begins on a grid of this many cells to a hill, and goes on at twice and four times that.
constexpr double coarsest_cells = 28;
constexpr std::array<int, 3> rounds{24, 8, 3};

void validate(const LandSettings& settings) {
  require_in_world("ground.origin_m", settings.origin_m);
  require_within("ground.spacing_m", settings.spacing_m, {0.05, 1000});
  for (int axis = 0; axis < 2; ++axis) require_within("ground.size_m", settings.size_m[axis], {0.4, 1e6});
  const double shorter_m = std::min(settings.size_m.x, settings.size_m.y);
  require_within("ground.spacing_m", settings.spacing_m, {0.05, shorter_m / 8});
  const Vec2 samples = glm::round(settings.size_m / settings.spacing_m) + 1.0;
  require_at_most("ground.size_m", samples.x * samples.y, terrain_limit_samples, "samples",
                  "make it smaller, or widen spacing_m");
  require_at_most("ground.size_m", std::max(samples.x, samples.y), 16385, "samples a side",
                  "make it smaller, or widen spacing_m");
  if (settings.height_m) require_within("ground.height_m", *settings.height_m, {0.1, 1e5});
  if (settings.hill_size_m)
    require_within("ground.hill_size_m", *settings.hill_size_m, {8 * settings.spacing_m, 2 * shorter_m});
  if (settings.sea) require_within("ground.sea", *settings.sea, {0, 0.95});
  require_within("ground.high_ground", settings.high_ground, {0, 1});
  require_within("ground.cliffs", settings.cliffs, {0, 1});
  require_within("ground.erosion", settings.erosion, {0, 1});
  require_within("ground.lakes", settings.lakes, {0, 1});
}

/// Catmull and Rom's cubic through the samples. `at` is in columns and rows.
double smooth_value(const Grid<float>& grid, const Vec2& at) {
  const Vec2 inside = glm::clamp(at, Vec2(0), Vec2(grid.columns - 1, grid.rows - 1));
  const glm::ivec2 first(inside);
  const Vec2 t = inside - Vec2(first);
  const std::array<Vec2, 4> weights{t * (t * (2.0 - t) - 1.0), t * t * (3.0 * t - 5.0) + 2.0,
                                    t * (t * (4.0 - 3.0 * t) + 1.0), t * t * (t - 1.0)};
  double sum = 0;
  for (int down = 0; down < 4; ++down) {
    const float* row = &grid.at(0, std::clamp(first.y + down - 1, 0, grid.rows - 1));
    double along = 0;
    for (int right = 0; right < 4; ++right) {
      along += weights[right].x * row[std::clamp(first.x + right - 1, 0, grid.columns - 1)];
    }
    sum += weights[down].y * along;
  }
  return sum / 4;
}

/// How tall lumps of a cell or two may be. Level ground keeps small ones, or it would be all ponds.
double roughness(const Relief& relief, const Vec2& at, double high) {
  const Grid<float>& heights = relief.heights;
  const Vec2 inside = glm::clamp(at, Vec2(0), Vec2(heights.columns, heights.rows) - 1.001);
  const glm::ivec2 first(inside);
  const Vec2 t = inside - Vec2(first);
  const auto rise = [&](int right, int down) {
    const glm::ivec2 own = first + glm::ivec2(right, down);
    const double across =
        heights.at(std::min(own.x + 1, heights.columns - 1), own.y) - heights.at(std::max(own.x - 1, 0), own.y);
    const double along =
        heights.at(own.x, std::min(own.y + 1, heights.rows - 1)) - heights.at(own.x, std::max(own.y - 1, 0));
    return std::sqrt(across * across + along * along) / 2;
  };
  const double slope = Range{Range{rise(0, 0), rise(1, 0)}.at(t.x), Range{rise(0, 1), rise(1, 1)}.at(t.x)}.at(t.y);
  return 0.05 * relief.cell().x + std::min(slope, 1.6 * relief.cell().x) * (0.3 + 0.4 * high);
}

/// Twice as fine, and bent by about a cell, so that nothing stays on the coarser grid's lines.
Relief refined(const Relief& coarse, std::uint64_t seed, unsigned threads) {
  Relief fine{coarse.size, {2 * coarse.heights.columns - 1, 2 * coarse.heights.rows - 1}};
  fine.highness = fine.heights;
  parallel_for(fine.heights.rows, threads, [&](std::size_t index) {
    const auto row = static_cast<int>(index);
    for (int column = 0; column < fine.heights.columns; ++column) {
      const Vec2 at = Vec2(column, row) / 2.0;
      const Vec2 bent = at + 2.6 * Vec2(swell(hash(seed, 0), at / 4.5, 1), swell(hash(seed, 1), at / 4.5, 1));
      const double high = std::clamp(smooth_value(coarse.highness, at), 0.0, 1.0);
      const double lumps = swell(hash(seed, 2), at / 2.2, 1) * roughness(coarse, bent, high);
      fine.highness.at(column, row) = static_cast<float>(high);
      fine.heights.at(column, row) = static_cast<float>(smooth_value(coarse.heights, bent) + lumps);
    }
  });
  return fine;
}

/// Makes the highest point `top`, and nothing deeper than that.
void stretch(Grid<float>& heights, double top) {
  const auto factor = static_cast<float>(top / std::max(std::ranges::max(heights.values), 0.05F));
  for (float& height : heights.values) height = std::max(height * factor, static_cast<float>(-top));
}

/// Beds of hard rock: the same rise, gathered into steps. It never turns a slope round, so valleys still drain.
double with_cliffs(double height, const Vec2& point, double share, std::uint64_t seed) {
  constexpr double bed = 0.24;
  const double strength =
      ease(0.24, 0.4, share * 0.5 + swell(hash(seed, 0), point * 2.4, 2) * std::min(4 * share, 1.0));
  if (strength == 0) return height;
  const double beds = height / bed + 1.1 * swell(hash(seed, 1), point * 1.4, 2);
  const double within = beds - std::floor(beds);
  return height + 0.55 * strength * bed * (ease(0.43, 0.57, within) - within);
}

}  // namespace

Heightfield generate_land(const LandSettings& settings, std::uint64_t seed, unsigned threads, Progress& progress) {
  validate(settings);
  seed = hash_text(seed, "land");
  const Vec2& size_m = settings.size_m;
  const double hill_m =
      settings.hill_size_m.value_or(std::max(std::min({size_m.x / 4, size_m.y / 4, 400.0}), 16 * settings.spacing_m));
  const double cell_m = std::max(hill_m / coarsest_cells, 4 * settings.spacing_m);
  progress.begin("eroding", rounds[0] + rounds[1] + rounds[2]);
  Relief relief = raise_relief(settings, size_m / hill_m, glm::max(glm::ivec2(size_m / cell_m) + 1, 5), seed);
  const double cut = settings.erosion * hill_m / cell_m / coarsest_cells;
  erode(relief, 3.2 * cut, rounds[0], hash(seed, 0), progress);
  stretch(relief.heights, 1);
  relief = refined(relief, hash(seed, 1), threads);
  erode(relief, 1.5 * cut, rounds[1], hash(seed, 2), progress);
  relief = refined(relief, hash(seed, 3), threads);
  erode(relief, 0.8 * cut, rounds[2], hash(seed, 4), progress);
  dig_basins(relief, settings.lakes, hash(seed, 5));

  const glm::ivec2 samples = glm::ivec2(glm::round(size_m / settings.spacing_m)) + 1;
  const Vec2 cells_per_sample = Vec2(relief.heights.columns - 1, relief.heights.rows - 1) / Vec2(samples - 1);
  const Heightfield highness(std::move(relief.highness), {Vec2(-1e-9), relief.size + 1e-9});
  const Vec2 cell = relief.cell();
  Grid<float> heights(samples.x, samples.y);
  progress.begin("shaping the ground", samples.y);
  parallel_for(samples.y, threads, [&](std::size_t row) {
    for (int column = 0; column < samples.x; ++column) {
      Vec2 at = Vec2(column, row) * cells_per_sample;
      const double high = highness.at(at * cell).height;
      at += 1.8 * Vec2(swell(hash(seed, 8), at / 6.0, 1), swell(hash(seed, 9), at / 6.0, 1));
      double height =
          smooth_value(relief.heights, at) + swell(hash(seed, 6), at / 2.7, 2) * roughness(relief, at, high);
      if (settings.cliffs * high > 0.05) height = with_cliffs(height, at * cell, settings.cliffs * high, hash(seed, 7));
      heights.at(column, static_cast<int>(row)) = static_cast<float>(height);
    }
    progress.step();
  });
  stretch(heights, settings.height_m.value_or(0.3 * hill_m));
  return {std::move(heights), {settings.origin_m, settings.origin_m + size_m}};
}

}  // namespace underfoot
