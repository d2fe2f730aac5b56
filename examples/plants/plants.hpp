#pragma once

#include <string>
#include <vector>

#include "piece/wrap.hpp"

namespace underfoot::examples {

struct Plant {
  WrappedPiece made;
  /// Empty unless it sways by a texture.
  std::string sway_png;
};

/// Grass that sways by its texture's vertical coordinate, ferns that sway by a texture, and a bush and a birch that
/// sway by height.
std::vector<Plant> plants();

}  // namespace underfoot::examples
