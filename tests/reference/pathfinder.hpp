#pragma once

#include <memory>

#include "nav/path.hpp"

namespace underfoot::test {

/// The slow, obvious search that NavQuery is held against: A* over the corners of a whole mesh, with no tiles.
///
/// The ends of a path may be in the air over the ground, up to the agent's height, and one at a player start
/// falls any distance. One that is too near a wall is moved out.
class Pathfinder {
 public:
  Pathfinder(std::shared_ptr<const Navigation> navigation, std::shared_ptr<const NavMesh> mesh);
  Pathfinder(Pathfinder&&) noexcept;
  Pathfinder& operator=(Pathfinder&&) noexcept;
  ~Pathfinder();

  /// Shuts or opens the navigation's gate of that index. Nothing is rebuilt.
  void set_shut(std::size_t gate, bool is_shut);

  /// The nearest point at which the agent can stand, however far. Nothing if there is none.
  [[nodiscard]] std::optional<Vec3> nearest(const Vec3& point) const;
  /// The shortest way at any angle, taking each stretch between two turns as straight whatever hills are on it.
  Path find(const Vec3& from, const Vec3& to);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace underfoot::test
