#include "island/block_field.hpp"

#include <cstring>

#include "underfoot/base/noise.hpp"

namespace underfoot {
namespace {

/// Calls `visit` with each brick within `voxels` of the block, or null for one that is absent, and with its first
/// voxel counted from the block's.
template <typename Visit>
void for_each_brick(const Samples& samples, const Voxel& block, int voxels, const Visit& visit) {
  const int bricks = (voxels + brick_side - 1) / brick_side;
  const Voxel first(-bricks);
  const Voxel last(bricks_across + bricks - 1);
  for_each_between(block_of(first * brick_side), block_of(last * brick_side), [&](const Voxel& beside) {
    const auto found = samples.find(block + beside);
    const Voxel corner = beside * bricks_across;
    for_each_between(glm::max(first, corner), glm::min(last, corner + bricks_across - 1), [&](const Voxel& brick) {
      visit(found == samples.end() ? nullptr : &found->second->bricks[pack(brick - corner, bricks_across)],
            brick * brick_side);
    });
  });
}

void gather(const Cube<Sample>& field, const Samples& samples, const Recipe& recipe, const Voxel& block) {
  const int last = block_side + field.margin() - 1;
  for_each_brick(samples, block, field.margin(), [&](const Brick* brick, const Voxel& first) {
    std::array<Sample, 2 * brick_side> uniform{};
    uniform.fill(brick != nullptr ? brick->low : recipe.band_steps);
    const bool varies = brick != nullptr && brick->values;
    const Sample* from = varies ? brick->values->data() : uniform.data();
    const bool ends_rows = first.x + brick_side > last;
    for (int z = 0; z < brick_side; ++z) {
      Sample* to = field.at(first + Voxel(0, 0, z));
      for (int y = 0; y < brick_side; ++y, to += field.row(), from += varies ? brick_side : 0) {
        std::memcpy(to, from, brick_side * sizeof(Sample));
        if (ends_rows) std::memcpy(to + brick_side, uniform.data(), sizeof uniform);
      }
    }
  });
}

void blend_crisp(const BlockField& field, const Samples& samples, const Voxel& block) {
  for_each_brick(samples, block, apron, [&](const Brick* brick, const Voxel& first) {
    if (brick == nullptr || !brick->crisp) return;
    for_each_between(glm::max(first, -apron), glm::min(first + brick_side, block_side + apron) - 1,
                     [&](const Voxel& voxel) {
                       const int index = pack(voxel - first, brick_side);
                       const float weight = brick->crisp->weight[index];
                       *field.at(voxel) = *field.at(voxel) * (1 - weight) + brick->crisp->field[index] * weight;
                     });
  });
}

}  // namespace

Side side_of_block(const Samples& samples, const Recipe& recipe, const Voxel& block) {
  // The blur can carry only `far_share` of a value from beyond the bricks that touch the block.
  Range near{infinity, -infinity};
  Range far = near;
  bool has_crisp = false;
  for_each_brick(samples, block, recipe.reach(), [&](const Brick* brick, const Voxel& first) {
    const bool is_near =
        std::min({first.x, first.y, first.z}) >= -brick_side && std::max({first.x, first.y, first.z}) <= block_side;
    const Range own = brick != nullptr ? Range{1.0 * brick->low, 1.0 * brick->high}
                                       : Range{1.0 * recipe.band_steps, 1.0 * recipe.band_steps};
    far = {std::min(far.low, own.low), std::max(far.high, own.high)};
    if (is_near) near = {std::min(near.low, own.low), std::max(near.high, own.high)};
    has_crisp = has_crisp || (is_near && brick != nullptr && brick->crisp);
  });
  const double strata = (recipe.strata.amplitude * gradient_noise_bound / recipe.band + 0.05) * recipe.band_steps;
  if (!has_crisp && Range{near.low, far.low}.at(recipe.far_share) > strata) return Side::outside;
  if (!has_crisp && Range{near.high, far.high}.at(recipe.far_share) < -strata) return Side::inside;
  return Side::near;
}

BlockField make_field(const Samples& samples, const Recipe& recipe, const Voxel& block) {
  const Cube<Sample> cube((recipe.reach() + brick_side - 1) / brick_side * brick_side);
  gather(cube, samples, recipe, block);
  blur(cube, recipe.blur);
  BlockField field = add_strata(cube, recipe, block);
  blend_crisp(field, samples, block);
  return field;
}

}  // namespace underfoot
