#pragma once

#include "terrain/water.hpp"
#include "underfoot/terrain/ground.hpp"

namespace underfoot {

/// The water between the ground's samples `low` and `high`, from the samples of that `lod` and relative to `origin`.
/// Level stretches are merged.
Mesh water_mesh(const Ground& ground, const glm::ivec2& low, const glm::ivec2& high, int lod, const Vec2& origin);

}  // namespace underfoot
