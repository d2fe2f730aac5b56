#pragma once

#include <map>
#include <memory>
#include <string>

#include "support/property.hpp"
#include "underfoot/geometry/heightfield.hpp"
#include "underfoot/scatter/scatter.hpp"

namespace underfoot::test {

/// An upright cylinder that leans with the ground.
Piece boulder(const std::string& id, double radius = 1, double height = 1.5, const std::string& class_name = "rock");
/// Ground of one gradient, through the origin.
std::shared_ptr<Heightfield> plane(const Vec2& gradient, const Rect& bounds);
std::shared_ptr<Heightfield> hills(std::uint64_t seed, const Rect& bounds, double height_m);
PieceClass& class_named(ScatterInput& input, const std::string& name);
/// Flat ground with the rocks' chance at 1.
ScatterInput dense_rocks(Kit kit);

struct RandomWorld {
  ScatterInput input;
  Rect region;
};

/// Uses every part of the rule, somewhere within 100 km of the origin.
RandomWorld random_world(Random& random);

using ByKey = std::map<std::string, Placement>;
ByKey by_key(const Scatter& scatter, const std::vector<Placement>& placements);
ByKey placements_of(const ScatterInput& input, const Rect& region);
/// In the order that `for_each_tile` gives them.
std::vector<Placement> tiled(const Scatter& scatter, const Rect& region, unsigned threads);

}  // namespace underfoot::test
