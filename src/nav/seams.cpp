#include "nav/seams.hpp"

#include "geometry/bounds_tree.hpp"
#include "geometry/plan.hpp"

namespace underfoot {
namespace {

struct Edge {
  Vec3 from;
  Vec3 to;
  Vec2 direction;
  double length = 0;
  Rect bounds{glm::min(flatten(from), flatten(to)), glm::max(flatten(from), flatten(to))};
};

bool meets_line(const Edge& edge, const Polygon& polygon) {
  Range aside{infinity, -infinity};
  for (const Vec3& corner : polygon) {
    const double distance = turn(edge.direction, flatten(corner - edge.from));
    aside = {std::min(aside.low, distance), std::max(aside.high, distance)};
  }
  return aside.low <= seam_m && aside.high >= -seam_m;
}

void add_seams(const Edge& edge, const Polygon& other, Seam seam, const std::function<void(const Seam&)>& visit) {
  for (std::size_t end = 0, start = other.size() - 1; end < other.size(); start = end++) {
    // The other's edge runs the opposite way.
    const Vec2 first = flatten(other[end] - edge.from);
    const Vec2 last = flatten(other[start] - edge.from);
    const Range along{glm::dot(first, edge.direction), glm::dot(last, edge.direction)};
    const Range shared{std::max(along.low, 0.0), std::min(along.high, edge.length)};
    if (shared.high - shared.low < seam_m) continue;
    const Range aside{turn(edge.direction, first), turn(edge.direction, last)};
    if (std::min(aside.low, aside.high) > seam_m || std::max(aside.low, aside.high) < -seam_m) continue;
    const Range shares{(shared.low - along.low) / (along.high - along.low),
                       (shared.high - along.low) / (along.high - along.low)};
    if (std::max(std::abs(aside.at(shares.low)), std::abs(aside.at(shares.high))) > seam_m) continue;
    seam.edges[1] = static_cast<std::uint32_t>(end);
    seam.ends[0] = {glm::mix(edge.from, edge.to, shared.low / edge.length),
                    glm::mix(edge.from, edge.to, shared.high / edge.length)};
    seam.ends[1] = {glm::mix(other[end], other[start], shares.low), glm::mix(other[end], other[start], shares.high)};
    visit(seam);
  }
}

}  // namespace

void for_each_seam(const std::function<const Polygon&(std::size_t)>& polygon_at, std::span<const Box> boxes,
                   const std::function<void(const Seam&)>& visit) {
  const BoxTree tree(boxes);
  std::vector<Edge> edges;
  std::vector<std::uint32_t> others;
  for (std::uint32_t index = 0; index < boxes.size(); ++index) {
    edges.clear();
    for_each_edge(polygon_at(index), [&](const Vec3& from, const Vec3& to) {
      const double length = plan_distance(from, to);
      edges.push_back({from, to, length > 0 ? flatten(to - from) / length : Vec2(0), length});
    });
    others.clear();
    tree.for_each_touching(boxes[index].grown(seam_m), [&](std::uint32_t other) {
      if (other > index) others.push_back(other);
    });
    std::ranges::sort(others);
    for (const std::uint32_t other : others) {
      const Polygon& polygon = polygon_at(other);
      const Rect near = plan_of(boxes[other]).grown(seam_m);
      // Most neighbours on a grid meet only at a corner.
      const Vec2 shared = near.clipped(plan_of(boxes[index])).size();
      if (std::max(shared.x, shared.y) < 1.5 * seam_m) continue;
      for (std::uint32_t edge = 0; edge < edges.size(); ++edge) {
        if (near.touches(edges[edge].bounds) && meets_line(edges[edge], polygon))
          add_seams(edges[edge], polygon, {{index, other}, {edge, 0}}, visit);
      }
    }
  }
}

}  // namespace underfoot
