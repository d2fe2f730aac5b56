#include "brush/curve_mesh.hpp"

#include <array>

namespace underfoot {
namespace {

/// A place along a row or column: the first of its three control points, and their weights.
struct Station {
  int first = 0;
  std::array<double, 3> weights{};
};

/// `point_at(along, across)` gives the control points.
template <typename PointAt>
std::vector<Station> stations_of(int count, int count_across, const PointAt& point_at) {
  std::vector<Station> stations{{0, {1, 0, 0}}};
  for (int first = 0; first + 2 < count; first += 2) {
    double sag = 0;
    for (int across = 0; across < count_across; ++across) {
      sag = std::max(
          sag,
          glm::length(point_at(first, across) - 2.0 * point_at(first + 1, across) + point_at(first + 2, across)) / 4);
    }
    // Halving a parabola's chord quarters its sag.
    const int steps = static_cast<int>(std::clamp(std::ceil(std::sqrt(sag)), 1.0, 16.0));
    for (int step = 1; step <= steps; ++step) {
      const double share = 1.0 * step / steps;
      stations.push_back({first, {(1 - share) * (1 - share), 2 * share * (1 - share), share * share}});
    }
  }
  return stations;
}

/// Those of the columns, and those of the rows.
std::array<std::vector<Station>, 2> stations_of(const Grid<Curve::Point>& points) {
  return {stations_of(points.columns, points.rows, [&](int column, int row) { return points.at(column, row).at; }),
          stations_of(points.rows, points.columns, [&](int row, int column) { return points.at(column, row).at; })};
}

}  // namespace

double triangles_in(const Curve& curve) {
  const auto [columns, rows] = stations_of(curve.points);
  return 2 * static_cast<double>((columns.size() - 1) * (rows.size() - 1));
}

Mesh mesh_of(const Curve& curve, const MapSpace& space) {
  const Grid<Curve::Point>& points = curve.points;
  const auto [columns, rows] = stations_of(points);
  Mesh mesh;
  for (const Station& row : rows) {
    for (const Station& column : columns) {
      Curve::Point sum;
      for (int index = 0; index < 9; ++index) {
        const Curve::Point& control = points.at(column.first + index % 3, row.first + index / 3);
        const double weight = column.weights[index % 3] * row.weights[index / 3];
        sum = {sum.at + control.at * weight, sum.uv + control.uv * weight};
      }
      mesh.positions.emplace_back(space.to_world(sum.at));
      mesh.uvs.emplace_back(sum.uv);
    }
  }
  const auto width = static_cast<std::uint32_t>(columns.size());
  std::vector<Vec3> normals(mesh.positions.size(), Vec3(0, 1e-12, 0));
  for (std::uint32_t at = 0; at + width < mesh.positions.size(); ++at) {
    if (at % width == width - 1) continue;
    for (const auto& corners : {std::array{at, at + 1, at + width}, std::array{at + 1, at + width + 1, at + width}}) {
      mesh.indices.insert(mesh.indices.end(), corners.begin(), corners.end());
      const Vec3 normal = mesh.face_normal(mesh.triangle_count() - 1);
      for (const std::uint32_t corner : corners) normals[corner] += normal;
      if (glm::length(normal) < 1e-9) mesh.indices.resize(mesh.indices.size() - 3);
    }
  }
  for (const Vec3& normal : normals) mesh.normals.emplace_back(glm::normalize(normal));
  return mesh;
}

}  // namespace underfoot
