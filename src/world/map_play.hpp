#pragma once

#include "audit/play.hpp"
#include "brush/compile.hpp"

namespace underfoot {

/// The map as its game would start it: for one player if it has an exit or no deathmatch spawn, and else for
/// deathmatch. A wall that can be broken or removed becomes a door.
CompiledMap as_played(CompiledMap map);

/// What the entities of such a map do. It adds to `scene` a gate for each lock, and the tops of doors and trains as
/// ground at each of their stops, so that scene is for an audit and not for paths.
Play play_of(const CompiledMap& map, NavScene& scene);

}  // namespace underfoot
