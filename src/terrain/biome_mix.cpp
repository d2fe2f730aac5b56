// Biomes as they are drawn. Each condition becomes a ramp that is a half just where the condition changes, so shares
// that are interpolated between samples put an edge where it truly is.
#include "base/noise.hpp"
#include "terrain/layers/cover.hpp"
#include "underfoot/terrain/biome.hpp"

namespace underfoot {
namespace {

/// Half the width of a slope's ramp, in radians.
constexpr double slope_ramp = 0.13;
/// Edges by height and by noise have no line in the land, so they are this many times as soft as a road's.
constexpr double softness = 2.5;

double share_past(double margin, double ramp) {
  if (ramp < 1e-6 || std::isinf(margin)) return margin >= 0 ? 1 : 0;
  return std::clamp(0.5 + margin / (2 * ramp), 0.0, 1.0);
}

/// An end at or past those of `possible` is no edge.
double share_within(const Range& range, double value, double ramp, const Range& possible = {}) {
  return std::min(range.low > possible.low ? share_past(value - range.low, ramp) : 1,
                  range.high < possible.high ? share_past(range.high - value, ramp) : 1);
}

double share_of_slope(const Range& squared, double gradient) {
  const auto ramp_at = [](double square) { return std::min(slope_ramp * (1 + square), std::sqrt(square)); };
  return std::min(squared.low > 0 ? share_past(gradient - std::sqrt(squared.low), ramp_at(squared.low)) : 1,
                  squared.high < 1e6 ? share_past(std::sqrt(squared.high) - gradient, ramp_at(squared.high)) : 1);
}

}  // namespace

double Biomes::share_met(std::size_t index, const Vec2& point, const GroundPoint& ground, double reach_m) const {
  const Biome& biome = biomes_[index];
  const double gradient = glm::length(ground.gradient);
  const bool is_wet = ground.water_depth_m > 0;
  const double rise = std::max(gradient, 0.02);
  double share = std::min({
      share_within(biome.height_m, ground.height, softness * reach_m * gradient),
      share_of_slope(prepared_[index].squared_gradient, gradient),
      share_within(biome.water_distance_m, is_wet ? -ground.water_depth_m / rise : ground.water_distance_m, reach_m,
                   {0, infinity}),
      share_within(biome.water_depth_m, is_wet ? ground.water_depth_m : -ground.water_distance_m * rise, reach_m * rise,
                   {0, infinity}),
  });
  if (share > 0 && biome.mask) {
    const GroundPoint value = biome.mask->values->at(point);
    const double ramp = reach_m * glm::length(value.gradient);
    share = value.exists() ? std::min(share, share_within(biome.mask->range, value.height, ramp, {0, 1})) : 0;
  }
  if (share > 0 && biome.noise) {
    const double value = noise(prepared_[index].noise_seed, point / biome.noise->size_m, biome.noise->octaves);
    share = std::min(share, share_within(biome.noise->range, value, softness * reach_m / biome.noise->size_m, {0, 1}));
  }
  return share;
}

BiomeMix Biomes::mix_at(const Vec2& point, const GroundPoint& ground, double blur_m) const {
  BiomeMix mix;
  double left = 1;
  for (std::size_t index = 0; index <= default_ && left > 0; ++index) {
    const double share = left * (index < default_ ? share_met(index, point, ground, blur_m / 2) : 1);
    mix.add(index, share);
    left -= share;
  }
  if (!layers_) return mix;
  for_each_biome(*layers_, point, blur_m, [&](const std::string& name, double share) {
    const std::optional<std::size_t> biome = names_.find(name);
    if (!biome) return;
    for (BiomeMix::Part& part : mix.parts) part.share *= 1 - share;
    mix.add(*biome, share);
  });
  return mix;
}

void BiomeMix::add(std::size_t biome, double share) {
  auto own = std::ranges::find(parts, biome, &Part::biome);
  if (own == parts.end() && share <= parts.back().share) return;
  if (own == parts.end()) *--own = {biome, 0};
  own->share += share;
  for (; own != parts.begin() && own->share > (own - 1)->share; --own) std::swap(*own, *(own - 1));
}

}  // namespace underfoot
