#include "nav/stitch.hpp"

#include "nav/mesh_cutter.hpp"
#include "nav/tile_graph.hpp"
#include "underfoot/geometry/heightfield.hpp"

namespace underfoot {
namespace {

std::vector<std::uint32_t> renumbered(std::vector<std::uint32_t> gates, const NavTile& from, NavTile& into) {
  for (std::uint32_t& gate : gates) {
    const std::string& name = from.gate_names[gate];
    gate = static_cast<std::uint32_t>(std::ranges::find(into.gate_names, name) - into.gate_names.begin());
    if (gate == into.gate_names.size()) into.gate_names.push_back(name);
  }
  std::ranges::sort(gates);
  gates.erase(std::ranges::unique(gates).begin(), gates.end());
  return gates;
}

void add_portals(const TileGraph& graph, std::uint32_t number, std::vector<NavPolygon>& polys) {
  const auto portal_of = [&](std::uint32_t on, const TileGraph::Edge& edge, std::size_t back) {
    return Portal{graph.place_on(on, edge.at(0)).spot.at, graph.place_on(on, edge.at(1)).spot.at, edge.beyond,
                  static_cast<std::uint32_t>(back)};
  };
  for (const TileGraph::Edge& edge : graph.edges_of(graph.nodes()[number])) {
    if (edge.beyond == no_poly || edge.beyond <= number) continue;
    const std::span<const TileGraph::Edge> others = graph.edges_of(graph.nodes()[edge.beyond]);
    const auto back = std::ranges::min_element(others, {}, [&](const TileGraph::Edge& other) {
      return other.beyond == number ? length_squared(other.right - edge.left) + length_squared(other.left - edge.right)
                                    : infinity;
    });
    if (back == others.end() || back->beyond != number) continue;
    polys[number].portals.push_back(portal_of(number, edge, polys[edge.beyond].portals.size()));
    polys[edge.beyond].portals.push_back(portal_of(edge.beyond, *back, polys[number].portals.size() - 1));
  }
}

void flatten_draped(NavTile& tile, MeshCutter& cutter, std::uint32_t poly, double tolerance_m) {
  if (poly == no_poly) return;
  const Polygon& polygon = tile.mesh.polys[poly].polygon;
  const Vec3 middle = middle_of(polygon);
  const Plane plane = Plane::through(middle, glm::normalize(area_vector(polygon)));
  bool is_flat = true;
  for_each_edge(polygon, [&](const Vec3& from, const Vec3& to) {
    for (const Vec3& point : {from, (from + to) / 2.0, (from + middle) / 2.0, middle})
      is_flat = is_flat && std::abs(plane.distance_to(tile.on_floor(poly, point))) <= tolerance_m;
  });
  const Rect plan = plan_of(bounds_of(polygon));
  const Vec2 squares = plan.size() * tile.ground->samples_per_m();
  if (is_flat || std::max(squares.x, squares.y) < 1.5) return;
  const int axis = squares.x >= squares.y ? 0 : 1;
  const double offset = plan.min[axis] + std::round(squares[axis] / 2) / tile.ground->samples_per_m()[axis];
  const MeshCutter::Halves halves = cutter.cut(poly, {axis == 0 ? Vec3(1, 0, 0) : Vec3(0, 0, 1), offset});
  flatten_draped(tile, cutter, halves.behind, tolerance_m);
  flatten_draped(tile, cutter, halves.in_front, tolerance_m);
}

}  // namespace

NavTile stitched(const TiledNavMesh& mesh, std::span<const NavTile* const> tiles, double tolerance_m) {
  const ShutGates none;
  TileGraph graph;
  graph.use(mesh, none, false);
  NavTile whole{.mesh = {mesh.agent}};
  for (const NavTile* tile : tiles) {
    graph.first_of(*tile);
    if (tile->ground) whole.ground = tile->ground;
    for (const NavPolygon& poly : tile->mesh.polys)
      whole.mesh.polys.push_back(
          {poly.polygon, poly.floor, {}, renumbered(poly.gates, *tile, whole), poly.no_step, poly.is_draped});
  }
  const auto count = static_cast<std::uint32_t>(whole.mesh.polys.size());
  for (std::uint32_t number = 0; number < count; ++number) graph.joined(number);
  for (std::uint32_t number = 0; number < count; ++number) add_portals(graph, number, whole.mesh.polys);
  for (const TileGraph::Jump& jump : graph.jumps()) {
    if (jump.to == no_poly) continue;
    Link& link = whole.mesh.links.emplace_back(*jump.link);
    link.from.poly = jump.from;
    link.to = {jump.to, jump.end};
    link.gates = renumbered(link.gates, *graph.nodes()[jump.from].tile, whole);
  }
  MeshCutter cutter(whole);
  for (std::uint32_t poly = 0; poly < count; ++poly) {
    if (whole.mesh.polys[poly].is_draped) flatten_draped(whole, cutter, poly, tolerance_m);
  }
  cutter.finish();
  for (NavPolygon& poly : whole.mesh.polys) {
    for (std::size_t index = 0; poly.is_draped && index < poly.portals.size(); ++index) {
      for (Vec3* end : {&poly.portals[index].from, &poly.portals[index].to})
        end->y = whole.ground->at(flatten(*end)).height;
    }
  }
  return whole;
}

}  // namespace underfoot
