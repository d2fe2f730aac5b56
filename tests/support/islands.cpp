#include "support/islands.hpp"

#include <set>

#include "pipeline/island_file.hpp"
#include "support/files.hpp"
#include "underfoot/pipeline/disk.hpp"

namespace underfoot::test {
namespace {

Vec3 random_vector(Random& random, double low, double high) {
  const double x = random.between(low, high);
  const double y = random.between(low, high);
  return {x, y, random.between(low, high)};
}

}  // namespace

Island island_of(const Whitebox& whitebox, unsigned threads, const Island* earlier) {
  Progress progress;
  return {whitebox, threads, progress, earlier};
}

Whitebox shared_whitebox(const std::string& name) {
  return load_whitebox(in_shared("whiteboxes/" + name + ".whitebox.json"), DiskReader());
}

Whitebox bare_whitebox(std::vector<Shape> shapes, double voxel_m) {
  return {.voxel_m = voxel_m,
          .rounding_m = 0,
          .blur = {0},
          .density = {0, Vec3(1)},
          .offset = {Vec3(0), Vec3(1)},
          .strata = {0, Vec3(1)},
          .shapes = std::move(shapes)};
}

Shape random_shape(Random& random, int depth) {
  Shape shape{static_cast<Shape::Kind>(random.below(7)), static_cast<Operation>(std::max(random.below(5) - 2, 0))};
  const Mat3 turn = random.chance(0.3) ? Mat3(1) : rotation_deg(random_vector(random, -180, 180));
  const Vec3 scale = random.chance(0.5) ? Vec3(1) : random_vector(random, 0.6, 1.4);
  shape.transform = {{turn[0] * (random.chance(0.3) ? -scale.x : scale.x), turn[1] * scale.y, turn[2] * scale.z},
                     random_vector(random, -2, 2)};
  shape.crisp = random.chance(0.15);
  shape.size = random_vector(random, 0.5, 5);
  shape.radius = random.between(0.5, 2.5);
  shape.height = random.between(0.5, 5);
  shape.inner_radius = random.between(0.3, 1.5);
  shape.outer_radius = shape.inner_radius + random.between(0.5, 2);
  shape.points = {{0, -1}, {random.between(1, 3), -1.5}, {0.8, 0}, {2, random.between(1, 2)}, {0, 2}};
  shape.depth = random.between(0.5, 3);
  shape.spin = random.chance(0.4);
  for (int child = depth < 2 ? random.below(4) - 1 : 0; child > 0; --child)
    shape.children.push_back(random_shape(random, depth + 1));
  return shape;
}

Whitebox random_whitebox(Random& random) {
  Whitebox whitebox{.seed = random.bits(), .voxel_m = random.between(0.3, 0.45), .rounding_m = random.between(0, 0.8)};
  whitebox.blur = {random.below(4), 1 + random.below(3), random.between(0.6, 1)};
  whitebox.density = {random.between(0, 0.5), random_vector(random, 0.2, 2.5)};
  whitebox.offset = {random_vector(random, 0, 0.5), random_vector(random, 0.1, 1)};
  whitebox.strata = {random.between(0, 0.3), random_vector(random, 0.1, 2.5)};
  for (int count = 1 + random.below(4); count > 0; --count) whitebox.shapes.push_back(random_shape(random));
  whitebox.shapes.push_back({.crisp = whitebox.blur.radius > 1, .size = Vec3(2.5)});
  return whitebox;
}

std::string manifold_fault(const Mesh& mesh) {
  std::vector<std::map<std::uint32_t, std::uint32_t>> fans(mesh.positions.size());
  for (std::size_t corner = 0; corner < mesh.indices.size(); ++corner) {
    const auto after = [&](std::size_t steps) { return mesh.indices[corner - corner % 3 + (corner + steps) % 3]; };
    if (!fans.at(after(0)).emplace(after(1), after(2)).second) return "an edge is used twice the same way";
  }
  std::set<std::array<float, 3>> positions;
  for (std::size_t vertex = 0; vertex < fans.size(); ++vertex) {
    const glm::vec3& at = mesh.positions[vertex];
    if (!positions.insert({at.x, at.y, at.z}).second) return "two vertices coincide";
    if (fans[vertex].size() < 3) return "a vertex has under three triangles";
    std::uint32_t next = fans[vertex].begin()->first;
    for (std::size_t step = 1; step <= fans[vertex].size(); ++step) {
      if (!fans[vertex].contains(next)) return "an edge is open";
      next = fans[vertex][next];
      if ((next == fans[vertex].begin()->first) != (step == fans[vertex].size())) return "a vertex has two fans";
    }
  }
  return "";
}

std::vector<std::pair<double, double>> crossings_of(const Mesh& mesh, const Vec2& at) {
  std::vector<std::pair<double, double>> crossings;
  for (std::size_t triangle = 0; triangle < mesh.triangle_count(); ++triangle) {
    Vec3 shares;
    for (int corner = 0; corner < 3; ++corner) {
      const Vec2 a = flatten(mesh.corner(triangle, (corner + 1) % 3)) - at;
      const Vec2 b = flatten(mesh.corner(triangle, (corner + 2) % 3)) - at;
      shares[corner] = a.x * b.y - a.y * b.x;
    }
    if (shares.x * shares.y <= 0 || shares.x * shares.z <= 0) continue;
    const Vec3 heights(mesh.corner(triangle, 0).y, mesh.corner(triangle, 1).y, mesh.corner(triangle, 2).y);
    crossings.emplace_back(glm::dot(shares, heights) / (shares.x + shares.y + shares.z),
                           glm::normalize(mesh.face_normal(triangle)).y);
  }
  std::ranges::sort(crossings, std::greater());
  return crossings;
}

}  // namespace underfoot::test
