#pragma once

#include "brush/brush_map.hpp"
#include "underfoot/geometry/agent.hpp"

namespace underfoot {

/// What an entity is, by its class.
enum class ClassRole : std::uint8_t {
  solid,
  /// Drawn and not solid.
  illusion,
  /// Neither drawn nor solid.
  nothing,
  door,
  lift,
  /// Drawn and solid, but it travels, so navigation leaves it out.
  mover,
  teleporter,
  jump_pad,
  /// Not drawn and not solid, and climbed.
  ladder,
  /// A point from which a link leads to its target.
  link,
  /// A point at which a player starts.
  start,
};

/// Patterns with their roles. `*` stands for any text, letter case counts for nothing, and the first match wins.
template <typename Role>
using RoleTable = std::vector<std::pair<std::string, Role>>;

/// How a game means its maps. The built-in tables apply after these.
struct MapRules {
  MapSpace space;
  /// In the map's units a second squared.
  double gravity = 800;
  /// The roof of a sealed map is ground too.
  bool keep_outside = false;
  /// An entity with any of these bits in its `spawnflags` is left out.
  std::uint64_t skip_spawnflags = 0;
  RoleTable<ClassRole> classes;
  /// A pattern is tried on a texture's whole name and on the part after its folders. A leading `*` of a name, as
  /// Quake's liquids have, reads as `#` too.
  RoleTable<TextureRole> textures;
  std::vector<AgentProfile> agents;

  [[nodiscard]] ClassRole role_of_class(const std::string& name) const;
  /// The user's table outranks what the side's `flags` say, and they outrank the built-in table.
  [[nodiscard]] TextureRole role_of_texture(const std::string& name, std::optional<TextureRole> flags) const;
};

/// The build of Quake's player, 32 units wide and 56 tall with a step of 18, for paths that neither drop nor jump.
AgentProfile default_agent(const MapSpace& space);
/// That, with the jump that it makes from a run under the rules' gravity.
AgentProfile quake_player(const MapRules& rules);

}  // namespace underfoot
