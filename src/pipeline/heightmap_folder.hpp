#pragma once

#include "pipeline/heightmap_file.hpp"

namespace underfoot {

/// The most samples along either side of a whole folder.
inline constexpr int heightmap_folder_limit = 65'537;

/// The column and row of a picture that is named as `alps_x3_y0.png` or `Y0_X3.r16` is. Nothing for any other file.
std::optional<glm::ivec2> heightmap_tile_named(const std::string& name);

/// The pictures among a folder's `names`, as one tiled heightfield of LOD 0 alone. It decodes them as they are read,
/// and keeps a few. A picture that is not there is a hole. Throws an Error if they do not fit together.
Heightfield open_heightmap_folder(const GroundEntry& entry, const std::string& folder, std::vector<std::string> names,
                                  std::shared_ptr<const FileReader> files, Warnings& warnings);

}  // namespace underfoot
