#include "base/noise.hpp"
#include "island/finalize.hpp"
#include "island/island_state.hpp"
#include "underfoot/base/parallel.hpp"

namespace underfoot {
namespace {

constexpr int direction_count = 48;
constexpr int steps_along_ray = 6;
constexpr std::size_t vertices_a_task = 4096;

/// Spread evenly over the sphere, along a Fibonacci spiral.
std::vector<Vec3> sky_directions() {
  std::vector<Vec3> directions;
  for (int index = 0; index < direction_count; ++index) {
    const double y = 1 - (2 * index + 1.0) / direction_count;
    const SinCos turn = sin_cos_deg(index * 137.507764);
    directions.emplace_back(turn.cos * std::sqrt(1 - y * y), y, turn.sin * std::sqrt(1 - y * y));
  }
  return directions;
}

/// The share of the sky that is open, by cosine. Rock counts for less the further off it is.
float openness(Occupancy& occupancy, const Vec3& from, const Vec3& normal, std::span<const Vec3> directions,
               double reach_m) {
  double whole = 0;
  double open = 0;
  for (const Vec3& direction : directions) {
    const double weight = glm::dot(direction, normal);
    if (weight < 0.1) continue;
    double clear = 1;
    for (int step = 1; step <= steps_along_ray && clear == 1; ++step) {
      const double along = step * (step + 1.0) / (steps_along_ray * (steps_along_ray + 1));
      if (occupancy.contains(from + direction * (along * reach_m))) clear = along * 0.8;
    }
    whole += weight;
    open += weight * clear;
  }
  return static_cast<float>(open / whole);
}

/// Evens out the steps that voxels and a few directions leave.
void smooth_openness(Mesh& mesh) {
  for (int pass = 0; pass < 3; ++pass) {
    std::vector<glm::vec2> sums(mesh.positions.size());
    for (std::size_t first = 0; first < mesh.indices.size(); first += 3) {
      const std::span corners = std::span(mesh.indices).subspan(first, 3);
      const glm::vec2 face(mesh.colors[corners[0]].r + mesh.colors[corners[1]].r + mesh.colors[corners[2]].r, 3);
      for (const std::uint32_t corner : corners) sums[corner] += face;
    }
    for (std::size_t vertex = 0; vertex < sums.size(); ++vertex)
      mesh.colors[vertex].r = std::min(sums[vertex].x / sums[vertex].y, 1.0F);
  }
}

/// 1 on ground that is flatter than the range, and 0 on ground that is steeper.
class Cover {
 public:
  explicit Cover(const Range& slope_deg)
      : none_(sin_cos_deg(slope_deg.high).cos), full_(sin_cos_deg(slope_deg.low).cos + 1e-6) {}

  [[nodiscard]] double on(const Vec3& normal) const { return glm::smoothstep(none_, full_, normal.y); }

 private:
  double none_;
  double full_;
};

/// Along x, as u runs. On a wall that faces along x the projection has no extent, and any direction will do.
glm::vec4 tangent_of(const Vec3& normal) {
  const Vec3 along = glm::cross(normal, std::abs(normal.z) < 0.999 ? Vec3(0, 0, 1) : Vec3(0, -normal.z, 0));
  const double side = normal.y < 0 ? -1 : 1;
  return {glm::normalize(along) * side, side};
}

}  // namespace

Mesh paint(const Island& island, unsigned threads, Progress& progress) {
  const Whitebox& whitebox = island.whitebox();
  Mesh mesh = island.mesh();
  const std::size_t count = mesh.positions.size();
  mesh.tangents.resize(count);
  mesh.uvs.resize(count);
  mesh.second_uvs.resize(count);
  mesh.colors.resize(count);
  const std::vector<Vec3> directions = sky_directions();
  const Cover dirt(whitebox.paint.dirt_deg);
  const Cover sand(whitebox.paint.sand_deg);
  const std::uint64_t seed = hash_text(whitebox.seed, "paint");

  const std::size_t tasks = (count + vertices_a_task - 1) / vertices_a_task;
  progress.begin("painting", tasks);
  parallel_for(tasks, threads, [&](std::size_t task) {
    Occupancy occupancy(island);
    for (std::size_t vertex = task * vertices_a_task; vertex < std::min(count, (task + 1) * vertices_a_task);
         ++vertex) {
      const Vec3 at = mesh.positions[vertex];
      const Vec3 normal = mesh.normals[vertex];
      const double reach_m = whitebox.paint.occlusion_m;
      const float open =
          reach_m > 0 ? openness(occupancy, at + normal * whitebox.voxel_m, normal, directions, reach_m) : 1;
      // Shaders take an alpha of 1 for a mesh that has no such colours.
      const double noise = 0.5 + 0.5 * gradient_noise(seed, at * 0.13) + 0.2 * gradient_noise(seed, at * 0.41);
      mesh.colors[vertex] = {open, dirt.on(normal), sand.on(normal), std::clamp(noise, 0.0, 0.97)};
      mesh.uvs[vertex] = {at.x, at.z};
      mesh.second_uvs[vertex] = {at.z, at.y};
      mesh.tangents[vertex] = tangent_of(normal);
    }
    progress.step();
  });
  smooth_openness(mesh);
  return mesh;
}

Mesh in_plain_colors(Mesh painted) {
  const glm::vec3 rock(0.16, 0.15, 0.14);
  const glm::vec3 dirt(0.15, 0.09, 0.05);
  const glm::vec3 sand(0.36, 0.29, 0.17);
  for (glm::vec4& color : painted.colors)
    color = {glm::mix(glm::mix(rock, dirt, color.g), sand, color.b) * color.r * (0.7F + 0.6F * color.a), 1};
  return {.positions = std::move(painted.positions),
          .normals = std::move(painted.normals),
          .colors = std::move(painted.colors),
          .indices = std::move(painted.indices)};
}

}  // namespace underfoot
