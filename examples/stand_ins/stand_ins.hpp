#pragma once

#include <string>
#include <vector>

#include "piece/wrap.hpp"

namespace underfoot::examples {

/// Plain pieces of each class, in vertex colours. Each solid is the shape that is drawn.
std::vector<WrappedPiece> stand_in_pieces();

/// A valley among hills, as 513 by 513 little-endian 16-bit samples.
std::string hills_r16();

}  // namespace underfoot::examples
