#include "nav_values.hpp"

#include <map>
#include <numeric>

#include "geometry/triangle_surface.hpp"
#include "mesh_values.hpp"
#include "nav/weld.hpp"
#include "nav_drawing.hpp"
#include "world/map_marks.hpp"
#include "world/map_play.hpp"

namespace underfoot::godot {
namespace {

OffMeshLink link_from(const Value& entry) {
  const std::vector<Vec3> points = points_from(entry);
  return {static_cast<LinkKind>(std::clamp<std::int64_t>(entry["kind"].as_int(), 3, 7)),
          entry["name"].as_text(),
          {points[0], points[0]},
          points[1],
          entry["two_way"].as_bool(),
          points[2] - points[0],
          entry["gravity"].as_number()};
}

/// An area of triangles is entered only by touching one, so each is a volume of its own.
void add_kill_sheet(std::span<const Vec3> corners, std::vector<Polytope>& volumes) {
  for (std::size_t first = 0; first + 2 < corners.size(); first += 3) {
    const Polygon triangle{corners[first], corners[first + 1], corners[first + 2]};
    if (glm::length(area_vector(triangle)) < epsilon_m) continue;
    Polytope& volume = volumes.emplace_back(Polytope{triangle});
    for (const Vec3& corner : triangle) volume.points.push_back(corner + glm::normalize(area_vector(triangle)) * 0.01);
  }
}

Value regions_value(const WeldedMesh& welded) {
  struct Region {
    std::map<std::uint32_t, std::uint32_t> numbers;
    std::vector<Vec3> vertices;
    std::vector<std::vector<std::uint32_t>> polygons;
  };
  std::map<std::vector<std::uint32_t>, Region> regions;
  for (const WeldedMesh::Face& face : welded.faces) {
    Region& region = regions[face.gates];
    for (std::uint32_t& corner : region.polygons.emplace_back(face.corners)) {
      const auto [known, is_new] = region.numbers.try_emplace(corner, region.vertices.size());
      if (is_new) region.vertices.push_back(welded.vertices[corner]);
      corner = known->second;
    }
  }
  return Value::array(regions, [](const auto& entry) {
    return Value::dictionary({{"gates", ints_value(entry.first)},
                              {"vertices", points_value(entry.second.vertices)},
                              {"polygons", Value::array(entry.second.polygons, ints_value)}});
  });
}

Value link_value(const Link& link) {
  return Value::dictionary({{"kind", std::string(name_of(link.kind))},
                            {"name", link.name},
                            {"from", link.from.at},
                            {"to", link.to.at},
                            {"two_way", link.two_way},
                            {"arc", points_value(link.arc)},
                            {"gates", ints_value(link.gates)}});
}

}  // namespace

Vec3 scale_from(const Value& sources) {
  const Vec3 scale = sources["scale"].as_points()[0];
  for (int axis = 0; axis < 3; ++axis) require_within("the node's scale", scale[axis], {1e-3, 1e3});
  return scale;
}

Transform transform_from(const Value& entry) {
  const Value columns = entry["transform"];
  const std::span<const glm::vec3> four = columns.as_points();
  const Transform transform{Mat3(four[0], four[1], four[2]), four[3]};
  for (const glm::vec3& column : four)
    require_within(entry["name"].as_text(), glm::length(Vec3(column)), {0, world_limit_m});
  return transform;
}

std::vector<Vec3> points_from(const Value& entry) {
  const Value packed = entry["points"];
  const Transform transform = transform_from(entry);
  std::vector<Vec3> points;
  for (const glm::vec3& point : packed.as_points()) points.push_back(transform * Vec3(point));
  const auto is_far = [](const Vec3& point) { return !(glm::length(point) < world_limit_m); };
  if (std::ranges::any_of(points, is_far))
    throw Error(entry["name"].as_text(), "a point is past the world's limit, or is no number", "mend the shape");
  return points;
}

Mesh mesh_from(const Value& entry) {
  const std::vector<Vec3> points = points_from(entry);
  Mesh mesh{{points.begin(), points.end()}};
  mesh.indices.resize(points.size() / 3 * 3);
  std::iota(mesh.indices.begin(), mesh.indices.end(), 0);
  const Mat3 basis = transform_from(entry).basis;
  if (glm::dot(glm::cross(basis[0], basis[1]), basis[2]) > 0) mesh.indices = rewound(std::move(mesh.indices));
  return mesh;
}

AgentSet no_step_from(const Value& entry) { return {static_cast<std::uint64_t>(entry["no_step"].as_int())}; }

std::vector<Polytope> kill_volumes_from(const Value& sources) {
  std::vector<Polytope> volumes;
  for (const Value& entry : sources["kills"].items()) {
    if (entry["is_convex"].as_bool()) {
      volumes.push_back({points_from(entry)});
    } else {
      add_kill_sheet(points_from(entry), volumes);
    }
  }
  return volumes;
}

Solid solid_from(const Value& entry) {
  Solid solid{.no_step = no_step_from(entry),
              .nav_role = nav_role_named(entry["role"].as_text()).value_or(NavRole::both)};
  solid.name = entry["barrier"].as_text();
  solid.barrier = !solid.name.empty();
  if (entry["is_convex"].as_bool()) {
    solid.shape = Polytope{points_from(entry)};
  } else {
    solid.shape = std::make_shared<const TriangleSurface>(mesh_from(entry));
  }
  return solid;
}

CompiledMap map_from(const Value& source, const FileReader& files) {
  const double units = source["units_per_m"].as_number();
  return load_map(source["file"].as_text(),
                  {source["rules"].as_text(), units > 0 ? std::optional(units) : std::nullopt}, files);
}

NavScene nav_scene_from(const Value& sources, const FileReader& files, Warnings& warnings, PlayedMaps* played) {
  NavScene scene{.indoors = std::vector<Vec3>(), .kill_volumes = kill_volumes_from(sources)};
  for (const Value& entry : sources["solids"].items()) scene.solids.push_back(solid_from(entry));
  for (const Value& entry : sources["props"].items())
    scene.props.push_back({mesh_from(entry), nav_role_named(entry["role"].as_text())});
  for (const Value& entry : sources["links"].items()) {
    const OffMeshLink& link = scene.links.emplace_back(link_from(entry));
    if (entry["kind"].as_int() != static_cast<std::int64_t>(link.kind))
      warnings.push_back({"", link.name,
                          "its kind is no UnderfootLink.Kind, and is taken for " + std::string(name_of(link.kind)),
                          "choose one in the Inspector"});
    if (played != nullptr) played->play.add_ride(link);
  }
  for (const Value& entry : sources["gates"].items()) {
    Gate& gate = scene.gates.emplace_back(Gate{entry["name"].as_text()});
    for (const Value& leaf : entry["leaves"].items()) gate.leaves.push_back({points_from(leaf)});
  }
  for (const Value& entry : sources["maps"].items()) {
    const CompiledMap map = played != nullptr ? as_played(map_from(entry, files)) : map_from(entry, files);
    const std::string path = entry["file"].as_text();
    Warnings found = map.warnings;
    NavScene own = load_nav_scene(map, path, files, found);
    for (Solid& solid : own.solids) solid.no_step.bits |= no_step_from(entry).bits;
    for (Gate& gate : own.gates) gate.name = entry["gate_prefix"].as_text() + gate.name;
    mark_as_barrier(own, entry["barrier"].as_text());
    if (played != nullptr) {
      add_play(map, transform_from(entry), played->play, own);
      append(played->marks, marks_of_part(map), transform_from(entry));
    }
    append(scene, std::move(own), transform_from(entry));
    name_file(found, path);
    warnings.insert(warnings.end(), found.begin(), found.end());
  }
  if (sources["keep_outside"].as_bool()) scene.indoors.reset();
  return scene;
}

AgentProfile agent_from(const Value& profile) {
  const auto number = [&](const char* key) { return profile[key].as_number(); };
  AgentProfile agent{profile["name"].as_text(), number("radius_m"),        number("height_m"),
                     number("step_m"),          number("slope_deg"),       number("drop_m"),
                     number("jump_height_m"),   number("jump_distance_m"), number("ledge_m")};
  agent.air_jumps =
      static_cast<int>(std::clamp<std::int64_t>(profile.call("get", {"air_jumps", 0}).as_int(), -1, 1000));
  agent.air_control = profile.call("get", {"air_control", true}).as_bool();
  agent.crouch_height_m = profile.call("get", {"crouch_height_m", 0.0}).as_number();
  agent.grab_height_m = profile.call("get", {"grab_height_m", 0.0}).as_number();
  agent.swims = profile.call("get", {"swims", false}).as_bool();
  agent.flat_foot = profile.call("get", {"flat_foot", false}).as_bool();
  const Value costs = profile.call("get", {"costs", Value::dictionary()});
  for (const Value& name : costs.call("keys").items()) {
    const std::optional<Value> text = name.converted(GDEXTENSION_VARIANT_TYPE_STRING);
    const std::optional<Value> cost = costs.call("get", {name}).converted(GDEXTENSION_VARIANT_TYPE_FLOAT);
    if (!text || !cost)
      throw Error(place_of(agent) + ".costs", "an entry is no name with a number", R"(write such as {"mud": 3})");
    agent.costs[text->as_text()] = cost->as_number();
  }
  return agent;
}

Value agent_value(const AgentProfile& agent) {
  const Value costs = Value::dictionary();
  for (const auto& [name, cost] : agent.costs) costs.set(name, cost);
  return Value::dictionary({{"name", agent.name},
                            {"radius_m", agent.radius_m},
                            {"height_m", agent.height_m},
                            {"step_m", agent.step_m},
                            {"slope_deg", agent.slope_deg},
                            {"drop_m", agent.drop_m},
                            {"jump_height_m", agent.jump_height_m},
                            {"jump_distance_m", agent.jump_distance_m},
                            {"ledge_m", agent.ledge_m},
                            {"air_jumps", agent.air_jumps},
                            {"air_control", agent.air_control},
                            {"crouch_height_m", agent.crouch_height_m},
                            {"grab_height_m", agent.grab_height_m},
                            {"swims", agent.swims},
                            {"flat_foot", agent.flat_foot},
                            {"costs", costs}});
}

Value path_value(const Path& path) {
  const Value links = Value::array(path.links, [](const Path::Leg& leg) {
    return Value::dictionary(
        {{"kind", std::string(name_of(leg.kind))}, {"name", leg.name}, {"first", leg.first}, {"last", leg.last}});
  });
  return Value::dictionary({{"found", path.outcome == Path::Outcome::found},
                            {"partial", path.is_partial()},
                            {"reason", std::string(reason_of(path.outcome))},
                            {"points", points_value(path.points)},
                            {"length_m", path.length_m},
                            {"links", links}});
}

Value server_value(const NavMesh& mesh) {
  const WeldedMesh welded = weld(mesh);
  return Value::dictionary({{"regions", regions_value(welded)}, {"links", Value::array(welded.links, link_value)}});
}

Value nav_mesh_value(const NavMesh& mesh) {
  NavDrawing drawing;
  drawing.add(mesh, nullptr);
  return drawing.value().call("merged", {server_value(mesh)});
}

}  // namespace underfoot::godot
