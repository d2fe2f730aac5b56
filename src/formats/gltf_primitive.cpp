#include <cstring>
#include <numeric>

#include "formats/gltf_file.hpp"
#include "underfoot/formats/gltf.hpp"

namespace underfoot {
namespace {

template <typename Number>
double load(const char* at, bool normalized) {
  Number number{};
  std::memcpy(&number, at, sizeof number);
  return normalized ? std::max(number / static_cast<double>(std::numeric_limits<Number>::max()), -1.0) : number;
}

/// Numbers of one type at even steps in a buffer view.
struct Elements {
  int view = -1;
  std::size_t offset = 0;
  std::size_t count = 0;
  std::size_t width = 1;
  int type = 0;
  bool normalized = false;

  [[nodiscard]] double number_at(const char* at) const {
    switch (type) {
      case TINYGLTF_COMPONENT_TYPE_BYTE:
        return load<std::int8_t>(at, normalized);
      case TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE:
        return load<std::uint8_t>(at, normalized);
      case TINYGLTF_COMPONENT_TYPE_SHORT:
        return load<std::int16_t>(at, normalized);
      case TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT:
        return load<std::uint16_t>(at, normalized);
      case TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT:
        return load<std::uint32_t>(at, false);
      case TINYGLTF_COMPONENT_TYPE_FLOAT:
        return load<float>(at, false);
      default:
        return not_a_number;
    }
  }

  [[nodiscard]] std::vector<double> read(const tinygltf::Model& model, const std::string& place) const {
    const std::string_view bytes = buffer_view(model, view);
    const auto size = static_cast<std::size_t>(std::max(tinygltf::GetComponentSizeInBytes(type), 1));
    const std::size_t stride = std::max(model.bufferViews[view].byteStride, size * width);
    if (offset > bytes.size() || (count > 0 && (count - 1) * stride + size * width > bytes.size() - offset)) {
      damaged_gltf(place, "it runs past the end of its buffer view");
    }
    std::vector<double> numbers(count * width);
    for (std::size_t index = 0; index < numbers.size(); ++index) {
      numbers[index] = number_at(&bytes[offset + index / width * stride + index % width * size]);
      if (!std::isfinite(numbers[index])) damaged_gltf(place, "it holds a value that is not a number");
    }
    return numbers;
  }
};

struct Accessor {
  std::vector<double> numbers;
  std::size_t width = 1;
};

Accessor read_accessor(const tinygltf::Model& model, int index) {
  const tinygltf::Accessor& accessor = checked_item(model.accessors, index, "accessors");
  const std::string place = indexed("accessors", index);
  require_at_most(place, static_cast<double>(accessor.count), 3 * triangle_limit, "elements", "simplify the model");
  const auto width = static_cast<std::size_t>(std::clamp(tinygltf::GetNumComponentsInType(accessor.type), 1, 4));
  Elements elements{accessor.bufferView,    accessor.byteOffset, accessor.count, width,
                    accessor.componentType, accessor.normalized};
  const auto& sparse = accessor.sparse;
  Accessor result{
      elements.view < 0 && sparse.isSparse ? std::vector<double>(accessor.count * width) : elements.read(model, place),
      width};
  if (!sparse.isSparse) return result;

  const auto count = static_cast<std::size_t>(std::max(sparse.count, 0));
  const std::vector<double> targets =
      Elements{sparse.indices.bufferView, static_cast<std::size_t>(sparse.indices.byteOffset), count, 1,
               sparse.indices.componentType}
          .read(model, place);
  elements.view = sparse.values.bufferView;
  elements.offset = static_cast<std::size_t>(sparse.values.byteOffset);
  elements.count = count;
  const std::vector<double> values = elements.read(model, place);
  for (std::size_t entry = 0; entry < count; ++entry) {
    if (targets[entry] < 0 || targets[entry] >= static_cast<double>(accessor.count))
      damaged_gltf(place, "a sparse index is out of range");
    std::copy_n(&values[entry * width], width, &result.numbers[static_cast<std::size_t>(targets[entry]) * width]);
  }
  return result;
}

std::vector<std::uint32_t> read_corners(const tinygltf::Model& model, const tinygltf::Primitive& primitive,
                                        std::size_t vertices, const std::string& place) {
  std::vector<std::uint32_t> corners;
  if (primitive.indices < 0) {
    corners.resize(vertices);
    std::iota(corners.begin(), corners.end(), 0);
    return corners;
  }
  const Accessor indices = read_accessor(model, primitive.indices);
  for (const double index : indices.numbers) {
    if (index < 0 || index >= static_cast<double>(vertices)) damaged_gltf(place, "an index names no vertex");
    corners.push_back(static_cast<std::uint32_t>(index));
  }
  return corners;
}

std::vector<std::uint32_t> triangulate(const std::vector<std::uint32_t>& corners, int mode) {
  std::vector<std::uint32_t> indices;
  for (std::size_t at = 0; at + 2 < corners.size(); at += mode == TINYGLTF_MODE_TRIANGLES ? 3 : 1) {
    const std::uint32_t a = corners[mode == TINYGLTF_MODE_TRIANGLE_FAN ? 0 : at];
    std::uint32_t b = corners[at + 1];
    std::uint32_t c = corners[at + 2];
    if (mode == TINYGLTF_MODE_TRIANGLE_STRIP && at % 2 == 1) std::swap(b, c);
    if (a != b && b != c && a != c) indices.insert(indices.end(), {a, b, c});
  }
  return indices;
}

}  // namespace

Mesh read_primitive(const tinygltf::Model& model, const tinygltf::Primitive& primitive, const std::string& place) {
  if (primitive.mode < TINYGLTF_MODE_TRIANGLES || primitive.mode > TINYGLTF_MODE_TRIANGLE_FAN) return {};
  Mesh mesh;
  const auto read = [&]<typename Vector>(const std::string& name, std::vector<Vector>& into) {
    const auto attribute = primitive.attributes.find(name);
    if (attribute == primitive.attributes.end()) return;
    const Accessor accessor = read_accessor(model, attribute->second);
    // A colour without alpha is opaque.
    into.assign(accessor.numbers.size() / accessor.width, Vector(1));
    if (into.size() != mesh.positions.size()) damaged_gltf(place, name + " and POSITION differ in length");
    for (std::size_t index = 0; index < accessor.numbers.size(); ++index) {
      const auto component = static_cast<int>(index % accessor.width);
      if (component < Vector::length())
        into[index / accessor.width][component] = static_cast<float>(accessor.numbers[index]);
    }
  };
  read("POSITION", mesh.positions);
  if (mesh.positions.empty()) return {};
  read("NORMAL", mesh.normals);
  if (!mesh.normals.empty()) read("TANGENT", mesh.tangents);
  read("TEXCOORD_0", mesh.uvs);
  if (!mesh.uvs.empty()) read("TEXCOORD_1", mesh.second_uvs);
  read("COLOR_0", mesh.colors);
  for (glm::vec4& color : mesh.colors) color = glm::clamp(color, 0.F, 1.F);
  mesh = with_indices(mesh, triangulate(read_corners(model, primitive, mesh.positions.size(), place), primitive.mode));
  return mesh.normals.empty() ? flat_shaded(mesh) : mesh;
}

}  // namespace underfoot
