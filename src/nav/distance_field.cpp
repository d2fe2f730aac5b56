#include "nav/distance_field.hpp"

#include "nav/query_pool.hpp"

namespace underfoot {

DistanceField::DistanceField(std::shared_ptr<const TiledNavMesh> mesh, ShutGates shut, std::span<const Vec3> targets,
                             double within_m)
    : query_(std::move(mesh), std::move(shut)) {
  std::vector<std::optional<NavPlace>> places;
  places.reserve(targets.size());
  for (const Vec3& target : targets) places.push_back(query_.locate(target));
  query_.memory_->costs.spread_from(query_.graph(), places, within_m);
}

CostSearch::Way DistanceField::at(const Vec3& point) {
  const std::optional<NavPlace> place = query_.locate(point);
  return place ? query_.memory_->costs.way_from(query_.graph().number_of(*place), place->spot.at) : CostSearch::Way();
}

}  // namespace underfoot
