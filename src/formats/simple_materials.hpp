#pragma once

#include <memory>
#include <string>

#include "underfoot/geometry/model.hpp"

namespace underfoot {

/// Matt, with a PNG, JPEG or WebP file's picture times the vertex colours. Throws an Error for any other file.
std::shared_ptr<const Material> textured_material(const std::string& name, std::string picture);

/// Smooth and half clear. It is blue unless it is `for_vertex_colors`.
std::shared_ptr<const Material> liquid_material(bool for_vertex_colors);

}  // namespace underfoot
