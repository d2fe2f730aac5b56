#pragma once

#include <vector>

#include "base/hash.hpp"
#include "island/whitebox.hpp"
#include "underfoot/geometry/solid.hpp"

namespace underfoot::rock {

/// A box of stone, before it is chiselled.
struct Block {
  /// Its middle.
  Vec3 at{0};
  Vec3 size{1};
  Vec3 turn_deg{0};
  double squareness = 0.8;
  /// How much narrower its top is than its foot, from 0 to 1.
  double taper = 0;
  /// How many chips are struck off. Many small ones leave it round. 0 suits its squareness.
  int chips = 0;
};

/// Cuts a rock's shapes, with random numbers that follow from its seed.
class Quarry {
 public:
  Quarry(std::uint64_t seed, double facets) : seed_(seed), facets_(facets) {}

  double between(double low, double high) { return Range{low, high}.at(unit(hash(seed_, rolls_++))); }
  /// Up to `reach` either way along each axis.
  Vec3 within(const Vec3& reach);

  /// Adds a block with flat chips struck off all round.
  void add(const Block& block);
  /// Adds an upright prism with about six sides and a broken top.
  void add_column(const Vec2& at, double radius, double height);
  /// Takes away the prism along z of an `outline` in x and y.
  void bore(std::vector<Vec2> outline, double depth);
  /// Takes away all that is within `reach` of the plane's nearest point to `near`, on the side that it faces.
  void cut(const Plane& plane, const Vec3& near, double reach);

  std::vector<Shape> shapes;
  /// What is over the ground of each block and column, before anything is taken away.
  std::vector<Polytope> blocks;

 private:
  /// `sides` bound the shape in its own space, before its children are struck off.
  void keep(Shape shape, std::vector<Plane> sides, double reach);

  std::uint64_t seed_;
  double facets_;
  std::uint64_t rolls_ = 0;
};

}  // namespace underfoot::rock
