#include "classes.hpp"
#include "formats/ground_maps.hpp"
#include "formats/maps.hpp"
#include "mesh_values.hpp"
#include "snapshot.hpp"
#include "terrain/water.hpp"
#include "underfoot/base/parallel.hpp"
#include "world/ground_map.hpp"

namespace underfoot::godot {
namespace {

/// How one world's ground is drawn. Once it has been given a world it does not change, so workers may read it.
class NativeGroundLooks final : public NativeObject {
 public:
  static constexpr const char* class_name = "UnderfootNativeGroundLooks";

  void take_world(const Snapshot& terrain) {
    world_ = std::get<Snapshot::Terrain>(terrain.contents);
    const WorldRule& rule = world_->description().rule;
    biomes_ = Biomes(rule.biomes, rule.seed, world_->ground.layers());
  }

  /// One biome for each of these built-in materials. There is no world then.
  Dictionary take_built_in(const Strings& names) {
    const std::vector<GroundMaterial>& all = built_in_ground_materials();
    std::vector<Biome> biomes;
    for (const Value& name : names.items()) {
      biomes.push_back(
          {.name = std::to_string(biomes.size()),
           .material = all[names_of("material", all, &GroundMaterial::name).index_of(name.as_text(), "")]});
    }
    biomes_ = Biomes(std::move(biomes));
    return Value::dictionary();
  }

  [[nodiscard]] bool has_same_world(const NativeGroundLooks& other) const {
    return world_ && other.world_ && world_->ground.surface() == other.world_->ground.surface() &&
           world_->ground.layers() == other.world_->ground.layers() &&
           &world_->description() == &other.world_->description();
  }

  [[nodiscard]] bool has_same_textures(const NativeGroundLooks& other) const {
    return std::ranges::equal(biomes_.materials(), other.biomes_.materials(), &GroundMaterial::has_same_textures);
  }

  /// Each has its sRGB `color`, which its textures take if it `is_tinted`, and their `layer`, or -1.
  [[nodiscard]] Array biomes() const {
    const std::vector<GroundMaterial> materials = biomes_.materials();
    return Value::array(biomes_.all(), [&](const Biome& biome) {
      const GroundMaterial own = biome.material.value_or(GroundMaterial());
      const auto layer = std::ranges::find_if(materials, std::bind_front(&GroundMaterial::has_same_textures, own));
      const Color color = own.color.value_or(biomes_.color(&biome - biomes_.all().data()));
      return Value::dictionary({{"color", Vec3(shares_of(color))},
                                {"is_tinted", own.color.has_value()},
                                {"layer", biome.material ? layer - materials.begin() : -1},
                                {"is_built_in", !own.maps[GroundMaterial::albedo]},
                                {"tile_m", own.tile_m},
                                {"has_grass", own.grass > 0}});
    });
  }

  /// The biomes of an island's top and of its sides: those that level and steep ground have where nothing else decides.
  [[nodiscard]] Vec2 island_biomes() const {
    const auto at_slope = [&](double slope_deg) {
      const auto is_it = [&](const Biome& biome) {
        return biome.slope_deg.contains(slope_deg) && biome.height_m == Range() && biome.water_distance_m == Range() &&
               biome.water_depth_m == Range() && !biome.noise && !biome.mask;
      };
      return std::ranges::find_if(biomes_.all(), is_it) - biomes_.all().begin();
    };
    return {at_slope(0), at_slope(70)};
  }

  /// Their `side`, and for each of the `layers` its `albedo` and `normal` in BC3 and its `mean` colour.
  [[nodiscard]] Dictionary textures() const {
    struct Made {
      CompressedMap albedo;
      CompressedMap normal;
      glm::vec3 mean{0};
    };
    const std::vector<GroundMaterial> materials = biomes_.materials();
    const int side_px = side_px_for(materials);
    std::vector<Made> layers(materials.size());
    parallel_for(layers.size(), 0, [&](std::size_t index) {
      const SurfaceMaps maps = in_file("the material \"" + materials[index].name + "\"",
                                       [&] { return ground_maps_of(materials[index], side_px); });
      layers[index] = {compress_map(maps.albedo, Compression::bc3), compress_map(maps.normal, Compression::bc3),
                       mean_color(maps.albedo)};
    });
    const auto value_of = [](const Made& made) {
      return Value::dictionary({{"albedo", Value::bytes(made.albedo.blocks)},
                                {"normal", Value::bytes(made.normal.blocks)},
                                {"mean", Vec3(made.mean)}});
    };
    return Value::dictionary({{"side", side_px}, {"layers", Value::array(layers, value_of)}});
  }

  /// See GroundMap.
  [[nodiscard]] Dictionary map(const Vec2& middle, double reach_m, Points colors) const {
    const GroundMap made = map_ground(*world_, middle, reach_m, colors);
    return Value::dictionary({{"origin", made.origin},
                              {"step_m", made.step_m},
                              {"columns", made.texels.columns},
                              {"rows", made.texels.rows},
                              {"texels", bytes_of(made.texels.values)},
                              {"colors", bytes_of(made.colors.values)}});
  }

  /// Not a number if there is no sea.
  [[nodiscard]] double sea_level_m() const {
    return world_->ground.water() ? world_->ground.water()->sea_level_m.value_or(not_a_number) : not_a_number;
  }

 private:
  Snapshot::Terrain world_;
  Biomes biomes_;
};

}  // namespace

ClassBinding bind_native_ground_looks() {
  using Self = NativeGroundLooks;
  return bind_class<Self>(
      {bind_method("take_world", &Self::take_world, "terrain"),
       bind_method("take_built_in", &Self::take_built_in, "names"),
       bind_method("has_same_world", &Self::has_same_world, "other"),
       bind_method("has_same_textures", &Self::has_same_textures, "other"), bind_method("biomes", &Self::biomes),
       bind_method("island_biomes", &Self::island_biomes), bind_method("textures", &Self::textures),
       bind_method("map", &Self::map, "middle", "reach_m", "colors"), bind_method("sea_level_m", &Self::sea_level_m)});
}

}  // namespace underfoot::godot
