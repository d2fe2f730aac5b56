#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "formats/audit_file.hpp"

namespace underfoot {
namespace {

/// A long list says more in JSON.
constexpr std::size_t printed_changes = 20;

std::string area_of(double m2, const std::optional<MapSpace>& space) {
  return space ? fmt::format("{:.0f} square units", m2 * space->units_per_m * space->units_per_m)
               : fmt::format("{:.1f} square metres", m2);
}

std::string summary(const std::string& verb, const std::vector<Change>& changes, const std::optional<MapSpace>& space) {
  double total_m2 = 0;
  std::string lines;
  for (std::size_t index = 0; index < changes.size(); ++index) {
    const Change& change = changes[index];
    total_m2 += change.area_m2;
    if (index == printed_changes) lines += fmt::format("  and {} more\n", changes.size() - index);
    if (index >= printed_changes) continue;
    lines += fmt::format("  {} at {}", area_of(change.area_m2, space), text_of(change.at, space));
    lines += change.subject.empty() ? "\n" : fmt::format(", on {} ({})\n", change.subject, change.count);
  }
  return fmt::format("{} {}\n{}", verb, changes.empty() ? "nothing" : area_of(total_m2, space), lines);
}

}  // namespace

std::string text_of(const Vec3& world, const std::optional<MapSpace>& space) {
  const Vec3 at = space ? space->to_map(world) : world;
  return fmt::format("{},{},{}", round_to(at.x, 100) + 0.0, round_to(at.y, 100) + 0.0, round_to(at.z, 100) + 0.0);
}

std::string text_of(const AuditRoute& route, const std::optional<MapSpace>& space) {
  std::string text = space ? fmt::format("{:.0f} units", route.length_m() * space->units_per_m)
                           : fmt::format("{:.0f} m", route.length_m());
  std::string_view joint = ", by ";
  for (const AuditRoute::Leg& leg : route.legs) {
    if (leg.move == Move::touch && leg.last + 1 < route.points.size())
      text += fmt::format("{}{}", std::exchange(joint, ", then "), leg.name);
  }
  if (!route.is_proved) return text;
  return text +
         (*route.is_proved ? "; a body has walked it" : "; a body got stuck at " + text_of(route.body_at, space));
}

std::string tally_of(const Audit& audit) {
  const auto errors = std::ranges::count_if(audit.findings, &Finding::fails);
  const auto accepted = std::ranges::count_if(audit.findings, &Finding::is_accepted);
  return fmt::format("errors: {}, warnings: {}, accepted: {}", errors, std::ssize(audit.findings) - errors - accepted,
                     accepted);
}

std::string write_audit_summary(const Audit& audit, std::span<const AgentProfile> agents,
                                const std::optional<MapSpace>& space) {
  std::string text;
  std::size_t number = 0;
  for (const Finding& finding : audit.findings) {
    ++number;
    if (finding.is_accepted) continue;
    text += fmt::format("{}. {}: {} at {}, for {}: {}\n", number, finding.is_warning() ? "warning" : "error",
                        name_of(finding.kind), text_of(finding.at(), space), finding.agent, finding.message());
  }
  for (const Finding& trap : audit.disproved)
    text += fmt::format("no trap at {}, since a body got out of it\n", text_of(trap.at(), space));
  for (const auto& [goal, agent, route] : audit.routes)
    text += fmt::format("{} gets to {} in {}\n", agent, goal, text_of(route, space));
  for (std::size_t agent = 0; agent < agents.size(); ++agent)
    text += fmt::format("{} reaches {}\n", name_of(agents[agent]), area_of(audit.reached_m2[agent], space));
  if (audit.comparison) {
    text += summary(name_of(agents[1]) + " gains", audit.comparison->gained, space);
    text += summary(name_of(agents[1]) + " loses", audit.comparison->lost, space);
  }
  return text + tally_of(audit) + "\n";
}

}  // namespace underfoot
