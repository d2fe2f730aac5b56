#pragma once

#include <string_view>
#include <vector>

#include "underfoot/base/math.hpp"

namespace underfoot {

struct PathQuery {
  Vec3 from{0};
  Vec3 to{0};
};

/// A line has six numbers, with spaces or commas between. `#` begins a comment. Throws an Error at a bad line.
std::vector<PathQuery> read_queries(std::string_view text);

}  // namespace underfoot
