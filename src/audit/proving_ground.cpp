#include "audit/proving_ground.hpp"

#include "audit/swimming.hpp"
#include "geometry/rooms.hpp"
#include "nav/ground_cover.hpp"

namespace underfoot {
namespace {

/// In single precision, a wider convex shape is too rough to walk on.
constexpr double widest_m = 256;

std::vector<Vec3> triangles_in(const std::vector<Face>& faces, const Rect& region) {
  std::vector<Plane> sides;
  add_sides(level_polygon(region, 0), sides);
  std::vector<Vec3> corners;
  for (const Face& face : faces) {
    Polygon part = face.polygon;
    for (const Plane& side : sides) clip(part, side);
    for (std::size_t last = 2; last < part.size(); ++last)
      corners.insert(corners.end(), {part[0], part[last - 1], part[last]});
  }
  return corners;
}

}  // namespace

ProvingGround::ProvingGround(TiledLevel level, const AgentProfile& agent) : level_(std::move(level)), body_(agent) {
  if (level_.grid != TileGrid()) return;
  NavScene whole = level_.scene_in(level_.bounds).scene;
  Progress unwatched;
  if (std::optional<Solid> rock = walls_of(whole.rooms, 1, unwatched)) whole.solids.push_back(std::move(*rock));
  index_.emplace(std::move(whole));
}

std::vector<ProvingGround::Shape> ProvingGround::shapes_in(const Rect& region) const {
  TileScene tile = index_ ? TileScene() : level_.scene_in(region);
  if (index_) index_->add_to(tile.scene, region);
  if (body_.profile.swims) add_swimming_ground(tile, region, body_);
  tile.water = nullptr;
  cover_ground(tile, region, region, {}, {}, {});
  std::vector<Shape> shapes{{triangles_in(tile.scene.ground, region)}};
  for (const Solid& solid : tile.scene.solids) {
    if (solid.nav_role == NavRole::ignore) continue;
    const auto* polytope = std::get_if<Polytope>(&solid.shape);
    const bool is_convex = polytope != nullptr && glm::length(bounds_of(polytope->points).size()) < widest_m;
    shapes.push_back({is_convex ? polytope->points : triangles_in(faces_of(triangles_of(solid)), region), is_convex,
                      solid.no_step.has(0) || solid.nav_role == NavRole::obstacle,
                      solid.nav_role == NavRole::walkable_top});
  }
  for (const auto& [mesh, role] : tile.scene.props) {
    if (role.value_or(NavRole::ignore) != NavRole::ignore)
      shapes.push_back(
          {triangles_in(faces_of(mesh), region), false, role == NavRole::obstacle, role == NavRole::walkable_top});
  }
  std::erase_if(shapes, [](const Shape& shape) { return shape.points.empty(); });
  return shapes;
}

}  // namespace underfoot
