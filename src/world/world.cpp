#include "underfoot/world/world.hpp"

namespace underfoot {

Rect default_region(const World& world) {
  if (!world.ground.is_endless()) return world.ground.surface()->bounds();
  Rect region = Rect::around({0, 0}, 256);
  region.include(world.scatter.hand_placed_bounds());
  for (const PlacedIsland& island : world.islands) region.include(Rect::around(flatten(island.transform.origin), 1));
  for (const PlacedVoxels& volume : world.voxels) region.include(Rect::around(flatten(volume.transform.origin), 1));
  for (const PlacedMap& map : world.maps) region.include(Rect::around(flatten(map.transform.origin), 1));
  return region;
}

}  // namespace underfoot
