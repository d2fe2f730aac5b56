#include "texture/fields.hpp"

#include "base/noise.hpp"
#include "base/random_numbers.hpp"

namespace underfoot {
namespace {

/// Along a row, the noise at each line of the lattice is a height and a slope, so a texel costs one blend.
void add_octave(std::uint64_t seed, const glm::ivec2& features, float strength, Grid<float>& field) {
  RandomNumbers random(seed);
  Grid<glm::vec2> gradients(features.x, features.y);
  for (glm::vec2& gradient : gradients.values) gradient = random.heading() * (1.5 * strength);
  struct Place {
    int cell;
    float past;
    float blend;
  };
  const auto place_of = [](int texel, int texels, int cells) {
    const double at = (texel + 0.5) * cells / texels;
    const double past = at - std::floor(at);
    return Place{static_cast<int>(at), static_cast<float>(past), static_cast<float>(fade(past))};
  };
  std::vector<Place> across(field.columns);
  for (int column = 0; column < field.columns; ++column) across[column] = place_of(column, field.columns, features.x);
  std::vector<glm::vec2> lines(features.x + 1);
  for (int row = 0; row < field.rows; ++row) {
    const Place down = place_of(row, field.rows, features.y);
    for (int line = 0; line <= features.x; ++line) {
      const glm::vec2& above = gradients.at(line % features.x, down.cell);
      const glm::vec2& below = gradients.at(line % features.x, (down.cell + 1) % features.y);
      lines[line] = glm::mix(above * glm::vec2(1, down.past), below * glm::vec2(1, down.past - 1), down.blend);
    }
    for (int column = 0; column < field.columns; ++column) {
      const auto& [cell, past, blend] = across[column];
      field.at(column, row) +=
          glm::mix(lines[cell].y + lines[cell].x * past, lines[cell + 1].y + lines[cell + 1].x * (past - 1), blend);
    }
  }
}

}  // namespace

Grid<float> noise_field(std::uint64_t seed, const glm::ivec2& size, glm::ivec2 features, int octaves, float gain) {
  Grid<float> field(size.x, size.y);
  float strength = 1;
  for (int octave = 0; octave < octaves; ++octave, features *= 2, strength *= gain)
    add_octave(hash(seed, octave), glm::min(features, size / 2), strength, field);
  return field;
}

Grid<CellTexel> cell_field(std::uint64_t seed, const glm::ivec2& size, const glm::ivec2& cells, float warp) {
  // The lattice is repeated for so many cells round, so that no texel has to wrap it.
  const int margin = 2 + static_cast<int>(3 * warp);
  Grid<glm::vec3> middles(cells.x + 2 * margin, cells.y + 2 * margin);
  for (int row = 0; row < middles.rows; ++row) {
    for (int column = 0; column < middles.columns; ++column) {
      RandomNumbers random(hash(seed, column % cells.x, row % cells.y));
      const Vec2 middle = Vec2(column, row) + 0.05 + 0.9 * random.in_square();
      middles.at(column, row) = {middle, random.share()};
    }
  }
  const Grid<float> warp_across = noise_field(hash(seed, 1), size, cells, 4);
  const Grid<float> warp_down = noise_field(hash(seed, 2), size, cells, 4);
  Grid<CellTexel> field(size.x, size.y);
  for (int row = 0; row < size.y; ++row) {
    for (int column = 0; column < size.x; ++column) {
      const glm::vec2 at = glm::vec2(column, row) * glm::vec2(cells) / glm::vec2(size) + static_cast<float>(margin) +
                           warp * glm::vec2(warp_across.at(column, row), warp_down.at(column, row));
      float nearest = 9;
      float second = 9;
      const glm::vec3* own = middles.values.data();
      for (int near = 0; near < 9; ++near) {
        const glm::vec3& middle =
            middles.at(static_cast<int>(at.x) + near % 3 - 1, static_cast<int>(at.y) + near / 3 - 1);
        const float square = glm::dot(at - glm::vec2(middle), at - glm::vec2(middle));
        second = std::min(second, std::max(nearest, square));
        own = square < nearest ? &middle : own;
        nearest = std::min(nearest, square);
      }
      field.at(column, row) = {own->z, std::sqrt(second) - std::sqrt(nearest), at - glm::vec2(*own)};
    }
  }
  return field;
}

}  // namespace underfoot
