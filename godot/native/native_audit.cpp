#include <algorithm>

#include "audit/pieces.hpp"
#include "classes.hpp"
#include "formats/audit_file.hpp"
#include "formats/image.hpp"
#include "geometry/plan.hpp"
#include "host.hpp"
#include "nav_values.hpp"
#include "pipeline/level_file.hpp"
#include "scene_level.hpp"
#include "underfoot/base/names.hpp"
#include "world/audit_picture.hpp"
#include "world/map_marks.hpp"

namespace underfoot::godot {
namespace {

/// A node says where a coin is, and not how large.
constexpr double pickup_reach_m = 0.3;

/// The scene's own marks outrank those of its world, and those its maps'.
Marks marks_from(const Value& sources, const Marks& of_world, const FileReader& files) {
  Marks marks{.kill_volumes = kill_volumes_from(sources)};
  for (const Value& entry : sources["marks"].items()) {
    Mark mark{entry["name"].as_text(), bounds_of(points_from(entry)).centre()};
    if (entry["hangs"].as_bool()) mark = {mark.name, mark.at, Mark::Contact::hangs, Vec3(pickup_reach_m)};
    const std::string kind = entry["kind"].as_text();
    if (kind == "start") append(marks, {mark}, {});
    if (kind == "point") marks.points.push_back(mark);
    if (kind == "goal") marks.goals.push_back(mark);
  }
  append(marks, of_world, {});
  for (const Value& entry : sources["maps"].items())
    append(marks, marks_of_part(map_from(entry, files)), transform_from(entry));
  if (const Value player = sources["player"]; !marks.start && !player.is_null())
    marks.start = {player["name"].as_text(), points_from(player)[0]};
  return marks;
}

/// The barriers that have no solids.
std::vector<Finding> ghosts_from(const Value& sources) {
  std::vector<Finding> findings;
  for (const Value& entry : sources["marks"].items()) {
    if (entry["kind"].as_text() != "ghost") continue;
    const std::string name = entry["name"].as_text();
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
class NativeAudit final : public NativeObject {
 public:
  static constexpr const char* class_name = "UnderfootNativeAudit";

  Dictionary run(const Dictionary& sources, const Dictionary& options, const ScriptReader& reader) {
    const std::string accepted_file = options["accepted_file"].as_text();
    const std::vector<Acceptance> accepted = load_accepted(accepted_file, {}, reader);
    SceneLevel level = level_from(sources["snapshots"]);
    level.solids.scenes.push_back(
        std::make_shared<const NavScene>(fixed_scene_from(sources, reader, 0, current_progress(), warnings_)));
    // The level is read in its terrain's own space, and walked in metres.
    const Vec3 scale = scale_from(sources);
    const Marks unscaled = marks_from(sources, level.marks, reader);
    Marks marks;
    append(marks, unscaled, scaling(scale));
    if (const double given_m = options["kill_height_m"].as_number(); std::isfinite(given_m))
      marks.kill_height_m = given_m;

    const AuditSettings settings = settings_from(options, level);
    const Rect bounds = bounds_of(level.solids, level.region, unscaled);
    Audit made = audit(scaled(level_of(level.solids, bounds, audit_tile_m), scale, audit_tile_m), marks, settings,
                       current_progress());
    if ((!marks.start || bounds.empty()) && made.reached_m2[0] == 0)
      throw Error("", "the scene has no ground to walk on", "give its floors collision");
    Audit looks{audit_looks(sources, level, options["tolerance_m"].as_number())};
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
    AuditSettings settings{.map_pixels = 1000};
    for (const Value& profile : options["agents"].items()) settings.agents.push_back(agent_from(profile));
    if (const std::string name = options["agent"].as_text(); !name.empty())
      settings.agents = {level.agents[names_of("agent", level.agents, &AgentProfile::name).index_of(name, "agent")]};
    if (settings.agents.empty()) settings.agents = {level.agents.empty() ? addon_player() : level.agents[0]};
    if (const Value other = options["compared"]; !other.is_null()) {
      settings.agents = {settings.agents[0], agent_from(other)};
      settings.compares = true;
    }
    std::vector<std::string> shut;
    for (const Value& name : options["shut"].items()) shut.push_back(name.as_text());
    settings.shut = shut_gates_of(shut, gate_names_of(level.solids), "shut_doors");
    return settings;
  }

  std::vector<Finding> audit_looks(const Value& sources, const SceneLevel& level, double given_m) {
    const std::optional<double> tolerance_m = given_m > 0 ? std::optional(given_m) : std::nullopt;
    std::vector<Finding> findings;
    for (const auto& [pieces, transform] : level.pieces) {
      std::ranges::move(underfoot::audit_looks(pieces->scatter, pieces->paths, pieces->region, transform, tolerance_m,
                                               pieces->files, current_progress(), warnings_),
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
      const std::optional<Finding> found = find_mismatch(likeness, tolerance_m.value_or(0.25));
      for (const Value& copy : found ? body["copies"].items() : std::vector<Value>())
        findings.emplace_back(*found).places = {transform_from(copy) * found->at()};
    }
    return findings;
  }

  Warnings warnings_;
};

}  // namespace

ClassBinding bind_native_audit() {
  using Self = NativeAudit;
  return bind_class<Self>({bind_method("run", &Self::run, "sources", "options", "files")});
}

}  // namespace underfoot::godot
