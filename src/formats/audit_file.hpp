#pragma once

#include "audit/audit.hpp"
#include "brush/brush_map.hpp"

namespace underfoot {

// These are in the map's units and axes, if there is a map.

/// JSON: `ok`, `findings`, `reached`, `comparison` and `warnings`.
std::string write_audit_report(const Audit& audit, std::span<const AgentProfile> agents,
                               const std::optional<MapSpace>& space);

/// The same for people, without the warnings. Its last line counts the findings.
std::string write_audit_summary(const Audit& audit, std::span<const AgentProfile> agents,
                                const std::optional<MapSpace>& space);

/// Reads a list of findings, or a report that has one. Throws an Error for bad input.
std::vector<Acceptance> read_accepted(std::string_view text, const std::optional<MapSpace>& space);

}  // namespace underfoot
