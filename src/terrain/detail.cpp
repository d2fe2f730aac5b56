#include "terrain/detail.hpp"

#include <algorithm>
#include <bit>
#include <numeric>
#include <set>

#include "terrain/chunk_mesh.hpp"
#include "terrain/water_mesh.hpp"

namespace underfoot {
namespace {

constexpr double horizon_m = 20'000;

int lod_of(const GroundChunk& chunk) { return std::countr_zero(static_cast<unsigned>(chunk.stride)); }

/// Walks down the quadtree with the viewers that are near enough to matter, so that its time is linear in viewers.
struct Chooser {
  const Heightfield& field;
  const ChunkErrors& errors;
  const DetailSettings& settings;
  std::set<GroundChunk> chosen{};

  void cover(int stride, bool is_water, std::span<const Vec3> viewers) {
    const int side = GroundChunk{0, 0, stride, is_water}.side();
    for (int row = 0; row + 1 < field.samples().y; row += side) {
      for (int column = 0; column + 1 < field.samples().x; column += side)
        add({column, row, stride, is_water}, viewers);
    }
  }

  void add(const GroundChunk& chunk, std::span<const Vec3> viewers) {
    if (chunk.column + 1 >= field.samples().x || chunk.row + 1 >= field.samples().y) return;
    const Vec2 corner = field.position({chunk.column, chunk.row});
    const Vec2 size = static_cast<double>(chunk.side()) / field.samples_per_m();
    const ChunkErrors::Chunk measured =
        chunk.is_water ? ChunkErrors::Chunk{0, -1e7F, 1e7F}
                       : errors.lods[lod_of(chunk)].at(chunk.column / chunk.side(), chunk.row / chunk.side());
    const Box box{{corner.x, measured.low_m, corner.y}, {corner.x + size.x, measured.high_m, corner.y + size.y}};
    // Colours are kept at vertices, so even flat ground needs more of them nearby.
    const double reach_m = std::max({settings.exact_within_m, measured.error_m / settings.error_per_m, size.x, size.y});
    std::vector<Vec3> near;
    for (const Vec3& viewer : viewers) {
      if (glm::length(viewer - glm::clamp(viewer, box.min, box.max)) < reach_m) near.push_back(viewer);
    }
    if (chunk.stride == 1 || measured.low_m > measured.high_m || (near.empty() && !std::isinf(reach_m))) {
      chosen.insert(chunk);
      return;
    }
    const int half = chunk.side() / 2;
    for (int part = 0; part < 4; ++part)
      add({chunk.column + part % 2 * half, chunk.row + part / 2 * half, chunk.stride / 2, chunk.is_water}, near);
  }

  /// Of the chosen chunk of ground that holds the sample, if that is coarser than `least`.
  [[nodiscard]] int stride_at(int column, int row, int least) const {
    for (int stride = 2 * least; column >= 0 && row >= 0 && stride < 1 << errors.lods.size(); stride *= 2) {
      const int side = chunk_squares * stride;
      if (chosen.contains({column / side * side, row / side * side, stride})) return stride;
    }
    return least;
  }
};

bool is_sea_all_round(const Ground& ground, double sea_level_m) {
  const Heightfield& field = *ground.heightfield();
  const glm::ivec2 last = field.samples() - 1;
  const auto is_under = [&](const glm::ivec2& low, const glm::ivec2& high) {
    const HeightPatch edge = field.read(low, high, field.is_whole() ? 0 : Heightfield::lod_count - 1);
    return std::ranges::none_of(edge.heights_m.values, [&](float height) { return height >= sea_level_m; });
  };
  return is_under({0, 0}, {last.x, 0}) && is_under({0, 0}, {0, last.y}) && is_under({last.x, 0}, last) &&
         is_under({0, last.y}, last);
}

}  // namespace

std::vector<GroundChunk> choose_chunks(const Ground& ground, const ChunkErrors& errors, std::span<const Vec3> viewers,
                                       const DetailSettings& settings) {
  Chooser chooser{*ground.heightfield(), errors, settings};
  chooser.cover(1 << (errors.lods.size() - 1), false, viewers);
  if (ground.water()) chooser.cover(1 << (Heightfield::lod_count - 1), true, viewers);
  std::vector<GroundChunk> chunks(chooser.chosen.begin(), chooser.chosen.end());
  for (GroundChunk& chunk : chunks) {
    if (chunk.is_water) continue;
    const auto beside = [&](int right, int down) {
      return chooser.stride_at(chunk.column + right, chunk.row + down, chunk.stride);
    };
    chunk.edge_strides = {beside(-1, 0), beside(chunk.side(), 0), beside(0, -1), beside(0, chunk.side())};
  }
  return chunks;
}

Rect bounds_of(const GroundChunk& chunk, const Heightfield& field) {
  const glm::ivec2 first(chunk.column, chunk.row);
  return {field.position(first - 2 * chunk.stride), field.position(first + chunk.side() + 2 * chunk.stride)};
}

Vec2 origin_of(const GroundChunk& chunk, const Heightfield& field) {
  return field.position(glm::ivec2(chunk.column, chunk.row) / 1024 * 1024);
}

Mesh draw_chunk(const GroundChunk& chunk, const Ground& ground, const Biomes& biomes) {
  const Heightfield& field = *ground.heightfield();
  const Vec2 origin = origin_of(chunk, field);
  if (chunk.is_water) {
    const glm::ivec2 first(chunk.column, chunk.row);
    const glm::ivec2 last = glm::min(first + chunk.side(), field.samples() - 1);
    return water_mesh(field, *ground.water(), first, last, lod_of(chunk), origin);
  }
  const std::vector<int> columns = chunk_samples(chunk.column, chunk.stride, field.samples().x);
  const std::vector<int> rows = chunk_samples(chunk.row, chunk.stride, field.samples().y);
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
  const GroundLooks looks{&field, ground.water().get(), &biomes};
  return with_grid_triangles(grid_vertices(looks, columns, rows, std::max(lod_of(chunk) - 1, 0), origin), width, moved);
}

Mesh draw_open_sea(const Ground& ground) {
  const std::optional<double> level_m = ground.water() ? ground.water()->sea_level_m : std::nullopt;
  if (!level_m || !is_sea_all_round(ground, *level_m)) return {};
  const Rect map{Vec2(0), ground.surface()->bounds().size()};
  Mesh mesh;
  for (const Rect& rect : {map, map.grown(horizon_m)}) {
    for (const Vec2& corner : {rect.min, Vec2(rect.min.x, rect.max.y), rect.max, Vec2(rect.max.x, rect.min.y)})
      mesh.positions.emplace_back(corner.x, *level_m, corner.y);
  }
  mesh.normals.resize(mesh.positions.size(), {0, 1, 0});
  for (std::uint32_t side = 0; side < 4; ++side) {
    const std::uint32_t next = (side + 1) % 4;
    mesh.indices.insert(mesh.indices.end(), {side, side + 4, next + 4, side, next + 4, next});
  }
  return mesh;
}

}  // namespace underfoot
