#pragma once

#include <memory>

#include "nav/nav_mesh.hpp"

namespace underfoot {

struct Path {
  enum class Outcome : std::uint8_t { found, start_off_ground, end_off_ground, both_off_ground, not_connected };
  /// The points from `first` to `last` are a link's.
  struct Leg {
    LinkKind kind = LinkKind::step;
    std::string name;
    std::size_t first = 0;
    std::size_t last = 0;
  };

  Outcome outcome = Outcome::found;
  /// Of the foot: at both ends, at each turn, where the ground steps or bends, and along each link.
  std::vector<Vec3> points;
  std::vector<Leg> links;
  /// Along the points, less what teleporters skip.
  double length_m = 0;
};

/// Why there is no path, as a sentence without its full stop. Empty for `found`.
std::string_view reason_of(Path::Outcome outcome);

/// Answers one agent's questions. It keeps its working memory, so use one for each thread.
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
  [[nodiscard]] bool is_reachable(const Vec3& from, const Vec3& to) const;
  /// The shortest way at any angle, taking each stretch between two turns as straight whatever hills are on it.
  Path find(const Vec3& from, const Vec3& to);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace underfoot
