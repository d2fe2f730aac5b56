// Heightfield::at for many points at once. Each step that rounds is the same there, so the bits agree.
#include "underfoot/geometry/heightfield.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "geometry/heightfield_simd.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include <array>

HWY_BEFORE_NAMESPACE();
namespace underfoot::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;
using Lanes = hn::CappedTag<double, 8>;
constexpr std::size_t batch = 128;

/// Whole vectors of at most `batch` points. Gathering is slow on many processors, so the samples are fetched by a
/// plain loop between the pass that finds them and the pass that blends them.
void interpolate_batch(const Heightfield& field, const double* xs, const double* zs, std::span<double> heights) {
  const Lanes d;
  const Grid<float>& grid = field.heights_m();
  const Rect bounds = field.bounds();
  const Vec2 samples_per_m = field.samples_per_m();
  const auto one = hn::Set(d, 1);
  const hn::Rebind<std::int32_t, Lanes> whole;
  std::array<std::int32_t, batch> corners;
  std::array<std::int32_t, batch> signs;
  std::array<double, batch> us;
  std::array<double, batch> vs;
  for (std::size_t at = 0; at < heights.size(); at += hn::Lanes(d)) {
    const auto x = hn::LoadU(d, xs + at);
    const auto z = hn::LoadU(d, zs + at);
    const auto inside = hn::And(hn::And(hn::Ge(x, hn::Set(d, bounds.min.x)), hn::Le(x, hn::Set(d, bounds.max.x))),
                                hn::And(hn::Ge(z, hn::Set(d, bounds.min.y)), hn::Le(z, hn::Set(d, bounds.max.y))));
    const auto across =
        hn::IfThenElseZero(inside, hn::Mul(hn::Sub(x, hn::Set(d, bounds.min.x)), hn::Set(d, samples_per_m.x)));
    const auto along =
        hn::IfThenElseZero(inside, hn::Mul(hn::Sub(z, hn::Set(d, bounds.min.y)), hn::Set(d, samples_per_m.y)));
    const auto column = hn::Min(hn::Floor(across), hn::Set(d, grid.columns - 2));
    const auto row = hn::Min(hn::Floor(along), hn::Set(d, grid.rows - 2));
    const auto u = hn::Sub(across, column);
    const auto v = hn::Sub(along, row);
    const auto far = hn::IfThenElseZero(hn::Gt(hn::Add(u, v), one), one);
    const auto sign = hn::Sub(one, hn::Add(far, far));
    const auto corner = hn::Add(hn::Mul(hn::Add(row, far), hn::Set(d, grid.columns)), hn::Add(column, far));
    hn::StoreU(hn::DemoteTo(whole, corner), whole, &corners[at]);
    hn::StoreU(hn::DemoteTo(whole, sign), whole, &signs[at]);
    hn::StoreU(hn::IfThenElse(inside, hn::Mul(hn::Sub(u, far), sign), hn::Set(d, not_a_number)), d, &us[at]);
    hn::StoreU(hn::Mul(hn::Sub(v, far), sign), d, &vs[at]);
  }
  std::array<std::array<float, batch>, 3> samples;
  const std::ptrdiff_t columns = grid.columns;
  for (std::size_t at = 0; at < heights.size(); ++at) {
    const float* corner = &grid.values[corners[at]];
    samples[0][at] = corner[0];
    samples[1][at] = corner[signs[at]];
    samples[2][at] = corner[signs[at] * columns];
  }
  for (std::size_t at = 0; at < heights.size(); at += hn::Lanes(d)) {
    const auto sample = [&](int which) HWY_ATTR {
      return hn::PromoteTo(d, hn::LoadU(hn::Rebind<float, Lanes>(), &samples[which][at]));
    };
    const auto along_u = hn::Mul(hn::Sub(sample(1), sample(0)), hn::LoadU(d, &us[at]));
    const auto along_v = hn::Mul(hn::Sub(sample(2), sample(0)), hn::LoadU(d, &vs[at]));
    hn::StoreU(hn::Add(hn::Add(sample(0), along_u), along_v), d, &heights[at]);
  }
}

/// Fills as many of `heights` as make whole vectors, and returns how many.
std::size_t interpolate(const Heightfield& field, const double* xs, const double* zs, std::span<double> heights) {
  const std::size_t count = heights.size() - heights.size() % hn::Lanes(Lanes());
  for (std::size_t first = 0; first < count; first += batch) {
    interpolate_batch(field, xs + first, zs + first, heights.subspan(first, std::min(batch, count - first)));
  }
  return count;
}

}  // namespace underfoot::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace underfoot {
namespace {
HWY_EXPORT(interpolate);
}  // namespace

void Heightfield::heights_at(std::span<const double> xs, std::span<const double> zs, std::span<double> heights) const {
  const std::size_t done = whole_ ? HWY_DYNAMIC_DISPATCH(interpolate)(*this, xs.data(), zs.data(), heights) : 0;
  Surface::heights_at(xs.subspan(done), zs.subspan(done), heights.subspan(done));
}

}  // namespace underfoot
#endif
