#pragma once

#include <glm/ext/vector_float3.hpp>
#include <glm/ext/vector_uint4_sized.hpp>

#include "underfoot/base/color.hpp"
#include "underfoot/base/grid.hpp"

namespace underfoot {

using Rgba = glm::u8vec4;
using Texels = Grid<Rgba>;

/// The two textures of a surface.
struct SurfaceMaps {
  /// sRGB. Its alpha is the height of ground, or what a leaf covers.
  Texels albedo;
  /// With green up, as glTF has it. Its alpha is the roughness.
  Texels normal;
};

/// From channels of 0 to 1, which are clamped.
Rgba rgba_of(const glm::vec3& color, float alpha);
inline glm::vec3 shares_of(const Color& color) { return glm::vec3(color.red, color.green, color.blue) / 255.0F; }

/// The next mipmap.
Texels halved(const Texels& texels);

/// Each channel from 0 to 1.
glm::vec3 mean_color(const Texels& texels);

/// Gives texels that `mask` leaves clear the colours of those nearby, so that filtering draws no fringe.
void bleed_colors(Texels& texels, const Texels& mask);

/// The share of the texels whose alpha reaches `cutoff`, which is from 0 to 1.
double coverage_of(const Texels& texels, double cutoff);

/// Scales the alpha until `coverage_of` gives about that (Castaño, 2010).
void match_coverage(Texels& texels, double cutoff, double coverage);

}  // namespace underfoot
