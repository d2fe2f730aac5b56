#pragma once

#include <cstdint>
#include <glm/ext/vector_int2.hpp>
#include <optional>
#include <string>
#include <string_view>

#include "underfoot/base/grid.hpp"

namespace underfoot {

/// One tile of a ground's cache, with nothing lost. `salt` goes into its checksum, so that it cannot pass for another.
std::string write_height_tile(const Grid<float>& heights, std::uint64_t salt);

/// Nothing if the bytes are damaged, or are not of that size and salt.
std::optional<Grid<float>> read_height_tile(std::string_view bytes, const glm::ivec2& size, std::uint64_t salt);

}  // namespace underfoot
