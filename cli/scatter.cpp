#include <fmt/core.h>

#include <atomic>
#include <utility>

#include "terminal.hpp"
#include "underfoot/formats/output.hpp"
#include "underfoot/pipeline/disk.hpp"
#include "underfoot/pipeline/load.hpp"
#include "verbs.hpp"

namespace underfoot::cli {
namespace {

void print_count(const Scatter& scatter, const Rect& region, unsigned threads) {
  std::atomic<std::size_t> count = 0;
  scatter.for_each_tile(region, threads, ProgressLine().progress(), [&](const std::vector<Placement>& placements) {
    count += placements.size();
    return InTurn();
  });
  print(fmt::format("{{\"placements\": {}}}\n", count.load()));
}

void print_placements(const Scatter& scatter, const Rect& region, const CommonOptions& common) {
  constexpr std::string_view opening = "{\"placements\": [";
  const PlacementWriter writer(scatter);
  bool is_open = false;
  ProgressLine line(!output_is_terminal());
  scatter.for_each_tile(region, common.threads, line.progress(), [&](const std::vector<Placement>& placements) {
    return [&, text = common.json ? writer.write(placements, ",\n", "") : writer.write(placements, "", "\n")] {
      const bool opens = common.json && !text.empty() && !std::exchange(is_open, true);
      if (opens) print(opening);
      print(std::string_view(text).substr(opens ? 1 : 0));
    };
  });
  if (common.json) print(is_open ? "\n]}\n" : std::string(opening) + "]}\n");
}

}  // namespace

void run_scatter(const ScatterOptions& options, const CommonOptions& common) {
  const LoadedWorld loaded = load_world(options.world, DiskReader());
  print_warnings(loaded.warnings);
  const Rect region =
      options.region.value_or(default_region(loaded.world).grown(loaded.world.ground.is_endless() ? 0 : 1));
  in_file(options.world, [&] {
    if (options.count) {
      print_count(loaded.world.scatter, region, common.threads);
    } else {
      print_placements(loaded.world.scatter, region, common);
    }
  });
}

}  // namespace underfoot::cli
