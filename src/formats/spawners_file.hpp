#pragma once

#include <string_view>
#include <vector>

#include "underfoot/scatter/spawner.hpp"

namespace underfoot {

inline constexpr double spawners_limit_bytes = 16e6;

/// The blocks of a `.spawners` file, with no biome or file yet. Throws an Error at a line for bad syntax, an unknown
/// key or a bad value.
std::vector<Spawner> read_spawners(std::string_view text);

}  // namespace underfoot
