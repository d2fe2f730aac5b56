// Eight bytes of name, the format, the size and hash of the rest, and then each member in the order below.
#include "formats/nav_file.hpp"

#include "base/checksum.hpp"
#include "formats/archive.hpp"
#include "geometry/plan.hpp"

namespace underfoot {
namespace archive {

void members(auto& io, Is<Box> auto& one) { io(one.min, one.max); }
void members(auto& io, Is<Face> auto& one) { io(one.plane, one.polygon); }
void members(auto& io, Is<MapSpace> auto& one) { io(one.units_per_m); }
void members(auto& io, Is<Patch> auto& one) {
  io(one.polygon, one.floor, one.ceiling, one.headroom_m, one.kind, one.no_step);
}
void members(auto& io, Is<Obstruction> auto& one) { io(one.face.plane, one.face.polygon, one.no_step, one.two_sided); }
void members(auto& io, Is<Gate> auto& one) { io(one.name, one.leaves); }
void members(auto& io, Is<OffMeshLink> auto& one) {
  io(one.kind, one.name, one.from, one.to, one.two_way, one.velocity, one.gravity, one.is_steady);
}
void members(auto& io, Is<Navigation> auto& one) {
  io(one.patches, one.obstructions, one.gates, one.links, one.starts, one.is_sealed, one.warnings);
}
void members(auto& io, Is<Portal> auto& one) { io(one.from, one.to, one.beyond, one.back); }
void members(auto& io, Is<NavPolygon> auto& one) { io(one.polygon, one.floor, one.portals, one.gates, one.no_step); }
void members(auto& io, Is<NavPoint> auto& one) { io(one.poly, one.at); }
void members(auto& io, Is<Link> auto& one) {
  io(one.kind, one.name, one.from, one.to, one.two_way, one.arc, one.gates);
}
void members(auto& io, Is<NavMesh> auto& one) { io(one.agent, one.polys, one.links, one.warnings); }
void members(auto& io, Is<SceneDigest> auto& one) { io(one.kinds, one.means); }
void members(auto& io, Is<AgentProfile> auto& one) {
  io(one.name, one.radius_m, one.height_m, one.step_m, one.slope_deg, one.drop_m, one.jump_height_m,
     one.jump_distance_m, one.ledge_m);
}

}  // namespace archive

namespace {

using archive::Reader;
using archive::Writer;

constexpr std::string_view file_start = "UFNAV\r\n\x1a";
/// Format 2 adds the navigation's waters at the end, and format 3 what kills and the scene's digest.
constexpr std::uint64_t format = 3;

void require(bool is_sound) {
  if (!is_sound) throw archive::Damaged();
}

constexpr Range in_reach{-archive::reach_m, archive::reach_m};

bool is_plane(const Plane& plane) {
  return Range{0.9, 1.1}.contains(glm::length(plane.normal)) && in_reach.contains(plane.offset);
}

bool is_floor(const Plane& plane, const Polygon& polygon) {
  return polygon.size() >= 3 && is_plane(plane) && plane.normal.y > 0 &&
         std::ranges::all_of(polygon, [&](const Vec3& corner) { return in_reach.contains(height_at(plane, corner)); });
}

void check(const Navigation& navigation) {
  for (const Patch& patch : navigation.patches) {
    require(is_floor(patch.floor, patch.polygon) && patch.kind <= Patch::Kind::abyss);
    require(patch.ceiling ? is_floor(patch.ceiling->flipped(), patch.polygon) : patch.headroom_m == infinity);
  }
  for (const Obstruction& obstruction : navigation.obstructions)
    require(obstruction.face.polygon.size() >= 3 && is_plane(obstruction.face.plane));
  for (const Gate& gate : navigation.gates) {
    for (const Polytope& leaf : gate.leaves) require(std::ranges::all_of(leaf.planes, is_plane));
  }
  for (const Polytope& volume : navigation.kill_volumes) require(std::ranges::all_of(volume.planes, is_plane));
  require(navigation.kill_height_m == -infinity || in_reach.contains(navigation.kill_height_m));
  for (const Face& water : navigation.waters) require(is_floor(water.plane, water.polygon));
  for (const OffMeshLink& link : navigation.links)
    require(link.kind <= LinkKind::custom && std::abs(link.gravity) < 1e6);
}

void check(const NavMesh& mesh, std::size_t gate_count) {
  validate(mesh.agent, "agent");
  const auto are_gates = [&](const std::vector<std::uint32_t>& gates) {
    return std::ranges::all_of(gates, [&](std::uint32_t gate) { return gate < gate_count; });
  };
  for (const NavPolygon& poly : mesh.polys) {
    require(is_floor(poly.floor, poly.polygon) && are_gates(poly.gates));
    for (const Portal& portal : poly.portals) {
      require(portal.beyond < mesh.polys.size() && portal.back < mesh.polys[portal.beyond].portals.size());
      const Portal& back = mesh.polys[portal.beyond].portals[portal.back];
      require(&mesh.polys[portal.beyond] != &poly && back.beyond < mesh.polys.size() &&
              &mesh.polys[back.beyond] == &poly && back.back == &portal - poly.portals.data());
    }
  }
  for (const Link& link : mesh.links) {
    require(link.kind <= LinkKind::custom && std::max(link.from.poly, link.to.poly) < mesh.polys.size() &&
            are_gates(link.gates));
  }
}

SavedNavigation read_saved(std::string_view bytes) {
  require(bytes.starts_with(file_start));
  Reader reader{bytes.substr(file_start.size())};
  const auto own_format = reader.next<std::uint64_t>();
  if (own_format > format) throw Error("", "the navigation file is of a later format", "update Underfoot");
  const auto size = reader.next<std::uint64_t>();
  const auto sum = reader.next<std::uint64_t>();
  require(size == reader.bytes.size() && sum == checksum(reader.bytes));

  SavedNavigation saved;
  Navigation navigation;
  reader(saved.space, navigation, saved.meshes);
  if (own_format >= 2) reader(navigation.waters);
  if (own_format >= 3) reader(navigation.kill_volumes, navigation.kill_height_m, saved.scene);
  if (own_format < 3 && !saved.space) saved.scene.emplace();
  require(!saved.space || Range{1, 1000}.contains(saved.space->units_per_m));
  check(navigation);
  for (const auto& mesh : saved.meshes) check(*mesh, navigation.gates.size());
  saved.navigation = std::make_shared<const Navigation>(std::move(navigation));
  return saved;
}

}  // namespace

bool is_nav_file(std::string_view bytes) { return bytes.starts_with(file_start.substr(0, 5)); }

std::string write_nav_file(const SavedNavigation& saved) {
  Writer body;
  const Navigation& navigation = *saved.navigation;
  body(saved.space, navigation, saved.meshes, navigation.waters, navigation.kill_volumes, navigation.kill_height_m,
       saved.scene);
  Writer head{std::string(file_start)};
  head(format, static_cast<std::uint64_t>(body.bytes.size()), checksum(body.bytes));
  return head.bytes + body.bytes;
}

SavedNavigation read_nav_file(std::string_view bytes) {
  if (!is_nav_file(bytes)) throw Error("", "the file is not saved navigation", "give one that Underfoot wrote");
  try {
    return read_saved(bytes);
  } catch (const archive::Damaged&) {
    throw Error("", "the navigation file is cut off or damaged", "build it again");
  }
}

}  // namespace underfoot
