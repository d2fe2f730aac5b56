#pragma once

#include "underfoot/geometry/heightfield.hpp"
#include "underfoot/terrain/ground.hpp"

namespace underfoot {

/// How the rivers flow at each sample of `patch`, along x and z in metres a second. It is 0 away from them.
Grid<glm::vec2> currents_over(const Ground& ground, const HeightPatch& patch);

}  // namespace underfoot
