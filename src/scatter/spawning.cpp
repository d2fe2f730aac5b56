// Tries take their turns one after another, as they would on a finite map, so what one leaves free the next can have.
// To bound what a try depends on, the ground is cut into plots of four kinds, like the squares of two chessboards.
// A plot's tries come after those of each neighbour of an earlier kind, and after all those of the earlier layers.
#include "scatter/spawning.hpp"

#include <map>

#include "base/hash.hpp"
#include "geometry/rect_tree.hpp"
#include "scatter/cluster.hpp"
#include "scatter/thinning.hpp"

namespace underfoot {
namespace {

constexpr std::size_t last_layer = 2;

std::int64_t kind_of(const Cell& plot) { return (plot.column & 1) + 2 * (plot.row & 1); }

bool has_class(const Rule& rule, const RuleSpawner& spawner, std::optional<std::size_t> piece_class) {
  return !piece_class || std::ranges::any_of(spawner.pieces, [&](std::uint32_t piece) {
    return rule.pieces[piece].piece_class == *piece_class;
  });
}

/// The work for one region.
class Spawning {
 public:
  Spawning(const Rule& rule, const Rect& region, std::optional<std::size_t> piece_class)
      : rule_(rule), layers_(rule.spawning.layers), region_(region), piece_class_(piece_class) {}

  /// Calls `visit` with each spawn that is asked for.
  template <typename Visit>
  void run(const SolidsNear& solids, const Visit& visit) {
    std::array<CellBlock, 3> asked;
    for (std::size_t layer = 0; layer < layers_.size(); ++layer) {
      const auto is_asked_for = [&](std::uint32_t index) {
        return has_class(rule_, rule_.spawning.spawners[index], piece_class_);
      };
      if (std::ranges::any_of(layers_[layer].spawners, is_asked_for)) asked[layer] = plots_reaching(layer, region_, 0);
      for (std::size_t index = 0; index < asked[layer].count(); ++index) plan(layer, asked[layer][index]);
    }
    if (order_.empty()) return;
    index_solids(solids(worked_.grown(0.01)));
    std::vector<Spawn> spawns;
    for (const auto& [layer, plot] : order_) {
      spawns.clear();
      work_out(layer, plot, spawns);
      if (layer != last_layer) keep(layer, plot, spawns);
      if (!asked[layer].contains(plot)) continue;
      for (const Spawn& spawn : spawns) {
        const bool is_of_class = !piece_class_ || spawn.placement.piece_class == *piece_class_;
        if (is_of_class && region_.contains(flatten(spawn.placement.at))) visit(spawn);
      }
    }
  }

 private:
  /// The plots whose members can stand within `margin_m` of `region`.
  [[nodiscard]] CellBlock plots_reaching(std::size_t layer, const Rect& region, double margin_m) const {
    if (layers_[layer].spawners.empty()) return {};
    const Rect tries = region.grown(layers_[layer].radius_m + margin_m).clipped(rule_.input.surface->bounds().grown(1));
    return CellBlock::covering(tries, layers_[layer].plot_m);
  }

  /// Where the plot's tries are made. In the last layer, only those that can reach the region.
  [[nodiscard]] Rect tries_of(std::size_t layer, const Cell& plot) const {
    const Rect bounds = plot.bounds(layers_[layer].plot_m);
    return layer == last_layer ? bounds.clipped(region_.grown(layers_[layer].radius_m)) : bounds;
  }

  /// Holds the fields, outlines and gaps of all its members.
  [[nodiscard]] Rect room_of(std::size_t layer, const Cell& plot) const {
    return tries_of(layer, plot).grown(layers_[layer].radius_m + layers_[layer].reach_m);
  }

  template <typename Visit>
  void for_each_earlier(std::size_t layer, const Cell& plot, const Visit& visit) const {
    for (std::size_t earlier = 0; earlier < layer; ++earlier) {
      const CellBlock plots = plots_reaching(earlier, room_of(layer, plot), layers_[earlier].reach_m);
      for (std::size_t index = 0; index < plots.count(); ++index) visit(earlier, plots[index]);
    }
    const CellBlock round = CellBlock{plot, 1, 1}.grown(1);
    for (std::size_t index = 0; index < round.count() && layer != last_layer; ++index) {
      if (kind_of(round[index]) < kind_of(plot)) visit(layer, round[index]);
    }
  }

  /// Lists the plot after all that it depends on.
  void plan(std::size_t layer, const Cell& plot) {
    if (layer != last_layer && !taken_[layer].try_emplace(plot).second) return;
    for_each_earlier(layer, plot, [&](std::size_t earlier, const Cell& other) { plan(earlier, other); });
    order_.emplace_back(layer, plot);
    worked_.include(room_of(layer, plot));
  }

  void index_solids(std::vector<Taken> solids) {
    std::vector<Rect> bounds;
    bounds.reserve(solids.size());
    for (const Taken& solid : solids) bounds.push_back(solid.outline.bounds().grown(solid.gap_m));
    solids_tree_ = RectTree(bounds);
    solids_ = std::move(solids);
  }

  void keep(std::size_t layer, const Cell& plot, std::span<const Spawn> spawns) {
    std::vector<Taken>& taken = taken_[layer].at(plot);
    taken.resize(spawns.size());
    std::ranges::transform(spawns, taken.begin(), &Spawn::taken);
  }

  void work_out(std::size_t layer, const Cell& plot, std::vector<Spawn>& spawns) {
    const Rect tries = tries_of(layer, plot);
    if (tries.empty()) return;
    plot_.reset(tries.grown(layers_[layer].radius_m), layers_[layer].reach_m);
    solids_tree_.for_each_touching(room_of(layer, plot),
                                   [&](std::size_t index) { plot_.take_outline(solids_[index]); });
    for_each_earlier(layer, plot, [&](std::size_t earlier, const Cell& other) {
      for (const Taken& taken : taken_[earlier].at(other)) {
        // After the first layer nothing has solids, so only solids' outlines matter.
        if (layer == 0 || taken.is_solid) plot_.take_outline(taken);
        plot_.take_fields(taken);
      }
    });
    for (const std::uint32_t index : layers_[layer].spawners) {
      const RuleSpawner& spawner = rule_.spawning.spawners[index];
      if (layer == last_layer && !has_class(rule_, spawner, piece_class_)) continue;
      const CellBlock sites = CellBlock::covering(tries.grown(0.001), spawner.spacing_m);
      for (Cell site = sites.first; site.row < sites.first.row + sites.rows; ++site.row) {
        for (site.column = sites.first.column; site.column < sites.first.column + sites.columns; ++site.column) {
          const Vec2 centre = try_point(spawner, site);
          if (tries.contains(centre)) try_cluster(rule_, index, site, centre, plot_, spawns);
        }
      }
    }
  }

  const Rule& rule_;
  const std::array<SpawnLayer, 3>& layers_;
  Rect region_;
  std::optional<std::size_t> piece_class_;
  std::vector<std::pair<std::size_t, Cell>> order_;
  Rect worked_;
  std::vector<Taken> solids_;
  RectTree solids_tree_;
  /// No plot needs to know of the last layer's.
  std::array<std::map<Cell, std::vector<Taken>>, last_layer> taken_;
  Plot plot_;
};

bool is_in_the_way(const Taken& spawn, std::span<const Taken> newcomers) {
  return std::ranges::any_of(newcomers, [&](const Taken& other) {
    return spawn.outline.gap_to(other.outline) < (spawn.is_solid ? std::max(spawn.gap_m, other.gap_m) : 0);
  });
}

/// Those of one class that its budget keeps. `region` must be whole blocks.
std::vector<Spawn> within_budget(const Rule& rule, const Rect& region, std::size_t piece_class,
                                 const BudgetBlocks& blocks, const SolidsNear& solids) {
  std::vector<Spawn> all;
  std::vector<Contender> contenders;
  Spawning(rule, region, piece_class).run(solids, [&](const Spawn& spawn) {
    const Placement& placement = spawn.placement;
    // Whole clusters go first, and then members from the last.
    const std::uint64_t random = hash(hash_text(rule.spawning.spawners[placement.spawner].seed, "budget"),
                                      placement.site.column, placement.site.row);
    contenders.push_back({flatten(placement.at), random << 10U | placement.copy, all.size()});
    all.push_back(spawn);
  });
  std::vector<bool> is_out(all.size());
  for (const std::size_t index : thinned_out(blocks, contenders)) is_out[index] = true;
  std::vector<Spawn> kept;
  for (std::size_t index = 0; index < all.size(); ++index) {
    if (!is_out[index]) kept.push_back(all[index]);
  }
  return kept;
}

}  // namespace

void spawn(const Rule& rule, const Rect& region, std::optional<std::size_t> piece_class, const SolidsNear& solids,
           std::span<const Taken> newcomers, std::vector<Placement>& placements) {
  const auto add = [&](const Spawn& spawn) {
    if (!is_in_the_way(spawn.taken, newcomers)) placements.push_back(spawn.placement);
  };
  double expected = 0;
  for (std::size_t index = 0; index < rule.classes.size(); ++index) {
    const RuleClass& own = rule.classes[index];
    if (!own.is_spawned() || piece_class.value_or(index) != index) continue;
    if (!own.budget) expected += own.most_spawned_per_m2() * region.size().x * region.size().y;
    if (!own.budget) continue;
    for (const Spawn& spawn : within_budget(rule, whole_blocks(*own.budget, region), index, *own.budget, solids)) {
      if (region.contains(flatten(spawn.placement.at))) add(spawn);
    }
  }
  if (expected == 0) return;
  placements.reserve(placements.size() + static_cast<std::size_t>(std::min(1.1 * expected, 1e5)));
  Spawning(rule, region, piece_class).run(solids, [&](const Spawn& spawn) {
    if (!rule.classes[spawn.placement.piece_class].budget) add(spawn);
  });
}

}  // namespace underfoot
