#include "island/samples.hpp"

#include <atomic>
#include <set>

#include "base/hash.hpp"
#include "island/island.hpp"
#include "underfoot/base/error.hpp"
#include "underfoot/base/parallel.hpp"

namespace underfoot {
namespace {

constexpr int bricks_in_block = bricks_across * bricks_across * bricks_across;

/// The offsets of the points of a cubic lattice, x fastest.
template <int Across>
struct Lattice {
  std::array<std::array<float, std::size_t{Across} * Across * Across>, 3> axes;

  explicit Lattice(double spacing) {
    for (int index = 0; index < Across * Across * Across; ++index) {
      for (int axis = 0; axis < 3; ++axis)
        axes[axis][index] = static_cast<float>(unpack(index, Across)[axis] * spacing);
    }
  }

  [[nodiscard]] Points from(const Vec3& origin) const { return {origin, axes[0], axes[1], axes[2]}; }
};

/// The shapes that matter in a part of the grid.
struct Nearby {
  Formula formula;
  std::vector<std::uint32_t> crisp;

  [[nodiscard]] bool is_uniform() const { return formula.size() == 1 && formula.front().kind != Term::Kind::primitive; }

  [[nodiscard]] std::uint64_t print(const ShapeTree& tree) const {
    std::uint64_t print = 1;
    for (const Term& term : formula) {
      print = hash(print, term.kind == Term::Kind::primitive ? tree.primitives[term.primitive].print
                                                             : static_cast<int>(term.kind));
    }
    for (const std::uint32_t index : crisp) print = hash(print, ~tree.primitives[index].print);
    return print;
  }
};

void refuse_past_limit(double blocks) {
  if (blocks <= island_limit_blocks) return;
  throw Error("shapes", "the island is past the limit of 8,192 blocks of 32 voxels a side",
              "raise voxel_m, or make several islands");
}

class Sampler {
 public:
  Sampler(const ShapeTree& tree, const Recipe& recipe)
      : tree_(&tree), recipe_(&recipe), voxels_(recipe.voxel_m), middles_(recipe.voxel_m * brick_side) {
    for (std::uint32_t index = 0; index < tree.primitives.size(); ++index) {
      if (tree.primitives[index].crisp) crisp_.push_back(index);
    }
  }

  /// Every block in which a voxel may be other than well outside.
  [[nodiscard]] std::vector<VoxelIndex> blocks() const {
    std::set<VoxelIndex, VoxelOrder> found;
    std::vector<Box> regions = tree_->filled;
    for (const std::uint32_t index : crisp_) regions.push_back(tree_->primitives[index].bounds);
    for (const Box& region : regions) {
      const Box grown = region.grown(reach_m());
      const VoxelIndex first = block_of(glm::floor(grown.min / recipe_->voxel_m));
      const VoxelIndex last = block_of(glm::ceil(grown.max / recipe_->voxel_m));
      // Bounds hold far more blocks than a surface passes, so this only turns away what is hopeless.
      const Vec3 count = last - first + 1;
      refuse_past_limit((static_cast<double>(found.size()) + count.x * count.y * count.z) / 32);
      for_each_between(first, last, [&](const VoxelIndex& block) { found.insert(block); });
    }
    return {found.begin(), found.end()};
  }

  /// By the primitives' bounds.
  [[nodiscard]] Nearby near_block(const VoxelIndex& block) const {
    const Vec3 first = Vec3(block * block_side) * recipe_->voxel_m;
    const Box region = Box{first, first + (block_side - 1) * recipe_->voxel_m}.grown(reach_m());
    Nearby nearby{prune_to(tree_->formula, tree_->primitives, region)};
    for (const std::uint32_t index : crisp_) {
      if (tree_->primitives[index].bounds.touches(region)) nearby.crisp.push_back(index);
    }
    return nearby;
  }

  /// By the distances from the bricks' middles.
  [[nodiscard]] std::vector<Nearby> near_bricks(const VoxelIndex& block, const Nearby& outer) const {
    const double half_m = (brick_side - 1) / 2.0 * recipe_->voxel_m;
    const double corner_m = half_m * std::numbers::sqrt3;
    const Points middles = middles_.from(Vec3(block * block_side) * recipe_->voxel_m + half_m);
    std::map<std::uint32_t, std::array<float, bricks_in_block>> distances;
    const auto distance = [&](std::uint32_t primitive, int brick) {
      const auto [known, is_new] = distances.try_emplace(primitive);
      if (is_new) measure_least(tree_->primitives[primitive], middles, known->second);
      return known->second[brick];
    };
    std::vector<Nearby> bricks(bricks_in_block);
    for (int brick = 0; brick < bricks_in_block; ++brick) {
      bricks[brick].formula = prune(outer.formula, [&](std::uint32_t primitive) {
        const double from_middle = distance(primitive, brick);
        if (std::abs(from_middle) < corner_m + recipe_->shape_reach_m) return Whereabouts::near;
        return from_middle < 0 ? Whereabouts::inside : Whereabouts::outside;
      });
      for (const std::uint32_t primitive : outer.crisp) {
        if (distance(primitive, brick) < corner_m + recipe_->crisp_m.high) bricks[brick].crisp.push_back(primitive);
      }
      // Deep in a crisp shape, and far from any surface, there is nothing to keep sharp.
      const auto is_deep_in = [&](std::uint32_t primitive) { return distance(primitive, brick) < -corner_m; };
      if (bricks[brick].is_uniform() && std::ranges::any_of(bricks[brick].crisp, is_deep_in))
        bricks[brick].crisp.clear();
    }
    return bricks;
  }

  [[nodiscard]] Brick sample_brick(const VoxelIndex& first, const Nearby& nearby) const {
    const bool is_inside = nearby.formula.front().kind == Term::Kind::everything;
    const auto fill = static_cast<Sample>(is_inside ? -recipe_->band_steps : recipe_->band_steps);
    Brick brick{.low = fill, .high = fill};
    if (!nearby.is_uniform()) add_values(brick, first, nearby.formula);
    if (!nearby.crisp.empty()) brick.crisp = crisp_values(first, nearby);
    return brick;
  }

 private:
  [[nodiscard]] double reach_m() const { return std::max(recipe_->shape_reach_m, recipe_->crisp_m.high * 1.02); }

  void add_values(Brick& brick, const VoxelIndex& first, const Formula& formula) const {
    std::array<BrickValues, 3> moved;
    for (int axis = 0; axis < 3; ++axis) {
      fill_with_noise(recipe_->offset[axis], first, moved[axis]);
      for (std::size_t at = 0; at < moved[axis].size(); ++at) moved[axis][at] += voxels_.axes[axis][at];
    }
    BrickValues values;
    evaluate(formula, tree_->primitives, {Vec3(first) * recipe_->voxel_m, moved[0], moved[1], moved[2]}, values);
    BrickValues& density = moved[0];
    fill_with_noise(recipe_->density, first, density);
    const Sample band = recipe_->band_steps;
    const auto most = static_cast<float>(band);
    const float steps_per_m = most / recipe_->band;
    BrickSamples samples;
    for (std::size_t at = 0; at < values.size(); ++at) {
      const float steps = (values[at] + density[at]) * steps_per_m;
      // Shifted so that truncation rounds it.
      samples[at] = static_cast<Sample>(static_cast<int>(std::min(std::max(steps, -most), most) + 32768.5F) - 32768);
    }
    Sample low = band;
    Sample high = samples.front();
    for (const Sample sample : samples) {
      low = std::min(low, sample);
      high = std::max(high, sample);
    }
    brick.low = low;
    brick.high = high;
    if (low != band && high != -band) brick.values = std::make_shared<BrickSamples>(samples);
  }

  [[nodiscard]] std::shared_ptr<const CrispValues> crisp_values(const VoxelIndex& first, const Nearby& nearby) const {
    const Points points = voxels_.from(Vec3(first) * recipe_->voxel_m);
    const auto crisp = std::make_shared<CrispValues>();
    evaluate(nearby.formula, tree_->primitives, points, crisp->field);
    for (float& value : crisp->field) value = std::clamp(value, -recipe_->band, recipe_->band) * recipe_->slope;
    const auto none = static_cast<float>(recipe_->crisp_m.high);
    const auto fade = static_cast<float>(recipe_->crisp_m.high - recipe_->crisp_m.low);
    BrickValues distances;
    for (const std::uint32_t primitive : nearby.crisp) {
      measure(tree_->primitives[primitive], points, distances);
      for (std::size_t at = 0; at < distances.size(); ++at) {
        crisp->weight[at] = std::max(crisp->weight[at], std::min((none - distances[at]) / fade, 1.0F));
      }
    }
    return crisp;
  }

  const ShapeTree* tree_;
  const Recipe* recipe_;
  Lattice<brick_side> voxels_;
  Lattice<bricks_across> middles_;
  std::vector<std::uint32_t> crisp_;
};

/// One block on its way from the earlier samples to the new ones.
struct Update {
  VoxelIndex block;
  std::shared_ptr<const SampledBlock> samples;
  std::uint64_t print = 0;
  bool is_near_surface = false;
  /// Empty if the samples still hold. One stands for all, away from the surface.
  std::vector<Nearby> bricks;
  VoxelBox changed;
};

void note_changes(Update& update, const Brick& before, const Brick& after, const VoxelIndex& first) {
  const auto note = [&](const VoxelIndex& from, const VoxelIndex& to) {
    update.changed.include({first + from, first + to});
  };
  const bool has_same_crisp =
      before.crisp == after.crisp || (before.crisp && after.crisp && *before.crisp == *after.crisp);
  const bool has_same_samples = before.values == after.values && before.low == after.low;
  if (has_same_crisp && has_same_samples) return;
  if (!has_same_crisp || !update.samples) {
    note(VoxelIndex(0), VoxelIndex(brick_side - 1));
    return;
  }
  for (int index = 0; index < brick_side * brick_side * brick_side; ++index) {
    const Sample was = before.values ? (*before.values)[index] : before.low;
    if (was != (after.values ? (*after.values)[index] : after.low))
      note(unpack(index, brick_side), unpack(index, brick_side));
  }
}

void resample(Update& update, const Sampler& sampler, const ShapeTree& tree, const Recipe& recipe) {
  const auto made = std::make_shared<SampledBlock>(SampledBlock{update.print, update.is_near_surface});
  const Brick outside{.low = recipe.band_steps, .high = recipe.band_steps};
  for (int index = 0; index < bricks_in_block; ++index) {
    const Brick& before = update.samples ? update.samples->bricks[index] : outside;
    const Nearby& nearby = update.bricks[update.is_near_surface ? index : 0];
    const std::uint64_t print = nearby.print(tree);
    const VoxelIndex first = update.block * block_side + unpack(index, bricks_across) * brick_side;
    Brick& brick = made->bricks[index] = print == before.print ? before : sampler.sample_brick(first, nearby);
    brick.print = print;
    note_changes(update, before, brick, first);
  }
  update.samples = made;
  update.bricks = {};
}

}  // namespace

Resampled sample(const ShapeTree& tree, const Recipe& recipe, const Samples& earlier, unsigned threads,
                 Progress& progress) {
  const Sampler sampler(tree, recipe);
  std::vector<Update> updates;
  for (const VoxelIndex& block : sampler.blocks())
    updates.push_back({block, earlier.contains(block) ? earlier.at(block) : nullptr});

  // Every block is planned before any is sampled, so that an island past the limit is refused quickly.
  std::atomic<int> surface_blocks = 0;
  progress.begin("sampling", 2 * updates.size());
  parallel_for(updates.size(), threads, [&](std::size_t index) {
    Update& update = updates[index];
    const Nearby nearby = sampler.near_block(update.block);
    update.print = nearby.print(tree);
    const auto is_sampled = [](const Nearby& brick) { return !brick.is_uniform() || !brick.crisp.empty(); };
    if (update.samples && update.samples->print == update.print) {
      surface_blocks += static_cast<int>(update.samples->is_near_surface);
    } else {
      update.bricks = sampler.near_bricks(update.block, nearby);
      update.is_near_surface = std::ranges::any_of(update.bricks, is_sampled);
      surface_blocks += static_cast<int>(update.is_near_surface);
      if (!update.is_near_surface) update.bricks = {update.bricks.front()};
    }
    refuse_past_limit(surface_blocks);
    progress.step();
  });
  parallel_for(updates.size(), threads, [&](std::size_t index) {
    if (!updates[index].bricks.empty()) resample(updates[index], sampler, tree, recipe);
    progress.step();
  });

  Resampled result;
  const auto touch = [&](const VoxelBox& changed) {
    const VoxelBox felt = changed.grown(recipe.reach());
    for_each_between(block_of(felt.first), block_of(felt.last), [&](const VoxelIndex& block) {
      result.touched[block].include(felt.grown(-apron).moved(-block * block_side).clipped(window_voxels));
    });
  };
  for (Update& update : updates) {
    if (!update.changed.is_empty()) touch(update.changed);
    result.samples.emplace_hint(result.samples.end(), update.block, std::move(update.samples));
  }
  for (const auto& [block, gone] : earlier) {
    if (!result.samples.contains(block)) touch(block_voxels.moved(block * block_side));
  }
  return result;
}

}  // namespace underfoot
