#pragma once

#include "formats/json.hpp"
#include "underfoot/terrain/layers.hpp"

namespace underfoot {

/// One of `ground.layers`. Its file has not been read.
Layer read_layer(const JsonValue& value);

}  // namespace underfoot
