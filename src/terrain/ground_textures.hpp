#pragma once

#include <string>

#include "texture/texels.hpp"

namespace underfoot {

/// The textures of the built-in ground material of that name, which tile. Throws an Error if there is none.
SurfaceMaps built_in_ground_maps(const std::string& name, int side_px);

}  // namespace underfoot
