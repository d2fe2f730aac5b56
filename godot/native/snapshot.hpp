#pragma once

#include <map>
#include <memory>
#include <variant>

#include "arguments.hpp"
#include "nav/scene.hpp"
#include "script_reader.hpp"
#include "underfoot/pipeline/kit.hpp"
#include "underfoot/world/world.hpp"
#include "voxel/volume.hpp"

namespace underfoot::godot {

/// What a node holds, as it was at one moment. The main thread fills it, and after that a worker may read it.
class Snapshot final : public NativeObject {
 public:
  static constexpr const char* class_name = "UnderfootNativeSnapshot";

  /// Only its ground, marks and agents count.
  using Terrain = std::shared_ptr<const World>;

  struct Pieces {
    Scatter scatter;
    /// As far as the surface counts.
    Rect region;
    std::map<std::string, PiecePaths> paths;
    ScriptReader files;
  };

  /// What stands for Pieces where only the main thread can ask the ground: their solids, by the name of their class.
  using PieceSolids = std::map<std::string, NavScene>;

  std::variant<std::monostate, Terrain, Pieces, PieceSolids, std::shared_ptr<const VoxelVolume>> contents;
};

}  // namespace underfoot::godot
