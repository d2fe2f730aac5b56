#pragma once

#include <glm/ext/vector_float3.hpp>
#include <glm/ext/vector_float4.hpp>

#include "underfoot/base/color.hpp"

namespace underfoot {

/// As a mesh's vertices hold it, and opaque.
glm::vec4 linear(const Color& color);
/// The nearest colour to that.
Color from_linear(const glm::vec3& light);

}  // namespace underfoot
