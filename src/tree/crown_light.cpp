#include "tree/crown_light.hpp"

#include <glm/ext/vector_int3.hpp>

namespace underfoot::tree {

CrownLight::CrownLight(const Skeleton& skeleton) {
  bounds_.include(Vec3(0));
  for (const Twig& twig : skeleton.twigs) {
    bounds_.include(twig.root.at);
    bounds_.include(twig.root.at + twig.along * twig.length_m);
  }
  cell_m_ = std::max({bounds_.size().x, bounds_.size().y, bounds_.size().z, 0.01}) / (side - 0.01);
  for (const Twig& twig : skeleton.twigs) {
    for (const double along : {0.3, 0.55, 0.8}) {
      const glm::ivec3 cell((twig.root.at + twig.along * (along * twig.length_m) - bounds_.min) / cell_m_);
      losses_[(cell.z * side + cell.y) * side + cell.x] += 0.035 * twig.length_m * twig.length_m / (cell_m_ * cell_m_);
    }
  }
  for (double& loss : losses_) loss /= 1 + loss;
}

double CrownLight::loss_at(const Vec3& cells) const {
  if (std::min({cells.x, cells.y, cells.z}) < 0 || std::max({cells.x, cells.y, cells.z}) >= side) return 0;
  const glm::ivec3 cell(cells);
  return losses_[(cell.z * side + cell.y) * side + cell.x];
}

CrownLight::Light CrownLight::at(const Vec3& point) const {
  constexpr int rays = 32;
  const Vec3 start = (point - bounds_.min) / cell_m_;
  Vec3 sum(0, 1e-3, 0);
  double lit = 0;
  double most = 0;
  for (int ray = 0; ray < rays; ++ray) {
    const double rise = 1 - 2 * (ray + 0.5) / rays;
    const SinCos turn = sin_cos_deg(ray * 137.5);
    const Vec3 way = Vec3(turn.cos, 0, turn.sin) * std::sqrt(1 - rise * rise) + Vec3(0, rise, 0);
    double left = 1;
    for (int step = 1; step < side; ++step) left *= 1 - loss_at(start + way * (step - 0.3));
    // The ground gives back some of what the sky gives.
    const double strength = 1 + 0.45 * rise;
    sum += way * (left * strength);
    lit += left * strength;
    most += strength;
  }
  return {glm::normalize(sum), lit / most};
}

}  // namespace underfoot::tree
