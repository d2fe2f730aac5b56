#include <fmt/format.h>

#include <set>

#include "geometry/plan.hpp"
#include "nav/paths_on_demand.hpp"
#include "nav_input.hpp"
#include "terminal.hpp"
#include "underfoot/base/names.hpp"
#include "underfoot/pipeline/disk.hpp"

namespace underfoot::cli {
namespace {

constexpr double path_limit_m = 20'000;

std::string summary(const Path& path, const std::optional<MapSpace>& space) {
  std::string text = fmt::format("length {:.2f}\n", path.length_m * (space ? space->units_per_m : 1));
  for (std::size_t index = 0; index < path.points.size(); ++index) {
    const Vec3 point = space ? space->to_map(path.points[index]) : path.points[index];
    text += fmt::format("{:.2f} {:.2f} {:.2f}", round_to(point.x, 100), round_to(point.y, 100), round_to(point.z, 100));
    const auto leg = std::ranges::find(path.links, index, &Path::Leg::first);
    text += leg == path.links.end() ? "\n" : fmt::format("  then by {}\n", name_of(leg->kind));
  }
  return text;
}

Path path_in_map(const PathOptions& options, const CommonOptions& common, std::optional<MapSpace>& space) {
  const FittedInput fitted = load_fitted(options.input, common);
  const std::vector<Gate>& gates = fitted.loaded.saved.navigation->gates;
  std::set<std::string> known;
  for (const Gate& gate : gates) known.insert(gate.name);
  const ShutGates shut = shut_gates_of(options.shut, {known.begin(), known.end()}, "--shut");
  Pathfinder finder(fitted.loaded.saved.navigation, fitted.mesh);
  // The two halves of a double door often share a name.
  for (std::size_t gate = 0; gate < gates.size(); ++gate) {
    if (shut.contains(lower_case(gates[gate].name))) finder.set_shut(gate, true);
  }
  Path path = finder.find(fitted.to_world(options.from), fitted.to_world(options.to));
  fitted.write_picture(options.input.picture, path);
  fitted.print_warnings();
  space = fitted.loaded.saved.space;
  return path;
}

/// Builds only the tiles that the search comes to.
Path path_in_world(const PathOptions& options, const CommonOptions& common) {
  const NavInput& input = options.input;
  refuse_to_overwrite(input.map.file, input.picture);
  LoadedLevel level =
      load_level(input.map.file, settings_of(input.map, common), DiskReader(), ProgressLine().progress());
  level.marks.points = {{"", options.from}, {"", options.to}};
  const Rect region = region_of(input, level);
  require_at_most("--to", plan_distance(options.from, options.to), path_limit_m, "metres from the start",
                  "find the way in parts");
  Progress unwatched;
  TilePaths paths =
      paths_on_demand(level_of(level.solids, region, nav_tile_m), agent_of(input.agent, level), unwatched);
  paths.shut = shut_gates_of(options.shut, gate_names_of(level.solids), "--shut");
  Path path = in_file(input.map.file, [&] { return paths.find(options.from, options.to); });
  if (!input.picture.empty()) {
    Rect shown = plan_of(bounds_of(std::array{options.from, options.to}));
    for (const Vec3& point : path.points) shown.include(flatten(point));
    fit_whole(level, shown.grown(12), input, common).write_picture(input.picture, path);
  }
  print_warnings(level.warnings);
  return path;
}

}  // namespace

void run_path(const PathOptions& options, const CommonOptions& common) {
  std::optional<MapSpace> space;
  const Path path =
      is_world_path(options.input.map.file) ? path_in_world(options, common) : path_in_map(options, common, space);
  if (common.json) print(write_path_report(path, space));
  if (path.outcome != Path::Outcome::found) throw Unmet("no path: " + std::string(reason_of(path.outcome)));
  if (!common.json) print(summary(path, space));
}

}  // namespace underfoot::cli
