#include "nav/tile.hpp"

#include "geometry/plan.hpp"
#include "nav/portals.hpp"
#include "underfoot/base/names.hpp"
#include "underfoot/geometry/heightfield.hpp"

namespace underfoot {

std::optional<Range> Exit::through(const Exit& other) const {
  if (other.toward != Cell{-toward.column, -toward.row} || other.platform != platform) return std::nullopt;
  const int axis = toward.column == 0 ? 0 : 2;
  const double length = to[axis] - from[axis];
  const Range shares{std::max((other.to[axis] - from[axis]) / length, 0.0),
                     std::min((other.from[axis] - from[axis]) / length, 1.0)};
  if (!((shares.high - shares.low) * std::abs(length) > seam_m / 2)) return std::nullopt;
  const double middle = shares.at(0.5);
  const Vec3 there = glm::mix(other.from, other.to, share_nearest(other.from, other.to, glm::mix(from, to, middle)));
  const bool is_same_floor = is_draped || other.is_draped || std::abs(there.y - beyond_m.at(middle)) < 10 * seam_m;
  return is_same_floor ? std::optional(shares) : std::nullopt;
}

ShutGates shut_gates_of(const std::vector<std::string>& names, const std::vector<std::string>& known,
                        const std::string& place) {
  ShutGates shut;
  for (const std::string& name : names) {
    if (std::ranges::none_of(known,
                             [&](const std::string& one) { return is_shut(lower_case(one), {lower_case(name)}); })) {
      std::vector<std::string> choices;
      std::ranges::transform(known, std::back_inserter(choices), short_name_of);
      throw Error(place, "no door is named \"" + name + "\"", Names("door", choices).suggest(name));
    }
    shut.insert(lower_case(name));
  }
  return shut;
}

void NavTile::finish() {
  std::ranges::stable_sort(mesh.links, {}, [](const Link& link) { return link.from.poly; });
  std::vector<Box> boxes;
  boxes.reserve(mesh.polys.size());
  for (const NavPolygon& poly : mesh.polys) boxes.push_back(bounds_of(poly));
  tree = BoxTree(boxes);
}

Vec3 NavTile::on_floor(std::uint32_t poly, const Vec3& point) const {
  if (!mesh.polys[poly].is_draped) return dropped_on(mesh.polys[poly].floor, point);
  const Vec2 at = flatten(point);
  const GroundPoint there = ground->at(at);
  if (there.exists()) return {at.x, there.height, at.y};
  // Rounding can put a point of the polygon's border past the ground's edge, or in a hole.
  const Vec2 inward = glm::normalize(flatten(middle_of(mesh.polys[poly].polygon)) - at);
  return {at.x, ground->at(at + inward * epsilon_m).height, at.y};
}

bool NavTile::is_barred(std::span<const std::uint32_t> gates, const ShutGates& shut) const {
  return std::ranges::any_of(gates, [&](std::uint32_t gate) { return is_shut(gate_names[gate], shut); });
}

std::optional<NavTile::Stand> NavTile::stand(const Vec3& point, double fall_m, const ShutGates& shut,
                                             const std::function<bool(const Vec3&, const Vec3&)>& is_clear) const {
  const double reach = stand_reach_m(mesh.agent);
  // A point typed by hand may be a little under the floor.
  const double lift = std::max(mesh.agent.step_m / 2, 0.05);
  std::optional<Stand> best;
  tree.for_each_touching(stretched(Box{point, point}.grown(reach), fall_m, lift), [&](std::uint32_t index) {
    const NavPolygon& poly = mesh.polys[index];
    const Vec3 at = on_floor(index, nearest_in_plan(poly.polygon, poly.floor, point));
    const double aside = plan_distance(at, point);
    const double rise = at.y - point.y;
    if (aside > reach || rise > lift + aside || -rise > fall_m + aside || is_barred(poly.gates, shut)) return;
    // A step out from a wall counts for less than the storey below, and for more than the ground under a jump.
    const double misfit = 4 * aside + std::abs(rise);
    if (best && std::pair(misfit, index) > std::pair(best->misfit, best->spot.poly)) return;
    const Vec3 knee = at + upward * (mesh.agent.step_m + 0.01);
    const Vec3 from(point.x, std::max(knee.y, std::min(point.y + 0.01, at.y + mesh.agent.height_m / 2)), point.z);
    if (aside < seam_m || !is_clear || is_clear(from, knee)) best = {{index, at}, misfit};
  });
  return best;
}

}  // namespace underfoot
