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

/// What an entity does as the level is played, by its class.
enum class PlayRole : std::uint8_t {
  none,
  item,
  monster,
  goal,
  /// These go off when they are touched or fired, or with a `health` when they are shot.
  trigger,
  button,
  /// These go off when they are fired: once, `count` times, or while the player holds their `item`.
  relay,
  counter,
  key_relay,
  /// It goes off as the level begins.
  opener,
  /// It hands out the items that it targets.
  giver,
  /// These open, or are gone, when they are shot or fired.
  secret_door,
  breakable,
  train,
};

/// What differs between the games. The numbers are bits of `spawnflags`.
struct Conventions {
  /// Each with the class of the item that opens a door which has it.
  std::vector<std::pair<std::uint64_t, std::string>> door_keys{};
  /// Doors that touch are one, unless they have this. With 0 they are one if they have the same `team`.
  std::uint64_t door_stands_alone = 0;
  std::uint64_t trigger_ignores_player = 0;
  /// It takes no touch until it is fired.
  std::uint64_t trigger_waits = 0;
  std::uint64_t item_hangs = 0;
  std::uint64_t not_in_normal_skill = 0;
  std::uint64_t not_in_deathmatch = 0;
  /// A train's lowest corner follows its path. Otherwise its origin does.
  bool trains_go_by_corner = true;
};

const Conventions& conventions_of(Game game);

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
  /// Outranks what the map seems to be for.
  std::optional<Game> game;
  RoleTable<PlayRole> play;

  [[nodiscard]] ClassRole role_of_class(const std::string& name) const;
  [[nodiscard]] PlayRole role_in_play(const std::string& class_name) const;
  /// The user's table outranks what the side's `flags` say, and they outrank the built-in table.
  [[nodiscard]] TextureRole role_of_texture(const std::string& name, std::optional<TextureRole> flags) const;
};

/// The build of Quake's player, 32 units wide and 56 tall with a step of 18, for paths that neither drop nor jump.
AgentProfile default_agent(const MapSpace& space);
/// That, with the jump that it makes from a run under the rules' gravity.
AgentProfile quake_player(const MapRules& rules);

}  // namespace underfoot
