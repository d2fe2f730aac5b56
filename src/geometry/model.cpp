#include "underfoot/geometry/model.hpp"

#include <array>
#include <map>

namespace underfoot {
namespace {

template <typename Value>
void extend(std::vector<Value>& values, const std::vector<Value>& more) {
  values.insert(values.end(), more.begin(), more.end());
}

}  // namespace

std::size_t triangle_count(const Model& model) {
  std::size_t count = 0;
  for (const Part& part : model.parts) count += part.mesh.triangle_count();
  return count;
}

Mesh shape_of(const Model& model) {
  Mesh shape;
  for (const Part& part : model.parts) append_shape(shape, part.mesh);
  return shape;
}

Model merge_parts(Model model) {
  std::map<std::pair<const Material*, std::array<bool, 5>>, std::size_t> kinds;
  std::vector<Part> merged;
  for (Part& part : model.parts) {
    const Mesh& mesh = part.mesh;
    const std::array lacks{mesh.normals.empty(), mesh.tangents.empty(), mesh.uvs.empty(), mesh.second_uvs.empty(),
                           mesh.colors.empty()};
    const auto [kind, is_new] = kinds.try_emplace({part.material.get(), lacks}, merged.size());
    if (is_new) {
      merged.push_back(std::move(part));
      continue;
    }
    Mesh& into = merged[kind->second].mesh;
    append_shape(into, mesh);
    extend(into.normals, mesh.normals);
    extend(into.tangents, mesh.tangents);
    extend(into.uvs, mesh.uvs);
    extend(into.second_uvs, mesh.second_uvs);
    extend(into.colors, mesh.colors);
  }
  model.parts = std::move(merged);
  return model;
}

Model whole_model(std::string name, const std::vector<ModelNode>& nodes) {
  Model whole{std::move(name)};
  std::vector<bool> is_hidden;
  for (const ModelNode& node : nodes) {
    is_hidden.push_back(node.is_hidden || (node.parent && is_hidden[*node.parent]));
    if (!is_hidden.back()) extend(whole.parts, node.model.parts);
  }
  return merge_parts(std::move(whole));
}

}  // namespace underfoot
