// Priority-Flood (Barnes, Lehman and Mulla, 2014), run on catchments in place of samples, as in Cordonnier, Bovy and
// Braun (2019). Each sample first runs downhill to a pit or off the map. Only the passes between those catchments go
// through the queue, and there are far fewer of them than samples.
#include "terrain/drainage.hpp"

#include <queue>
#include <utility>

#include "base/hash.hpp"
#include "terrain/neighbours.hpp"
#include "underfoot/base/math.hpp"

#include "underfoot/base/parallel.hpp"

namespace underfoot {
namespace {

/// The catchment of all that leaves the map without crossing a pass.
constexpr std::uint32_t outside = 0;
constexpr std::uint32_t unknown = ~0U;

/// Breaks ties. No two cells share a rank, and ranks follow no line, so neither does water on a flat.
std::uint32_t rank_of(std::uint32_t cell) {
  cell = (cell ^ (cell >> 16U)) * 0x7feb352dU;
  cell = (cell ^ (cell >> 15U)) * 0x846ca68bU;
  return cell ^ (cell >> 16U);
}

/// For a sample with nothing lower along the axes. Itself if it is a pit.
std::uint32_t last_way_down(const Grid<float>& heights, std::uint32_t cell) {
  std::uint32_t best = cell;
  for (const std::ptrdiff_t step : neighbour_steps(heights.columns)) {
    const auto other = static_cast<std::uint32_t>(cell + step);
    const float rise = heights.values[other] - heights.values[best];
    if (rise < 0 || (rise == 0 && rank_of(other) < rank_of(best))) best = other;
  }
  return best;
}

struct Catchments {
  std::vector<std::uint32_t> of_cell;
  std::uint32_t count = 1;
};

/// Each lower neighbour is as likely as it is lower. On average water then follows the true gradient, and streams
/// wander into one another, where the steepest of a few directions would rule parallel lines.
Catchments point_downhill(const Grid<float>& heights, std::uint32_t random, std::vector<std::uint32_t>& receivers) {
  const auto columns = static_cast<std::uint32_t>(heights.columns);
  const auto size = static_cast<std::uint32_t>(heights.values.size());
  Catchments catchments{std::vector<std::uint32_t>(size, outside)};
  receivers.resize(size);
  for (std::uint32_t first = 0; first < size; first += columns) {
    throw_if_job_cancelled();
    for (std::uint32_t cell = first; cell < first + columns; ++cell) receivers[cell] = cell;
    if (first == 0 || first + columns == size) continue;
    const float* row = &heights.values[first];
    const float* above = row - columns;
    const float* below = row + columns;
    for (std::size_t column = 1; column + 1 < columns; ++column) {
      const auto cell = static_cast<std::uint32_t>(first + column);
      const auto drop_to = [&](float other) { return row[column] - other + std::abs(row[column] - other); };
      const float left = drop_to(row[column - 1]);
      const float right = left + drop_to(row[column + 1]);
      const float up = right + drop_to(above[column]);
      const float all = up + drop_to(below[column]);
      const float drawn = static_cast<float>(static_cast<int>(rank_of(cell + random) >> 9U)) * 0x1p-23F * all;
      const std::uint32_t step = ~0U + 2 * static_cast<std::uint32_t>(drawn >= left) -
                                 (columns + 1) * static_cast<std::uint32_t>(drawn >= right) +
                                 2 * columns * static_cast<std::uint32_t>(drawn >= up);
      const auto is_inland = static_cast<std::uint32_t>(!std::isnan(all + above[column + 1] + below[column - 1]));
      receivers[cell] = cell + step * (is_inland & static_cast<std::uint32_t>(drawn < all));
      catchments.of_cell[cell] = unknown * is_inland;
    }
    for (std::uint32_t cell = first; cell < first + columns; ++cell) {
      if (receivers[cell] != cell || catchments.of_cell[cell] == outside) continue;
      receivers[cell] = last_way_down(heights, cell);
      if (receivers[cell] == cell) catchments.of_cell[cell] = catchments.count++;
    }
  }
  return catchments;
}

void follow_downhill(const std::vector<std::uint32_t>& receivers, std::vector<std::uint32_t>& labels) {
  throw_if_job_cancelled();
  for (std::uint32_t cell = 0; cell < labels.size(); ++cell) {
    std::uint32_t end = receivers[cell];
    if (labels[end] == unknown) {
      while (labels[end] == unknown) end = receivers[end];
      for (std::uint32_t at = receivers[cell]; at != end; at = receivers[at]) labels[at] = labels[end];
    }
    labels[cell] = labels[end];
  }
}

/// Two neighbouring samples in different catchments.
struct Pass {
  float height = 0;
  std::array<std::uint32_t, 2> cells;
  std::array<std::uint32_t, 2> catchments;

  /// Orders passes by height, and then by cell.
  [[nodiscard]] std::uint64_t key() const {
    const auto bits = std::bit_cast<std::uint32_t>(height + 0.0F);
    return static_cast<std::uint64_t>((bits >> 31U) != 0 ? ~bits : bits | 1U << 31U) << 32U | rank_of(cells[0]);
  }
};

/// The lowest pass between each two catchments that touch, and a few higher ones.
std::vector<Pass> find_passes(const Grid<float>& heights, const std::vector<std::uint32_t>& labels) {
  throw_if_job_cancelled();
  std::vector<Pass> passes(1, {0, {}, {outside, outside}});
  std::vector<std::uint32_t> recent(1U << 13U);
  const auto note = [&](std::uint32_t cell, std::uint32_t other) {
    if (labels[cell] == labels[other]) return;
    if (labels[cell] > labels[other]) std::swap(cell, other);
    const Pass pass{
        std::max(heights.values[cell], heights.values[other]), {cell, other}, {labels[cell], labels[other]}};
    std::uint32_t& slot = recent[(labels[cell] * 0x9e3779b1U + labels[other] * 0x85ebca6bU) >> 19U];
    Pass& known = passes[slot];
    if (known.catchments[0] != pass.catchments[0] || known.catchments[1] != pass.catchments[1]) {
      slot = static_cast<std::uint32_t>(passes.size());
      passes.push_back(pass);
    } else if (pass.height < known.height || (pass.height == known.height && pass.key() < known.key())) {
      known = pass;
    }
  };
  // The first and last columns are all outside, so a step that wraps round finds nothing.
  const auto columns = static_cast<std::uint32_t>(heights.columns);
  for (std::uint32_t cell = 0; cell + columns < labels.size(); ++cell) {
    const std::uint32_t own = labels[cell];
    if (((own ^ labels[cell + 1]) | (own ^ labels[cell + columns]) | (own ^ labels[cell + columns - 1])) == 0) continue;
    note(cell, cell + 1);
    note(cell, cell + columns);
    note(cell, cell + columns - 1);
  }
  return passes;
}

/// Turns the way from `cell` down to its pit round, so that the pit drains over the pass to `beyond`.
void drain_over(std::uint32_t cell, std::uint32_t beyond, std::vector<std::uint32_t>& receivers) {
  while (cell != beyond) beyond = std::exchange(cell, std::exchange(receivers[cell], beyond));
}

/// The level at which each catchment spills.
std::vector<float> flood(const std::vector<Pass>& passes, std::uint32_t count, std::vector<std::uint32_t>& receivers) {
  throw_if_job_cancelled();
  // A way is a pass taken in one direction: twice its index, plus the side that it leads to.
  std::vector<std::uint32_t> firsts(count + 2);
  for (const Pass& pass : passes) {
    for (const std::uint32_t catchment : pass.catchments) ++firsts[catchment + 2];
  }
  for (std::size_t index = 2; index < firsts.size(); ++index) firsts[index] += firsts[index - 1];
  std::vector<std::uint32_t> ways(2 * passes.size());
  for (std::uint32_t way = 0; way < ways.size(); ++way)
    ways[firsts[passes[way / 2].catchments[1 - way % 2] + 1]++] = way;

  using Entry = std::pair<std::uint64_t, std::uint32_t>;
  std::priority_queue<Entry, std::vector<Entry>, std::greater<>> queue;
  // The key of the best way into each catchment so far, and 0 once it is flooded.
  std::vector<std::uint64_t> best(count, ~0ULL);
  std::vector<float> levels(count, -std::numeric_limits<float>::infinity());
  const auto enter = [&](std::uint32_t catchment) {
    best[catchment] = 0;
    for (std::uint32_t index = firsts[catchment]; index < firsts[catchment + 1]; ++index) {
      const Pass& pass = passes[ways[index] / 2];
      std::uint64_t& known = best[pass.catchments[ways[index] % 2]];
      if (pass.key() < known) queue.emplace(known = pass.key(), ways[index]);
    }
  };
  for (enter(outside); !queue.empty();) {
    const Pass& pass = passes[queue.top().second / 2];
    const std::uint32_t side = queue.top().second % 2;
    queue.pop();
    if (best[pass.catchments[side]] == 0) continue;
    levels[pass.catchments[side]] = std::max(levels[pass.catchments[1 - side]], pass.height);
    drain_over(pass.cells[side], pass.cells[1 - side], receivers);
    enter(pass.catchments[side]);
  }
  return levels;
}

}  // namespace

Drainage drain(const Grid<float>& heights_m, std::uint64_t seed) {
  Drainage drainage{heights_m};
  Catchments catchments = point_downhill(heights_m, static_cast<std::uint32_t>(hash(seed, 0)), drainage.receivers);
  follow_downhill(drainage.receivers, catchments.of_cell);
  const std::vector<float> levels =
      flood(find_passes(heights_m, catchments.of_cell), catchments.count, drainage.receivers);
  std::vector<float>& filled = drainage.filled_m.values;
  for (std::size_t cell = 0; cell < filled.size(); ++cell) {
    filled[cell] = std::max(filled[cell], levels[catchments.of_cell[cell]]);
  }
  return drainage;
}

Flow accumulate_flow(const std::vector<std::uint32_t>& receivers) {
  throw_if_job_cancelled();
  constexpr std::uint8_t listed = 255;
  Flow flow{{}, std::vector<std::uint32_t>(receivers.size(), 1)};
  flow.upstream_first.reserve(receivers.size());
  std::vector<std::uint8_t> waiting(receivers.size());
  for (std::uint32_t cell = 0; cell < receivers.size(); ++cell) {
    if (receivers[cell] != cell) ++waiting[receivers[cell]];
  }
  for (std::uint32_t start = 0; start < receivers.size(); ++start) {
    for (std::uint32_t cell = start; waiting[cell] == 0; cell = receivers[cell]) {
      flow.upstream_first.push_back(cell);
      waiting[cell] = listed;
      if (receivers[cell] == cell) break;
      flow.catchments[receivers[cell]] += flow.catchments[cell];
      --waiting[receivers[cell]];
    }
  }
  return flow;
}

}  // namespace underfoot
