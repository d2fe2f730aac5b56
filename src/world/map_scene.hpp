#pragma once

#include "brush/compile.hpp"
#include "nav/scene.hpp"

namespace underfoot {

/// Whether the entity is a point with a model.
bool is_prop(const CompiledEntity& entity);

/// How far down a lift goes from where it is drawn.
double lift_travel_m(const CompiledEntity& lift, const MapSpace& space);

/// A lift is drawn at its upper stop. Its deck is ground at both stops, and takes no headroom at either.
void add_lift(const CompiledEntity& compiled, const MapSpace& space, NavScene& scene);

/// A prop's triangles in its own space, or nothing if its model cannot be read.
using PropMeshes = std::function<std::optional<Mesh>(const Entity& entity)>;

/// A map's solids, doors, lifts, pads, teleporters, ladders and props. Adds to `warnings` for those that lead nowhere.
/// Throws an Error if its props alone are past the limit of faces.
NavScene nav_scene_of(const CompiledMap& map, const PropMeshes& prop_meshes, Warnings& warnings);

}  // namespace underfoot
