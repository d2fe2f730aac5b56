#include <numbers>

#include "base/hash.hpp"
#include "classes.hpp"
#include "formats/gltf.hpp"
#include "formats/maps.hpp"
#include "formats/state.hpp"
#include "geometry/triangle_surface.hpp"
#include "parcel.hpp"
#include "scatter_values.hpp"
#include "script_reader.hpp"
#include "streamed_surface.hpp"
#include "world/world_solids.hpp"
#include "world_loader.hpp"

namespace underfoot::godot {
namespace {

/// Each placement becomes a Dictionary, which is far larger than the placement.
constexpr double query_limit_of_sites = 4e6;

/// `[piece, at, yaw in radians, scale, pose]`
HandPlacement hand_of(const Value& list) {
  const std::vector<Value> items = list.items();
  return {items.at(0).as_text(), items.at(1).as_vec2(), items.at(2).as_number() * (180 / std::numbers::pi),
          items.at(3).as_number(), static_cast<int>(std::clamp<std::int64_t>(items.at(4).as_int(), -1000, 1000))};
}

Parcel::PieceSolids solids_by_class(const Scatter& scatter, const Rect& region) {
  using Use = WorldSolids::Pieces::Use;
  Parcel::PieceSolids classes;
  for (std::size_t index = 0; index < scatter.classes().size(); ++index) {
    WorldSolids::Pieces pieces{{std::shared_ptr<void>(), &scatter}, {scatter.classes().size(), Use::left_out}};
    pieces.uses[index] = Use::solid;
    classes[scatter.classes()[index].name] = solids_of(pieces, region, {});
  }
  return classes;
}

/// Null if it stands still.
Value sway_value(const Piece& piece) {
  if (!piece.sway) return {};
  return Value::dictionary({{"by", static_cast<int>(piece.sway->by)}, {"amount_m", piece.sway->amount_m}});
}

Value piece_value(const LoadedWorld& loaded, const Piece& piece) {
  const Scatter& scatter = loaded.world.scatter;
  const PieceClass& piece_class = scatter.classes()[scatter.class_of(&piece - scatter.kit().data())];
  return Value::dictionary({{"id", piece.id},
                            {"model", loaded.piece_paths.at(piece.id).model},
                            {"is_stone", piece.is_stone},
                            {"sway", sway_value(piece)},
                            {"seen_m", piece_class.levels_m.back()},
                            {"nodes", Value::array(piece.levels, [](const Lod& level) { return level.node; })},
                            {"shadows", Value::array(piece.levels, [](const Lod& level) { return level.shadow; })}});
}

Value socket_value(const Socket& socket) {
  return Value::dictionary({{"kind", socket.kind}, {"at", socket.at}, {"dir", socket.direction}});
}

Value maps_value(const std::vector<Model>& levels) {
  const auto own_maps = [](const Part& part) {
    return Value::array(part.material ? maps_of(*part.material) : ByMap<std::string_view>{}, Value::bytes);
  };
  return Value::array(levels, [&](const Model& level) { return Value::array(level.parts, own_maps); });
}

void drop_textures(std::vector<Model>& levels) {
  for (Model& level : levels) {
    for (Part& part : level.parts) part.material = part.material ? without_textures(*part.material) : nullptr;
  }
}

Value result(const Value& value) { return Value::dictionary({{"result", value}}); }

/// One world's pieces on any number of surfaces, which methods name by index. `advance` and `piece_model` run on
/// workers, and the rest on the main thread.
class NativeScatter {
 public:
  Value load(const Value& path, const Value& files) {
    if (loaded_) throw Error("", "a world is already loaded", "");
    files_ = ScriptReader(files);
    loaded_ = std::make_shared<const LoadedWorld>(loader_.load(path.as_text(), files_));
    const Scatter& scatter = loaded_->world.scatter;
    return Value::dictionary(
        {{"warnings", texts_of(loaded_->warnings)},
         {"bounds", default_region(loaded_->world)},

         {"islands", islands_value(*loaded_)},
         {"biomes", Value::array(scatter.biomes().all(), [](const Biome& biome) { return biome.name; })},
         {"pieces", Value::array(scatter.kit(), [&](const Piece& piece) { return piece_value(*loaded_, piece); })}});
  }

  /// With no `faces` and no `heights` it is the world's own island of that id, or else its ground. The first surface is
  /// the main one.
  Value add_surface(const Value& id, const Value& faces, const Value& heights, const Value& biomes) {
    ScatterInput input = loaded().scatter_input;
    const std::vector<PlacedIsland>& islands = loaded().world.islands;
    if (const auto island = std::ranges::find(islands, id.as_text(), &PlacedIsland::name);
        island != islands.end() && faces.is_null()) {
      Progress progress;
      input = scatter_input_on(build_island(loaded(), island - islands.begin(), 0, progress), island->name,
                               std::move(input));
    }
    input.surface_id = id.as_text();
    input.is_main_surface = surfaces_.empty();
    if (!faces.is_null()) input.surface = std::make_shared<TriangleSurface>(mesh_of_faces(faces.as_points()));
    surfaces_.push_back(
        in_file(loaded().path, [&] { return std::make_unique<StreamedSurface>(std::move(input), heights, biomes); }));
    return result(surfaces_.back()->scatter().surface().bounds());
  }

  /// Mesh `n` of the .glb is level `n`. Stone and plants get their textures apart from it, as `maps` by level, surface
  /// and kind.
  Value piece_model(const Value& piece) {
    std::vector<Model> levels = load_levels(loaded(), piece.as_int(), files_);
    const Piece& own = loaded().world.scatter.kit()[piece.as_int()];
    const Value maps = own.is_stone || own.sway ? maps_value(levels) : Value();
    if (own.is_stone && !own.sway) drop_textures(levels);
    return Value::dictionary({{"result", Value::bytes(write_glb(levels))}, {"maps", maps}});
  }

  Value sway_map(const Value& index) {
    const Piece& piece = loaded().world.scatter.kit().at(index.as_int());
    return result(picture_value(load_sway_map(piece, loaded().piece_paths.at(piece.id).manifest, files_)));
  }

  /// Null if there is no such placement.
  Value sockets(const Value& index, const Value& key) {
    const Scatter& scatter = surface(index).scatter();
    std::optional<Placement> found;
    surface(index).with_answers([&] { found = scatter.find(key.as_text()); });
    return result(found ? Value::array(scatter.sockets_of(*found), socket_value) : Value());
  }

  Value piece_solids(const Value& piece) {
    return result(Value::array(loaded().world.scatter.solids_of(piece.as_int()), hull_value));
  }

  Value placements_in(const Value& index, const Value& rect) {
    const Scatter& scatter = surface(index).scatter();
    require_at_most("", scatter.sites_in(rect.as_rect()), query_limit_of_sites, "sites", "ask for a smaller region");
    std::vector<Placement> found;
    surface(index).with_answers([&] { found = scatter.placements_in(rect.as_rect()); });
    return result(Value::array(found, [&](const Placement& placement) { return placement_value(scatter, placement); }));
  }

  Value height_at(const Value& index, const Value& at) {
    double height = 0;
    surface(index).with_answers([&] { height = surface(index).scatter().surface().at(at.as_vec2()).height; });
    return result(height);
  }

  Value can_place(const Value& index, const Value& hand) {
    bool can = false;
    surface(index).with_answers([&] { can = surface(index).scatter().can_place(hand_of(hand)); });
    return result(can);
  }

  Value place(const Value& index, const Value& list, const Value& displaces) {
    Scatter& scatter = surface(index).scatter();
    const HandPlacement hand = hand_of(list);
    Warnings warnings;
    std::optional<Placement> placed;
    surface(index).with_answers(
        [&] { std::ignore = scatter.can_place(hand); },
        [&] { placed = displaces.as_bool() ? scatter.place(hand, warnings) : scatter.plant(hand); });
    if (placed) surface(index).refresh(scatter.region_changed_by(*placed));
    return Value::dictionary({{"result", placement_value(scatter, placed)}, {"warnings", texts_of(warnings)}});
  }

  Value find(const Value& index, const Value& key, const Value& removes) {
    Scatter& scatter = surface(index).scatter();
    std::optional<Placement> found;
    surface(index).with_answers([&] { found = scatter.find(key.as_text()); },
                                [&] {
                                  if (!found || !removes.as_bool()) return;
                                  scatter.remove(key.as_text());
                                  surface(index).refresh(scatter.region_changed_by(*found));
                                });
    return result(placement_value(scatter, found));
  }

  /// Ground that a callable gives can be asked only here, so its pieces are packed as solids, within `rect`.
  Value pack(const Value& index, const Value& parcel, const Value& rect) {
    StreamedSurface& own = surface(index);
    auto& contents = Parcel::of(parcel).contents;
    if (own.input()) {
      contents = Parcel::Pieces{loaded_, own.input(), own.scatter().edits(), files_};
    } else {
      own.with_answers([&] { contents = solids_by_class(own.scatter(), rect.as_rect()); });
    }
    return Value::dictionary();
  }

  Value get_state() {
    ScatterState state = without_surface_;
    for (const auto& surface : surfaces_) state[surface->scatter().surface_id()] = surface->scatter().edits();
    return result(write_state(state));
  }

  /// All of it is read and checked before anything changes.
  Value set_state(const Value& text) {
    ScatterState state = read_state(text.as_text());
    for (const auto& surface : surfaces_) {
      const auto entry = state.extract(surface->scatter().surface_id());
      surface->scatter().set_edits(entry ? entry.mapped() : PlacementEdits{});
      surface->refresh(Rect::everywhere());
    }
    without_surface_ = std::move(state);
    return Value::dictionary();
  }

  Value stale_keys() {
    std::vector<std::string> all;
    for (const auto& surface : surfaces_) {
      std::vector<std::string> stale;
      surface->with_answers([&] { stale = surface->scatter().stale_keys(); });
      all.insert(all.end(), stale.begin(), stale.end());
    }
    for (const auto& [id, edits] : without_surface_) {
      for (const auto& [key, piece] : edits.removed) all.push_back(key);
      for (const AddedPiece& added : edits.added) all.push_back(key_of(id, added));
    }
    return result(Value::array(all, [](const std::string& key) { return key; }));
  }

  Value fingerprint() {
    std::uint64_t sum = 0;
    for (const auto& surface : surfaces_) sum += surface->scatter().fingerprint();
    return result(static_cast<std::int64_t>(hash(sum, 1)));
  }

  Value invalidate(const Value& index, const Value& rect) {
    surface(index).invalidate(rect.as_rect());
    return Value::dictionary();
  }

  Value start_stream(const Value& index, const Value& draw, const Value& solids_within_m, const Value& live_within_m) {
    const std::span<const float> live = live_within_m.as_floats();
    surface(index).start_stream({.draw = draw.as_bool(),
                                 .solids_within_m = solids_within_m.as_number(),
                                 .live_within_m = {live.begin(), live.end()}});
    return Value::dictionary();
  }

  Value advance(const Value& index, const Value& viewers) {
    std::vector<Vec2> points;
    for (const glm::vec3& viewer : viewers.as_points()) points.push_back(flatten(viewer));
    return changes_value(surface(index).scatter(), surface(index).advance(points));
  }

  Value answer(const Value& index, const Value& limit) { return result(surface(index).answer(limit.as_int())); }

  Value cancel(const Value& index) {
    surface(index).cancel();
    return Value::dictionary();
  }

 private:
  const LoadedWorld& loaded() {
    if (!loaded_) throw Error("", "no world is loaded", "set world_file");
    return *loaded_;
  }
  StreamedSurface& surface(const Value& index) { return *surfaces_.at(index.as_int()); }

  WorldLoader loader_;
  ScriptReader files_;
  std::shared_ptr<const LoadedWorld> loaded_;
  std::vector<std::unique_ptr<StreamedSurface>> surfaces_;
  /// What a state said of surfaces that are not here, kept for the next save.
  ScatterState without_surface_;
};

}  // namespace

ClassBinding bind_native_scatter() {
  using Self = NativeScatter;
  return bind_class<Self>("UnderfootNativeScatter", {bind_method("load", &Self::load),
                                                     bind_method("add_surface", &Self::add_surface),
                                                     bind_method("piece_model", &Self::piece_model),
                                                     bind_method("piece_solids", &Self::piece_solids),
                                                     bind_method("placements_in", &Self::placements_in),
                                                     bind_method("height_at", &Self::height_at),
                                                     bind_method("can_place", &Self::can_place),
                                                     bind_method("place", &Self::place),
                                                     bind_method("find", &Self::find),
                                                     bind_method("pack", &Self::pack),
                                                     bind_method("get_state", &Self::get_state),
                                                     bind_method("set_state", &Self::set_state),
                                                     bind_method("stale_keys", &Self::stale_keys),
                                                     bind_method("fingerprint", &Self::fingerprint),
                                                     bind_method("invalidate", &Self::invalidate),
                                                     bind_method("start_stream", &Self::start_stream),
                                                     bind_method("advance", &Self::advance),
                                                     bind_method("answer", &Self::answer),
                                                     bind_method("sockets", &Self::sockets),
                                                     bind_method("sway_map", &Self::sway_map),
                                                     bind_method("cancel", &Self::cancel)});
}

}  // namespace underfoot::godot
