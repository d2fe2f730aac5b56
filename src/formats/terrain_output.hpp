#pragma once

#include <string>

#include "underfoot/base/error.hpp"
#include "underfoot/terrain/ground.hpp"

namespace underfoot {

/// What `underfoot terrain --json` prints. `ground` must be a heightfield.
/// `field` is the part of the ground that was written, which must be whole.
std::string write_terrain_report(const Ground& ground, const Heightfield& field, const Warnings& warnings);

}  // namespace underfoot
