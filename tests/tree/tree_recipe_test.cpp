#include "formats/painted_model.hpp"
#include "geometry/hull.hpp"
#include "geometry/measure.hpp"
#include "piece/impostor.hpp"
#include "pipeline/recipe_files.hpp"
#include "support/files.hpp"
#include "support/property.hpp"
#include "underfoot/pipeline/kit.hpp"

namespace underfoot::test {
namespace {

using testing::HasSubstr;

ReviewedPiece make(const std::string& recipe, unsigned threads = 0) {
  Progress progress;
  return make_piece(read_recipe(recipe, "made"), "", threads, progress);
}

struct Opened {
  explicit Opened(const ReviewedPiece& made) {
    MemoryFiles files;
    for (const OutputFile& file : made.files) files.files["kit/" + file.name] = file.bytes;
    Warnings warnings;
    const LoadedKit kit = load_kit("kit", files, warnings).value();
    EXPECT_THAT(warnings, testing::IsEmpty());
    piece = kit.pieces.front();
    levels = load_levels(piece, kit.paths.at("made"), files);
  }

  Piece piece;
  std::vector<Model> levels;
};

/// Of the frame that is nearest to that direction, in square metres.
double area_of_impostor(const Model& card, const Vec3& direction) {
  const PaintedPart part = painted_parts(card).front();
  glm::ivec2 nearest(0);
  for (int index = 0; index < impostor_frames * impostor_frames; ++index) {
    const glm::ivec2 own(index % impostor_frames, index / impostor_frames);
    if (glm::dot(impostor_direction(own.x, own.y) - impostor_direction(nearest.x, nearest.y), direction) > 0)
      nearest = own;
  }
  const int side = part.texture->rows / impostor_frames;
  int count = 0;
  for (int index = 0; index < side * side; ++index)
    count += part.texture->at(nearest.x * side + index % side, nearest.y * side + index / side).w > 127 ? 1 : 0;
  const Vec3 size = bounds_of(part.mesh).size();
  return count * size.x * size.y / (side * side);
}

void expect_equal_cover(const Opened& made) {
  ASSERT_TRUE(made.piece.levels.back().is_impostor);
  const std::vector<PaintedPart> first = painted_parts(made.levels.front());
  const std::vector<PaintedPart> second = painted_parts(made.levels[1]);
  for (int side = 0; side < 8; ++side) {
    const Vec3 direction = rotation_deg({0, 45 * side, 0})[2];
    const double area = area_covered(first, direction);
    EXPECT_NEAR(area_covered(second, direction) / area, 1, 0.1) << side;
    EXPECT_NEAR(area_of_impostor(made.levels.back(), direction) / area, 1, 0.1) << side;
  }
}

/// The trunk is inside its solid, and each corner of a solid is at the wood.
void expect_solid_where_drawn(const Opened& tree) {
  const Mesh& mesh = tree.levels.front().parts.front().mesh;
  const CollisionShape& bole = tree.piece.collision.front();
  int count = 0;
  for (std::size_t vertex = 0; vertex < mesh.positions.size(); ++vertex) {
    const Vec3 at = mesh.positions[vertex];
    // Limbs and leaves sway.
    if (mesh.uvs[vertex].x > 0.25F || mesh.second_uvs[vertex].x > 0 || at.y < bole.radius || at.y > bole.height)
      continue;
    ++count;
    EXPECT_LT(glm::length(flatten(at)), 1.06 * bole.radius) << at.y;
  }
  EXPECT_GT(count, 12);
  const Mesh shape = shape_of(tree.levels.front());
  const NearestOnMesh nearest(shape);
  for (const Polytope& solid : polytopes_of(tree.piece)) {
    for (const Vec3& corner : solid.points) EXPECT_TRUE(nearest.is_within(corner, 0.25 * bole.radius));
  }
}

using Trees = testing::TestWithParam<std::string>;
INSTANTIATE_TEST_SUITE_P(Forms, Trees, testing::ValuesIn(tree_form_names()));

TEST_P(Trees, PassTheirChecksKeepTheirCrownAtEachLevelAndCollideWhereTheyAreDrawn) {
  for_all(1, [](Random& random) {
    const double height_m = GetParam() == "bush" ? random.between(1, 2.5) : random.between(6, 25);
    const std::string recipe = R"({"form": ")" + GetParam() + R"(", "seed": )" + std::to_string(random.below(1000)) +
                               R"(, "height_m": )" + std::to_string(height_m) + "}";
    SCOPED_TRACE(recipe);
    const ReviewedPiece made = make(recipe);
    EXPECT_THAT(made.review.faults, testing::IsEmpty());
    EXPECT_THAT(made.review.warnings, testing::IsEmpty());
    const Opened tree(made);
    EXPECT_NEAR(tree.piece.height_m / height_m, 1, 0.08);
    ASSERT_EQ(tree.levels.size(), 3U);
    EXPECT_LT(2 * triangle_count(tree.levels[1]), triangle_count(tree.levels[0]));
    expect_equal_cover(tree);
    if (GetParam() != "bush") expect_solid_where_drawn(tree);
    const Mesh& mesh = tree.levels.front().parts.front().mesh;
    for (std::size_t vertex = 0; vertex < mesh.positions.size() && GetParam() != "bush"; ++vertex)
      ASSERT_TRUE(mesh.positions[vertex].y > 0 || mesh.uvs[vertex].x > 0.25F || mesh.second_uvs[vertex].x == 0);
    EXPECT_GT(std::ranges::max(mesh.second_uvs, {}, [](const glm::vec2& sway) { return sway.x; }).x, 0.3);
  });
}

TEST(Trees, AreTheSameOnAnyThreadsAndDifferByTheirSeed) {
  const auto model_of = [](const std::string& recipe, unsigned threads) {
    return make(recipe, threads).files[0].bytes;
  };
  const std::string model = model_of(R"({"form": "bush"})", 1);
  EXPECT_TRUE(model == model_of(R"({"Form": "Bush", "seed": 0})", 3));
  EXPECT_FALSE(model == model_of(R"({"form": "bush", "seed": 1})", 1));
  const ScratchFolder folder;
  folder.write("bush.glb", model);
  EXPECT_EQ(gltf_errors(folder / "bush.glb"), "");
}

TEST(Trees, RecipesAtTheirLimitsMakeSoundPiecesAndPastThemAreRefused) {
  for (const char* recipe :
       {R"({"form": "oak", "height_m": 0.3, "leaves": 0, "trunk_m": 0.06, "crown_m": 0.05})",
        R"({"form": "pine", "height_m": 2, "trunk_m": 0.01, "crown_m": 6})", R"({"form": "bush", "leaves": 0})"})
    EXPECT_THAT(make(recipe).review.faults, testing::IsEmpty()) << recipe;
  EXPECT_THAT(error_of([] { make(R"({"form": "oak", "height_m": 0})"); }), HasSubstr("height_m"));
  EXPECT_THAT(error_of([] { make(R"({"form": "oak", "crown_m": 100})"); }), HasSubstr("crown_m"));
  EXPECT_THAT(error_of([] { make(R"({"form": "oak", "stone": "granite"})"); }), HasSubstr("stone"));
  EXPECT_THAT(error_of([] { make(R"({"form": "birtch"})"); }), HasSubstr("birch"));
}

TEST(Impostor, OfARockCoversWhatTheRockDoes) {
  expect_equal_cover(Opened(make(R"({"form": "tor", "impostor": true})")));
}

TEST(Impostor, ShowsEachSideOfItsModelFromThatSideWithItsNormal) {
  // A cube whose faces have the colours of their normals.
  Mesh cube = flat_shaded(convex_hull(box_polytope(Vec3(2)).points).value());
  for (const glm::vec3& normal : cube.normals) cube.colors.emplace_back(glm::max(normal, 0.0F), 1);
  const Impostor impostor = bake_impostor(std::array{PaintedPart{cube}}, 16, 1);
  for (int index = 0; index < impostor_frames * impostor_frames; ++index) {
    const glm::ivec2 frame(index % impostor_frames, index / impostor_frames);
    const Vec3 direction = impostor_direction(frame.x, frame.y);
    const Vec3 facing = glm::step(0.9, glm::abs(direction)) * glm::sign(direction);
    if (facing == Vec3(0)) continue;
    const glm::ivec2 middle = frame * 16 + 8;
    EXPECT_EQ(impostor.maps.albedo.at(middle.x, middle.y), rgba_of(facing, 1)) << index;
    const Vec3 normal = Vec3(impostor.maps.normal.at(middle.x, middle.y)) / 127.5 - 1.0;
    EXPECT_LT(glm::distance(view_from(direction) * normal, facing), 0.02) << index;
  }
}

}  // namespace
}  // namespace underfoot::test
