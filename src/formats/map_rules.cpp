#include "formats/agents_section.hpp"
#include "formats/map_file.hpp"
#include "formats/schemas.hpp"
#include "underfoot/base/names.hpp"

namespace underfoot {
namespace {

template <typename Role>
RoleTable<Role> read_table(const std::optional<JsonValue>& value, const std::vector<std::string>& roles) {
  RoleTable<Role> table;
  if (!value) return table;
  for (const auto& [pattern, role] : value->members())
    table.emplace_back(pattern, static_cast<Role>(role.word("role", roles)));
  return table;
}

std::map<Spawnflag, std::uint64_t> read_spawnflags(const JsonValue& value) {
  // By `Spawnflag`.
  const std::vector<KeyHelp> meanings{{"door_stands_alone", "A door is not joined to those that it touches."},
                                      {"door_starts_open", "A door is open at the start."},
                                      {"secret_is_shot", "A secret door opens when it is shot."},
                                      {"trigger_ignores_player", "The player's touch does not fire a trigger."},
                                      {"trigger_waits", "A trigger works only after it has been fired."},
                                      {"item_hangs", "An item stays in the air."},
                                      {"not_easy", "An entity is left out on easy skill."},
                                      {"not_normal", "It is left out on normal skill."},
                                      {"not_hard", "It is left out on hard skill."},
                                      {"not_coop", "It is left out in co-op."},
                                      {"not_deathmatch", "It is left out in deathmatch."}};
  const Names names = names_of("meaning", meanings);
  std::map<Spawnflag, std::uint64_t> flags;
  for (const auto& [name, bits] : value.members(meanings))
    bits.read(flags[static_cast<Spawnflag>(names.index_of(name, bits.place()))]);
  return flags;
}

MapRules read_rules(const JsonValue& value) {
  JsonObject file(value);
  require_format_1(file);
  MapRules rules;
  file.read("units_per_m", rules.space.units_per_m, "The map's units in a metre.");
  require_within("units_per_m", rules.space.units_per_m, {1, 1000});
  file.read("gravity", rules.gravity, "In the map's units, for jumps and jump pads.");
  require_within("gravity", rules.gravity, {1, 1e5});
  file.read("keep_outside", rules.keep_outside, "Keeps the roof of a sealed map as ground.");
  file.read("skip_spawnflags", rules.skip_spawnflags,
            "An entity with any of these bits is left out. In Quake, 512 gives the normal single-player game and 2048 "
            "gives deathmatch. Default: none.");
  rules.classes = read_table<ClassRole>(
      file.find("classes",
                "Roles for entity classes, by pattern. `*` stands for any text, letter case does not count, and the "
                "first match wins."),
      {"solid", "illusion", "nothing", "door", "lift", "mover", "teleporter", "jump_pad", "ladder", "link", "start"});
  rules.textures = read_table<TextureRole>(
      file.find("textures",
                "Roles for textures, by pattern. Each pattern is tried with and without the texture's folders."),
      {"solid", "hidden", "clip", "liquid", "nothing", "ladder"});
  if (const std::optional<JsonValue> game =
          file.find("game", "For the audit: the preset for `door_keys` and `spawnflags`. Default: told from the file."))
    rules.game = static_cast<Game>(game->word("game", {"quake", "quake2", "quake3"}));
  rules.play = read_table<PlayRole>(
      file.find("play", "For the audit: what your own entity classes do in play, by pattern."),
      {"none",    "item",      "monster",          "goal",       "trigger",     "button",       "relay",
       "counter", "key_relay", "opener",           "giver",      "secret_door", "breakable",    "train",
       "exit",    "start",     "deathmatch_start", "coop_start", "destination", "trigger_once", "sliding_door",
       "hurt",    "kill"});
  if (const std::optional<JsonValue> skill = file.find("skill", "For the audit. Default: normal."))
    rules.skill = static_cast<Skill>(skill->word("skill", {"easy", "normal", "hard"}));
  if (const std::optional<JsonValue> mode =
          file.find("mode",
                    "For the audit. Default: single, if the map has an `info_player_start` and either an exit or no "
                    "deathmatch spawn. Otherwise deathmatch."))
    rules.mode = static_cast<GameMode>(mode->word("mode", {"single", "coop", "deathmatch"}));
  file.read("start", rules.start, "For the audit: the `targetname` of the start. Default: the start that has no name.");
  file.read("door_keys", rules.door_keys,
            "For the audit: the class of each key, and the spawnflag of its doors. Default: in Quake, `{\"item_key1\": "
            "16, \"item_key2\": 8}`.");
  if (const std::optional<JsonValue> flags =
          file.find("spawnflags", "For the audit: the bit that has each meaning. Default: the game's."))
    rules.spawnflags = read_spawnflags(*flags);
  if (const std::optional<JsonValue> agents =
          file.find("agents", "The sizes and moves of characters, by name, in metres.")) {
    for (const auto& [name, agent] : agents->members())
      rules.agents.push_back(read_agent(name, agent, {.swims = true, .flat_foot = true}));
  }
  file.refuse_unknown_keys();
  return rules;
}

}  // namespace

MapRules read_map_rules(std::string_view text) { return read_rules(JsonValue(*parse_json(text))); }

std::string map_rules_schema() { return schema_of("Map rules", read_rules); }

}  // namespace underfoot
