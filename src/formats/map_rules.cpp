#include "formats/agents_section.hpp"
#include "formats/map_file.hpp"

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
      file.find("play"), {"none", "item", "monster", "goal", "trigger", "button", "relay", "counter", "key_relay",
                          "opener", "giver", "secret_door", "breakable", "train"});
  if (const std::optional<JsonValue> agents = file.find("agents")) {
    for (const auto& [name, agent] : agents->members()) rules.agents.push_back(read_agent(name, agent));
  }
  file.refuse_unknown_keys();
  return rules;
}

}  // namespace underfoot
