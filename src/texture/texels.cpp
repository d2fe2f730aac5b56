#include "texture/texels.hpp"

#include <array>
#include <glm/ext/vector_int4.hpp>

#include "underfoot/base/math.hpp"

namespace underfoot {
namespace {

template <typename Value, typename Mix>
Grid<Value> halved_by(const Grid<Value>& grid, const Mix& mix) {
  Grid<Value> half(std::max(grid.columns / 2, 1), std::max(grid.rows / 2, 1));
  for (int row = 0; row < half.rows; ++row) {
    for (int column = 0; column < half.columns; ++column) {
      const int right = std::min(2 * column + 1, grid.columns - 1);
      const int below = std::min(2 * row + 1, grid.rows - 1);
      half.at(column, row) =
          mix(grid.at(2 * column, 2 * row), grid.at(right, 2 * row), grid.at(2 * column, below), grid.at(right, below));
    }
  }
  return half;
}

/// Each value is a sum of colours and their count. One of no colours takes that of the coarser grid.
void fill_from_coarser(Grid<glm::vec4>& sums) {
  if (sums.values.size() <= 1) return;
  Grid<glm::vec4> coarser = halved_by(sums, [](const auto&... four) { return (four + ...); });
  fill_from_coarser(coarser);
  for (int row = 0; row < sums.rows; ++row) {
    for (int column = 0; column < sums.columns; ++column) {
      if (sums.at(column, row).w == 0)
        sums.at(column, row) =
            coarser.at(std::min(column / 2, coarser.columns - 1), std::min(row / 2, coarser.rows - 1));
    }
  }
}

}  // namespace

Rgba rgba_of(const glm::vec3& color, float alpha) {
  return {glm::clamp(glm::vec4(color, alpha), 0.0F, 1.0F) * 255.0F + 0.5F};
}

Texels halved(const Texels& texels) {
  return halved_by(texels, [](const auto&... four) { return Rgba(((glm::ivec4(four) + ...) + 2) / 4); });
}

glm::vec3 mean_color(const Texels& texels) {
  Vec3 sum(0);
  for (const Rgba& texel : texels.values) sum += Vec3(texel) / 255.0;
  return sum / static_cast<double>(texels.values.size());
}

void bleed_colors(Texels& texels, const Texels& mask) {
  Grid<glm::vec4> sums(texels.columns, texels.rows, glm::vec4(0));
  for (std::size_t index = 0; index < sums.values.size(); ++index) {
    if (mask.values[index].w > 16) sums.values[index] = {glm::vec3(texels.values[index]), 1};
  }
  fill_from_coarser(sums);
  for (std::size_t index = 0; index < sums.values.size(); ++index) {
    const glm::vec4& sum = sums.values[index];
    if (sum.w > 0) texels.values[index] = Rgba(glm::vec3(sum) / sum.w + 0.5F, texels.values[index].w);
  }
}

double coverage_of(const Texels& texels, double cutoff) {
  const auto count = std::ranges::count_if(texels.values, [&](const Rgba& texel) { return texel.w >= 255 * cutoff; });
  return static_cast<double>(count) / static_cast<double>(texels.values.size());
}

void match_coverage(Texels& texels, double cutoff, double coverage) {
  std::array<double, 256> counts{};
  for (const Rgba& texel : texels.values) ++counts[texel.w];
  double wanted = coverage * static_cast<double>(texels.values.size());
  int least = 255;
  for (; least > 1 && counts[least] < wanted; --least) wanted -= counts[least];
  // Of the texels that are just at the limit, an even spread is kept.
  const double kept = wanted / std::max(counts[least], 1.0);
  double owed = 0.5;
  for (Rgba& texel : texels.values) {
    const int alpha = texel.w;
    owed += alpha == least ? kept : 0;
    const bool is_kept = alpha == least ? owed >= 1 : alpha > least;
    owed -= alpha == least && is_kept ? 1 : 0;
    const double scaled = alpha * 255 * cutoff / (least - 0.5);
    const double limit = std::ceil(255 * cutoff);
    texel.w = static_cast<std::uint8_t>(is_kept ? std::clamp(scaled, limit, 255.0) : std::min(scaled, limit - 1));
  }
}

}  // namespace underfoot
