#include "nav/facets.hpp"

#include <atomic>

#include "geometry/plan.hpp"
#include "underfoot/base/parallel.hpp"

namespace underfoot {
namespace {

struct Shape {
  Boundary body;
  bool two_sided = false;
};

/// Over a closed surface the areas cancel, and their moments give the same volume along every axis. Unlike matching
/// edges, that holds with T-junctions and unwelded seams too.
bool is_closed(const Mesh& mesh) {
  const Box bounds = bounds_of(mesh);
  Vec3 sum(0);
  Mat3 moments(0);
  double area = 0;
  for (std::size_t triangle = 0; triangle < mesh.triangle_count(); ++triangle) {
    const Vec3 vector = mesh.face_normal(triangle) / 2.0;
    const Vec3 centre =
        (mesh.corner(triangle, 0) + mesh.corner(triangle, 1) + mesh.corner(triangle, 2)) / 3.0 - bounds.centre();
    sum += vector;
    area += glm::length(vector);
    for (int axis = 0; axis < 3; ++axis) moments[axis] += vector * centre[axis];
  }
  const double volume = moments[0][0];
  const Mat3 excess = moments - Mat3(volume);
  const double error = glm::length(excess[0]) + glm::length(excess[1]) + glm::length(excess[2]);
  return glm::length(sum) < area * 1e-4 && error < std::abs(volume) * 1e-3 && std::abs(volume) > area * epsilon_m;
}

bool is_convex(const std::vector<Face>& faces) {
  return faces.size() <= 256 && std::ranges::all_of(faces, [&](const Face& face) {
           return std::ranges::all_of(faces, [&](const Face& other) {
             const Side side = side_of(other.polygon, face.plane);
             return side == Side::back || side == Side::in_plane;
           });
         });
}

Shape shape_of(const Mesh& mesh) {
  Shape shape{{Boundary::Kind::skin, faces_of(mesh)}};
  shape.two_sided = !is_closed(mesh);
  if (!shape.two_sided && is_convex(shape.body.faces)) shape.body.kind = Boundary::Kind::block;
  return shape;
}

Shape shape_of(const Solid& solid) {
  const auto* polytope = std::get_if<Polytope>(&solid.shape);
  return polytope != nullptr ? Shape{{Boundary::Kind::block, faces_of(*polytope)}} : shape_of(triangles_of(solid));
}

void require_in_world(const Box& bounds) {
  for (int axis = 0; axis < 3; ++axis)
    require_within("a solid's extent", Range{bounds.min[axis], bounds.max[axis]}, {-world_limit_m, world_limit_m});
}

/// The body of the scene's solid, prop, room or ground of that index, counting in this order, and what its facets will
/// say.
Boundary body_of(const NavScene& scene, std::size_t index, std::size_t agent, Facet& common) {
  const std::size_t first_room = scene.solids.size() + scene.props.size();
  Shape shape;
  common.body = static_cast<std::uint32_t>(index);
  if (index < scene.solids.size()) {
    const Solid& solid = scene.solids[index];
    common.role = solid.nav_role;
    common.obstruction.no_step = solid.no_step.has(agent);
    if (common.role != NavRole::ignore) shape = shape_of(solid);
  } else if (index < first_room) {
    const Prop& prop = scene.props[index - scene.solids.size()];
    common.role = prop.role.value_or(NavRole::ignore);
    if (common.role != NavRole::ignore) shape = shape_of(prop.mesh);
  } else if (index < first_room + scene.rooms.size()) {
    shape.body = {Boundary::Kind::room, faces_of(scene.rooms[index - first_room])};
  } else {
    shape.body = {Boundary::Kind::skin, scene.ground};
  }
  if (common.role == NavRole::walkable_top) shape.body.kind = Boundary::Kind::skin;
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

void add_shell(Boundary& body, Facet facet, std::vector<Facet>& facets) {
  if (body.kind != Boundary::Kind::skin || facet.obstruction.two_sided || facet.role == NavRole::walkable_top) return;
  facet.is_shell = true;
  for (Face& face : body.faces) {
    facets.push_back(facet);
    facets.back().obstruction.face = std::move(face);
  }
}

}  // namespace

bool is_upright(const Polygon& polygon) { return plan_width(polygon) < 2 * seam_m; }

std::vector<Facet> facets_of(const NavScene& scene, std::size_t agent, unsigned threads, Progress& progress) {
  for (const Box& bounds : obstruction_bounds(scene)) require_in_world(bounds);
  const std::size_t shapes = scene.solids.size() + scene.props.size() + scene.rooms.size();
  std::vector<Boundary> bodies(shapes + (scene.ground.empty() ? 0 : 1));
  std::vector<Facet> commons(bodies.size());
  progress.begin("reading solids", bodies.size());
  std::atomic<std::size_t> count = 0;
  parallel_for(bodies.size(), threads, [&](std::size_t index) {
    bodies[index] = body_of(scene, index, agent, commons[index]);
    require_few_faces(static_cast<double>(count += bodies[index].faces.size()));
    progress.step();
  });

  std::vector<std::vector<Exposure>> exposures = expose(bodies, threads, progress);
  std::vector<Facet> facets;
  for (std::size_t body = 0; body < shapes && bodies.size() > 1; ++body) add_shell(bodies[body], commons[body], facets);
  bodies = {};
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
