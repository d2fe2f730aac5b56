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

DistanceField::DistanceField(std::shared_ptr<const TiledNavMesh> mesh, ShutGates shut, const Vec3& target)
    : query_(std::move(mesh), std::move(shut)), target_(query_.locate(target)) {
  if (target_) query_.memory_->costs.begin_from(query_.graph(), *target_);
}

std::optional<Path> DistanceField::path_from(const Vec3& point, std::uint32_t steps) {
  QueryMemory& memory = *query_.memory_;
  const std::optional<NavPlace> place = query_.locate(point);
  if (!target_ || !place || !memory.costs.trace_from(*place, steps, memory.corridor)) return std::nullopt;
  return memory.funnel.path_through(memory.corridor, target_->spot.at);
}

bool DistanceField::has_more_than(std::uint32_t steps) {
  return target_ && query_.memory_->costs.spread_until(steps + 1);
}

CostSearch::Way DistanceField::at(const Vec3& point) {
  const std::optional<NavPlace> place = query_.locate(point);
  return place ? query_.memory_->costs.way_from(query_.graph().number_of(*place), place->spot.at) : CostSearch::Way();
}

}  // namespace underfoot
