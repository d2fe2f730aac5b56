#include "nav/scene_digest.hpp"

#include <array>

#include "base/fingerprint.hpp"
#include "geometry/boundary.hpp"

namespace underfoot {
namespace {

constexpr std::size_t points_in_a_mean = 16;
constexpr double rounding_m = 0.0006;

class Digester {
 public:
  template <typename Points>
  void add_points(const Points& points) {
    kinds.add(static_cast<double>(points.size()));
    for (const auto& point : points) {
      const std::size_t place = count_++ % points_in_a_mean;
      if (place == 0) means.emplace_back(0);
      // With equal weights, a box that grew about its middle would not show.
      const double weight = 0.5 + static_cast<double>(hash(1, place) % 1024) / 1024;
      means.back() += Vec3(point) * (weight / points_in_a_mean);
    }
  }

  Fingerprint kinds;
  std::vector<Vec3> means;

 private:
  std::size_t count_ = 0;
};

}  // namespace

SceneDigest SceneDigest::of(const NavScene& scene) {
  Digester made;
  made.kinds.add(scene.indoors.has_value(), std::round(scene.kill_height_m * 100));
  for (const Solid& solid : scene.solids) {
    made.kinds.add(std::to_string(solid.no_step.bits), static_cast<int>(solid.nav_role));
    const auto* polytope = std::get_if<Polytope>(&solid.shape);
    polytope != nullptr ? made.add_points(polytope->points) : made.add_points(triangles_of(solid).positions);
  }
  for (const Prop& prop : scene.props) {
    if (prop.role.value_or(NavRole::ignore) == NavRole::ignore) continue;
    made.kinds.add(static_cast<int>(prop.role.value_or(NavRole::ignore)));
    made.add_points(prop.mesh.positions);
  }
  for (const Gate& gate : scene.gates) {
    made.kinds.add(gate.name);
    for (const Polytope& leaf : gate.leaves) made.add_points(leaf.points);
  }
  for (const OffMeshLink& link : scene.links) {
    made.kinds.add(static_cast<int>(link.kind), link.two_way, link.gravity, link.is_steady);
    made.add_points(std::array{link.from.min, link.from.max, link.to, link.velocity});
  }
  for (const std::vector<Polytope>* list : {&scene.rooms, &scene.kill_volumes}) {
    made.kinds.add(static_cast<double>(list->size()));
    for (const Polytope& polytope : *list) made.add_points(polytope.points);
  }
  for (const std::vector<Face>* list : {&scene.ground, &scene.waters}) {
    made.kinds.add(static_cast<double>(list->size()));
    for (const Face& face : *list) made.add_points(face.polygon);
  }
  return {made.kinds.value(), std::move(made.means)};
}

bool SceneDigest::matches(const SceneDigest& other) const {
  return kinds == other.kinds && std::ranges::equal(means, other.means, [](const Vec3& own, const Vec3& others) {
           return glm::distance(own, others) < rounding_m;
         });
}

}  // namespace underfoot
