#include "nav_input.hpp"

#include "terminal.hpp"
#include "underfoot/base/names.hpp"
#include "underfoot/formats/image.hpp"
#include "underfoot/pipeline/disk.hpp"
#include "underfoot/world/nav_picture.hpp"

namespace underfoot::cli {
namespace {

AgentProfile agent_of(const AgentOptions& options, const LoadedNavigation& loaded) {
  const std::optional<MapSpace>& space = loaded.saved.space;
  const std::array flags{options.radius, options.height,      options.step,          options.slope,
                         options.drop,   options.jump_height, options.jump_distance, options.ledge};
  const bool has_flags = std::ranges::any_of(flags, [](const std::optional<double>& flag) { return flag.has_value(); });
  AgentProfile agent = space ? default_agent(*space) : AgentProfile{};
  if (!options.name.empty()) {
    if (loaded.agents.empty())
      throw Error("--agent", "no agents are named",
                  "name them under \"agents\" in a file of rules, or use --radius, --height and --step");
    agent = loaded.agents[names_of("agent", loaded.agents, &AgentProfile::name).index_of(options.name, "--agent")];
  } else if (!has_flags && !loaded.agents.empty()) {
    agent = loaded.agents[0];
  }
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
  set(agent.drop_m, "--drop", options.drop, units, {0, 1e5});
  set(agent.jump_height_m, "--jump-height", options.jump_height, units, {0, 1000});
  set(agent.jump_distance_m, "--jump-distance", options.jump_distance, units, {0, 1000});
  set(agent.ledge_m, "--ledge", options.ledge, units, {0, 1000});
  return agent;
}

}  // namespace

MapSettings settings_of(const MapInput& input, const CommonOptions& common) {
  return {input.rules, input.units_per_m, common.threads};
}

FittedInput load_fitted(const NavInput& input, const CommonOptions& common) {
  if (!input.picture.empty()) refuse_to_overwrite(input.map.file, input.picture);
  ProgressLine line;
  FittedInput fitted{load_navigation(input.map.file, settings_of(input.map, common), DiskReader(), line.progress())};
  fitted.mesh = fitted.loaded.mesh_for(agent_of(input.agent, fitted.loaded), common.threads, line.progress());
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
