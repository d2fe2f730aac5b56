#pragma once

#include "audit/play.hpp"
#include "brush/compile.hpp"

namespace underfoot {

/// The map as its game would start it, in its rules' mode and on their skill. A wall that can be broken or removed
/// becomes a door.
CompiledMap as_played(CompiledMap map);

/// Adds what the entities of such a map do, once `transform` has put it in its level. `scene` is the map's own, before
/// that. It gets a gate for each lock, and the tops of doors and trains as ground at each of their stops, so it is then
/// for an audit and not for paths.
void add_play(const CompiledMap& map, const Transform& transform, Play& play, NavScene& scene);

}  // namespace underfoot
