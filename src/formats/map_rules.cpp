#include "formats/agents_section.hpp"
#include "formats/map_file.hpp"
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
  const Names names(
      "meaning", {"door_stands_alone", "door_starts_open", "secret_is_shot", "trigger_ignores_player", "trigger_waits",
                  "item_hangs", "not_easy", "not_normal", "not_hard", "not_coop", "not_deathmatch"});
  std::map<Spawnflag, std::uint64_t> flags;
  for (const auto& [name, bits] : value.members())
    bits.read(flags[static_cast<Spawnflag>(names.index_of(name, bits.place()))]);
  return flags;
}

}  // namespace

MapRules read_map_rules(std::string_view text) {
  const std::shared_ptr<const Json> json = parse_json(text);
  JsonObject file{JsonValue(*json)};
  require_format_1(file);
  MapRules rules;
  file.read("units_per_m", rules.space.units_per_m);
  require_within("units_per_m", rules.space.units_per_m, {1, 1000});
  file.read("gravity", rules.gravity);
  require_within("gravity", rules.gravity, {1, 1e5});
  file.read("keep_outside", rules.keep_outside);
  file.read("skip_spawnflags", rules.skip_spawnflags);
  rules.classes = read_table<ClassRole>(file.find("classes"), {"solid", "illusion", "nothing", "door", "lift", "mover",
                                                               "teleporter", "jump_pad", "ladder", "link", "start"});
  rules.textures =
      read_table<TextureRole>(file.find("textures"), {"solid", "hidden", "clip", "liquid", "nothing", "ladder"});
  if (const std::optional<JsonValue> game = file.find("game"))
    rules.game = static_cast<Game>(game->word("game", {"quake", "quake2", "quake3"}));
  rules.play = read_table<PlayRole>(
      file.find("play"),
      {"none",    "item",      "monster",          "goal",       "trigger",     "button",       "relay",
       "counter", "key_relay", "opener",           "giver",      "secret_door", "breakable",    "train",
       "exit",    "start",     "deathmatch_start", "coop_start", "destination", "trigger_once", "sliding_door",
       "hurt",    "kill"});
  if (const std::optional<JsonValue> skill = file.find("skill"))
    rules.skill = static_cast<Skill>(skill->word("skill", {"easy", "normal", "hard"}));
  if (const std::optional<JsonValue> mode = file.find("mode"))
    rules.mode = static_cast<GameMode>(mode->word("mode", {"single", "coop", "deathmatch"}));
  file.read("start", rules.start);
  file.read("door_keys", rules.door_keys);
  if (const std::optional<JsonValue> flags = file.find("spawnflags")) rules.spawnflags = read_spawnflags(*flags);
  if (const std::optional<JsonValue> agents = file.find("agents")) {
    for (const auto& [name, agent] : agents->members())
      rules.agents.push_back(read_agent(name, agent, {.swims = true, .flat_foot = true}));
  }
  file.refuse_unknown_keys();
  return rules;
}

}  // namespace underfoot
