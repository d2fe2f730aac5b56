#include <fmt/format.h>

#include <set>

#include "nav_input.hpp"
#include "terminal.hpp"
#include "underfoot/base/names.hpp"

namespace underfoot::cli {
namespace {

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

void shut_gates(const std::vector<std::string>& names, const std::vector<Gate>& gates, Pathfinder& finder) {
  for (const std::string& name : names) {
    bool is_known = false;
    // The two halves of a double door often share a name.
    for (std::size_t gate = 0; gate < gates.size(); ++gate) {
      if (lower_case(gates[gate].name) != lower_case(name)) continue;
      finder.set_shut(gate, true);
      is_known = true;
    }
    if (is_known) continue;
    std::set<std::string> known;
    for (const Gate& gate : gates) known.insert(gate.name);
    throw Error("--shut", "no door is named \"" + name + "\"",
                Names("door", {known.begin(), known.end()}).suggest(name));
  }
}

}  // namespace

void run_path(const PathOptions& options, const CommonOptions& common) {
  const FittedInput fitted = load_fitted(options.input, common);
  const SavedNavigation& saved = fitted.loaded.saved;
  Pathfinder finder(saved.navigation, fitted.mesh);
  shut_gates(options.shut, saved.navigation->gates, finder);
  const Path path = finder.find(fitted.to_world(options.from), fitted.to_world(options.to));
  fitted.write_picture(options.input.picture, path);
  fitted.print_warnings();
  if (common.json) print(write_path_report(path, saved.space));
  if (path.outcome != Path::Outcome::found) throw Unmet("no path: " + std::string(reason_of(path.outcome)));
  if (!common.json) print(summary(path, saved.space));
}

}  // namespace underfoot::cli
