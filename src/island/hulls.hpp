#pragma once

#include "island/finalize.hpp"

namespace underfoot {

struct FittedHulls {
  std::vector<Polytope> hulls;
  HullFit fit;
};

/// `shape` is the island's mesh, made coarser by a small part of the tolerance.
FittedHulls fit_hulls(const Island& island, const Mesh& shape, unsigned threads, Progress& progress);

}  // namespace underfoot
