// A rock's stages, in order: block it out, mesh that as an island, cut the mesh down to levels, unwrap them, bake what
// they lost, and fit solids and sockets.
#include "rock/rock.hpp"

#include <fmt/format.h>

#include "geometry/measure.hpp"
#include "island/finalize.hpp"
#include "rock/atlas.hpp"
#include "rock/bake.hpp"
#include "rock/block_out.hpp"
#include "rock/charts.hpp"
#include "rock/decimate.hpp"
#include "rock/fitting.hpp"

namespace underfoot {
namespace {

/// Stretches a mesh to the recipe's size, with the middle of its foot on the origin. An arch keeps its way there.
Transform to_size(const Mesh& mesh, const RockRecipe& recipe) {
  const Box bounds = bounds_of(mesh);
  Vec3 scale = recipe.size_m / bounds.size();
  Vec3 foot(bounds.centre().x, bounds.min.y, bounds.centre().z);
  if (recipe.form == RockForm::arch) {
    foot.x = 0;
    scale = glm::max(scale, Vec3(1, 1, 0));
  }
  return {{{scale.x, 0, 0}, {0, scale.y, 0}, {0, 0, scale.z}}, -foot * scale};
}

/// The smallest that gives 50 texels a metre, from 128 to 512.
int texture_px_for(const Mesh& shape) {
  const auto wanted = static_cast<unsigned>(std::sqrt(area_of(shape) * 2) * 50);
  return static_cast<int>(std::clamp(std::bit_ceil(wanted), 128U, 512U));
}

struct Atlas {
  std::vector<Mesh> charts;
  /// Each chart's.
  std::vector<std::size_t> levels;
  int side_px = 0;
  double texels_per_m = 0;
};

Atlas unwrap(std::span<const Mesh> levels, const RockRecipe& recipe) {
  Atlas atlas{.side_px = recipe.texture_px > 0 ? recipe.texture_px : texture_px_for(levels.front())};
  for (std::size_t level = 0; level < levels.size(); ++level) {
    for (Mesh& chart : rock::cut_charts(levels[level])) {
      // Far levels need few texels, and so does an underside that stays on the ground.
      const bool is_buried =
          !recipe.piece.tip && bounds_of(chart).max.y < 0.12 * recipe.size_m.y && chart.normals.front().y < -0.5F;
      const float density = (is_buried ? 0.25F : 1) / (1 + 3 * static_cast<float>(level));
      for (glm::vec2& uv : chart.uvs) uv *= density;
      atlas.charts.push_back(std::move(chart));
      atlas.levels.push_back(level);
    }
  }
  std::optional<double> scale = rock::pack_charts(atlas.charts, atlas.side_px);
  while (!scale && recipe.texture_px == 0 && atlas.side_px < 2048) {
    scale = rock::pack_charts(atlas.charts, atlas.side_px *= 2);
  }
  if (!scale) throw Error("texture_px", "the textures are too small for so many triangles", "make them larger");
  atlas.texels_per_m = *scale;
  return atlas;
}

std::vector<Model> models_of(const Atlas& atlas, const std::string& id) {
  std::vector<Model> models(atlas.levels.back() + 1);
  for (std::size_t index = 0; index < atlas.charts.size(); ++index) {
    models[atlas.levels[index]].parts.push_back({atlas.charts[index]});
  }
  for (std::size_t level = 0; level < models.size(); ++level) {
    models[level] = merge_parts(std::move(models[level]));
    models[level].name = level_node_name("SM_rock_" + id, level);
  }
  return models;
}

Piece manifest_of(const RockRecipe& recipe, const Mesh& shape, std::span<const Polytope> blocks,
                  std::span<const Model> levels) {
  Piece piece = recipe.piece;
  piece.is_stone = true;
  if (recipe.form == RockForm::arch)
    piece.opening_m = Vec2(round_to(recipe.opening_m.x, 1e4), round_to(recipe.opening_m.y, 1e4));
  piece.height_m = round_to(bounds_of(shape).max.y, 1e3);
  piece.footprint_m = 0;
  for (const glm::vec3& position : shape.positions) {
    piece.footprint_m = std::max(piece.footprint_m, round_to(glm::length(flatten(position)) + 5e-4, 1e3));
  }
  piece.collision = rock::solids_of(recipe, shape, blocks);
  piece.sockets = rock::sockets_of(recipe, shape);
  piece.levels.clear();
  for (const Model& level : levels) {
    // A clinker's shadow is too small to be worth a draw in each of the sun's cascades.
    const bool casts_shadow = piece.levels.empty() && recipe.form != RockForm::clinker;
    piece.levels.push_back({level.name, triangle_count(level), casts_shadow});
  }
  validate(piece);
  return piece;
}

}  // namespace

Rock make_rock(const RockRecipe& recipe, unsigned threads, Progress& progress) {
  validate(recipe);
  Rock made;
  const auto note = [&](const char* name, std::string result) { made.steps.push_back({name, std::move(result)}); };

  auto [whitebox, blocks] = rock::block_out(recipe);
  note("block_out", fmt::format("a {} {} of {} shapes, from seed {}", stone_names()[static_cast<int>(recipe.stone)],
                                rock_form_names()[static_cast<int>(recipe.form)], whitebox.shapes.size(), recipe.seed));
  const Island island(whitebox, threads, progress);
  const Transform stretch = to_size(island.mesh(), recipe);
  const Mesh fine = transformed(paint(island, threads, progress), stretch);
  for (Polytope& block : blocks) block = transformed(std::move(block), stretch);
  note("mesh", fmt::format("{} triangles, from voxels of {:.3f} m", fine.triangle_count(), whitebox.voxel_m));

  progress.begin("baking", 3);
  const std::vector<Mesh> levels = rock::decimate(fine, recipe.triangles);
  if (levels.back().indices.empty()) throw Error("triangles", "nothing is left of the last level", "give it more");
  note("decimate", fmt::format("{} levels, to at most {}", levels.size(), fmt::join(recipe.triangles, ", ")));
  const Atlas atlas = unwrap(levels, recipe);
  note("unwrap", fmt::format("{} charts, at {:.0f} texels a metre", atlas.charts.size(), atlas.texels_per_m));
  progress.step();
  made.textures = rock::bake(atlas.charts, fine, recipe, atlas.side_px, threads);
  note("bake", fmt::format("three textures of {0} by {0}", atlas.side_px));
  progress.step();

  made.made.levels = models_of(atlas, recipe.piece.id);
  const Piece& piece = made.made.piece = manifest_of(recipe, levels.front(), blocks, made.made.levels);
  note("fit", fmt::format("{} solids and {} sockets", piece.collision.size(), piece.sockets.size()));
  progress.step();
  return made;
}

}  // namespace underfoot
