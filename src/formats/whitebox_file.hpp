#pragma once

#include <string_view>

#include "island/whitebox.hpp"

namespace underfoot {

/// Throws an Error for bad JSON, an unknown key or shape, or a value of the wrong type.
Whitebox read_whitebox(std::string_view text);

}  // namespace underfoot
