#include "underfoot/scatter/spawner.hpp"

namespace underfoot {

std::string Spawner::place_of(const std::string& key) const {
  const auto found = places.contains(key) ? places.find(key) : places.find("");
  if (found == places.end()) return key.empty() ? "spawner" : key;
  return key.empty() ? found->second : found->second + ": " + key;
}

void validate(const Spawner& spawner) {
  in_file(spawner.file, [&] {
    if (spawner.pattern.empty() && spawner.entities.empty()) {
      throw Error(spawner.place_of(""), "the spawner names no piece", "give it entityPattern or entities");
    }
    require_at_most(spawner.place_of("entityPattern"), static_cast<double>(spawner.pattern.size()), 1000, "characters");
    for (const auto& [id, weight] : spawner.weights) require_within(spawner.place_of("weights"), weight, {0, 1e9});
    require_within(spawner.place_of("density"), spawner.density, {0, 400});
    if (spawner.density != 0) require_within(spawner.place_of("density"), spawner.density, {1e-10, 400});
    require_within(spawner.place_of("block"), spawner.block, block_limits);
    const Range& count = spawner.cluster_count;
    require_within(spawner.place_of("clusterCount"), count, {0, 1000});
    if (count.low != std::floor(count.low) || count.high != std::floor(count.high)) {
      throw Error(spawner.place_of("clusterCount"), "a count is not whole", "write whole numbers, as in 4,5");
    }
    require_within(spawner.place_of("clusterRadius"), spawner.radius_m(), {0, 64});
    require_within(spawner.place_of("clusterMinDistance"), spawner.cluster_min_distance_m, {0, 128});
    if (spawner.scale) require_within(spawner.place_of("scale"), *spawner.scale, {0.001, 100});
    require_within(spawner.place_of("height"), spawner.height_m, {});
    if (spawner.water_depth_m) require_within(spawner.place_of("waterDepth"), *spawner.water_depth_m, {});
    require_within(spawner.place_of("steepness"), spawner.steepness_deg, {0, 90});
    require_at_most(spawner.place_of("density"), spawner.density * count.high, 1000, "pieces in a square metre",
                    "lower it or clusterCount");
  });
}

}  // namespace underfoot
