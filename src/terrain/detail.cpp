#include "terrain/detail.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include "terrain/merged_mesh.hpp"
#include "terrain/water_mesh.hpp"
#include "underfoot/base/cells.hpp"

namespace underfoot {
namespace {

constexpr double horizon_m = 20'000;

/// The most of a chunk's error that may come from its stride. Merging squares has the rest.
constexpr double stride_share = 0.75;

double power_of_two_below(double value) { return std::ldexp(1.0, std::ilogb(std::clamp(value, 1.0, 65536.0))); }

/// Walks down the quadtree with the viewers that are near enough to matter, so that its time is linear in viewers.
struct Chooser {
  const Heightfield& field;
  const ChunkErrors& errors;
  const DetailSettings& settings;
  std::vector<GroundChunk> chosen{};
  /// The column, row and side of each chosen chunk of ground.
  std::set<std::array<int, 3>> places{};

  void cover(int side, bool is_water, std::span<const Vec3> viewers) {
    for (int row = 0; row + 1 < field.samples().y; row += side) {
      for (int column = 0; column + 1 < field.samples().x; column += side)
        add({column, row, side, is_water}, viewers, infinity);
    }
  }

  /// Its heights, and the error of its stride.
  [[nodiscard]] ChunkErrors::Chunk measure(const GroundChunk& chunk) const {
    if (chunk.is_water) return {0, -1e7F, 1e7F};
    const Grid<ChunkErrors::Chunk>& grid = errors.lods[chunk.lod()];
    const int step = chunk_squares * chunk.stride();
    const CellBlock block =
        CellBlock{{chunk.column / step, chunk.row / step}, chunk.side / step, chunk.side / step}.clipped(
            {{}, grid.columns, grid.rows});
    ChunkErrors::Chunk all;
    for (std::size_t index = 0; index < block.count(); ++index) {
      const ChunkErrors::Chunk& own =
          grid.at(static_cast<int>(block[index].column), static_cast<int>(block[index].row));
      all = {std::max(all.error_m, own.error_m), std::min(all.low_m, own.low_m), std::max(all.high_m, own.high_m)};
    }
    return all;
  }

  /// Any viewer that is left out of `viewers` is at least `distance_m` away.
  void add(GroundChunk chunk, std::span<const Vec3> viewers, double distance_m) {
    if (chunk.column + 1 >= field.samples().x || chunk.row + 1 >= field.samples().y) return;
    const ChunkErrors::Chunk measured = measure(chunk);
    if (measured.low_m > measured.high_m) return;
    const Vec2 corner = field.position({chunk.column, chunk.row});
    const Vec2 size = static_cast<double>(chunk.side) / field.samples_per_m();
    const Box box{{corner.x, measured.low_m, corner.y}, {corner.x + size.x, measured.high_m, corner.y + size.y}};
    // Detail halves each time that the distance doubles, from the width of the smallest chunk on.
    const double first_m = std::max(size.x, size.y) * chunk_squares / chunk.side;
    const double steps = measured.error_m / (stride_share * settings.error_per_m * first_m);
    const double error_reach_m = steps > 65536 ? infinity : 2 * power_of_two_below(steps) * first_m;
    const double reach_m = std::max({settings.exact_within_m, steps > 1 ? error_reach_m : 0, size.x, size.y});
    std::vector<Vec3> near;
    double nearest_m = distance_m;
    for (const Vec3& viewer : viewers) {
      const double own_m = glm::length(viewer - glm::min(glm::max(viewer, box.min), box.max));
      if (own_m < reach_m) near.push_back(viewer);
      nearest_m = std::min(nearest_m, own_m);
    }
    const bool is_smallest = chunk.side == (chunk.is_water ? Heightfield::tile_squares : chunk_squares);
    if (!is_smallest && (nearest_m < reach_m || std::isinf(reach_m))) {
      const int half = chunk.side / 2;
      for (int part = 0; part < 4; ++part) {
        add({chunk.column + part % 2 * half, chunk.row + part / 2 * half, half, chunk.is_water}, near,
            near.size() < viewers.size() ? std::min(distance_m, reach_m) : distance_m);
      }
      return;
    }
    if (!chunk.is_water && nearest_m >= reach_m) {
      const double coarseness = power_of_two_below(nearest_m / first_m);
      // Colours are kept at vertices, so even flat ground needs some: 64 across a view of one radian, and 32 far off.
      chunk.widest_square = static_cast<int>(std::min(coarseness > 2 ? 2 * coarseness : coarseness, chunk.side / 4.0));
      // Merging errs everywhere and a stride only here and there, so it gets at most half.
      const double allowed_m = coarseness * first_m * settings.error_per_m;
      chunk.tolerance_m = static_cast<float>(std::min(allowed_m - measured.error_m, allowed_m / 2));
    }
    chosen.push_back(chunk);
    if (!chunk.is_water) places.insert({chunk.column, chunk.row, chunk.side});
  }

  /// Of the chosen chunk of ground that holds the sample, if that is larger than `own`.
  [[nodiscard]] int stride_at(int column, int row, const GroundChunk& own) const {
    for (int side = 2 * own.side; column >= 0 && row >= 0 && side < chunk_squares << errors.lods.size(); side *= 2) {
      if (places.contains({column / side * side, row / side * side, side})) return GroundChunk{0, 0, side}.stride();
    }
    return own.stride();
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
  chooser.cover(chunk_squares << (errors.lods.size() - 1), false, viewers);
  if (ground.water()) chooser.cover(Heightfield::tile_squares << (Heightfield::lod_count - 1), true, viewers);
  std::vector<GroundChunk> chunks = std::move(chooser.chosen);
  for (GroundChunk& chunk : chunks) {
    if (chunk.is_water) continue;
    const auto beside = [&](int right, int down) {
      return chooser.stride_at(chunk.column + right, chunk.row + down, chunk);
    };
    chunk.edge_strides = {beside(-1, 0), beside(chunk.side, 0), beside(0, -1), beside(0, chunk.side)};
  }
  std::ranges::sort(chunks, std::less());
  return chunks;
}

Rect bounds_of(const GroundChunk& chunk, const Heightfield& field) {
  const glm::ivec2 first(chunk.column, chunk.row);
  const int margin = 2 * std::max(chunk.stride(), chunk.widest_square);
  return {field.position(first - margin), field.position(first + chunk.side + margin)};
}

Vec2 origin_of(const GroundChunk& chunk, const Heightfield& field) {
  return field.position(glm::ivec2(chunk.column, chunk.row) / 1024 * 1024);
}

Mesh draw_chunk(const GroundChunk& chunk, const Ground& ground, const Biomes& biomes) {
  const Heightfield& field = *ground.heightfield();
  const Vec2 origin = origin_of(chunk, field);
  if (!chunk.is_water) return merged_mesh(chunk, {&field, ground.water().get(), &biomes}, origin);
  const glm::ivec2 first(chunk.column, chunk.row);
  const glm::ivec2 last = glm::min(first + chunk.side, field.samples() - 1);
  return water_mesh(ground, first, last, chunk.lod(), origin);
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
