#include "geometry/shared_polytopes.hpp"

#include <unordered_map>

#include "base/fingerprint.hpp"
#include "geometry/polygon.hpp"

namespace underfoot {

SharedPolytopes share_polytopes(std::span<const Polytope> polytopes) {
  SharedPolytopes shared;
  std::unordered_map<std::uint64_t, std::uint32_t> known;
  for (const Polytope& polytope : polytopes) {
    const Vec3& first = polytope.points.front();
    Fingerprint print;
    for (const Vec3& point : polytope.points) print.add(point.x - first.x, point.y - first.y, point.z - first.z);
    const auto [entry, is_new] = known.try_emplace(print.value(), shared.shapes.size());
    if (is_new) {
      const Vec3 middle = middle_of(polytope.points);
      // On a fine lattice, so that moving a point of it there and back rounds nothing.
      shared.shapes.push_back(transformed(polytope, {.origin = -first - glm::round((middle - first) * 256.0) / 256.0}));
      shared.fingerprints.push_back(print.value());
    }
    shared.shape_of.push_back(entry->second);
    shared.places.push_back(first - shared.shapes[entry->second].points.front());
  }
  return shared;
}

}  // namespace underfoot
