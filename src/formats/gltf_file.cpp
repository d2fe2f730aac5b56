#include "formats/gltf_file.hpp"

#include <array>
#include <cstring>
#include <nlohmann/json.hpp>

namespace underfoot {
namespace {

std::string_view json_chunk(std::string_view glb) {
  struct {
    std::uint32_t magic, version, size, json_size, json_type;
  } header{};
  std::memcpy(&header, glb.data(), std::min(glb.size(), sizeof header));
  if (glb.size() < sizeof header || header.size > glb.size() || header.json_size > glb.size() - sizeof header) {
    throw Error("", "the model is cut off", "export or copy it again");
  }
  if (header.version != 2) throw Error("", "the model is not glTF 2.0", "export it as glTF 2.0");
  return glb.substr(sizeof header, header.json_size);
}

void require_supported_extensions(const Json& json) {
  const auto required = json.find("extensionsRequired");
  if (required == json.end()) return;
  for (const std::string& name : JsonValue(*required, "extensionsRequired").as<std::vector<std::string>>()) {
    const std::array known{"KHR_materials_", "KHR_texture_transform", "KHR_mesh_quantization", "KHR_lights_punctual",
                           "EXT_texture_webp"};
    if (std::ranges::none_of(known, [&](const char* start) { return name.starts_with(start); })) {
      throw Error("extensionsRequired", name + " is not supported", "export the model without it, uncompressed");
    }
  }
}

/// Serves tinygltf's requests for the files that a model names.
struct Neighbours {
  const FileReader* files;
  std::string folder;
  std::string missing;

  static bool read(std::vector<unsigned char>* into, std::string* /*error*/, const std::string& name, void* self) {
    auto& neighbours = *static_cast<Neighbours*>(self);
    const std::optional<std::string> bytes = neighbours.files->read(path_in(neighbours.folder, name));
    if (bytes) into->assign(bytes->begin(), bytes->end());
    if (!bytes || bytes->empty()) neighbours.missing = name;
    return bytes.has_value();
  }
};

bool keep_image_bytes(tinygltf::Image* image, int /*index*/, std::string* /*error*/, std::string* /*warning*/,
                      int /*width*/, int /*height*/, const unsigned char* bytes, int size, void* /*context*/) {
  // tinygltf has not checked a buffer view's bounds, so such an image is fetched later.
  if (image->bufferView < 0) image->image.assign(bytes, bytes + size);
  return true;
}

}  // namespace

void damaged_gltf(const std::string& place, const std::string& problem) {
  throw Error(place, problem, "export the model again");
}

GltfFile load_gltf_file(std::string_view bytes, const std::string& folder, const FileReader& files) {
  const bool is_binary = bytes.starts_with("glTF");
  if (!is_binary && bytes.substr(0, 4096).find_first_of("{/", 0) > bytes.find_first_not_of(" \t\r\n\xef\xbb\xbf")) {
    throw Error("", "the file is not a glTF model", "export it as .glb or .gltf");
  }
  GltfFile file{parse_json(is_binary ? json_chunk(bytes) : bytes)};
  require_supported_extensions(*file.json);

  Neighbours neighbours{&files, folder};
  tinygltf::TinyGLTF loader;
  loader.SetImageLoader(keep_image_bytes, nullptr);
  loader.SetFsCallbacks({[](const std::string& /*name*/, void* /*self*/) { return true; },
                         [](const std::string& name, void* /*self*/) { return name; }, Neighbours::read, nullptr,
                         &neighbours});
  std::string error;
  std::string warning;
  // Written out again, the text has no comments for tinygltf to stumble on.
  const std::string text = is_binary ? "" : file.json->dump();
  bool loaded = false;
  try {
    loaded = is_binary ? loader.LoadBinaryFromMemory(&file.model, &error, &warning,
                                                     reinterpret_cast<const unsigned char*>(bytes.data()),
                                                     static_cast<unsigned>(bytes.size()))
                       : loader.LoadASCIIFromString(&file.model, &error, &warning, text.data(),
                                                    static_cast<unsigned>(text.size()), "");
  } catch (const std::logic_error& thrown) {
    error = thrown.what();
  }
  if (!neighbours.missing.empty()) {
    throw Error("", "the model needs \"" + neighbours.missing + "\", which is missing or empty",
                "put it beside the model");
  }
  if (!loaded)
    damaged_gltf(
        "", "the model is cut off or damaged (" + error.substr(0, std::min<std::size_t>(error.find('\n'), 160)) + ")");
  return file;
}

std::string_view buffer_view(const tinygltf::Model& model, int index) {
  const tinygltf::BufferView& view = checked_item(model.bufferViews, index, "bufferViews");
  const std::vector<unsigned char>& data = checked_item(model.buffers, view.buffer, "buffers").data;
  if (view.byteOffset > data.size() || view.byteLength > data.size() - view.byteOffset) {
    damaged_gltf(indexed("bufferViews", index), "it runs past the end of its buffer");
  }
  return {reinterpret_cast<const char*>(data.data()) + view.byteOffset, view.byteLength};
}

}  // namespace underfoot
