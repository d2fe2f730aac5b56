#pragma once

#include "tree/recipe.hpp"

namespace underfoot::tree {

/// A point along a branch.
struct Joint {
  Vec3 at{0};
  double radius_m = 0;
  /// From 0 at the foot to about 1 at the furthest tip.
  double sway = 0;
};

struct Branch {
  std::vector<Joint> joints;
  /// 0 for the trunk, 1 for a limb and 2 for what grows from that.
  int order = 0;

  /// `share` is from 0 at its root to 1 at its tip.
  [[nodiscard]] Joint at(double share) const;
};

/// A card with a twig of leaves on it.
struct Twig {
  Joint root;
  /// Of unit length.
  Vec3 along{0};
  Vec3 across{0};
  double length_m = 0;
  std::uint64_t random = 0;
};

struct Skeleton {
  /// The trunk is the first, if it has one. It is upright as far as `bole_m`.
  std::vector<Branch> branches;
  std::vector<Twig> twigs;
  double bole_m = 0;
};

Skeleton grow(const TreeRecipe& recipe);

}  // namespace underfoot::tree
