#pragma once

#include <string>
#include <string_view>

#include "underfoot/scatter/placement_edits.hpp"

namespace underfoot {

/// JSON with a version and a checksum. Equal states give equal text.
std::string write_state(const ScatterState& state);
/// Keys and entries may come in any order. Throws an Error if it is damaged or of a newer version.
ScatterState read_state(std::string_view text);

}  // namespace underfoot
