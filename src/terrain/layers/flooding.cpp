// From each sample that water can flow into, a search always takes the lowest way on, until it finds a way out. The
// highest point of that way is the level of the pool. So the result does not depend on which blocks are searched, or in
// what order, and the work follows the flooded area.
#include "terrain/layers/flooding.hpp"

#include <queue>
#include <tuple>
#include <utility>

#include "underfoot/base/parallel.hpp"

namespace underfoot {
namespace {

using glm::ivec2;
using Sample = ShapedSamples::Sample;

/// To the samples that share a triangle with one.
constexpr std::array<std::array<int, 2>, 6> steps{{{-1, 0}, {1, 0}, {0, -1}, {0, 1}, {1, -1}, {-1, 1}}};

class Flooder {
 public:
  Flooder(ShapedSamples& ground, std::size_t most_samples) : ground_(ground), samples_left_(most_samples) {}

  void add_inlets(const Cell& place) {
    const CellBlock round = ground_.blocks_of(ground_.samples_of(place).grown(1));
    bool has_water = false;
    for (std::size_t index = 0; index < round.count(); ++index)
      has_water = has_water || ground_.block(round[index]).has_water;
    const CellBlock own = has_water ? ground_.samples_of(place) : CellBlock();
    for (std::size_t index = 0; index < own.count(); ++index) {
      const ivec2 at(own[index].column, own[index].row);
      const Sample sample = ground_.at(at);
      if (sample.is_held() || !sample.is_reshaped) continue;
      bool is_inlet = sample.has_sunk;
      for_each_neighbour(
          at, [&](const ivec2& other) { is_inlet = is_inlet || ground_.at(other).level_m > sample.height_m; });
      if (is_inlet && !std::isnan(sample.height_m)) inlets_.emplace_back(sample.height_m, at.y, at.x);
    }
  }

  std::optional<std::map<Cell, BlockFlood>> run() {
    // With the lowest first, a search may end at any sample that an earlier one has settled.
    std::ranges::sort(inlets_);
    std::map<Cell, BlockFlood> floods;
    for (const auto& [height_m, row, column] : inlets_) {
      const ivec2 at(column, row);
      if (mark_of(at).settled_by == 0 && !search(at, height_m)) return std::nullopt;
      const Search& found = searches_[mark_of(at).settled_by - 1];
      BlockFlood& flood = floods[ShapedSamples::block_of(at)];
      flood.looked_at.include(found.looked_at);
      if (found.pool && std::ranges::count(flood.pools, found.pool) == 0) flood.pools.push_back(found.pool);
    }
    return floods;
  }

 private:
  struct Search {
    float spill_m = 0;
    Rect looked_at;
    std::shared_ptr<const FloodPool> pool;
  };
  /// Each is one more than the index of a search.
  struct Mark {
    std::uint32_t queued_by = 0;
    std::uint32_t settled_by = 0;
  };
  /// The highest point on the way to it, whether it is no way out, its own height, and where it is.
  using Entry = std::tuple<float, bool, float, int, int>;

  template <typename Visit>
  void for_each_neighbour(const ivec2& at, const Visit& visit) {
    for (const auto& [right, down] : steps) {
      if (ground_.all_samples().contains({at.x + right, at.y + down})) visit(at + ivec2(right, down));
    }
  }

  Mark& mark_of(const ivec2& at) {
    std::vector<Mark>& marks = marks_[ShapedSamples::block_of(at)];
    marks.resize(ShapedSamples::Mask().size());
    return marks[ShapedSamples::bit_of(at)];
  }

  [[nodiscard]] bool is_at_edge(const ivec2& at) const {
    return !ground_.all_samples().grown(-1).contains({at.x, at.y});
  }

  Entry entry_for(const ivec2& at, float way_m, Search& search) {
    const Sample sample = ground_.at(at);
    if (const std::uint32_t earlier = mark_of(at).settled_by; earlier != 0) {
      search.looked_at.include(searches_[earlier - 1].looked_at);
      return {std::max({way_m, sample.height_m, searches_[earlier - 1].spill_m}), false, 0, at.y, at.x};
    }
    const float own_m = sample.is_held() ? sample.level_m : sample.height_m;
    return {std::max(way_m, own_m), !sample.is_held() && sample.is_reshaped && !is_at_edge(at), own_m, at.y, at.x};
  }

  /// Returns false if it has looked at too many samples.
  bool search(const ivec2& inlet, float height_m) {
    throw_if_job_cancelled();
    const auto number = static_cast<std::uint32_t>(searches_.size() + 1);
    Search own{height_m};
    std::priority_queue<Entry, std::vector<Entry>, std::greater<>> open;
    std::vector<std::pair<float, ivec2>> passed;
    mark_of(inlet).queued_by = number;
    for (open.push(entry_for(inlet, height_m, own)); !open.empty();) {
      if (samples_left_-- == 0) return false;
      const auto [way_m, leads_on, own_m, row, column] = open.top();
      open.pop();
      own.spill_m = way_m;
      own.looked_at.include(Rect::around({column, row}, 1));
      if (!leads_on) break;
      passed.emplace_back(way_m, ivec2(column, row));
      for_each_neighbour(passed.back().second, [&](const ivec2& next) {
        const Sample sample = ground_.at(next);
        if (std::exchange(mark_of(next).queued_by, number) != number &&
            (sample.is_held() || !std::isnan(sample.height_m)))
          open.push(entry_for(next, passed.back().first, own));
      });
    }
    const bool holds_water = own.spill_m > height_m;
    const auto pool = holds_water ? std::make_shared<FloodPool>(FloodPool{own.spill_m}) : nullptr;
    mark_of(inlet).settled_by = number;
    for (const auto& [way_m, at] : passed) {
      if (holds_water && way_m >= own.spill_m) break;
      mark_of(at).settled_by = number;
      if (pool) pool->samples[ShapedSamples::block_of(at)].set(ShapedSamples::bit_of(at));
    }
    own.pool = pool;
    searches_.push_back(std::move(own));
    return true;
  }

  ShapedSamples& ground_;
  std::size_t samples_left_;
  /// Each one's height, row and column.
  std::vector<std::tuple<float, int, int>> inlets_;
  std::vector<Search> searches_;
  std::map<Cell, std::vector<Mark>> marks_;
};

}  // namespace

std::optional<std::map<Cell, BlockFlood>> find_floods(ShapedSamples& ground, std::span<const Cell> blocks,
                                                      std::size_t most_samples) {
  Flooder flooder(ground, most_samples);
  for (const Cell& block : blocks) flooder.add_inlets(block);
  return flooder.run();
}

}  // namespace underfoot
