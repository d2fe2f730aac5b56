#pragma once

#include <memory>
#include <string>

#include "underfoot/geometry/mesh.hpp"

namespace underfoot {

/// A mesh that a player sees, and may take for ground.
struct DrawnMesh {
  std::string name;
  std::shared_ptr<const Mesh> mesh;
  Transform transform;
};

}  // namespace underfoot
