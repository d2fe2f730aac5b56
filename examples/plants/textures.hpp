#pragma once

#include <string>

// Each is a PNG.
namespace underfoot::examples {

/// Blades that rise from the bottom edge.
std::string grass_texture(bool has_flowers);

/// An atlas of two fronds. The left one grows up from the bottom edge, and the right one down from the top.
std::string fern_texture();
/// Black at each frond's root and white at its tip.
std::string fern_sway_texture();

/// A leafy twig that rises from the bottom edge, and a strip of birch bark from `bark_u` on.
std::string twig_texture(bool is_birch);
inline constexpr double bark_u = 0.875;

}  // namespace underfoot::examples
