#pragma once

#include <set>
#include <unordered_map>

#include "formats/material.hpp"
#include "underfoot/geometry/model.hpp"

namespace underfoot {

/// Godot's importer takes the end of a name as an order: "water_wheel" becomes a VehicleWheel3D, and "old-noimp" is
/// deleted. This gives a name that means nothing to it.
std::string without_import_hints(std::string name);

/// Gathers a .glb's meshes with their materials, storing each distinct image, sampler, texture and material once.
class GlbAssets {
 public:
  /// Each returns the mesh's index. Materials must outlive this.
  std::size_t add_mesh(const Model& model);
  std::size_t add_mesh(const std::string& name, const Mesh& mesh);

  /// Lists the extensions that an object uses, at any depth outside its arrays.
  void note_extensions(const Json& json);

  /// The whole file. `members` is JSON text for its other top-level members, each followed by a comma.
  std::string finish(std::string_view members);

 private:
  std::size_t add(const char* list, Json item);
  std::size_t add_once(const char* list, Json item);
  std::size_t add_view(std::string_view bytes, int target);
  template <typename Vector>
  void add_attribute(Json& primitive, const char* name, const std::vector<Vector>& values);
  std::size_t add_indices(const Mesh& mesh);
  Json primitive(const Mesh& mesh, const Material* material);
  std::size_t add_material(const Material* material, bool painted);
  std::size_t add_texture(const Texture& texture);

  Json document_{{"asset", {{"version", "2.0"}, {"generator", "Underfoot"}}}};
  std::string buffer_;
  std::set<std::string> extensions_;
  std::unordered_map<std::string, std::size_t> distinct_;
  std::unordered_map<std::string_view, std::size_t> images_;
};

}  // namespace underfoot
