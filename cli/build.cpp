#include "pipeline/update.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "formats/output.hpp"
#include "terminal.hpp"
#include "verbs.hpp"

namespace underfoot::cli {
namespace {

std::string summary(const WorldUpdate& update, const std::string& folder) {
  const Report& report = update.report;
  std::string text = fmt::format("{} placements on {:.0f} by {:.0f} m\n", report.placements, report.region.size().x,
                                 report.region.size().y);
  for (const ClassReport& entry : report.classes) {
    text += fmt::format("  {:<10}{:>9}, at most {} by rule within {} m", entry.name, entry.placements,
                        entry.worst_spot.count, entry.within_m);
    text += entry.budget ? fmt::format(" (budget {})\n", entry.budget->count) : "\n";
  }
  for (const IslandReport& island : report.islands) {
    text += fmt::format("island {}: {} triangles, {} placements\n", island.name, island.triangles, island.placements);
  }
  if (update.rebuilt.empty()) return text + fmt::format("nothing has changed since {} was built\n", folder);
  return text + fmt::format("built {}\nwrote world.glb, map.png and report.json to {}\n",
                            fmt::join(update.rebuilt, ", "), folder);
}

}  // namespace

void run_build(const BuildOptions& options, const CommonOptions& common) {
  const WorldUpdate update = update_world(options.world, options.output, {options.region, common.threads}, core_stamp(),
                                          ProgressLine().progress());
  print_warnings(update.report.warnings);
  print(common.json ? write_report(update.report) : summary(update, options.output));
}

}  // namespace underfoot::cli
