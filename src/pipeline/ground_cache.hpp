#pragma once

#include <functional>
#include <mutex>

#include "terrain/land.hpp"
#include "terrain/water.hpp"
#include "underfoot/terrain/ground.hpp"

namespace underfoot {

class PartCache;

/// Keeps the ground that it made last, for a caller that loads one world again and again. For any thread.
class GroundCache {
 public:
  /// With `parts`, which must outlive it, that is kept from one run to the next.
  explicit GroundCache(PartCache* parts = nullptr) : parts_(parts) {}

  Ground generate(const LandSettings& land, const std::optional<WaterSettings>& water, std::uint64_t seed,
                  unsigned threads, Progress& progress);
  Ground watered(const Ground& dry, const WaterSettings& water, Progress& progress);

 private:
  Ground get(std::uint64_t key, const std::function<Ground()>& make);

  PartCache* parts_;
  std::mutex mutex_;
  std::optional<std::uint64_t> key_;
  Ground ground_;
};

}  // namespace underfoot
