#include "world/map_scene.hpp"

#include "nav/navigation.hpp"
#include "underfoot/base/names.hpp"
#include "world/map_marks.hpp"

namespace underfoot {
namespace {

constexpr Vec3 up{0, 1, 0};

/// Counts the props' faces from each model once, before it is copied for every prop that shows it.
void require_few_prop_faces(const CompiledMap& map, const PropMeshes& prop_meshes) {
  std::map<std::string, std::vector<const Entity*>> uses;
  for (const CompiledEntity& compiled : map.entities) {
    if (is_prop(compiled) &&
        nav_role_named(compiled.entity.text("nav_role")).value_or(NavRole::ignore) != NavRole::ignore)
      uses[compiled.entity.text("model")].push_back(&compiled.entity);
  }
  const auto total = [&](const auto& count_of) {
    std::size_t sum = 0;
    for (const auto& [model, props] : uses) sum += props.size() * count_of(prop_meshes(*props[0]).value_or(Mesh{}));
    return static_cast<double>(sum);
  };
  // Triangles of one plane make one face, but are far quicker to count.
  if (total([](const Mesh& mesh) { return mesh.triangle_count(); }) > nav_limit_faces)
    require_few_faces(total([](const Mesh& mesh) { return faces_of(mesh).size(); }));
}

class Gatherer {
 public:
  Gatherer(const CompiledMap& map, const PropMeshes& prop_meshes, Warnings& warnings)
      : map_(map), space_(map.rules.space), prop_meshes_(prop_meshes), warnings_(warnings) {
    for (const CompiledEntity& compiled : map.entities) {
      const std::optional<Vec3> origin = compiled.entity.vector("origin");
      if (origin) targets_.try_emplace(lower_case(compiled.entity.text("targetname")), space_.to_world(*origin));
    }
    targets_.erase("");
  }

  NavScene gather() && {
    scene_.rooms = map_.rooms();
    std::vector<Vec3> starts;
    std::vector<Vec3> others;
    for (const CompiledEntity& compiled : map_.entities) {
      add(compiled);
      const std::optional<Vec3> origin = compiled.entity.vector("origin");
      if (origin && compiled.brushes.empty())
        (compiled.role == ClassRole::start ? starts : others).push_back(space_.to_world(*origin) + up * 0.01);
    }
    for (const OffMeshLink& link : scene_.links) {
      if (link.kind == LinkKind::teleporter && !starts.empty()) starts.push_back(link.to + up * 0.01);
    }
    if (!map_.rules.keep_outside) scene_.indoors = starts.empty() ? others : starts;
    return std::move(scene_);
  }

 private:
  void add(const CompiledEntity& compiled) {
    if (is_prop(compiled)) add_prop(compiled.entity);
    if (compiled.role == ClassRole::solid) std::ranges::move(compiled.solids(), std::back_inserter(scene_.solids));
    if (compiled.role == ClassRole::link) add_link(compiled);
    if (compiled.role == ClassRole::teleporter) add_teleporter(compiled);
    if (compiled.brushes.empty()) return;
    if (compiled.role == ClassRole::door) add_door(compiled);
    if (compiled.role == ClassRole::lift && !map_.is_played) add_lift(compiled, space_, scene_);
    if (compiled.role == ClassRole::jump_pad) add_jump_pad(compiled);
    if (compiled.role == ClassRole::ladder) add_ladder(compiled.name(), compiled.bounds());
    for (const CompiledBrush& brush : compiled.brushes) {
      const bool is_climbed =
          brush.role == TextureRole::ladder || std::ranges::any_of(brush.sides, &BrushSide::is_climbed);
      if (is_climbed && compiled.role == ClassRole::solid)
        add_ladder(compiled.name(), bounds_of(brush.polytope.points));
    }
  }

  void warn(const Entity& entity, const std::string& problem, const std::string& remedy) {
    warnings_.push_back({"", at_line(entity.line), "the " + entity.class_name() + " " + problem, remedy});
  }

  std::optional<Vec3> target_of(const Entity& entity) {
    const auto found = targets_.find(lower_case(entity.text("target")));
    if (found != targets_.end()) return found->second;
    warn(entity, "leads nowhere, as no point entity is named \"" + entity.text("target") + "\"",
         "set its target to one's targetname");
    return std::nullopt;
  }

  void add_prop(const Entity& entity) {
    Prop& prop = scene_.props.emplace_back(Prop{{}, nav_role_named(entity.text("nav_role"))});
    if (!prop.role && !entity.text("nav_role").empty())
      warn(entity, "is ignored, as \"" + entity.text("nav_role") + "\" is no nav_role",
           "use ignore, obstacle, walkable_top or both");
    if (prop.role.value_or(NavRole::ignore) == NavRole::ignore) return;
    std::optional<Mesh> mesh = prop_meshes_(entity);
    const std::optional<Vec3> mins = entity.vector("mins");
    const std::optional<Vec3> maxs = entity.vector("maxs");
    if (!mesh && mins && maxs) {
      const Box box{space_.to_world(*mins), space_.to_world(*maxs)};
      mesh = triangles_of({transformed(box_polytope(box.size()), {.origin = box.centre()})});
    }
    if (mesh) prop.mesh = transformed(std::move(*mesh), transform_of(entity, space_));
    if (!mesh)
      warn(entity, "is left out, as \"" + entity.text("model") + "\" is no glTF file that can be read",
           "name one, or give the entity mins and maxs");
  }

  void add_link(const CompiledEntity& compiled) {
    const Vec3 from = transform_of(compiled.entity, space_).origin;
    const std::optional<Vec3> to = target_of(compiled.entity);
    const LinkKind kind = lower_case(compiled.entity.text("kind")) == "ladder" ? LinkKind::ladder : LinkKind::custom;
    if (to) scene_.links.push_back({kind, compiled.name(), {from, from}, *to, !compiled.entity.is_set("one_way")});
  }

  /// One that is a point is a small pad, as in Quake 2.
  void add_teleporter(const CompiledEntity& compiled) {
    const std::optional<Vec3> origin = compiled.entity.vector("origin");
    if (compiled.brushes.empty() && !origin) return;
    const Box from = origin && compiled.brushes.empty()
                         ? Box{space_.to_world(*origin + Vec3(-8, -8, 8)), space_.to_world(*origin + Vec3(8, 8, 24))}
                         : compiled.bounds();
    if (const std::optional<Vec3> to = target_of(compiled.entity))
      scene_.links.push_back({LinkKind::teleporter, compiled.name(), from, *to});
  }

  void add_door(const CompiledEntity& compiled) {
    Gate& gate = scene_.gates.emplace_back(Gate{compiled.name()});
    for (const Solid& solid : compiled.solids()) {
      if (const auto* leaf = std::get_if<Polytope>(&solid.shape)) gate.leaves.push_back(*leaf);
    }
  }

  /// Quake 3 throws a body so that its target is the top of its flight. Quake pushes it along the entity's angles.
  void add_jump_pad(const CompiledEntity& compiled) {
    const Entity& entity = compiled.entity;
    OffMeshLink pad{.kind = LinkKind::jump_pad,
                    .name = compiled.name(),
                    .from = compiled.bounds(),
                    .gravity = map_.rules.gravity / space_.units_per_m};
    if (entity.text("target").empty()) {
      const Vec3 direction = glm::normalize(transform_of(entity, space_).basis[2]);
      pad.velocity =
          direction * (std::clamp(entity.number("speed").value_or(1000) * 10, -2000.0, 2000.0) / space_.units_per_m);
      pad.is_steady = true;
    } else {
      const std::optional<Vec3> top = target_of(entity);
      if (!top) return;
      const Vec3 way = *top - pad.from.centre();
      const double seconds = std::sqrt(2 * std::max(way.y, 0.01) / pad.gravity);
      pad.velocity = {way.x / seconds, pad.gravity * seconds, way.z / seconds};
    }
    scene_.links.push_back(std::move(pad));
  }

  void add_ladder(const std::string& name, const Box& bounds) {
    scene_.links.push_back({LinkKind::ladder, name, bounds, bounds.centre(), true});
  }

  const CompiledMap& map_;
  const MapSpace& space_;
  const PropMeshes& prop_meshes_;
  Warnings& warnings_;
  std::map<std::string, Vec3> targets_;
  NavScene scene_;
};

}  // namespace

bool is_prop(const CompiledEntity& entity) {
  const std::string model = entity.entity.text("model");
  return entity.brushes.empty() && entity.curves.empty() && !model.empty() && !model.starts_with('*');
}

double lift_travel_m(const CompiledEntity& lift, const MapSpace& space) {
  const double given = lift.entity.number("height").value_or(0);
  const double own = lift.bounds().size().y * space.units_per_m - lift.entity.number("lip").value_or(8);
  return std::clamp(given != 0 ? given : own, -map_limit_units, map_limit_units) / space.units_per_m;
}

void add_lift(const CompiledEntity& compiled, const MapSpace& space, NavScene& scene) {
  const Box bounds = compiled.bounds();
  const double travel = lift_travel_m(compiled, space);
  Mesh deck;
  Vec3 middle(0);
  double widest = 0;
  for (const Solid& solid : compiled.solids()) {
    const auto* part = std::get_if<Polytope>(&solid.shape);
    if (part == nullptr) continue;
    append_shape(deck, triangles_of(solid));
    for (const Face& face : faces_of(*part)) {
      // The higher of two decks that are as wide.
      const double area = area_vector(face.polygon).y * (1 + 1e-3 * (face.polygon[0].y - bounds.min.y));
      if (area > widest) middle = middle_of(face.polygon);
      widest = std::max(widest, area);
    }
  }
  const Vec3 bottom = middle - up * travel;
  scene.props.push_back({transformed(deck, {.origin = -up * travel}), NavRole::walkable_top});
  scene.props.push_back({std::move(deck), NavRole::walkable_top});
  scene.links.push_back({LinkKind::lift, compiled.name(), {bottom, bottom}, middle, true});
}

NavScene nav_scene_of(const CompiledMap& map, const PropMeshes& prop_meshes, Warnings& warnings) {
  require_few_prop_faces(map, prop_meshes);
  NavScene scene = Gatherer(map, prop_meshes, warnings).gather();
  scene.kill_volumes = marks_of_part(map).kill_volumes;
  return scene;
}

}  // namespace underfoot
