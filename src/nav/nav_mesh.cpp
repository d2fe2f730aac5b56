#include "nav/nav_mesh.hpp"

#include <utility>

#include "nav/fit.hpp"

namespace underfoot {

NavMesh fit_agent(const Navigation& navigation, const AgentProfile& agent, unsigned threads, Progress& progress) {
  const Tiling whole{.hazards = std::make_shared<Hazards>(navigation.kill_volumes, navigation.kill_height_m)};
  return fit_agent(Air(navigation), agent, whole, threads, progress);
}

std::vector<Vec3> way_of(const Link& link) {
  std::vector<Vec3> way{link.from.at};
  way.insert(way.end(), link.arc.begin(), link.arc.end());
  way.push_back(link.to.at);
  return way;
}

double length_of(const Link& link) {
  if (link.kind == LinkKind::teleporter) return 0;
  double length = 0;
  const Vec3* last = &link.from.at;
  for (const Vec3& point : link.arc) length += glm::distance(*std::exchange(last, &point), point);
  return length + glm::distance(*last, link.to.at);
}

std::vector<std::uint32_t> gates_shutting(const Link& link, const NavMesh& mesh) {
  std::vector<std::uint32_t> gates = link.gates;
  for (const NavPoint& end : {link.from, link.to})
    gates.insert(gates.end(), mesh.polys[end.poly].gates.begin(), mesh.polys[end.poly].gates.end());
  std::ranges::sort(gates);
  gates.erase(std::ranges::unique(gates).begin(), gates.end());
  return gates;
}

std::vector<Link> steps_of(const NavMesh& mesh) {
  std::vector<Link> steps;
  for (std::uint32_t poly = 0; poly < mesh.polys.size(); ++poly) {
    for (const Portal& portal : mesh.polys[poly].portals) {
      const Vec3 foot = (portal.from + portal.to) / 2.0;
      const Vec3 top = dropped_on(mesh.polys[portal.beyond].floor, foot);
      if (top.y > foot.y + 4 * seam_m) steps.push_back({LinkKind::step, "", {poly, foot}, {portal.beyond, top}, true});
    }
  }
  return steps;
}

}  // namespace underfoot
