#include "brush/compile.hpp"

#include <array>
#include <unordered_map>
#include <utility>

#include "brush/curve_mesh.hpp"
#include "geometry/triangle_surface.hpp"

namespace underfoot {
namespace {

/// As many as a model or a navigation build takes. A patch of 1 MB can be 8 million.
constexpr double curves_limit_triangles = 2e7;

bool is_solid(TextureRole role) { return role != TextureRole::liquid && role != TextureRole::nothing; }

/// TrenchBroom keeps layers and groups as entities that their members name by id.
class Layers {
 public:
  explicit Layers(const std::vector<Entity>& entities) {
    std::unordered_map<std::string, std::vector<const Entity*>> members;
    std::vector<const Entity*> omitted;
    for (const Entity& entity : entities) {
      if (entity.is_set("_tb_layer_omit_from_export")) {
        omitted.push_back(&entity);
      } else if (entity.text("_tb_type") != "_tb_layer" && entity.class_name() != "worldspawn") {
        members[entity.text(entity.text("_tb_group").empty() ? "_tb_layer" : "_tb_group")].push_back(&entity);
      }
    }
    while (!omitted.empty()) {
      const Entity* entity = omitted.back();
      omitted.pop_back();
      omitted_.push_back(entity);
      // Worldspawn stands for the default layer, whose members name none.
      if (entity->text("_tb_id").empty() && entity->class_name() != "worldspawn") continue;
      for (const Entity* member : std::exchange(members[entity->text("_tb_id")], {})) omitted.push_back(member);
    }
    std::ranges::sort(omitted_);
  }

  [[nodiscard]] bool omit(const Entity& entity) const { return std::ranges::binary_search(omitted_, &entity); }

 private:
  std::vector<const Entity*> omitted_;
};

TextureRole role_of(const std::vector<BrushSide>& sides) {
  const auto has = [&](TextureRole role) { return std::ranges::count(sides, role, &BrushSide::role) > 0; };
  using enum TextureRole;
  for (const TextureRole role : {liquid, ladder, solid, nothing, clip}) {
    if (has(role)) return role;
  }
  return hidden;
}

class Compiler {
 public:
  explicit Compiler(CompiledMap& map) : map_(map) {}

  CompiledEntity compile(Entity entity, bool is_subtractive) {
    const std::string class_name = entity.class_name();
    CompiledEntity compiled{{entity.line, std::move(entity.properties)}, map_.rules.role_of_class(class_name)};
    for (Brush& brush : entity.brushes) {
      std::optional<CompiledBrush> made = compile(std::move(brush));
      if (!made) continue;
      const bool is_opaque = made->role == TextureRole::solid || made->role == TextureRole::hidden;
      made->is_air = is_subtractive && (class_name == "worldspawn" || class_name == "func_group") && is_opaque;
      compiled.brushes.push_back(std::move(*made));
    }
    for (const Curve& curve : entity.curves) {
      Mesh mesh = mesh_of(curve, map_.rules.space);
      if (!mesh.indices.empty())
        compiled.curves.push_back({curve.texture, role_of_texture(curve.texture, std::nullopt), std::move(mesh)});
    }
    return compiled;
  }

 private:
  TextureRole role_of_texture(const std::string& texture, std::optional<TextureRole> flags) {
    std::optional<TextureRole>& known = roles_[texture][flags ? static_cast<std::size_t>(*flags) + 1 : 0];
    if (!known) known = map_.rules.role_of_texture(texture, flags);
    return *known;
  }

  std::optional<CompiledBrush> compile(Brush brush) {
    const MapSpace& space = map_.rules.space;
    std::vector<Plane> planes;
    planes.reserve(brush.sides.size());
    for (const BrushSide& side : brush.sides)
      planes.push_back({MapSpace::turned(side.plane.normal), side.plane.offset / space.units_per_m});
    const Box world = Box{Vec3(0), Vec3(0)}.grown(map_limit_units / space.units_per_m);
    const std::vector<Face> faces = faces_behind(planes, world);
    CompiledBrush compiled;
    std::vector<Vec3>& points = compiled.polytope.points;
    for (std::size_t index = 0; index < faces.size(); ++index) {
      if (faces[index].polygon.empty()) continue;
      for (const Vec3& corner : faces[index].polygon) {
        const auto is_same = [&](const Vec3& point) { return glm::dot(point - corner, point - corner) < 1e-12; };
        if (std::ranges::none_of(points, is_same)) points.push_back(corner);
      }
      compiled.polytope.planes.push_back(planes[index]);
      BrushSide& side = compiled.sides.emplace_back(std::move(brush.sides[index]));
      side.role = role_of_texture(side.texture, side.role);
    }
    const auto is_flat = [&](const Plane& plane) { return side_of(points, plane) == Side::in_plane; };
    const bool is_empty = points.empty() || std::ranges::any_of(compiled.polytope.planes, is_flat);
    if (is_empty || !std::ranges::all_of(points, [&](const Vec3& point) { return world.touches({point, point}); })) {
      const std::string why =
          is_empty ? "its sides enclose nothing" : "it is open on one side, or reaches past 1,048,576 units";
      map_.warnings.push_back({"", at_line(brush.line), "a broken brush is skipped, as " + why, "mend or delete it"});
      return std::nullopt;
    }
    compiled.role = role_of(compiled.sides);
    return compiled;
  }

  CompiledMap& map_;
  std::unordered_map<std::string, std::array<std::optional<TextureRole>, 7>> roles_;
};

}  // namespace

Box CompiledEntity::bounds() const {
  Box bounds;
  for (const CompiledBrush& brush : brushes) bounds.include(bounds_of(brush.polytope.points));
  return bounds;
}

std::string CompiledEntity::name() const {
  const std::string given = entity.text("targetname");
  return given.empty() ? entity.class_name() + "_" + std::to_string(entity.line) : given;
}

std::vector<Solid> CompiledEntity::solids() const {
  std::vector<Solid> found;
  if (role != ClassRole::solid && !moves()) return found;
  const AgentSet no_step = AgentSet::all_if(entity.is_set("no_step"));
  for (const CompiledBrush& brush : brushes) {
    if (is_solid(brush.role) && !brush.is_air) found.push_back({brush.polytope, no_step});
  }
  for (const CompiledCurve& curve : curves) {
    if (is_solid(curve.role)) found.push_back({std::make_shared<const TriangleSurface>(curve.mesh), no_step});
  }
  for (Solid& solid : found) {
    solid.barrier = entity.is_set("barrier");
    if (solid.barrier) solid.name = name();
  }
  return found;
}

std::vector<Polytope> CompiledMap::rooms() const {
  std::vector<Polytope> found;
  for (const CompiledEntity& entity : entities) {
    for (const CompiledBrush& brush : entity.brushes) {
      if (brush.is_air) found.push_back(brush.polytope);
    }
  }
  return found;
}

CompiledMap compile_map(BrushMap map, MapRules rules) {
  rules.game = rules.game.value_or(map.game);
  CompiledMap compiled{std::move(rules), {}, std::move(map.warnings)};
  const bool is_subtractive = std::ranges::any_of(map.entities, [](const Entity& entity) {
    return entity.class_name() == "worldspawn" && entity.is_set("_subtractive");
  });
  const Layers layers(map.entities);
  std::vector<Entity*> kept;
  double triangles = 0;
  for (Entity& entity : map.entities) {
    if (layers.omit(entity) || (entity.spawnflags() & compiled.rules.skip_spawnflags) != 0) continue;
    kept.push_back(&entity);
    for (const Curve& curve : entity.curves) triangles += triangles_in(curve);
  }
  require_at_most("", triangles, curves_limit_triangles, "triangles of curved patches", "split the map");
  Compiler compiler(compiled);
  for (Entity* entity : kept) compiled.entities.push_back(compiler.compile(std::move(*entity), is_subtractive));
  if (is_subtractive && compiled.rooms().empty())
    throw Error("worldspawn", "the map is subtractive and has no air", "give worldspawn a brush");
  return compiled;
}

}  // namespace underfoot
