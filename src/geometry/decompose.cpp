#include "geometry/decompose.hpp"

#include <array>
#include <optional>

#include "geometry/hull.hpp"
#include "geometry/polygon.hpp"

namespace underfoot {
namespace {

/// Some of the mesh's surface, and the hull round it.
struct Chunk {
  std::vector<Polygon> polygons;
  Mesh hull;
  double volume = 0;
};

struct Cut {
  std::array<Chunk, 2> sides;
  double freed = 0;
};

std::optional<Chunk> make_chunk(std::vector<Polygon> polygons) {
  std::vector<Vec3> points;
  for (const Polygon& polygon : polygons) points.insert(points.end(), polygon.begin(), polygon.end());
  std::optional<Mesh> hull = convex_hull(points);
  if (!hull) return std::nullopt;
  const double volume = volume_of(*hull);
  return Chunk{std::move(polygons), std::move(*hull), volume};
}

/// The distance within which a corner counts as lying in a plane.
constexpr double thickness = 2e-5;

bool lies_in(const Polygon& polygon, int axis, double offset) {
  return std::ranges::all_of(polygon, [&](const Vec3& corner) { return std::abs(corner[axis] - offset) <= thickness; });
}

/// What lies past `offset` on the `sign` side along `axis`.
std::optional<Chunk> clip(const Chunk& chunk, int axis, double offset, double sign) {
  Plane plane{Vec3(0), -sign * offset - thickness};
  plane.normal[axis] = -sign;
  std::vector<Polygon> kept;
  for (const Polygon& polygon : chunk.polygons) {
    if (lies_in(polygon, axis, offset)) {
      // A wall in the plane belongs to the side that it closes.
      if (area_vector(polygon)[axis] * sign < 0) kept.push_back(polygon);
      continue;
    }
    Polygon part = polygon;
    underfoot::clip(part, plane, 0);
    if (!part.empty()) kept.push_back(std::move(part));
  }
  return make_chunk(std::move(kept));
}

/// Even steps across the chunk, and the planes that hold the most corners: a built shape's inner walls.
std::vector<double> offsets_to_try(const Chunk& chunk, int axis) {
  const Box bounds = bounds_of(chunk.hull);
  const Range span{bounds.min[axis], bounds.max[axis]};
  std::vector<double> offsets;
  for (int step = 1; step < 10; ++step) offsets.push_back(span.at(step / 10.0));
  for (const Polygon& polygon : chunk.polygons) {
    const double offset = polygon.front()[axis];
    const bool is_wall = lies_in(polygon, axis, offset);
    const bool is_inner = offset > span.at(0.01) && offset < span.at(0.99);
    if (is_wall && is_inner && offsets.size() < 17 && std::ranges::count(offsets, offset) == 0)
      offsets.push_back(offset);
  }
  return offsets;
}

Cut best_cut(const Chunk& chunk) {
  Cut best;
  for (int axis = 0; axis < 3; ++axis) {
    for (const double offset : offsets_to_try(chunk, axis)) {
      std::optional<Chunk> low = clip(chunk, axis, offset, -1);
      std::optional<Chunk> high = clip(chunk, axis, offset, 1);
      if (!low || !high) continue;
      const double freed = chunk.volume - low->volume - high->volume;
      if (freed > best.freed) best = {{std::move(*low), std::move(*high)}, freed};
    }
  }
  return best;
}

}  // namespace

std::vector<Polytope> decompose(const Mesh& mesh, std::size_t limit) {
  std::vector<Polygon> triangles;
  triangles.reserve(mesh.triangle_count());
  for (std::size_t triangle = 0; triangle < mesh.triangle_count(); ++triangle) {
    triangles.push_back({mesh.corner(triangle, 0), mesh.corner(triangle, 1), mesh.corner(triangle, 2)});
  }
  std::optional<Chunk> whole = make_chunk(std::move(triangles));
  if (!whole) return {};
  const double worth_cutting = whole->volume * 0.02;
  std::vector<Cut> cuts{best_cut(*whole)};
  std::vector<Chunk> chunks{std::move(*whole)};
  while (chunks.size() < limit) {
    const auto best = std::ranges::max_element(cuts, {}, &Cut::freed);
    if (best->freed < worth_cutting) break;
    const auto index = best - cuts.begin();
    chunks[index] = std::move(best->sides[0]);
    chunks.push_back(std::move(best->sides[1]));
    cuts[index] = best_cut(chunks[index]);
    cuts.push_back(best_cut(chunks.back()));
  }
  const double tolerance = glm::length(bounds_of(mesh).size()) * 0.004;
  std::vector<Polytope> polytopes;
  polytopes.reserve(chunks.size());
  for (const Chunk& chunk : chunks) polytopes.push_back(reduce_hull(chunk.hull, 48, tolerance));
  return polytopes;
}

}  // namespace underfoot
