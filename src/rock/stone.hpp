#pragma once

#include <glm/ext/matrix_float3x3.hpp>

#include "rock/patterns.hpp"
#include "rock/recipe.hpp"

namespace underfoot::rock {

/// A point of a rock's surface.
struct Skin {
  glm::vec3 at{0};
  glm::vec3 normal{0, 1, 0};
  /// The share of the sky that it sees.
  float open = 1;
  /// From -1 in a groove to 1 on an edge.
  float ridge = 0;
  /// sRGB, from 0 to 1.
  glm::vec3 color{0};
  float roughness = 0.9F;
};

/// Gives a bare surface its chips, beds, cracks, stains and lichen. Each thread needs its own.
class StoneDresser {
 public:
  /// The finest marks are `grain_m` across.
  StoneDresser(const RockRecipe& recipe, double grain_m);

  /// Marks much finer than a `texel_m` are left out.
  Skin dress(Skin skin, double texel_m);

 private:
  struct Look;
  struct Patch;

  [[nodiscard]] Ripple ripple(std::uint32_t layer, const glm::vec3& point, float size) const;
  void mottle(Patch& patch) const;
  void chip(Patch& patch);
  void bed(Patch& patch) const;
  void crack(Patch& patch);
  void weather(Patch& patch) const;

  const RockRecipe* recipe_;
  const Look* look_;
  float grain_m_;
  std::uint32_t seed_;
  /// Takes a point to where the beds lie level.
  glm::mat3 to_beds_;
  Cells large_chips_;
  Cells small_chips_;
  Cells joints_;
};

}  // namespace underfoot::rock
