#include "underfoot/pipeline/build.hpp"

#include <fmt/core.h>

#include "terminal.hpp"
#include "underfoot/formats/output.hpp"
#include "verbs.hpp"

namespace underfoot::cli {
namespace {

std::string summary(const Report& report, const std::string& folder) {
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
  return text + fmt::format("wrote world.glb, map.png and report.json to {}\n", folder);
}

}  // namespace

void run_build(const BuildOptions& options, const CommonOptions& common) {
  const DiskReader disk;
  const LoadedWorld loaded = load_world(options.world, disk, common.threads, ProgressLine().progress());
  const BuiltWorld built = build_world(loaded, disk, {options.region, common.threads}, ProgressLine().progress());
  for (const std::string& input : built.inputs) {
    for (const OutputFile& file : built.files) refuse_to_overwrite(input, path_in(options.output, file.name));
  }
  write_files(options.output, built.files);
  print_warnings(built.report.warnings);
  print(common.json ? write_report(built.report) : summary(built.report, options.output));
}

}  // namespace underfoot::cli
