#include "brush/compile.hpp"
#include "geometry/rooms.hpp"

namespace underfoot {
namespace {

bool is_drawn(TextureRole role) { return role == TextureRole::solid || role == TextureRole::liquid; }
bool is_drawn(const CompiledEntity& entity) {
  return entity.role == ClassRole::solid || entity.role == ClassRole::illusion || entity.moves();
}

/// Only what cannot be seen through hides the faces in it. A texture whose name begins with `{` has holes.
Boundary body_of(const CompiledEntity& entity, const CompiledBrush& brush) {
  const auto is_opaque = [](const BrushSide& side) {
    return side.role == TextureRole::hidden || (side.role == TextureRole::solid && !side.texture.starts_with('{'));
  };
  const bool hides = brush.role == TextureRole::solid && entity.role != ClassRole::illusion &&
                     std::ranges::all_of(brush.sides, is_opaque);
  const Boundary::Kind kind = hides ? Boundary::Kind::block : Boundary::Kind::skin;
  return {brush.is_air ? Boundary::Kind::room : kind,
          faces_behind(brush.polytope.planes, bounds_of(brush.polytope.points).grown(1))};
}

void add_curve(Mesh& mesh, const Mesh& curve) {
  append_shape(mesh, curve);
  mesh.normals.insert(mesh.normals.end(), curve.normals.begin(), curve.normals.end());
  mesh.uvs.insert(mesh.uvs.end(), curve.uvs.begin(), curve.uvs.end());
}

struct Drawer {
  const MapSpace& space;
  const TextureSizes& sizes;

  void add(const BrushSide& side, const Exposure& exposure, MapBody& body) const {
    if (!is_drawn(*side.role) || exposure.open.empty()) return;
    Mesh& mesh = body.meshes[side.texture];
    const Vec2 size = side.mapping.in_texels ? sizes(side.texture) : Vec2(1);
    for (const Polygon& polygon : exposure.open) {
      append_polygon(mesh, polygon);
      for (const Vec3& corner : polygon) {
        const Vec3 point = space.to_map(corner);
        mesh.normals.emplace_back(exposure.plane.normal);
        mesh.uvs.emplace_back(
            (Vec2(glm::dot(point, side.mapping.u), glm::dot(point, side.mapping.v)) + side.mapping.offset) / size);
      }
    }
  }
};

}  // namespace

std::vector<MapBody> bodies_of(const CompiledMap& map, const TextureSizes& sizes, unsigned threads,
                               Progress& progress) {
  const Drawer drawer{map.rules.space, sizes};
  std::vector<MapBody> bodies{{"world"}};
  // What stands still is cut as a whole, and each brush belongs to one of the bodies.
  struct Batch {
    std::vector<Boundary> shapes;
    std::vector<std::pair<const CompiledBrush*, std::size_t>> owners;
  };
  const auto draw = [&](const Batch& batch) {
    const std::vector<std::vector<Exposure>> exposures = expose(batch.shapes, threads, progress);
    for (std::size_t shape = 0; shape < exposures.size(); ++shape) {
      const auto& [brush, body] = batch.owners[shape];
      for (std::size_t side = 0; side < brush->sides.size(); ++side)
        drawer.add(brush->sides[side], exposures[shape][side], bodies[body]);
    }
  };
  Batch still;
  for (const CompiledEntity& entity : map.entities) {
    if (!is_drawn(entity) || (entity.brushes.empty() && entity.curves.empty())) continue;
    const bool is_apart = entity.moves() || entity.entity.is_set("no_step");
    if (is_apart) bodies.push_back({entity.name(), &entity});
    const std::size_t body = is_apart ? bodies.size() - 1 : 0;
    std::ranges::move(entity.solids(), std::back_inserter(bodies[body].solids));
    for (const CompiledCurve& curve : entity.curves) {
      if (is_drawn(curve.role)) add_curve(bodies[body].meshes[curve.texture], curve.mesh);
    }
    Batch moving;
    Batch& batch = entity.moves() ? moving : still;
    for (const CompiledBrush& brush : entity.brushes) {
      batch.shapes.push_back(body_of(entity, brush));
      batch.owners.emplace_back(&brush, body);
    }
    if (entity.moves()) draw(moving);
  }
  draw(still);
  for (MapBody& body : bodies) {
    for (auto& [texture, mesh] : body.meshes) add_tangents(mesh);
  }
  if (std::optional<Solid> rock = walls_of(map.rooms(), threads, progress))
    bodies[0].solids.push_back(std::move(*rock));
  return bodies;
}

}  // namespace underfoot
