#pragma once

#include <glm/ext/vector_float4.hpp>

#include "underfoot/base/color.hpp"

namespace underfoot {

/// As a mesh's vertices hold it, and opaque.
glm::vec4 linear(const Color& color);

}  // namespace underfoot
