// The lower envelope of the faces over a floor. It looks up a storey at a time, so a tower costs no more than its
// floors.
#include "nav/measure.hpp"

#include <utility>

#include "geometry/divide.hpp"
#include "geometry/plan.hpp"

namespace underfoot {

Patch::Kind kind_of_patch_on(const Facet& facet) {
  static const double least_up = sin_cos_deg(ground_limit_deg).cos - 1e-6;
  const bool is_ground = facet.role != NavRole::obstacle && facet.obstruction.face.plane.normal.y >= least_up;
  return is_ground ? Patch::Kind::ground : Patch::Kind::slope;
}

void set_headroom(Patch& patch) {
  patch.headroom_m = infinity;
  if (!patch.ceiling) return;
  for (const Vec3& corner : patch.polygon)
    patch.headroom_m = std::min(patch.headroom_m, height_at(*patch.ceiling, corner) - corner.y);
  if (patch.headroom_m < epsilon_m) patch.headroom_m = 0;
}

Measurer::Measurer(std::span<const Facet> facets) : facets_(facets) {
  std::vector<Box> roof_boxes;
  std::vector<Box> shell_boxes;
  boxes_.reserve(facets.size());
  for (std::uint32_t index = 0; index < facets.size(); ++index) {
    const Polygon& polygon = facets[index].obstruction.face.polygon;
    bounds_.include(boxes_.emplace_back(bounds_of(polygon)));
    if (facets[index].is_shell) {
      if (shells_.empty() || shells_.back() != facets[index].body) shells_.push_back(facets[index].body);
      shell_boxes.resize(shells_.size());
      shell_boxes.back().include(boxes_.back());
    }
    if (facets[index].is_covered || is_upright(polygon)) continue;
    roofs_.push_back(index);
    roof_boxes.push_back(boxes_.back());
  }
  tree_ = BoxTree(roof_boxes);
  shell_tree_ = BoxTree(shell_boxes);
}

std::vector<Patch> Measurer::patches_of(std::uint32_t facet) const {
  const Obstruction& obstruction = facets_[facet].obstruction;
  return measure({obstruction.face.plane, facet, boxes_[facet].max.y}, obstruction.face.polygon,
                 {.kind = kind_of_patch_on(facets_[facet]), .no_step = obstruction.no_step});
}

std::vector<Patch> Measurer::abyss(const std::optional<std::vector<Rect>>& chasms) const {
  if (bounds_.is_empty()) return {};
  const Box box = bounds_.grown(1);
  const double y = box.min.y - 2000;
  std::vector<Patch> patches;
  for (const Rect& chasm : chasms.value_or(std::vector{plan_of(box)})) {
    std::ranges::move(measure({{upward, y}, none, box.min.y}, level_polygon(chasm, y), {.kind = Patch::Kind::abyss}),
                      std::back_inserter(patches));
  }
  return patches;
}

std::vector<Patch> Measurer::measure(const Floor& floor, const Polygon& polygon, Patch common) const {
  std::vector<Piece> pieces;
  look_up(floor, {polygon}, {-infinity, floor.top + 3}, pieces);
  keep_out_of_shells(floor, pieces);
  std::vector<Patch> patches;
  common.floor = floor.plane;
  for (Piece& piece : pieces) {
    common.ceiling.reset();
    if (piece.ceiling != none) {
      const Facet& above = facets_[piece.ceiling];
      const Plane& plane = plane_of(piece.ceiling);
      const bool is_twin = side_of(piece.polygon, plane) == Side::in_plane;
      const bool is_buried = plane.normal.y > 0 && (is_twin || !above.obstruction.two_sided);
      if (is_buried || above.role == NavRole::walkable_top) continue;
      common.ceiling = plane.normal.y > 0 ? plane.flipped() : plane;
    }
    patches.push_back(common);
    patches.back().polygon = std::move(piece.polygon);
  }
  return patches;
}

/// A floor is inside a closed mesh if it sees the back of it. Where something else in the mesh hides that, or the
/// mesh's top is buried, this looks again at the mesh alone.
void Measurer::keep_out_of_shells(const Floor& floor, std::vector<Piece>& pieces) const {
  Box bounds;
  for (const Piece& piece : pieces) bounds.include(bounds_of(piece.polygon));
  for (const std::uint32_t shell : shell_tree_.touching(bounds)) {
    Floor alone = floor;
    alone.shell = shells_[shell];
    for (Piece& piece : std::exchange(pieces, {})) {
      std::vector<Piece> parts;
      if (piece.ceiling != none && facets_[piece.ceiling].body != alone.shell)
        look_up(alone, {piece.polygon}, {-infinity, floor.top + 3}, parts);
      const bool is_partly_inside = std::erase_if(parts, [&](const Piece& part) {
                                      return part.ceiling != none && plane_of(part.ceiling).normal.y > 0;
                                    }) > 0;
      for (std::size_t part = 0; is_partly_inside && part < parts.size(); ++part)
        pieces.push_back({std::move(parts[part].polygon), piece.ceiling});
      if (!is_partly_inside) pieces.push_back(std::move(piece));
    }
  }
}

bool Measurer::can_roof(const Floor& floor, std::uint32_t facet) const {
  if (floor.shell != none || facets_[facet].is_shell) {
    if (!facets_[facet].is_shell || facets_[facet].body != floor.shell) return false;
    const Side side = side_of(facets_[facet].obstruction.face.polygon, floor.plane);
    return side == Side::front || side == Side::both;
  }
  if (facet == floor.facet) return false;
  // A walkable top takes no headroom. It only hides the lower faces of its own mesh.
  if (facets_[facet].role == NavRole::walkable_top &&
      (floor.facet == none || facets_[facet].body != facets_[floor.facet].body))
    return false;
  const Side side = side_of(facets_[facet].obstruction.face.polygon, floor.plane);
  // Of two floors in one plane, the earlier is ground.
  if (side == Side::in_plane)
    return plane_of(facet).normal.y < 0 || facet < floor.facet || facets_[floor.facet].role == NavRole::walkable_top;
  return side != Side::back;
}

void Measurer::look_up(const Floor& floor, Piece piece, const Range& heights, std::vector<Piece>& done) const {
  Box region = widened(bounds_of(piece.polygon), -epsilon_m);
  region.min.y = std::max(region.min.y - epsilon_m, heights.low);
  region.max.y = heights.high;
  std::vector<std::uint32_t> near;
  tree_.for_each_touching(region, [&](std::uint32_t item) {
    if (boxes_[roofs_[item]].min.y > heights.low && can_roof(floor, roofs_[item])) near.push_back(roofs_[item]);
  });
  std::ranges::sort(near, {}, [&](std::uint32_t facet) { return std::pair(boxes_[facet].min.y, facet); });
  divide_among(std::move(piece.polygon), near, boxes_, true, [&](Polygon part, std::span<const std::uint32_t> facets) {
    std::vector<Piece> pieces;
    pieces.push_back({std::move(part), piece.ceiling});
    for (const std::uint32_t facet : facets) roof(floor, facet, pieces);
    for (Piece& one : pieces) {
      const bool is_settled =
          heights.high >= bounds_.max.y || (one.ceiling != none && boxes_[one.ceiling].max.y <= heights.high);
      if (is_settled) {
        done.push_back(std::move(one));
      } else {
        look_up(floor, std::move(one), {heights.high, heights.high + 2 * (heights.high - floor.top)}, done);
      }
    }
  });
}

void Measurer::roof(const Floor& floor, std::uint32_t facet, std::vector<Piece>& pieces) const {
  std::vector<Plane> planes;
  std::vector<Polygon> outside;
  const Box reach = stretched(widened(boxes_[facet], -epsilon_m), infinity, epsilon_m);
  for (std::size_t index = 0, count = pieces.size(); index < count; ++index) {
    const std::uint32_t ceiling = pieces[index].ceiling;
    if (ceiling != none && boxes_[ceiling].max.y < boxes_[facet].min.y) continue;
    if (!reach.touches(bounds_of(pieces[index].polygon))) continue;
    if (planes.empty()) {
      add_sides(facets_[facet].obstruction.face.polygon, planes);
      planes.push_back(where_under(floor.plane, plane_of(facet)));
      planes.emplace_back();
    }
    planes.back() = ceiling == none ? Plane{Vec3(0), 1} : where_under(plane_of(facet), plane_of(ceiling));
    // Where one mesh stands on another, the top of the lower is what is seen from inside it.
    if (side_of(pieces[index].polygon, planes.back()) == Side::in_plane && plane_of(facet).normal.y < 0) continue;
    outside.clear();
    Polygon under = carve(pieces[index].polygon, planes, outside);
    if (under.empty()) continue;
    pieces[index] = {std::move(under), facet};
    for (Polygon& rest : outside) pieces.push_back({std::move(rest), ceiling});
  }
}

}  // namespace underfoot
