#include "rock/charts.hpp"

#include <array>
#include <numeric>
#include <queue>

#include "geometry/measure.hpp"

namespace underfoot::rock {
namespace {

using Index = std::uint32_t;
using Flat = std::array<Vec2, 3>;

/// The cosines of how far a face may turn from its chart: at first, and to save it from a chart of its own.
constexpr double close_enough = 0.66;
constexpr double at_a_stretch = 0.4;
/// Each new face is tried against all that its chart has.
constexpr std::size_t most_faces = 300;

struct Chart {
  /// Its columns are u, v and the way that it faces.
  Mat3 axes{1};
  std::vector<Index> faces;
  std::vector<Flat> flats;
};

/// Seen from the front, u runs right and v down.
Mat3 axes_facing(const Vec3& normal) {
  const Vec3 u = glm::normalize(glm::cross(std::abs(normal.y) < 0.9 ? Vec3(0, 1, 0) : Vec3(0, 0, 1), normal));
  return {u, glm::cross(u, normal), normal};
}

/// Whether an edge of `a` has all of `b` beyond it.
bool is_clear_of(const Flat& a, const Flat& b) {
  for (int edge = 0; edge < 3; ++edge) {
    const Vec2 along = a[(edge + 1) % 3] - a[edge];
    const auto is_beyond = [&](const Vec2& point) {
      return along.x * (point.y - a[edge].y) - along.y * (point.x - a[edge].x) >= -1e-9 * length_squared(along);
    };
    if (std::ranges::all_of(b, is_beyond)) return true;
  }
  return false;
}

class Cutter {
 public:
  explicit Cutter(const Mesh& mesh)
      : mesh_(&mesh), is_taken_(mesh.triangle_count()), neighbours_(neighbours_of(mesh)) {}

  std::vector<Chart> cut() {
    std::vector<Index> by_area(mesh_->triangle_count());
    std::iota(by_area.begin(), by_area.end(), 0);
    std::ranges::stable_sort(by_area, std::greater(),
                             [&](Index face) { return glm::length(mesh_->face_normal(face)); });
    std::vector<Chart> charts;
    const auto start_charts = [&](double least_cosine) {
      for (const Index face : by_area) {
        if (is_taken_[face]) continue;
        Chart& chart = charts.emplace_back(Chart{axes_facing(normal_of(face))});
        take(chart, face);
        grow(chart, least_cosine);
      }
    };
    start_charts(close_enough);
    // Scraps would be mostly padding.
    std::erase_if(charts, [&](const Chart& chart) {
      for (const Index face : chart.faces) is_taken_[face] = chart.faces.size() > 4;
      return chart.faces.size() <= 4;
    });
    for (Chart& chart : charts) grow(chart, at_a_stretch);
    start_charts(at_a_stretch);
    return charts;
  }

 private:
  [[nodiscard]] Vec3 normal_of(Index face) const {
    const Vec3 normal = mesh_->face_normal(face);
    return glm::length(normal) > 0 ? glm::normalize(normal) : Vec3(0, 1, 0);
  }

  /// False if it would overlap the chart.
  bool take(Chart& chart, Index face) {
    Flat flat;
    for (int corner = 0; corner < 3; ++corner) flat[corner] = Vec2(mesh_->corner(face, corner) * chart.axes);
    const auto is_apart = [&](const Flat& other) { return is_clear_of(flat, other) || is_clear_of(other, flat); };
    if (!std::ranges::all_of(chart.flats, is_apart)) return false;
    chart.faces.push_back(face);
    chart.flats.push_back(flat);
    is_taken_[face] = true;
    return true;
  }

  void grow(Chart& chart, double least_cosine) {
    std::priority_queue<std::pair<double, Index>> front;
    const auto offer_neighbours = [&](Index face) {
      for (Index corner = 0; corner < 3; ++corner) {
        const Index other = neighbours_[face * 3 + corner];
        if (!is_taken_[other]) front.emplace(glm::dot(normal_of(other), chart.axes[2]), other);
      }
    };
    for (const Index face : chart.faces) offer_neighbours(face);
    while (!front.empty() && front.top().first >= least_cosine && chart.faces.size() < most_faces) {
      const Index face = front.top().second;
      front.pop();
      if (!is_taken_[face] && take(chart, face)) offer_neighbours(face);
    }
  }

  const Mesh* mesh_;
  std::vector<bool> is_taken_;
  std::vector<Index> neighbours_;
};

Rect extent_on(const Mesh& mesh, const Mat3& axes) {
  Rect extent;
  for (const glm::vec3& position : mesh.positions) extent.include(Vec2(Vec3(position) * axes));
  return extent;
}

/// The same axes, turned until the mesh takes the least room.
Mat3 turned_to_fit(const Mesh& mesh, const Mat3& axes) {
  Mat3 best = axes;
  double least = infinity;
  for (int degrees = 0; degrees < 180; degrees += 6) {
    const Mat3 turned = axes * rotation_deg({0, 0, degrees});
    const Vec2 size = extent_on(mesh, turned).size();
    if (size.x < size.y || size.x * size.y >= least) continue;
    least = size.x * size.y;
    best = turned;
  }
  return best;
}

Mesh mesh_of(const Chart& chart, const Mesh& whole) {
  std::vector<Index> indices;
  for (const Index face : chart.faces) {
    for (Index corner = 0; corner < 3; ++corner) indices.push_back(whole.indices[face * 3 + corner]);
  }
  Mesh mesh = with_indices(whole, indices);
  const Mat3 axes = turned_to_fit(mesh, chart.axes);
  std::vector<Vec3> normals(mesh.positions.size(), axes[2] * 1e-12);
  for (std::size_t corner = 0; corner < indices.size(); ++corner) {
    normals[mesh.indices[corner]] += mesh.face_normal(corner / 3);
  }
  const Vec2 low = extent_on(mesh, axes).min;
  for (std::size_t vertex = 0; vertex < normals.size(); ++vertex) {
    const Vec3 normal = glm::normalize(normals[vertex]);
    mesh.normals.emplace_back(normal);
    mesh.tangents.emplace_back(glm::normalize(glm::cross(normal, axes[1])), 1);
    mesh.uvs.emplace_back(Vec2(Vec3(mesh.positions[vertex]) * axes) - low);
  }
  return mesh;
}

}  // namespace

std::vector<Mesh> cut_charts(const Mesh& closed) {
  std::vector<Mesh> charts;
  for (const Chart& chart : Cutter(closed).cut()) charts.push_back(mesh_of(chart, closed));
  return charts;
}

}  // namespace underfoot::rock
