#include "nav/weld.hpp"

#include <unordered_map>
#include <utility>

#include "base/hash.hpp"
#include "nav/mesh_cutter.hpp"

namespace underfoot {
namespace {

constexpr double least_side_m = 4;
/// Welding makes half as many polygons again, at risers and where it splits them.
constexpr double uncut_for_godot = 2700;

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
    for (WeldedMesh::Face& face : std::exchange(welded_.faces, {})) {
      std::ranges::reverse(face.corners);
      add_convex(std::move(face));
    }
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

  [[nodiscard]] bool is_border(std::uint32_t from, std::uint32_t to) { return uses_[edge_key(from, to)] < 2; }

  /// The corner at which a face must be split, or its size if there is none. Godot takes a point to be outside a face
  /// if it is past the line of any edge. Welding turns short edges, so that their lines may cut the face, and rounding
  /// puts a point on a border past another edge that is in line with it.
  std::size_t bad_corner_of(const Corners& corners, const Polygon& polygon, const Vec3& normal) {
    const std::size_t count = corners.size();
    for (std::size_t index = 0; index < count && count > 3; ++index) {
      const std::size_t before = (index + count - 1) % count;
      const std::size_t after = (index + 1) % count;
      const Vec3 in = polygon[index] - polygon[before];
      const Vec3 out = polygon[after] - polygon[index];
      const double sine = glm::dot(glm::cross(glm::normalize(in), glm::normalize(out)), normal);
      const bool has_border = is_border(corners[before], corners[index]) || is_border(corners[index], corners[after]);
      if (glm::dot(in, out) > 0 ? sine < (has_border ? 1e-3 : -1e-3) : sine < 0) return index;
    }
    return count;
  }

  /// Along the diagonal from that corner that is furthest from both its edges. False if there is none.
  bool split(const WeldedMesh::Face& face, const Polygon& polygon, const Vec3& normal, std::size_t corner) {
    const std::size_t count = polygon.size();
    const Vec3 in = glm::normalize(polygon[corner] - polygon[(corner + count - 1) % count]);
    const Vec3 out = glm::normalize(polygon[(corner + 1) % count] - polygon[corner]);
    std::pair<double, std::size_t> best{2e-3, 0};
    for (std::size_t steps = 2; steps + 1 < count; ++steps) {
      const std::size_t other = (corner + steps) % count;
      const Vec3 across = glm::normalize(polygon[other] - polygon[corner]);
      const double sine = std::min(glm::dot(glm::cross(in, across), normal), glm::dot(glm::cross(out, across), normal));
      if (uses_[edge_key(face.corners[corner], face.corners[other])] == 0) best = std::max(best, {sine, steps});
    }
    if (best.second == 0) return false;
    uses_[edge_key(face.corners[corner], face.corners[(corner + best.second) % count])] = 2;
    for (const auto& [first, last] : {std::pair{std::size_t{0}, best.second}, {best.second, count}}) {
      WeldedMesh::Face half{{}, face.gates};
      for (std::size_t steps = first; steps <= last; ++steps)
        half.corners.push_back(face.corners[(corner + steps) % count]);
      add_convex(std::move(half));
    }
    return true;
  }

  /// Godot takes a face's normal from its first three corners.
  void add_convex(WeldedMesh::Face face) {
    Polygon polygon;
    polygon.reserve(face.corners.size());
    for (const std::uint32_t corner : face.corners) polygon.emplace_back(glm::vec3(welded_.vertices[corner]));
    const Vec3 normal = glm::normalize(area_vector(polygon));
    const std::size_t count = polygon.size();
    const std::size_t bad = bad_corner_of(face.corners, polygon, normal);
    if (bad < count && split(face, polygon, normal, bad)) return;
    const auto area_from = [&](std::size_t first) {
      const Vec3& corner = polygon[first];
      return glm::dot(glm::cross(polygon[(first + 1) % count] - corner, polygon[(first + 2) % count] - corner), normal);
    };
    std::size_t best = 0;
    for (std::size_t first = 1; first < count; ++first) best = area_from(first) > area_from(best) ? first : best;
    std::ranges::rotate(face.corners, face.corners.begin() + static_cast<std::ptrdiff_t>(best));
    welded_.faces.push_back(std::move(face));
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

/// The side of the squares that polygons are cut into. Godot's search strays furthest among large polygons, but it
/// gives up after 4,096 of them unless it is told otherwise. Infinite if none suits.
double square_side_for(const NavMesh& mesh) {
  const auto count = static_cast<double>(mesh.polys.size());
  const double most = count < uncut_for_godot ? uncut_for_godot : 2 * count;
  for (int doublings = 0; doublings < 8; ++doublings) {
    const double side_m = least_side_m * (1 << doublings);
    double pieces = 0;
    for (const NavPolygon& poly : mesh.polys) {
      const Vec2 size = plan_of(bounds_of(poly.polygon)).size() / side_m;
      pieces += 1 + size.x + size.y + std::abs(area_vector(poly.polygon).y) / (side_m * side_m);
    }
    if (pieces <= most) return side_m;
  }
  return infinity;
}

}  // namespace

WeldedMesh weld(NavMesh mesh) {
  const double side_m = square_side_for(mesh);
  NavTile tile{std::move(mesh)};
  MeshCutter cutter(tile);
  const auto count = static_cast<std::uint32_t>(tile.mesh.polys.size());
  // Levels have their edges at round numbers, and so the grid has none there.
  for (std::uint32_t poly = 0; poly < count && side_m < infinity; ++poly) {
    if (!tile.mesh.polys[poly].is_draped) cutter.cut_along_grid(poly, Vec2(0.37), Vec2(side_m));
  }
  cutter.finish();
  return Welder(tile.mesh).weld();
}

}  // namespace underfoot
