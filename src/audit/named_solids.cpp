#include "audit/named_solids.hpp"

#include <algorithm>

#include "geometry/plan.hpp"

namespace underfoot {

NamedSolids::NamedSolids(std::span<const Solid> solids) {
  std::vector<Box> boxes;
  std::vector<Box> top_boxes;
  for (const Solid& solid : solids) {
    if (solid.name.empty() && !solid.barrier) continue;
    const auto* polytope = std::get_if<Polytope>(&solid.shape);
    const Box box = polytope != nullptr ? bounds_of(polytope->points) : bounds_of(triangles_of(solid));
    if (box.is_empty()) continue;
    named_.push_back(&solid);
    boxes.push_back(box);
    if (!solid.barrier) continue;
    for (Face& face : polytope != nullptr ? faces_of(*polytope) : faces_of(triangles_of(solid))) {
      // A sheet can be stood on from either side.
      if ((polytope != nullptr ? face.plane.normal.y : std::abs(face.plane.normal.y)) < 0.01) continue;
      top_boxes.push_back(bounds_of(face.polygon));
      tops_.emplace_back(&solid, std::move(face));
    }
  }
  named_tree_ = BoxTree(boxes);
  top_tree_ = BoxTree(top_boxes);
}

std::string NamedSolids::name_near(const Vec3& point, double reach_m) const {
  const auto is_beyond = [&](const Plane& plane) { return plane.distance_to(point) > reach_m; };
  for (const std::uint32_t index : named_tree_.touching(Box{point, point}.grown(reach_m))) {
    const auto* polytope = std::get_if<Polytope>(&named_[index]->shape);
    if (polytope == nullptr || std::ranges::none_of(polytope->planes, is_beyond)) return named_[index]->name;
  }
  return "";
}

std::vector<NamedSolids::Footing> NamedSolids::barriers_under(const NavPolygon& poly) const {
  std::vector<Footing> footings;
  if (tops_.empty() || poly.is_draped) return footings;
  std::vector<Plane> sides;
  for (const std::uint32_t index : top_tree_.touching(bounds_of(poly.polygon).grown(seam_m))) {
    const auto& [barrier, face] = tops_[index];
    Polygon part = poly.polygon;
    sides.clear();
    add_sides(face.polygon, sides);
    for (const Plane& side : sides) clip(part, side);
    if (!part.empty() && plan_width(part) > seam_m && side_of(part, face.plane, 2 * seam_m) == Side::in_plane)
      footings.push_back({barrier, std::move(part)});
  }
  return footings;
}

}  // namespace underfoot
