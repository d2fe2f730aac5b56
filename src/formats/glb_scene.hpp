#pragma once

#include "formats/glb_assets.hpp"
#include "underfoot/geometry/solid.hpp"

namespace underfoot {

/// A .glb's tree of nodes, with physics bodies. Godot reads those in the editor and at run time, and other viewers
/// draw none of their shapes.
class GlbScene {
 public:
  /// The root is node 0.
  explicit GlbScene(const std::string& root_name);

  /// Returns the new node's index.
  std::size_t add(std::size_t parent, Json node);
  void add_collider(std::size_t body, const Polytope& hull);
  void add_collider(std::size_t body, const Mesh& triangles);
  /// Hulls that differ only in place share a shape.
  void add_colliders(std::size_t body, std::span<const Polytope> hulls);
  /// Makes the node a body, if it has colliders.
  void set_motion(std::size_t body, Json motion);
  std::string finish();

  GlbAssets assets;

 private:
  void add_shape(std::size_t body, const std::string& type, const std::string& name, const Mesh& mesh);

  Json nodes_;
  Json shapes_ = Json::array();
  std::set<std::size_t> bodies_;
};

}  // namespace underfoot
