#pragma once

#include "formats/json.hpp"
#include "formats/world_file.hpp"

namespace underfoot {

/// Reads a world file's `islands`, `voxels` and `maps`.
void read_placed_sections(JsonObject& file, WorldFile& world);

}  // namespace underfoot
