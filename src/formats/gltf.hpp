#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "underfoot/base/files.hpp"
#include "underfoot/geometry/model.hpp"
#include "underfoot/geometry/solid.hpp"

namespace underfoot {

/// In one model file, counting each use of a mesh.
inline constexpr double triangle_limit = 2e7;

/// A .glb gives its own length in 32 bits.
inline constexpr double glb_limit_bytes = 4e9;

/// The nodes of a .glb or .gltf file's scene, parents first. Buffers and textures that it names are read from
/// `folder`. Morph targets have their default weights, and skins and animations are left out. Throws an Error if
/// anything that the scene uses is missing or damaged.
std::vector<ModelNode> read_gltf(std::string_view bytes, const std::string& folder, const FileReader& files);

/// One use of a model.
struct Instance {
  std::string name;
  std::size_t model = 0;
  /// A rotation, an even scale and an offset.
  Transform transform;
};

/// What each instance of a model collides as.
struct Collision {
  std::vector<Polytope> hulls;
  std::vector<Mesh> sheets{};
  /// The model's own triangles are solid, as the ground's are.
  bool is_as_drawn = false;
  /// It is a door or a lift, for a game to move.
  bool moves = false;
};

/// What the model's vertices and triangles take in a .glb. Its textures, which models may share, are not counted.
double glb_bytes_of(const Model& model);
/// Throws an Error if a .glb cannot hold that many.
void require_glb_holds(double bytes);

/// A .glb with its textures inside: a mesh for each model, in order, and a node for each instance. Where
/// `collisions` has any for its model, an instance gets a physics body too. A model with no parts is only that.
std::string write_glb(std::span<const Model> models, std::span<const Instance> instances,
                      std::span<const Collision> collisions = {});
/// The same, with one node for each model, named as it is.
std::string write_glb(std::span<const Model> models);

}  // namespace underfoot
