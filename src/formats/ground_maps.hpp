#pragma once

#include <span>

#include "texture/texels.hpp"
#include "underfoot/terrain/ground_material.hpp"

namespace underfoot {

/// The side that suits the largest of these materials' textures: a power of two, at most 2,048, and at most 1,024 for
/// more than eight.
int side_px_for(std::span<const GroundMaterial> materials);

/// A material's own textures or the built-in ones, packed into two squares. Throws an Error if one is damaged.
SurfaceMaps ground_maps_of(const GroundMaterial& material, int side_px);

}  // namespace underfoot
