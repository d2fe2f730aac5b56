#include "nav/shallows.hpp"

#include "geometry/plan.hpp"

namespace underfoot {

Shallows::Shallows(std::span<const Face> waters, double depth_m) : waters_(waters), depth_m_(depth_m) {
  std::vector<Rect> rects;
  rects.reserve(waters.size());
  for (const Face& water : waters) rects.push_back(plan_of(bounds_of(water.polygon)));
  tree_ = RectTree(rects);
}

void Shallows::add(Polygon polygon, const Patch& patch, std::vector<Polygon>& pieces) const {
  const std::vector<std::uint32_t> near = tree_.touching(plan_of(bounds_of(polygon)).grown(-epsilon_m));
  const auto first = std::ssize(pieces);
  pieces.push_back(std::move(polygon));
  std::vector<Plane> planes;
  for (const std::uint32_t index : near) {
    const Face& water = waters_[index];
    planes.assign(1, where_under(raised(patch.floor, depth_m_ + seam_m), water.plane));
    // A cellar under a pool is dry.
    if (patch.ceiling) planes.push_back(where_under(water.plane, *patch.ceiling));
    add_sides(water.polygon, planes);
    std::vector<Polygon> outside;
    const auto is_flooded = [&](const Polygon& piece) { return !carve(piece, planes, outside).empty(); };
    pieces.erase(std::remove_if(pieces.begin() + first, pieces.end(), is_flooded), pieces.end());
    std::ranges::move(outside, std::back_inserter(pieces));
  }
}

}  // namespace underfoot
