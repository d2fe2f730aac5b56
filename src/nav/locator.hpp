#pragma once

#include "nav/air.hpp"
#include "underfoot/nav/walk_mesh.hpp"

namespace underfoot {

/// Finds treads by position. The air and the mesh must outlive it.
class Locator {
 public:
  using Filter = std::function<bool(std::uint32_t tread)>;

  Locator(const Air& air, const WalkMesh& mesh);

  [[nodiscard]] const BoxTree& tree() const { return tree_; }
  /// The spot on `tread` that is nearest in plan, a hair inside it.
  [[nodiscard]] Spot spot_on(std::uint32_t tread, const Vec3& point) const;
  /// The nearest spot within `reach` of `point`, on a tread that `accepts` lets pass.
  [[nodiscard]] std::optional<Spot> nearest(const Vec3& point, double reach, const Filter& accepts) const;
  /// Where an agent put at `point` stands: on the ground at most `fall` below, and out from any wall.
  [[nodiscard]] std::optional<Spot> stand(const Vec3& point, double fall, const Filter& accepts) const;

 private:
  const Air* air_;
  const WalkMesh* mesh_;
  BoxTree tree_;
};

inline bool any_tread(std::uint32_t /*tread*/) { return true; }

}  // namespace underfoot
