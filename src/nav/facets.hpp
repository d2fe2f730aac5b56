#pragma once

#include "nav/navigation.hpp"

namespace underfoot {

/// An exposed piece of a face, with what its solid says of it.
struct Facet {
  Obstruction obstruction;
  NavRole role = NavRole::both;
  std::uint32_t body = 0;
  /// Counts the faces of all bodies, so the pieces of one share it.
  std::uint32_t face = 0;
  /// Something stands flat on it.
  bool is_covered = false;
  /// It is a whole face of a closed mesh that is not convex, and serves only to tell what is inside that mesh.
  bool is_shell = false;

  [[nodiscard]] bool is_exposed() const { return !is_covered && !is_shell; }
};

/// Whether it is so thin from above that it has no air over or under it.
bool is_upright(const Polygon& polygon);

/// Everywhere that the scene's solids and marked props meet air, and the floors under what stands on them.
/// A two-sided facet faces up.
std::vector<Facet> facets_of(const NavScene& scene, std::size_t agent, unsigned threads, Progress& progress);

}  // namespace underfoot
