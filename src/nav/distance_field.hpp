#pragma once

#include "nav/cost_search.hpp"
#include "nav/nav_query.hpp"

namespace underfoot {

/// How far all ground is from the nearest of some targets, by the ways that paths take and with their costs. It is of
/// the mesh as it was, and for one thread at a time.
class DistanceField {
 public:
  /// A target that is off the ground counts for nothing. Ground that is further than `within_m` is left out.
  DistanceField(std::shared_ptr<const TiledNavMesh> mesh, ShutGates shut, std::span<const Vec3> targets,
                double within_m);

  /// Its cost is infinite where no target can be reached.
  CostSearch::Way at(const Vec3& point);

  /// One that covers nothing until `path_from` grows it.
  DistanceField(std::shared_ptr<const TiledNavMesh> mesh, ShutGates shut, const Vec3& target);
  /// The path to that target, if the field's first `steps` steps cover the point. It takes those that it has not yet.
  std::optional<Path> path_from(const Vec3& point, std::uint32_t steps);
  /// Whether more steps would cover more ground.
  bool has_more_than(std::uint32_t steps);

 private:
  NavQuery query_;
  /// Of one that grows. Nothing if it is off the ground.
  std::optional<NavPlace> target_;
};

}  // namespace underfoot
