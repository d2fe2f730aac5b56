#pragma once

#include <optional>

#include "geometry/boundary.hpp"

namespace underfoot {

/// Where the rooms meet the rock round them, whole, whatever stands against it. Nothing if there are none.
std::optional<Solid> walls_of(std::span<const Polytope> rooms, unsigned threads, Progress& progress);

}  // namespace underfoot
