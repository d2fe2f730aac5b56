#include <fmt/format.h>

#include "formats/island_output.hpp"
#include "pipeline/island_file.hpp"
#include "terminal.hpp"
#include "underfoot/pipeline/disk.hpp"
#include "verbs.hpp"

namespace underfoot::cli {
namespace {

std::string summary(const FinishedIsland& island, const std::string& output) {
  std::string text = fmt::format("{} triangles, {:.1f} cubic metres, {:.0f} kg\n", island.mesh.triangle_count(),
                                 island.volume_m3, island.mass_kg);
  if (!island.hulls.empty()) {
    text += fmt::format("{} hulls, within tolerance on {:.1f} of {:.1f} square metres of walkable ground\n",
                        island.hulls.size(), island.fit.walkable_m2 - island.fit.missed_m2, island.fit.walkable_m2);
  }
  return text + fmt::format("wrote {}\n", output);
}

}  // namespace

void run_island(const IslandOptions& options, const CommonOptions& common) {
  const std::string output = path_in("", options.output);
  const std::string file = file_name_of(output);
  require_glb(output);
  refuse_to_overwrite(options.whitebox, output);
  const FinishedIsland island =
      build_island(options.whitebox, DiskReader(), {options.preview, common.threads}, ProgressLine().progress());
  write_file(output, write_island_glb(file.size() > 4 ? file.substr(0, file.size() - 4) : "island", island));
  print_warnings(island.warnings);
  print(common.json ? write_island_report(island) : summary(island, output));
}

}  // namespace underfoot::cli
