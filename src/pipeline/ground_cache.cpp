#include "pipeline/ground_cache.hpp"

#include "base/fingerprint.hpp"
#include "pipeline/part_cache.hpp"

namespace underfoot {
namespace {

double or_none(const std::optional<double>& value) { return value.value_or(not_a_number); }

// These take their settings apart, so that a new one cannot be forgotten.

std::uint64_t key_of(const WaterSettings& water) {
  const auto& [sea_level, lake_area, lake_depth, catchment, width] = water;
  Fingerprint print;
  print.add(or_none(sea_level), or_none(lake_area), lake_depth, or_none(catchment), width);
  return print.value();
}

std::uint64_t key_of(const LandSettings& land) {
  const auto& [form, origin, size, spacing, height, hill_size, sea, high_ground, cliffs, erosion, lakes] = land;
  Fingerprint print;
  print.add(static_cast<int>(form), origin.x, origin.y, size.x, size.y, spacing, or_none(height), or_none(hill_size),
            or_none(sea), high_ground, cliffs, erosion, lakes);
  return print.value();
}

}  // namespace

Ground GroundCache::generate(const LandSettings& land, const std::optional<WaterSettings>& water, std::uint64_t seed,
                             unsigned threads, Progress& progress) {
  return get(hash(hash(key_of(land), seed), water ? key_of(*water) : 0), [&] {
    const Ground dry(generate_land(land, seed, threads, progress));
    return water ? dry.watered(*water, progress) : dry;
  });
}

Ground GroundCache::watered(const Ground& dry, const WaterSettings& water, Progress& progress) {
  return get(hash(dry.surface()->fingerprint(), key_of(water)), [&] { return dry.watered(water, progress); });
}

Ground GroundCache::get(std::uint64_t key, const std::function<Ground()>& make) {
  const std::scoped_lock lock(mutex_);
  if (key_ == key) return ground_;
  const auto from_no_file = [&](const FileReader& /*files*/) { return make(); };
  ground_ = parts_ != nullptr ? parts_->get<Ground>("ground", key, DiskReader(), from_no_file) : make();
  key_ = key;
  return ground_;
}

}  // namespace underfoot
