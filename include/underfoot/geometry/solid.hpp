#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <variant>
#include <vector>

#include "underfoot/base/math.hpp"

namespace underfoot {

class Heightfield;
class TriangleSurface;

/// The convex hull of its points.
struct Polytope {
  /// Points inside the hull do no harm.
  std::vector<Vec3> points;
  /// Those of its faces, where they are known more exactly than the points would give them. Otherwise none.
  std::vector<Plane> planes{};

  bool operator==(const Polytope&) const = default;
};

/// What something does to navigation: whether it takes headroom, and whether its top is ground.
enum class NavRole : std::uint8_t { ignore, obstacle, walkable_top, both };

/// Some of a level's agents, by their places in its list. Those after the 64th go with that one.
struct AgentSet {
  /// The lowest bit is the first agent's.
  std::uint64_t bits = 0;

  /// Every agent, or none.
  static AgentSet all_if(bool is_full) { return {is_full ? ~std::uint64_t{0} : 0}; }
  /// Whether the agent with that index is in it.
  [[nodiscard]] bool has(std::size_t agent) const { return ((bits >> std::min<std::size_t>(agent, 63)) & 1U) != 0; }

  bool operator==(const AgentSet&) const = default;
};

/// Something to stand on or be stopped by.
struct Solid {
  /// A convex shape, terrain or a triangle mesh.
  std::variant<Polytope, std::shared_ptr<const Heightfield>, std::shared_ptr<const TriangleSurface>> shape;
  /// These take no step onto it, however low it is.
  AgentSet no_step{};
  /// As it comes, it blocks agents and they can stand on it.
  NavRole nav_role = NavRole::both;
  /// It is meant to keep agents out, and the audit checks that none gets onto it.
  bool barrier = false;
  /// Of its piece or its barrier. The audit groups what it finds by this.
  std::string name{};
  /// A rule put it there by chance, so nobody meant it as a stepping stone.
  bool is_scattered = false;
};

// These are centred on the origin. A round shape's corners lie on it, so its faces are a little inside.

/// `size` is its width, height and depth.
Polytope box_polytope(const Vec3& size);
/// Upright, with 16 sides, which lie within 2% of the radius.
Polytope cylinder_polytope(double radius, double height);
/// 62 corners, with faces within 7% of the radius.
Polytope sphere_polytope(double radius);

/// Stretches along the axes, about the origin.
inline Transform scaling(const Vec3& scale) { return {{scale.x, 0, 0, 0, scale.y, 0, 0, 0, scale.z}}; }
/// The same shape, moved, turned and scaled.
Polytope transformed(Polytope polytope, const Transform& transform);
/// Of the box once it is moved and turned.
Box bounds_of(const Box& box, const Transform& transform);

}  // namespace underfoot
