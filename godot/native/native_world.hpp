#pragma once

#include <map>

#include "change_values.hpp"
#include "game_ground.hpp"
#include "host.hpp"
#include "native_kit.hpp"
#include "native_paths.hpp"
#include "native_strokes.hpp"
#include "pipeline/world_loader.hpp"
#include "scene_solids_queue.hpp"
#include "shown_batches.hpp"

namespace underfoot::godot {

/// One live world, for the addon's `live_world.gd`. It is for the main thread, and only the methods that say so wait.
/// An `output` counts as Output does, and a `surface` is an id.
class NativeWorld final : public NativeObject {
 public:
  static constexpr const char* class_name = "UnderfootNativeWorld";

  /// It makes nothing until it is given settings.
  NativeWorld() { set_settings(Value::dictionary()); }

  // Loading and streaming, in native_world.cpp.

  /// Begins to read a world. Of the request's keys, only "path" is needed. See WorldRequest.
  Dictionary load(const Dictionary& given, const ScriptReader& files);
  void watch_every(std::int64_t msec) { loader_.watch_every(std::chrono::milliseconds(msec)); }
  void cancel_load() { loader_.cancel(); }
  void wait_for_load(bool for_slow_ground);
  /// Empty if no load has ended since the last call.
  Dictionary take_result();
  [[nodiscard]] Dictionary load_progress() const;

  Dictionary set_settings(const Dictionary& settings);
  void set_surface_transform(const std::string& surface, const Transform& transform);
  void set_scene_solids(std::int64_t key, const Dictionary& found) { scene_solids_.set(key, found); }
  void restart(std::int64_t output);
  /// `wants` has a Viewer::Wants for each viewer. It returns bits: one for each output that has not settled, and then
  /// those of `live_world.gd`.
  std::int64_t follow(Points viewers, Bytes wants);
  /// The same with the viewers last given, of which the first has moved.
  std::int64_t follow_first(const Vec3& viewer);
  /// Asks the game's callables what the workers need to know.
  void answer(std::int64_t budget_usec);
  /// Empty if none is ready.
  Dictionary next_change(std::int64_t output);
  /// The next change of batches that needs the script. It makes the others itself, and is empty if its time is up.
  Dictionary next_batches(std::int64_t budget_usec);
  void show_batch(std::int64_t id, const ScriptObject& multimesh, double reach_m) {
    shown_batches_.show(id, multimesh, reach_m);
  }
  void wait_for_change(std::int64_t output);
  [[nodiscard]] std::int64_t tiles_made(std::int64_t output) const;
  [[nodiscard]] std::int64_t tiles_left(std::int64_t output) const;

  // What the world holds, in native_world_queries.cpp.

  /// These two are known before a slow ground is.
  [[nodiscard]] Array agents() const;
  [[nodiscard]] Array parts() const;
  /// For each part, how far it is from the nearest of `points`, seen from above.
  [[nodiscard]] Array part_distances(Points points) const;
  [[nodiscard]] Dictionary marks() const;
  /// The `surfaces`, the main one first, the `layers`, the `biomes`, the `built_in_biomes`, the `classes`, the
  /// `spawners`, whether it `has_grass`, and the ids that hand placements and exclusions have `named`.
  [[nodiscard]] Dictionary names() const;
  /// Its `bounds`, and whether it `is_tiled` or `is_mesh`.
  [[nodiscard]] Dictionary ground() const;
  Dictionary ground_at(const Vec2& point);
  void take_kit(NativeKit& kit) const;
  void take_terrain(Snapshot& snapshot) const;
  Dictionary take_pieces(const std::string& surface, Snapshot& snapshot);
  /// `place` takes the space to the scene.
  void take_paths(const std::string& space, std::int64_t agent, const Transform& place, const Strings& shut,
                  NativePaths& paths) const;

  // These give their `result`, and build an island if they are the first to ask about it.
  Dictionary bounds(const std::string& surface);
  Dictionary height_at(const std::string& surface, const Vec2& at);
  Dictionary placements_in(const std::string& surface, const Rect& region);
  /// `hand` has a `piece`, and its `at`, `yaw` in radians, `scale` and `pose`.
  Dictionary can_place(const std::string& surface, const Dictionary& hand);
  Dictionary place(const std::string& surface, const Dictionary& hand, bool displaces);
  Dictionary find(const std::string& key);
  /// It also says which `body` has the piece, and as which `index`, if any has.
  Dictionary remove(const std::string& key);
  /// With the `surface` whose space they are in.
  Dictionary sockets(const std::string& key);
  Dictionary stale_keys();
  Dictionary fingerprint();
  [[nodiscard]] Dictionary state() const;
  Dictionary set_state(const std::string& text);
  void forget_state() { live_.apply(SetPlacementEdits()); }
  void invalidate(const Rect& region);
  /// Of a body that `next_change` gave. Empty if there is none such.
  [[nodiscard]] Dictionary placement_in_body(std::int64_t index, std::int64_t body) const;

  // Layers, in native_world_layers.cpp. A layer's `text` is its JSON.

  /// See SketchLayer. It keeps the picture or the strokes that it has.
  Dictionary sketch(const std::string& text);
  /// Makes them empty, on the samples of this ground.
  void begin_strokes(NativeStrokes& strokes) const;
  /// Adds a dab at each point to `strokes`, and sketches the layer of that name with them. See TerrainBrush.
  Dictionary dab(const std::string& name, NativeStrokes& strokes, const Dictionary& brush, Points points);
  Dictionary set_added_layers(const Strings& texts);
  /// The middle line of a road, a trail or a river.
  [[nodiscard]] Dictionary layer_line(const std::string& name) const;
  /// Where the ray first meets a surface, in that surface's space. It has no `result` if it does not.
  Dictionary cast_at_ground(const std::string& surface, const Vec3& from, const Vec3& way, double reach_m);
  /// Those that the ray may hit, and that are near enough to be drawn.
  Dictionary placements_along(const std::string& surface, const Vec3& from, const Vec3& way, double reach_m);
  /// The points, on the ground or its water wherever there is any.
  Dictionary draped(Points points);

 private:
  Layer layer_from(const std::string& text);
  std::shared_ptr<const Heightfield> picture_at(const std::string& path);
  [[nodiscard]] const Layer& layer_named(const std::string& name) const;
  std::int64_t follow_viewers();
  [[nodiscard]] const World& world() const { return *live_.world(); }
  /// See `GameGround::with_answers`. If the ground's cache turns out to be damaged, it waits for a new one.
  void ask(const std::function<void()>& query, const std::function<void()>& change = [] {});
  [[nodiscard]] Rect region_of(const Scatter& scatter) const;

  /// Batches are seldom needed as values.
  static std::any converted(const Change& change) {
    return std::holds_alternative<BatchGroup>(change) ? std::any() : change_value(change);
  }

  LiveWorld live_{scheduler(), converted};
  ShownBatches shown_batches_;
  WorldLoader loader_{scheduler(), live_};
  std::vector<Viewer> viewers_;
  GameGround game_ground_;
  SceneSolidsQueue scene_solids_;
  Warnings scene_faults_;
  ScriptReader files_;
  /// The world file's.
  std::string folder_;
  /// Of brushes and added layers, by path.
  std::map<std::string, std::shared_ptr<const Heightfield>> pictures_;
  /// One for each of the world's added layers.
  std::vector<std::string> added_texts_;
  /// Those that Godot has, by id.
  std::map<std::uint64_t, PieceBody> bodies_;
};

}  // namespace underfoot::godot
