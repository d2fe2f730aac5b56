#include "underfoot/nav/walk_mesh.hpp"

#include "nav/links.hpp"
#include "nav/treads.hpp"

namespace underfoot {

WalkMesh fit_agent(const Navigation& navigation, const AgentProfile& agent, unsigned threads, Progress& progress) {
  validate(agent, agent.name.empty() ? "agent" : "agents." + agent.name);
  WalkMesh mesh{agent};
  // Margins must be wider than seams, or they would not part the two sides of a thin wall.
  mesh.agent.radius_m = std::max(agent.radius_m, 10 * seam_m);
  // What is as tall as the agent is a wall to it.
  mesh.agent.step_m = std::min(agent.step_m, agent.height_m * 0.9);
  if (agent.slope_deg > ground_limit_deg)
    mesh.warnings.push_back({"", agent.name, "the agent's slope counts as 46°, since steeper ground is wall"});
  const Air air(navigation);
  mesh.treads = treads_of(air, mesh.agent, threads, progress);
  const Locator locator(air, mesh);
  mesh.links = ledge_links(air, mesh, locator, threads, progress);
  std::ranges::move(given_links(air, mesh, locator, mesh.warnings), std::back_inserter(mesh.links));
  mesh.agent = agent;
  return mesh;
}

std::vector<Vec3> way_of(const Link& link) {
  std::vector<Vec3> way{link.from.at};
  way.insert(way.end(), link.arc.begin(), link.arc.end());
  way.push_back(link.to.at);
  return way;
}

std::vector<std::uint32_t> gates_shutting(const Link& link, const WalkMesh& mesh) {
  std::vector<std::uint32_t> gates = link.gates;
  for (const Spot& end : {link.from, link.to})
    gates.insert(gates.end(), mesh.treads[end.tread].gates.begin(), mesh.treads[end.tread].gates.end());
  std::ranges::sort(gates);
  gates.erase(std::ranges::unique(gates).begin(), gates.end());
  return gates;
}

std::vector<Link> steps_of(const WalkMesh& mesh) {
  std::vector<Link> steps;
  for (std::uint32_t tread = 0; tread < mesh.treads.size(); ++tread) {
    for (const Portal& portal : mesh.treads[tread].portals) {
      const Vec3 foot = (portal.from + portal.to) / 2.0;
      const Vec3 top = dropped_on(mesh.treads[portal.beyond].floor, foot);
      if (top.y > foot.y + 4 * seam_m) steps.push_back({LinkKind::step, "", {tread, foot}, {portal.beyond, top}, true});
    }
  }
  return steps;
}

}  // namespace underfoot
