#pragma once

#include "audit/audit.hpp"
#include "brush/brush_map.hpp"

namespace underfoot {

// These are in the map's units and axes, if there is a map.

/// JSON: `ok`, `findings`, `routes`, `disproved`, `reached`, `comparison` and `warnings`.
std::string write_audit_report(const Audit& audit, std::span<const AgentProfile> agents,
                               const std::optional<MapSpace>& space);

/// The same for people, without the warnings. Its last line counts the findings.
std::string write_audit_summary(const Audit& audit, std::span<const AgentProfile> agents,
                                const std::optional<MapSpace>& space);

/// JUnit XML, with a test for each goal that has a route, and for each finding or else its kind.
std::string write_audit_junit(const Audit& audit, const std::string& level, const std::optional<MapSpace>& space);

/// One HTML file with its pictures in it: the map, and a close-up of each finding. Its words give places as
/// `to_shown` moves them.
std::string write_audit_page(const Audit& audit, const Marks& marks, const std::string& level,
                             const std::optional<MapSpace>& space, const Transform& to_shown = {});

// For those three.
std::string text_of(const Vec3& world, const std::optional<MapSpace>& space);
/// Its length, what it takes on the way, and how a real body fared.
std::string text_of(const AuditRoute& route, const std::optional<MapSpace>& space);
/// `errors: 1, warnings: 0, accepted: 2`
std::string tally_of(const Audit& audit);

/// Reads a list of findings, or a report that has one. Throws an Error for bad input.
std::vector<Acceptance> read_accepted(std::string_view text, const std::optional<MapSpace>& space);

}  // namespace underfoot
