#include <fmt/format.h>

#include <set>

#include "formats/queries_file.hpp"
#include "geometry/plan.hpp"
#include "nav/nav_query.hpp"
#include "nav/path_index.hpp"
#include "nav/tiles_on_demand.hpp"
#include "nav_input.hpp"
#include "pipeline/reading.hpp"
#include "terminal.hpp"
#include "underfoot/base/names.hpp"
#include "underfoot/pipeline/disk.hpp"

namespace underfoot::cli {
namespace {

constexpr double path_limit_m = 20'000;
/// Preparing a level takes about as long as this many searches without it.
constexpr std::size_t paths_worth_preparing = 100;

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

struct Answers {
  std::vector<Path> paths;
  std::optional<MapSpace> space{};
};

Answers paths_in_map(std::span<const PathQuery> queries, const PathOptions& options, const CommonOptions& common) {
  const FittedInput fitted = load_fitted(options.input, common);
  const std::vector<Gate>& gates = fitted.loaded.saved.navigation->gates;
  std::set<std::string> known;
  for (const Gate& gate : gates) known.insert(gate.name);
  ShutGates shut = shut_gates_of(options.shut, {known.begin(), known.end()}, "--shut");
  const AgentProfile agent = agent_of(options.input.agent, fitted.loaded.agents, fitted.loaded.saved.space);
  TiledNavMesh mesh = in_tiles(fitted.loaded.saved.navigation, *fitted.mesh, agent.costs);
  if (queries.size() >= paths_worth_preparing) mesh = prepared(std::move(mesh), ProgressLine().progress());
  NavQuery finder(std::make_shared<const TiledNavMesh>(std::move(mesh)), std::move(shut));
  Answers answers{.space = fitted.loaded.saved.space};
  answers.paths.reserve(queries.size());
  for (const PathQuery& query : queries)
    answers.paths.push_back(finder.find(fitted.to_world(query.from), fitted.to_world(query.to)));
  fitted.write_picture(options.input.picture, answers.paths[0]);
  fitted.print_warnings();
  return answers;
}

/// Builds only the tiles that the searches come to, until those are a quarter of all. If many paths are then left, it
/// builds the rest and prepares them.
std::vector<Path> paths_in(const TiledLevel& level, const AgentProfile& agent, const ShutGates& shut,
                           std::span<const PathQuery> queries, unsigned threads) {
  Progress unwatched;
  const OnDemand settings;
  const auto lazy = std::make_shared<const TiledNavMesh>(tiles_on_demand(level, agent, unwatched, settings));
  std::shared_ptr<const TiledNavMesh> mesh = lazy;
  std::vector<Path> paths;
  paths.reserve(queries.size());
  for (const PathQuery& query : queries) {
    if (mesh == lazy && queries.size() - paths.size() >= paths_worth_preparing &&
        4 * settings.cache->size() >= level.grid.covering(level.bounds).count()) {
      ProgressLine line;
      mesh = std::make_shared<const TiledNavMesh>(
          prepared(all_tiles(level, agent, threads, line.progress(), settings.cache), line.progress()));
    }
    paths.push_back(NavQuery(mesh, shut).find(query.from, query.to));
  }
  return paths;
}

Answers paths_in_world(std::span<const PathQuery> queries, const PathOptions& options, const CommonOptions& common) {
  const NavInput& input = options.input;
  refuse_to_overwrite(input.map.file, input.picture);
  LoadedLevel level =
      load_level(input.map.file, settings_of(input.map, common), DiskReader(), ProgressLine().progress());
  level.marks.points.clear();
  for (const auto& [from, to] : queries) {
    level.marks.points.insert(level.marks.points.end(), {{"", from}, {"", to}});
    require_at_most(options.queries.empty() ? "--to" : "--queries", plan_distance(from, to), path_limit_m,
                    "metres from the start", "find the way in parts");
  }
  const ShutGates shut = shut_gates_of(options.shut, gate_names_of(level.solids), "--shut");
  const AgentProfile agent = agent_of(input.agent, level);
  const TiledLevel tiled = level_of(level.solids, region_of(input, level), nav_tile_m);
  Answers answers{in_file(input.map.file, [&] { return paths_in(tiled, agent, shut, queries, common.threads); })};
  if (!input.picture.empty()) {
    Rect shown = plan_of(bounds_of(std::array{options.from, options.to}));
    for (const Vec3& point : answers.paths[0].points) shown.include(flatten(point));
    fit_whole(level, shown.grown(12), input, common).write_picture(input.picture, answers.paths[0]);
  }
  print_warnings(level.warnings);
  return answers;
}

Answers answer(std::span<const PathQuery> queries, const PathOptions& options, const CommonOptions& common) {
  return is_world_path(options.input.map.file) ? paths_in_world(queries, options, common)
                                               : paths_in_map(queries, options, common);
}

void run_queries(const PathOptions& options, const CommonOptions& common) {
  const std::vector<PathQuery> queries = in_file(
      options.queries, [&] { return read_queries(read_whole(options.queries, DiskReader(), "file of queries")); });
  const auto [paths, space] = answer(queries, options, common);
  if (common.json) {
    print(write_paths_report(paths, space));
    return;
  }
  for (const Path& path : paths) {
    print(path.outcome == Path::Outcome::found
              ? fmt::format("length {:.2f}\n", path.length_m * (space ? space->units_per_m : 1))
              : fmt::format("no path: {}\n", reason_of(path.outcome)));
  }
}

}  // namespace

void run_path(const PathOptions& options, const CommonOptions& common) {
  if (!options.queries.empty()) {
    run_queries(options, common);
    return;
  }
  const auto [paths, space] = answer(std::array{PathQuery{options.from, options.to}}, options, common);
  const Path& path = paths[0];
  if (common.json) print(write_path_report(path, space));
  if (!common.json && path.is_partial()) print("the way to the nearest place that can be reached:\n");
  if (!common.json && !path.points.empty()) print(summary(path, space));
  if (path.outcome != Path::Outcome::found) throw Unmet("no path: " + std::string(reason_of(path.outcome)));
}

}  // namespace underfoot::cli
