#pragma once

#include "island/island.hpp"
#include "underfoot/base/error.hpp"

namespace underfoot {

/// A warning, placed at the shape's name, for each shape that changes nothing in the whitebox or of which less than a
/// quarter is left in the island. It samples the shapes, and passes one that it is unsure of.
Warnings lint(const Island& island, unsigned threads, Progress& progress);

}  // namespace underfoot
