#pragma once

#include "audit/play.hpp"
#include "pipeline/map_file.hpp"
#include "underfoot/base/files.hpp"
#include "value.hpp"

namespace underfoot::godot {

// These read an entry that the addon's `level_reader.gd` has made. A transform crosses as its four columns, and is
// applied here in double precision.

/// Of the space in which the level was read.
Vec3 scale_from(const Value& sources);
Transform transform_from(const Value& entry);
std::vector<Vec3> points_from(const Value& entry);
Mesh mesh_from(const Value& entry);
Solid solid_from(const Value& entry);
AgentSet no_step_from(const Value& entry);
/// Those of the scene's own nodes.
std::vector<Polytope> kill_volumes_from(const Value& sources);

/// What a level's maps mean and do, and what its pads and teleporters do, for an audit.
struct PlayedMaps {
  Marks marks;
  Play play;
};

/// From what that gathers. Adds the maps' warnings to `warnings`. With `played`, the maps are as they are played.
NavScene nav_scene_from(const Value& sources, const FileReader& files, Warnings& warnings,
                        PlayedMaps* played = nullptr);
/// From an UnderfootMap's `get_source`.
CompiledMap map_from(const Value& source, const FileReader& files);
AgentProfile agent_from(const Value& profile);
Value agent_value(const AgentProfile& agent);

Value path_value(const Path& path);

/// The `regions` and `links` for Godot's server.
Value server_value(const NavMesh& mesh);
/// For Godot's server: `regions` and `links`. For the overlay: `triangles` and `lines`, each with colours.
Value nav_mesh_value(const NavMesh& mesh);

}  // namespace underfoot::godot
