// A tree's stages, in order: grow a skeleton, paint bark and leaves, mesh two levels, and fit solids to the trunk.
#include "tree/tree.hpp"

#include <fmt/format.h>

#include <array>

#include "piece/rasterizer.hpp"
#include "tree/meshing.hpp"
#include "tree/textures.hpp"

namespace underfoot {
namespace {

/// Thinner wood is not solid.
constexpr double thinnest_solid_m = 0.06;

double area_from_all_round(const Mesh& mesh, const std::shared_ptr<const Texels>& texture) {
  const std::array parts{PaintedPart{mesh, texture, glm::vec4(1), 0.5F}};
  double sum = 0;
  for (int side = 0; side < 4; ++side) sum += area_covered(parts, rotation_deg({0, 45 * side, 0})[2]);
  return sum;
}

/// Its twigs are just so large that it covers what `fine` does.
Mesh coarse_mesh(const tree::Skeleton& skeleton, const tree::CrownLight& light, const Mesh& fine,
                 const Texels& albedo) {
  const auto texture = std::make_shared<const Texels>(albedo);
  const double wanted = area_from_all_round(fine, texture);
  Range scales{0.8, 2.4};
  Mesh mesh;
  for (int step = 0; step < 6; ++step) {
    mesh = tree::mesh_of(skeleton, light, {true, scales.at(0.5)});
    (area_from_all_round(mesh, texture) < wanted ? scales.low : scales.high) = scales.at(0.5);
  }
  return mesh;
}

/// A cylinder for the upright bole, and one for each stretch above that is thick enough.
std::vector<CollisionShape> solids_of(const tree::Skeleton& skeleton, const TreeRecipe& recipe) {
  const tree::Branch& trunk = skeleton.branches.front();
  if (trunk.order != 0) return {};
  const auto tidy_m = [](const Vec3& point) { return glm::round(point * 1000.0) / 1000.0; };
  const double bole_m = round_to(skeleton.bole_m, 500);
  std::vector<CollisionShape> solids{{.kind = CollisionShape::Kind::cylinder,
                                      .radius = round_to(recipe.trunk_m / 2, 1000),
                                      .height = bole_m,
                                      .at = {0, bole_m / 2, 0}}};
  CollisionShape upper{.kind = CollisionShape::Kind::hull};
  const double first = bole_m / trunk.joints.back().at.y;
  for (const double share : {first, Range{first, 1}.at(0.5)}) {
    const tree::Joint joint = trunk.at(share);
    if (joint.radius_m < thinnest_solid_m) return solids;
    for (int corner = 0; corner < 8; ++corner)
      upper.points.push_back(tidy_m(joint.at + rotation_deg({0, 45 * corner, 0})[2] * joint.radius_m));
  }
  solids.push_back(std::move(upper));
  return solids;
}

}  // namespace

Tree make_tree(const TreeRecipe& recipe) {
  validate(recipe);
  const tree::Skeleton skeleton = tree::grow(recipe);
  const tree::CrownLight light(skeleton);
  Tree made{{recipe.piece}, tree::paint_textures(recipe)};
  const Mesh fine = tree::mesh_of(skeleton, light, {});
  Piece& piece = made.made.piece;
  piece.levels.clear();
  for (const Mesh& mesh : {fine, coarse_mesh(skeleton, light, fine, made.maps.albedo)}) {
    const Model& level = made.made.levels.emplace_back(Model{level_node_name(piece.id, piece.levels.size()), {{mesh}}});
    piece.levels.push_back({level.name, mesh.triangle_count(), true});
  }
  piece.collision = solids_of(skeleton, recipe);
  piece.height_m = round_to(bounds_of(fine).max.y, 100);
  // Crowns may touch, so a tree's footprint is its trunk's.
  piece.footprint_m = round_to(piece.collision.empty() ? 0.3 * recipe.crown_m : recipe.trunk_m / 2, 1000);
  piece.sway = {Sway::By::weights, round_to(0.16 * std::sqrt(recipe.height_m), 100)};
  made.steps = {{"grow", fmt::format("{}: {} branches and {} twigs, from seed {}",
                                     tree_form_names()[static_cast<int>(recipe.form)], skeleton.branches.size(),
                                     skeleton.twigs.size(), recipe.seed)},
                {"paint", fmt::format("bark and four twigs, in {0} by {0}", made.maps.albedo.rows)},
                {"fit", fmt::format("{} solids", piece.collision.size())}};
  return made;
}

}  // namespace underfoot
