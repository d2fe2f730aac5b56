#include "piece/checks.hpp"

#include "geometry/hull.hpp"
#include "support/property.hpp"

namespace underfoot::test {
namespace {

using enum Step::Outcome;

Model block(const Vec3& size, const Vec3& foot = Vec3(0)) {
  const Polytope box = transformed(box_polytope(size), {.origin = foot + Vec3(0, size.y / 2, 0)});
  return {"", {{convex_hull(box.points).value_or(Mesh{})}}};
}

class Checks : public testing::Test {
 protected:
  [[nodiscard]] Step::Outcome outcome_of(const std::string& name) const {
    const std::vector<Step> steps = check_piece(piece, levels, rules);
    return std::ranges::find(steps, name, &Step::name)->outcome;
  }

  std::vector<Model> levels{block(Vec3(2)), block(Vec3(2))};
  Piece piece{.id = "block",
              .height_m = 2,
              .collision = {{.size = Vec3(2), .at = {0, 1, 0}}},
              .levels = {{"near", 12}, {"far", 12}},
              .sockets = {{"top", {0, 2, 0}}}};
  KitRules rules;
};

TEST_F(Checks, AllPassOnASoundPieceAndHaveTheListedNames) {
  std::vector<std::string> names{"manifest", "model", "textures", "levels"};
  for (const Step& step : check_piece(piece, levels, rules)) {
    EXPECT_EQ(step.outcome, passed) << step.name;
    names.push_back(step.name);
  }
  EXPECT_EQ(names, check_names());
}

TEST_F(Checks, TrianglesAreHeldToTheManifestTheRulesAndTheClass) {
  piece.levels[1].triangles = 11;
  EXPECT_EQ(outcome_of("triangles"), failed);
  piece.levels[1].triangles = 0;
  levels[1].parts.resize(6, levels[1].parts[0]);
  EXPECT_EQ(outcome_of("triangles"), warned);
  rules.triangles["Rock"] = {72};
  EXPECT_EQ(outcome_of("triangles"), passed);
  rules.triangles["Rock"] = {72, 71};
  EXPECT_EQ(outcome_of("triangles"), failed);
}

TEST_F(Checks, SolidsMustFitTheMesh) {
  for (const CollisionShape& wrong : std::vector<CollisionShape>{{.size = Vec3(4), .at = {0, 2, 0}},
                                                                 {.size = Vec3(0.8), .at = {0, 1, 0}},
                                                                 {.size = Vec3(2), .at = {1.5, 1, 0}}}) {
    piece.collision = {wrong};
    EXPECT_EQ(outcome_of("solids"), failed) << wrong.size.x;
  }
  piece.collision = {{.size = Vec3(2), .at = {0, 1, 0}}, {.size = Vec3(0.1), .at = {4, 1, 0}}};
  EXPECT_EQ(outcome_of("solids"), failed) << "one is adrift";
  piece.collision[1].at.y = -9;
  EXPECT_EQ(outcome_of("solids"), failed) << "and buried";
  piece.collision = {{.size = {0.3, 2, 0.3}, .at = {0, 1, 0}}};
  piece.class_name = "tree";
  EXPECT_EQ(outcome_of("solids"), passed) << "a trunk";
}

TEST_F(Checks, AnOpeningMustBeClearOfMeshAndSolids) {
  piece.opening_m = Vec2(1, 1.5);
  EXPECT_EQ(outcome_of("opening"), failed);
  levels[0] = block(Vec3(2), {1.6, 0, 0});
  EXPECT_EQ(outcome_of("opening"), failed);
  piece.collision[0].at.x = 1.6;
  EXPECT_EQ(outcome_of("opening"), passed);
}

TEST_F(Checks, WarnOfASolidThatIsNeitherStepNorWall) {
  piece.sink_m = 0.1;
  for (const auto& [tall_m, expected] : {std::pair{0.45, passed}, {0.46, warned}, {0.64, warned}, {0.65, passed}}) {
    piece.collision = {{.size = {2, tall_m + 0.1, 2}, .at = {0, (tall_m + 0.1) / 2, 0}}};
    EXPECT_EQ(outcome_of("step_heights"), expected) << tall_m;
  }
}

TEST_F(Checks, NoticeALostOutlineAFloatingMeshAndAStraySocket) {
  levels[1] = block({2, 1, 2});
  EXPECT_NEAR(outline_overlap(shape_of(levels[0]), shape_of(levels[1])), 3.5 / 6, 0.02);
  EXPECT_EQ(outcome_of("outlines"), warned);
  piece.height_m = 3;
  EXPECT_EQ(outcome_of("size"), warned);
  levels[0] = block(Vec3(2), {0, 1, 0});
  EXPECT_EQ(outcome_of("size"), failed);
  EXPECT_EQ(outcome_of("sockets"), warned);
}

}  // namespace
}  // namespace underfoot::test
