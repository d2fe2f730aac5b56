#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "underfoot/geometry/mesh.hpp"

namespace underfoot {

/// A material as its file gave it. Only `formats` looks inside.
struct Material;

/// Triangles that share a material. Without one they show their vertex colours.
struct Part {
  /// The triangles.
  Mesh mesh;
  /// It may be null.
  std::shared_ptr<const Material> material;
};

/// Something to draw: one level of a piece, or the ground.
struct Model {
  /// That of its node in a glTF file.
  std::string name;
  /// Each is one draw.
  std::vector<Part> parts;
};

/// A node of a model file, with its parts already moved to where the file shows them.
struct ModelNode {
  /// What this node draws, without its children.
  Model model;
  /// An earlier node.
  std::optional<std::size_t> parent;
  /// The file hides it, and so all under it.
  bool is_hidden = false;
};

/// Of all its parts.
std::size_t triangle_count(const Model& model);
/// All the parts' triangles in one mesh that has only positions.
Mesh shape_of(const Model& model);
/// Joins the parts that share a material and attributes, so that each is one draw.
Model merge_parts(Model model);
/// The parts of every node that is shown, as one model.
Model whole_model(std::string name, const std::vector<ModelNode>& nodes);

}  // namespace underfoot
