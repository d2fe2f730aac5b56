#pragma once

#include <string>

#include "underfoot/base/error.hpp"
#include "underfoot/terrain/ground.hpp"

namespace underfoot {

/// What `underfoot terrain --json` prints. `ground` must be a heightfield.
std::string write_terrain_report(const Ground& ground, const Warnings& warnings);

}  // namespace underfoot
