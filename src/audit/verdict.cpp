#include "audit/verdict.hpp"

#include <algorithm>
#include <map>
#include <numeric>
#include <set>

#include "base/groups.hpp"
#include "base/hash.hpp"

namespace underfoot {
namespace {

std::string how_of(const Trial& trial, const Breach& breach) {
  if (!breach.by) return "get";
  if (*breach.by == LinkKind::drop) return "drop";
  if (*breach.by > LinkKind::jump) return fmt::format("take a {}", name_of(*breach.by));
  const std::string verb(name_of(*breach.by));
  return breach.rise_m > 0.005 ? verb + " up " + trial.length(breach.rise_m) : verb;
}

void add_weak_barriers(const Trial& trial, const std::vector<bool>& is_reached, std::vector<Finding>& findings) {
  const auto rank = [](const Breach* breach) {
    return std::pair(!breach->by, round_to(std::abs(breach->rise_m), 100));
  };
  std::map<std::uint64_t, const Breach*> by_solid;
  for (const Breach& breach : trial.graph.breaches) {
    if (!is_reached[breach.zone]) continue;
    const Breach*& best = by_solid[hash_text(breach.solid, breach.barrier)];
    if (best == nullptr || rank(&breach) < rank(best)) best = &breach;
  }
  std::vector<const Breach*> easiest;
  easiest.reserve(by_solid.size());
  for (const auto& [solid, breach] : by_solid) easiest.push_back(breach);
  std::ranges::stable_sort(easiest, {}, rank);
  const double safe_m = (1 + doubt_share) * std::max(trial.agent.step_m, trial.agent.jump_height_m);
  for (const Breach* breach : easiest) {
    const std::string& name = breach->barrier;
    findings.push_back({FindingKind::weak_barrier,
                        {breach->at},
                        name,
                        fmt::format("the agent can {} onto the barrier {}", how_of(trial, *breach), name),
                        fmt::format("make it stand at least {} over all ground beside it", trial.length(safe_m))});
  }
}

void add_traps(const Trial& trial, const std::vector<Reach>& reach, std::vector<Finding>& findings) {
  const std::vector<Zone>& zones = trial.graph.zones;
  Groups pits(zones.size());
  for (const Way& way : trial.graph.ways) {
    if (reach[way.from] == Reach::trapped && reach[way.to] == Reach::trapped) pits.join(way.from, way.to);
  }
  struct Pit {
    double area_m2 = 0;
    const Zone* largest = nullptr;
  };
  std::map<std::uint32_t, Pit> by_first;
  for (std::uint32_t zone = 0; zone < zones.size(); ++zone) {
    if (reach[zone] != Reach::trapped) continue;
    Pit& pit = by_first[pits.of(zone)];
    pit.area_m2 += zones[zone].area_m2;
    if (pit.largest == nullptr || zones[zone].area_m2 > pit.largest->area_m2) pit.largest = &zones[zone];
  }
  std::vector<Pit> sorted;
  sorted.reserve(by_first.size());
  for (const auto& [first, pit] : by_first) sorted.push_back(pit);
  std::ranges::stable_sort(sorted, std::greater(), &Pit::area_m2);
  for (const auto& [area_m2, zone] : sorted) {
    findings.push_back({FindingKind::trap,
                        {zone->at},
                        zone->subject,
                        fmt::format("the agent can get {} and never back to the start",
                                    zone->subject.empty() ? "here" : "onto " + zone->subject),
                        "add a way out, bar the way in, or mark a goal or a kill height"});
  }
}

void add_unreachable(const Trial& trial, const std::vector<bool>& is_reached, std::vector<Finding>& findings) {
  const std::vector<Mark>& marks = trial.marks.all;
  Groups grounds(trial.graph.zones.size());
  for (const Way& way : trial.graph.ways) {
    if (way.move == Move::walk) grounds.join(way.from, way.to);
  }
  // A monster that cannot be seen may come to the player.
  std::vector<bool> leads_here(is_reached.size());
  const Flood backward(trial.graph, Flood::Heading::home);
  for (std::uint32_t zone = 0; zone < is_reached.size(); ++zone) {
    if (is_reached[zone] && !leads_here[zone]) backward.spread(zone, leads_here);
  }
  std::vector<bool> is_touched = trial.is_locked_away;
  std::vector<std::uint32_t> ground_of(marks.size(), no_zone);
  for (const Touch& touch : trial.graph.touches) {
    is_touched[touch.mark] = is_touched[touch.mark] || is_reached[touch.zone] ||
                             (marks[touch.mark].contact == Mark::Contact::seen &&
                              touch.distance_m < trial.agent.height_m && leads_here[touch.zone]);
    ground_of[touch.mark] = std::min(ground_of[touch.mark], grounds.of(touch.zone));
  }
  for (const Touch& touch : trial.graph.denied)
    ground_of[touch.mark] = std::min(ground_of[touch.mark], grounds.of(touch.zone));
  std::map<std::uint32_t, std::size_t> finding_on;
  for (std::size_t mark = 0; mark < trial.marks.first_place(); ++mark) {
    const std::string& name = marks[mark].name;
    const Vec3& at = marks[mark].at;
    if (is_touched[mark] || (trial.settings.is_part && !trial.bounds.contains(flatten(at)))) continue;
    if (ground_of[mark] == no_zone) {
      const bool hangs = marks[mark].contact == Mark::Contact::hangs;
      findings.push_back({FindingKind::unreachable,
                          {at},
                          name,
                          hangs ? "the agent cannot touch " + name + " from any ground, even in a jump"
                                : "the agent has nowhere to stand at " + name,
                          hangs ? "move it nearer to ground, and out of solids and what kills"
                                : "move it out of solids, deep water and what kills, onto ground that has room"});
      continue;
    }
    const Finding found{FindingKind::unreachable,
                        {at},
                        name,
                        "no way leads from the start to " + name,
                        "add steps, a ramp or a link, widen the way, or move it"};
    // A goal stands alone, or accepting the finding for a bonus beside it would hide it.
    if (trial.marks.is_goal(mark)) {
      findings.push_back(found);
      continue;
    }
    const auto [known, is_new] = finding_on.try_emplace(ground_of[mark], findings.size());
    if (is_new) findings.push_back(found);
    if (!is_new) findings[known->second].absorb(found);
  }
}

/// A slide that goes on from a shelf may end in a gully or in water, where it is not known who gets out. So only one
/// to the very bottom makes a trap, and only to a floor with room to walk: a body follows a crease where no polygon
/// does.
void slide_into_hollows(const Trial& trial, const Flood& outward, const std::vector<bool>& is_reached,
                        std::vector<bool> leads_on, std::vector<Reach>& reach) {
  const ZoneGraph& graph = trial.graph;
  const double enough_m2 = 16 * trial.agent.radius_m * trial.agent.radius_m;
  const Flood homeward(graph, Flood::Heading::home);
  for (std::uint32_t zone = 0; zone < graph.zones.size(); ++zone) {
    if (graph.zones[zone].is_shelf && !leads_on[zone]) homeward.spread(zone, leads_on);
  }
  for (const Way& way : graph.ways) {
    if (way.move != Move::slide || !is_reached[way.from] || leads_on[way.to]) continue;
    const std::vector<std::uint32_t> hollow = outward.spread(way.to, leads_on);
    double area_m2 = 0;
    for (const std::uint32_t zone : hollow) area_m2 += graph.zones[zone].area_m2;
    if (area_m2 < enough_m2) continue;
    for (const std::uint32_t zone : hollow) reach[zone] = Reach::trapped;
  }
}

template <typename Test>
std::vector<std::uint32_t> zones_where(const ZoneGraph& graph, const Test& test) {
  std::vector<std::uint32_t> found;
  for (std::uint32_t zone = 0; zone < graph.zones.size(); ++zone) {
    if (std::invoke(test, graph.zones[zone])) found.push_back(zone);
  }
  return found;
}

}  // namespace

Verdict judge(const Trial& trial) {
  const ZoneGraph& graph = trial.graph;
  const std::optional<Mark>& start = trial.marks.marks.start;
  const Flood outward(graph, Flood::Heading::out);
  std::vector<std::uint32_t> seeds =
      start ? start_zones(graph, trial.marks) : zones_where(graph, &Zone::has_open_ground);
  const Flood sliding(graph, Flood::Heading::out_with_slides);
  const std::vector<bool> needs_no_slide = outward.from(seeds);
  const std::vector<bool> is_reached = sliding.from(seeds);
  Verdict verdict{std::vector(graph.zones.size(), Reach::cut_off),
                  Flood(graph, Flood::Heading::home).from(home_zones(graph, trial.marks, trial.settings.is_part))};
  const std::vector<bool>& leads_home = verdict.leads_home;
  for (std::size_t zone = 0; zone < graph.zones.size(); ++zone) {
    if (is_reached[zone]) verdict.reach[zone] = Reach::reached;
    if (start && needs_no_slide[zone] && !leads_home[zone]) verdict.reach[zone] = Reach::trapped;
  }
  if (start) slide_into_hollows(trial, outward, is_reached, leads_home, verdict.reach);
  add_weak_barriers(trial, is_reached, verdict.findings);
  add_traps(trial, verdict.reach, verdict.findings);
  verdict.findings = grouped_by_subject(std::move(verdict.findings));
  if (!start) return verdict;
  std::ranges::move(leak_findings(trial, is_reached), std::back_inserter(verdict.findings));
  if (seeds.empty()) {
    verdict.findings.push_back(
        {FindingKind::unreachable,
         {start->at},
         start->name,
         "the agent has nowhere to stand at the start",
         "move the start out of solids, deep water and what kills, over the kill height, onto ground that has room"});
    return verdict;
  }
  if (trial.settings.is_part) std::ranges::copy(zones_where(graph, &Zone::leads_out), std::back_inserter(seeds));
  add_unreachable(trial, sliding.from(seeds), verdict.findings);
  return verdict;
}

Finding unfinishable(const ZoneGraph& graph, const MarkList& marks, const Verdict& verdict, std::uint32_t goal) {
  std::vector<std::uint32_t> ends;
  for (const Touch& touch : graph.touches) {
    if (touch.mark == goal) ends.push_back(touch.zone);
  }
  const std::vector<bool> leads_on = Flood(graph, Flood::Heading::home).from(ends);
  std::map<std::uint32_t, bool> is_on_the_way;
  for (const Touch& touch : graph.touches) {
    if (verdict.reach[touch.zone] != Reach::cut_off) is_on_the_way[touch.mark] |= leads_on[touch.last_zone()];
  }
  std::set<std::string> stranding;
  for (const Switch& one : marks.play.switches) {
    const auto touched = one.place ? is_on_the_way.find(marks.first_place() + *one.place) : is_on_the_way.end();
    if (touched != is_on_the_way.end() && !touched->second && one.can_be_missed && stranding.size() < 4)
      stranding.insert(marks.all[touched->first].name);
  }
  const Mark& mark = marks.all[goal];
  return {FindingKind::unreachable,
          {mark.at},
          mark.name,
          fmt::format("all that {} needs can be reached, but no order was found to do it in", mark.name),
          stranding.empty() ? "look for a drop or an open hatch that parts it from its keys"
                            : fmt::format("add a way on from {}", fmt::join(stranding, ", "))};
}

std::vector<Finding> grouped_by_subject(std::vector<Finding> findings) {
  std::vector<Finding> groups;
  std::map<std::pair<FindingKind, std::string>, std::size_t> group_of;
  for (Finding& finding : findings) {
    const auto [known, is_new] = group_of.try_emplace({finding.kind, finding.subject}, groups.size());
    if (is_new || finding.subject.empty()) {
      groups.push_back(std::move(finding));
    } else {
      groups[known->second].absorb(finding);
    }
  }
  return groups;
}

}  // namespace underfoot
