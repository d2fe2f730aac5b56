#include "island/island_state.hpp"
#include "underfoot/base/error.hpp"
#include "underfoot/base/parallel.hpp"

namespace underfoot {
namespace {

/// Brings the meshes of the `touched` blocks up to date with the samples.
void remesh(Island::State& state, const std::vector<Voxel>& touched, unsigned threads, Progress& progress) {
  const auto solid = std::make_shared<BlockMesh>();
  solid->inside.fill(~0U);
  std::vector<std::shared_ptr<const BlockMesh>> meshes(touched.size());
  std::atomic<std::size_t> meshed = 0;
  progress.begin("meshing", touched.size());
  parallel_for(touched.size(), threads, [&](std::size_t index) {
    const Voxel& block = touched[index];
    const Side side = side_of_block(state.samples, state.recipe, block);
    if (side == Side::inside) meshes[index] = solid;
    if (side == Side::near) {
      meshes[index] = std::make_shared<BlockMesh>(
          extract_surface(make_field(state.samples, state.recipe, block), block, state.recipe.voxel_m));
      ++meshed;
    }
    progress.step();
  });
  for (std::size_t index = 0; index < touched.size(); ++index) {
    if (meshes[index]) {
      state.blocks[touched[index]] = std::move(meshes[index]);
    } else {
      state.blocks.erase(touched[index]);
    }
  }
  state.blocks_meshed = meshed;
}

}  // namespace

Island::Island(Whitebox whitebox, unsigned threads, Progress& progress, const Island* earlier) {
  validate(whitebox);
  const auto state = std::make_shared<State>();
  state->tree = make_shape_tree(whitebox);
  state->recipe = make_recipe(whitebox);
  state->whitebox = std::move(whitebox);

  const State nothing;
  const State& before =
      earlier != nullptr && earlier->state_->recipe.print == state->recipe.print ? *earlier->state_ : nothing;
  Resampled resampled = sample(state->tree, state->recipe, before.samples, threads, progress);
  state->samples = std::move(resampled.samples);
  state->blocks = before.blocks;
  remesh(*state, {resampled.touched.begin(), resampled.touched.end()}, threads, progress);
  state->mesh = stitch(state->blocks, threads);
  if (state->mesh.indices.empty()) {
    throw Error("shapes", "nothing is left of the whitebox",
                "add a shape that is not subtracted, thicken one, or lower the blur or voxel_m");
  }
  state_ = state;
}

const Whitebox& Island::whitebox() const { return state_->whitebox; }
const Mesh& Island::mesh() const { return state_->mesh; }
std::size_t Island::blocks_meshed() const { return state_->blocks_meshed; }

}  // namespace underfoot
