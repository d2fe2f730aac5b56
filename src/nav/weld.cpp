#include "nav/weld.hpp"

#include <unordered_map>

#include "base/hash.hpp"
#include "geometry/plan.hpp"

namespace underfoot {
namespace {

using Corners = std::vector<std::uint32_t>;

class Welder {
 public:
  explicit Welder(const NavMesh& mesh) : mesh_(mesh) {}

  WeldedMesh weld() && {
    for (const NavPolygon& poly : mesh_.polys) add_face(outline_of(poly), poly.gates);
    for (std::uint32_t poly = 0; poly < mesh_.polys.size(); ++poly) {
      for (const Portal& portal : mesh_.polys[poly].portals) {
        if (portal.beyond > poly) join(poly, portal);
      }
    }
    for (const Link& link : mesh_.links) add_link(link);
    return std::move(welded_);
  }

 private:
  /// An earlier vertex that is near enough, or a new one.
  std::uint32_t vertex_at(const Vec3& point) {
    const auto cell_of = [](const Vec3& at) {
      const Vec3 cell = at / (16 * weld_m) + 0.37;
      return hash(static_cast<std::uint64_t>(floor_to_int(cell.y)), floor_to_int(cell.x), floor_to_int(cell.z));
    };
    std::uint32_t found = ~0U;
    for (int corner = 0; corner < 8; ++corner) {
      const auto [first, last] =
          cells_.equal_range(cell_of(point + (Vec3(corner % 2, corner / 2 % 2, corner / 4) * 2.0 - 1.0) * weld_m));
      for (auto entry = first; entry != last; ++entry) {
        if (glm::distance(welded_.vertices[entry->second], point) < weld_m) found = std::min(found, entry->second);
      }
    }
    if (found != ~0U) return found;
    cells_.emplace(cell_of(point), welded_.vertices.size());
    welded_.vertices.push_back(point);
    return static_cast<std::uint32_t>(welded_.vertices.size() - 1);
  }

  /// Its corners, and the ends of its portals between them.
  Corners outline_of(const NavPolygon& poly) {
    Corners corners;
    for_each_edge(poly.polygon, [&](const Vec3& from, const Vec3& to) {
      std::vector<std::pair<double, Vec3>> stops{{0, from}};
      for (const Portal& portal : poly.portals) {
        for (const Vec3& end : {portal.from, portal.to}) {
          const double share = share_nearest(from, to, end);
          if (share > 0 && share < 1 && plan_distance(glm::mix(from, to, share), end) < 1e-8)
            stops.emplace_back(share, end);
        }
      }
      std::ranges::stable_sort(stops, {}, &std::pair<double, Vec3>::first);
      for (const auto& [share, point] : stops) corners.push_back(vertex_at(point));
    });
    return corners;
  }

  static std::uint64_t edge_key(std::uint32_t a, std::uint32_t b) {
    return std::uint64_t{std::min(a, b)} << 32U | std::max(a, b);
  }

  /// Takes out what welding has left with no width.
  static void tidy(Corners& corners) {
    for (std::size_t index = 0; corners.size() >= 3 && index < corners.size();) {
      const std::size_t next = (index + 1) % corners.size();
      const bool is_idle = corners[index] == corners[next] || corners[index] == corners[(index + 2) % corners.size()];
      if (is_idle) corners.erase(corners.begin() + static_cast<std::ptrdiff_t>(next));
      index = is_idle ? 0 : index + 1;
    }
  }

  /// False if it would be the third on an edge. A polygon then keeps its place with that edge bent aside.
  bool add_face(Corners corners, const std::vector<std::uint32_t>& gates, bool is_poly = true) {
    tidy(corners);
    if (corners.size() < 3) return true;
    for (std::size_t index = 0; index < corners.size(); ++index) {
      const std::uint32_t from = corners[index];
      const std::uint32_t to = corners[(index + 1) % corners.size()];
      if (uses_[edge_key(from, to)] < 2) continue;
      if (!is_poly) return false;
      const std::uint32_t middle =
          vertex_at((welded_.vertices[from] + welded_.vertices[to]) / 2.0 + upward * (2 * weld_m));
      if (middle == from || middle == to || uses_[edge_key(from, middle)] > 0) return false;
      corners.insert(corners.begin() + static_cast<std::ptrdiff_t>(++index), middle);
    }
    for (std::size_t index = 0; index < corners.size(); ++index)
      ++uses_[edge_key(corners[index], corners[(index + 1) % corners.size()])];
    welded_.faces.push_back({std::move(corners), gates});
    return true;
  }

  void join(std::uint32_t poly, const Portal& portal) {
    const NavPolygon& beyond = mesh_.polys[portal.beyond];
    const Portal& back = beyond.portals[portal.back];
    const Corners corners{vertex_at(portal.to), vertex_at(portal.from), vertex_at(back.to), vertex_at(back.from)};
    if (corners[0] == corners[1] || corners[2] == corners[3] || (corners[0] == corners[3] && corners[1] == corners[2]))
      return;
    const bool has_edges = uses_[edge_key(corners[0], corners[1])] == 1 && uses_[edge_key(corners[2], corners[3])] == 1;
    if (has_edges && add_face(corners, gates_shutting({.from = {poly}, .to = {portal.beyond}}, mesh_), false)) return;
    // The link's ends are a little inside their polygons, so that the server finds the right ones.
    const auto inside = [&](std::uint32_t index, const Portal& side) {
      return NavPoint{index, glm::mix((side.from + side.to) / 2.0, middle_of(mesh_.polys[index].polygon), 0.1)};
    };
    add_link({LinkKind::step, "", inside(poly, portal), inside(portal.beyond, back), true});
  }

  void add_link(Link link) {
    link.gates = gates_shutting(link, mesh_);
    welded_.links.push_back(std::move(link));
  }

  const NavMesh& mesh_;
  WeldedMesh welded_;
  std::unordered_multimap<std::uint64_t, std::uint32_t> cells_;
  std::unordered_map<std::uint64_t, int> uses_;
};

}  // namespace

WeldedMesh weld(const NavMesh& mesh) { return Welder(mesh).weld(); }

}  // namespace underfoot
