#include "formats/glb_assets.hpp"

#include <fmt/core.h>

#include <array>

#include "formats/gltf.hpp"
#include "formats/json_write.hpp"
#include "underfoot/base/names.hpp"

namespace underfoot {
namespace {

// From OpenGL, as glTF numbers them.
constexpr int unsigned_short = 5123;
constexpr int unsigned_int = 5125;
constexpr int float_type = 5126;
constexpr int vertex_target = 34962;
constexpr int index_target = 34963;

template <typename Value>
std::string_view bytes_of(const std::vector<Value>& values) {
  return {reinterpret_cast<const char*>(values.data()), values.size() * sizeof(Value)};
}

void pad(std::string& bytes, char filler) { bytes.append((4 - bytes.size() % 4) % 4, filler); }

std::string uri_of(const std::string& file_name) {
  std::string uri;
  for (const unsigned char byte : file_name) {
    const bool is_plain = byte < 128 && (std::isalnum(byte) != 0 || byte == '.' || byte == '_' || byte == '-');
    uri += is_plain ? std::string(1, static_cast<char>(byte)) : fmt::format("%{:02X}", byte);
  }
  return uri;
}

bool has_short_indices(const Mesh& mesh) { return mesh.positions.size() < 65535; }

}  // namespace

std::string without_import_hints(std::string name) {
  std::ranges::replace(name, '$', '_');
  // Godot looks past digits, spaces and underscores at the end, and turns a dot into one of those.
  const std::string stem = lower_case(name.substr(0, name.find_last_not_of("0123456789 _.") + 1));
  const std::size_t word = stem.find_last_of("-_.:@/\"%");
  const std::array hints{"col", "colonly", "convcol", "convcolonly", "navmesh", "noimp",
                         "occ", "occonly", "rigid",   "vehicle",     "wheel"};
  return word != std::string::npos && std::ranges::count(hints, stem.substr(word + 1)) > 0 ? name + "_node" : name;
}

double glb_bytes_of(const Model& model) {
  const auto sum = [](const auto&... lists) { return (bytes_of(lists).size() + ...); };
  std::size_t bytes = 0;
  for (const auto& [mesh, material] : model.parts) {
    bytes += sum(mesh.positions, mesh.normals, mesh.tangents, mesh.uvs, mesh.second_uvs, mesh.colors);
    bytes += mesh.indices.size() * (has_short_indices(mesh) ? 2 : 4);
  }
  return static_cast<double>(bytes);
}

void require_glb_holds(double bytes) {
  require_at_most("", bytes, glb_limit_bytes, "bytes in a .glb", "build a smaller region");
}

std::size_t GlbAssets::add_mesh(const Model& model) {
  Json mesh{{"name", without_import_hints(model.name)}};
  for (const Part& part : model.parts) mesh["primitives"].push_back(primitive(part.mesh, part.material.get()));
  return add("meshes", std::move(mesh));
}

std::size_t GlbAssets::add_mesh(const std::string& name, const Mesh& mesh) {
  return add("meshes", {{"name", name}, {"primitives", Json::array({primitive(mesh, nullptr)})}});
}

std::string GlbAssets::finish(std::string_view members) {
  pad(buffer_, '\0');
  if (!buffer_.empty()) add("buffers", {{"byteLength", buffer_.size()}});
  if (!extensions_.empty()) document_["extensionsUsed"] = extensions_;
  if (extensions_.contains("EXT_texture_webp")) document_["extensionsRequired"] = {"EXT_texture_webp"};
  std::string text = compact_json(document_).insert(1, members);
  pad(text, ' ');

  const std::size_t size = 20 + text.size() + (buffer_.empty() ? 0 : 8 + buffer_.size());
  require_glb_holds(static_cast<double>(size));
  std::string glb = "glTF";
  glb.reserve(size);
  const auto append_number = [&](std::size_t number) {
    glb += bytes_of(std::vector{static_cast<std::uint32_t>(number)});
  };
  append_number(2);
  append_number(size);
  append_number(text.size());
  glb.append("JSON").append(text);
  if (buffer_.empty()) return glb;
  append_number(buffer_.size());
  glb.append("BIN\0", 4).append(buffer_);
  return glb;
}

std::size_t GlbAssets::add(const char* list, Json item) {
  document_[list].push_back(std::move(item));
  return document_[list].size() - 1;
}

std::size_t GlbAssets::add_once(const char* list, Json item) {
  const auto [known, is_new] = distinct_.try_emplace(list + compact_json(item));
  if (is_new) note_extensions(item);
  if (is_new) known->second = add(list, std::move(item));
  return known->second;
}

void GlbAssets::note_extensions(const Json& json) {
  if (!json.is_object()) return;
  for (const auto& [key, value] : json.get_ref<const Json::object_t&>()) {
    if (key == "extensions" && value.is_object()) {
      for (const auto& extension : value.items()) extensions_.insert(extension.key());
    }
    if (key != "extras") note_extensions(value);
  }
}

std::size_t GlbAssets::add_view(std::string_view bytes, int target) {
  pad(buffer_, '\0');
  Json view{{"buffer", 0}, {"byteOffset", buffer_.size()}, {"byteLength", bytes.size()}};
  if (target != 0) view["target"] = target;
  buffer_ += bytes;
  return add("bufferViews", std::move(view));
}

template <typename Vector>
void GlbAssets::add_attribute(Json& primitive, const char* name, const std::vector<Vector>& values) {
  if (values.empty()) return;
  primitive["attributes"][name] = add("accessors", {{"bufferView", add_view(bytes_of(values), vertex_target)},
                                                    {"componentType", float_type},
                                                    {"count", values.size()},
                                                    {"type", "VEC" + std::to_string(Vector::length())}});
}

std::size_t GlbAssets::add_indices(const Mesh& mesh) {
  const bool is_small = has_short_indices(mesh);
  const std::size_t view =
      is_small ? add_view(bytes_of(std::vector<std::uint16_t>(mesh.indices.begin(), mesh.indices.end())), index_target)
               : add_view(bytes_of(mesh.indices), index_target);
  return add("accessors", {{"bufferView", view},
                           {"componentType", is_small ? unsigned_short : unsigned_int},
                           {"count", mesh.indices.size()},
                           {"type", "SCALAR"}});
}

Json GlbAssets::primitive(const Mesh& mesh, const Material* material) {
  Json made{{"indices", add_indices(mesh)}, {"material", add_material(material, !mesh.colors.empty())}};
  add_attribute(made, "POSITION", mesh.positions);
  const Box bounds = bounds_of(mesh);
  document_["accessors"].back()["min"] = json_of(bounds.min);
  document_["accessors"].back()["max"] = json_of(bounds.max);
  add_attribute(made, "NORMAL", mesh.normals);
  add_attribute(made, "TANGENT", mesh.tangents);
  add_attribute(made, "TEXCOORD_0", mesh.uvs);
  add_attribute(made, "TEXCOORD_1", mesh.second_uvs);
  add_attribute(made, "COLOR_0", mesh.colors);
  return made;
}

std::size_t GlbAssets::add_material(const Material* material, bool painted) {
  if (material == nullptr) {
    // glTF's own default is bare metal, which looks black under most skies.
    const double grey = painted ? 1 : 0.18;
    return add_once("materials",
                    {{"name", painted ? "vertex_colors" : "plain"},
                     {"pbrMetallicRoughness", {{"baseColorFactor", {grey, grey, grey, 1}}, {"metallicFactor", 0}}}});
  }
  Json json = material->json;
  for_each_texture_use(
      json, [&](Json& use) { use["index"] = add_texture(material->textures[use["index"].get<std::size_t>()]); });
  return add_once("materials", std::move(json));
}

std::size_t GlbAssets::add_texture(const Texture& texture) {
  const auto& [bytes, media_type, file_name] = *texture.image;
  const auto [image, is_new] = images_.try_emplace(file_name.empty() ? bytes : file_name);
  if (is_new) {
    image->second = add("images", file_name.empty() ? Json{{"bufferView", add_view(bytes, 0)}, {"mimeType", media_type}}
                                                    : Json{{"uri", uri_of(file_name)}});
  }
  Json made;
  (media_type == "image/webp" ? made["extensions"]["EXT_texture_webp"] : made)["source"] = image->second;
  if (!texture.sampler.is_null()) made["sampler"] = add_once("samplers", texture.sampler);
  return add_once("textures", std::move(made));
}

}  // namespace underfoot
