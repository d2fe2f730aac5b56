#include <fmt/format.h>

#include "nav_input.hpp"
#include "terminal.hpp"
#include "underfoot/base/names.hpp"
#include "underfoot/pipeline/disk.hpp"

namespace underfoot::cli {
namespace {

std::string summary(const Navigation& navigation, const NavMesh& mesh) {
  std::string text =
      fmt::format("{} patches of ground{}, {} gates\nfor this agent: {} polygons, {} steps",
                  std::ranges::count(navigation.patches, Patch::Kind::ground, &Patch::kind),
                  navigation.is_sealed ? " in a sealed level" : "", navigation.gates.size(), mesh.polys.size(),
                  steps_of(mesh).size() + std::ranges::count(mesh.links, LinkKind::step, &Link::kind));
  for (int kind = 1; kind <= static_cast<int>(LinkKind::custom); ++kind) {
    const auto count = std::ranges::count(mesh.links, static_cast<LinkKind>(kind), &Link::kind);
    if (count > 0) text += fmt::format(", {} {} links", count, name_of(static_cast<LinkKind>(kind)));
  }
  return text + "\n";
}

}  // namespace

void run_nav(const NavOptions& options, const CommonOptions& common) {
  NavInput input = options.input;
  const bool is_picture = lower_case(options.output).ends_with(".png");
  if (is_picture) input.picture = options.output;
  const std::string output = is_picture ? "" : options.output;
  if (!output.empty()) refuse_to_overwrite(input.map.file, output);
  if (!output.empty() && !input.map.rules.empty()) refuse_to_overwrite(input.map.rules, output);
  FittedInput fitted = load_fitted(input, common);
  if (!output.empty()) {
    for (const AgentProfile& agent : fitted.loaded.agents)
      fitted.loaded.mesh_for(agent, common.threads, ProgressLine().progress());
    write_file(output, write_nav_file(fitted.loaded.saved));
  }
  fitted.write_picture(input.picture, {});
  fitted.print_warnings();
  std::string wrote;
  for (const std::string& file : {output, input.picture}) wrote += file.empty() ? "" : "wrote " + file + "\n";
  print(common.json ? write_nav_report(fitted.loaded.saved, *fitted.mesh)
                    : summary(*fitted.loaded.saved.navigation, *fitted.mesh) + wrote);
}

}  // namespace underfoot::cli
