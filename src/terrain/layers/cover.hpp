#pragma once

#include <set>

#include "terrain/layers/layer_stack.hpp"

// What layers lay on the ground besides its shape: biomes, densities, and room for walking.

namespace underfoot {

/// The names that layers use, in lower case. The rule is laid out again when these change.
struct LayerNames {
  std::set<std::string> biomes;
  /// Classes and spawners.
  std::set<std::string> densities;

  bool operator==(const LayerNames&) const = default;
};

/// `stack` may be null.
LayerNames names_in(const LayerStack* stack);

/// Calls `visit(name, share)` for each biome that layers give to a point, from the lowest layer up. Each covers that
/// share of all before it. An edge is blurred over `blur_m`.
void for_each_biome(const LayerStack& stack, const Vec2& point, double blur_m,
                    const std::function<void(const std::string&, double)>& visit);

/// The density of a class or a spawner, whose `name` is in lower case, where it would be `usual` with no paint.
double density_at(const LayerStack& stack, const Vec2& point, const std::string& name, double usual);

/// Whether a piece's circle touches a layer that keeps it off. Only a road or a trail keeps off one that has no solids.
bool is_cleared(const LayerStack& stack, const Vec2& centre, double radius_m, bool blocks);

}  // namespace underfoot
