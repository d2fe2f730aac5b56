#include "underfoot/pipeline/ground_cache.hpp"

namespace underfoot {

Ground GroundCache::generate(const LandSettings& land, const std::optional<WaterSettings>& water, std::uint64_t seed,
                             unsigned threads, Progress& progress) {
  const std::scoped_lock lock(mutex_);
  if (asked_ != std::tuple(land, water, seed)) {
    const Ground dry(generate_land(land, seed, threads, progress));
    ground_ = water ? dry.watered(*water, progress) : dry;
    asked_ = {land, water, seed};
  }
  return ground_;
}

}  // namespace underfoot
