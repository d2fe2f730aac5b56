// Short names for the island's SIMD code. Highway reads this once for each target, so its guard toggles.
#if defined(UNDERFOOT_ISLAND_LANES) == defined(HWY_TARGET_TOGGLE)
#ifdef UNDERFOOT_ISLAND_LANES
#undef UNDERFOOT_ISLAND_LANES
#else
#define UNDERFOOT_ISLAND_LANES
#endif

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace underfoot::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;
/// At most one row of a brick.
using FloatLanes = hn::CappedTag<float, 8>;
using Floats = hn::Vec<FloatLanes>;

HWY_INLINE int width() { return static_cast<int>(hn::Lanes(FloatLanes())); }
HWY_INLINE Floats all(float value) { return hn::Set(FloatLanes(), value); }
HWY_INLINE Floats load(const float* from) { return hn::LoadU(FloatLanes(), from); }
HWY_INLINE void store(Floats values, float* to) { hn::StoreU(values, FloatLanes(), to); }
HWY_INLINE Floats clamped(Floats values, float low, float high) { return Min(Max(values, all(low)), all(high)); }

}  // namespace underfoot::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
