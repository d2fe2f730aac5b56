// Holds the sparse, pruned, vectorised island to the recipe done plainly on one dense grid.
#include <gmock/gmock.h>

#include <utility>

#include "base/fingerprint.hpp"
#include "base/noise.hpp"
#include "island/island_state.hpp"
#include "island/point_list.hpp"
#include "support/files.hpp"
#include "support/islands.hpp"
#include "support/processors.hpp"

namespace underfoot::test {
namespace {

using Values = std::vector<double>;

class DenseField {
 public:
  explicit DenseField(const Whitebox& whitebox) : whitebox_(whitebox), recipe_(make_recipe(whitebox)) {
    Box bounds;
    for (const Primitive& primitive : make_shape_tree(whitebox).primitives) bounds.include(primitive.bounds);
    first = glm::floor((bounds.min - recipe_.shape_reach_m) / whitebox.voxel_m) - 2.0;
    last = glm::ceil((bounds.max + recipe_.shape_reach_m) / whitebox.voxel_m) + 2.0;
    for_each_between(first, last, [&](const VoxelIndex& voxel) { voxels_.push_back(voxel); });
    sample();
    for (int pass = 0; pass < whitebox.blur.passes; ++pass) blur();
    finish();
  }

  [[nodiscard]] double at(const VoxelIndex& voxel) const { return at(values_, voxel); }

  VoxelIndex first;
  VoxelIndex last;

 private:
  [[nodiscard]] double at(const Values& values, const VoxelIndex& voxel) const {
    if (glm::clamp(voxel, first, last) != voxel) return recipe_.band;
    const VoxelIndex size = last - first + 1;
    return values[voxel.x - first.x + size.x * (voxel.y - first.y + size.y * (voxel.z - first.z))];
  }

  static double noise(const NoiseLayer& layer, const VoxelIndex& voxel) {
    return layer.amplitude * gradient_noise(layer.seed, Vec3(voxel) * layer.features_per_voxel);
  }

  /// Combines the shapes into `into`, and lowers `from_crisp` to the distance from each crisp one.
  void combine(const std::vector<Shape>& shapes, const Transform& parent, bool crisp, const PointList& list,
               Values& into, Values& from_crisp) const {
    for (const Shape& shape : shapes) {
      Values own(into.size(), infinity);
      if (shape.kind != Shape::Kind::group) {
        std::vector<float> distances = list.make_distances();
        measure(make_primitive(shape, parent * shape.transform, whitebox_, crisp || shape.crisp), list.points(),
                distances);
        std::copy_n(distances.begin(), own.size(), own.begin());
        for (std::size_t at = 0; at < own.size() && (crisp || shape.crisp); ++at)
          from_crisp[at] = std::min(from_crisp[at], own[at]);
      }
      combine(shape.children, parent * shape.transform, crisp || shape.crisp, list, own, from_crisp);
      for (std::size_t at = 0; at < own.size(); ++at) {
        if (shape.operation == Operation::unite) into[at] = std::min(into[at], own[at]);
        if (shape.operation == Operation::subtract) into[at] = std::max(into[at], -own[at]);
        if (shape.operation == Operation::intersect) into[at] = std::max(into[at], own[at]);
      }
    }
  }

  /// The shapes' distances, and those from crisp shapes.
  [[nodiscard]] std::pair<Values, Values> distances(bool is_offset) const {
    std::vector<Vec3> points;
    for (const VoxelIndex& voxel : voxels_) {
      points.push_back(Vec3(voxel) * whitebox_.voxel_m);
      for (int axis = 0; axis < 3 && is_offset; ++axis) points.back()[axis] += noise(recipe_.offset[axis], voxel);
    }
    std::pair made(Values(points.size(), infinity), Values(points.size(), infinity));
    combine(whitebox_.shapes, {}, false, PointList(points), made.first, made.second);
    return made;
  }

  [[nodiscard]] double clamped(double value) const { return std::clamp<double>(value, -recipe_.band, recipe_.band); }

  void sample() {
    values_ = distances(true).first;
    for (std::size_t index = 0; index < voxels_.size(); ++index)
      values_[index] = clamped(values_[index] + noise(recipe_.density, voxels_[index]));
  }

  void blur() {
    Values means = values_;
    const int radius = whitebox_.blur.radius;
    for (const VoxelIndex& axis : {VoxelIndex(1, 0, 0), VoxelIndex(0, 1, 0), VoxelIndex(0, 0, 1)}) {
      const Values before = std::exchange(means, Values(means.size()));
      for (std::size_t index = 0; index < voxels_.size(); ++index) {
        for (int tap = -radius; tap <= radius; ++tap)
          means[index] += at(before, voxels_[index] + axis * tap) / (2 * radius + 1);
      }
    }
    for (std::size_t index = 0; index < voxels_.size(); ++index)
      values_[index] += (means[index] - values_[index]) * whitebox_.blur.weight;
  }

  void finish() {
    const auto [plain, from_crisp] = distances(false);
    for (std::size_t index = 0; index < voxels_.size(); ++index) {
      double& value = values_[index];
      value +=
          noise(recipe_.strata, voxels_[index]) *
          std::clamp((recipe_.strata_none - std::abs(value)) / (recipe_.strata_none - recipe_.strata_full), 0.0, 1.0);
      const double crisp = std::clamp(
          (recipe_.crisp_m.high - from_crisp[index]) / (recipe_.crisp_m.high - recipe_.crisp_m.low), 0.0, 1.0);
      value += (clamped(plain[index]) * recipe_.slope - value) * crisp;
    }
  }

  Whitebox whitebox_;
  Recipe recipe_;
  std::vector<VoxelIndex> voxels_;
  Values values_;
};

/// Plain Surface Nets: a cell's vertex is the mean of the crossings on its edges.
void expect_plain_nets(const BlockField& field, const VoxelIndex& block, const Mesh& mesh, double voxel_m) {
  ByBlock<std::vector<Vec3>> vertices_in;
  for (const Vec3 position : mesh.positions)
    vertices_in[VoxelIndex(glm::floor(position / voxel_m)) - block * block_side].push_back(position / voxel_m);
  double worst = 0;
  for (const auto& entry : vertices_in) {
    if (entry.second.size() > 1) continue;
    glm::dvec4 sum(0);
    for_each_between(entry.first, entry.first + 1, [&](const VoxelIndex& from) {
      for (const VoxelIndex& axis : {VoxelIndex(1, 0, 0), VoxelIndex(0, 1, 0), VoxelIndex(0, 0, 1)}) {
        if (glm::any(glm::greaterThan(from + axis, entry.first + 1))) continue;
        const double start = *field.at(from);
        const double end = *field.at(from + axis);
        if ((start < 0) != (end < 0))
          sum += glm::dvec4(Vec3(from + block * block_side) + Vec3(axis) * (start / (start - end)), 1);
      }
    });
    worst = std::max(worst, glm::distance(Vec3(sum) / sum.w, entry.second.front()));
  }
  EXPECT_LT(worst, 0.005);
}

void expect_like_dense(const Whitebox& whitebox) {
  const Island island = island_of(whitebox);
  const DenseField dense(whitebox);
  // The fast field is rounded to 16 bits at each step.
  const double slack = 0.004 * island.state().recipe.band;
  Occupancy occupancy(island);
  int wrong_side = 0;
  std::size_t crossed_edges = 0;
  for_each_between(dense.first, dense.last, [&](const VoxelIndex& voxel) {
    const bool is_inside = occupancy.contains(voxel);
    wrong_side += static_cast<int>(std::abs(dense.at(voxel)) > slack && is_inside != (dense.at(voxel) < 0));
    for (const VoxelIndex& axis : {VoxelIndex(1, 0, 0), VoxelIndex(0, 1, 0), VoxelIndex(0, 0, 1)})
      crossed_edges += static_cast<int>(is_inside != occupancy.contains(voxel + axis));
  });
  EXPECT_EQ(wrong_side, 0);
  EXPECT_EQ(island.mesh().triangle_count(), 2 * crossed_edges);
  EXPECT_EQ(manifold_fault(island.mesh()), "");

  const Samples& samples = island.state().samples;
  const Recipe& recipe = island.state().recipe;
  double worst = 0;
  for (const auto& entry : island.state().blocks) {
    const BlockField field =
        make_field(blur_block(samples, recipe, entry.first, nullptr, {}), samples, recipe, entry.first);
    expect_plain_nets(field, entry.first, entry.second->mesh, whitebox.voxel_m);
    for_each_between(VoxelIndex(-apron), VoxelIndex(block_side + apron - 1), [&](const VoxelIndex& within) {
      const double plain = dense.at(entry.first * block_side + within);
      if (std::abs(plain) < recipe.strata_full) worst = std::max(worst, std::abs(*field.at(within) - plain));
    });
  }
  EXPECT_LT(worst, slack);
}

void expect_same(const Mesh& a, const Mesh& b) {
  EXPECT_TRUE(a.positions == b.positions && a.normals == b.normals && a.indices == b.indices);
}

TEST(Island, EqualsTheDenseVersion) {
  for_all(25, [](Random& random) { expect_like_dense(random_whitebox(random)); });
}

TEST(Island, EqualsTheDenseVersionOnASharedWhitebox) {
  if (!has_shared()) GTEST_SKIP();
  expect_like_dense(shared_whitebox("chiselled"));
}

/// The last shape stays, so that something is left.
void edit_at_random(Whitebox& whitebox, Random& random) {
  const auto at = whitebox.shapes.begin() + random.below(static_cast<int>(whitebox.shapes.size()));
  const int kind = at + 1 == whitebox.shapes.end() ? random.below(2) : random.below(6);
  if (kind == 0) whitebox.shapes.insert(at, random_shape(random));
  if (kind == 1) at->transform.origin.x += random.between(-1, 1) * (random.chance(0.3) ? 20 : 1);
  if (kind == 2) whitebox.shapes.erase(at);
  if (kind == 3) at->operation = static_cast<Operation>(random.below(3));
  if (kind == 4) at->crisp = !at->crisp;
  if (kind == 5) (random.chance(0.5) ? whitebox.rounding_m : whitebox.strata.amplitude_m) += 0.05;
}

TEST(Island, AnEditedIslandEqualsAFreshOne) {
  for_all(12, [](Random& random) {
    Whitebox whitebox = random_whitebox(random);
    whitebox.voxel_m /= 2;
    Island island = island_of(whitebox);
    for (int edit = 0; edit < 6; ++edit) {
      edit_at_random(whitebox, random);
      island = island_of(whitebox, 1 + random.below(3), &island);
      expect_same(island.mesh(), island_of(whitebox).mesh());
    }
  });
}

TEST(Island, AnEditMeshesOnlyTheBlocksNearIt) {
  Whitebox whitebox{.shapes = {{.size = {100, 4, 100}}, {.transform = {.origin = {4, 2.5, 4}}, .size = Vec3(2)}}};
  const Island first = island_of(whitebox);
  EXPECT_GT(first.blocks_meshed(), 300);
  EXPECT_EQ(island_of(whitebox, 1, &first).blocks_meshed(), 0);
  whitebox.shapes[1].transform.origin.x += 0.2;
  EXPECT_THAT(island_of(whitebox, 1, &first).blocks_meshed(), testing::AllOf(testing::Gt(0), testing::Le(4)));
}

// Pieces are scattered on this mesh, so a change of this hash changes saved games.
TEST(Island, HasTheSameBitsAtEverySimdWidthAndInEveryRelease) {
  on_every_processor([](unsigned threads) {
    Random random(5);
    Fingerprint print;
    for (int count = 0; count < 8; ++count) {
      Whitebox whitebox = random_whitebox(random);
      const Island island = island_of(count == 0 ? Whitebox{.shapes = whitebox.shapes} : whitebox, threads);
      for (const std::uint32_t index : island.mesh().indices) {
        const glm::vec3& at = island.mesh().positions[index];
        print.add(at.x, at.y, at.z, island.mesh().normals[index].y);
      }
    }
    EXPECT_EQ(print.value(), 3847536116365731840U);
  });
}

}  // namespace
}  // namespace underfoot::test
