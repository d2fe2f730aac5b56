#include "formats/world_file.hpp"

#include <nlohmann/json.hpp>

#include "base/hash.hpp"
#include "formats/agents_section.hpp"
#include "formats/json_write.hpp"
#include "formats/layers_section.hpp"
#include "formats/marks_section.hpp"
#include "formats/placed_sections.hpp"
#include "formats/scatter_section.hpp"
#include "formats/schemas.hpp"
#include "formats/spawner_keys.hpp"
#include "underfoot/base/names.hpp"

namespace underfoot {
namespace {

/// One number stands for both sides.
Vec2 read_size(const JsonValue& value) { return value.is_number() ? Vec2(value.as<double>()) : value.as<Vec2>(); }

void read_image(JsonObject& object, const std::string& place, GroundImage& image) {
  object.require("file", "A picture, a survey or bare samples. A heightmap may also be a folder of tiles.")
      .read(image.file);
  object.read("origin_m", image.origin_m,
              "Where the first sample is, as [x, z]. Columns run along +x and rows along +z, so a survey's north is "
              "-z. Default: [0, 0], or for a mask the ground's.");
  if (image.origin_m) require_in_world(place + ".origin_m", *image.origin_m);
  if (const auto size = object.find("size_m",
                                    "From the first sample to the last: [x, z], or one number for both. Default: the "
                                    "file's own size, or 1 m a sample. A mask covers the whole ground.")) {
    image.size_m = read_size(*size);
    for (int axis = 0; axis < 2; ++axis) require_within(size->place(), (*image.size_m)[axis], {0.01, 1e6});
  }
  if (const auto channel = object.find("channel", "The colour channel to read. Default: red.")) {
    image.options.encoding = Encoding::grey;
    image.options.channel =
        static_cast<int>(channel->word("channel", {"red", "green", "blue", "alpha", "r", "g", "b", "a"}) % 4);
  }
  if (const auto samples = object.find("samples", "For bare samples, [columns, rows]. Default: a square.")) {
    const std::vector<double> counts = samples->numbers({2, 2}, "a size", "[columns, rows]");
    for (const double count : counts) {
      require_within(samples->place(), count, {2, image_limit});
      if (count != std::floor(count)) throw Error(samples->place(), "this is not a size", "write whole numbers");
    }
    image.options.raw_columns = static_cast<int>(counts[0]);
    image.options.raw_rows = static_cast<int>(counts[1]);
  }
  if (const auto bits = object.find(
          "bits", "For bare samples: 8, 16, or 32 for floats. Default: told from the file's name and size.")) {
    bits->read(image.options.raw_bits);
    if (std::ranges::count(std::array{8, 16, 32}, image.options.raw_bits) == 0)
      throw Error(bits->place(), "no samples are of this size", "write 8, 16 or 32");
  }
  if (const auto order = object.find("byte_order", "For bare samples. Default: little."))
    image.options.raw_big_endian = order->word("byte order", {"little", "big"}) == 1;
}

LandSettings read_land(JsonObject& object) {
  LandSettings land;
  if (const auto seed = object.find("seed")) {
    throw Error(seed->place(), "the whole world has one seed", R"(move it up, beside "ground")");
  }
  if (const auto form = object.find(
          "form", "An island has sea all round. A land runs off the map, with a coast on one side. Default: island.")) {
    land.form = static_cast<LandSettings::Form>(form->word("form", {"island", "land"}));
  }
  object.read("origin_m", land.origin_m, "The corner with the least x and z. Changing it only moves the terrain.");
  if (const auto size = object.find("size_m", "[x, z], or one number for both. Default: 1024."))
    land.size_m = read_size(*size);
  object.read("spacing_m", land.spacing_m, "The distance between height samples. A side has at least 9.");
  if (const auto height =
          object.find("height_m", "The highest point. The sea is at 0. Default: 0.3 times `hill_size_m`.")) {
    // As a heightmap's, it may be the heights of the sea and of the top.
    const Range heights = height->is_number() ? Range{0, height->as<double>()} : height->as<Range>();
    if (heights.low != 0)
      throw Error(height->place(), "generated ground has its sea at 0", "give only the highest point");
    land.height_m = heights.high;
  }
  object.read(
      "hill_size_m", land.hill_size_m,
      "From one hill to the next, up to twice the shorter side. Default: a quarter of the shorter side, up to 400.");
  object.read("sea", land.sea,
              "About how much of the map is sea, up to 0.95. The coast is set before erosion, so the share is usually "
              "within 0.05, and at worst 0.08 off for a land and 0.15 for an island. An island keeps a ring of sea "
              "even at 0. Default: 0.55, or 0.15 for a land.");
  object.read("high_ground", land.high_ground, "About how much of the land is high and broken, from 0 to 1.");
  object.read("cliffs", land.cliffs, "How much of the high ground breaks into cliffs, from 0 to 1.");
  object.read("erosion", land.erosion, "How deep the valleys are cut, from 0 to 1.");
  object.read("lakes", land.lakes,
              "How many of the valleys have a basin, from 0 to 1. A basin holds water only if `water` is on.");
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
  object.read("sea_level_m", water.sea_level_m,
              "Lower ground that is open to the map's edge is sea. Default: no sea on a heightmap, and 0 on generated "
              "terrain.");
  object.read(
      "lake_area_m2", water.lake_area_m2,
      "A smaller basin stays dry. Default: the area of 20 samples on a heightmap, and 400 on generated terrain.");
  object.read("lake_depth_m", water.lake_depth_m,
              "A shallower basin stays dry. Default: 0.25 on a heightmap, and 1 on generated terrain.");
  object.read("river_catchment_m2", water.river_catchment_m2,
              "A river begins where this much ground drains through one point. More gives fewer rivers, and 1e12 gives "
              "none. Default: a 150th of the map.");
  object.read(
      "river_width_m", water.river_width_m,
      "A river's width at its source, which is at least two samples. It grows with the square root of the catchment.");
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
    object.require("at", "The middle of the rectangle, as [x, z].").read(pad.at);
    pad.size_m = read_size(object.require("size_m", "[x, z], or one number for both."));
    object.require("height_m", "The height to level it to.").read(pad.height_m);
    object.read("blend_m", pad.blend_m, "The distance over which it blends back into the terrain.");
    object.refuse_unknown_keys();
  }
  return pads;
}

GroundEntry read_ground(const JsonValue& value) {
  using Kind = GroundEntry::Kind;
  GroundEntry ground;
  JsonObject object(value);
  const std::optional<JsonValue> kind =
      object.find("kind",
                  "Flat ground is endless, at height 0. A mesh is a glTF model, a heightmap is a picture, and "
                  "generated terrain comes from the seed. Default: flat.");
  if (!kind && object.find("file"))
    throw Error(value.place() + ".kind", "the key is missing", R"(write "heightmap" or "mesh")");
  if (kind) ground.kind = static_cast<Kind>(kind->word("kind", {"flat", "mesh", "heightmap", "generated"}));
  if (ground.kind == Kind::generated) ground.land = read_land(object);
  if (ground.kind == Kind::mesh)
    object.require("file", "A glTF model. Pieces stand on its highest triangle at each point.").read(ground.image.file);
  if (ground.kind == Kind::heightmap) {
    ground.image.options.encoding.reset();
    read_image(object, value.place(), ground.image);
    if (const auto encoding =
            object.find("encoding", "How 8-bit colours hold heights. Default: told from the colours.")) {
      ground.image.options.encoding = static_cast<Encoding>(
          encoding->word("encoding", {"grey", "terrain_rgb", "terrarium", "gray", "terrain-rgb"}) % 3);
    }
    object.read("height_m", ground.height_m,
                "The heights of black and white or, in a file of real heights, of 0 and 1. Default: the file's own, or "
                "[0, 100].");
    if (ground.height_m) require_within(value.place() + ".height_m", *ground.height_m, {-1e6, 1e6});
  }
  if (const auto water = object.find("water",
                                     "True finds lakes, rivers and the sea. An object does that with other settings. "
                                     "Only for generated terrain and heightmaps. Default: false."))
    ground.water = read_water(*water, ground.kind);
  if (const auto pads = object.find(
          "pads", "Level rectangles, laid in order under all layers. Only for generated terrain and heightmaps."))
    ground.pads = read_pads(*pads, ground.kind);
  if (const auto layers =
          object.find("layers", "Stamps, roads, lakes and brush strokes, laid in order over any ground but a mesh.")) {
    require_at_most(layers->place(), static_cast<double>(layers->items().size()), layer_limit, "layers");
    for (const JsonValue& layer : layers->items()) ground.layers.push_back(read_layer(layer));
  }
  object.refuse_unknown_keys();
  return ground;
}

BiomeNoise read_noise(const JsonValue& value) {
  BiomeNoise noise;
  JsonObject object(value);
  object.read("size_m", noise.size_m, "About how wide a patch is.");
  object.read("octaves", noise.octaves, "How many sizes of detail it has.");
  object.read("range", noise.range, "The noise values that match. Noise runs from 0 to 1, and is mostly near 0.5.");
  object.read("seed", noise.seed, "Biomes with the same seed and size read the same noise.");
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
  object.read("range", mask.range, "The picture's values that match, from 0 for black to 1 for white.");
  object.refuse_unknown_keys();
  return mask;
}

Names built_in_names() { return names_of("built-in material", built_in_ground_materials(), &GroundMaterial::name); }

void refuse_file_name(const JsonValue& name) {
  if (name.as<std::string>().find('.') != std::string::npos)
    throw Error(name.place(), "this key names a built-in material", R"(for a texture, write {"albedo": FILE})");
}

GroundMaterial built_in_material(const JsonValue& name) {
  refuse_file_name(name);
  std::vector<std::string> names;
  for (const GroundMaterial& material : built_in_ground_materials()) names.push_back(material.name);
  return built_in_ground_materials()[name.word("built-in material", std::move(names))];
}

/// By `GroundMaterial::Map`.
constexpr std::array<const char*, GroundMaterial::map_count> ground_map_help{
    "Your own colour texture, a PNG or a JPEG. Its alpha is its height. With no alpha, lighter is higher.",
    "A normal map. Its alpha is the roughness. Default: flat.",
    "A grey height picture, if the albedo's alpha does not hold it.",
    "A grey roughness picture. One that packs occlusion and roughness as glTF does can be given for both.",
    "A grey picture of ambient occlusion."};

GroundMaterial read_material(const JsonValue& value, BiomeEntry& entry) {
  if (value.is_text()) return built_in_material(value);
  JsonObject object(value);
  for (std::size_t map = 0; map < ground_map_keys.size(); ++map)
    object.read(ground_map_keys[map], entry.map_files[map], ground_map_help[map]);
  GroundMaterial material{entry.biome.name};
  const std::optional<JsonValue> name = object.find("name",
                                                    "A built-in material to start from or, with `albedo`, any name. "
                                                    "`get_material_at` returns it. Default: the biome's name.");
  if (name) name->read(material.name);
  const bool has_textures = !entry.map_files[GroundMaterial::albedo].empty();
  const std::optional<std::size_t> built_in = built_in_names().find(material.name);
  if (built_in) material = built_in_ground_materials()[*built_in];
  if (name && !has_textures && !built_in) {
    refuse_file_name(*name);
    std::ignore = built_in_names().index_of(material.name, name->place());
  }
  if (has_textures) material.color.reset();
  object.read("flip_normal_y", material.flip_normal_y, "For a DirectX normal map, whose green points down.");
  object.read("color", material.color,
              "Tints the textures until this is their mean colour. The biome's own `color` does not tint them. "
              "Default: the textures' own.");
  object.read("tile_m", material.tile_m,
              "How wide the textures are on the ground. Default: 3, or the built-in material's.");
  object.read(
      "grass", material.grass,
      "How thickly blades of grass stand, from 0 to 1. Default: 1 for grass, 0.3 for forest_floor, and otherwise 0.");
  object.read("grass_height_m", material.grass_height_m, "How tall the blades are, up to 2.");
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
  object.require("name", "What other keys call it.").read(biome.name);
  object.read("height_m", biome.height_m, "The heights that match. Either end may be null.");
  object.read("slope_deg", biome.slope_deg, "The slopes that match.");
  object.read("water_distance_m", biome.water_distance_m, "The distances to the nearest water that match.");
  object.read("water_depth_m", biome.water_depth_m, "The depths under water that match.");
  object.read(
      "color", biome.color,
      "For the map picture, and for the ground if it has no material. Default: its material's, or one from a palette.");
  if (const auto material = object.find("material", "The ground's textures: a built-in name, or an object."))
    biome.material = read_material(*material, entry);
  if (const auto noise = object.find("noise", "Limits it to random patches.")) biome.noise = read_noise(*noise);
  if (const auto mask = object.find("mask", "Limits it to a painted picture: a path, or an object."))
    biome.mask = read_mask(*mask, entry.mask);
  if (const auto spawners = object.find(
          "spawners", "The foliage that grows in it: a `.spawners` file, or a list of such files and of spawners.")) {
    for (const JsonValue& item : spawners->items()) {
      if (item.is_text()) entry.spawners.emplace_back(item.as<std::string>());
      if (!item.is_text()) entry.spawners.emplace_back(read_spawner(item));
    }
  }
  object.refuse_unknown_keys();
  return entry;
}

WorldFile read_world(const JsonValue& file) {
  JsonObject object(file);
  require_format_1(object);
  WorldFile world;
  object.read("seed", world.seed,
              "Any whole number of up to 64 bits. It decides the generated terrain and where every piece stands.");
  if (const auto ground = object.find("ground", "The terrain. Default: flat.")) world.ground = read_ground(*ground);
  if (const auto agents = object.find(
          "agents", "The sizes and moves of characters, by name. Each gets a navmesh, and the first is the default.")) {
    for (const auto& [name, agent] : agents->members()) world.agents.push_back(read_agent(name, agent));
  }
  if (const auto biomes = object.find("biomes",
                                      "Kinds of ground. The first whose conditions all hold wins, and ground that none "
                                      "matches is in a biome named `default`.")) {
    for (const JsonValue& biome : biomes->items()) world.biomes.push_back(read_biome(biome));
  }
  read_placed_sections(object, world);
  if (const auto marks = object.find("marks", "The start, goals, keys and locks that the audit checks."))
    world.marks = read_marks(*marks);
  if (const auto scatter = object.find("scatter", "What stands on the ground.")) read_scatter_section(*scatter, world);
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
  return world;
}

}  // namespace

WorldFile read_world_file(std::string_view text) {
  const auto document = parse_json(text);
  WorldFile world = read_world(JsonValue(*document));
  for (const auto& [key, value] : document->items()) {
    if (std::ranges::count(std::array{"seed", "ground", "biomes", "scatter"}, lower_case(key)) > 0)
      world.surface_fingerprint =
          hash_text(world.surface_fingerprint,
                    lower_case(key) + compact_json(lower_case(key) == "biomes" ? without_materials(value) : value));
  }
  return world;
}

std::string world_schema() { return schema_of("World file", read_world); }

}  // namespace underfoot
