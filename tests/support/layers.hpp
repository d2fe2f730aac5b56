#pragma once

#include "support/property.hpp"
#include "terrain/layers/layer_stack.hpp"

namespace underfoot::test {

/// Hills of that side at a metre a sample, with a sea, lakes and rivers.
Ground watered_hills(std::uint64_t seed, double size_m);
/// The same heights and water, fetched by tile.
Ground in_tiles(const Ground& ground);
/// Heights that a function gives, on a square with a sample each metre.
Ground ground_of(int size_m, const std::function<double(const Vec2&)>& height_at);

Ground laid(const Ground& ground, const std::vector<Layer>& layers);
Layer layer_of(Layer::Kind kind, const std::vector<Vec2>& points);
/// Of any kind but a trail, near `region`.
Layer random_layer(Random& random, const Rect& region);

/// Every sample of a LOD.
std::vector<std::uint32_t> bits_of(const Heightfield& field, int lod = 0);

}  // namespace underfoot::test
