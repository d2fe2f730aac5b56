#pragma once

#include "nav/modifiers.hpp"
#include "nav/nav_query.hpp"

namespace underfoot {

/// What the agents of one profile walk on just now.
struct CrowdGround {
  /// Null while there is no navigation.
  std::shared_ptr<const TiledNavMesh> mesh;
  ShutGates shut;
  std::shared_ptr<NavQuery> query;
  /// Which of its platforms' decks is this profile's.
  std::size_t profile = 0;

  [[nodiscard]] const decltype(NavModifiers::platforms)& platforms() const;
  /// Where an agent that is put at the point stands, if that is near it.
  [[nodiscard]] std::optional<NavPlace> place_for(const Vec3& point) const;
};

}  // namespace underfoot
