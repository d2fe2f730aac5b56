// Quickhull (Barber, Dobkin and Huhdanpaa, 1996) on whole-number coordinates. Every test is exact, so flat faces and
// repeated points cannot mislead it. Fitting an island takes thousands of hulls, and is about twice as slow with Qhull.
#include <array>
#include <utility>

#include "geometry/hull.hpp"

namespace underfoot {
namespace {

using Point = glm::i64vec3;

/// Coordinates span at most this, so that a triple product fits 63 bits.
constexpr double grid_steps = 1 << 20;
constexpr int none = -1;

std::int64_t dot(const Point& a, const Point& b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
Point cross(const Point& a, const Point& b) {
  return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

class Quickhull {
 public:
  explicit Quickhull(std::vector<Point> points)
      : points_(std::move(points)), next_(points_.size()), face_from_(points_.size()) {}

  /// Three indices for each triangle, or none if the points are flat.
  std::vector<std::uint32_t> triangulate() {
    if (!start()) return {};
    for (int face = 0; face < std::ssize(faces_); ++face) {
      if (!faces_[face].is_gone && faces_[face].outside != none) add_furthest_point(face);
    }
    std::vector<std::uint32_t> indices;
    for (const Face& face : faces_) {
      if (!face.is_gone) indices.insert(indices.end(), face.corners.begin(), face.corners.end());
    }
    return indices;
  }

 private:
  struct Face {
    std::array<int, 3> corners;
    /// Across the edge from each corner to the next.
    std::array<int, 3> neighbours;
    Point normal;
    /// The list of points that it answers for, the furthest first, and that one's height.
    int outside = none;
    std::int64_t furthest = 0;
    bool is_gone = false;
  };

  [[nodiscard]] std::int64_t height(const Face& face, int point) const {
    return dot(face.normal, points_[point] - points_[face.corners[0]]);
  }

  /// Of points that tie, the last in this order is a true corner and not the middle of an edge.
  [[nodiscard]] std::array<std::int64_t, 3> order(int point) const {
    return {points_[point].x, points_[point].y, points_[point].z};
  }

  template <typename Measure>
  [[nodiscard]] int greatest(const Measure& measure) const {
    int best = 0;
    auto most = measure(points_[0]);
    for (int point = 1; point < std::ssize(points_); ++point) {
      const auto own = measure(points_[point]);
      if (own < most || (own == most && order(point) <= order(best))) continue;
      best = point;
      most = own;
    }
    return best;
  }

  void add_face(const std::array<int, 3>& corners, const std::array<int, 3>& neighbours) {
    const Point& first = points_[corners[0]];
    faces_.push_back({corners, neighbours, cross(points_[corners[1]] - first, points_[corners[2]] - first)});
  }

  bool start() {
    const int a = greatest([](const Point& p) { return p.x; });
    const Point from = points_[a];
    int b = greatest([&](const Point& p) { return dot(p - from, p - from); });
    int c = greatest([&](const Point& p) {
      const Vec3 across = cross(p - from, points_[b] - from);
      return glm::dot(across, across);
    });
    const Point normal = cross(points_[b] - from, points_[c] - from);
    const int d = greatest([&](const Point& p) { return std::abs(dot(normal, p - from)); });
    if (dot(normal, points_[d] - from) == 0) return false;
    if (dot(normal, points_[d] - from) > 0) std::swap(b, c);
    faces_.reserve(std::min<std::size_t>(points_.size() * 4, 2048));
    add_face({a, b, c}, {1, 2, 3});
    add_face({b, a, d}, {0, 3, 2});
    add_face({c, b, d}, {0, 1, 3});
    add_face({a, c, d}, {0, 2, 1});
    for (int point = 0; point < std::ssize(points_); ++point) assign(point, 0);
    return true;
  }

  /// Gives the point to the first face from `first` on that it is outside of, if there is one.
  void assign(int point, int first) {
    for (Face& face : std::span(faces_).subspan(first)) {
      const std::int64_t above = height(face, point);
      if (above <= 0) continue;
      const bool leads = above > face.furthest || (above == face.furthest && order(point) > order(face.outside));
      int& link = leads ? face.outside : next_[face.outside];
      next_[point] = std::exchange(link, point);
      face.furthest = std::max(face.furthest, above);
      return;
    }
  }

  /// Replaces the faces that the point sees with a fan from it to their rim.
  void add_furthest_point(int first_seen) {
    const int apex = faces_[first_seen].outside;
    const auto first_new = static_cast<int>(faces_.size());
    seen_ = {first_seen};
    faces_[first_seen].is_gone = true;
    for (std::size_t at = 0; at < seen_.size(); ++at) {
      const Face face = faces_[seen_[at]];
      for (int edge = 0; edge < 3; ++edge) {
        Face& beyond = faces_[face.neighbours[edge]];
        if (beyond.is_gone) continue;
        if (height(beyond, apex) > 0) {
          beyond.is_gone = true;
          seen_.push_back(face.neighbours[edge]);
          continue;
        }
        const int to = face.corners[(edge + 1) % 3];
        const auto made = static_cast<int>(faces_.size());
        beyond.neighbours[std::ranges::find(beyond.corners, to) - beyond.corners.begin()] = made;
        face_from_[face.corners[edge]] = made;
        add_face({face.corners[edge], to, apex}, {face.neighbours[edge], none, none});
      }
    }
    for (int face = first_new; face < std::ssize(faces_); ++face) {
      faces_[face].neighbours[1] = face_from_[faces_[face].corners[1]];
      faces_[faces_[face].neighbours[1]].neighbours[2] = face;
    }
    for (const int face : seen_) {
      for (int point = faces_[face].outside; point != none;) assign(std::exchange(point, next_[point]), first_new);
    }
  }

  std::vector<Point> points_;
  /// For each point, the next in its face's list.
  std::vector<int> next_;
  /// For each point of the rim, the new face that starts there.
  std::vector<int> face_from_;
  std::vector<int> seen_;
  std::vector<Face> faces_;
};

}  // namespace

std::optional<Mesh> convex_hull(std::span<const Vec3> points) {
  Box bounds;
  Vec3 sum(0);
  for (const Vec3& point : points) {
    bounds.include(point);
    sum += point;
  }
  const Vec3 furthest = glm::max(-bounds.min, bounds.max);
  const Vec3 size = bounds.size();
  // A power of two that is coarse enough for single precision to hold each corner exactly.
  const double least_step = std::max(std::max({size.x, size.y, size.z}) / (grid_steps - 2),
                                     std::max({furthest.x, furthest.y, furthest.z}) / (1 << 23));
  if (points.size() < 4 || !std::isfinite(sum.x + sum.y + sum.z) || !(least_step > 1e-30)) return std::nullopt;
  const double step = std::ldexp(1.0, std::ilogb(least_step) + 1);

  std::vector<Point> snapped;
  Mesh all;
  snapped.reserve(points.size());
  all.positions.reserve(points.size());
  for (const Vec3& point : points) {
    const Vec3 steps = point * (1 / step) + 0.5;
    all.positions.emplace_back(
        Vec3(snapped.emplace_back(floor_to_int(steps.x), floor_to_int(steps.y), floor_to_int(steps.z))) * step);
  }
  const std::vector<std::uint32_t> indices = Quickhull(std::move(snapped)).triangulate();
  if (indices.empty()) return std::nullopt;
  Mesh hull = with_indices(all, indices);
  // Snapping gives a tilted sheet a thickness of its own.
  if (volume_of(hull) <= step * (size.x * size.y + size.y * size.z + size.z * size.x)) return std::nullopt;
  return hull;
}

}  // namespace underfoot
