#include <fmt/core.h>

#include <atomic>
#include <utility>

#include "formats/output.hpp"
#include "pipeline/island_file.hpp"
#include "terminal.hpp"
#include "underfoot/base/names.hpp"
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

void print_placements(const Scatter& scatter, const Rect& region, bool with_sockets, const CommonOptions& common) {
  constexpr std::string_view opening = "{\"placements\": [";
  const PlacementWriter writer(scatter, with_sockets);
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

/// Nothing for the ground.
std::optional<Scatter> island_scatter(const LoadedWorld& loaded, const std::string& name, unsigned threads) {
  std::vector<std::string> names{"ground"};
  // The islands are the first of the parts.
  const std::vector<WorldPart>& parts = loaded.world.description().parts;
  for (const WorldPart& part : parts) {
    if (part.kind == WorldPart::Kind::island) names.push_back(part.name);
  }
  const std::size_t index = Names("surface", names).index_of(name, "--surface");
  if (index == 0) return std::nullopt;
  const Island island = build_island(parts[index - 1], threads, ProgressLine().progress());
  return Scatter(loaded.world.scatter_input_on(island.mesh(), names[index]));
}

}  // namespace

void run_scatter(const ScatterOptions& options, const CommonOptions& common) {
  const LoadedWorld loaded = load_world(options.world, DiskReader(), common.threads, ProgressLine().progress());
  print_warnings(loaded.warnings);
  in_file(options.world, [&] {
    const std::optional<Scatter> on_island = island_scatter(loaded, options.surface, common.threads);
    const Scatter& scatter = on_island ? *on_island : loaded.world.scatter;
    const Rect whole = on_island ? scatter.surface().bounds() : default_region(loaded.world);
    const Rect region = options.region.value_or(whole.grown(!on_island && loaded.world.ground.is_flat() ? 0 : 1));
    if (options.count) {
      print_count(scatter, region, common.threads);
    } else {
      print_placements(scatter, region, options.sockets, common);
    }
  });
}

}  // namespace underfoot::cli
