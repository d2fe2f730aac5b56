#include <numbers>

#include "base/hash.hpp"
#include "formats/state.hpp"
#include "geometry/plan.hpp"
#include "native_world.hpp"
#include "nav_values.hpp"
#include "scatter_values.hpp"
#include "underfoot/geometry/heightfield.hpp"
#include "world/world_solids.hpp"

namespace underfoot::godot {
namespace {

/// Each placement becomes a Dictionary, which is far larger than the placement.
constexpr double query_limit_of_sites = 4e6;

HandPlacement hand_from(const Value& hand) {
  return {hand["piece"].as_text(), hand["at"].as_vec2(), hand["yaw"].as_number() * (180 / std::numbers::pi),
          hand["scale"].as_number(), static_cast<int>(std::clamp<std::int64_t>(hand["pose"].as_int(), -1000, 1000))};
}

Snapshot::PieceSolids solids_by_class(const Scatter& scatter, const Rect& region) {
  Snapshot::PieceSolids classes;
  for (std::size_t index = 0; index < scatter.classes().size(); ++index) {
    WorldSolids::Pieces pieces{scatter};
    pieces.uses.resize(scatter.classes().size(), {.is_solid = false});
    pieces.uses[index].is_solid = true;
    classes[scatter.classes()[index].name] = solids_of(pieces, region);
  }
  return classes;
}

Value part_value(const WorldPart& part) {
  return Value::dictionary({{"kind", static_cast<int>(part.kind)},
                            {"name", part.name},
                            {"file", part.file},
                            {"transform", part.transform},
                            {"moves", part.moves},
                            {"bounds", part.bounds},
                            {"rules", part.rules},
                            {"textures", part.textures},
                            {"units_per_m", part.units_per_m.value_or(0)},
                            {"fingerprint", part.fingerprint}});
}

Value socket_value(const Socket& socket) {
  return Value::dictionary({{"kind", socket.kind}, {"at", socket.at}, {"dir", socket.direction}});
}

Value result(const Value& value) { return Value::dictionary({{"result", value}}); }

}  // namespace

void NativeWorld::ask(const std::function<void()>& query, const std::function<void()>& change) {
  try {
    game_ground_.with_answers(query, change);
  } catch (const MissingTile&) {
    wait_for_load(true);
    game_ground_.with_answers(query, change);
  }
}

Rect NativeWorld::region_of(const Scatter& scatter) const {
  if (scatter.surface_id() == "ground") return default_region(world());
  const Rect own = scatter.surface().bounds();
  return own.empty() ? Rect{Vec2(0), Vec2(0)} : own;
}

Array NativeWorld::agents() const {
  return Value::array((loader_.outline() != nullptr ? loader_.outline()->description : world().description()).agents,
                      agent_value);
}

Array NativeWorld::parts() const {
  return Value::array((loader_.outline() != nullptr ? loader_.outline()->description : world().description()).parts,
                      part_value);
}

Array NativeWorld::part_distances(Points points) const {
  const WorldDescription& description =
      loader_.outline() != nullptr ? loader_.outline()->description : world().description();
  return Value::array(description.parts, [&](const WorldPart& part) {
    const Rect plan = plan_of(bounds_of(part.bounds, part.transform));
    double nearest_m = infinity;
    for (const glm::vec3& point : points) nearest_m = std::min(nearest_m, plan.distance_to(flatten(point)));
    return nearest_m;
  });
}

Dictionary NativeWorld::marks() const {
  const auto by_name = [](const std::vector<Mark>& list) {
    Value value = Value::dictionary();
    for (const Mark& mark : list) value.set(mark.name, mark.at);
    return value;
  };
  const Marks& all = world().marks;
  std::array<std::vector<Mark>, 2> by_kind;
  for (const Mechanism& one : all.mechanisms) {
    if (one.kind == Mechanism::Kind::key || !one.leaves.empty())
      by_kind[static_cast<std::size_t>(one.kind)].push_back(one.mark);
  }
  return Value::dictionary({{"start", all.start ? Value(all.start->at) : Value()},
                            {"points", by_name(all.points)},
                            {"goals", by_name(all.goals)},
                            {"keys", by_name(by_kind[0])},
                            {"locks", by_name(by_kind[1])}});
}

Dictionary NativeWorld::names() const {
  std::set<std::string> named;
  for (const HandPlacement& hand : world().description().placed) named.insert(hand.surface);
  for (const Exclusion& exclusion : world().description().exclusions) named.insert(exclusion.surface);
  for (const PieceRow& row : world().description().rows) named.insert(row.surface);
  named.erase("");
  return Value::dictionary(
      {{"surfaces", Value::array(world().surface_ids(), std::identity())},
       {"biomes", Value::array(world().scatter.biomes().all(), [](const Biome& biome) { return biome.name; })},
       {"built_in_biomes", Value::array(Biomes::built_in_names(), std::identity())},
       {"layers", Value::array(world().description().layers, [](const Layer& layer) { return layer.name; })},
       {"classes", Value::array(world().scatter.classes(), [](const PieceClass& own) { return own.name; })},
       {"has_grass", world().scatter.biomes().has_grass()},
       {"spawners", Value::array(world().scatter.spawner_names(), std::identity())},
       {"named", Value::array(named, std::identity())}});
}

Dictionary NativeWorld::ground() const {
  const Ground& own = world().ground;
  return Value::dictionary({{"bounds", own.surface()->bounds()},
                            {"is_tiled", own.heightfield() && !own.heightfield()->is_whole()},
                            {"is_mesh", own.model() != nullptr}});
}

Dictionary NativeWorld::ground_at(const Vec2& point) {
  GroundPoint found;
  std::string biome;
  std::string material;
  ask([&] {
    found = world().ground.surface()->at(point);
    if (!found.exists() || !world().has_surface("ground")) return;
    const Biomes& biomes = world().scatter_on("ground").biomes();
    biome = biomes.all()[biomes.at(point, found)].name;
    const Biome& drawn = biomes.all()[biomes.strongest_at(point, found)];
    material = drawn.material ? drawn.material->name : drawn.name;
  });
  return Value::dictionary({{"height_m", found.height},
                            {"biome", biome},
                            {"material", material},
                            {"water_depth_m", found.water_depth_m},
                            {"water_distance_m", found.water_distance_m}});
}

void NativeWorld::take_kit(NativeKit& kit) const {
  kit.contents = {world().scatter, {}, {}, files_};
  if (!loader_.loaded()) return;
  kit.contents->paths = loader_.loaded()->piece_paths;
  kit.godot_keys = loader_.loaded()->godot_keys;
}

void NativeWorld::take_terrain(Snapshot& snapshot) const { snapshot.contents = live_.world(); }

Dictionary NativeWorld::take_pieces(const std::string& surface, Snapshot& snapshot) {
  const Scatter scatter = world().scatter_on(surface);
  const Rect own = scatter.surface().bounds().grown(1);
  const Rect region =
      own.size().x > world_limit_m || (surface == "ground" && world().ground.is_flat()) ? region_of(scatter) : own;
  const GameSurfaces& game = world().description().game;
  // Ground that a callable gives can be asked only here.
  if (surface == world().scatter.surface_id() && (game.ground || game.biomes)) {
    ask([&] { snapshot.contents = solids_by_class(scatter, region); });
  } else if (loader_.loaded()) {
    snapshot.contents = Snapshot::Pieces{scatter, region, loader_.loaded()->piece_paths, files_};
  }
  return Value::dictionary();
}

void NativeWorld::take_paths(const std::string& space, std::int64_t agent, const Transform& place, const Strings& shut,
                             NativePaths& paths) const {
  paths.tiles = live_.navigation(space);
  paths.place_at(place * scaling(paths.tiles ? 1.0 / paths.tiles->scale : Vec3(1)), shut);
  if (!paths.tiles || agent < 0 || agent >= std::ssize(paths.tiles->meshes)) return;
  paths.agent = agent;
  paths.mesh = paths.tiles->meshes[agent];
}

Dictionary NativeWorld::bounds(const std::string& surface) { return result(region_of(world().scatter_on(surface))); }

Dictionary NativeWorld::height_at(const std::string& surface, const Vec2& at) {
  double height = 0;
  ask([&] { height = world().scatter_on(surface).surface().at(at).height; });
  return result(height);
}

Dictionary NativeWorld::placements_in(const std::string& surface, const Rect& region) {
  require_at_most("", world().scatter_on(surface).sites_in(region), query_limit_of_sites, "sites",
                  "ask for a smaller region");
  std::vector<Placement> found;
  ask([&] { found = world().scatter_on(surface).placements_in(region); });
  const Scatter& scatter = world().scatter_on(surface);
  return result(Value::array(found, [&](const Placement& placement) { return placement_value(scatter, placement); }));
}

Dictionary NativeWorld::can_place(const std::string& surface, const Dictionary& hand) {
  bool can = false;
  ask([&] { can = world().scatter_on(surface).can_place(hand_from(hand)); });
  return result(can);
}

Dictionary NativeWorld::place(const std::string& surface, const Dictionary& hand, bool displaces) {
  PlacePiece edit{hand_from(hand), displaces};
  edit.hand.surface = surface;
  EditResult done;
  ask([&] { std::ignore = world().scatter_on(surface).can_place(edit.hand); }, [&] { done = live_.apply(edit); });
  return Value::dictionary({{"result", placement_value(world().scatter_on(surface), done.placement)},
                            {"warnings", texts_of(done.warnings)}});
}

Dictionary NativeWorld::find(const std::string& key) {
  Value found = Value::dictionary();
  ask([&] {
    if (const Scatter* scatter = world().scatter_with(key)) found = placement_value(*scatter, scatter->find(key));
  });
  return result(found);
}

Dictionary NativeWorld::remove(const std::string& key) {
  std::optional<Scatter> scatter;
  std::optional<Placement> removed;
  const auto look = [&] {
    if (const Scatter* found = world().scatter_with(key)) scatter = *found;
  };
  ask(look, [&] { removed = scatter ? live_.apply(RemovePiece{key}).placement : std::nullopt; });
  if (!scatter || !removed) return result(Value::dictionary());
  const Value answer = result(placement_value(*scatter, removed));
  for (const auto& [id, body] : bodies_) {
    const auto found = std::ranges::find(body.placements, *removed);
    if (found == body.placements.end() || body.scatter.surface_id() != scatter->surface_id()) continue;
    answer.set("body", id);
    answer.set("index", found - body.placements.begin());
  }
  return answer;
}

Dictionary NativeWorld::sockets(const std::string& key) {
  Value answer = result(Value::array(std::vector<Socket>(), socket_value));
  ask([&] {
    const Scatter* scatter = world().scatter_with(key);
    const std::optional<Placement> found = scatter != nullptr ? scatter->find(key) : std::nullopt;
    if (!found) return;
    answer = result(Value::array(scatter->sockets_of(*found), socket_value));
    answer.set("surface", scatter->surface_id());
  });
  return answer;
}

Dictionary NativeWorld::stale_keys() {
  std::vector<std::string> keys;
  ask([&] { keys = world().stale_keys(); });
  return result(Value::array(keys, std::identity()));
}

Dictionary NativeWorld::fingerprint() {
  std::uint64_t sum = 0;
  ask([&] {
    sum = 0;
    for (const std::string& id : world().surface_ids()) sum += world().scatter_on(id).fingerprint();
  });
  return result(hash(sum, 1));
}

Dictionary NativeWorld::state() const { return result(write_state(world().placement_edits())); }

Dictionary NativeWorld::set_state(const std::string& text) {
  live_.apply(SetPlacementEdits{read_state(text)});
  return Value::dictionary();
}

void NativeWorld::invalidate(const Rect& region) {
  game_ground_.forget(region);
  live_.apply(InvalidateSurface{region});
}

Dictionary NativeWorld::placement_in_body(std::int64_t index, std::int64_t body) const {
  const auto found = bodies_.find(body);
  if (found == bodies_.end() || index < 0 || index >= std::ssize(found->second.placements)) return Value::dictionary();
  return placement_value(found->second.scatter, found->second.placements[index]);
}

}  // namespace underfoot::godot
