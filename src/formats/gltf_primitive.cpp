#include <cstring>
#include <numeric>

#include "formats/gltf.hpp"
#include "formats/gltf_file.hpp"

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

  [[nodiscard]] std::vector<double> read(const GltfFile& file, const std::string& place) const {
    const std::string_view bytes = file.buffer_view(view);
    const auto size = static_cast<std::size_t>(std::max(tinygltf::GetComponentSizeInBytes(type), 1));
    const std::size_t stride = std::max(file.model().bufferViews[view].byteStride, size * width);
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

Accessor read_accessor(const GltfFile& file, int index) {
  const tinygltf::Accessor& accessor = checked_item(file.model().accessors, index, "accessors");
  const std::string place = indexed("accessors", index);
  require_at_most(place, static_cast<double>(accessor.count), 3 * triangle_limit, "elements", "simplify the model");
  const auto width = static_cast<std::size_t>(std::clamp(tinygltf::GetNumComponentsInType(accessor.type), 1, 4));
  Elements elements{accessor.bufferView,    accessor.byteOffset, accessor.count, width,
                    accessor.componentType, accessor.normalized};
  const auto& sparse = accessor.sparse;
  // One with no view is all zeros. It goes with others that have data, so it need be no longer than they can be.
  if (elements.view < 0 && accessor.count > file.buffered_bytes()) damaged_gltf(place, "it has no data");
  Accessor result{elements.view < 0 ? std::vector<double>(accessor.count * width) : elements.read(file, place), width};
  if (!sparse.isSparse) return result;

  const auto count = static_cast<std::size_t>(std::max(sparse.count, 0));
  const std::vector<double> targets =
      Elements{sparse.indices.bufferView, static_cast<std::size_t>(sparse.indices.byteOffset), count, 1,
               sparse.indices.componentType}
          .read(file, place);
  elements.view = sparse.values.bufferView;
  elements.offset = static_cast<std::size_t>(sparse.values.byteOffset);
  elements.count = count;
  const std::vector<double> values = elements.read(file, place);
  for (std::size_t entry = 0; entry < count; ++entry) {
    if (targets[entry] < 0 || targets[entry] >= static_cast<double>(accessor.count))
      damaged_gltf(place, "a sparse index is out of range");
    std::copy_n(&values[entry * width], width, &result.numbers[static_cast<std::size_t>(targets[entry]) * width]);
  }
  return result;
}

std::vector<std::uint32_t> read_corners(const GltfFile& file, const tinygltf::Primitive& primitive,
                                        std::size_t vertices, const std::string& place) {
  std::vector<std::uint32_t> corners;
  if (primitive.indices < 0) {
    corners.resize(vertices);
    std::iota(corners.begin(), corners.end(), 0);
    return corners;
  }
  const Accessor indices = read_accessor(file, primitive.indices);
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

bool has_triangles(const tinygltf::Primitive& primitive) {
  return primitive.mode >= TINYGLTF_MODE_TRIANGLES && primitive.mode <= TINYGLTF_MODE_TRIANGLE_FAN &&
         primitive.attributes.contains("POSITION");
}

void add_morph(Accessor& base, const Accessor& shift, double weight, const std::string& place) {
  if (shift.width > base.width || shift.numbers.size() / shift.width != base.numbers.size() / base.width) {
    damaged_gltf(place, "a morph target differs in length from its mesh");
  }
  for (std::size_t index = 0; index < shift.numbers.size(); ++index) {
    double& number = base.numbers[index / shift.width * base.width + index % shift.width];
    number += weight * shift.numbers[index];
    require_within(place, number, {-1e30, 1e30});
  }
}

}  // namespace

double triangles_in(const GltfFile& file, const tinygltf::Primitive& primitive) {
  if (!has_triangles(primitive)) return 0;
  const int corners = primitive.indices >= 0 ? primitive.indices : primitive.attributes.at("POSITION");
  const auto count = static_cast<double>(checked_item(file.model().accessors, corners, "accessors").count);
  return primitive.mode == TINYGLTF_MODE_TRIANGLES ? std::floor(count / 3) : std::max(count - 2, 0.0);
}

Mesh read_primitive(const GltfFile& file, const tinygltf::Primitive& primitive, std::span<const double> weights,
                    const UvSets& uv_sets, const std::string& place) {
  if (!has_triangles(primitive)) return {};
  Mesh mesh;
  const auto read = [&]<typename Vector>(const std::string& name, std::vector<Vector>& into) {
    const auto attribute = primitive.attributes.find(name);
    if (attribute == primitive.attributes.end()) return;
    Accessor accessor = read_accessor(file, attribute->second);
    for (std::size_t target = 0; target < std::min(weights.size(), primitive.targets.size()); ++target) {
      if (weights[target] == 0 || !primitive.targets[target].contains(name)) continue;
      add_morph(accessor, read_accessor(file, primitive.targets[target].at(name)), weights[target], place);
    }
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
  read("TEXCOORD_" + std::to_string(uv_sets[0]), mesh.uvs);
  if (!mesh.uvs.empty()) read("TEXCOORD_" + std::to_string(uv_sets[1]), mesh.second_uvs);
  read("COLOR_0", mesh.colors);
  for (glm::vec4& color : mesh.colors) color = glm::clamp(color, 0.F, 1.F);
  mesh = with_indices(mesh, triangulate(read_corners(file, primitive, mesh.positions.size(), place), primitive.mode));
  return mesh.normals.empty() ? flat_shaded(mesh) : mesh;
}

}  // namespace underfoot
