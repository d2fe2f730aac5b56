#pragma once

#include <array>
#include <deque>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#define TINYGLTF_NO_INCLUDE_JSON
#include <tiny_gltf.h>

#include <nlohmann/json.hpp>

#include "formats/json.hpp"
#include "underfoot/base/files.hpp"
#include "underfoot/geometry/mesh.hpp"

namespace underfoot {

/// A parsed file. No index in it has been checked.
///
/// tinygltf gives only the scene's structure. It departs from the specification on chunks, URIs and the lengths of
/// buffers, so those are read here.
class GltfFile {
 public:
  /// `bytes` and `files` must outlive it.
  GltfFile(std::string_view bytes, std::string folder, const FileReader& files);
  GltfFile(const GltfFile&) = delete;
  GltfFile& operator=(const GltfFile&) = delete;

  [[nodiscard]] const tinygltf::Model& model() const { return model_; }
  /// An object in one of the file's top-level lists.
  [[nodiscard]] const Json& item(const std::string& list, std::int64_t index) const;
  [[nodiscard]] std::string_view buffer_view(std::int64_t index) const;
  [[nodiscard]] std::size_t buffered_bytes() const;
  /// The bytes of a data URI, or of a file beside the model.
  std::string_view resource(const std::string& uri);

 private:
  void read_buffers(std::string_view binary_chunk);
  /// Each replaces what its extension has compressed with plain buffers, views and accessors.
  void decode_meshopt_views();
  void decode_draco_primitives();
  void decode_draco(const Json& extension, const Json& primitive, const std::string& place);
  /// Returns the index of the new buffer.
  int add_buffer(std::string bytes);
  void set_accessor(std::int64_t index, std::string bytes, std::size_t count, int component_type);

  Json json_;
  tinygltf::Model model_;
  std::string folder_;
  const FileReader* files_;
  std::map<std::string, std::string> resources_;
  std::deque<std::string> decoded_;
  std::size_t decoded_bytes_ = 0;
  std::vector<std::string_view> buffers_;
};

[[noreturn]] void damaged_gltf(const std::string& place, const std::string& problem);

/// `list[index]`, where `list` is the file's `name`.
template <typename List>
const auto& checked_item(const List& list, std::int64_t index, const std::string& name) {
  if (index < 0 || index >= static_cast<std::int64_t>(list.size())) {
    damaged_gltf(name + "[" + std::to_string(index) + "]", "it is used but does not exist");
  }
  return list[static_cast<std::size_t>(index)];
}

/// The member `key` of `object` if it is a whole number, else `otherwise`.
std::int64_t whole_member(const Json& object, const char* key, std::int64_t otherwise = -1);

/// Null if `object` has no such extension.
const Json* extension_of(const Json& object, const char* name);

/// Which of a primitive's sets of texture coordinates become a mesh's two.
using UvSets = std::array<std::int64_t, 2>;

/// Its triangles, without reading them. Some may turn out to have no area.
double triangles_in(const GltfFile& file, const tinygltf::Primitive& primitive);

/// With its morph targets applied by `weights`. Empty if it is made of points or lines.
Mesh read_primitive(const GltfFile& file, const tinygltf::Primitive& primitive, std::span<const double> weights,
                    const UvSets& uv_sets, const std::string& place);

}  // namespace underfoot
