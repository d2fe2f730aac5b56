#pragma once

#include "audit/audit.hpp"
#include "audit/pieces.hpp"
#include "scene_level.hpp"

namespace underfoot::godot {

/// What the addon's `audit_reader.gd` gathers, as an audit takes it.
struct AuditedScene {
  /// The snapshots among `sources` must outlive it.
  AuditedScene(const Value& sources, const FileReader& files);

  /// The findings that hold for any agent. With 0 the tolerance suits each thing.
  std::vector<Finding> look(const Value& sources, double tolerance_m, KnownFits& known);

  /// In the space that it was read in, which is its terrain's.
  SceneLevel read;
  Vec3 scale;
  /// These are in metres.
  TiledLevel level;
  Marks marks;
  Play play;
  std::vector<DrawnMesh> drawn;
  Warnings warnings;
};

}  // namespace underfoot::godot
