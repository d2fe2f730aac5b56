#pragma once

#include <array>
#include <cstdint>
#include <glm/ext/vector_float3.hpp>
#include <glm/ext/vector_int3.hpp>

#include "underfoot/base/math.hpp"

// Patterns that fill space, with their slopes, so that a texel needs no neighbour and no seam can show.
namespace underfoot::rock {

/// The random bits of a lattice point. With a `period`, which is a power of two, the lattice repeats.
inline std::uint32_t random_at(std::uint32_t seed, const glm::ivec3& point, int period = 0) {
  const auto along = [&](int axis) { return static_cast<std::uint32_t>(point[axis] & (period - 1)); };
  std::uint32_t bits = seed ^ (along(0) * 0x8da6b343U) ^ (along(1) * 0xd8163841U) ^ (along(2) * 0xcb1ab31fU);
  bits = (bits ^ (bits >> 16U)) * 0x7feb352dU;
  bits = (bits ^ (bits >> 15U)) * 0x846ca68bU;
  return bits ^ (bits >> 16U);
}

/// Three numbers from -1 to 1.
inline glm::vec3 spread_of(std::uint32_t random) {
  return glm::vec3(random & 1023U, (random >> 10U) & 1023U, (random >> 20U) & 1023U) / 511.5F - 1.0F;
}

struct Ripple {
  /// From -1 to 1.
  float height = 0;
  glm::vec3 slope{0};
};

/// Value noise with features about a unit wide.
Ripple ripple_at(std::uint32_t seed, const glm::vec3& point, int period = 0);

/// Where a point lies among Voronoi cells about a unit wide (Worley, 1996).
struct InCell {
  std::uint32_t random = 0;
  /// The same from both sides of the nearest wall.
  std::uint32_t wall_random = 0;
  float to_wall = 0;
  glm::vec3 from_wall{0};
  glm::vec3 from_middle{0};
};

/// It keeps the cells round the last point, so each thread needs its own.
class Cells {
 public:
  explicit Cells(std::uint32_t seed, int period = 0) : seed_(seed), period_(period) { enter({0, 0, 0}); }

  InCell at(const glm::vec3& point);

 private:
  void enter(const glm::ivec3& home);

  std::uint32_t seed_;
  int period_;
  glm::ivec3 home_{0};
  std::array<std::uint32_t, 27> random_{};
  std::array<glm::vec3, 27> middles_{};
};

}  // namespace underfoot::rock
