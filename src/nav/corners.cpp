#include "nav/corners.hpp"

#include "nav/portals.hpp"

namespace underfoot {
namespace {

/// Corners stand this far off the border, so no line between two of them grazes it.
constexpr double stand_off_m = 2 * seam_m;

class Finder {
 public:
  Finder(const NavMesh& mesh, const Locator& locator, std::vector<Corner>& corners)
      : mesh_(mesh), locator_(locator), corners_(corners) {}

  void add_juts() {
    const std::vector<Border> borders = borders_of(mesh_.polys);
    std::vector<Box> starts;
    starts.reserve(borders.size());
    for (const Border& border : borders) starts.push_back({border.from, border.from});
    const BoxTree tree(starts);
    std::vector<bool> has_earlier(borders.size());
    for (const Border& border : borders) {
      const std::vector<std::uint32_t> onward = tree.touching(near(border.to, 4 * seam_m));
      bool has_later = false;
      for (const std::uint32_t next : onward) {
        if (&borders[next] == &border) continue;
        has_earlier[next] = has_later = true;
        add_jut(border, borders[next]);
      }
      if (!has_later) add(border.to + (direction_of(border) + left_of(direction_of(border))) * stand_off_m, {});
    }
    for (std::size_t index = 0; index < borders.size(); ++index) {
      const Vec3 direction = direction_of(borders[index]);
      if (!has_earlier[index]) add(borders[index].from + (left_of(direction) - direction) * stand_off_m, {});
    }
  }

  void add_gate_corners() {
    for (const NavPolygon& poly : mesh_.polys) {
      for (const Portal& portal : poly.portals) {
        if (std::ranges::includes(mesh_.polys[portal.beyond].gates, poly.gates)) continue;
        const Vec3 off = glm::normalize(right_of(portal.to - portal.from)) * stand_off_m;
        add(portal.from + off, {});
        add(portal.to + off, {});
      }
    }
  }

 private:
  [[nodiscard]] Box near(const Vec3& point, double reach) const {
    return stretched(Box{point, point}.grown(reach), mesh_.agent.step_m, mesh_.agent.step_m);
  }

  void add_jut(const Border& before, const Border& after) {
    const Vec3 in = direction_of(before);
    const Vec3 out = direction_of(after);
    const double angle = std::atan2(-turn(flatten(in), flatten(out)), glm::dot(in, out));
    const bool is_slit = std::abs(angle) > 3.14;
    const double gap = plan_distance(before.to, after.from);
    if (!is_slit && angle < 1e-6 && (gap < epsilon_m || angle < -0.1)) return;
    const double shortest = std::min(plan_distance(before.from, before.to), plan_distance(after.from, after.to));
    const double spread = std::abs(angle) / 2 + 0.01 + 2 * (stand_off_m + gap) / shortest;
    Corner corner;
    if (spread < 1.5) corner = {{}, glm::normalize(flatten(in + out)), std::cos(spread)};
    const Vec3 away = glm::normalize(left_of(in + out) + (in - out) * (angle > 0 || is_slit ? 1.0 : 0.0));
    add((before.to + after.from) / 2.0 + away * (stand_off_m + gap / 2), corner);
  }

  /// Adds the corner on the polygon under `point`, if there is one.
  void add(const Vec3& point, Corner corner) {
    double least = infinity;
    for (const std::uint32_t poly : locator_.tree().touching(near(point, 4 * seam_m))) {
      const NavPoint spot = locator_.spot_on(poly, point);
      const double rise = std::abs(spot.at.y - point.y);
      if (plan_distance(spot.at, point) > epsilon_m || rise >= std::min(least, mesh_.agent.step_m + 0.1)) continue;
      least = rise;
      corner.spot = spot;
    }
    if (least < infinity) corners_.push_back(corner);
  }

  const NavMesh& mesh_;
  const Locator& locator_;
  std::vector<Corner>& corners_;
};

}  // namespace

std::vector<Corner> corners_of(const NavMesh& mesh, const Locator& locator) {
  std::vector<Corner> corners;
  for (const Link& link : mesh.links) {
    corners.push_back({link.from});
    corners.push_back({link.to});
  }
  Finder(mesh, locator, corners).add_juts();
  return corners;
}

void add_gate_corners(const NavMesh& mesh, const Locator& locator, std::vector<Corner>& corners) {
  Finder(mesh, locator, corners).add_gate_corners();
}

}  // namespace underfoot
