#include "nav/perches.hpp"

namespace underfoot {
namespace {

/// Shares of the radius: the strip's width, and how far out from the ledge it may begin.
constexpr double strip_width = 0.05;
constexpr std::array offsets{0.1, 0.35, 0.6, 0.85};

class Percher {
 public:
  Percher(const Air& air, const AgentProfile& agent, const Hazards& hazards, LoosePolygons& polys)
      : air_(air), agent_(agent), hazards_(hazards), polys_(polys) {}

  void add_along(const Patch& patch, const Vec3& from, const Vec3& to) {
    const double length = plan_distance(from, to);
    if (length < agent_.radius_m / 4) return;
    const Vec3 out = right_of(to - from) / length;
    const auto count = static_cast<int>(std::min(std::ceil(length / agent_.radius_m), 1e3));
    const auto point = [&](double sample) { return glm::mix(from, to, sample / count); };
    int first = 0;
    double run_m = 0;
    for (int sample = 0; sample <= count; ++sample) {
      const double offset_m = sample < count ? offset_at(point(sample + 0.5), out) : 0;
      if (offset_m == run_m) continue;
      if (run_m > 0) {
        const Vec3 start = point(first + 0.45) + out * run_m;
        const Vec3 end = point(sample - 0.45) + out * run_m;
        const Vec3 width = out * (strip_width * agent_.radius_m);
        polys_.add({.polygon = {start, start + width, end + width, end}, .floor = patch.floor}, {Footing::Kind::floor});
      }
      first = sample;
      run_m = offset_m;
    }
  }

 private:
  [[nodiscard]] bool fits(const Vec3& foot) const {
    const std::array way{foot, foot + upward * seam_m};
    return air_.has_room(agent_, way) && !hazards_.kill_along(agent_, way);
  }

  [[nodiscard]] bool is_in_air(const Vec3& point) const {
    const Patch* below = air_.patch_under(point + upward * 0.01);
    return below != nullptr && height_at(below->floor, point) < point.y - agent_.step_m - seam_m;
  }

  /// How far out from that point of a ledge the agent's middle must be. 0 if it needs no perch there, or has none.
  [[nodiscard]] double offset_at(const Vec3& edge, const Vec3& out) const {
    const double radius = agent_.radius_m;
    if (!is_in_air(edge + out * (4 * seam_m)) || fits(edge - out * (strip_width * radius))) return 0;
    for (const double share : offsets) {
      const Vec3 middle = edge + out * (share * radius);
      if (is_in_air(middle) && fits(middle) && fits(middle + out * (strip_width * radius))) return share * radius;
    }
    return 0;
  }

  const Air& air_;
  const AgentProfile& agent_;
  const Hazards& hazards_;
  LoosePolygons& polys_;
};

}  // namespace

void add_perches(const Air& air, const AgentProfile& agent, const Hazards& hazards, LoosePolygons& polys) {
  Percher percher(air, agent, hazards, polys);
  for (const Patch& patch : air.navigation().patches) {
    if (patch.kind != Patch::Kind::ground || patch.floor.normal.y < 0.999 || patch.headroom_m < agent.height_m - seam_m)
      continue;
    for_each_edge(patch.polygon, [&](const Vec3& from, const Vec3& to) { percher.add_along(patch, from, to); });
  }
}

}  // namespace underfoot
