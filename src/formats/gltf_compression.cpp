// KHR_draco_mesh_compression, and EXT_meshopt_compression with its successor of the same layout.
#include <draco/compression/decode.h>
#include <meshoptimizer.h>

#include <cstring>

#include "formats/gltf.hpp"
#include "formats/gltf_file.hpp"

namespace underfoot {
namespace {

std::string text_member(const Json& object, const char* key) {
  return object.contains(key) && object[key].is_string() ? object[key].get<std::string>() : "";
}

/// False if the bytes are damaged. meshoptimizer asserts what is checked here.
bool decode_meshopt(const Json& extension, std::string_view packed, std::size_t count, std::size_t stride, char* into) {
  const std::string mode = text_member(extension, "mode");
  const std::string filter = text_member(extension, "filter");
  const auto* bytes = reinterpret_cast<const unsigned char*>(packed.data());
  if (mode == "TRIANGLES" || mode == "INDICES") {
    if ((stride != 2 && stride != 4) || (mode == "TRIANGLES" && count % 3 != 0)) return false;
    return (mode == "TRIANGLES" ? meshopt_decodeIndexBuffer(into, count, stride, bytes, packed.size())
                                : meshopt_decodeIndexSequence(into, count, stride, bytes, packed.size())) == 0;
  }
  if (mode != "ATTRIBUTES" || stride % 4 != 0 ||
      meshopt_decodeVertexBuffer(into, count, stride, bytes, packed.size()) != 0)
    return false;
  if (filter == "OCTAHEDRAL" && stride <= 8) {
    meshopt_decodeFilterOct(into, count, stride);
  } else if (filter == "QUATERNION" && stride == 8) {
    meshopt_decodeFilterQuat(into, count, stride);
  } else if (filter == "EXPONENTIAL") {
    meshopt_decodeFilterExp(into, count, stride);
  } else {
    return filter.empty() || filter == "NONE";
  }
  return true;
}

/// Each point's value, in the attribute's own type.
std::string values_of(const draco::PointAttribute& attribute, std::size_t points) {
  const auto size = static_cast<std::size_t>(attribute.byte_stride());
  std::string bytes(points * size, '\0');
  for (std::uint32_t point = 0; point < points; ++point) {
    const draco::AttributeValueIndex value = attribute.mapped_index(draco::PointIndex(point));
    if (value.value() >= attribute.size()) damaged_gltf("", "a Draco mesh names a value that it lacks");
    std::memcpy(&bytes[point * size], attribute.GetAddress(value), size);
  }
  return bytes;
}

int component_type_of(draco::DataType type) {
  const std::map<draco::DataType, int> types{{draco::DT_INT8, TINYGLTF_COMPONENT_TYPE_BYTE},
                                             {draco::DT_UINT8, TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE},
                                             {draco::DT_INT16, TINYGLTF_COMPONENT_TYPE_SHORT},
                                             {draco::DT_UINT16, TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT},
                                             {draco::DT_UINT32, TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT},
                                             {draco::DT_FLOAT32, TINYGLTF_COMPONENT_TYPE_FLOAT}};
  return types.contains(type) ? types.at(type) : 0;
}

}  // namespace

int GltfFile::add_buffer(std::string bytes) {
  require_at_most("", static_cast<double>(decoded_bytes_ += bytes.size()), file_limit_bytes, "bytes of decoded meshes",
                  "simplify the model");
  buffers_.emplace_back(decoded_.emplace_back(std::move(bytes)));
  return static_cast<int>(buffers_.size() - 1);
}

void GltfFile::decode_meshopt_views() {
  for (std::size_t index = 0; index < model_.bufferViews.size(); ++index) {
    const Json& given = item("bufferViews", static_cast<std::int64_t>(index));
    const Json* extension = extension_of(given, "EXT_meshopt_compression");
    if (extension == nullptr) extension = extension_of(given, "KHR_meshopt_compression");
    if (extension == nullptr) continue;
    const std::string place = indexed("bufferViews", index);
    tinygltf::BufferView& view = model_.bufferViews[index];
    view.buffer = static_cast<int>(std::clamp<std::int64_t>(whole_member(*extension, "buffer"), -1, 1'000'000'000));
    view.byteOffset = static_cast<std::size_t>(whole_member(*extension, "byteOffset", 0));
    view.byteLength = static_cast<std::size_t>(whole_member(*extension, "byteLength"));
    const std::string_view packed = buffer_view(static_cast<std::int64_t>(index));
    const std::int64_t count = whole_member(*extension, "count");
    const std::int64_t stride = whole_member(*extension, "byteStride");
    // No version of the codec packs more than this into a byte.
    if (count < 1 || stride < 1 || stride > 256 || count > std::ssize(packed) * 1024 / stride)
      damaged_gltf(place, "its count or its stride is wrong");
    require_at_most(place, static_cast<double>(count), 3 * triangle_limit, "elements", "simplify the model");
    std::string bytes(count * stride, '\0');
    if (!decode_meshopt(*extension, packed, count, stride, bytes.data()))
      throw Error(place, "its meshopt data is damaged, or of a newer version",
                  "export the model with EXT_meshopt_compression, or none");
    view.byteOffset = 0;
    view.byteLength = bytes.size();
    view.buffer = add_buffer(std::move(bytes));
  }
}

void GltfFile::set_accessor(std::int64_t index, std::string bytes, std::size_t count, int component_type) {
  std::ignore = checked_item(model_.accessors, index, "accessors");
  tinygltf::BufferView& view = model_.bufferViews.emplace_back();
  view.byteLength = bytes.size();
  view.byteStride = count > 0 ? bytes.size() / count : 0;
  view.buffer = add_buffer(std::move(bytes));
  tinygltf::Accessor& accessor = model_.accessors[index];
  accessor.bufferView = static_cast<int>(model_.bufferViews.size() - 1);
  accessor.byteOffset = 0;
  accessor.count = count;
  accessor.componentType = component_type;
}

void GltfFile::decode_draco(const Json& extension, const Json& primitive, const std::string& place) {
  const std::string_view packed = buffer_view(whole_member(extension, "bufferView"));
  draco::DecoderBuffer buffer;
  buffer.Init(packed.data(), packed.size());
  const draco::StatusOr<std::unique_ptr<draco::Mesh>> decoded = draco::Decoder().DecodeMeshFromBuffer(&buffer);
  if (!decoded.ok()) damaged_gltf(place, "its Draco data is damaged (" + decoded.status().error_msg_string() + ")");
  const draco::Mesh& mesh = *decoded.value();
  require_at_most(place, std::max(1.0 * mesh.num_faces(), mesh.num_points() / 3.0), triangle_limit, "triangles",
                  "simplify the model");
  if (!extension.contains("attributes") || !primitive.contains("attributes"))
    damaged_gltf(place, "it has no attributes");
  for (const auto& entry : extension["attributes"].items()) {
    const char* name = entry.key().c_str();
    const draco::PointAttribute* attribute =
        mesh.GetAttributeByUniqueId(static_cast<std::uint32_t>(whole_member(extension["attributes"], name)));
    if (attribute == nullptr) damaged_gltf(place, "its Draco data lacks " + entry.key());
    set_accessor(whole_member(primitive["attributes"], name), values_of(*attribute, mesh.num_points()),
                 mesh.num_points(), component_type_of(attribute->data_type()));
  }
  std::string corners;
  for (draco::FaceIndex face(0); face < mesh.num_faces(); ++face)
    corners.append(reinterpret_cast<const char*>(mesh.face(face).data()), sizeof(draco::Mesh::Face));
  set_accessor(whole_member(primitive, "indices"), std::move(corners), std::size_t{3} * mesh.num_faces(),
               TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT);
}

void GltfFile::decode_draco_primitives() {
  for (std::size_t index = 0; index < model_.meshes.size(); ++index) {
    const Json& mesh = item("meshes", static_cast<std::int64_t>(index));
    if (!mesh.contains("primitives")) continue;
    for (const Json& primitive : mesh["primitives"]) {
      if (const Json* extension = extension_of(primitive, "KHR_draco_mesh_compression"))
        decode_draco(*extension, primitive, indexed("meshes", index));
    }
  }
}

}  // namespace underfoot
