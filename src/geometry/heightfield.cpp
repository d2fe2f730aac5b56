#include "underfoot/geometry/heightfield.hpp"

#include "base/fingerprint.hpp"
#include "underfoot/base/error.hpp"

namespace underfoot {

Heightfield::Heightfield(Grid<float> heights_m, const Rect& bounds)
    : heights_m_(std::move(heights_m)),
      bounds_(bounds),
      samples_per_m_(Vec2(heights_m_.columns - 1, heights_m_.rows - 1) / bounds.size()) {
  if (heights_m_.columns < 2 || heights_m_.rows < 2 || bounds.empty()) {
    throw Error("", "the heightmap covers no area", "use one of at least 2 by 2 samples");
  }
}

GroundPoint Heightfield::at(const Vec2& point) const {
  if (!bounds_.touches({point, point})) return {};
  const Vec2 position = (point - bounds_.min) * samples_per_m_;
  const int column = std::min(static_cast<int>(position.x), heights_m_.columns - 2);
  const int row = std::min(static_cast<int>(position.y), heights_m_.rows - 2);
  const double u = position.x - column;
  const double v = position.y - row;
  // Each triangle is measured from its right-angled corner. Choosing it by arithmetic spares an unpredictable branch.
  const int far = static_cast<int>(u + v > 1);
  const double corner = heights_m_.at(column + far, row + far);
  const double sign = 1 - 2 * far;
  const double rise_u = (heights_m_.at(column + 1 - far, row + far) - corner) * sign;
  const double rise_v = (heights_m_.at(column + far, row + 1 - far) - corner) * sign;
  return {corner + rise_u * (u - far) + rise_v * (v - far), Vec2(rise_u, rise_v) * samples_per_m_};
}

std::uint64_t Heightfield::fingerprint() const {
  Fingerprint print;
  print.add(bounds_.min.x, bounds_.min.y, bounds_.max.x, bounds_.max.y, heights_m_.columns);
  for (const float height : heights_m_.values) print.add(height);
  return print.value();
}

Vec3 Heightfield::sample(int column, int row) const {
  const Vec2 point = bounds_.min + Vec2(column, row) / samples_per_m_;
  return {point.x, heights_m_.at(column, row), point.y};
}

}  // namespace underfoot
