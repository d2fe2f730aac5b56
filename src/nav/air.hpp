#pragma once

#include "geometry/bounds_tree.hpp"
#include "geometry/plan.hpp"
#include "nav/navigation.hpp"
#include "underfoot/geometry/agent.hpp"

namespace underfoot {

inline double ceiling_at(const Patch& patch, const Vec3& point) {
  return patch.ceiling ? height_at(*patch.ceiling, point) : infinity;
}
/// Whether `point` is in the air over the patch, or on its edge.
bool holds(const Patch& patch, const Vec3& point);
/// The bounds of the air over each patch.
std::vector<Box> air_boxes(const std::vector<Patch>& patches);

/// Says where a navigation has empty air. The navigation must outlive it.
class Air {
 public:
  /// What must be clear of a body's middle, below its step. By the foot alone, a thin beam may pass through the shins.
  enum class Middle : std::uint8_t { foot, foot_and_shins };

  explicit Air(const Navigation& navigation);

  [[nodiscard]] const Navigation& navigation() const { return *navigation_; }
  /// Over the air above the patches, and over the obstructions.
  [[nodiscard]] const BoxTree& patches() const { return patches_; }
  [[nodiscard]] const BoxTree& obstructions() const { return obstructions_; }

  /// The highest patch whose air holds `point`.
  [[nodiscard]] const Patch* patch_under(const Vec3& point) const;
  /// Whether the floor at `point` goes on for `distance` toward `out`. A border there is a wall's margin, and no brink.
  [[nodiscard]] bool floor_goes_on(const Vec3& point, const Vec3& out, double distance) const;
  /// Whether the line meets no obstruction.
  [[nodiscard]] bool is_clear(const Vec3& from, const Vec3& to) const;
  /// The same but for its first point, which may lie on a wall's face, where rounding puts it on either side.
  [[nodiscard]] bool is_clear_beyond(const Vec3& from, const Vec3& to) const {
    return is_clear(from + glm::normalize(to - from) * seam_m, to);
  }
  /// Whether the agent's foot can follow the points. What is lower than a step may brush its rim, but not its middle.
  [[nodiscard]] bool has_room(const AgentProfile& agent, std::span<const Vec3> way, Middle middle = Middle::foot) const;
  /// The gates that the agent would meet on that way if they were shut.
  [[nodiscard]] std::vector<std::uint32_t> gates_on(const AgentProfile& agent, std::span<const Vec3> way) const;

  struct Leaf {
    std::uint32_t gate = 0;
    std::vector<Face> faces;
  };
  [[nodiscard]] const std::vector<Leaf>& leaves() const { return leaves_; }
  [[nodiscard]] const BoxTree& leaf_tree() const { return leaf_tree_; }

 private:
  const Navigation* navigation_;
  BoxTree patches_;
  BoxTree obstructions_;
  std::vector<Leaf> leaves_;
  BoxTree leaf_tree_;
};

}  // namespace underfoot
