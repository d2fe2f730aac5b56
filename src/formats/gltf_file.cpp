#include "formats/gltf_file.hpp"

#include <charconv>
#include <cstring>

namespace underfoot {
namespace {

struct Chunks {
  std::string_view json;
  std::string_view binary;
};

[[noreturn]] void cut_off() { throw Error("", "the model is cut off", "export or copy it again"); }
[[noreturn]] void wrong_version() { throw Error("", "the model is not glTF 2.0", "export it as glTF 2.0"); }

std::uint32_t word_at(std::string_view bytes, std::size_t at) {
  std::uint32_t word = 0;
  if (bytes.size() < at + sizeof word) cut_off();
  std::memcpy(&word, &bytes[at], sizeof word);
  return word;
}

/// The binary chunk is the second, if there is one. Chunks of other types are for extensions.
Chunks chunks_of(std::string_view glb) {
  if (word_at(glb, 8) > glb.size()) cut_off();
  if (word_at(glb, 4) != 2) wrong_version();
  glb = glb.substr(0, word_at(glb, 8));
  const auto chunk_at = [&](std::size_t at) {
    if (glb.size() < at + 8 + word_at(glb, at)) cut_off();
    return glb.substr(at + 8, word_at(glb, at));
  };
  Chunks chunks{chunk_at(12)};
  const std::size_t second = 20 + chunks.json.size();
  if (second < glb.size() && word_at(glb, second + 4) == word_at({"BIN\0", 4}, 0)) chunks.binary = chunk_at(second);
  return chunks;
}

/// `100.0` and `1e2` are integers in glTF.
void make_whole(Json& json) {
  if (json.is_structured()) {
    for (Json& inner : json) make_whole(inner);
  } else if (json.is_number_float()) {
    const auto number = json.get<double>();
    if (number >= 0 && number < 1e15 && number == std::floor(number)) json = static_cast<std::uint64_t>(number);
  }
}

void require_supported(const Json& json) {
  if (!json.contains("asset") || !json["asset"].contains("version")) damaged_gltf("asset", "it gives no version");
  const Json& asset = json["asset"];
  if (!asset["version"].dump().starts_with("\"2") || asset.value("minVersion", Json("2.0")) != "2.0") wrong_version();
  const auto required = json.find("extensionsRequired");
  if (required == json.end()) return;
  for (const std::string& name : JsonValue(*required, "extensionsRequired").as<std::vector<std::string>>()) {
    const std::array known{
        "KHR_materials_",         "KHR_texture_transform", "KHR_mesh_quantization",      "KHR_lights_punctual",
        "EXT_texture_webp",       "KHR_node_visibility",   "KHR_draco_mesh_compression", "EXT_meshopt_compression",
        "KHR_meshopt_compression"};
    if (std::ranges::none_of(known, [&](const char* start) { return name.starts_with(start); })) {
      throw Error("extensionsRequired", name + " is not supported", "export the model without it");
    }
  }
}

/// tinygltf refuses indices with no view, which a Draco mesh's are until it is decoded.
void lend_views_to_draco_indices(Json& json) {
  if (!json.contains("meshes") || !json.contains("accessors") || !json["accessors"].is_array()) return;
  for (const Json& mesh : json["meshes"]) {
    if (!mesh.contains("primitives")) continue;
    for (const Json& primitive : mesh["primitives"]) {
      const Json* draco = extension_of(primitive, "KHR_draco_mesh_compression");
      const std::int64_t indices = whole_member(primitive, "indices");
      if (draco != nullptr && indices >= 0 && indices < std::ssize(json["accessors"]) &&
          json["accessors"][indices].is_object())
        json["accessors"][indices]["bufferView"] = whole_member(*draco, "bufferView");
    }
  }
}

tinygltf::Model structure_of(const Json& json) {
  Json wanted;
  for (const char* key : {"asset", "scene", "scenes", "nodes", "meshes", "accessors", "bufferViews"}) {
    if (json.contains(key)) wanted[key] = json[key];
  }
  lend_views_to_draco_indices(wanted);
  const std::string text = wanted.dump();
  tinygltf::Model model;
  std::string error;
  std::string warning;
  try {
    const auto size = static_cast<unsigned>(text.size());
    if (tinygltf::TinyGLTF().LoadASCIIFromString(&model, &error, &warning, text.data(), size, "")) return model;
  } catch (const std::logic_error& thrown) {
    error = thrown.what();
  }
  damaged_gltf("", "the model is cut off or damaged (" + error.substr(0, error.find('\n')).substr(0, 160) + ")");
}

std::string percent_decoded(std::string_view uri) {
  std::string name;
  for (std::size_t at = 0; at < uri.size(); ++at) {
    const std::string_view digits = uri.substr(at + 1, uri[at] == '%' ? 2 : 0);
    unsigned char byte = 0;
    const char* first = digits.data();  // NOLINT(bugprone-suspicious-stringview-data-usage)
    const bool is_escape = std::from_chars(first, first + digits.size(), byte, 16).ptr - first == 2;
    name += is_escape ? static_cast<char>(byte) : uri[at];
    at += is_escape ? 2 : 0;
  }
  return name;
}

std::string decode_data_uri(const std::string& uri) {
  const std::size_t data = uri.find(";base64,");
  std::vector<unsigned char> bytes;
  std::string media_type;
  // tinygltf decodes only the media types that it knows.
  if (data == std::string::npos ||
      !tinygltf::DecodeDataURI(&bytes, media_type, "data:application/octet-stream" + uri.substr(data), 0, false)) {
    damaged_gltf("uri", "its data is not in base64");
  }
  return {bytes.begin(), bytes.end()};
}

}  // namespace

void damaged_gltf(const std::string& place, const std::string& problem) {
  throw Error(place, problem, "export the model again");
}

std::int64_t whole_member(const Json& object, const char* key, std::int64_t otherwise) {
  return object.contains(key) && object[key].is_number_integer() ? object[key].get<std::int64_t>() : otherwise;
}

const Json* extension_of(const Json& object, const char* name) {
  if (!object.contains("extensions") || !object["extensions"].contains(name)) return nullptr;
  const Json& extension = object["extensions"][name];
  return extension.is_object() ? &extension : nullptr;
}

GltfFile::GltfFile(std::string_view bytes, std::string folder, const FileReader& files)
    : folder_(std::move(folder)), files_(&files) {
  const bool is_binary = bytes.starts_with("glTF");
  if (!is_binary && bytes.substr(0, 4096).find_first_of("{/", 0) > bytes.find_first_not_of(" \t\r\n\xef\xbb\xbf")) {
    throw Error("", "the file is not a glTF model", "export it as .glb or .gltf");
  }
  const Chunks chunks = is_binary ? chunks_of(bytes) : Chunks{bytes};
  json_ = parse_gltf_json(chunks.json);
  make_whole(json_);
  require_supported(json_);
  model_ = structure_of(json_);
  read_buffers(chunks.binary);
  decode_meshopt_views();
  decode_draco_primitives();
}

const Json& GltfFile::item(const std::string& list, std::int64_t index) const {
  static const Json none = Json::array();
  const Json& found = checked_item(json_.contains(list) && json_[list].is_array() ? json_[list] : none, index, list);
  if (!found.is_object()) damaged_gltf(indexed(list, index), "it is not an object");
  return found;
}

std::string_view GltfFile::buffer_view(std::int64_t index) const {
  const tinygltf::BufferView& view = checked_item(model_.bufferViews, index, "bufferViews");
  const std::string_view data = checked_item(buffers_, view.buffer, "buffers");
  if (view.byteOffset > data.size() || view.byteLength > data.size() - view.byteOffset) {
    damaged_gltf(indexed("bufferViews", index), "it runs past the end of its buffer");
  }
  return data.substr(view.byteOffset, view.byteLength);
}

std::size_t GltfFile::buffered_bytes() const {
  std::size_t sum = 0;
  for (const std::string_view buffer : buffers_) sum += buffer.size();
  return sum;
}

std::string_view GltfFile::resource(const std::string& uri) {
  if (resources_.contains(uri)) return resources_[uri];
  if (uri.starts_with("data:")) return resources_[uri] = decode_data_uri(uri);
  const std::string path = path_in(folder_, percent_decoded(uri));
  std::optional<std::string> bytes = files_->read(path);
  if (!bytes && uri.find('+') != std::string::npos) {
    // Some exporters write a space as a web form does.
    std::string spaced = uri;
    std::ranges::replace(spaced, '+', ' ');
    bytes = files_->read(path_in(folder_, percent_decoded(spaced)));
  }
  if (!bytes) bytes = files_->read(files_->as_stored(path));
  if (!bytes || bytes->empty()) {
    throw Error("", "the model needs \"" + percent_decoded(uri) + "\", which is missing or empty",
                "put it beside the model");
  }
  return resources_[uri] = std::move(*bytes);
}

void GltfFile::read_buffers(std::string_view binary_chunk) {
  const auto count = static_cast<std::int64_t>(json_.contains("buffers") ? json_["buffers"].size() : 0);
  for (std::int64_t index = 0; index < count; ++index) {
    const Json& buffer = item("buffers", index);
    std::string_view data = index == 0 ? binary_chunk : "";
    const bool has_uri =
        buffer.contains("uri") && buffer["uri"].is_string() && !buffer["uri"].get_ref<const std::string&>().empty();
    if (has_uri) data = resource(buffer["uri"]);
    // Any other without a URI belongs to an extension.
    const auto length = static_cast<std::size_t>(
        has_uri || (index == 0 && !buffer.contains("extensions")) || !data.empty() ? whole_member(buffer, "byteLength")
                                                                                   : 0);
    if (length > data.size()) damaged_gltf(indexed("buffers", index), "it is cut off, or its byteLength is wrong");
    buffers_.push_back(data.substr(0, length));
  }
}

}  // namespace underfoot
