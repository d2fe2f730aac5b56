#include "nav/air.hpp"

#include "nav/sweep.hpp"

namespace underfoot {
namespace {

constexpr double sky_m = 2 * world_limit_m;

bool crosses(const Face& face, const Vec3& from, const Vec3& to) {
  const double start = face.plane.distance_to(from);
  const double end = face.plane.distance_to(to);
  if ((start > 0) == (end > 0)) return false;
  const Vec3 point = glm::mix(from, to, start / (start - end));
  bool is_inside = true;
  for_each_edge(face.polygon, [&](const Vec3& a, const Vec3& b) {
    is_inside = is_inside && glm::dot(glm::cross(b - a, point - a), face.plane.normal) > -1e-9;
  });
  return is_inside;
}

}  // namespace

bool holds(const Patch& patch, const Vec3& point) {
  const Vec3 foot = nearest_in_plan(patch.polygon, patch.floor, point);
  return plan_distance(foot, point) <= epsilon_m && point.y >= foot.y - seam_m &&
         point.y < ceiling_at(patch, foot) - seam_m;
}

std::vector<Box> air_boxes(const std::vector<Patch>& patches) {
  std::vector<Box> boxes;
  boxes.reserve(patches.size());
  for (const Patch& patch : patches) {
    Box& box = boxes.emplace_back(bounds_of(patch.polygon));
    for (const Vec3& corner : patch.polygon) box.max.y = std::max(box.max.y, ceiling_at(patch, corner));
  }
  for (Box& box : boxes) box.max.y = std::min(box.max.y, sky_m);
  return boxes;
}

Air::Air(const Navigation& navigation) : navigation_(&navigation), patches_(air_boxes(navigation.patches)) {
  std::vector<Box> boxes;
  boxes.reserve(navigation.obstructions.size());
  for (const Obstruction& obstruction : navigation.obstructions) boxes.push_back(bounds_of(obstruction.face.polygon));
  obstructions_ = BoxTree(boxes);
  boxes.clear();
  for (std::uint32_t gate = 0; gate < navigation.gates.size(); ++gate) {
    for (const Polytope& leaf : navigation.gates[gate].leaves) {
      std::vector<Face> faces = faces_of(leaf);
      if (faces.empty()) continue;
      leaves_.push_back({gate, std::move(faces)});
      boxes.push_back(bounds_of(leaf.points));
    }
  }
  leaf_tree_ = BoxTree(boxes);
}

const Patch* Air::patch_under(const Vec3& point) const {
  const Patch* highest = nullptr;
  const auto rank = [&](const Patch* patch) { return std::pair(height_at(patch->floor, point), patch); };
  patches_.for_each_touching(Box{point, point}.grown(seam_m), [&](std::uint32_t index) {
    const Patch& patch = navigation_->patches[index];
    if (holds(patch, point) && (highest == nullptr || rank(&patch) > rank(highest))) highest = &patch;
  });
  return highest;
}

bool Air::floor_goes_on(const Vec3& point, const Vec3& out, double distance) const {
  const Patch* patch = patch_under(point + out * (distance + 4 * seam_m) + upward * (0.01 + distance));
  return patch != nullptr && patch->kind == Patch::Kind::ground &&
         std::abs(height_at(patch->floor, point) - point.y) < 4 * seam_m;
}

bool Air::is_clear(const Vec3& from, const Vec3& to) const {
  // The box round a long slanting line holds much of a level.
  const Vec3 size = glm::abs(to - from);
  const double slant_m = size.x + size.y + size.z - std::max({size.x, size.y, size.z});
  const auto count = static_cast<int>(std::clamp(std::ceil(slant_m / 3), 1.0, 32.0));
  bool is_met = false;
  for (int piece = 0; piece < count && !is_met; ++piece) {
    const Vec3 first = piece == 0 ? from : glm::mix(from, to, 1.0 * piece / count);
    const Vec3 last = piece + 1 == count ? to : glm::mix(from, to, (piece + 1.0) / count);
    obstructions_.for_each_touching(
        Box{glm::min(first, last), glm::max(first, last)}.grown(epsilon_m),
        [&](std::uint32_t index) { is_met = is_met || crosses(navigation_->obstructions[index].face, from, to); });
  }
  return !is_met;
}

bool Air::has_room(const AgentProfile& agent, std::span<const Vec3> way, Middle middle) const {
  constexpr double ankle_m = 0.02;
  const AgentProfile shins{.radius_m = 0.001, .height_m = agent.step_m};
  const bool has_shins = middle == Middle::foot_and_shins && agent.step_m > ankle_m;
  return all_sweeps(agent, way, [&](const Sweep& sweep) {
    bool is_met = false;
    obstructions_.for_each_touching(sweep.bounds(), [&](std::uint32_t index) {
      const Obstruction& obstruction = navigation_->obstructions[index];
      const Plane& plane = obstruction.face.plane;
      // Sloping ground rises under the rim.
      const double rise = plane.normal.y > 0.69 ? agent.radius_m * gradient_of(plane) : 0;
      is_met = is_met || sweep.meets(obstruction.face, std::max(obstruction.no_step ? 0 : agent.step_m, rise)) ||
               (has_shins && Sweep{shins, sweep.from, sweep.to}.meets(obstruction.face,
                                                                      ankle_m + std::abs(sweep.to.y - sweep.from.y)));
    });
    return !is_met && is_clear(sweep.from + upward * (4 * seam_m), sweep.to + upward * (4 * seam_m));
  });
}

std::vector<std::uint32_t> Air::gates_on(const AgentProfile& agent, std::span<const Vec3> way) const {
  std::vector<std::uint32_t> gates;
  all_sweeps(agent, way, [&](const Sweep& sweep) {
    leaf_tree_.for_each_touching(sweep.bounds(), [&](std::uint32_t index) {
      const Leaf& leaf = leaves_[index];
      if (std::ranges::count(gates, leaf.gate) > 0) return;
      if (std::ranges::any_of(leaf.faces, [&](const Face& face) { return sweep.meets(face, 0); }))
        gates.push_back(leaf.gate);
    });
    return true;
  });
  std::ranges::sort(gates);
  return gates;
}

}  // namespace underfoot
