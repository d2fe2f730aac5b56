#include <fmt/format.h>

#include <algorithm>

#include "formats/audit_file.hpp"
#include "formats/image.hpp"
#include "nav_input.hpp"
#include "terminal.hpp"
#include "underfoot/pipeline/disk.hpp"
#include "world/audit_picture.hpp"

namespace underfoot::cli {
namespace {

std::vector<AgentProfile> agents_of(const AuditOptions& options, const LoadedLevel& level) {
  if (options.all_agents && !level.agents.empty()) return level.agents;
  std::vector agents{player_of(options.input.agent, level)};
  if (!options.compare.empty()) agents.push_back(compared_agent(options.compare, agents[0], level.agents, level.space));
  return agents;
}

std::string name_of_point(std::string_view kind, const Vec3& at) {
  return fmt::format("the {} {},{},{}", kind, at.x, at.y, at.z);
}

void add_marks(const AuditOptions& options, LoadedLevel& level) {
  const auto to_world = [&](const Vec3& point) { return level.space ? level.space->to_world(point) : point; };
  Marks& marks = level.marks;
  if (options.from && marks.start) marks.points.push_back(*marks.start);
  if (options.from) marks.start = {"--from", to_world(*options.from)};
  for (const Vec3& at : options.points) marks.points.push_back({name_of_point("point", at), to_world(at)});
  for (const Vec3& at : options.goals) marks.goals.push_back({name_of_point("goal", at), to_world(at)});
  if (options.kill_height) marks.kill_height_m = *options.kill_height / (level.space ? level.space->units_per_m : 1);
}

}  // namespace

void run_audit(const AuditOptions& options, const CommonOptions& common) {
  const NavInput& input = options.input;
  std::vector files{input.map.file, input.map.rules, options.accepted};
  for (const std::string& output : {input.picture, options.page, options.junit}) {
    for (const std::string& file : files) refuse_to_overwrite(file, output);
    if (!output.empty() && std::ranges::count(files, output) > 0)
      throw Error(output, "two reports would be written to this file", "give each its own");
    files.push_back(output);
  }
  const DiskReader disk;
  LoadedLevel level =
      load_played_level(input.map.file, settings_of(input.map, common), disk, ProgressLine().progress());
  const std::vector<Acceptance> accepted = load_accepted(options.accepted, level.space, disk);
  add_marks(options, level);
  const AuditSettings settings{agents_of(options, level),
                               !options.compare.empty(),
                               shut_gates_of(options.shut, gate_names_of(level.solids), "--shut"),
                               input.region.has_value(),
                               level.space ? std::optional(level.space->units_per_m) : std::nullopt,
                               input.picture.empty() && options.page.empty() ? 0 : 1400,
                               common.threads,
                               std::move(level.play).value()};
  const Rect region = region_of(input, level);
  std::optional<double> tolerance_m = options.tolerance;
  if (tolerance_m) require_within("--tolerance", *tolerance_m, {0.001, 1000});
  if (input.region && level.marks.start && !region.contains(flatten(level.marks.start->at)))
    throw Error("--region", "the start is outside the region", "give a --from that is in it");

  Audit made = audit(level_of(level.solids, region, audit_tile_m), level.marks, settings, ProgressLine().progress());
  if (options.from && made.reached_m2[0] == 0)
    throw Error("--from", "the start is off the ground", "give a point over ground that has room for the agent");
  add_findings(made, audit_looks(level, region, tolerance_m, disk, ProgressLine().progress(), level.warnings),
               settings.agents[0]);
  made.warnings.insert(made.warnings.begin(), level.warnings.begin(), level.warnings.end());
  name_file(made.warnings, input.map.file);
  for (Fault& unused : accept(made.findings, accepted))
    made.warnings.emplace_back(std::move(unused)).file = options.accepted;

  if (!input.picture.empty())
    write_file(input.picture, write_png(draw_audit(made, level.marks, level.space.has_value())));
  const std::string name = input.map.file.substr(input.map.file.find_last_of("/\\") + 1);
  if (!options.page.empty()) write_file(options.page, write_audit_page(made, level.marks, name, level.space));
  if (!options.junit.empty()) write_file(options.junit, write_audit_junit(made, name, level.space));
  print_warnings(made.warnings);
  print(common.json ? write_audit_report(made, settings.agents, level.space)
                    : write_audit_summary(made, settings.agents, level.space));
  if (std::ranges::any_of(made.findings, &Finding::fails)) throw Unmet("the audit found faults");
}

}  // namespace underfoot::cli
