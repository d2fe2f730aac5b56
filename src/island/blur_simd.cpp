// A separable box blur on 16-bit samples, sixteen to a vector. Each window is added up afresh, with no running sum.
#include "island/block_field.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "island/blur_simd.cpp"
#include <hwy/aligned_allocator.h>
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace underfoot::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

constexpr int most_lanes = 16;
using SampleLanes = hn::CappedTag<Sample, most_lanes>;
using Samples16 = hn::Vec<SampleLanes>;

HWY_INLINE Samples16 factor(double share) {
  return hn::Set(SampleLanes(), static_cast<Sample>(std::min<std::int64_t>(floor_to_int(share * 32768 + 0.5), 32767)));
}

/// A `Radius` of 0 stands for any, given at run time.
template <int Radius>
class BlurPass {
 public:
  BlurPass(int radius, const VoxelBox& region)
      : radius_(radius),
        first_(region.first),
        size_(region.size()),
        row_((size_.x + most_lanes - 1) / most_lanes * most_lanes),
        rows_(hwy::AllocateAligned<Sample>(row_ * (size_.y + taps() - 1))),
        ring_(hwy::AllocateAligned<Sample>(slice() * taps())) {}

  /// In place, a slice at a time: a slice is overwritten only once its means along x and y are in the ring.
  void run(const Cube<Sample>& cube, double weight) {
    const int radius = taps() / 2;
    for (int z = -radius; z < size_.z + radius; ++z) {
      average_across(cube.at(first_ + VoxelIndex(-radius, -radius, z)), cube.row(),
                     &ring_[(z + radius) % taps() * slice()]);
      if (z >= radius) blend(weight, cube.at(first_ + VoxelIndex(0, 0, z - radius)), cube.row());
    }
  }

 private:
  [[nodiscard]] HWY_INLINE int taps() const { return 2 * (Radius > 0 ? Radius : radius_) + 1; }
  [[nodiscard]] std::ptrdiff_t slice() const { return row_ * size_.y; }
  static int width() { return static_cast<int>(hn::Lanes(SampleLanes())); }

  HWY_INLINE Samples16 sum(const Sample* from, std::ptrdiff_t step) const {
    Samples16 total = hn::LoadU(SampleLanes(), from);
    for (int tap = 1; tap < taps(); ++tap) total = Add(total, hn::LoadU(SampleLanes(), from + tap * step));
    return total;
  }

  void average_across(const Sample* from, std::ptrdiff_t from_row, Sample* means) {
    const Samples16 per_tap = factor(1.0 / taps());
    const std::ptrdiff_t row = row_;
    Sample* rows = rows_.get();
    for (int x = 0; x < row; x += width()) {
      for (int y = 0, end = size_.y + taps() - 1; y < end; ++y) {
        hn::Store(MulFixedPoint15(sum(from + y * from_row + x, 1), per_tap), SampleLanes(), rows + y * row + x);
      }
    }
    for (std::ptrdiff_t at = 0, end = slice(); at < end; at += width()) {
      hn::Store(MulFixedPoint15(sum(rows + at, row), per_tap), SampleLanes(), means + at);
    }
  }

  /// Whole numbers add up the same in any order, so it does not matter where the ring has turned to.
  void blend(double weight, Sample* to, std::ptrdiff_t to_row) const {
    const Samples16 of_own = factor(1 - weight);
    const Samples16 of_sum = factor(weight / taps());
    const std::ptrdiff_t row = row_;
    const std::ptrdiff_t step = slice();
    const Sample* ring = ring_.get();
    for (int x = 0; x < row; x += width()) {
      for (int y = 0, end = size_.y; y < end; ++y) {
        Sample* own = to + y * to_row + x;
        const Samples16 kept = MulFixedPoint15(hn::LoadU(SampleLanes(), own), of_own);
        hn::StoreU(Add(kept, MulFixedPoint15(sum(ring + y * row + x, step), of_sum)), SampleLanes(), own);
      }
    }
  }

  int radius_;
  VoxelIndex first_;
  VoxelIndex size_;
  std::ptrdiff_t row_;
  hwy::AlignedFreeUniquePtr<Sample[]> rows_;  // NOLINT(*-c-arrays)
  hwy::AlignedFreeUniquePtr<Sample[]> ring_;  // NOLINT(*-c-arrays)
};

void blur_passes(const Cube<Sample>& cube, const VoxelBox& region, const BlurSettings& settings) {
  for (int left = settings.passes - 1; left >= 0; --left) {
    const VoxelBox needed = region.grown(left * settings.radius);
    if (settings.radius == 1) {
      BlurPass<1>(1, needed).run(cube, settings.weight);
    } else if (settings.radius == 3) {
      BlurPass<3>(3, needed).run(cube, settings.weight);
    } else {
      BlurPass<0>(settings.radius, needed).run(cube, settings.weight);
    }
  }
}

}  // namespace underfoot::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace underfoot {
namespace {
HWY_EXPORT(blur_passes);
}  // namespace

void blur(const Cube<Sample>& samples, const VoxelBox& region, const BlurSettings& settings) {
  HWY_DYNAMIC_DISPATCH(blur_passes)(samples, region, settings);
}

}  // namespace underfoot
#endif
