#pragma once

#include "underfoot/world/change.hpp"
#include "value.hpp"

namespace underfoot::godot {

/// A Dictionary whose `kind` counts as Change's alternatives do.
Value change_value(const Change& change);

}  // namespace underfoot::godot
