#include "classes.hpp"
#include "formats/gltf.hpp"
#include "geometry/triangle_surface.hpp"
#include "nav_values.hpp"
#include "parcel.hpp"
#include "scatter_values.hpp"
#include "script_reader.hpp"
#include "terrain/detail.hpp"
#include "terrain/water.hpp"
#include "underfoot/geometry/heightfield.hpp"
#include "world_loader.hpp"

namespace underfoot::godot {
namespace {

Value solid_value(const Polytope& polytope) { return Value::dictionary({{"points", hull_value(polytope)}}); }

/// Godot Physics wants a shape scaled evenly, so heights are in units of the spacing along x.
Value solid_value(const std::shared_ptr<const Heightfield>& field) {
  Grid<float> heights = field->heights_m();
  const double per_m = (heights.columns - 1) / field->bounds().size().x;
  for (float& height : heights.values) height = static_cast<float>(height * per_m);
  return Value::dictionary({{"heights", Value(heights.values)}, {"columns", heights.columns}, {"rows", heights.rows}});
}

/// Godot's front faces are clockwise.
Value solid_value(const std::shared_ptr<const TriangleSurface>& surface) {
  std::vector<glm::vec3> faces;
  for (std::size_t triangle = 0; triangle < surface->mesh().triangle_count(); ++triangle) {
    for (const std::size_t corner : {0, 2, 1}) faces.emplace_back(surface->mesh().corner(triangle, corner));
  }
  return Value::dictionary({{"faces", Value(faces)}});
}

/// Whether the sea is all round, and so can be drawn on to the horizon.
bool is_island(const Ground& ground) {
  if (!ground.water() || !ground.water()->sea_level_m) return false;
  const Grid<float>& heights = ground.heightfield()->heights_m();
  const auto is_ashore = [&](int column, int row) { return heights.at(column, row) >= *ground.water()->sea_level_m; };
  for (int column = 0; column < heights.columns; ++column) {
    if (is_ashore(column, 0) || is_ashore(column, heights.rows - 1)) return false;
  }
  for (int row = 0; row < heights.rows; ++row) {
    if (is_ashore(0, row) || is_ashore(heights.columns - 1, row)) return false;
  }
  return true;
}

Value marks_value(const Marks& marks) {
  const auto by_name = [](const std::vector<Mark>& list) {
    Value value = Value::dictionary();
    for (const Mark& mark : list) value.set(mark.name, mark.at);
    return value;
  };
  return Value::dictionary({{"start", marks.start ? Value(marks.start->at) : Value()},
                            {"points", by_name(marks.points)},
                            {"goals", by_name(marks.goals)}});
}

Value map_value(const PlacedMap& map) {
  return Value::dictionary({{"name", map.name},
                            {"file", map.file},
                            {"transform", map.transform},
                            {"rules", map.rules},
                            {"textures", map.textures},
                            {"units_per_m", map.units_per_m.value_or(0)}});
}

class NativeGround {
 public:
  /// All is drawn from the corner of `bounds`. `glb` is null for a heightfield, whose chunks `choose` gives, and
  /// `solid` for endless ground.
  Value load(const Value& path, const Value& files) {
    const LoadedWorld loaded = loader_.load(path.as_text(), ScriptReader(files));
    const Ground& ground = terrain_
                               .emplace(Parcel::Terrain{loaded.world.ground, default_region(loaded.world),
                                                        loaded.world.marks, loaded.world.agents})
                               .ground;
    const Biomes& biomes = loaded.world.scatter.biomes();
    const Rect bounds = ground.is_endless() ? default_region(loaded.world).grown(1792) : ground.surface()->bounds();
    const std::optional<Solid>& solid = ground.solid();
    if (ground.heightfield()) detail_.emplace(ground, biomes);
    const auto voxels_value = [](const PlacedVoxels& placed) {
      return Value::dictionary({{"name", placed.name}, {"file", placed.file}, {"transform", placed.transform}});
    };
    const auto water_value = [](const Model& model) { return arrays_value(model.parts.front().mesh); };
    return Value::dictionary(
        {{"bounds", bounds},
         {"islands", islands_value(loaded)},
         {"voxels", Value::array(loaded.world.voxels, voxels_value)},
         {"maps", Value::array(loaded.world.maps, map_value)},
         {"agents", Value::array(loaded.world.agents, agent_value)},
         {"marks", marks_value(loaded.world.marks)},
         {"glb", detail_ ? Value() : Value::bytes(write_glb(ground.draw(biomes, bounds, bounds.min)))},
         {"water", Value::array(ground.draw_water(bounds, bounds.min), water_value)},
         {"open_sea_m", is_island(ground) ? Value(ground.water()->sea_level_m.value_or(0)) : Value()},
         {"solid", solid ? std::visit([](const auto& shape) { return solid_value(shape); }, solid->shape) : Value()}});
  }

  /// How the chunks for these viewers differ from those that it chose last. For one thread at a time.
  Value choose(const Value& viewers, const Value& exact_within_m, const Value& error_per_m) {
    const std::vector<Vec3> points(viewers.as_points().begin(), viewers.as_points().end());
    const GroundDetail& detail = detail_.value();
    std::map<GroundChunk, std::int64_t> chosen;
    const Value added = Value::array(std::array<int, 0>{}, std::identity());
    for (const GroundChunk& chunk : detail.choose(points, {exact_within_m.as_number(), error_per_m.as_number()})) {
      if (chosen.insert(chosen_.extract(chunk)).inserted) continue;
      const Value arrays = arrays_value(detail.draw(chunk));
      if (arrays.is_null()) continue;
      added.call("append", {Value::dictionary({{"id", chosen[chunk] = ++last_id_}, {"arrays", arrays}})});
    }
    chosen_.swap(chosen);
    return Value::dictionary(
        {{"added", added}, {"removed", Value::array(chosen, [](const auto& old) { return old.second; })}});
  }

  Value pack(const Value& parcel) {
    if (terrain_) Parcel::of(parcel).contents = *terrain_;
    return Value::dictionary();
  }

  Value at(const Value& point) {
    const GroundPoint ground = terrain_ ? terrain_->ground.surface()->at(point.as_vec2()) : GroundPoint();
    return Value::dictionary({{"height_m", ground.height},
                              {"water_depth_m", ground.water_depth_m},
                              {"water_distance_m", ground.water_distance_m}});
  }

 private:
  WorldLoader loader_;
  std::optional<Parcel::Terrain> terrain_;
  std::optional<GroundDetail> detail_;
  /// With their ids.
  std::map<GroundChunk, std::int64_t> chosen_;
  std::int64_t last_id_ = 0;
};

}  // namespace

ClassBinding bind_native_ground() {
  return bind_class<NativeGround>(
      "UnderfootNativeGround", {bind_method("load", &NativeGround::load), bind_method("choose", &NativeGround::choose),
                                bind_method("at", &NativeGround::at), bind_method("pack", &NativeGround::pack)});
}

}  // namespace underfoot::godot
