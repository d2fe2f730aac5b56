#include "nav_input.hpp"

#include <sstream>

#include "formats/image.hpp"
#include "terminal.hpp"
#include "underfoot/base/names.hpp"
#include "underfoot/pipeline/disk.hpp"
#include "world/nav_picture.hpp"

namespace underfoot::cli {
namespace {

const AgentProfile& agent_named(const std::string& name, const std::string& flag,
                                const std::vector<AgentProfile>& named) {
  if (named.empty())
    throw Error(flag, "no agents are named",
                R"(name them under "agents" in the world or a file of rules, or give their sizes)");
  return named[names_of("agent", named, &AgentProfile::name).index_of(name, flag)];
}

/// Unless the input is a world.
void require_no_region(const NavInput& input) {
  if (input.region && !is_world_path(input.map.file))
    throw Error("--region", "only a world is taken in parts", "leave it out");
}

/// `agent` with the values that are given.
AgentProfile changed(AgentProfile agent, const AgentOptions& options, const std::optional<MapSpace>& space) {
  const double units = space ? space->units_per_m : 1;
  const auto set = [](double& into, const char* flag, const std::optional<double>& value, double scale,
                      const Range& allowed) {
    if (!value) return;
    require_within(flag, *value, {allowed.low * scale, allowed.high * scale});
    into = std::max(*value / scale, allowed.low);
  };
  set(agent.radius_m, "--radius", options.radius, units, {0, 1000});
  agent.radius_m = std::max(agent.radius_m, 0.001);
  set(agent.height_m, "--height", options.height, units, {0.001, 1000});
  set(agent.step_m, "--step", options.step, units, {0, 1000});
  set(agent.slope_deg, "--slope", options.slope, 1, {0, 90});
  set(agent.drop_m, "--drop", options.drop, units, {0, drop_limit_m});
  set(agent.jump_height_m, "--jump-height", options.jump_height, units, {0, 1000});
  set(agent.jump_distance_m, "--jump-distance", options.jump_distance, units, {0, 1000});
  set(agent.ledge_m, "--ledge", options.ledge, units, {0, 1000});
  return agent;
}

}  // namespace

AgentProfile agent_of(const AgentOptions& options, const std::vector<AgentProfile>& named,
                      const std::optional<MapSpace>& space) {
  const std::array flags{options.radius, options.height,      options.step,          options.slope,
                         options.drop,   options.jump_height, options.jump_distance, options.ledge};
  const bool has_flags = std::ranges::any_of(flags, [](const std::optional<double>& flag) { return flag.has_value(); });
  AgentProfile agent = space ? default_agent(*space) : AgentProfile{};
  if (!options.name.empty()) {
    agent = agent_named(options.name, "--agent", named);
  } else if (!has_flags && !named.empty()) {
    agent = named[0];
  }
  return changed(agent, options, space);
}

AgentProfile agent_of(const AgentOptions& options, const LoadedLevel& level) {
  return options.name.empty() && !level.agents.empty() ? changed(level.agents[0], options, level.space)
                                                       : agent_of(options, level.agents, level.space);
}

AgentProfile player_of(const AgentOptions& options, const LoadedLevel& level) {
  return options.name.empty() && level.agents.empty() ? changed(level.player, options, level.space)
                                                      : agent_of(options, level);
}

AgentProfile compared_agent(const std::string& text, const AgentProfile& first, const std::vector<AgentProfile>& named,
                            const std::optional<MapSpace>& space) {
  if (text.find('=') == std::string::npos) return agent_named(text, "--compare", named);
  AgentOptions options;
  const Names keys("value", {"radius", "height", "step", "slope", "drop", "jump-height", "jump-distance"});
  const std::array values{&options.radius, &options.height,      &options.step,         &options.slope,
                          &options.drop,   &options.jump_height, &options.jump_distance};
  std::string plain = text;
  std::erase(plain, ' ');
  std::ranges::replace(plain, '_', '-');
  std::istringstream changes(plain);
  for (std::string change; std::getline(changes, change, ',');) {
    std::istringstream words(change);
    std::string key;
    double value = 0;
    if (!(std::getline(words, key, '=') >> value) || !words.eof())
      throw Error("--compare", "\"" + text + "\" is not a list of changes", "write such as step=0.5,radius=1");
    // As a world file spells them.
    if (key.ends_with("-deg") || (key.ends_with("-m") && !space)) key.erase(key.rfind('-'));
    *values[keys.index_of(key, "--compare")] = value;
  }
  AgentProfile agent = changed(first, options, space);
  agent.name = first.name.empty() ? plain : first.name + "," + plain;
  return agent;
}

Rect region_of(const NavInput& input, const LoadedLevel& level) {
  if (!input.region) return level.bounds();
  require_no_region(input);
  const Rect region = input.region->clipped(
      level.world->world.ground.is_flat() ? level.world->world.ground.surface()->bounds() : level.bounds());
  if (region.empty()) throw Error("--region", "the region has no ground", "choose one that overlaps the ground");
  return region;
}

FittedInput fit_whole(const LoadedLevel& level, const Rect& region, const NavInput& input,
                      const CommonOptions& common) {
  const AgentProfile agent = agent_of(input.agent, level);
  ProgressLine line;
  Navigation navigation = in_file(input.map.file, [&] {
    return build_navigation(whole_scene(level_of(level.solids, region, nav_tile_m), region), common.threads,
                            line.progress());
  });
  navigation.warnings.insert(navigation.warnings.begin(), level.warnings.begin(), level.warnings.end());
  FittedInput fitted{{{std::make_shared<const Navigation>(std::move(navigation))}, level.agents}};
  fitted.mesh = fitted.loaded.mesh_for(agent, common.threads, line.progress());
  return fitted;
}

MapSettings settings_of(const MapInput& input, const CommonOptions& common) {
  return {input.rules, input.units_per_m, common.threads};
}

FittedInput load_fitted(const NavInput& input, const CommonOptions& common) {
  if (!input.picture.empty()) refuse_to_overwrite(input.map.file, input.picture);
  if (is_world_path(input.map.file)) {
    const LoadedLevel level =
        load_level(input.map.file, settings_of(input.map, common), DiskReader(), ProgressLine().progress());
    return fit_whole(level, region_of(input, level), input, common);
  }
  require_no_region(input);
  ProgressLine line;
  FittedInput fitted{load_navigation(input.map.file, settings_of(input.map, common), DiskReader(), line.progress())};
  fitted.mesh = fitted.loaded.mesh_for(agent_of(input.agent, fitted.loaded.agents, fitted.loaded.saved.space),
                                       common.threads, line.progress());
  return fitted;
}

void FittedInput::print_warnings() const {
  cli::print_warnings(loaded.saved.navigation->warnings);
  cli::print_warnings(mesh->warnings);
}

void FittedInput::write_picture(const std::string& file, const Path& path) const {
  if (!file.empty())
    write_file(file, write_png(draw_navigation(*loaded.saved.navigation, *mesh, path, loaded.saved.space.has_value())));
}

}  // namespace underfoot::cli
