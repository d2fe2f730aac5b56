#pragma once

#include "pipeline/world_reader.hpp"

namespace underfoot {

/// Finds the files of the description's parts, and reads their whiteboxes and bounds. Throws an Error for a bad
/// whitebox, and adds to `part_faults` for a bad volume or map.
void read_parts(const WorldRequest& request, const Memo& earlier, const StampingReader& files, Progress& progress,
                ReadWorld& read);

}  // namespace underfoot
