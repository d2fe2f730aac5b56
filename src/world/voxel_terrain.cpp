#include "world/voxel_terrain.hpp"

#include "underfoot/base/grid.hpp"
#include "world/voxel_palette.hpp"

namespace underfoot {
namespace {

constexpr int nothing = std::numeric_limits<int>::min();
/// Under its top voxel, how many more are of the biome.
constexpr int soil = 1;
/// Bedrock goes on from this far down to the floor of that chunk.
constexpr int least_depth = 8;

/// A corner of the voxels' columns, rounded to whole metres.
struct Corner {
  int ground = nothing;
  int water = nothing;
};

Corner corner_at(const Surface& surface, const Vec2& point) {
  const GroundPoint ground = surface.at(point);
  if (!ground.exists()) return {};
  const auto rounded = [](double height) {
    return static_cast<int>(floor_to_int(std::clamp(height, -2e6, 2e6) + 0.5));
  };
  if (ground.water_depth_m == 0) return {rounded(ground.height)};
  // However shallow it is, it gets a voxel of depth. The level is snapped, so that a lake has only one.
  const int water = rounded(round_to(ground.height + ground.water_depth_m, 1024));
  return {std::min(rounded(ground.height), water - 1), water};
}

/// The shape and rotation for each set of raised corners, where corner (x, z) is bit x + 2z.
std::array<std::pair<VoxelShape, int>, 16> make_caps() {
  std::array<std::pair<VoxelShape, int>, 16> caps{};
  for (const VoxelShape shape : {VoxelShape::slant, VoxelShape::outer, VoxelShape::inner}) {
    for (int rotation = 0; rotation < 4; ++rotation) {
      unsigned raised = 0;
      for (const Polytope& piece : solids_of(Voxel::of({.shape = shape, .collision_rotation = rotation}))) {
        for (const Vec3& point : piece.points)
          raised |= point.y == 1 ? 1U << static_cast<int>(point.x + 2 * point.z) : 0;
      }
      caps[raised] = {shape, rotation};
    }
  }
  // No shape is a saddle.
  caps[0b0110] = caps[0b0111];
  caps[0b1001] = caps[0b1011];
  return caps;
}

class Voxelizer {
 public:
  Voxelizer(const World& world, const CellBlock& columns, const VoxelMaterials& given)
      : world_(world),
        first_(columns.first.column, columns.first.row),
        palette_(world, given),
        corners_(static_cast<int>(columns.columns) + 1, static_cast<int>(columns.rows) + 1),
        tops_(corners_.columns - 1, corners_.rows - 1, nothing) {}

  VoxelTerrain run(unsigned threads, Progress& progress) {
    parallel_for(corners_.rows, threads, [&](std::size_t row) {
      for (int column = 0; column < corners_.columns; ++column) {
        corners_.at(column, static_cast<int>(row)) =
            corner_at(world_.scatter.surface(), Vec2(first_) + Vec2(column, row));
      }
    });
    raise_banks();
    const Rect region{first_, first_ + glm::ivec2(tops_.columns, tops_.rows)};
    const CellBlock blocks = CellBlock::covering(region.grown(-0.5), chunk_side);
    progress.begin("making voxels", blocks.count());
    for (std::size_t index = 0; index < blocks.count(); ++index) {
      require_at_most("terrain.region_m", static_cast<double>(volume_.chunk_count()), volume_limit_chunks - 256,
                      "chunks", "choose a smaller region");
      const Rect block = blocks[index].bounds(chunk_side).clipped(region);
      add_block(glm::ivec2(block.min) - first_, glm::ivec2(block.max) - first_);
      progress.step();
    }
    add_pieces(region, threads, progress);
    return std::move(palette_.terrain);
  }

 private:
  /// Rounding may leave the ground beside water under its level.
  void raise_banks() {
    for (int row = 0; row < corners_.rows; ++row) {
      for (int column = 0; column < corners_.columns; ++column) {
        Corner& own = corners_.at(column, row);
        for (int near = 0; near < 9 && own.ground != nothing && own.water == nothing; ++near) {
          const Corner& other = corners_.at(std::clamp(column + near % 3 - 1, 0, corners_.columns - 1),
                                            std::clamp(row + near / 3 - 1, 0, corners_.rows - 1));
          own.ground = std::max(own.ground, other.water);
        }
      }
    }
  }

  /// The columns from `low` up to `high`. Their common bedrock is filled at once, which shares its layers.
  void add_block(const glm::ivec2& low, const glm::ivec2& high) {
    std::optional<int> lowest;
    bool has_holes = false;
    for (int row = low.y; row <= high.y; ++row) {
      for (int column = low.x; column <= high.x; ++column) {
        const int ground = corners_.at(column, row).ground;
        has_holes = has_holes || ground == nothing;
        if (ground != nothing) lowest = std::min(lowest.value_or(ground), ground);
      }
    }
    if (!lowest) return;
    const int floor = (*lowest - least_depth) & -chunk_side;
    const int common = has_holes ? floor : *lowest - soil - 1;
    if (common > floor) {
      volume_.fill({first_.x + low.x, floor, first_.y + low.y},
                   {first_.x + high.x - 1, common - 1, first_.y + high.y - 1}, palette_.bedrock);
    }
    for (int row = low.y; row < high.y; ++row) {
      for (int column = low.x; column < high.x; ++column) add_column({column, row}, common);
    }
  }

  void add_column(const glm::ivec2& column, int bottom) {
    std::array<int, 4> heights{};
    int water = nothing;
    for (int corner = 0; corner < 4; ++corner) {
      const Corner& own = corners_.at(column.x + corner % 2, column.y + corner / 2);
      if (own.ground == nothing) return;
      heights[corner] = own.ground;
      water = std::max(water, own.water);
    }
    const int top = tops_.at(column.x, column.y) = (heights[0] + heights[1] + heights[2] + heights[3]) >> 2;
    const glm::ivec2 at = first_ + column;
    const auto fill = [&](int from, int end, const Voxel& voxel) {
      if (from < end) volume_.fill({at.x, from, at.y}, {at.x, end - 1, at.y}, voxel);
    };
    const Vec2 middle = Vec2(at) + 0.5;
    const int material = palette_.biomes[world_.scatter.biomes().at(middle, world_.scatter.surface().at(middle))];
    fill(bottom, top - soil - 1, palette_.bedrock);
    fill(top - soil - 1, top, Voxel::of({.material = material}));
    fill(top, water, palette_.water);
    unsigned raised = 0;
    for (int corner = 0; corner < 4; ++corner) raised |= static_cast<unsigned>(heights[corner] > top) << corner;
    if (raised == 0) return;
    const auto [shape, rotation] = caps_[raised];
    fill(top, top + 1,
         Voxel::of(
             {top < water ? Background::liquid : Background::air, true, true, shape, rotation, rotation, material}));
  }

  void add_pieces(const Rect& region, unsigned threads, Progress& progress) {
    const Scatter& scatter = world_.scatter;
    scatter.for_each_tile(region, threads, progress, [&](std::vector<Placement> tile) {
      return [&, tile = std::move(tile)] {
        for (const Placement& placement : tile) {
          if (!placement.is_attached()) stand(placement, palette_.pieces[placement.piece]);
        }
      };
    });
  }

  /// What collides takes the place of a slope, a plant or water. A plant needs level ground of its own.
  void stand(const Placement& placement, VoxelFields fields) {
    const glm::ivec2 column(glm::floor(flatten(placement.at)));
    const glm::ivec3 at(column.x, tops_.at(column.x - first_.x, column.y - first_.y), column.y);
    if (at.y == nothing) return;
    const VoxelFields there = volume_.get(at).fields();
    const bool is_slope = there.collides && std::ranges::count(palette_.biomes, there.material) > 0;
    if (there.is_drawn && !(fields.collides && (is_slope || !there.collides))) return;
    fields.background = there.background;
    fields.visual_rotation =
        fields.visual_rotation / 4 * 4 + static_cast<int>(floor_to_int(placement.yaw_deg / 90) & 3);
    volume_.set(at, Voxel::of(fields));
    if (!fields.collides || !is_tree(world_.scatter.kit()[placement.piece])) return;
    // The trunk, up to well over a head.
    fields.is_drawn = false;
    for (const int up : {1, 2}) {
      fields.background = volume_.get(at + glm::ivec3(0, up, 0)).fields().background;
      volume_.set(at + glm::ivec3(0, up, 0), Voxel::of(fields));
    }
  }

  const World& world_;
  glm::ivec2 first_;
  VoxelPalette palette_;
  Grid<Corner> corners_;
  /// For each column, its first voxel that is not a cube of ground.
  Grid<int> tops_;
  std::array<std::pair<VoxelShape, int>, 16> caps_ = make_caps();
  VoxelVolume& volume_ = palette_.terrain.volume;
};

}  // namespace

VoxelTerrain voxelize(const World& world, const Rect& region, const VoxelMaterials& given, unsigned threads,
                      Progress& progress) {
  const Rect ground = region.clipped(world.scatter.surface().bounds());
  const Rect whole{glm::ceil(ground.min), glm::floor(ground.max)};
  if (whole.empty()) throw Error("terrain.region_m", "the region has no ground", "choose one that overlaps the ground");
  require_at_most("terrain.region_m", whole.size().x * whole.size().y, voxel_terrain_limit_m2, "square metres",
                  "choose a smaller region");
  return Voxelizer(world, CellBlock::covering(whole.grown(-0.5), 1), given).run(threads, progress);
}

}  // namespace underfoot
