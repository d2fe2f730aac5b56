#include "terrain/chunk_errors.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <set>

#include "underfoot/base/cells.hpp"
#include "underfoot/base/parallel.hpp"

namespace underfoot {
namespace {

/// Up to a stride of one finest chunk, every chunk's corners are vertices of all its neighbours.
constexpr int most_lods = 7;
static_assert(most_lods - 1 == Heightfield::lod_count, "a chunk is measured against the samples of the next finer LOD");

/// How far the samples of half the stride are from the triangles of `stride`, in the square from `low` to `high`.
double error_in(const HeightPatch& heights, const glm::ivec2& low, const glm::ivec2& high, int stride) {
  const glm::ivec2 middle = glm::min(low + stride / 2, high);
  const std::array<float, 4> corners{heights.at(low), heights.at({high.x, low.y}), heights.at({low.x, high.y}),
                                     heights.at(high)};
  double error = 0;
  for (const glm::ivec2& at :
       {middle, glm::ivec2(middle.x, low.y), {low.x, middle.y}, {middle.x, high.y}, {high.x, middle.y}}) {
    const Vec2 t = Vec2(at - low) / Vec2(high - low);
    const double drawn =
        t.x + t.y <= 1 ? corners[0] + (corners[1] - corners[0]) * t.x + (corners[2] - corners[0]) * t.y
                       : corners[3] + (corners[2] - corners[3]) * (1 - t.x) + (corners[1] - corners[3]) * (1 - t.y);
    const float height = heights.at(at);
    // A hole keeps its exact outline.
    if (std::isnan(drawn) != std::isnan(height)) return infinity;
    error = std::max(error, std::abs(drawn - height));
  }
  return error;
}

/// The samples along one axis of a chunk that begins at `first`, in a heightfield of `count`.
std::vector<int> chunk_samples(int first, int stride, int count) {
  std::vector<int> samples;
  for (int sample = first; sample < count - 1 && samples.size() < chunk_squares; sample += stride)
    samples.push_back(sample);
  samples.push_back(std::min(samples.back() + stride, count - 1));
  return samples;
}

}  // namespace

ChunkErrors::ChunkErrors(const glm::ivec2& samples) {
  for (int lod = 0; lod < most_lods && (lod == 0 || lods.back().values.size() > 1); ++lod) {
    const glm::ivec2 counts = (samples - 2) / (chunk_squares << lod) + 1;
    lods.emplace_back(counts.x, counts.y);
  }
}

ChunkErrors::ChunkErrors(const Heightfield& field, unsigned threads, Progress& progress)
    : ChunkErrors(field.samples()) {
  // Those that share a tile are measured together, so that it is fetched once.
  constexpr int side = Heightfield::tile_squares / chunk_squares;
  std::vector<CellBlock> groups;
  std::size_t steps = 0;
  for (const Grid<Chunk>& grid : lods)
    steps +=
        groups.emplace_back(CellBlock{{}, (grid.columns + side - 1) / side, (grid.rows + side - 1) / side}).count();
  progress.begin("measuring the ground", steps);
  for (int lod = 0; lod < std::ssize(lods); ++lod) {
    parallel_for(groups[lod].count(), threads, [&](std::size_t index) {
      const Cell group = groups[lod][index];
      const CellBlock block = CellBlock{{group.column * side, group.row * side}, side, side}.clipped(
          {{}, lods[lod].columns, lods[lod].rows});
      for (std::size_t chunk = 0; chunk < block.count(); ++chunk)
        measure(field, lod, glm::ivec2(block[chunk].column, block[chunk].row));
      progress.step();
    });
  }
}

void ChunkErrors::measure_again(const Heightfield& field, std::span<const Rect> regions) {
  const Vec2 origin = field.bounds().min;
  for (int lod = 0; lod < std::ssize(lods); ++lod) {
    // By tile, so that each is fetched once.
    std::set<std::pair<Cell, Cell>> due;
    for (const Rect& region : regions) {
      if (!region.touches(field.bounds().grown(1))) continue;
      const Rect near = region.clipped(field.bounds().grown(1));
      const Rect in_samples{(near.min - origin) * field.samples_per_m(), (near.max - origin) * field.samples_per_m()};
      const CellBlock block = CellBlock::covering(in_samples.grown(1), chunk_squares << lod)
                                  .clipped({{}, lods[lod].columns, lods[lod].rows});
      for (std::size_t index = 0; index < block.count(); ++index)
        due.insert({{block[index].column / 4, block[index].row / 4}, block[index]});
    }
    for (const auto& [tile, chunk] : due) measure(field, lod, glm::ivec2(chunk.column, chunk.row));
  }
}

void ChunkErrors::measure(const Heightfield& field, int lod, const glm::ivec2& at) {
  const int stride = 1 << lod;
  const glm::ivec2 first = at * chunk_squares * stride;
  const HeightPatch heights = field.read(first, first + chunk_squares * stride, std::max(lod - 1, 0));
  Chunk& chunk = lods[lod].at(at.x, at.y) = {};
  const auto include = [&](float low, float high) {
    chunk.low_m = std::min(chunk.low_m, low);
    chunk.high_m = std::max(chunk.high_m, high);
  };
  if (lod == 0) {
    for (const float height : heights.heights_m.values) include(height, height);
    return;
  }
  const std::vector<int> columns = chunk_samples(first.x, stride, field.samples().x);
  const std::vector<int> rows = chunk_samples(first.y, stride, field.samples().y);
  double error_m = 0;
  for (std::size_t down = 1; down < rows.size(); ++down) {
    for (std::size_t right = 1; right < columns.size(); ++right) {
      error_m = std::max(error_m,
                         error_in(heights, {columns[right - 1], rows[down - 1]}, {columns[right], rows[down]}, stride));
    }
  }
  const Grid<Chunk>& finer = lods[lod - 1];
  for (int part = 0; part < 4; ++part) {
    const Chunk& own =
        finer.at(std::min(2 * at.x + part % 2, finer.columns - 1), std::min(2 * at.y + part / 2, finer.rows - 1));
    chunk.error_m = std::max(chunk.error_m, own.error_m);
    include(own.low_m, own.high_m);
  }
  chunk.error_m += static_cast<float>(error_m);
}

}  // namespace underfoot
