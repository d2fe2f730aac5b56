#pragma once

#include "nav/scene.hpp"

namespace underfoot {

/// Tells whether a scene has changed. A hash alone would not do, since a level that is moved as a whole comes back
/// with its points rounded differently.
struct SceneDigest {
  /// Of all but places.
  std::uint64_t kinds = 0;
  /// Each a weighted mean of a few points.
  std::vector<Vec3> means{};

  static SceneDigest of(const NavScene& scene);
  /// False if any one point has moved by 2.5 cm or more.
  [[nodiscard]] bool matches(const SceneDigest& other) const;
};

}  // namespace underfoot
