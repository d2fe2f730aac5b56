// The steps that follow the blur.
#include "island/block_field.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "island/block_field_simd.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "island/lanes.hpp"

HWY_BEFORE_NAMESPACE();
namespace underfoot::HWY_NAMESPACE {

/// The brick may hang over the end of the apron.
void finish_brick(const Cube<Sample>& blurred, const BlockField& field, const Recipe& recipe, const VoxelIndex& block,
                  const VoxelIndex& first) {
  const VoxelIndex count = glm::min(VoxelIndex(brick_side), block_side + apron - first);
  const auto for_each_vector = [&](const auto& visit) HWY_ATTR {
    for (int z = 0; z < count.z; ++z) {
      const Sample* from = blurred.at(first + VoxelIndex(0, 0, z));
      float* to = field.at(first + VoxelIndex(0, 0, z));
      for (int y = 0; y < count.y; ++y, from += blurred.row(), to += field.row()) {
        for (int x = 0; x < brick_side; x += width()) visit(from + x, to + x, pack({x, y, z}, brick_side));
      }
    }
  };
  const Floats unit = all(recipe.band / static_cast<float>(recipe.band_steps));
  Floats nearest = all(recipe.band);
  for_each_vector([&](const Sample* from, float* to, int /*index*/) HWY_ATTR {
    const auto steps =
        PromoteTo(hn::Rebind<std::int32_t, FloatLanes>(), hn::LoadU(hn::Rebind<Sample, FloatLanes>(), from));
    const Floats value = Mul(ConvertTo(FloatLanes(), steps), unit);
    nearest = Min(nearest, Abs(value));
    store(value, to);
  });
  const Floats none = all(recipe.strata_none);
  if (recipe.strata.amplitude == 0 || AllFalse(FloatLanes(), Lt(nearest, none))) return;

  BrickValues noise;
  fill_with_noise(recipe.strata, block * block_side + first, noise);
  const Floats per_fade = all(1 / (recipe.strata_none - recipe.strata_full));
  for_each_vector([&](const Sample* /*from*/, float* to, int index) HWY_ATTR {
    const Floats value = load(to);
    store(Add(value, Mul(clamped(Mul(Sub(none, Abs(value)), per_fade), 0, 1), load(&noise[index]))), to);
  });
}

void find_inside_rows(const BlockField& field, InsideRows& rows) {
  for (int row = 0; row < window_side * window_side; ++row) {
    const float* values = field.at(VoxelIndex(0, row % window_side, row / window_side) - apron);
    std::uint64_t bits = 0;
    for (int x = 0; x < window_side; x += width()) {
      std::array<std::uint8_t, 8> mask{};
      StoreMaskBits(FloatLanes(), Lt(load(values + x), all(0)), mask.data());
      bits |= std::uint64_t{mask[0]} << x;
    }
    rows[row] = bits & ((std::uint64_t{1} << window_side) - 1);
  }
}

}  // namespace underfoot::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace underfoot {
namespace {
HWY_EXPORT(finish_brick);
HWY_EXPORT(find_inside_rows);
}  // namespace

BlockField add_strata(const Cube<Sample>& blurred, const Recipe& recipe, const VoxelIndex& block) {
  BlockField field(apron, window_spare);
  for_each_between(VoxelIndex(0), VoxelIndex(bricks_across), [&](const VoxelIndex& brick) {
    HWY_DYNAMIC_DISPATCH(finish_brick)(blurred, field, recipe, block, brick * brick_side - apron);
  });
  return field;
}

InsideRows find_inside(const BlockField& field) {
  InsideRows rows;
  HWY_DYNAMIC_DISPATCH(find_inside_rows)(field, rows);
  return rows;
}

}  // namespace underfoot
#endif
