// Floods the sure ways, and then the ways in doubt one at a time. Each opens a realm, and the realms form a tree. A
// doubt decides something if there is enough behind it.

#include <algorithm>
#include <map>
#include <set>

#include "audit/verdict.hpp"

namespace underfoot {
namespace {

/// Risers this near each other are one flight.
constexpr double flight_m = 2.5;

/// All that is surely reached once some doubt is passed.
struct Realm {
  std::uint32_t parent = 0;
  int depth = 0;
  /// The ways into it from realms of less depth.
  std::vector<const Doubt*> doors{};
  double own_m2 = 0;
  /// With that of the realms behind it. A mark or a barrier counts for any area.
  double worth_m2 = 0;
};

std::vector<Realm> realms_of(const Trial& trial, const Flood& flood, std::span<const std::uint32_t> seeds,
                             const std::vector<bool>& counts) {
  const std::vector<Zone>& zones = trial.graph.zones;
  std::vector<bool> is_marked(zones.size());
  std::vector<std::uint32_t> realm_of(zones.size(), no_zone);
  std::vector<std::uint32_t> order;
  std::vector<Realm> realms(1);
  const auto take = [&](std::uint32_t seed) {
    for (const std::uint32_t zone : flood.spread(seed, is_marked)) {
      order.push_back(zone);
      realm_of[zone] = static_cast<std::uint32_t>(realms.size() - 1);
      if (!counts[zone]) continue;
      realms.back().own_m2 += zones[zone].area_m2;
      realms.back().worth_m2 += zones[zone].has_barrier ? infinity : zones[zone].area_m2;
    }
  };
  std::ranges::for_each(seeds, take);
  for (std::size_t done = 0; done < order.size();) {
    const std::uint32_t zone = order[done++];
    const int depth = realms[realm_of[zone]].depth;
    for (const Way* way : flood.ways_of(zone)) {
      const std::uint32_t end = flood.end_of(*way);
      if (!is_marked[end]) {
        realms.push_back({realm_of[zone], depth + 1});
        take(end);
      }
      if (way->doubt && realms[realm_of[end]].depth > depth) realms[realm_of[end]].doors.push_back(way->doubt.get());
    }
  }
  std::vector<std::uint32_t> first_realm(trial.marks.all.size(), no_zone);
  for (const Touch& touch : trial.graph.touches) {
    if (counts[touch.zone] && touch.mark < trial.marks.first_place())
      first_realm[touch.mark] = std::min(first_realm[touch.mark], realm_of[touch.zone]);
  }
  for (const std::uint32_t realm : first_realm) {
    if (realm != no_zone) realms[realm].worth_m2 = infinity;
  }
  for (std::size_t realm = realms.size() - 1; realm > 0; --realm)
    realms[realms[realm].parent].worth_m2 += realms[realm].worth_m2;
  return realms;
}

Finding finding_of(const Trial& trial, const Doubt& doubt) {
  const bool is_rise = doubt.kind == FindingKind::ambiguous_rise;
  const double limit_m = is_rise ? trial.agent.step_m : 2 * trial.agent.radius_m;
  const std::string where = doubt.subject.empty() ? "" : (is_rise ? " onto " : " beside ") + doubt.subject;
  return {doubt.kind,
          {doubt.at},
          doubt.subject,
          fmt::format("a {} of {}{} decides what is reachable, and the agent's {} is {}", is_rise ? "riser" : "passage",
                      trial.length(doubt.size_m), where, is_rise ? "step" : "width", trial.length(limit_m)),
          fmt::format("make it at most {} or at least {}", trial.length(limit_m * (1 - doubt_share)),
                      trial.length(limit_m * (1 + doubt_share)))};
}

bool are_near(const std::vector<const Doubt*>& doors, const Doubt& other) {
  return std::ranges::any_of(doors, [&](const Doubt* door) { return glm::distance(door->at, other.at) <= flight_m; });
}

void add_findings(const Trial& trial, const std::vector<Realm>& realms, std::set<const Doubt*>& told,
                  std::vector<Finding>& findings) {
  const double enough_m2 = 4 * trial.agent.radius_m * trial.agent.radius_m;
  for (const FindingKind kind : {FindingKind::ambiguous_rise, FindingKind::tight_gap}) {
    std::vector<std::optional<std::size_t>> finding_for(realms.size());
    std::map<std::size_t, double> least_m;
    for (std::size_t index = 1; index < realms.size(); ++index) {
      const Realm& realm = realms[index];
      const auto door = std::ranges::find(realm.doors, kind, &Doubt::kind);
      const auto is_told = [&](const Doubt* one) { return one->kind == kind && told.contains(one); };
      if (realm.worth_m2 < enough_m2 || door == realm.doors.end() || std::ranges::any_of(realm.doors, is_told))
        continue;
      std::ranges::copy_if(realm.doors, std::inserter(told, told.end()), [&](auto one) { return one->kind == kind; });
      const Realm& parent = realms[realm.parent];
      if (finding_for[realm.parent] && (parent.own_m2 < enough_m2 || are_near(parent.doors, **door))) {
        finding_for[index] = finding_for[realm.parent];
        Finding& finding = findings[*finding_for[index]];
        // A flight has many risers, but a passage is one place: its narrowest.
        if (kind == FindingKind::ambiguous_rise) {
          finding.absorb(finding_of(trial, **door));
        } else if ((*door)->size_m < least_m[*finding_for[index]]) {
          least_m[*finding_for[index]] = (*door)->size_m;
          finding = finding_of(trial, **door);
        }
      } else {
        finding_for[index] = findings.size();
        least_m[findings.size()] = (*door)->size_m;
        findings.push_back(finding_of(trial, **door));
      }
    }
  }
}

}  // namespace

std::vector<Finding> deciding_doubts(const Trial& trial) {
  const std::vector<std::uint32_t> start = start_zones(trial.graph, trial.marks);
  const Flood outward(trial.graph, Flood::Heading::out);
  const std::vector<bool> may_reach = outward.from(start, true);
  std::vector<Finding> findings;
  std::set<const Doubt*> told;
  add_findings(trial, realms_of(trial, outward, start, may_reach), told, findings);
  add_findings(trial,
               realms_of(trial, Flood(trial.graph, Flood::Heading::home),
                         home_zones(trial.graph, trial.marks, trial.settings.is_part), may_reach),
               told, findings);
  return grouped_by_subject(std::move(findings));
}

}  // namespace underfoot
