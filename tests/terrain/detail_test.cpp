#include "terrain/detail.hpp"

#include "support/worlds.hpp"

namespace underfoot::test {
namespace {

struct View {
  std::shared_ptr<const Heightfield> ground;
  Vec3 viewer{0};
  DetailSettings settings;
  std::vector<Mesh> meshes{};
};

std::vector<Mesh> meshes_of(const Ground& ground, const Vec3& viewer, const DetailSettings& settings) {
  Progress progress;
  std::vector<Mesh> meshes;
  for (const GroundChunk& chunk :
       choose_chunks(ground, ChunkErrors(*ground.heightfield(), 1, progress), {&viewer, 1}, settings))
    meshes.push_back(draw_chunk(chunk, ground, Biomes()));
  return meshes;
}

View random_view(Random& random) {
  const int columns = 2 + random.below(1000);
  Grid<float> heights(columns, 2 + random.below(1000));
  const Rect bounds{{0, 0}, {heights.columns - 1, heights.rows - 1}};
  const auto smooth = hills(random.bits(), bounds.grown(4), random.between(0.5, 6));
  // Cliffs and pits make some squares far rougher than the rest.
  const double cliff_m = random.below(2) * random.between(0, 1.5);
  for (std::size_t cell = 0; cell < heights.values.size(); ++cell) {
    const double height_m = smooth->at(Vec2(cell % columns, cell / columns)).height;
    heights.values[cell] = static_cast<float>(height_m + (height_m > 1 || random.below(5000) == 0 ? cliff_m : 0));
  }
  const Ground ground(Heightfield(std::move(heights), bounds));
  const Vec2 at = random.within(bounds.grown(50));
  View view{ground.heightfield(), {at.x, 10, at.y}, {random.between(0, 80), random.between(0.002, 0.05)}};
  view.meshes = meshes_of(ground, view.viewer, view.settings);
  return view;
}

TEST(GroundDetail, ChunksCoverTheGroundOnceWithNoCrack) {
  for_all(12, [](Random& random) {
    const View view = random_view(random);
    const Vec2 size = view.ground->bounds().size();
    using Edge = std::array<float, 6>;
    std::set<Edge> open;
    double area = 0;
    for (const Mesh& mesh : view.meshes) {
      for (std::size_t triangle = 0; triangle < mesh.triangle_count(); ++triangle) {
        ASSERT_GE(mesh.face_normal(triangle).y, 0);
        area += mesh.face_normal(triangle).y / 2;
        for (std::size_t corner = 0; corner < 3; ++corner) {
          const glm::vec3 a = mesh.corner(triangle, corner);
          const glm::vec3 b = mesh.corner(triangle, (corner + 1) % 3);
          if (open.erase({b.x, b.y, b.z, a.x, a.y, a.z}) == 0) open.insert({a.x, a.y, a.z, b.x, b.y, b.z});
        }
      }
    }
    EXPECT_NEAR(area, size.x * size.y, 1e-3);
    for (const Edge& edge : open) {
      const auto is_border = [&](int axis, double far) {
        return edge[axis] == edge[axis + 3] && (edge[axis] == 0 || edge[axis] == far);
      };
      ASSERT_TRUE(is_border(0, size.x) || is_border(2, size.y)) << testing::PrintToString(edge);
    }
  });
}

TEST(GroundDetail, FourTimesTheGroundTakesUnderHalfAsManyVerticesAgain) {
  const auto vertices_over = [](int side) {
    Grid<float> heights(side + 1, side + 1);
    const Rect bounds = Rect::around({0, 0}, side / 2.0);
    const auto smooth = hills(1, bounds.grown(4), 3);
    for (std::size_t cell = 0; cell < heights.values.size(); ++cell)
      heights.values[cell] =
          static_cast<float>(smooth->at(bounds.min + Vec2(cell % (side + 1), cell / (side + 1))).height);
    std::size_t vertices = 0;
    for (const Mesh& mesh : meshes_of(Ground(Heightfield(std::move(heights), bounds)), {0, 10, 0}, {}))
      vertices += mesh.positions.size();
    return vertices;
  };
  const std::size_t smaller = vertices_over(1024);
  EXPECT_LT(smaller, 1024 * 1024 / 6);
  EXPECT_LT(vertices_over(2048), smaller * 3 / 2);
}

TEST(GroundDetail, WhatIsDrawnIsTheGroundNearbyAndWithinTheErrorBeyond) {
  for_all(12, [](Random& random) {
    const View view = random_view(random);
    for (const Mesh& mesh : view.meshes) {
      for (std::size_t triangle = 0; triangle < mesh.triangle_count(); ++triangle) {
        const double first = random.between(0, 1);
        const Vec3 point = glm::mix(glm::mix(mesh.corner(triangle, 0), mesh.corner(triangle, 1), first),
                                    mesh.corner(triangle, 2), random.between(0, 1));
        const double away = glm::distance(point, view.viewer);
        const double allowed = away < view.settings.exact_within_m ? 0 : away * view.settings.error_per_m;
        if (mesh.face_normal(triangle).y == 0) continue;
        ASSERT_NEAR(point.y, view.ground->at(flatten(point)).height, allowed + 1e-5) << away;
      }
    }
  });
}

}  // namespace
}  // namespace underfoot::test
