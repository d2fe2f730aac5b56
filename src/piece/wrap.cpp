#include "piece/wrap.hpp"

#include <fmt/core.h>

#include "geometry/decompose.hpp"
#include "geometry/simplify.hpp"
#include "piece/coarser_mesh.hpp"
#include "piece/levels.hpp"
#include "piece/trunk.hpp"
#include "underfoot/base/error.hpp"

namespace underfoot {
namespace {

/// Each level has about a quarter of the triangles of the one before, and may stray twice as far from the first.
Model make_level(const Model& first, std::size_t level, double size_m, bool has_leaves) {
  Model made;
  for (const Part& part : first.parts)
    made.parts.push_back({coarser_mesh(part.mesh, level, size_m, has_leaves), part.material});
  return made;
}

}  // namespace

std::vector<CollisionShape> fit_solids(const Mesh& shape, Fit fit) {
  const Box bounds = bounds_of(shape);
  if (fit == Fit::none || shape.indices.empty()) return {};
  if (fit == Fit::trunk) return trunk_solids(shape);
  std::vector<CollisionShape> shapes;
  const Vec3 size = bounds.size();
  if (std::min({size.x, size.y, size.z}) >= 0.01) {
    for (Polytope& hull : decompose(simplify(shape, 1000, glm::length(size) * 0.01), 12)) {
      for (Vec3& point : hull.points) point = tidy(point);
      shapes.push_back({.kind = CollisionShape::Kind::hull, .points = std::move(hull.points)});
    }
  }
  if (shapes.empty()) shapes.push_back({.size = tidy(glm::max(size, 0.01)), .at = tidy(bounds.centre())});
  return shapes;
}

WrappedPiece wrap(const std::vector<ModelNode>& nodes, const WrapSettings& settings) {
  require_within("scale", settings.scale, {1e-6, 1e6});
  std::vector<Model> levels = authored_levels(nodes);
  if (levels.empty()) throw Error("", "the model has no triangles", "export it with its meshes");

  const Mesh as_given = shape_of(levels.front());
  const Box given = bounds_of(as_given);
  const Vec3 size = given.size() * settings.scale;
  const double longest = std::max({size.x, size.y, size.z});
  if (!Range{0.001, piece_limit_m}.contains(longest)) {
    throw Error("", fmt::format("the model is {:g} m across, and a piece is 0.001 to {} m", longest, piece_limit_m),
                "choose a scale that brings it to metres");
  }
  const Vec2 middle = settings.fit == Fit::trunk ? trunk_foot(as_given) : flatten(given.centre());
  const Transform stand{Mat3(settings.scale), Vec3(middle.x, given.min.y, middle.y) * -settings.scale};
  for (Model& level : levels) {
    // Authors often lay their levels out in a row.
    const Vec3 apart = given.centre() - bounds_of(shape_of(level)).centre();
    const Transform gather{.origin = glm::length(apart) * settings.scale > longest / 2 ? apart : Vec3(0)};
    for (Part& part : level.parts) part.mesh = transformed(std::move(part.mesh), stand * gather);
  }
  const bool has_leaves =
      settings.fit == Fit::trunk || settings.sways || settings.class_name == "tree" || settings.class_name == "plant";
  while (levels.size() < settings.levels)
    levels.push_back(make_level(levels.front(), levels.size(), longest, has_leaves));

  const Mesh shape = shape_of(levels.front());
  Piece piece{.id = settings.id, .class_name = settings.class_name, .footprint_m = 0, .height_m = tidy(size.y)};
  for (const glm::vec3& position : shape.positions) {
    piece.footprint_m = std::max(piece.footprint_m, tidy(glm::length(flatten(position)) + 1e-4));
  }
  // What the author put below the origin was meant to be buried, unless the origin is simply the model's centre.
  piece.sink_m = tidy(std::clamp(-given.min.y * settings.scale, 0.0, size.y * 0.15));
  if (settings.fit == Fit::trunk) piece.up = Up::world;
  if (settings.sways) piece.sway = usual_sway(piece);
  piece.collision = fit_solids(shape, settings.fit);
  piece.levels.clear();
  for (Model& level : levels) {
    level.name = level_node_name(piece.id, piece.levels.size());
    piece.levels.push_back({level.name, triangle_count(level), piece.levels.empty()});
  }
  validate(piece);
  return {std::move(piece), std::move(levels)};
}

}  // namespace underfoot
