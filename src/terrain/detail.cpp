#include "terrain/detail.hpp"

#include <numeric>

#include "terrain/chunk_mesh.hpp"

namespace underfoot {
namespace {

constexpr int squares = GroundChunk::squares;
/// Up to a stride of one finest chunk, every chunk's corners are vertices of all its neighbours.
constexpr std::size_t level_count = 7;

std::vector<int> samples_from(int first, int stride, int count) {
  std::vector<int> samples;
  for (int sample = first; sample < count - 1 && samples.size() < squares; sample += stride) samples.push_back(sample);
  samples.push_back(std::min(samples.back() + stride, count - 1));
  return samples;
}

/// How far the samples of half the stride are from the triangles of `stride`, in the square from `low` to `high`.
double error_in(const Grid<float>& heights, const glm::ivec2& low, const glm::ivec2& high, int stride) {
  const glm::ivec2 middle = glm::min(low + stride / 2, high);
  const std::array<float, 4> corners{heights.at(low.x, low.y), heights.at(high.x, low.y), heights.at(low.x, high.y),
                                     heights.at(high.x, high.y)};
  double error = 0;
  for (const glm::ivec2& at :
       {middle, glm::ivec2(middle.x, low.y), {low.x, middle.y}, {middle.x, high.y}, {high.x, middle.y}}) {
    const Vec2 t = Vec2(at - low) / Vec2(high - low);
    const double drawn =
        t.x + t.y <= 1 ? corners[0] + (corners[1] - corners[0]) * t.x + (corners[2] - corners[0]) * t.y
                       : corners[3] + (corners[2] - corners[3]) * (1 - t.x) + (corners[1] - corners[3]) * (1 - t.y);
    const float height = heights.at(at.x, at.y);
    // A hole keeps its exact outline.
    if (std::isnan(drawn) != std::isnan(height)) return infinity;
    error = std::max(error, std::abs(drawn - height));
  }
  return error;
}

}  // namespace

GroundDetail::GroundDetail(Ground ground, Biomes biomes) : ground_(std::move(ground)), biomes_(std::move(biomes)) {
  const Grid<float>& heights = ground_.heightfield()->heights_m();
  for (std::size_t level = 0; level < level_count; ++level) {
    const int side = squares << level;
    const Grid<Square>& grid = levels_.emplace_back((heights.columns - 2) / side + 1, (heights.rows - 2) / side + 1);
    for (int row = 0; row < grid.rows; ++row) {
      for (int column = 0; column < grid.columns; ++column) measure(level, column, row);
    }
    if (grid.values.size() == 1) break;
  }
}

void GroundDetail::measure(std::size_t level, int column, int row) {
  const Grid<float>& heights = ground_.heightfield()->heights_m();
  const int stride = 1 << level;
  const std::vector<int> columns = samples_from(column * squares * stride, stride, heights.columns);
  const std::vector<int> rows = samples_from(row * squares * stride, stride, heights.rows);
  Square& square = levels_[level].at(column, row);
  const auto include = [&](double low, double high) {
    square.heights_m = {std::min(square.heights_m.low, low), std::max(square.heights_m.high, high)};
  };
  if (level == 0) {
    for (const int down : rows) {
      for (const int right : columns) include(heights.at(right, down), heights.at(right, down));
    }
    return;
  }
  for (std::size_t down = 1; down < rows.size(); ++down) {
    for (std::size_t right = 1; right < columns.size(); ++right) {
      square.error_m = std::max(square.error_m, error_in(heights, {columns[right - 1], rows[down - 1]},
                                                         {columns[right], rows[down]}, stride));
    }
  }
  const Grid<Square>& finer = levels_[level - 1];
  double inherited_m = 0;
  for (int part = 0; part < 4; ++part) {
    const Square& own =
        finer.at(std::min(2 * column + part % 2, finer.columns - 1), std::min(2 * row + part / 2, finer.rows - 1));
    inherited_m = std::max(inherited_m, own.error_m);
    include(own.heights_m.low, own.heights_m.high);
  }
  square.error_m += inherited_m;
}

bool GroundDetail::is_too_coarse(std::size_t level, int column, int row, std::span<const Vec3> viewers,
                                 const DetailSettings& settings) const {
  const Heightfield& field = *ground_.heightfield();
  const Square& square = levels_[level].at(column, row);
  if (level == 0 || square.heights_m.low > square.heights_m.high) return false;
  const Vec2 size = static_cast<double>(squares << level) / field.samples_per_m();
  const Vec2 corner = field.bounds().min + Vec2(column, row) * size;
  const Box box{{corner.x, square.heights_m.low, corner.y},
                {corner.x + size.x, square.heights_m.high, corner.y + size.y}};
  // Colours are kept at vertices, so even flat ground needs more of them nearby.
  const double reach_m = std::max({settings.exact_within_m, square.error_m / settings.error_per_m, size.x, size.y});
  return std::isinf(reach_m) || std::ranges::any_of(viewers, [&](const Vec3& viewer) {
           return glm::length(viewer - glm::clamp(viewer, box.min, box.max)) < reach_m;
         });
}

std::vector<GroundChunk> GroundDetail::choose(std::span<const Vec3> viewers, const DetailSettings& settings) const {
  // The level at which each finest chunk's ground is drawn.
  Grid<int> chosen(levels_[0].columns, levels_[0].rows, static_cast<int>(levels_.size()) - 1);
  std::vector<GroundChunk> chunks;
  for (int row = 0; row < chosen.rows; ++row) {
    for (int column = 0; column < chosen.columns; ++column) {
      int& level = chosen.at(column, row);
      while (is_too_coarse(level, column >> level, row >> level, viewers, settings)) --level;
      if (column % (1 << level) == 0 && row % (1 << level) == 0) {
        chunks.push_back({column * squares, row * squares, 1 << level});
      }
    }
  }
  for (GroundChunk& chunk : chunks) {
    const auto beside = [&](int right, int down) {
      const int column = std::clamp(chunk.column / squares + right, 0, chosen.columns - 1);
      return std::max(chunk.stride, 1 << chosen.at(column, std::clamp(chunk.row / squares + down, 0, chosen.rows - 1)));
    };
    chunk.edge_strides = {beside(-1, 0), beside(chunk.stride, 0), beside(0, -1), beside(0, chunk.stride)};
  }
  std::ranges::sort(chunks);
  return chunks;
}

Mesh GroundDetail::draw(const GroundChunk& chunk) const {
  const Heightfield& field = *ground_.heightfield();
  const std::vector<int> columns = samples_from(chunk.column, chunk.stride, field.heights_m().columns);
  const std::vector<int> rows = samples_from(chunk.row, chunk.stride, field.heights_m().rows);
  const auto width = static_cast<std::uint32_t>(columns.size());
  const auto depth = static_cast<std::uint32_t>(rows.size());
  std::vector<std::uint32_t> moved(static_cast<std::size_t>(width) * depth);
  std::iota(moved.begin(), moved.end(), 0);
  // A vertex that the neighbour lacks slides along the edge to one that it has: back on the near edges and on along the
  // far ones, which turns no triangle over at a corner.
  const auto slid = [&](std::uint32_t index, std::uint32_t count, std::size_t edge) {
    const auto step = static_cast<std::uint32_t>(chunk.edge_strides[edge] / chunk.stride);
    return std::min((index + (edge % 2 == 0 ? 0 : step - 1)) / step * step, count - 1);
  };
  for (std::uint32_t row = 1; row + 1 < depth; ++row) {
    const std::uint32_t first = row * width;
    moved[first] = slid(row, depth, 0) * width;
    moved[first + width - 1] = slid(row, depth, 1) * width + width - 1;
  }
  for (std::uint32_t column = 1; column + 1 < width; ++column) {
    moved[column] = slid(column, width, 2);
    moved[(depth - 1) * width + column] = (depth - 1) * width + slid(column, width, 3);
  }
  return with_grid_triangles(
      grid_vertices({&field, ground_.surface().get(), &biomes_}, columns, rows, field.bounds().min), width, moved);
}

}  // namespace underfoot
