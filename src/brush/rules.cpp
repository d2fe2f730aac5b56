#include "brush/rules.hpp"

#include <array>

#include "underfoot/base/names.hpp"

namespace underfoot {
namespace {

/// Goes back only to the last `*`, so no pattern takes long.
bool matches(std::string_view pattern, std::string_view name) {
  std::size_t star = std::string_view::npos;
  std::size_t retry = 0;
  std::size_t at = 0;
  for (std::size_t letter = 0; letter < name.size();) {
    if (at < pattern.size() && pattern[at] == '*') {
      star = at++;
      retry = letter;
    } else if (at < pattern.size() && pattern[at] == name[letter]) {
      ++at;
      ++letter;
    } else if (star == std::string_view::npos) {
      return false;
    } else {
      at = star + 1;
      letter = ++retry;
    }
  }
  return pattern.find_first_not_of('*', at) == std::string_view::npos;
}

template <typename Role>
std::optional<Role> look_up(const RoleTable<Role>& table, std::initializer_list<std::string_view> names) {
  for (const auto& [pattern, role] : table) {
    const std::string lowered = lower_case(pattern);
    if (std::ranges::any_of(names, [&](std::string_view name) { return matches(lowered, name); })) return role;
  }
  return std::nullopt;
}

template <typename Role>
RoleTable<Role> table_of(std::initializer_list<std::pair<Role, std::vector<std::string>>> rows) {
  RoleTable<Role> table;
  for (const auto& [role, patterns] : rows) {
    for (const std::string& pattern : patterns) table.emplace_back(pattern, role);
  }
  return table;
}

const RoleTable<ClassRole>& built_in_classes() {
  using enum ClassRole;
  static const auto table = table_of<ClassRole>({
      {teleporter, {"trigger_teleport", "misc_teleporter"}},
      {jump_pad, {"trigger_push"}},
      {ladder, {"func_ladder", "trigger_ladder"}},
      {link, {"nav_link", "info_nav_link"}},
      {nothing,
       {"trigger*", "func_areaportal", "func_vis*", "func_buyzone", "func_killbox", "*_intermission",
        "func_episodegate", "func_bossgate"}},
      {illusion, {"*illusionary*", "func_water"}},
      {door, {"func_door*"}},
      {lift, {"func_plat*"}},
      {mover, {"func_*train", "func_rotating", "func_bobbing", "func_pendulum", "func_pushable", "*physics"}},
      {start, {"info_player_*", "info_teleport_destination", "team_*_spawn"}},
  });
  return table;
}

const RoleTable<PlayRole>& built_in_play() {
  using enum PlayRole;
  static const auto table = table_of<PlayRole>({
      {item, {"item_*", "weapon_*", "ammo_*", "holdable_*", "key_*"}},
      {monster, {"monster_*"}},
      {goal, {"info_goal"}},
      {exit, {"trigger_changelevel", "target_changelevel"}},
      {start, {"info_player_start"}},
      {deathmatch_start, {"info_player_deathmatch"}},
      {coop_start, {"info_player_coop", "info_player_start2"}},
      {destination, {"info_teleport_destination"}},
      {sliding_door, {"func_door"}},
      {hurt, {"trigger_hurt"}},
      {kill, {"trigger_void"}},
      {relay,
       {"trigger_relay", "target_relay", "target_delay", "target_secret", "target_goal", "target_explosion",
        "func_timer"}},
      {counter, {"trigger_counter"}},
      {key_relay, {"trigger_key"}},
      {opener, {"trigger_always"}},
      {trigger, {"trigger_multiple", "trigger_secret", "trigger_onlyregistered"}},
      {trigger_once, {"trigger_once"}},
      {button, {"func_button"}},
      {giver, {"target_give"}},
      {secret_door, {"func_door_secret"}},
      {breakable, {"func_explosive", "func_breakable"}},
      {train, {"func_train"}},
  });
  return table;
}

const RoleTable<TextureRole>& built_in_textures() {
  using enum TextureRole;
  static const auto table = table_of<TextureRole>({
      {nothing,
       {"trigger", "aaatrigger", "hint", "hintskip", "origin", "areaportal", "clusterportal", "donotenter", "nodrop",
        "lightgrid", "antiportal", "fog", "#*skip", "common/skip", "nodrawnonsolid", "common/nodraw", "botclip",
        "monsterclip", "clip_mon"}},
      {ladder, {"common/ladder*", "ladderclip"}},
      {clip, {"*clip", "clip_*", "nodraw", "invisible", "slick", "cushion"}},
      {hidden,
       {"skip", "caulk", "null", "sky", "sky_*", "sky0*", "sky1*", "sky2*", "sky3*", "sky4*", "sky5*", "sky6*", "sky7*",
        "sky8*", "sky9*", "skies/*"}},
      {liquid, {"#*", "!*", "liquids/*", "water", "slime", "lava"}},
  });
  return table;
}

}  // namespace

ClassRole MapRules::role_of_class(const std::string& name) const {
  const std::string lowered = lower_case(name);
  if (const std::optional<ClassRole> given = look_up(classes, {lowered})) return *given;
  const std::optional<PlayRole> played = look_up(play, {lowered});
  if (played == PlayRole::sliding_door || played == PlayRole::secret_door) return ClassRole::door;
  return look_up(built_in_classes(), {lowered}).value_or(ClassRole::solid);
}

PlayRole MapRules::role_in_play(const std::string& class_name) const {
  const std::string lowered = lower_case(class_name);
  return look_up(play, {lowered}).value_or(look_up(built_in_play(), {lowered}).value_or(PlayRole::none));
}

const Conventions& MapRules::conventions() const {
  using enum Spawnflag;
  static const std::array<Conventions, 3> games{{
      {.spawnflags = {{door_stands_alone, 4},
                      {door_starts_open, 1},
                      {secret_is_shot, 16},
                      {trigger_ignores_player, 1},
                      {not_easy, 256},
                      {not_normal, 512},
                      {not_hard, 1024},
                      {not_deathmatch, 2048}},
       .door_keys = {{"item_key1", 16}, {"item_key2", 8}},
       .shield = "item_artifact_invulnerability"},
      {.spawnflags = {{door_starts_open, 1},
                      {secret_is_shot, 1},
                      {trigger_ignores_player, 2},
                      {trigger_waits, 4},
                      {not_easy, 256},
                      {not_normal, 512},
                      {not_hard, 1024},
                      {not_deathmatch, 2048},
                      {not_coop, 4096}},
       .crouch_units = 28,
       .shield = "item_invulnerability"},
      {.spawnflags = {{door_starts_open, 1}, {item_hangs, 1}},
       .not_in_deathmatch_key = "notfree",
       .trains_go_by_corner = false,
       .crouch_units = 40,
       .shield = "item_enviro"},
  }};
  return games[static_cast<std::size_t>(game.value_or(Game::quake))];
}

std::uint64_t MapRules::bits_of(Spawnflag flag) const {
  for (const auto* table : {&spawnflags, &conventions().spawnflags}) {
    if (const auto found = table->find(flag); found != table->end()) return found->second;
  }
  return 0;
}

TextureRole MapRules::role_of_texture(const std::string& name, std::optional<TextureRole> flags) const {
  const std::string whole = lower_case(name);
  const std::string last = whole.substr(whole.find_last_of("/\\") + 1);
  const std::string marked = last.starts_with('*') ? "#" + last.substr(1) : last;
  if (const std::optional<TextureRole> role = look_up(textures, {whole, last, marked})) return *role;
  return flags ? *flags : look_up(built_in_textures(), {whole, marked}).value_or(TextureRole::solid);
}

AgentProfile default_agent(const MapSpace& space) {
  return {"", 16 / space.units_per_m, 56 / space.units_per_m, 18 / space.units_per_m};
}

AgentProfile quake_player(const MapRules& rules) {
  // It leaves the ground at 270 units a second, and runs at 320. Under a gravity of 800 it then clears 43 and flies
  // 216. Its box stands on either edge by its rim, which adds its width.
  const double metres = 800 / rules.gravity / rules.space.units_per_m;
  AgentProfile player = default_agent(rules.space);
  player.jump_height_m = std::min(43 * metres, 1000.0);
  player.jump_distance_m = std::min(216 * metres + 2 * player.radius_m, 1000.0);
  player.crouch_height_m = rules.conventions().crouch_units / rules.space.units_per_m;
  player.swims = true;
  player.flat_foot = true;
  return player;
}

}  // namespace underfoot
