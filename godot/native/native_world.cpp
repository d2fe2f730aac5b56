#include "native_world.hpp"

#include "change_values.hpp"
#include "classes.hpp"
#include "scatter_values.hpp"

namespace underfoot::godot {
namespace {

constexpr int output_count = 5;

Output output_of(std::int64_t number) {
  require_within("output", static_cast<double>(number), {0, output_count - 1});
  return static_cast<Output>(number);
}

void for_each_entry(const Value& dictionary, const std::function<void(const std::string&, const Value&)>& visit) {
  for (const Value& key : dictionary.call("keys").items()) visit(key.as_text(), dictionary.call("get", {key}));
}

}  // namespace

Dictionary NativeWorld::load(const Dictionary& given, const ScriptReader& files) {
  const Value request = given.call("merged", {Value::dictionary({{"overlay", ""},
                                                                 {"manifests", Value::dictionary()},
                                                                 {"meshes", Value::dictionary()},
                                                                 {"strokes", Value::dictionary()},
                                                                 {"is_strict", false},
                                                                 {"reads_parts", false},
                                                                 {"stamps_models", false}})});
  WorldRequest own{.path = request["path"].as_text(),
                   .files = std::make_shared<ScriptReader>(files),
                   .cache = ground_cache(),
                   .overlay = request["overlay"].as_text(),
                   .game = {{}, game_ground_.add(request["heights"]), game_ground_.add(request["biomes"])},
                   .reads_parts = request["reads_parts"].as_bool(),
                   .stamps_models = request["stamps_models"].as_bool()};
  for_each_entry(request["manifests"],
                 [&](const std::string& id, const Value& text) { own.manifests[id] = text.as_text(); });
  for_each_entry(request["meshes"], [&](const std::string& id, const Value& faces) {
    own.meshes.emplace_back(id, mesh_of_faces(faces.as_points()));
  });
  for_each_entry(request["strokes"], [&](const std::string& path, const Value& strokes) {
    own.strokes[files.as_stored(path)] = native_of<NativeStrokes>(strokes).strokes;
  });
  files_ = files;
  folder_ = folder_of(own.path);
  pictures_.clear();
  loader_.load(std::move(own), request["is_strict"].as_bool());
  return Value::dictionary();
}

void NativeWorld::wait_for_load(bool for_slow_ground) {
  loader_.wait(for_slow_ground ? WorldLoader::Until::ground_is_made : WorldLoader::Until::files_are_read);
}

Dictionary NativeWorld::take_result() {
  const std::optional<WorldLoader::Result> result = loader_.take_result();
  if (!result) return Value::dictionary();
  const Value value = Value::dictionary({{"was_asked_for", result->was_asked_for},
                                         {"merged_text", result->merged_text},
                                         {"error", result->error ? result->error->text() : ""}});
  if (result->error) return value;
  const Touched& touched = result->touched;
  Warnings warnings = result->warnings;
  std::ranges::copy(loader_.loaded()->part_faults, std::back_inserter(warnings));
  value.set("warnings", texts_of(warnings));
  value.set("has_new_ground", std::ranges::count(touched.ground, Rect::everywhere()) > 0);
  value.set("avoids_solids", world().description().rule.settings.avoid_solids);
  value.set("has_new_rule", touched.rule);
  value.set("models_fingerprint", loader_.loaded()->models_fingerprint);
  return value;
}

Dictionary NativeWorld::load_progress() const {
  if (!loader_.is_loading()) return Value::dictionary();
  const Progress::Status status = loader_.status();
  return Value::dictionary({{"stage", status.stage}, {"done", status.done}});
}

Dictionary NativeWorld::set_settings(const Dictionary& settings) {
  const auto number = [&](const char* key, double otherwise = 0) {
    return settings.call("get", {key, otherwise}).as_number();
  };
  StreamSettings own{.draws_ground = settings.call("has", {"exact_within_m"}).as_bool(),
                     .exact_within_m = number("exact_within_m"),
                     .error_per_m = number("error_per_m", 1),
                     .solid_ground_within_m = number("solid_ground_within_m"),
                     .draws_pieces = settings.call("has", {"live_within_m"}).as_bool(),
                     .solid_pieces_within_m = number("solid_pieces_within_m"),
                     .parts_within_m = number("parts_within_m", StreamSettings().parts_within_m),
                     .navigation_within_m = number("navigation_within_m")};
  if (own.draws_pieces)
    for_each_entry(settings["live_within_m"],
                   [&](const std::string& id, const Value& within_m) { own.live_within_m[id] = within_m.as_number(); });
  live_.set_settings(own);
  return Value::dictionary();
}

void NativeWorld::set_surface_transform(const std::string& surface, const Transform& transform) {
  live_.set_surface_transform(surface, transform);
}

void NativeWorld::restart(std::int64_t output) { live_.restart(output_of(output)); }

std::int64_t NativeWorld::follow(Points viewers, Bytes wants) {
  viewers_.clear();
  for (const glm::vec3& at : viewers.first(std::min(viewers.size(), wants.size())))
    viewers_.push_back({at, static_cast<Viewer::Wants>(wants[viewers_.size()] & 3)});
  return follow_viewers();
}

std::int64_t NativeWorld::follow_first(const Vec3& viewer) {
  if (!viewers_.empty()) viewers_.front().at = viewer;
  return follow_viewers();
}

std::int64_t NativeWorld::follow_viewers() {
  loader_.update();
  scene_solids_.update(live_, scene_faults_);
  live_.follow(viewers_);
  std::int64_t bits = 0;
  for (int output = 0; output < output_count; ++output) bits |= live_.is_settled(output_of(output)) ? 0 : 1 << output;
  if (scene_solids_.is_busy() || !scene_faults_.empty()) bits |= 1 << static_cast<int>(Output::navigation);
  const bool is_awaited = std::ranges::count(viewers_, Viewer::Wants::solids_first, &Viewer::wants) > 0;
  const std::array more{loader_.has_result(), loader_.is_loading(), is_awaited && live_.are_awaited_solids_there()};
  for (std::size_t index = 0; index < more.size(); ++index) bits |= more[index] ? 1 << (output_count + index) : 0;
  game_ground_.tidy(bits == 0);
  return bits;
}

void NativeWorld::answer(std::int64_t budget_usec) {
  if (game_ground_.answer_for(std::chrono::microseconds(budget_usec))) live_.retry();
}

Dictionary NativeWorld::next_change(std::int64_t output) {
  std::any made;
  std::optional<Change> change = live_.next_change(output_of(output), &made);
  if (!change && output_of(output) == Output::navigation && !scene_faults_.empty()) {
    change = scene_faults_.back();
    scene_faults_.pop_back();
  }
  if (!change) return Value::dictionary();
  const auto value = made.has_value() ? std::any_cast<Value>(std::move(made)) : change_value(*change);
  if (const auto* removal = std::get_if<Removal>(&*change)) bodies_.erase(removal->id);
  if (auto* body = std::get_if<PieceBody>(&*change)) bodies_.insert_or_assign(body->id, std::move(*body));
  return value;
}

Dictionary NativeWorld::next_batches(std::int64_t budget_usec) {
  const auto deadline = std::chrono::steady_clock::now() + std::chrono::microseconds(budget_usec);
  while (const std::optional<Change> change = live_.next_change(Output::batches)) {
    if (!shown_batches_.apply(*change)) return change_value(*change);
    if (std::chrono::steady_clock::now() >= deadline) break;
  }
  return Value::dictionary();
}

void NativeWorld::wait_for_change(std::int64_t output) { live_.wait(output_of(output)); }

std::int64_t NativeWorld::tiles_made(std::int64_t output) const {
  return static_cast<std::int64_t>(live_.tiles_made(output_of(output)));
}

std::int64_t NativeWorld::tiles_left(std::int64_t output) const {
  return static_cast<std::int64_t>(live_.tiles_left(output_of(output)));
}

ClassBinding bind_native_world() {
  using Self = NativeWorld;
  return bind_class<Self>({
      bind_method("load", &Self::load, "request", "files"),
      bind_method("cancel_load", &Self::cancel_load),
      bind_method("watch_every", &Self::watch_every, "msec"),
      bind_method("wait_for_load", &Self::wait_for_load, "for_slow_ground"),
      bind_method("take_result", &Self::take_result),
      bind_method("load_progress", &Self::load_progress),
      bind_method("set_settings", &Self::set_settings, "settings"),
      bind_method("set_surface_transform", &Self::set_surface_transform, "surface", "transform"),
      bind_method("set_scene_solids", &Self::set_scene_solids, "key", "found"),
      bind_method("restart", &Self::restart, "output"),
      bind_method("follow", &Self::follow, "viewers", "wants"),
      bind_method("follow_first", &Self::follow_first, "viewer"),
      bind_method("answer", &Self::answer, "budget_usec"),
      bind_method("next_change", &Self::next_change, "output"),
      bind_method("next_batches", &Self::next_batches, "budget_usec"),
      bind_method("show_batch", &Self::show_batch, "id", "multimesh", "reach_m"),
      bind_method("wait_for_change", &Self::wait_for_change, "output"),
      bind_method("tiles_made", &Self::tiles_made, "output"),
      bind_method("tiles_left", &Self::tiles_left, "output"),
      bind_method("agents", &Self::agents),
      bind_method("parts", &Self::parts),
      bind_method("part_distances", &Self::part_distances, "points"),
      bind_method("marks", &Self::marks),
      bind_method("names", &Self::names),
      bind_method("ground", &Self::ground),
      bind_method("ground_at", &Self::ground_at, "point"),
      bind_method("take_kit", &Self::take_kit, "kit"),
      bind_method("take_terrain", &Self::take_terrain, "snapshot"),
      bind_method("take_pieces", &Self::take_pieces, "surface", "snapshot"),
      bind_method("take_paths", &Self::take_paths, "space", "agent", "place", "shut", "paths"),
      bind_method("bounds", &Self::bounds, "surface"),
      bind_method("height_at", &Self::height_at, "surface", "at"),
      bind_method("placements_in", &Self::placements_in, "surface", "region"),
      bind_method("can_place", &Self::can_place, "surface", "hand"),
      bind_method("place", &Self::place, "surface", "hand", "displaces"),
      bind_method("find", &Self::find, "key"),
      bind_method("remove", &Self::remove, "key"),
      bind_method("sockets", &Self::sockets, "key"),
      bind_method("stale_keys", &Self::stale_keys),
      bind_method("fingerprint", &Self::fingerprint),
      bind_method("state", &Self::state),
      bind_method("set_state", &Self::set_state, "text"),
      bind_method("forget_state", &Self::forget_state),
      bind_method("invalidate", &Self::invalidate, "region"),
      bind_method("sketch", &Self::sketch, "text"),
      bind_method("begin_strokes", &Self::begin_strokes, "strokes"),
      bind_method("dab", &Self::dab, "name", "strokes", "brush", "points"),
      bind_method("set_added_layers", &Self::set_added_layers, "texts"),
      bind_method("layer_line", &Self::layer_line, "name"),
      bind_method("cast_at_ground", &Self::cast_at_ground, "surface", "from", "way", "reach_m"),
      bind_method("placements_along", &Self::placements_along, "surface", "from", "way", "reach_m"),
      bind_method("draped", &Self::draped, "points"),
      bind_method("placement_in_body", &Self::placement_in_body, "index", "body"),
  });
}

}  // namespace underfoot::godot
