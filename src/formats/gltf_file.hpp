#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#define TINYGLTF_NO_INCLUDE_JSON
#include <tiny_gltf.h>

#include "formats/json.hpp"
#include "underfoot/base/files.hpp"
#include "underfoot/geometry/mesh.hpp"

namespace underfoot {

/// A parsed file with its buffers and undecoded images. No index in it has been checked.
struct GltfFile {
  std::shared_ptr<const Json> json;
  tinygltf::Model model;
};

GltfFile load_gltf_file(std::string_view bytes, const std::string& folder, const FileReader& files);

[[noreturn]] void damaged_gltf(const std::string& place, const std::string& problem);

/// `list[index]`, where `list` is the file's `name`.
template <typename List>
const auto& checked_item(const List& list, std::int64_t index, const std::string& name) {
  if (index < 0 || index >= static_cast<std::int64_t>(list.size())) {
    damaged_gltf(name + "[" + std::to_string(index) + "]", "it is used but does not exist");
  }
  return list[static_cast<std::size_t>(index)];
}

std::string_view buffer_view(const tinygltf::Model& model, int index);

/// Empty if it is made of points or lines.
Mesh read_primitive(const tinygltf::Model& model, const tinygltf::Primitive& primitive, const std::string& place);

}  // namespace underfoot
