#include "terrain/layers/laid_layer.hpp"

namespace underfoot {

std::vector<Rect> LaidLayer::regions_with(const LaidLayer& other) const {
  std::vector<Rect> both = regions;
  both.insert(both.end(), other.regions.begin(), other.regions.end());
  return both;
}

bool LaidLayer::touches(const Rect& region) const {
  return bounds.touches(region) && std::ranges::any_of(regions, [&](const Rect& own) { return own.touches(region); });
}

void LaidLayer::set_regions(std::vector<Rect> all) {
  regions = std::move(all);
  for (const Rect& region : regions) bounds.include(region);
}

}  // namespace underfoot
