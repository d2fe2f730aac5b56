#pragma once

#include <string>
#include <string_view>

namespace underfoot {

struct MergedWorld {
  std::string text;
  /// The kit's folder, as a path of its own.
  std::string kit;
};

/// Lays `overlay`, which is in the world file's format, over the world file `base`, and writes a world file for
/// `folder`. Objects merge key by key. Layers, hand placements, rows, removals and exclusions are added unless they are
/// there already, and anything else is replaced. Paths in `base` are relative to `base_folder`, and those in `overlay`
/// stand alone.
MergedWorld merge_world(std::string_view base, const std::string& base_folder, std::string_view overlay,
                        const std::string& folder);

}  // namespace underfoot
