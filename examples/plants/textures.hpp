#pragma once

#include <string>

#include "texture/texels.hpp"

namespace underfoot::examples {

Texels grass_texture(bool has_flowers);
/// Two fronds side by side. The left one points up and the right one down.
Texels fern_texture();
/// A PNG that is white at the fronds' tips.
std::string fern_sway_texture();

}  // namespace underfoot::examples
