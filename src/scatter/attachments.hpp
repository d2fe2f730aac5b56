#pragma once

#include <span>
#include <vector>

#include "scatter/rule.hpp"

namespace underfoot {

/// Checks the settings' attachments, and notes for each piece which of them can take its sockets.
void prepare_attachments(Rule& rule, Warnings& warnings);

/// The host's sockets, in its surface's space.
std::vector<Socket> sockets_of(const Rule& rule, const Placement& host);

/// Adds what is attached to `host`, of one class or of all.
void attach_to(const Rule& rule, const Placement& host, std::optional<std::size_t> piece_class,
               std::vector<Placement>& placements);

}  // namespace underfoot
