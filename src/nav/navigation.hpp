#pragma once

#include "geometry/boundary.hpp"
#include "nav/scene.hpp"
#include "underfoot/base/error.hpp"

namespace underfoot {

/// Anything steeper is wall, whatever the agent.
inline constexpr double ground_limit_deg = 46;
inline constexpr double nav_limit_faces = 2e7;

/// Throws an Error if a level with at least `faces` is past that limit.
inline void require_few_faces(double faces) {
  require_at_most("", faces, nav_limit_faces, "faces", "build the level in parts");
}

/// A convex part of an upward face, and the air over it as far as the one plane above.
struct Patch {
  enum class Kind : std::uint8_t {
    ground,
    /// Too steep, or the top of an obstacle.
    slope,
    /// No face at all: a level far below stands in for one, so that every bit of air is over some patch.
    abyss,
  };

  /// Counter-clockwise from above.
  Polygon polygon;
  Plane floor;
  /// Its normal points down. Nothing under open sky.
  std::optional<Plane> ceiling;
  /// The least over the patch, and infinite under open sky.
  double headroom_m = infinity;
  Kind kind = Kind::ground;
  bool no_step = false;
};

/// A face that a body cannot pass through.
struct Obstruction {
  Face face;
  bool no_step = false;
  /// It is part of an open mesh, and has air behind it too.
  bool two_sided = false;
};

/// A level measured once, for every agent.
struct Navigation {
  std::vector<Patch> patches;
  std::vector<Obstruction> obstructions;
  std::vector<Gate> gates;
  std::vector<OffMeshLink> links;
  /// The scene's `indoors`.
  std::vector<Vec3> starts;
  bool is_sealed = false;
  Warnings warnings;
  std::vector<Face> waters{};
  std::vector<Polytope> kill_volumes{};
  double kill_height_m = -infinity;
};

/// It serves each agent that `steps_alike` with the one of that index. Throws an Error for a scene past the limits.
Navigation build_navigation(const NavScene& scene, unsigned threads, Progress& progress, std::size_t agent = 0);

}  // namespace underfoot
