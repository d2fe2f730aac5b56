#pragma once

#include "nav/scene.hpp"

namespace underfoot::bench {

/// A Quake level's air as cells, through which a ghost flies. It shares nothing with the audit, and gets wherever a
/// player can. So what it cannot get to, no player can.
class AirGrid {
 public:
  /// The scene's doors are open, and its teleporters work.
  AirGrid(const NavScene& scene, const Vec3& start);

  void block(const Polytope& solid);
  /// For each box: whether the ghost gets near enough to touch it.
  [[nodiscard]] std::vector<bool> reaches(std::span<const Box> boxes) const;
  [[nodiscard]] bool is_blocked(const Vec3& point) const;

 private:
  template <typename Visit>
  void for_each_cell_in(const Box& box, const Visit& visit) const;

  Box bounds_;
  glm::ivec3 counts_{0};
  std::vector<bool> is_blocked_;
  Vec3 start_;
  std::vector<OffMeshLink> teleporters_;
};

}  // namespace underfoot::bench
