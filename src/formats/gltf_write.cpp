#include <fmt/compile.h>

#include <glm/gtc/quaternion.hpp>
#include <map>
#include <set>
#include <unordered_map>

#include "formats/json_write.hpp"
#include "formats/material.hpp"
#include "underfoot/base/error.hpp"
#include "underfoot/formats/gltf.hpp"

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

/// Gathers meshes with their materials, storing each distinct image, sampler, texture and material once.
class Assets {
 public:
  void add_mesh(const Model& model) {
    Json mesh{{"name", model.name}};
    for (const Part& part : model.parts) mesh["primitives"].push_back(primitive(part));
    add("meshes", std::move(mesh));
  }

  /// The document so far, and its buffer.
  std::pair<Json, std::string> finish() {
    pad(buffer_, '\0');
    if (!buffer_.empty()) add("buffers", {{"byteLength", buffer_.size()}});
    if (!extensions_.empty()) document_["extensionsUsed"] = extensions_;
    if (extensions_.contains("EXT_texture_webp")) document_["extensionsRequired"] = {"EXT_texture_webp"};
    return {std::move(document_), std::move(buffer_)};
  }

 private:
  std::size_t add(const char* list, Json item) {
    document_[list].push_back(std::move(item));
    return document_[list].size() - 1;
  }

  std::size_t add_once(const char* list, Json item) {
    const auto [known, is_new] = distinct_.try_emplace(list + item.dump());
    if (is_new) note_extensions(item);
    if (is_new) known->second = add(list, std::move(item));
    return known->second;
  }

  void note_extensions(const Json& json) {
    if (!json.is_object()) return;
    for (const auto& [key, value] : json.get_ref<const Json::object_t&>()) {
      if (key == "extensions" && value.is_object()) {
        for (const auto& extension : value.items()) extensions_.insert(extension.key());
      }
      if (key != "extras") note_extensions(value);
    }
  }

  std::size_t add_view(std::string_view bytes, int target) {
    pad(buffer_, '\0');
    Json view{{"buffer", 0}, {"byteOffset", buffer_.size()}, {"byteLength", bytes.size()}};
    if (target != 0) view["target"] = target;
    buffer_ += bytes;
    return add("bufferViews", std::move(view));
  }

  template <typename Vector>
  void add_attribute(Json& primitive, const char* name, const std::vector<Vector>& values) {
    if (values.empty()) return;
    primitive["attributes"][name] = add("accessors", {{"bufferView", add_view(bytes_of(values), vertex_target)},
                                                      {"componentType", float_type},
                                                      {"count", values.size()},
                                                      {"type", "VEC" + std::to_string(Vector::length())}});
  }

  std::size_t add_indices(const Mesh& mesh) {
    const bool is_small = mesh.positions.size() < 65535;
    const std::size_t view =
        is_small
            ? add_view(bytes_of(std::vector<std::uint16_t>(mesh.indices.begin(), mesh.indices.end())), index_target)
            : add_view(bytes_of(mesh.indices), index_target);
    return add("accessors", {{"bufferView", view},
                             {"componentType", is_small ? unsigned_short : unsigned_int},
                             {"count", mesh.indices.size()},
                             {"type", "SCALAR"}});
  }

  Json primitive(const Part& part) {
    const Mesh& mesh = part.mesh;
    Json made{{"indices", add_indices(mesh)}, {"material", add_material(part)}};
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

  std::size_t add_material(const Part& part) {
    if (!part.material) {
      // glTF's own default is bare metal, which looks black under most skies.
      const bool painted = !part.mesh.colors.empty();
      const double grey = painted ? 1 : 0.18;
      return add_once("materials",
                      {{"name", painted ? "vertex_colors" : "plain"},
                       {"pbrMetallicRoughness", {{"baseColorFactor", {grey, grey, grey, 1}}, {"metallicFactor", 0}}}});
    }
    Json material = part.material->json;
    for_each_texture_index(
        material, [&](Json& index) { index = add_texture(part.material->textures[index.get<std::size_t>()]); });
    return add_once("materials", std::move(material));
  }

  std::size_t add_texture(const Texture& texture) {
    const auto [image, is_new] = images_.try_emplace(texture.image->bytes);
    if (is_new) {
      image->second =
          add("images", {{"bufferView", add_view(texture.image->bytes, 0)}, {"mimeType", texture.image->media_type}});
    }
    Json made;
    (texture.image->media_type == "image/webp" ? made["extensions"]["EXT_texture_webp"] : made)["source"] =
        image->second;
    if (!texture.sampler.is_null()) made["sampler"] = add_once("samplers", texture.sampler);
    return add_once("textures", std::move(made));
  }

  Json document_{{"asset", {{"version", "2.0"}, {"generator", "Underfoot"}}}};
  std::string buffer_;
  std::set<std::string> extensions_;
  std::unordered_map<std::string, std::size_t> distinct_;
  std::unordered_map<std::string_view, std::size_t> images_;
};

/// A world has far too many nodes to hold as a JSON tree, so they go straight to text.
void append_nodes(std::string& text, std::span<const Instance> instances) {
  const auto out = std::back_inserter(text);
  text += R"("scene":0,"scenes":[{"nodes":[)";
  for (std::size_t node = 0; node < instances.size(); ++node) fmt::format_to(out, FMT_COMPILE("{},"), node);
  text.back() = ']';
  text += R"(}],"nodes":[)";
  for (const Instance& instance : instances) {
    const auto& [basis, origin] = instance.transform;
    fmt::format_to(out, FMT_COMPILE(R"({{"name":{},"mesh":{})"), compact_json(instance.name), instance.model);
    if (origin != Vec3(0)) {
      fmt::format_to(out, FMT_COMPILE(R"(,"translation":[{},{},{}])"), round_to(origin.x, 1e4), round_to(origin.y, 1e4),
                     round_to(origin.z, 1e4));
    }
    if (basis != Mat3(1)) {
      const double scale = glm::length(basis[0]);
      const glm::quat turn = glm::quat_cast(basis / scale);
      fmt::format_to(out, R"(,"rotation":[{0},{1},{2},{3}],"scale":[{4},{4},{4}])", turn.x, turn.y, turn.z, turn.w,
                     static_cast<float>(scale));
    }
    text += "},";
  }
  text.back() = ']';
  text += ',';
}

}  // namespace

std::string write_glb(std::span<const Model> models, std::span<const Instance> instances) {
  Assets assets;
  for (const Model& model : models) assets.add_mesh(model);
  const auto [document, buffer] = assets.finish();
  std::string text = "{";
  if (!instances.empty()) append_nodes(text, instances);
  text += document.dump(-1, ' ', false, Json::error_handler_t::replace).substr(1);
  pad(text, ' ');

  const std::size_t size = 20 + text.size() + (buffer.empty() ? 0 : 8 + buffer.size());
  require_at_most("", static_cast<double>(size), 4e9, "bytes in a .glb", "build a smaller region");
  std::string glb = "glTF";
  glb.reserve(size);
  const auto append_number = [&](std::size_t number) {
    glb += bytes_of(std::vector{static_cast<std::uint32_t>(number)});
  };
  append_number(2);
  append_number(size);
  append_number(text.size());
  glb.append("JSON").append(text);
  if (buffer.empty()) return glb;
  append_number(buffer.size());
  glb.append("BIN\0", 4).append(buffer);
  return glb;
}

std::string write_glb(std::span<const Model> models) {
  std::vector<Instance> instances;
  for (const Model& model : models) instances.push_back({model.name, instances.size()});
  return write_glb(models, instances);
}

}  // namespace underfoot
