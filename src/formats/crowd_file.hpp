#pragma once

#include "crowd/crowd.hpp"

namespace underfoot {

std::string write_crowd(const CrowdState& state);
/// Throws an Error for bytes that `write_crowd` did not make.
CrowdState read_crowd(std::string_view bytes);

}  // namespace underfoot
