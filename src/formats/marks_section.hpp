#pragma once

#include "formats/json.hpp"
#include "underfoot/audit/marks.hpp"

namespace underfoot {

/// A mark that is given as [x, z] has a height that is not a number.
Marks read_marks(const JsonValue& value);

}  // namespace underfoot
