#pragma once

#include <mutex>
#include <optional>
#include <tuple>

#include "underfoot/terrain/ground.hpp"
#include "underfoot/terrain/land.hpp"
#include "underfoot/terrain/water.hpp"

namespace underfoot {

/// Keeps the ground that it generated last, for a caller that loads one world again and again. For any thread.
class GroundCache {
 public:
  Ground generate(const LandSettings& land, const std::optional<WaterSettings>& water, std::uint64_t seed,
                  unsigned threads, Progress& progress);

 private:
  std::mutex mutex_;
  std::optional<std::tuple<LandSettings, std::optional<WaterSettings>, std::uint64_t>> asked_;
  Ground ground_;
};

}  // namespace underfoot
