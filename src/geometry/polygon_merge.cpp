// Greedy merging in rounds, after Hertel and Mehlhorn (1983). Each round joins pairs across their longest edges.
#include <tuple>

#include "base/hash.hpp"
#include "geometry/polygon.hpp"

namespace underfoot {
namespace {

struct Edge {
  /// The same for an edge and its reverse.
  std::uint64_t key = 0;
  std::uint32_t polygon = 0;
  /// The corner that it ends at.
  std::uint32_t end = 0;
};

struct Join {
  double length = 0;
  Edge first;
  Edge second;
};

std::uint64_t key_of(const Vec3& point) {
  const auto step = [](double value) { return floor_to_int(value * 0x1p16 + 0.37); };
  return hash(static_cast<std::uint64_t>(step(point.y)), step(point.x), step(point.z));
}

/// How far `corner` stands out from the line between its neighbours. Negative at a dent.
double bulge(const Vec3& before, const Vec3& corner, const Vec3& after, const Vec3& normal) {
  return glm::dot(glm::cross(corner - before, after - corner), normal) / glm::distance(before, after);
}

constexpr double straight_m = 1e-7;

/// Empty if the result would have a dent.
Polygon joined(const Polygon& a, std::size_t a_end, const Polygon& b, std::size_t b_end) {
  const auto at = [](const Polygon& polygon, std::size_t index) { return polygon[index % polygon.size()]; };
  const std::size_t a_start = a_end + a.size() - 1;
  const std::size_t b_start = b_end + b.size() - 1;
  if (glm::distance(a[a_end], at(b, b_start)) > epsilon_m) return {};
  const Vec3 normal = glm::normalize(area_vector(a) + area_vector(b));
  const double at_start = bulge(at(a, a_start - 1), at(a, a_start), at(b, b_end + 1), normal);
  const double at_end = bulge(at(b, b_start - 1), a[a_end], at(a, a_end + 1), normal);
  if (!(at_start > -straight_m && at_end > -straight_m)) return {};
  Polygon both;
  both.reserve(a.size() + b.size() - 2);
  for (std::size_t step = at_end > straight_m ? 0 : 1; step < a.size() - (at_start > straight_m ? 0 : 1); ++step) {
    both.push_back(at(a, a_end + step));
  }
  for (std::size_t step = 1; step + 1 < b.size(); ++step) both.push_back(at(b, b_end + step));
  return both.size() < 3 ? Polygon() : both;
}

/// The shared edges of which at least one side `is_new`, longest first.
std::vector<Join> joins_of(const std::vector<Polygon>& polygons, const std::vector<bool>& is_new) {
  std::vector<Edge> edges;
  for (std::uint32_t index = 0; index < polygons.size(); ++index) {
    const Polygon& polygon = polygons[index];
    std::uint64_t start = polygon.empty() ? 0 : key_of(polygon.back());
    for (std::uint32_t end = 0; end < polygon.size(); ++end) {
      const std::uint64_t key = key_of(polygon[end]);
      edges.push_back({start + key, index, end});
      start = key;
    }
  }
  std::ranges::sort(edges, {}, [](const Edge& edge) { return std::tuple(edge.key, edge.polygon, edge.end); });
  std::vector<Join> joins;
  for (std::size_t index = 1; index < edges.size(); ++index) {
    const Edge& first = edges[index - 1];
    const Edge& second = edges[index];
    if (first.key != second.key || first.polygon == second.polygon) continue;
    if (!is_new[first.polygon] && !is_new[second.polygon]) continue;
    joins.push_back(
        {glm::distance(polygons[first.polygon][first.end], polygons[second.polygon][second.end]), first, second});
  }
  std::ranges::sort(joins, {},
                    [](const Join& join) { return std::tuple(-join.length, join.first.polygon, join.first.end); });
  return joins;
}

}  // namespace

void merge_convex(std::vector<Polygon>& polygons) {
  if (polygons.size() < 2) return;
  std::vector<bool> is_new(polygons.size(), true);
  for (bool has_merged = true; has_merged;) {
    const std::vector<Join> joins = joins_of(polygons, is_new);
    is_new.assign(polygons.size(), false);
    has_merged = false;
    for (const auto& [length, first, second] : joins) {
      if (is_new[first.polygon] || is_new[second.polygon]) continue;
      Polygon both = joined(polygons[first.polygon], first.end, polygons[second.polygon], second.end);
      if (both.empty()) continue;
      polygons[first.polygon] = std::move(both);
      polygons[second.polygon].clear();
      is_new[first.polygon] = is_new[second.polygon] = has_merged = true;
    }
  }
  std::erase_if(polygons, [](const Polygon& polygon) { return polygon.empty(); });
}

}  // namespace underfoot
