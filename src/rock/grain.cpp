#include "rock/patterns.hpp"
#include "rock/rock.hpp"
#include "rock/texel.hpp"

namespace underfoot {

Grid<Color> make_stone_grain() {
  constexpr int side = 256;
  Grid<Color> grain(side, side);
  rock::Cells large(1, 8);
  rock::Cells small(2, 16);
  rock::Cells pits(3, 32);
  for (int row = 0; row < side; ++row) {
    for (int column = 0; column < side; ++column) {
      glm::vec3 at = glm::vec3(column, row, 0) / static_cast<float>(side);
      glm::vec3 slope(0);
      float tone = 0;
      for (const int features : {16, 32, 64, 128}) {
        const rock::Ripple ripple = rock::ripple_at(features, at * static_cast<float>(features) + 0.3F, features);
        slope += ripple.slope * 0.09F;
        tone += ripple.height * (features < 64 ? 0.14F : 0.3F);
        at += glm::vec3(ripple.slope.x, ripple.slope.y, 0) * (0.1F / static_cast<float>(features));
      }
      const glm::vec3 chips =
          rock::spread_of(large.at(at * 8.0F).random) + rock::spread_of(small.at(at * 16.0F).random);
      const rock::InCell pit = pits.at(at * 32.0F);
      const float depth = 1 - glm::smoothstep(0.1F, 0.36F, glm::length(pit.from_middle));
      slope += chips * 0.2F + pit.from_middle * (4 * depth);
      tone += chips.z * 0.1F - 0.7F * depth;
      grain.at(column, row) = rock::texel_of(0.5F + 0.5F * glm::vec3(-slope.x, -slope.y, tone));
    }
  }
  return grain;
}

}  // namespace underfoot
