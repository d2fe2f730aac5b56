#include <algorithm>
#include <mutex>

#include "audit/proving_ground.hpp"
#include "audit/reached_ground.hpp"
#include "audit/tile_surveys.hpp"
#include "audited_scene.hpp"
#include "base/hash.hpp"
#include "classes.hpp"
#include "formats/audit_file.hpp"
#include "formats/image.hpp"
#include "host.hpp"
#include "mesh_values.hpp"
#include "nav_drawing.hpp"
#include "pipeline/level_file.hpp"
#include "underfoot/base/names.hpp"
#include "world/audit_picture.hpp"

namespace underfoot::godot {
namespace {

AuditSettings settings_from(const Value& options, const SceneLevel& level) {
  AuditSettings settings{.map_pixels =
                             static_cast<int>(std::clamp<std::int64_t>(options["map_pixels"].as_int(), 16, 4096))};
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

/// An audit as it is made: in metres, in the space of the scene's terrain.
struct Result {
  Audit made;
  Marks marks;
  std::vector<AgentProfile> agents;
  TiledLevel level;
  std::string name;
  Transform to_global;

  [[nodiscard]] Dictionary report() const {
    const Audit shown = transformed(made, to_global);
    const Value colors = Value::dictionary();
    for (std::size_t kind = 0; kind < finding_kind_names.size(); ++kind) {
      const Color color = color_of(static_cast<FindingKind>(kind));
      colors.set(std::string(finding_kind_names[kind]), Vec3(color.red, color.green, color.blue) / 255.0);
    }
    return Value::dictionary({{"json", write_audit_report(shown, agents, {})},
                              {"text", write_audit_summary(shown, agents, {})},
                              {"png", Value::bytes(write_png(draw_audit(made, marks, false)))},
                              {"colors", colors}});
  }
};

/// Audits a scene on a worker, and again as it changes. Its other methods are about the latest audit, and all but its
/// reports are in that audit's own space.
class NativeAudit final : public NativeObject {
 public:
  static constexpr const char* class_name = "UnderfootNativeAudit";

  Dictionary run(const Dictionary& sources, const Dictionary& options, const ScriptReader& reader) {
    const std::string accepted_file = options["accepted_file"].as_text();
    const std::vector<Acceptance> accepted = load_accepted(accepted_file, {}, reader);
    AuditedScene scene(sources, reader);
    if (const double given_m = options["kill_height_m"].as_number(); std::isfinite(given_m))
      scene.marks.kill_height_m = given_m;
    AuditSettings settings = settings_from(options, scene.read);
    settings.play = std::move(scene.play);
    settings.drawn = std::move(scene.drawn);
    settings.cache = cache_;
    Audit made = audit(scene.level, scene.marks, settings, current_progress());
    if (!scene.marks.start && made.reached_m2[0] == 0)
      throw Error("", "the scene has no ground to walk on", "give its floors collision");
    add_findings(made, scene.look(sources, options["tolerance_m"].as_number(), known_fits_), settings.agents[0]);
    made.warnings.insert(made.warnings.begin(), scene.warnings.begin(), scene.warnings.end());
    std::vector<Finding> shown = transformed(made, transform_from(options)).findings;
    for (Fault& unused : accept(shown, accepted)) made.warnings.emplace_back(std::move(unused)).file = accepted_file;
    for (std::size_t index = 0; index < shown.size(); ++index)
      made.findings[index].is_accepted = shown[index].is_accepted;
    return keep({std::move(made), std::move(scene.marks), std::move(settings.agents), std::move(scene.level),
                 options["name"].as_text(), transform_from(options)});
  }

  /// Each of `proofs` has the `list` and the `index` of a route or a finding in the latest report, and either where the
  /// body got to and whether it `is_proved`, or that it `got_out`. Gives the new report.
  Dictionary conclude(const Array& proofs) {
    Result result = *latest();
    Audit& made = result.made;
    std::vector<bool> is_dropped(made.findings.size());
    for (const Value& proof : proofs.items()) {
      const auto index = static_cast<std::size_t>(proof["index"].as_int());
      AuditRoute& route =
          proof["list"].as_text() == "routes" ? made.routes.at(index).route : made.findings.at(index).route;
      if (proof.call("has", {"got_out"}).as_bool()) {
        is_dropped.at(index) = true;
        continue;
      }
      route.is_proved = proof["is_proved"].as_bool();
      route.body_at = proof["body_at"].as_vec3();
    }
    for (std::size_t index = 0; Finding & finding : std::exchange(made.findings, {}))
      (is_dropped[index++] ? made.disproved : made.findings).push_back(std::move(finding));
    return keep(std::move(result));
  }

  [[nodiscard]] std::string page() const {
    const auto result = latest();
    return write_audit_page(result->made, result->marks, result->name, {}, result->to_global);
  }

  [[nodiscard]] std::string junit() const {
    const auto result = latest();
    return write_audit_junit(transformed(result->made, result->to_global), result->name, {});
  }

  /// Its first `agent`, its `json`, and that agent's name there.
  [[nodiscard]] Dictionary own() const {
    const auto result = latest();
    return Value::dictionary({{"agent", agent_value(result->agents[0])},
                              {"agent_name", name_of(result->agents[0])},
                              {"json", write_audit_report(result->made, result->agents, {})}});
  }

  [[nodiscard]] bool is_safe(const Vec3& foot) const { return latest()->made.ground->is_safe(foot); }

  /// For a worker. Their points are from the middle of the region, at a height of 0.
  Dictionary shapes_in(const Rect& region) {
    std::shared_ptr<const ProvingGround> ground;
    {
      const std::shared_ptr<const Result> result = latest();
      const std::scoped_lock lock(proving_mutex_);
      if (proved_.lock() != result)
        proving_ground_ = std::make_shared<const ProvingGround>(result->level, result->agents[0]);
      proved_ = result;
      ground = proving_ground_;
    }
    const Value shapes = Value::array(ground->shapes_in(region), [&](ProvingGround::Shape shape) {
      for (Vec3& point : shape.points) point -= Vec3(region.centre().x, 0, region.centre().y);
      if (!shape.is_convex) std::ranges::reverse(shape.points);
      return Value::dictionary({{"points", points_value(shape.points)},
                                {"is_convex", shape.is_convex},
                                {"no_step", shape.no_step},
                                {"is_deck", shape.is_deck},
                                {"bounds", bounds_of(shape.points)}});
    });
    return Value::dictionary({{"shapes", shapes}});
  }

  /// For each tile: its `bounds`, and a `key` that changes when its shading does.
  [[nodiscard]] Array tiles() const {
    const auto result = latest();
    const ReachedGround& ground = *result->made.ground;
    return Value::array(ground.tiles, [&](const auto& entry) {
      const auto& [cell, tile] = entry;
      std::uint64_t key = tile.fingerprint;
      for (std::size_t zone = 0; zone < tile.survey->graph.zones.size(); ++zone)
        key = hash(key, static_cast<int>(ground.reach[tile.first_zone + zone]));
      return Value::dictionary({{"bounds", ground.grid.bounds(cell)}, {"key", static_cast<std::int64_t>(key)}});
    });
  }

  /// The ground that is reached in the tile which has that point, as the navigation's overlay takes it.
  [[nodiscard]] Dictionary shading(const Vec2& point) const {
    const auto result = latest();
    const ReachedGround& ground = *result->made.ground;
    NavDrawing drawing;
    const auto found = ground.tiles.find(ground.grid.holding(point));
    if (found == ground.tiles.end()) return drawing.value();
    const NavTile& tile = found->second.survey->tile;
    for (std::uint32_t poly = 0; poly < tile.mesh.polys.size(); ++poly) {
      const Reach reach = ground.reach_of(found->second, poly);
      const Color color = reach == Reach::trapped ? Color{255, 40, 30} : Color{40, 200, 255};
      if (reach != Reach::cut_off) drawing.fill(tile.mesh.polys[poly], tile.ground.get(), color);
    }
    return drawing.value();
  }

 private:
  Dictionary keep(Result result) {
    Dictionary report = result.report();
    auto kept = std::make_shared<const Result>(std::move(result));
    const std::scoped_lock lock(mutex_);
    latest_.swap(kept);
    return report;
  }

  [[nodiscard]] std::shared_ptr<const Result> latest() const {
    const std::scoped_lock lock(mutex_);
    if (!latest_) throw Error("", "no audit has been made", "run one first");
    return latest_;
  }

  std::shared_ptr<SurveyCache> cache_ = std::make_shared<SurveyCache>();
  KnownFits known_fits_;
  mutable std::mutex mutex_;
  std::shared_ptr<const Result> latest_;
  std::mutex proving_mutex_;
  std::weak_ptr<const Result> proved_;
  std::shared_ptr<const ProvingGround> proving_ground_;
};

}  // namespace

ClassBinding bind_native_audit() {
  using Self = NativeAudit;
  return bind_class<Self>({bind_method("run", &Self::run, "sources", "options", "files"),
                           bind_method("conclude", &Self::conclude, "proofs"), bind_method("page", &Self::page),
                           bind_method("junit", &Self::junit), bind_method("own", &Self::own),
                           bind_method("is_safe", &Self::is_safe, "foot"),
                           bind_method("shapes_in", &Self::shapes_in, "region"), bind_method("tiles", &Self::tiles),
                           bind_method("shading", &Self::shading, "point")});
}

}  // namespace underfoot::godot
