#include "nav/fit.hpp"

#include "nav/chokepoints.hpp"
#include "nav/links.hpp"
#include "nav/perches.hpp"
#include "nav/polygons.hpp"

namespace underfoot {

NavMesh fit_agent(const Air& air, const AgentProfile& agent, const Tiling& tiling, unsigned threads,
                  Progress& progress) {
  validate(agent, place_of(agent));
  NavMesh mesh{agent};
  std::vector<Chokepoint> chokepoints;
  // Margins must be wider than seams, or they would not part the two sides of a thin wall.
  mesh.agent.radius_m = std::max(agent.radius_m, 10 * seam_m);
  // What is as tall as the agent is a wall to it.
  mesh.agent.step_m = std::min(agent.step_m, agent.height_m * 0.9);
  if (agent.slope_deg > ground_limit_deg)
    mesh.warnings.push_back({"", agent.name, "the agent's slope counts as 46°, since steeper ground is wall"});
  LoosePolygons loose = polys_of(air, mesh.agent, tiling, threads, progress);
  if (tiling.has_perches) add_perches(air, mesh.agent, *tiling.hazards, loose);
  loose.cut_along(tiling.tile);
  if (tiling.chokepoint_m > 0) {
    mesh.polys = LoosePolygons(loose).joined(tiling.draped, mesh.agent.step_m);
    chokepoints = chokepoints_of(mesh.polys, air, mesh.agent, tiling.chokepoint_m);
    loose.cut_along(chokepoints, mesh.agent.step_m);
  }
  if (tiling.chokepoint_m <= 0 || !chokepoints.empty())
    mesh.polys = std::move(loose).joined(tiling.draped, mesh.agent.step_m);
  const Locator locator(air, mesh);
  mesh.links = tiling.find_ledge_links ? tiling.find_ledge_links(mesh, locator, chokepoints)
                                       : ledge_links(air, mesh, mesh.agent, locator, tiling, threads, progress);
  std::ranges::move(off_mesh_links(air, mesh, locator, tiling, mesh.warnings), std::back_inserter(mesh.links));
  mesh.agent = agent;
  return mesh;
}

}  // namespace underfoot
