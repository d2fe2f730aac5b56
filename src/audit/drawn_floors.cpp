#include "audit/drawn_floors.hpp"

#include "geometry/plan.hpp"

namespace underfoot {
namespace {

/// What is drawn further under a brink is water, or a floor of its own.
constexpr double level_m = 0.08;

}  // namespace

DrawnFloors::DrawnFloors(std::span<const DrawnMesh* const> meshes, const Rect& region) {
  std::vector<Box> boxes;
  for (const DrawnMesh* drawn : meshes) {
    for (std::size_t triangle = 0; triangle < drawn->mesh->triangle_count(); ++triangle) {
      const auto corner = [&](int index) { return drawn->transform * drawn->mesh->corner(triangle, index); };
      const std::array corners{corner(0), corner(1), corner(2)};
      const Vec3 normal = glm::normalize(glm::cross(corners[1] - corners[0], corners[2] - corners[0]));
      if (!(normal.y > 0.7) || !region.touches(plan_of(bounds_of(corners)))) continue;
      floors_.emplace_back(drawn, Face{Plane::through(corners[0], normal), {corners.begin(), corners.end()}});
      boxes.push_back(bounds_of(corners));
    }
  }
  tree_ = BoxTree(boxes);
}

const DrawnMesh* DrawnFloors::past(const Fall& fall) const {
  const auto floor_at = [&](const Vec3& point) -> const DrawnMesh* {
    const double slack_m = plan_distance(point, fall.brink) + level_m;
    for (const std::uint32_t index : tree_.touching(stretched({point, point}, slack_m, slack_m))) {
      const auto& [drawn, face] = floors_[index];
      if (std::abs(height_at(face.plane, fall.brink) - fall.brink.y) < level_m &&
          plan_distance(nearest_in_plan(face.polygon, face.plane, point), point) < seam_m)
        return drawn;
    }
    return nullptr;
  };
  if (floors_.empty() || fall.from == fall.brink) return nullptr;
  const DrawnMesh* drawn = floor_at(fall.from);
  return drawn != nullptr && floor_at(glm::mix(fall.brink, fall.from, 1.9)) != nullptr ? drawn : nullptr;
}

}  // namespace underfoot
