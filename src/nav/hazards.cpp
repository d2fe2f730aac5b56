#include "nav/hazards.hpp"

#include <array>

#include "geometry/boundary.hpp"
#include "nav/sweep.hpp"

namespace underfoot {

Hazards::Hazards(std::span<const Polytope> volumes, double kill_height_m) : kill_height_m_(kill_height_m) {
  std::vector<Box> boxes;
  for (const Polytope& volume : volumes) {
    std::vector<Face> faces = faces_of(volume);
    if (faces.empty()) continue;
    volumes_.push_back(std::move(faces));
    boxes.push_back(bounds_of(volume.points));
  }
  tree_ = BoxTree(boxes);
}

bool Hazards::may_reach(const Box& region) const {
  bool is_reached = region.min.y < kill_height_m_;
  tree_.for_each_touching(region, [&](std::uint32_t /*volume*/) { is_reached = true; });
  return is_reached;
}

bool Hazards::contain(const Vec3& point) const {
  bool is_inside = point.y < kill_height_m_;
  tree_.for_each_touching({point, point}, [&](std::uint32_t volume) {
    const auto is_behind = [&](const Face& face) { return face.plane.distance_to(point) <= 0; };
    is_inside = is_inside || std::ranges::all_of(volumes_[volume], is_behind);
  });
  return is_inside;
}

bool Hazards::kill_along(const AgentProfile& agent, std::span<const Vec3> way) const {
  const Box feet = bounds_of(way);
  if (feet.min.y < kill_height_m_ - seam_m) return true;
  if (!may_reach(stretched(widened(feet, agent.radius_m), 0, agent.height_m))) return false;
  return !all_sweeps(agent, way, [&](const Sweep& sweep) {
    bool is_met = false;
    tree_.for_each_touching(sweep.bounds(), [&](std::uint32_t volume) {
      is_met = is_met || std::ranges::any_of(volumes_[volume], [&](const Face& face) { return sweep.meets(face, 0); });
    });
    return !is_met;
  });
}

bool Hazards::kill_just_past(const AgentProfile& agent, const Vec3& border, const Vec3& out) const {
  // A margin stands out by up to 2% of the radius.
  return kill_along(agent, std::array{border, border + out * (0.03 * agent.radius_m + 4 * seam_m)});
}

}  // namespace underfoot
