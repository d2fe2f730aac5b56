#include "formats/world_file.hpp"

#include <nlohmann/json.hpp>

#include "base/hash.hpp"
#include "formats/agents_section.hpp"
#include "formats/json_write.hpp"
#include "formats/layers_section.hpp"
#include "formats/marks_section.hpp"
#include "formats/placed_sections.hpp"
#include "formats/scatter_section.hpp"
#include "formats/spawner_keys.hpp"
#include "underfoot/base/names.hpp"

namespace underfoot {
namespace {

/// One number stands for both sides.
Vec2 read_size(const JsonValue& value) { return value.is_number() ? Vec2(value.as<double>()) : value.as<Vec2>(); }

void read_image(JsonObject& object, const std::string& place, GroundImage& image) {
  object.require("file").read(image.file);
  object.read("origin_m", image.origin_m);
  if (image.origin_m) require_in_world(place + ".origin_m", *image.origin_m);
  if (const auto size = object.find("size_m")) {
    image.size_m = read_size(*size);
    for (int axis = 0; axis < 2; ++axis) require_within(size->place(), (*image.size_m)[axis], {0.01, 1e6});
  }
  if (const auto channel = object.find("channel")) {
    image.options.encoding = Encoding::grey;
    image.options.channel =
        static_cast<int>(channel->word("channel", {"red", "green", "blue", "alpha", "r", "g", "b", "a"}) % 4);
  }
  if (const auto samples = object.find("samples")) {
    const auto counts = samples->as<std::vector<int>>();
    if (counts.size() != 2) throw Error(samples->place(), "this is not a size", "write [columns, rows]");
    for (const int count : counts) require_within(samples->place(), count, {2, image_limit});
    image.options.raw_columns = counts[0];
    image.options.raw_rows = counts[1];
  }
  if (const auto bits = object.find("bits")) {
    bits->read(image.options.raw_bits);
    if (std::ranges::count(std::array{8, 16, 32}, image.options.raw_bits) == 0)
      throw Error(bits->place(), "no samples are of this size", "write 8, 16 or 32");
  }
  if (const auto order = object.find("byte_order"))
    image.options.raw_big_endian = order->word("byte order", {"little", "big"}) == 1;
}

LandSettings read_land(JsonObject& object) {
  LandSettings land;
  if (const auto seed = object.find("seed")) {
    throw Error(seed->place(), "the whole world has one seed", R"(move it up, beside "ground")");
  }
  if (const auto form = object.find("form")) {
    land.form = static_cast<LandSettings::Form>(form->word("form", {"island", "land"}));
  }
  object.read("origin_m", land.origin_m);
  if (const auto size = object.find("size_m")) land.size_m = read_size(*size);
  object.read("spacing_m", land.spacing_m);
  if (const auto height = object.find("height_m")) {
    // As a heightmap's, it may be the heights of the sea and of the top.
    const Range heights = height->is_number() ? Range{0, height->as<double>()} : height->as<Range>();
    if (heights.low != 0)
      throw Error(height->place(), "generated ground has its sea at 0", "give only the highest point");
    land.height_m = heights.high;
  }
  object.read("hill_size_m", land.hill_size_m);
  object.read("sea", land.sea);
  object.read("high_ground", land.high_ground);
  object.read("cliffs", land.cliffs);
  object.read("erosion", land.erosion);
  object.read("lakes", land.lakes);
  return land;
}

std::optional<WaterSettings> read_water(const JsonValue& value, GroundEntry::Kind kind) {
  if (!value.is_object() && !value.as<bool>()) return std::nullopt;
  if (kind == GroundEntry::Kind::flat || kind == GroundEntry::Kind::mesh) {
    throw Error(value.place(), "water is found only on generated ground and heightmaps", "remove the key");
  }
  WaterSettings water;
  // Its rough ground has many small hollows.
  if (kind == GroundEntry::Kind::generated) water = {.sea_level_m = 0, .lake_area_m2 = 400, .lake_depth_m = 1};
  if (!value.is_object()) return water;
  JsonObject object(value);
  object.read("sea_level_m", water.sea_level_m);
  object.read("lake_area_m2", water.lake_area_m2);
  object.read("lake_depth_m", water.lake_depth_m);
  object.read("river_catchment_m2", water.river_catchment_m2);
  object.read("river_width_m", water.river_width_m);
  object.refuse_unknown_keys();
  return water;
}

std::vector<Pad> read_pads(const JsonValue& value, GroundEntry::Kind kind) {
  if (kind == GroundEntry::Kind::flat || kind == GroundEntry::Kind::mesh)
    throw Error(value.place(), "only generated ground and heightmaps take pads", "remove the key");
  std::vector<Pad> pads;
  for (const JsonValue& item : value.items()) {
    Pad& pad = pads.emplace_back();
    JsonObject object(item);
    object.require("at").read(pad.at);
    pad.size_m = read_size(object.require("size_m"));
    object.require("height_m").read(pad.height_m);
    object.read("blend_m", pad.blend_m);
    object.refuse_unknown_keys();
  }
  return pads;
}

GroundEntry read_ground(const JsonValue& value) {
  using Kind = GroundEntry::Kind;
  GroundEntry ground;
  JsonObject object(value);
  const std::optional<JsonValue> kind = object.find("kind");
  if (!kind && object.find("file"))
    throw Error(value.place() + ".kind", "the key is missing", R"(write "heightmap" or "mesh")");
  if (kind) ground.kind = static_cast<Kind>(kind->word("kind", {"flat", "mesh", "heightmap", "generated"}));
  if (ground.kind == Kind::generated) ground.land = read_land(object);
  if (ground.kind == Kind::mesh) object.require("file").read(ground.image.file);
  if (ground.kind == Kind::heightmap) {
    ground.image.options.encoding.reset();
    read_image(object, value.place(), ground.image);
    if (const auto encoding = object.find("encoding")) {
      ground.image.options.encoding = static_cast<Encoding>(
          encoding->word("encoding", {"grey", "terrain_rgb", "terrarium", "gray", "terrain-rgb"}) % 3);
    }
    object.read("height_m", ground.height_m);
    if (ground.height_m) require_within(value.place() + ".height_m", *ground.height_m, {-1e6, 1e6});
  }
  if (const auto water = object.find("water")) ground.water = read_water(*water, ground.kind);
  if (const auto pads = object.find("pads")) ground.pads = read_pads(*pads, ground.kind);
  if (const auto layers = object.find("layers")) {
    require_at_most(layers->place(), static_cast<double>(layers->items().size()), layer_limit, "layers");
    for (const JsonValue& layer : layers->items()) ground.layers.push_back(read_layer(layer));
  }
  object.refuse_unknown_keys();
  return ground;
}

BiomeNoise read_noise(const JsonValue& value) {
  BiomeNoise noise;
  JsonObject object(value);
  object.read("size_m", noise.size_m);
  object.read("octaves", noise.octaves);
  object.read("range", noise.range);
  object.read("seed", noise.seed);
  object.refuse_unknown_keys();
  return noise;
}

BiomeMask read_mask(const JsonValue& value, GroundImage& image) {
  BiomeMask mask;
  if (value.is_text()) {
    value.read(image.file);
    return mask;
  }
  JsonObject object(value);
  read_image(object, value.place(), image);
  object.read("range", mask.range);
  object.refuse_unknown_keys();
  return mask;
}

Names built_in_names() { return names_of("built-in material", built_in_ground_materials(), &GroundMaterial::name); }

GroundMaterial built_in_material(const JsonValue& name) {
  if (name.as<std::string>().find('.') != std::string::npos)
    throw Error(name.place(), "this key names a built-in material", R"(for a texture, write {"albedo": FILE})");
  return built_in_ground_materials()[built_in_names().index_of(name.as<std::string>(), name.place())];
}

GroundMaterial read_material(const JsonValue& value, BiomeEntry& entry) {
  if (value.is_text()) return built_in_material(value);
  JsonObject object(value);
  for (std::size_t map = 0; map < ground_map_keys.size(); ++map)
    object.read(ground_map_keys[map], entry.map_files[map]);
  GroundMaterial material{entry.biome.name};
  const std::optional<JsonValue> name = object.find("name");
  if (name) name->read(material.name);
  const bool has_textures = !entry.map_files[GroundMaterial::albedo].empty();
  const std::optional<std::size_t> built_in = built_in_names().find(material.name);
  if (built_in) material = built_in_ground_materials()[*built_in];
  if (name && !has_textures) material = built_in_material(*name);
  if (has_textures) material.color.reset();
  object.read("flip_normal_y", material.flip_normal_y);
  object.read("color", material.color);
  object.read("tile_m", material.tile_m);
  object.read("grass", material.grass);
  object.read("grass_height_m", material.grass_height_m);
  object.refuse_unknown_keys();
  if (!has_textures && (!built_in || entry.map_files != BiomeEntry().map_files)) {
    throw Error(value.place() + ".albedo", "the key is missing",
                R"(give the colour texture, or else only the "name" of a built-in material)");
  }
  return material;
}

/// Materials are only drawn, so they are no part of what a world grows from.
Json without_materials(Json value) {
  for (Json& biome : value) {
    if (!biome.is_object()) continue;
    Json kept = Json::object();
    for (const auto& [key, member] : biome.items()) {
      if (lower_case(key) != "material") kept[key] = member;
    }
    biome = std::move(kept);
  }
  return value;
}

BiomeEntry read_biome(const JsonValue& value) {
  BiomeEntry entry;
  Biome& biome = entry.biome;
  JsonObject object(value);
  object.require("name").read(biome.name);
  object.read("height_m", biome.height_m);
  object.read("slope_deg", biome.slope_deg);
  object.read("water_distance_m", biome.water_distance_m);
  object.read("water_depth_m", biome.water_depth_m);
  object.read("color", biome.color);
  if (const auto material = object.find("material")) biome.material = read_material(*material, entry);
  if (const auto noise = object.find("noise")) biome.noise = read_noise(*noise);
  if (const auto mask = object.find("mask")) biome.mask = read_mask(*mask, entry.mask);
  if (const auto spawners = object.find("spawners")) {
    for (const JsonValue& item : spawners->items()) {
      if (item.is_text()) entry.spawners.emplace_back(item.as<std::string>());
      if (!item.is_text()) entry.spawners.emplace_back(read_spawner(item));
    }
  }
  object.refuse_unknown_keys();
  return entry;
}

}  // namespace

WorldFile read_world_file(std::string_view text) {
  const auto document = parse_json(text);
  JsonObject object{JsonValue(*document)};
  require_format_1(object);
  WorldFile world;
  object.read("seed", world.seed);
  if (const auto ground = object.find("ground")) world.ground = read_ground(*ground);
  if (const auto agents = object.find("agents")) {
    for (const auto& [name, agent] : agents->members()) world.agents.push_back(read_agent(name, agent));
  }
  if (const auto biomes = object.find("biomes")) {
    for (const JsonValue& biome : biomes->items()) world.biomes.push_back(read_biome(biome));
  }
  read_placed_sections(object, world);
  if (const auto marks = object.find("marks")) world.marks = read_marks(*marks);
  if (const auto scatter = object.find("scatter")) read_scatter_section(*scatter, world);
  // A surface that is no island may be one of a game's own nodes.
  std::vector<std::string> names;
  for (const WorldPart& part : world.parts) {
    if (part.kind == WorldPart::Kind::island) names.push_back(part.name);
  }
  const Names islands("island", names);
  const auto spell_as_island = [&](std::string& surface) {
    if (const auto island = islands.find(surface)) surface = names[*island];
  };
  for (auto& hand : world.scatter.placed) spell_as_island(hand.surface);
  for (auto& row : world.scatter.rows) spell_as_island(row.surface);
  for (auto& exclusion : world.scatter.exclusions) spell_as_island(exclusion.surface);
  object.refuse_unknown_keys();
  for (const auto& [key, value] : document->items()) {
    if (std::ranges::count(std::array{"seed", "ground", "biomes", "scatter"}, lower_case(key)) > 0)
      world.surface_fingerprint =
          hash_text(world.surface_fingerprint,
                    lower_case(key) + compact_json(lower_case(key) == "biomes" ? without_materials(value) : value));
  }
  return world;
}

}  // namespace underfoot
