#include "audited_scene.hpp"

#include <algorithm>

#include "geometry/boundary.hpp"
#include "host.hpp"
#include "pipeline/level_file.hpp"

namespace underfoot::godot {
namespace {

/// A node with no shape says where a coin is, and not how large.
constexpr double pickup_reach_m = 0.3;

Mark mark_from(const Value& entry) {
  const Box box = bounds_of(points_from(entry));
  if (!entry["hangs"].as_bool()) return {entry["name"].as_text(), box.centre()};
  return Mark::round(entry["name"].as_text(), box.min == box.max ? box.grown(pickup_reach_m) : box,
                     Mark::Contact::hangs);
}

Mechanism mechanism_from(const Value& entry) {
  Mechanism made{entry["kind"].as_text() == "key" ? Mechanism::Kind::key : Mechanism::Kind::lock, mark_from(entry)};
  for (const Value& need : entry["needs"].items()) made.needs.push_back(need.as_text());
  made.count = static_cast<std::uint32_t>(std::clamp<std::int64_t>(entry["count"].as_int(), 0, 1'000'000));
  for (const Value& leaf : entry["leaves"].items())
    made.leaves.push_back(transformed(Polytope{points_from(leaf)}, {.origin = -made.mark.at}));
  return made;
}

/// The scene's own marks outrank those of its world, and those its maps'.
Marks marks_from(const Value& sources, const Marks& of_world, const Marks& of_maps) {
  Marks marks{.kill_volumes = kill_volumes_from(sources)};
  for (const Value& entry : sources["marks"].items()) {
    const std::string kind = entry["kind"].as_text();
    if (kind == "start") append(marks, {mark_from(entry)}, {});
    if (kind == "point") marks.points.push_back(mark_from(entry));
    if (kind == "goal") marks.goals.push_back(mark_from(entry));
    if (kind == "key" || kind == "lock") marks.mechanisms.push_back(mechanism_from(entry));
  }
  append(marks, of_world, {});
  append(marks, of_maps, {});
  if (const Value player = sources["player"]; !marks.start && !player.is_null())
    marks.start = {player["name"].as_text(), points_from(player)[0]};
  return marks;
}

std::vector<MovingPlatform> platforms_from(const Value& sources) {
  std::vector<MovingPlatform> platforms;
  for (const Value& entry : sources["platforms"].items()) {
    MovingPlatform& platform = platforms.emplace_back(MovingPlatform{entry["name"].as_text(), mesh_from(entry)});
    for (const Value& island : entry["islands"].items()) {
      for (Polytope& hull : island_hulls_from(island, 0, current_progress()))
        append_shape(platform.shape, triangles_of(Solid{transformed(std::move(hull), transform_from(island))}));
    }
    for (const Value& stop : entry["stops"].items()) platform.stops.push_back(transform_from(stop));
    for (const Value& leaf : entry["doors"].items())
      platform.doors.push_back({leaf["name"].as_text(), {Polytope{points_from(leaf)}}});
  }
  return platforms;
}

std::vector<DrawnMesh> drawn_from(const Value& sources, const Transform& to_metres) {
  std::vector<DrawnMesh> drawn;
  for (const Value& entry : sources["drawn"].items()) {
    const auto mesh = std::make_shared<const Mesh>(mesh_from(entry));
    for (const Value& copy : mesh->indices.empty() ? std::vector<Value>() : entry["copies"].items())
      drawn.push_back({copy["name"].as_text(), mesh, to_metres * transform_from(copy)});
  }
  return drawn;
}

/// The barriers that have no solids, and the islands whose hulls miss their tolerance.
std::vector<Finding> findings_from(const Value& sources) {
  std::vector<Finding> findings;
  for (const Value& entry : sources["marks"].items()) {
    const std::string kind = entry["kind"].as_text();
    const std::string name = entry["name"].as_text();
    if (kind == "ghost") {
      findings.push_back({FindingKind::weak_barrier, points_from(entry), name,
                          "the agent can walk through the barrier " + name, "give it collision"});
    } else if (kind == "misfit") {
      findings.push_back({FindingKind::collision_mismatch, points_from(entry), name,
                          "on the island " + name + ", " + entry["message"].as_text(), "then finalize it again"});
    }
  }
  return findings;
}

}  // namespace

AuditedScene::AuditedScene(const Value& sources, const FileReader& files)
    : read(level_from(sources["snapshots"])), scale(scale_from(sources)), drawn(drawn_from(sources, scaling(scale))) {
  for (const Value& note : sources["notes"].items()) warnings.push_back({.problem = note.as_text()});
  PlayedMaps maps;
  NavScene fixed = fixed_scene_from(sources, files, 0, current_progress(), warnings, &maps);
  Marks unscaled = marks_from(sources, read.marks, maps.marks);
  play = std::move(maps.play);
  add_mechanisms(unscaled, platforms_from(sources), play, fixed);
  for (const Value& entry : sources["waters"].items()) play.waters.push_back(bounds_of(points_from(entry)));
  read.solids.scenes.push_back(std::make_shared<const NavScene>(std::move(fixed)));
  const Rect bounds = bounds_of(read.solids, read.region, unscaled);
  if (bounds.empty()) throw Error("", "the scene has no ground to walk on", "give its floors collision");
  level = scaled(level_of(read.solids, bounds, audit_tile_m), scale, audit_tile_m);
  append(marks, unscaled, scaling(scale));
  play.move_all_after({}, scaling(scale));
}

std::vector<Finding> AuditedScene::look(const Value& sources, double tolerance_m, KnownFits& known) {
  const std::optional<double> given_m = tolerance_m > 0 ? std::optional(tolerance_m) : std::nullopt;
  std::vector<Finding> findings = findings_from(sources);
  for (const auto& [pieces, transform] : read.pieces) {
    std::ranges::move(audit_looks(pieces->scatter, pieces->paths, pieces->region, transform, given_m, known,
                                  pieces->files, current_progress(), warnings),
                      std::back_inserter(findings));
  }
  const std::vector<Value> bodies = sources["likenesses"].items();
  current_progress().begin("checking bodies", bodies.size());
  for (const Value& body : bodies) {
    current_progress().step();
    Likeness likeness{body["name"].as_text(), mesh_from(body)};
    likeness.ground_y = bounds_of(likeness.drawn).min.y - epsilon_m;
    likeness.has_crown = body["has_crown"].as_bool();
    for (const Value& solid : body["solids"].items()) likeness.solids.push_back(triangles_of(solid_from(solid)));
    const std::optional<Finding> found = find_mismatch(likeness, given_m.value_or(0.25), known);
    for (const Value& copy : found ? body["copies"].items() : std::vector<Value>())
      findings.emplace_back(*found).places = {transform_from(copy) * found->at()};
  }
  return transformed(Audit{findings}, scaling(scale)).findings;
}

}  // namespace underfoot::godot
