#include "island/block_field.hpp"

#include <cstring>

#include "base/noise.hpp"

namespace underfoot {
namespace {

/// Calls `visit` with each brick that has a voxel in `region`, or null for one that is absent, and with its first
/// voxel. Both count from the block's.
template <typename Visit>
void for_each_brick(const Samples& samples, const VoxelIndex& block, const VoxelBox& region, const Visit& visit) {
  for_each_between(block_of(region.first), block_of(region.last), [&](const VoxelIndex& beside) {
    const auto found = samples.find(block + beside);
    const VoxelBox own = region.moved(-beside * block_side).clipped(block_voxels);
    for_each_between(own.first / brick_side, own.last / brick_side, [&](const VoxelIndex& brick) {
      visit(found == samples.end() ? nullptr : &found->second->bricks[pack(brick, bricks_across)],
            beside * block_side + brick * brick_side);
    });
  });
}

/// Fills `region`, and two bricks' width past it along x for the blur's vectors to run over into.
void gather(const Cube<Sample>& cube, const Samples& samples, const Recipe& recipe, const VoxelIndex& block,
            const VoxelBox& region) {
  for_each_brick(samples, block, region, [&](const Brick* brick, const VoxelIndex& first) {
    std::array<Sample, std::size_t{2} * brick_side> uniform{};
    uniform.fill(brick != nullptr ? brick->low : recipe.band_steps);
    const bool varies = brick != nullptr && brick->values;
    const bool ends_rows = first.x + brick_side > region.last.x;
    const VoxelBox own = region.moved(-first).clipped({VoxelIndex(0), VoxelIndex(brick_side - 1)});
    const std::ptrdiff_t from_row = varies ? brick_side : 0;
    const std::ptrdiff_t to_row = cube.row();
    for (int z = own.first.z; z <= own.last.z; ++z) {
      const Sample* from = varies ? &(*brick->values)[pack({0, own.first.y, z}, brick_side)] : uniform.data();
      Sample* to = cube.at(first + VoxelIndex(0, own.first.y, z));
      for (int y = own.first.y; y <= own.last.y; ++y, to += to_row, from += from_row) {
        std::memcpy(to, from, brick_side * sizeof(Sample));
        if (ends_rows) std::memcpy(to + brick_side, uniform.data(), sizeof uniform);
      }
    }
  });
}

void copy(const Cube<Sample>& from, const Cube<Sample>& to, const VoxelBox& region) {
  const int length = region.size().x;
  for_each_between(region.first, {region.first.x, region.last.y, region.last.z},
                   [&](const VoxelIndex& row) { std::copy_n(from.at(row), length, to.at(row)); });
}

void blend_crisp(const BlockField& field, const Samples& samples, const VoxelIndex& block) {
  for_each_brick(samples, block, window_voxels, [&](const Brick* brick, const VoxelIndex& first) {
    if (brick == nullptr || !brick->crisp) return;
    for_each_between(glm::max(first, -apron), glm::min(first + brick_side, block_side + apron) - 1,
                     [&](const VoxelIndex& voxel) {
                       const int index = pack(voxel - first, brick_side);
                       const float weight = brick->crisp->weight[index];
                       *field.at(voxel) = *field.at(voxel) * (1 - weight) + brick->crisp->field[index] * weight;
                     });
  });
}

}  // namespace

Whereabouts side_of_block(const Samples& samples, const Recipe& recipe, const VoxelIndex& block) {
  // The blur can carry only `far_share` of a value from beyond the bricks that touch the block.
  Range near{infinity, -infinity};
  Range far = near;
  bool has_crisp = false;
  for_each_brick(samples, block, block_voxels.grown(recipe.reach()), [&](const Brick* brick, const VoxelIndex& first) {
    const bool is_near =
        std::min({first.x, first.y, first.z}) >= -brick_side && std::max({first.x, first.y, first.z}) <= block_side;
    const Range own = brick != nullptr ? Range{1.0 * brick->low, 1.0 * brick->high}
                                       : Range{1.0 * recipe.band_steps, 1.0 * recipe.band_steps};
    far = {std::min(far.low, own.low), std::max(far.high, own.high)};
    if (is_near) near = {std::min(near.low, own.low), std::max(near.high, own.high)};
    has_crisp = has_crisp || (is_near && brick != nullptr && brick->crisp);
  });
  const double strata = (recipe.strata.amplitude * gradient_noise_bound / recipe.band + 0.05) * recipe.band_steps;
  if (!has_crisp && Range{near.low, far.low}.at(recipe.far_share) > strata) return Whereabouts::outside;
  if (!has_crisp && Range{near.high, far.high}.at(recipe.far_share) < -strata) return Whereabouts::inside;
  return Whereabouts::near;
}

Cube<Sample> blur_block(const Samples& samples, const Recipe& recipe, const VoxelIndex& block,
                        const Cube<Sample>* earlier, VoxelBox stale) {
  Cube<Sample> window(apron, window_spare);
  const std::ptrdiff_t count = window.slice() * window.side();
  if (earlier != nullptr) {
    std::copy_n(earlier->at(window_voxels.first), count, window.at(window_voxels.first));
  } else {
    std::fill_n(window.at(window_voxels.first), count, recipe.band_steps);
    stale = window_voxels;
  }
  const Cube<Sample> wide((recipe.reach() + brick_side - 1) / brick_side * brick_side, 2 * brick_side);
  gather(wide, samples, recipe, block, stale.grown(recipe.reach() - apron));
  blur(wide, stale, recipe.blur);
  copy(wide, window, stale);
  return window;
}

BlockField make_field(const Cube<Sample>& blurred, const Samples& samples, const Recipe& recipe,
                      const VoxelIndex& block) {
  BlockField field = add_strata(blurred, recipe, block);
  blend_crisp(field, samples, block);
  return field;
}

}  // namespace underfoot
