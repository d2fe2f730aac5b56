#include "geometry/obstacle.hpp"

#include <array>
#include <glm/matrix.hpp>

#include "base/lazy.hpp"
#include "geometry/plan.hpp"
#include "underfoot/geometry/solid.hpp"

namespace underfoot {
namespace {

using Triangle = std::array<Vec3, 3>;

bool is_within(const Triangle& corners, const Vec3& point, double radius_m) {
  const Vec3 normal = glm::cross(corners[1] - corners[0], corners[2] - corners[0]);
  bool is_over_it = normal != Vec3(0);
  for (std::size_t edge = 0; edge < 3; ++edge) {
    const Vec3 along = corners[(edge + 1) % 3] - corners[edge];
    const Vec3 offset = point - corners[edge];
    const double share = std::clamp(glm::dot(offset, along) / std::max(glm::dot(along, along), 1e-18), 0.0, 1.0);
    if (glm::length(offset - along * share) <= radius_m) return true;
    is_over_it = is_over_it && glm::dot(glm::cross(along, offset), normal) >= 0;
  }
  return is_over_it && std::abs(glm::dot(point - corners[0], normal)) <= radius_m * glm::length(normal);
}

class MeshObstacle final : public Obstacle {
 public:
  explicit MeshObstacle(Mesh mesh) : mesh_(std::move(mesh)) {
    std::vector<Box> boxes(mesh_.triangle_count());
    for (std::size_t corner = 0; corner < mesh_.indices.size(); ++corner)
      boxes[corner / 3].include(Vec3(mesh_.positions[mesh_.indices[corner]]));
    tree_ = BoxTree(boxes);
  }

  [[nodiscard]] Box bounds() const override { return tree_.bounds(); }

  [[nodiscard]] bool touches(const Vec3& centre, double radius_m) const override {
    bool is_near = false;
    tree_.for_each_touching(Box{centre, centre}.grown(radius_m), [&](std::size_t index) {
      is_near = is_near || is_within(triangle(index), centre, radius_m);
    });
    return is_near || holds(centre);
  }

 private:
  [[nodiscard]] Triangle triangle(std::size_t index) const {
    return {mesh_.corner(index, 0), mesh_.corner(index, 1), mesh_.corner(index, 2)};
  }

  /// By the winding number along an upright line. A lone roof or floor holds nothing, so both ways must agree.
  [[nodiscard]] bool holds(const Vec3& centre) const {
    // Off round numbers, so that the line meets no edge.
    const Vec3 point = centre + Vec3(1.2345e-5, 0, 0.7071e-5);
    std::array<int, 2> windings{};
    tree_.for_each_touching(stretched({point, point}, infinity, infinity), [&](std::size_t index) {
      const auto [a, b, c] = triangle(index);
      const Vec3 sides(turn(flatten(b - point), flatten(c - point)), turn(flatten(c - point), flatten(a - point)),
                       turn(flatten(a - point), flatten(b - point)));
      if (!(std::min({sides.x, sides.y, sides.z}) > 0 || std::max({sides.x, sides.y, sides.z}) < 0)) return;
      const double height = glm::dot(sides, Vec3(a.y, b.y, c.y)) / (sides.x + sides.y + sides.z);
      windings[height > point.y ? 1 : 0] += sides.x > 0 ? 1 : -1;
    });
    return windings[0] != 0 && windings[1] != 0;
  }

  Mesh mesh_;
  BoxTree tree_;
};

class LazyObstacle final : public Obstacle {
 public:
  LazyObstacle(const Box& bounds, std::function<std::shared_ptr<const Obstacle>()> make)
      : bounds_(bounds), made_(std::move(make)) {}

  [[nodiscard]] Box bounds() const override { return bounds_; }
  [[nodiscard]] bool touches(const Vec3& centre, double radius_m) const override {
    return bounds_.touches(Box{centre, centre}.grown(radius_m)) && made_.get()->touches(centre, radius_m);
  }

 private:
  Box bounds_;
  Lazy<std::shared_ptr<const Obstacle>> made_;
};

class ObstacleGroup final : public Obstacle {
 public:
  explicit ObstacleGroup(std::vector<PlacedObstacle> parts) : parts_(std::move(parts)) {
    std::erase_if(parts_, [](const PlacedObstacle& part) { return part.obstacle->bounds().is_empty(); });
    std::vector<Box> boxes;
    boxes.reserve(parts_.size());
    for (const auto& [obstacle, transform] : parts_) boxes.push_back(bounds_of(obstacle->bounds(), transform));
    tree_ = BoxTree(boxes);
  }

  [[nodiscard]] Box bounds() const override { return tree_.bounds(); }
  [[nodiscard]] bool touches(const Vec3& centre, double radius_m) const override {
    bool any = false;
    tree_.for_each_touching(Box{centre, centre}.grown(radius_m), [&](std::size_t index) {
      const auto& [obstacle, transform] = parts_[index];
      any = any || obstacle->touches(glm::transpose(transform.basis) * (centre - transform.origin), radius_m);
    });
    return any;
  }

 private:
  std::vector<PlacedObstacle> parts_;
  BoxTree tree_;
};

}  // namespace

std::shared_ptr<const Obstacle> obstacle_of(Mesh mesh) { return std::make_shared<MeshObstacle>(std::move(mesh)); }

std::shared_ptr<const Obstacle> obstacle_made_later(const Box& bounds,
                                                    std::function<std::shared_ptr<const Obstacle>()> make) {
  return std::make_shared<LazyObstacle>(bounds, std::move(make));
}

std::shared_ptr<const Obstacle> obstacle_of(std::vector<PlacedObstacle> parts) {
  return std::make_shared<ObstacleGroup>(std::move(parts));
}

}  // namespace underfoot
