#include <algorithm>

#include "audit/pieces.hpp"
#include "classes.hpp"
#include "formats/audit_file.hpp"
#include "formats/image.hpp"
#include "geometry/plan.hpp"
#include "nav_values.hpp"
#include "pipeline/level_file.hpp"
#include "scene_level.hpp"
#include "underfoot/base/names.hpp"
#include "watched_work.hpp"
#include "world/audit_picture.hpp"
#include "world/map_marks.hpp"

namespace underfoot::godot {
namespace {

/// An area of triangles is entered only by touching one, so each is a volume of its own.
void add_kill_sheet(std::span<const Vec3> corners, Marks& marks) {
  for (std::size_t first = 0; first + 2 < corners.size(); first += 3) {
    const Polygon triangle{corners[first], corners[first + 1], corners[first + 2]};
    if (glm::length(area_vector(triangle)) < epsilon_m) continue;
    Polytope& volume = marks.kill_volumes.emplace_back(Polytope{triangle});
    for (const Vec3& corner : triangle) volume.points.push_back(corner + glm::normalize(area_vector(triangle)) * 0.01);
  }
}

/// The scene's own marks outrank those of its world, and those its maps'.
Marks marks_from(const Value& sources, const Marks& of_world, const FileReader& files) {
  Marks marks;
  for (const Value& entry : member(sources, "marks").items()) {
    const Mark mark{member(entry, "name").as_text(), bounds_of(points_from(entry)).centre()};
    const std::string kind = member(entry, "kind").as_text();
    if (kind == "start") append(marks, {mark}, {});
    if (kind == "point") marks.points.push_back(mark);
    if (kind == "goal") marks.goals.push_back(mark);
    if (kind == "kill") marks.kill_volumes.push_back({points_from(entry)});
    if (kind == "kill_sheet") add_kill_sheet(points_from(entry), marks);
  }
  append(marks, of_world, {});
  for (const Value& entry : member(sources, "maps").items())
    append(marks, marks_of_part(map_from(entry, files)), transform_from(entry));
  if (const Value player = member(sources, "player"); !marks.start && !player.is_null())
    marks.start = {member(player, "name").as_text(), points_from(player)[0]};
  return marks;
}

/// The barriers that have no solids.
std::vector<Finding> ghosts_from(const Value& sources) {
  std::vector<Finding> findings;
  for (const Value& entry : member(sources, "marks").items()) {
    if (member(entry, "kind").as_text() != "ghost") continue;
    const std::string name = member(entry, "name").as_text();
    findings.push_back({FindingKind::weak_barrier, points_from(entry), name,
                        "the agent can walk through the barrier " + name, "give it collision"});
  }
  return findings;
}

/// All but its map.
Audit moved(const Audit& audit, const Transform& transform) {
  Audit made{audit.findings, audit.reached_m2, audit.comparison, {}, audit.warnings};
  for (Finding& finding : made.findings) {
    for (Vec3& place : finding.places) place = transform * place;
  }
  if (!made.comparison) return made;
  for (std::vector<Change>* changes : {&made.comparison->gained, &made.comparison->lost}) {
    for (Change& change : *changes) change.at = transform * change.at;
  }
  return made;
}

/// One audit of one scene, on a worker.
class NativeAudit {
 public:
  Value cancel() { return work_.cancel(); }
  Value progress() { return work_.report(); }

  Value run(const Value& sources, const Value& options, const Value& files) {
    const ScriptReader reader(files);
    const std::string accepted_file = member(options, "accepted_file").as_text();
    const std::vector<Acceptance> accepted = load_accepted(accepted_file, {}, reader);
    SceneLevel level = level_from(member(sources, "parcels"));
    level.solids.scenes.push_back(std::make_shared<const NavScene>(
        fixed_scene_from(sources, reader, WatchedWork::threads(), work_.progress(), warnings_)));
    // The level is read in its terrain's own space, and walked in metres.
    const Vec3 scale = scale_from(sources);
    const Marks unscaled = marks_from(sources, level.marks, reader);
    Marks marks;
    append(marks, unscaled, scaling(scale));
    if (const double given_m = member(options, "kill_height_m").as_number(); std::isfinite(given_m))
      marks.kill_height_m = given_m;

    const AuditSettings settings = settings_from(options, level);
    const Rect bounds = bounds_of(level.solids, level.region, unscaled);
    Audit made = audit(scaled(level_of(level.solids, bounds, audit_tile_m), scale, audit_tile_m), marks, settings,
                       work_.progress());
    if ((!marks.start || bounds.empty()) && made.reached_m2[0] == 0)
      throw Error("", "the scene has no ground to walk on", "give its floors collision");
    Audit looks{audit_looks(sources, level, member(options, "tolerance_m").as_number())};
    std::ranges::move(ghosts_from(sources), std::back_inserter(looks.findings));
    add_findings(made, moved(looks, scaling(scale)).findings, settings.agents[0]);
    made.warnings.insert(made.warnings.begin(), warnings_.begin(), warnings_.end());
    Audit reported = moved(made, transform_from(options));
    for (Fault& unused : accept(reported.findings, accepted))
      reported.warnings.emplace_back(std::move(unused)).file = accepted_file;
    for (std::size_t index = 0; index < made.findings.size(); ++index)
      made.findings[index].is_accepted = reported.findings[index].is_accepted;

    const Value colors = Value::dictionary();
    for (const Finding& finding : made.findings) {
      const Color color = color_of(finding.kind);
      colors.set(std::string(name_of(finding.kind)), Vec3(color.red, color.green, color.blue) / 255.0);
    }
    return Value::dictionary({{"json", write_audit_report(reported, settings.agents, {})},
                              {"text", write_audit_summary(reported, settings.agents, {})},
                              {"png", Value::bytes(write_png(draw_audit(made, marks, false)))},
                              {"colors", colors}});
  }

 private:
  static AuditSettings settings_from(const Value& options, const SceneLevel& level) {
    AuditSettings settings{.map_pixels = 1000, .threads = WatchedWork::threads()};
    for (const Value& profile : member(options, "agents").items()) settings.agents.push_back(agent_from(profile));
    if (const std::string name = member(options, "agent").as_text(); !name.empty())
      settings.agents = {level.agents[names_of("agent", level.agents, &AgentProfile::name).index_of(name, "agent")]};
    if (settings.agents.empty()) settings.agents = {level.agents.empty() ? addon_player() : level.agents[0]};
    if (const Value other = member(options, "compared"); !other.is_null()) {
      settings.agents = {settings.agents[0], agent_from(other)};
      settings.compares = true;
    }
    std::vector<std::string> shut;
    for (const Value& name : member(options, "shut").items()) shut.push_back(name.as_text());
    settings.shut = shut_gates_of(shut, gate_names_of(level.solids), "shut_doors");
    return settings;
  }

  std::vector<Finding> audit_looks(const Value& sources, const SceneLevel& level, double given_m) {
    const std::optional<double> tolerance_m = given_m > 0 ? std::optional(given_m) : std::nullopt;
    std::vector<Finding> findings;
    for (const auto& [scatter, region, transform, parcel] : level.pieces) {
      std::ranges::move(underfoot::audit_looks(*scatter, parcel->world->piece_paths, region, transform, tolerance_m,
                                               parcel->files, work_.progress(), warnings_),
                        std::back_inserter(findings));
    }
    const std::vector<Value> bodies = member(sources, "likenesses").items();
    work_.progress().begin("checking bodies", bodies.size());
    for (const Value& body : bodies) {
      work_.progress().step();
      Likeness likeness{member(body, "name").as_text(), mesh_from(body)};
      likeness.ground_y = bounds_of(likeness.drawn).min.y - epsilon_m;
      likeness.has_crown = member(body, "has_crown").as_bool();
      for (const Value& solid : member(body, "solids").items())
        likeness.solids.push_back(triangles_of(solid_from(solid)));
      const std::optional<Finding> found = find_mismatch(likeness, tolerance_m.value_or(0.25));
      for (const Value& copy : found ? member(body, "copies").items() : std::vector<Value>())
        findings.emplace_back(*found).places = {transform_from(copy) * found->at()};
    }
    return findings;
  }

  WatchedWork work_;
  Warnings warnings_;
};

}  // namespace

ClassBinding bind_native_audit() {
  using Self = NativeAudit;
  return bind_class<Self>(
      "UnderfootNativeAudit",
      {bind_method("cancel", &Self::cancel), bind_method("progress", &Self::progress), bind_method("run", &Self::run)});
}

}  // namespace underfoot::godot
