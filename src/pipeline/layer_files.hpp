#pragma once

#include "underfoot/base/files.hpp"
#include "underfoot/terrain/layers.hpp"

namespace underfoot {

// These throw an Error that names the file if it is missing or damaged.

/// For a stamp or a brush, with values from 0 to 1.
std::shared_ptr<const Heightfield> load_picture(const std::string& path, const FileReader& files);
std::shared_ptr<const Strokes> load_strokes(const std::string& path, Layer::Kind kind, const FileReader& files);

}  // namespace underfoot
