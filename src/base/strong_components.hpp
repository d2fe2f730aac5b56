#pragma once

#include "base/lists.hpp"

namespace underfoot {

/// For each of `count` nodes, a number that it shares with all that it leads to and that lead back (Tarjan, 1972). An
/// arc never leads to a higher number.
std::vector<std::uint32_t> strong_components(std::size_t count, const Lists<std::uint32_t>& arcs);

}  // namespace underfoot
