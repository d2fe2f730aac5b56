#include "nav/sweep.hpp"

namespace underfoot {
namespace {

double plan_gap(const Vec3& a, const Vec3& b, const Vec3& c, const Vec3& d) {
  const auto straddles = [](const Vec3& from, const Vec3& to, const Vec3& p, const Vec3& q) {
    return turn(flatten(to - from), flatten(p - from)) * turn(flatten(to - from), flatten(q - from)) < -1e-18;
  };
  if (straddles(a, b, c, d) && straddles(c, d, a, b)) return 0;
  const auto gap = [](const Vec3& from, const Vec3& to, const Vec3& point) {
    return plan_distance(glm::mix(from, to, share_nearest(from, to, point)), point);
  };
  return std::min({gap(a, b, c), gap(a, b, d), gap(c, d, a), gap(c, d, b)});
}

}  // namespace

bool Sweep::meets(const Face& face, double knee) const {
  Polygon part = face.polygon;
  clip(part, {upward, std::max(from.y, to.y) + agent.height_m - seam_m});
  clip(part, {-upward, -(std::min(from.y, to.y) + knee + seam_m)});
  if (part.empty()) return false;
  bool is_near = false;
  for_each_edge(part, [&](const Vec3& a, const Vec3& b) {
    is_near = is_near || plan_gap(a, b, from, to) < agent.radius_m - seam_m;
  });
  if (is_near || std::abs(face.plane.normal.y) < 1e-6) return is_near;
  if (face.plane.normal.y < 0) std::ranges::reverse(part);
  return plan_distance(nearest_in_plan(part, face.plane, from), from) == 0;
}

}  // namespace underfoot
