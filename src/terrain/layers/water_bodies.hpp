#pragma once

#include "terrain/water.hpp"
#include "underfoot/terrain/ground.hpp"

namespace underfoot {

struct WaterBodies {
  std::vector<Lake> lakes;
  std::vector<River> rivers;
};

/// The ground's own, as its pads and layers have left them, and then those of its layers.
WaterBodies water_bodies_of(const Ground& ground);

}  // namespace underfoot
