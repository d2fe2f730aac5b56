#pragma once

#include <map>
#include <variant>

#include "nav/scene.hpp"
#include "script_reader.hpp"
#include "underfoot/pipeline/load.hpp"
#include "voxel/volume.hpp"

namespace underfoot::godot {

/// What a node holds, as it was at one moment. The main thread fills it, and after that a worker may read it.
class Parcel {
 public:
  struct Terrain {
    Ground ground;
    /// The world's default.
    Rect region;
    Marks marks;
    std::vector<AgentProfile> agents;
  };

  struct Pieces {
    std::shared_ptr<const LoadedWorld> world;
    std::shared_ptr<const ScatterInput> input;
    PlacementEdits edits;
    ScriptReader files;
  };

  /// What stands for Pieces where only the main thread can ask the ground: their solids, by the name of their class.
  using PieceSolids = std::map<std::string, NavScene>;

  /// The Parcel behind an UnderfootNativeParcel.
  static Parcel& of(const Value& object) {
    return *std::bit_cast<Parcel*>(object.call("address").call("get", {"address"}).as_int());
  }

  Value address() { return Value::dictionary({{"address", std::bit_cast<std::int64_t>(this)}}); }

  std::variant<std::monostate, Terrain, Pieces, PieceSolids, std::shared_ptr<const VoxelVolume>> contents;
};

}  // namespace underfoot::godot
