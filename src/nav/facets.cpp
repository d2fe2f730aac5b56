#include "nav/facets.hpp"

#include "nav/plan.hpp"
#include "underfoot/base/parallel.hpp"
#include "underfoot/geometry/heightfield.hpp"
#include "underfoot/geometry/triangle_surface.hpp"

namespace underfoot {
namespace {

struct Shape {
  Body body;
  bool two_sided = false;
};

bool is_closed(const std::vector<Face>& faces) {
  Vec3 sum(0);
  double area = 0;
  double volume = 0;
  for (const Face& face : faces) {
    const Vec3 vector = area_vector(face.polygon);
    sum += vector;
    area += glm::length(vector);
    volume += glm::dot(vector, face.polygon[0] - faces[0].polygon[0]) / 3;
  }
  return glm::length(sum) < area * 1e-5 && std::abs(volume) > area * hair_m;
}

bool is_convex(const std::vector<Face>& faces) {
  return faces.size() <= 256 && std::ranges::all_of(faces, [&](const Face& face) {
           return std::ranges::all_of(faces, [&](const Face& other) {
             const Side side = side_of(other.polygon, face.plane);
             return side == Side::back || side == Side::in_plane;
           });
         });
}

/// An open tube's areas cancel too, but its planes enclose more than its `bounds`.
bool is_capped(const std::vector<Face>& faces, const Box& bounds) {
  std::vector<Plane> planes;
  planes.reserve(faces.size());
  for (const Face& face : faces) planes.push_back(face.plane);
  return std::ranges::all_of(faces_behind(planes, bounds), [&](const Face& side) {
    return std::ranges::all_of(side.polygon, [&](const Vec3& corner) { return bounds.touches({corner, corner}); });
  });
}

struct ShapeOf {
  Shape operator()(const Polytope& polytope) const { return {{Body::Kind::block, faces_of(polytope)}}; }
  Shape operator()(const std::shared_ptr<const TriangleSurface>& surface) const { return (*this)(surface->mesh()); }

  Shape operator()(const Mesh& mesh) const {
    Shape shape{{Body::Kind::skin, faces_of(mesh)}};
    shape.two_sided = !is_closed(shape.body.faces);
    if (!shape.two_sided && is_convex(shape.body.faces) && is_capped(shape.body.faces, bounds_of(mesh).grown(0.01))) shape.body.kind = Body::Kind::block;
    return shape;
  }

  Shape operator()(const std::shared_ptr<const Heightfield>& field) const {
    Mesh mesh;
    const Grid<float>& heights = field->heights_m();
    require_at_most("", 2.0 * heights.columns * heights.rows, nav_limit_faces, "triangles in a heightfield");
    for (int row = 0; row < heights.rows; ++row) {
      for (int column = 0; column < heights.columns; ++column) {
        const bool is_hole = std::isnan(heights.at(column, row));
        mesh.positions.emplace_back(is_hole ? Vec3(0) : field->sample(column, row));
      }
    }
    const auto width = static_cast<std::uint32_t>(heights.columns);
    for (std::uint32_t at = 0; at + width < heights.values.size(); ++at) {
      if (at % width == width - 1) continue;
      for (const auto& corners : {std::array{at, at + width, at + 1}, std::array{at + 1, at + width, at + width + 1}}) {
        if (std::isnan(heights.values[corners[0]] + heights.values[corners[1]] + heights.values[corners[2]])) continue;
        mesh.indices.insert(mesh.indices.end(), corners.begin(), corners.end());
      }
    }
    return {{Body::Kind::skin, faces_of(mesh)}, true};
  }
};

void require_in_world(const Box& bounds) {
  for (int axis = 0; axis < 3; ++axis) require_within("a solid's extent", Range{bounds.min[axis], bounds.max[axis]}, {-world_limit_m, world_limit_m});
}

/// The body of the scene's solid, prop or room of that index, counting in this order, and what its facets will say.
Body body_of(const NavScene& scene, std::size_t index, Facet& common) {
  Shape shape;
  common.body = static_cast<std::uint32_t>(index);
  if (index < scene.solids.size()) {
    const Solid& solid = scene.solids[index];
    common.role = solid.nav_role;
    common.obstruction.no_step = solid.no_step;
    if (common.role != NavRole::ignore) shape = std::visit(ShapeOf(), solid.shape);
  } else if ((index -= scene.solids.size()) < scene.props.size()) {
    common.role = scene.props[index].role.value_or(NavRole::ignore);
    if (common.role != NavRole::ignore) shape = ShapeOf()(scene.props[index].mesh);
  } else {
    shape.body = {Body::Kind::room, faces_of(scene.rooms[index - scene.props.size()])};
  }
  if (common.role == NavRole::walkable_top) shape.body.kind = Body::Kind::skin;
  if (common.role == NavRole::obstacle) common.obstruction.no_step = true;
  common.obstruction.two_sided = shape.two_sided;
  return std::move(shape.body);
}

void add_facets(Exposure& exposure, Facet facet, std::vector<Facet>& facets) {
  const bool is_turned = facet.obstruction.two_sided && exposure.plane.normal.y < 0;
  facet.obstruction.face.plane = is_turned ? exposure.plane.flipped() : exposure.plane;
  const auto add = [&](Polygon& polygon) {
    if (is_turned) std::ranges::reverse(polygon);
    facets.push_back(facet);
    facets.back().obstruction.face.polygon = std::move(polygon);
  };
  std::ranges::for_each(exposure.open, add);
  facet.is_covered = true;
  if (exposure.plane.normal.y > 0.5 && !exposure.open.empty()) std::ranges::for_each(exposure.covered, add);
}

}  // namespace

bool is_upright(const Polygon& polygon) { return plan_width(polygon) < 2 * seam_m; }

std::vector<Facet> facets_of(const NavScene& scene, unsigned threads, Progress& progress) {
  for (const Box& bounds : obstruction_bounds(scene)) require_in_world(bounds);
  std::vector<Body> bodies(scene.solids.size() + scene.props.size() + scene.rooms.size());
  std::vector<Facet> commons(bodies.size());
  progress.begin("reading solids", bodies.size());
  parallel_for(bodies.size(), threads, [&](std::size_t index) {
    bodies[index] = body_of(scene, index, commons[index]);
    progress.step();
  });
  double count = 0;
  for (const Body& body : bodies) count += static_cast<double>(body.faces.size());
  require_at_most("", count, nav_limit_faces, "faces", "build the level in parts");

  std::vector<std::vector<Exposure>> exposures = expose(bodies, threads, progress);
  bodies = {};
  std::vector<Facet> facets;
  std::uint32_t face = 0;
  for (std::size_t body = 0; body < exposures.size(); ++body) {
    for (Exposure& exposure : exposures[body]) {
      commons[body].face = face++;
      add_facets(exposure, commons[body], facets);
    }
    exposures[body] = {};
  }
  return facets;
}

}  // namespace underfoot
