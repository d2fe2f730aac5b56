#include "native_kit.hpp"

#include "classes.hpp"
#include "formats/gltf.hpp"
#include "formats/maps.hpp"
#include "scatter_values.hpp"

namespace underfoot::godot {
namespace {

/// Null if it stands still.
Value sway_value(const Piece& piece) {
  if (!piece.sway) return {};
  return Value::dictionary(
      {{"by", static_cast<int>(piece.sway->by)}, {"amount_m", piece.sway->amount_m}, {"texture", piece.sway->texture}});
}

/// For each level, the distances between which it is drawn.
Value ranges_value(const Piece& piece, const std::vector<double>& levels_m) {
  std::vector<Vec2> ranges(piece.levels.size(), Vec2(0));
  for (std::size_t distance = 0; distance < levels_m.size(); ++distance) {
    Vec2& own = ranges[level_within(piece, distance, levels_m.size())];
    own = {own.y > 0 || distance == 0 ? own.x : levels_m[distance - 1], levels_m[distance]};
  }
  return Value::array(ranges, std::identity());
}

/// By level and part: the three maps, and then the alpha cutoff.
Value maps_value(const std::vector<Model>& lods) {
  const auto own_maps = [](const Part& part) {
    Value maps = Value::array(part.material ? maps_of(*part.material) : ByMap<std::string_view>{}, Value::bytes);
    maps.call("append", {part.material ? cutoff_of(*part.material) : 0.0});
    return maps;
  };
  return Value::array(lods, [&](const Model& lod) { return Value::array(lod.parts, own_maps); });
}

void drop_textures(std::vector<Model>& lods) {
  for (Model& lod : lods) {
    for (Part& part : lod.parts) part.material = part.material ? without_textures(*part.material) : nullptr;
  }
}

}  // namespace

std::size_t NativeKit::index_of(const std::string& id) const {
  const Kit& kit = contents.value().scatter.kit();
  const auto found = std::ranges::find(kit, id, &Piece::id);
  if (found == kit.end()) throw Error("", "the kit has no piece \"" + id + "\"", "");
  return found - kit.begin();
}

Dictionary NativeKit::pieces() const {
  const Value all = Value::dictionary();
  const Scatter& scatter = contents.value().scatter;
  std::map<std::string, std::string> looks;
  for (const auto& [id, keys] : godot_keys) looks[lower_case(id)] = keys;
  for (std::size_t index = 0; index < scatter.kit().size(); ++index) {
    const Piece& piece = scatter.kit()[index];
    const std::vector<double>& levels_m = scatter.classes()[scatter.class_of(index)].levels_m;
    all.set(piece.id,
            Value::dictionary({{"id", piece.id},
                               {"model", contents.value().paths.at(piece.id).model},
                               {"looks", looks.try_emplace(lower_case(piece.id), "{}").first->second},
                               {"is_stone", piece.is_stone},
                               {"sway", sway_value(piece)},
                               {"size_m", Vec2(piece.footprint_m, piece.height_m)},
                               {"seen_m", levels_m.back()},
                               {"ranges_m", ranges_value(piece, levels_m)},
                               {"has_impostor", piece.levels.back().is_impostor},
                               {"nodes", Value::array(piece.levels, [](const Lod& lod) { return lod.node; })},
                               {"shadows", Value::array(piece.levels, [](const Lod& lod) { return lod.shadow; })}}));
  }
  return all;
}

Dictionary NativeKit::model(const std::string& id) const {
  const Snapshot::Pieces& kit = contents.value();
  const Piece& piece = kit.scatter.kit()[index_of(id)];
  std::vector<Model> lods = load_levels(piece, kit.paths.at(id), kit.files);
  const Value maps = piece.is_stone || piece.sway || piece.levels.back().is_impostor ? maps_value(lods) : Value();
  if (piece.is_stone && !piece.sway) drop_textures(lods);
  return Value::dictionary({{"glb", Value::bytes(write_glb(lods))}, {"maps", maps}});
}

Dictionary NativeKit::sway_map(const std::string& id) const {
  const Snapshot::Pieces& kit = contents.value();
  return picture_value(load_sway_map(kit.scatter.kit()[index_of(id)], kit.paths.at(id).manifest, kit.files));
}

Array NativeKit::solids(const std::string& id) const {
  return Value::array(contents.value().scatter.solids_of(index_of(id)), hull_value);
}

ClassBinding bind_native_kit() {
  using Self = NativeKit;
  return bind_class<Self>({bind_method("pieces", &Self::pieces), bind_method("model", &Self::model, "id"),
                           bind_method("sway_map", &Self::sway_map, "id"), bind_method("solids", &Self::solids, "id")});
}

ClassBinding bind_native_snapshot() { return bind_class<Snapshot>({}); }

}  // namespace underfoot::godot
