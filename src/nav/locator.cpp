#include "nav/locator.hpp"

#include "nav/tile.hpp"

namespace underfoot {
namespace {

Vec3 nearest_on(const NavPolygon& poly, const Vec3& point) {
  const Vec3 over = point - poly.floor.normal * poly.floor.distance_to(point);
  if (plan_distance(nearest_in_plan(poly.polygon, poly.floor, over), over) == 0) return over;
  Vec3 nearest = poly.polygon[0];
  for_each_edge(poly.polygon, [&](const Vec3& from, const Vec3& to) {
    const Vec3 on_edge =
        glm::mix(from, to, std::clamp(glm::dot(point - from, to - from) / glm::dot(to - from, to - from), 0.0, 1.0));
    if (glm::distance(on_edge, point) < glm::distance(nearest, point)) nearest = on_edge;
  });
  return nearest;
}

}  // namespace

Locator::Locator(const Air& air, const NavMesh& mesh) : air_(&air), mesh_(&mesh) {
  std::vector<Box> boxes;
  boxes.reserve(mesh.polys.size());
  // Draped polygons are last, and are far from anything that a link could leave from.
  for (const NavPolygon& poly : mesh.polys) {
    if (!poly.is_draped) boxes.push_back(bounds_of(poly.polygon));
  }
  tree_ = BoxTree(boxes);
}

NavPoint Locator::spot_on(std::uint32_t poly, const Vec3& point) const {
  const NavPolygon& ground = mesh_->polys[poly];
  const Vec3 nearest = nearest_in_plan(ground.polygon, ground.floor, point);
  // No line of sight from here then runs along an edge or through a corner.
  const Vec3 inward = middle_of(ground.polygon) * 0.9137 + ground.polygon[0] * 0.0863 - nearest;
  return {poly, nearest + inward * std::min(0.5, 1e-6 / glm::length(inward))};
}

std::optional<NavPoint> Locator::nearest(const Vec3& point, double reach, const Filter& accepts) const {
  std::pair<double, std::uint32_t> best{infinity, 0};
  Vec3 at(0);
  // The search widens, since a near answer is the usual one.
  for (double within = std::min(reach, 0.01); best.first == infinity; within = std::min(reach, within * 8)) {
    tree_.for_each_touching(Box{point, point}.grown(within), [&](std::uint32_t poly) {
      const Vec3 found = nearest_on(mesh_->polys[poly], point);
      const std::pair rank{glm::distance(found, point), poly};
      if (rank.first > within || rank >= best || !accepts(poly)) return;
      best = rank;
      at = found;
    });
    if (best.first == infinity && !(within < reach)) return std::nullopt;
  }
  return spot_on(best.second, at);
}

std::optional<NavPoint> Locator::stand(const Vec3& point, double fall, const Filter& accepts) const {
  // A point that has settled or was typed by hand may be a little under the floor, in a solid or in the air below.
  std::array patches{air_->patch_under(point),
                     air_->patch_under(point + upward * std::max(mesh_->agent.step_m / 2, 0.05))};
  const auto gap_to = [&](const Patch* patch) {
    const bool is_floor = patch != nullptr && patch->kind != Patch::Kind::abyss;
    return is_floor ? std::abs(point.y - height_at(patch->floor, point)) : infinity;
  };
  if (gap_to(patches[1]) < gap_to(patches[0])) std::swap(patches[0], patches[1]);
  for (const Patch* patch : patches) {
    if (gap_to(patch) == infinity || point.y - height_at(patch->floor, point) > fall) continue;
    if (const std::optional<NavPoint> spot = stand_on(*patch, dropped_on(patch->floor, point), accepts)) return spot;
  }
  return std::nullopt;
}

std::optional<NavPoint> Locator::stand_on(const Patch& patch, const Vec3& foot, const Filter& accepts) const {
  const AgentProfile& agent = mesh_->agent;
  const double reach = stand_reach_m(agent);
  const Vec3 knee = upward * (agent.step_m + 0.01);
  return nearest(foot, reach, [&](std::uint32_t poly) {
    if (!accepts(poly)) return false;
    const Vec3 there = nearest_on(mesh_->polys[poly], foot);
    const bool is_here = glm::distance(there, foot) < seam_m;
    const bool is_in_step =
        std::abs(there.y - foot.y) <= agent.step_m + plan_distance(there, foot) * gradient_of(patch.floor) + seam_m;
    return is_here || (is_in_step && air_->is_clear_beyond(foot + knee, there + knee));
  });
}

}  // namespace underfoot
