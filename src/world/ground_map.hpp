#pragma once

#include "texture/texels.hpp"
#include "underfoot/world/world.hpp"

namespace underfoot {

/// The ground round a point, as textures for the shaders of grass and of all that stands on it. Its texels lie on a
/// heightfield's samples, or evenly between them, so its triangles are the ground's.
struct GroundMap {
  struct Texel {
    /// Each is `nothing_m` where there is none.
    float height_m = 0;
    float water_level_m = 0;
    /// As a GroundMaterial's.
    float grass = 0;
    float grass_height_m = 0;
  };
  static constexpr float nothing_m = -1e6F;

  /// Of its first texel, and from one to the next.
  Vec2 origin{0};
  Vec2 step_m{1};
  Grid<Texel> texels;
  /// sRGB, with how much of it is a material and no plain colour as its alpha.
  Texels colors;
};

/// It reaches at least `reach_m` from `middle`. `colors` has each biome's, in sRGB from 0 to 1.
GroundMap map_ground(const World& world, const Vec2& middle, double reach_m, std::span<const glm::vec3> colors);

}  // namespace underfoot
