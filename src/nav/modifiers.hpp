#pragma once

#include <map>

#include "nav/tile.hpp"

namespace underfoot {

/// Convex shapes that take ground away, or that give it a cost.
struct NavVolume {
  enum class Kind : std::uint8_t {
    /// It takes away the ground on which an agent would touch it.
    obstacle,
    /// The same, unless the agent can step onto it.
    body,
    area,
  };

  Kind kind = Kind::obstacle;
  /// The corners of each.
  std::vector<std::vector<Vec3>> shapes;
  /// Of an area. An agent's cost for its name counts in place of its own.
  std::string name{};
  double cost = 1;
};

/// Ground that moves, and carries its own navmesh.
struct NavPlatform {
  /// One for each agent, in the platform's own space.
  std::shared_ptr<const std::vector<NavTile>> tiles;
  /// From that space, with no scale.
  Transform transform;
  /// What the links on and off are called.
  std::string name{};
  /// Its solids, in its own space.
  std::vector<std::vector<Vec3>> shapes{};
};

/// What changes a navmesh with no rebuild, by keys that are not 0. To change one, replace it.
struct NavModifiers {
  std::map<std::uint64_t, std::shared_ptr<const NavVolume>> volumes;
  std::map<std::uint64_t, std::shared_ptr<const NavPlatform>> platforms;
};

}  // namespace underfoot
