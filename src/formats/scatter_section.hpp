#pragma once

#include "formats/json.hpp"
#include "formats/world_file.hpp"

namespace underfoot {

/// Reads a world file's `scatter` into `world`.
void read_scatter_section(const JsonValue& value, WorldFile& world);

}  // namespace underfoot
