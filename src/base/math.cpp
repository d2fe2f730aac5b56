#include "underfoot/base/math.hpp"

#include <numbers>

namespace underfoot {

SinCos sin_cos_deg(double degrees) {
  const std::int64_t quarter = floor_to_int(degrees / 90 + 0.5);
  const double x = (degrees - static_cast<double>(quarter) * 90) * (std::numbers::pi / 180);
  const double xx = x * x;
  // Taylor series, in Horner's form, which converge to the last bit within 45°.
  double sine = 1;
  double cosine = 1;
  for (int n = 16; n >= 2; n -= 2) {
    sine = 1 - sine * xx / (n * (n + 1));
    cosine = 1 - cosine * xx / (n * (n - 1));
  }
  sine *= x;
  switch (quarter & 3) {
    case 0:
      return {sine, cosine};
    case 1:
      return {cosine, -sine};
    case 2:
      return {-sine, -cosine};
    default:
      return {-cosine, sine};
  }
}

double squared_gradient(double slope_deg) {
  if (slope_deg >= 90) return infinity;
  const SinCos angle = sin_cos_deg(slope_deg);
  return (angle.sin * angle.sin) / (angle.cos * angle.cos);
}

Mat3 rotation_deg(const Vec3& degrees) {
  const SinCos x = sin_cos_deg(degrees.x);
  const SinCos y = sin_cos_deg(degrees.y);
  const SinCos z = sin_cos_deg(degrees.z);
  const Mat3 about_x{{1, 0, 0}, {0, x.cos, x.sin}, {0, -x.sin, x.cos}};
  const Mat3 about_y{{y.cos, 0, -y.sin}, {0, 1, 0}, {y.sin, 0, y.cos}};
  const Mat3 about_z{{z.cos, z.sin, 0}, {-z.sin, z.cos, 0}, {0, 0, 1}};
  return about_y * (about_x * about_z);
}

}  // namespace underfoot
