#include "formats/voxel_file.hpp"

#include "base/hash.hpp"
#include "formats/json_edit.hpp"
#include "formats/json_write.hpp"
#include "formats/schemas.hpp"

namespace underfoot {
namespace {

int read_rotation(const JsonValue& value) {
  require_within(value.place(), value.as<int>(), {0, voxel_rotation_count - 1});
  return value.as<int>();
}

/// The keys that voxels and materials share.
void read_fields(JsonObject& object, VoxelFields& fields, bool has_mesh) {
  const auto collides = object.find("collides", "False for grass and the like. Default: true.");
  const auto drawn = object.find("drawn", "False for an invisible wall. Default: true.");
  if (const auto shape = object.find(
          "shape", "`none` leaves only the background and any mesh. With no material, that is air. Default: full.")) {
    std::vector<std::string> words(voxel_shape_names.begin(), voxel_shape_names.end());
    words.emplace_back("none");
    const std::size_t word = shape->word("shape", std::move(words));
    fields.shape = static_cast<VoxelShape>(word % voxel_shape_names.size());
    if (word == voxel_shape_names.size()) {
      fields.collides = false;
      fields.is_drawn = has_mesh;
    } else if (!fields.collides && !fields.is_drawn && !collides && !drawn) {
      throw Error(shape->place(), "the material has no shape",
                  R"(use another, with "background": "liquid" for liquid round it)");
    }
  }
  if (const auto both = object.find("rotation", "Sets both of the next two."))
    fields.collision_rotation = fields.visual_rotation = read_rotation(*both);
  if (const auto rotation =
          object.find("collision_rotation", "From 0 to 23: quarter turns, plus 4 times the tip. Default: 0."))
    fields.collision_rotation = read_rotation(*rotation);
  if (const auto rotation = object.find("visual_rotation", "The same, for what is drawn. Default: 0."))
    fields.visual_rotation = read_rotation(*rotation);
  if (const auto background = object.find(
          "background",
          "What fills the cube round the shape. `solid` makes the whole cube solid and drawn. Default: air.")) {
    fields.background =
        static_cast<Background>(background->word("background", {background_names.begin(), background_names.end()}));
  }
  if (collides) collides->read(fields.collides);
  if (drawn) drawn->read(fields.is_drawn);
}

VoxelMaterial read_material(const JsonValue& value) {
  VoxelMaterial material;
  JsonObject object(value);
  object.require("id", "Its number, up to 2,047.").read(material.usual.material);
  object.require("name", "What voxels call it.").read(material.name);
  object.read("was", material.former_names, "Its former names, which saved chunks may still use.");
  object.read("texture", material.texture, "A PNG, JPEG or WebP that covers a metre.");
  object.read("mesh", material.mesh,
              "A glTF model to draw in place of the shape, with its origin on the middle of the voxel's floor. The "
              "voxel still collides as its shape. If the model has LODs, the finest is drawn.");
  object.read("mesh_scale", material.mesh_scale, "Multiplies the model's size.");
  // Materials with no colour of their own can still be told apart.
  const auto tone = [&](int channel) {
    return static_cast<std::uint8_t>(120 + hash_text(channel, material.name) % 64);
  };
  material.color = material.texture.empty() ? Color{tone(0), tone(1), tone(2)} : Color{255, 255, 255};
  if (const auto liquid = object.find(
          "liquid",
          "The voxel is all liquid. A shape with a liquid background stands in the first liquid that is listed.");
      liquid && liquid->as<bool>()) {
    material.usual = {
        .background = Background::liquid, .collides = false, .is_drawn = false, .material = material.id()};
    material.color = {52, 112, 150};
  }
  object.read("color", material.color,
              "It tints the texture, if there is one. Default: white with a texture, blue for a liquid, and otherwise "
              "a grey of its own.");
  read_fields(object, material.usual, !material.mesh.empty());
  object.refuse_unknown_keys();
  return material;
}

const VoxelMaterial& find_material(const JsonValue& value, const VoxelMaterials& materials) {
  if (value.is_text() && lower_case(value.as<std::string>()) == "air" && !materials.names().find("air")) {
    throw Error(value.place(), "air is no material", R"(write "shape": "none" in place of this key)");
  }
  if (!value.is_number()) return materials.all()[materials.names().index_of(value.as<std::string>(), value.place())];
  require_within(value.place(), value.as<int>(), {0, voxel_material_limit});
  if (const VoxelMaterial* found = materials.find(value.as<int>())) return *found;
  throw Error(value.place(), "no material has the id " + std::to_string(value.as<int>()), "add it to materials");
}

Voxel read_voxel(JsonObject& object, const VoxelMaterials& materials) {
  const std::optional<JsonValue> material = object.find(
      "material",
      "A material's name or id. Only air needs none. The voxel takes from it every key that it does not give.");
  const VoxelMaterial* own = material ? &find_material(*material, materials) : nullptr;
  VoxelFields fields = own != nullptr ? own->usual : VoxelFields{};
  read_fields(object, fields, own != nullptr && !own->mesh.empty());
  double data = 0;
  if (const auto value = object.find("data", "A whole number of 32 bits for your game's own use. Default: 0.")) {
    require_within(value->place(), data = value->as<double>(), {0, 0xffffffffU});
    if (data != std::floor(data)) throw Error(value->place(), "this is not a whole number", "write one");
  }
  const bool is_air = !fields.collides && !fields.is_drawn && fields.background == Background::air;
  if (!material && !is_air) object.require("material");
  return is_air ? Voxel{0, static_cast<std::uint32_t>(data)} : Voxel::of(fields, static_cast<std::uint32_t>(data));
}

glm::ivec3 read_place(const JsonValue& value) {
  const auto at = value.as<Vec3>();
  if (at != glm::floor(at)) throw Error(value.place(), "a voxel stands on whole metres", "write whole numbers");
  for (int axis = 0; axis < 3; ++axis) require_within(value.place(), at[axis], {-voxel_limit_m, voxel_limit_m});
  return at;
}

void apply_edit(const JsonValue& value, VoxelVolume& volume, const VoxelMaterials& materials) {
  JsonObject object(value);
  const glm::ivec3 from = read_place(object.require("at", "The voxel, in whole metres."));
  const std::optional<JsonValue> to = object.find("to", "The far corner of a box to fill.");
  const glm::ivec3 corner = to ? read_place(*to) : from;
  const Voxel voxel = read_voxel(object, materials);
  object.refuse_unknown_keys();
  try {
    volume.fill(from, corner, voxel);
  } catch (const Error& error) {
    throw Error(value.place(), error.fault().problem, error.fault().remedy);
  }
}

void read_terrain(const JsonValue& value, VoxelFile& file) {
  if (value.is_text()) {
    value.read(file.world_file);
    return;
  }
  JsonObject object(value);
  object.require("world", "A world file.").read(file.world_file);
  if (const auto region =
          object.find("region_m", "The part of it to take, as [x0, z0, x1, z1]. Default: all its ground.")) {
    const auto ends = region->numbers({4, 4}, "a region", "[x0, z0, x1, z1]");
    for (const double end : ends) require_within(region->place(), end, {-voxel_limit_m, voxel_limit_m});
    file.region = {{ends[0], ends[1]}, {ends[2], ends[3]}};
  }
  object.refuse_unknown_keys();
}

/// `apply` keeps `document`, which `value` is in.
VoxelFile read_file(const JsonValue& value, const std::shared_ptr<const Json>& document) {
  JsonObject object(value);
  require_format_1(object);
  VoxelFile file;
  if (const auto materials = object.find("materials", "A list of materials, or the path of a file that has one.");
      materials && materials->is_text()) {
    materials->read(file.materials_file);
  } else if (materials) {
    std::vector<VoxelMaterial> all;
    for (const JsonValue& item : materials->items()) all.push_back(read_material(item));
    file.materials = VoxelMaterials(std::move(all));
  }
  object.read("chunks", file.chunks_file, "A `.voxels` file of saved chunks to begin from.");
  if (const auto terrain = object.find(
          "terrain",
          "A world whose terrain to begin from: its path, or an object. Beside `chunks` it gives only its materials."))
    read_terrain(*terrain, file);
  file.apply = [document, voxels = object.find("voxels", "Voxels and boxes, which are set in order.")](
                   VoxelVolume& volume, const VoxelMaterials& materials) {
    if (!voxels) return;
    for (const JsonValue& item : voxels->items()) apply_edit(item, volume, materials);
  };
  object.refuse_unknown_keys();
  return file;
}

}  // namespace

VoxelFile read_voxel_file(std::string_view text) {
  const auto document = parse_json(text);
  return read_file(JsonValue(*document), document);
}

void apply_voxel_edit(std::string_view json, VoxelVolume& volume, const VoxelMaterials& materials) {
  apply_edit(JsonValue(*parse_json(json)), volume, materials);
}

Voxel read_voxel(std::string_view json, const VoxelMaterials& materials) {
  const auto document = parse_json(json);
  JsonObject object{JsonValue(*document)};
  const Voxel voxel = read_voxel(object, materials);
  object.refuse_unknown_keys();
  return voxel;
}

std::string write_voxel(const Voxel& voxel, const VoxelMaterials& materials) {
  materials.require_known(voxel);
  const VoxelFields fields = voxel.fields();
  const bool has_shape = fields.collides || fields.is_drawn;
  return compact_json({{"material", voxel.word == 0 ? Json() : Json(materials.find(fields.material)->name)},
                       {"shape", has_shape ? voxel_shape_names[static_cast<std::size_t>(fields.shape)] : "none"},
                       {"collision_rotation", fields.collision_rotation},
                       {"visual_rotation", fields.visual_rotation},
                       {"collides", fields.collides},
                       {"drawn", fields.is_drawn},
                       {"background", background_names[static_cast<std::size_t>(fields.background)]},
                       {"data", voxel.data}});
}

std::string edit_voxel_material(std::string text, const std::string& name, std::string_view keys) {
  const VoxelFile file = read_voxel_file(text);
  if (!file.materials_file.empty()) throw Error("materials", "they are in " + file.materials_file, "edit that file");
  const std::size_t index = file.materials.names().index_of(name, "materials");
  const auto members = parse_json(keys);
  for (const auto& [key, value] : members->get_ref<const Json::object_t&>()) {
    set_member(text, find_item(text, find_member(text, find_root(text), "materials"), index), key, compact_json(value));
  }
  std::ignore = read_voxel_file(text);
  return text;
}

std::string voxel_schema() {
  return schema_of("Voxel file", [](const JsonValue& value) {
    VoxelVolume volume;
    read_file(value, nullptr).apply(volume, read_voxel_file(R"({"materials": {"id": 1, "name": "a"}})").materials);
  });
}

}  // namespace underfoot
