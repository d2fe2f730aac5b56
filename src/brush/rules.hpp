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
  /// A goal that ends the level.
  exit,
  /// Where a game begins for one player, for a deathmatch, and for a second player.
  start,
  deathmatch_start,
  coop_start,
  /// Where a teleporter leads.
  destination,
  /// A trigger that never goes off again.
  trigger_once,
  /// It slides along its angle, and may need a key.
  sliding_door,
  /// It hurts by its `dmg`.
  hurt,
  kill,
};

/// What a bit of `spawnflags` can mean.
enum class Spawnflag : std::uint8_t {
  /// Doors that touch are one, unless they have this. In a game without it, those of one `team` are.
  door_stands_alone,
  door_starts_open,
  /// A secret door is opened by a shot, even if it has a name.
  secret_is_shot,
  trigger_ignores_player,
  /// It takes no touch until it is fired.
  trigger_waits,
  item_hangs,
  not_easy,
  not_normal,
  not_hard,
  not_coop,
  not_deathmatch,
};

enum class Skill : std::uint8_t { easy, normal, hard };
enum class GameMode : std::uint8_t { single, coop, deathmatch };

/// The class of the item that opens a door, and the bits of `spawnflags` that such a door has.
using DoorKeys = std::map<std::string, std::uint64_t>;

/// What differs between the games.
struct Conventions {
  std::map<Spawnflag, std::uint64_t> spawnflags{};
  DoorKeys door_keys{};
  /// An entity on which this key is set is no part of a deathmatch.
  std::string not_in_deathmatch_key{};
  /// A train's lowest corner follows its path. Otherwise its origin does.
  bool trains_go_by_corner = true;
  /// With 0 the player does not crouch.
  double crouch_units = 0;
  /// The class of the item that keeps a player alive in lava.
  std::string shield{};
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
  /// Outranks what the map seems to be for.
  std::optional<Game> game;
  RoleTable<PlayRole> play;
  /// These outrank the game's.
  std::map<Spawnflag, std::uint64_t> spawnflags;
  std::optional<DoorKeys> door_keys;
  /// How it is played in an audit. Without a mode, that is told from its starts and exits.
  Skill skill = Skill::normal;
  std::optional<GameMode> mode;
  /// The `targetname` of the start.
  std::string start;

  [[nodiscard]] const Conventions& conventions() const;
  /// 0 if no bit means that in this game.
  [[nodiscard]] std::uint64_t bits_of(Spawnflag flag) const;
  [[nodiscard]] bool has(const Entity& entity, Spawnflag flag) const {
    return (entity.spawnflags() & bits_of(flag)) != 0;
  }
  [[nodiscard]] ClassRole role_of_class(const std::string& name) const;
  [[nodiscard]] PlayRole role_in_play(const std::string& class_name) const;
  /// The user's table outranks what the side's `flags` say, and they outrank the built-in table.
  [[nodiscard]] TextureRole role_of_texture(const std::string& name, std::optional<TextureRole> flags) const;
};

/// The build of Quake's player, 32 units wide and 56 tall with a step of 18, for paths that neither drop nor jump.
AgentProfile default_agent(const MapSpace& space);
/// That, with the jump that it makes from a run under the rules' gravity, and the game's other moves.
AgentProfile quake_player(const MapRules& rules);

}  // namespace underfoot
