#include <algorithm>
#include <map>

#include "audit/verdict.hpp"
#include "base/groups.hpp"
#include "geometry/plan.hpp"

namespace underfoot {
namespace {

/// What is no terrain floats, and is meant to, if this share of its ground has a brink over nothing, and such brinks
/// are as long as this share of its outline. A gap in a wall is too short, and the top of a wall too small.
constexpr double floating_share = 0.25;

bool floats(const ZoneGraph& graph, const std::vector<bool>& is_reached, std::span<const Leak* const> edges) {
  Groups grounds(graph.zones.size());
  for (const Way& way : graph.ways) {
    if (way.move == Move::walk || way.move == Move::step) grounds.join(way.from, way.to);
  }
  std::vector<bool> is_open(graph.zones.size());
  for (const Leak* edge : edges) is_open[grounds.of(edge->zone)] = true;
  Rect bounds;
  double all_m2 = 0;
  double open_m2 = 0;
  for (std::uint32_t zone = 0; zone < graph.zones.size(); ++zone) {
    if (!is_reached[zone]) continue;
    bounds.include(plan_of(graph.zones[zone].bounds));
    all_m2 += graph.zones[zone].area_m2;
    open_m2 += is_open[grounds.of(zone)] ? graph.zones[zone].area_m2 : 0;
  }
  return open_m2 >= floating_share * all_m2 &&
         static_cast<double>(edges.size()) * leak_spacing_m >= floating_share * 2 * (bounds.size().x + bounds.size().y);
}

/// One leak of each run of them along a brink, from the shortest run on. That is the likeliest to be a slip.
std::vector<const Leak*> one_of_each_run(std::span<const Leak* const> leaks) {
  std::vector<Box> boxes;
  boxes.reserve(leaks.size());
  for (const Leak* leak : leaks) boxes.push_back({leak->at, leak->at});
  const BoxTree tree(boxes);
  Groups groups(leaks.size());
  for (std::uint32_t leak = 0; leak < leaks.size(); ++leak) {
    tree.for_each_touching(boxes[leak].grown(2 * leak_spacing_m), [&](std::uint32_t other) {
      if (leaks[leak]->through == leaks[other]->through) groups.join(leak, other);
    });
  }
  std::map<std::uint32_t, std::size_t> sizes;
  for (std::uint32_t leak = 0; leak < leaks.size(); ++leak) ++sizes[groups.of(leak)];
  std::vector<std::pair<std::uint32_t, std::size_t>> runs(sizes.begin(), sizes.end());
  std::ranges::stable_sort(runs, {}, [](const auto& run) { return run.second; });
  std::vector<const Leak*> firsts;
  firsts.reserve(runs.size());
  for (const auto& [first, size] : runs) firsts.push_back(leaks[first]);
  return firsts;
}

}  // namespace

std::vector<Finding> leak_findings(const Trial& trial, const std::vector<bool>& is_reached) {
  std::vector<const Leak*> gaps;
  std::vector<const Leak*> edges;
  for (const Leak& leak : trial.graph.leaks) {
    if (is_reached[leak.zone]) (leak.through ? gaps : edges).push_back(&leak);
  }
  std::vector<Finding> findings;
  for (const Leak* gap : one_of_each_run(gaps)) {
    const std::string name = gap->through.value();
    findings.push_back({FindingKind::collision_gap,
                        {gap->at},
                        name,
                        "the agent falls through " + name + ", which is drawn here and does not collide",
                        "give it collision, or set its nav_role to ignore if it is no floor"});
  }
  if (!edges.empty() && floats(trial.graph, is_reached, edges))
    std::erase_if(edges, [](const Leak* edge) { return !edge->is_off_terrain; });
  for (const Leak* edge : one_of_each_run(edges)) {
    findings.push_back({FindingKind::out_of_world,
                        {edge->at},
                        "the edge",
                        "the agent can leave the world here, and falls for ever",
                        "bar the way, or mark a kill height"});
  }
  return grouped_by_subject(std::move(findings));
}

}  // namespace underfoot
