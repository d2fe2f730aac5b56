#include "island/recipe.hpp"

#include <numeric>

#include "base/fingerprint.hpp"
#include "base/noise.hpp"

namespace underfoot {
namespace {

/// What the blur makes, at voxel 0, of values that change along one axis only.
template <typename Profile>
double blurred_at_zero(const BlurSettings& blur, const Profile& profile) {
  const int reach = blur.passes * blur.radius;
  std::vector<double> values;
  for (int voxel = -reach; voxel <= reach; ++voxel) values.push_back(profile(voxel));
  for (int pass = 0; pass < blur.passes; ++pass) {
    std::vector<double> blurred;
    for (auto at = values.begin() + blur.radius; at != values.end() - blur.radius; ++at) {
      const double mean = std::accumulate(at - blur.radius, at + blur.radius + 1, 0.0) / (2 * blur.radius + 1);
      blurred.push_back(*at + (mean - *at) * blur.weight);
    }
    values = std::move(blurred);
  }
  return values.front();
}

}  // namespace

Recipe make_recipe(const Whitebox& whitebox) {
  const double voxel_m = whitebox.voxel_m;
  Fingerprint print;
  const auto layer = [&](const char* name, double amplitude, const Vec3& frequency) {
    // Finer noise than this would only alias, and would not fit a brick's lattice.
    const NoiseLayer made{hash_text(whitebox.seed, name), glm::min(frequency * voxel_m, 0.9),
                          static_cast<float>(amplitude)};
    print.add(std::to_string(made.seed), made.amplitude, frequency.x, frequency.y, frequency.z);
    return made;
  };

  Recipe recipe{.voxel_m = voxel_m, .blur = whitebox.blur};
  if (recipe.blur.radius == 0 || recipe.blur.weight == 0) recipe.blur.passes = 0;
  const auto [passes, radius, weight] = recipe.blur;
  const double blur_m = std::sqrt(passes * weight * radius * (radius + 1) / 3) * voxel_m;
  const double strata_m = whitebox.strata.amplitude_m * gradient_noise_bound;
  // A narrow band keeps thin shapes, and leaves fewer voxels to sample. Past the strata it closes the mesh.
  const double band = std::max(blur_m, strata_m + 2.5 * voxel_m);
  const double slope = 2 * blurred_at_zero(recipe.blur, [&](int voxel) {
                         return std::clamp(voxel + 0.5, -band / voxel_m, band / voxel_m);
                       });
  // It can be near one side of the block along each axis.
  const auto is_far = [](int voxel) {
    return voxel < apron - brick_side || voxel >= block_side + apron + brick_side ? 1.0 : 0.0;
  };
  recipe.far_share = std::min(3 * blurred_at_zero(recipe.blur, is_far), 1.0);
  recipe.band = static_cast<float>(band);
  recipe.band_steps = static_cast<Sample>(32000 / (2 * radius + 1));
  recipe.slope = static_cast<float>(slope);
  recipe.offset = {layer("offset x", whitebox.offset.amplitude_m.x, whitebox.offset.frequency),
                   layer("offset y", whitebox.offset.amplitude_m.y, whitebox.offset.frequency),
                   layer("offset z", whitebox.offset.amplitude_m.z, whitebox.offset.frequency)};
  recipe.density = layer("density", whitebox.density.amplitude_m, whitebox.density.frequency);
  recipe.strata = layer("strata", whitebox.strata.amplitude_m * slope, whitebox.strata.frequency);
  recipe.strata_full = static_cast<float>((strata_m + voxel_m) * slope);
  recipe.strata_none = static_cast<float>((strata_m + 2.25 * voxel_m) * slope);
  // Every corner of a cell that the shape's surface crosses is within its diagonal.
  recipe.crisp_m = {1.75 * voxel_m, 1.75 * voxel_m + std::max(blur_m, 2 * voxel_m)};
  const double noise_m =
      (whitebox.density.amplitude_m + glm::length(whitebox.offset.amplitude_m)) * gradient_noise_bound;
  recipe.shape_reach_m = (band + noise_m) * 1.02;
  print.add(voxel_m, passes, radius, weight, band);
  recipe.print = print.value();
  return recipe;
}

}  // namespace underfoot
