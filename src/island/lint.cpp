#include "island/lint.hpp"

#include "island/island_state.hpp"
#include "island/point_list.hpp"
#include "underfoot/base/parallel.hpp"

namespace underfoot {
namespace {

constexpr int most_samples_across = 20;

enum class Verdict : std::uint8_t { shows, changes_nothing, vanishes };

/// Compares the whitebox with and without the shape, on voxels spread over all that it can change.
Verdict judge(const Island& island, const ShapeTree::Node& node) {
  const ShapeTree& tree = island.state().tree;
  const double voxel_m = island.whitebox().voxel_m;
  if (node.influence.is_empty()) return Verdict::changes_nothing;
  const VoxelIndex first = glm::floor(node.influence.min / voxel_m);
  const VoxelIndex across = VoxelIndex(glm::ceil(node.influence.max / voxel_m)) - first;
  const VoxelIndex stride = across / most_samples_across + 1;
  std::vector<Vec3> samples;
  for_each_between(VoxelIndex(0), (across + stride - 1) / stride,
                   [&](const VoxelIndex& at) { samples.push_back(Vec3(first + at * stride) * voxel_m); });
  const double gap_m = glm::length(Vec3(stride)) * voxel_m / 2;

  const PointList list(samples);
  const auto distances_by = [&](const Formula& formula) {
    std::vector<float> distances = list.make_distances();
    evaluate(prune_to(formula, tree.primitives, node.influence.grown(3 * gap_m)), tree.primitives, list.points(),
             distances);
    return distances;
  };
  Formula others = tree.formula;
  others.erase(others.begin() + static_cast<std::ptrdiff_t>(node.first_term),
               others.begin() + static_cast<std::ptrdiff_t>(node.end_term));
  const std::vector<float> with = distances_by(tree.formula);
  const std::vector<float> without = distances_by(others);

  Occupancy occupancy(island);
  const auto epsilon = static_cast<float>(voxel_m / 100);
  bool moves_surface = false;
  int turned = 0;
  int kept = 0;
  bool has_voxels = false;
  for (std::size_t at = 0; at < samples.size(); ++at) {
    if (std::abs(with[at] - without[at]) < epsilon) continue;
    const bool turns = (with[at] < epsilon) != (without[at] < epsilon);
    moves_surface = moves_surface || turns || std::abs(with[at]) < gap_m;
    turned += static_cast<int>(turns);
    kept += static_cast<int>(turns && occupancy.contains(samples[at]) == (with[at] < epsilon));
    has_voxels = has_voxels || (with[at] < without[at] && occupancy.contains(samples[at]));
  }
  if (!moves_surface) return Verdict::changes_nothing;
  if (turned > 0) return kept * 4 < turned ? Verdict::vanishes : Verdict::shows;
  // A sheet can lie between the voxels, and turn none.
  const Vec3 size = node.bounds.size();
  const bool is_lost_sheet =
      node.operation == Operation::unite && std::min({size.x, size.y, size.z}) < voxel_m && !has_voxels;
  return is_lost_sheet ? Verdict::vanishes : Verdict::shows;
}

}  // namespace

Warnings lint(const Island& island, unsigned threads, Progress& progress) {
  const std::vector<ShapeTree::Node>& nodes = island.state().tree.nodes;
  std::vector<Verdict> verdicts(nodes.size());
  progress.begin("checking shapes", nodes.size());
  parallel_for(nodes.size(), threads, [&](std::size_t index) {
    verdicts[index] = judge(island, nodes[index]);
    progress.step();
  });
  Warnings warnings;
  // A shape's children are not told of again.
  std::size_t told_until = 0;
  for (std::size_t index = 0; index < nodes.size(); ++index) {
    if (verdicts[index] == Verdict::shows || nodes[index].first_term < told_until) continue;
    told_until = nodes[index].end_term;
    if (verdicts[index] == Verdict::changes_nothing) {
      warnings.push_back({"", nodes[index].place, "the shape changes nothing", "move it, reorder it or delete it"});
    } else {
      warnings.push_back({"", nodes[index].place, "the shape vanishes, or most of it does",
                          "thicken it, or lower voxel_m or the blur"});
    }
  }
  return warnings;
}

}  // namespace underfoot
