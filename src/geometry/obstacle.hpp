#pragma once

#include <functional>
#include <memory>
#include <vector>

#include "geometry/bounds_tree.hpp"
#include "underfoot/geometry/mesh.hpp"

namespace underfoot {

/// Something that nothing may grow inside. It is read from several threads at once.
class Obstacle {
 public:
  virtual ~Obstacle() = default;

  [[nodiscard]] virtual Box bounds() const = 0;
  /// Whether the ball meets it or is inside it.
  [[nodiscard]] virtual bool touches(const Vec3& centre, double radius_m) const = 0;
};

/// Closed bodies, which may overlap.
std::shared_ptr<const Obstacle> obstacle_of(Mesh mesh);

/// It calls `make` when it is first asked about a ball that reaches `bounds`.
std::shared_ptr<const Obstacle> obstacle_made_later(const Box& bounds,
                                                    std::function<std::shared_ptr<const Obstacle>()> make);

struct PlacedObstacle {
  std::shared_ptr<const Obstacle> obstacle;
  /// A rotation and an offset.
  Transform transform{};
};

/// All of them as one.
std::shared_ptr<const Obstacle> obstacle_of(std::vector<PlacedObstacle> parts);

}  // namespace underfoot
