#include "rock/rock.hpp"

#include "formats/recipe_file.hpp"
#include "geometry/hull.hpp"
#include "geometry/measure.hpp"
#include "piece/checks.hpp"
#include "support/property.hpp"

namespace underfoot::test {
namespace {

using testing::HasSubstr;
using Corner = std::array<float, 3>;
using Edge = std::pair<Corner, Corner>;

Rock make(const RockRecipe& recipe, unsigned threads = 1) {
  Progress progress;
  return make_rock(recipe, threads, progress);
}

/// The first corner of each directed edge, by where its ends are.
std::multimap<Edge, std::size_t> edges_of(const Mesh& mesh) {
  std::multimap<Edge, std::size_t> edges;
  const auto at = [&](std::size_t corner) { return std::bit_cast<Corner>(mesh.positions[mesh.indices[corner]]); };
  for (std::size_t corner = 0; corner < mesh.indices.size(); ++corner) {
    edges.emplace(Edge{at(corner), at(corner - corner % 3 + (corner + 1) % 3)}, corner);
  }
  return edges;
}

void expect_closed(const Mesh& mesh) {
  const auto edges = edges_of(mesh);
  for (const auto& [edge, corner] : edges) ASSERT_EQ(edges.count(edge), edges.count({edge.second, edge.first}));
  EXPECT_GT(volume_of(mesh), 0);
}

/// Counts the triangles over a grid of points in UV space.
void count_cover(const Mesh& mesh, Grid<int>& cover) {
  for (std::size_t triangle = 0; triangle < mesh.triangle_count(); ++triangle) {
    const auto uv = [&](int which) { return Vec2(mesh.uvs[mesh.indices[triangle * 3 + which % 3]]); };
    Rect bounds;
    for (int which = 0; which < 3; ++which) bounds.include(uv(which) * 1.0 * static_cast<double>(cover.columns));
    ASSERT_TRUE(bounds.min.x >= 0 && bounds.min.y >= 0 && bounds.max.x < cover.columns && bounds.max.y < cover.rows);
    for (int row = static_cast<int>(bounds.min.y); row <= bounds.max.y; ++row) {
      for (int column = static_cast<int>(bounds.min.x); column <= bounds.max.x; ++column) {
        const auto is_inside = [&](int edge) {
          const Vec2 way = Vec2(column + 0.31, row + 0.57) / (1.0 * cover.columns) - uv(edge);
          const Vec2 along = uv(edge + 1) - uv(edge);
          return along.x * way.y - along.y * way.x < 0;
        };
        cover.at(column, row) += static_cast<int>(is_inside(0) && is_inside(1) && is_inside(2));
      }
    }
  }
}

RockRecipe random_recipe(Random& random, RockForm form) {
  const auto stone = static_cast<Stone>(random.below(2));
  Vec3 size = usual_recipe(form, stone).size_m * random.between(0.6, 2);
  for (int axis = 0; axis < 3; ++axis) size[axis] *= random.between(0.75, 1.3);
  RockRecipe recipe = usual_recipe(form, stone, size);
  recipe.seed = random.bits();
  recipe.tilt_deg += random.between(-10, 10);
  recipe.split = random.chance(0.5);
  recipe.facets = random.between(0, 2);
  recipe.texture_px = 256;
  return recipe;
}

void expect_sound_levels(const RockRecipe& recipe, std::span<const Model> levels) {
  Grid<int> cover(512, 512);
  ASSERT_EQ(levels.size(), recipe.triangles.size());
  for (std::size_t level = 0; level < levels.size(); ++level) {
    const Mesh& mesh = levels[level].parts.at(0).mesh;
    EXPECT_LE(mesh.triangle_count(), recipe.triangles[level]);
    EXPECT_GE(mesh.triangle_count(), recipe.triangles[level] * 8 / 10);
    expect_closed(mesh);
    count_cover(mesh, cover);
  }
  EXPECT_EQ(std::ranges::max(cover.values), 1) << "no two triangles share texels";
}

TEST(Rock, EveryFormIsClosedInBudgetAndPassesItsChecks) {
  int turn = 0;
  for_all(10, [&](Random& random) {
    const RockRecipe recipe = random_recipe(random, static_cast<RockForm>(turn++ % 10));
    SCOPED_TRACE(recipe.piece.id + " " + std::to_string(recipe.seed));
    const Rock rock = make(recipe);
    expect_sound_levels(recipe, rock.made.levels);
    const Vec3 share = bounds_of(shape_of(rock.made.levels.front())).size() / recipe.size_m;
    for (int axis = 0; axis < 3; ++axis) EXPECT_NEAR(share[axis], 1, 0.15);
    std::vector<Step> steps = check_piece(rock.made.piece, rock.made.levels, {});
    steps.insert(steps.end(), rock.steps.begin(), rock.steps.end());
    for (const Step& step : steps) EXPECT_NE(step.outcome, Step::Outcome::failed) << step.name << ": " << step.result;
  });
}

TEST(Rock, IsTheSameOnAnyThreadsAndDiffersBySeed) {
  RockRecipe recipe = usual_recipe(RockForm::boulder, Stone::basalt);
  const Rock one = make(recipe);
  const Rock other = make(recipe, 5);
  EXPECT_TRUE(one.textures.normal.values == other.textures.normal.values);
  EXPECT_TRUE(shape_of(one.made.levels[1]).positions == shape_of(other.made.levels[1]).positions);
  ++recipe.seed;
  EXPECT_LT(outline_overlap(shape_of(one.made.levels[0]), shape_of(make(recipe).made.levels[0])), 0.95);
}

Vec3 filtered(const Grid<Color>& picture, const Vec2& uv) {
  const Vec2 at = uv * (1.0 * picture.columns) - 0.5;
  Vec3 sum(0);
  for (int corner = 0; corner < 4; ++corner) {
    const glm::ivec2 texel = glm::ivec2(at) + glm::ivec2(corner % 2, corner / 2);
    const Vec2 weight = 1.0 - glm::abs(at - Vec2(texel));
    const Color& color = picture.at(texel.x, texel.y);
    sum += Vec3(color.red, color.green, color.blue) * (weight.x * weight.y / 255);
  }
  return sum;
}

/// The colour and the normal that glTF's rules give, part of the way along the edge from `corner`.
std::pair<Vec3, Vec3> shaded(const Mesh& mesh, const RockTextures& textures, std::size_t corner, float share) {
  const auto blend = [&](const auto& values) {
    return glm::mix(values[mesh.indices[corner]], values[mesh.indices[corner - corner % 3 + (corner + 1) % 3]], share);
  };
  const Vec3 normal = glm::normalize(blend(mesh.normals));
  const Vec3 tangent = glm::normalize(Vec3(blend(mesh.tangents)));
  const Mat3 frame(tangent, glm::cross(normal, tangent) * (1.0 * blend(mesh.tangents).w), normal);
  return {filtered(textures.color, blend(mesh.uvs)),
          glm::normalize(frame * (filtered(textures.normal, blend(mesh.uvs)) * 2.0 - 1.0))};
}

TEST(Rock, LooksTheSameFromBothSidesOfEverySeam) {
  const Rock rock = make(usual_recipe(RockForm::boulder, Stone::basalt));
  const Mesh& mesh = rock.made.levels[0].parts[0].mesh;
  const auto edges = edges_of(mesh);
  // Of colour, of shading normal and of the mesh's own normal.
  Vec3 jumps(0);
  double count = 0;
  for (const auto& [edge, corner] : edges) {
    const std::size_t across = edges.find({edge.second, edge.first})->second;
    const std::uint32_t twin = mesh.indices[across - across % 3 + (across + 1) % 3];
    if (mesh.uvs[mesh.indices[corner]] == mesh.uvs[twin]) continue;
    const auto [color, normal] = shaded(mesh, rock.textures, corner, 0.25F);
    const auto [other_color, other_normal] = shaded(mesh, rock.textures, across, 0.75F);
    jumps += Vec3(glm::distance(color, other_color), glm::distance(normal, other_normal),
                  glm::distance(mesh.normals[mesh.indices[corner]], mesh.normals[twin]));
    ++count;
  }
  ASSERT_GT(count, 50);
  EXPECT_LT(jumps.x / count, 0.02);
  EXPECT_LT(jumps.y / count, 0.12);
  EXPECT_GT(jumps.z / count, 0.5) << "the normal map has had to hide hard edges";
}

TEST(Rock, ABadRecipeNamesItsKey) {
  for (const auto& [members, expected] : std::vector<std::pair<std::string, std::string>>{
           {R"("seed": 1)", "form: the key is missing"},
           {R"("form": "bolder")", R"(form: unknown form "bolder"; did you mean "boulder"?)"},
           {R"("form": "tor", "stone": "cheese")", "stone: unknown stone"},
           {R"("form": "tor", "size": [1, 1, 1])", R"(size: unknown key; did you mean "size_m"?)"},
           {R"("form": "tor", "size_m": [1, -1, 1])", "size_m: "},
           {R"("form": "tor", "size_m": [1e308, 1e308, 1])", "size_m: "},
           {R"("form": "tor", "size_m": [50, 1, 1])", "size_m: one side"},
           {R"("form": "tor", "split": true)", "split: only the form \"spire\""},
           {R"("form": "arch", "opening_m": [11, 3])", "opening_m: "},
           {R"("form": "tor", "triangles": [60, 400])", "triangles: the counts do not fall"},
           {R"("form": "tor", "triangles": [400, -1])", "triangles[1]: "},
           {R"("form": "tor", "triangles": [])", "triangles: "},
           {R"("form": "tor", "texture_px": 300)", "texture_px: "},
           {R"("form": "tor", "id": "../tor")", "id: "},
           {R"("form": "tor", "sink_m": 7)", "sink_m: "},
           {R"("form": "tor", "cracks": 9)", "cracks: "}}) {
    const std::string text = "{" + members + "}";
    EXPECT_THAT(error_of([&] { read_recipe(text, "a"); }), testing::StartsWith(expected));
  }
  RockRecipe crowded =
      std::get<RockRecipe>(read_recipe(R"({"form": "tor", "texture_px": 64, "triangles": [9000, 8000]})", "a"));
  EXPECT_THAT(error_of([&] { make(crowded); }), HasSubstr("texture_px: the textures are too small"));
}

TEST(NearestOnMesh, IsNoFurtherThanAnyPointOfAnyTriangle) {
  for_all(20, [](Random& random) {
    const auto point = [&] { return Vec3(random.within(Rect::around({0, 0}, 3)), random.between(-3, 3)); };
    Mesh mesh;
    for (std::uint32_t corner = 0; corner < 60; ++corner) {
      mesh.positions.emplace_back(point());
      mesh.indices.push_back(random.chance(0.1) ? corner - corner % 3 : corner);
    }
    const Vec3 from = point() * 2.0;
    const MeshPoint found = NearestOnMesh(mesh).to(from, random.below(20));
    double least = infinity;
    for (int sample = 0; sample < 20 * 41 * 41; ++sample) {
      const glm::ivec2 steps(sample / 20 % 41, sample / 20 / 41);
      const Vec3 weights = Vec3(steps, 40 - steps.x - steps.y) / 40.0;
      const Mat3 corners(mesh.corner(sample % 20, 0), mesh.corner(sample % 20, 1), mesh.corner(sample % 20, 2));
      if (weights.z >= 0) least = std::min(least, glm::distance(from, corners * weights));
    }
    EXPECT_LE(found.distance, least + 1e-9);
    EXPECT_GE(std::min({found.weights.x, found.weights.y, found.weights.z}), 0);
    EXPECT_NEAR(found.weights.x + found.weights.y + found.weights.z, 1, 1e-9);
  });
}

}  // namespace
}  // namespace underfoot::test
