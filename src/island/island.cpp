#include "island/island_state.hpp"
#include "underfoot/base/error.hpp"
#include "underfoot/base/parallel.hpp"

namespace underfoot {
namespace {

/// A larger build saves the memory, 100 kB a block, and the first edit of each block blurs all of it.
constexpr std::size_t most_blocks_kept_blurred = 1024;

template <typename Value>
void put(ByBlock<std::shared_ptr<const Value>>& values, const VoxelIndex& block, std::shared_ptr<const Value> value) {
  if (value) {
    values[block] = std::move(value);
  } else {
    values.erase(block);
  }
}

/// Brings the `touched` blocks up to date with the samples.
void remesh(Island::State& state, const ByBlock<VoxelBox>& touched, unsigned threads, Progress& progress) {
  struct Task {
    VoxelIndex block;
    VoxelBox stale;
    std::shared_ptr<const Cube<Sample>> blurred;
    std::shared_ptr<const BlockMesh> mesh;
  };
  std::vector<Task> tasks;
  for (const auto& [block, stale] : touched) tasks.push_back({block, stale});
  const auto solid = std::make_shared<BlockMesh>();
  solid->inside.fill(~0U);
  const bool keeps_blur = tasks.size() <= most_blocks_kept_blurred;
  std::atomic<std::size_t> meshed = 0;
  progress.begin("meshing", tasks.size());
  parallel_for(tasks.size(), threads, [&](std::size_t index) {
    auto& [block, stale, blurred, mesh] = tasks[index];
    const Whereabouts side = side_of_block(state.samples, state.recipe, block);
    if (side == Whereabouts::inside) mesh = solid;
    if (side == Whereabouts::near) {
      const Cube<Sample>* earlier = state.blurred.contains(block) ? state.blurred.at(block).get() : nullptr;
      blurred = std::make_shared<Cube<Sample>>(blur_block(state.samples, state.recipe, block, earlier, stale));
      mesh = std::make_shared<BlockMesh>(
          extract_surface(make_field(*blurred, state.samples, state.recipe, block), block, state.recipe.voxel_m));
      if (!keeps_blur) blurred = nullptr;
      ++meshed;
    }
    progress.step();
  });
  for (Task& task : tasks) {
    put(state.blurred, task.block, std::move(task.blurred));
    put(state.blocks, task.block, std::move(task.mesh));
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
  state->blurred = before.blurred;
  state->blocks = before.blocks;
  remesh(*state, resampled.touched, threads, progress);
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
