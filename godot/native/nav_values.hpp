#pragma once

#include "underfoot/base/files.hpp"
#include "underfoot/pipeline/map_file.hpp"
#include "value.hpp"

namespace underfoot::godot {

/// From what the addon's `sources.gd` gathers. Adds the maps' warnings to `warnings`.
NavScene nav_scene_from(const Value& sources, const FileReader& files, Warnings& warnings);
/// From an UnderfootMap's `get_source`.
CompiledMap map_from(const Value& source, const FileReader& files);
AgentProfile agent_from(const Value& profile);

/// For Godot's server: `regions` and `links`. For the overlay: `triangles` and `lines`, each with colours.
Value walk_mesh_value(const WalkMesh& mesh);

}  // namespace underfoot::godot
