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

 private:
  NavQuery query_;
};

}  // namespace underfoot
