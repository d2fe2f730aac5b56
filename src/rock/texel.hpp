#pragma once

#include <glm/common.hpp>
#include <glm/ext/vector_float3.hpp>

#include "underfoot/base/color.hpp"

namespace underfoot::rock {

/// From channels of 0 to 1.
inline Color texel_of(const glm::vec3& channels) {
  const glm::vec<3, std::uint8_t> bytes(glm::clamp(channels, 0.0F, 1.0F) * 255.0F + 0.5F);
  return {bytes.x, bytes.y, bytes.z};
}

}  // namespace underfoot::rock
