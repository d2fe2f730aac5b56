#pragma once

#include <string>
#include <string_view>

#include "terrain/layers/strokes.hpp"
#include "underfoot/terrain/layers.hpp"

namespace underfoot {

/// A `.sculpt` or a `.paint` file, by `kind`. It is JSON with a line for each tile, so a stroke changes few lines.
std::string write_strokes(const Strokes& strokes, Layer::Kind kind);

/// Throws an Error if it is damaged, or is of the other kind.
Strokes read_strokes(std::string_view text, Layer::Kind kind);

}  // namespace underfoot
