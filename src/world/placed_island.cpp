#include "underfoot/world/placed_island.hpp"

#include "geometry/triangle_surface.hpp"

namespace underfoot {

ScatterInput scatter_input_on(const Island& island, const std::string& name, ScatterInput ground) {
  return scatter_input_on(island.mesh(), name, std::move(ground));
}

ScatterInput scatter_input_on(const Mesh& island, const std::string& name, ScatterInput ground) {
  ground.surface_id = name;
  ground.surface = std::make_shared<TriangleSurface>(Mesh{.positions = island.positions, .indices = island.indices});
  ground.is_main_surface = false;
  return ground;
}

}  // namespace underfoot
