#include "underfoot/world/voxel_terrain.hpp"

#include "underfoot/base/grid.hpp"

namespace underfoot {
namespace {

constexpr int nothing = std::numeric_limits<int>::min();
/// Under its top voxel, how many more are of the biome.
constexpr int soil = 1;

/// Finds materials by name, and adds those that are missing.
class Palette {
 public:
  explicit Palette(const VoxelMaterials& given) : given_(given), all_(given.all()) {}

  VoxelFields usual(VoxelMaterial wanted) {
    if (const auto index = given_.names().find(wanted.name)) return all_[*index].usual;
    const auto is_taken = [&] { return std::ranges::count(all_, wanted.name, &VoxelMaterial::name) > 0; };
    while (is_taken()) wanted.name += '_';
    while (given_.find(++last_id_) != nullptr) continue;
    require_at_most("terrain", last_id_, voxel_material_limit, "materials", "use fewer pieces or biomes");
    wanted.usual.material = last_id_;
    return all_.emplace_back(std::move(wanted)).usual;
  }
  [[nodiscard]] const std::vector<VoxelMaterial>& all() const { return all_; }

 private:
  const VoxelMaterials& given_;
  std::vector<VoxelMaterial> all_;
  int last_id_ = 0;
};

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

/// A tree keeps its size. Anything else that is solid shrinks to the voxel that it collides as.
VoxelMaterial material_of(const Scatter& scatter, std::size_t index) {
  const Piece& piece = scatter.kit()[index];
  VoxelMaterial material{.name = piece.id, .usual = {.collides = !scatter.solids_of(index).empty()}, .mesh = piece.id};
  if (!material.usual.collides || lower_case(piece.class_name) == "tree") return material;
  material.mesh_scale = std::clamp(std::min(0.62 / piece.footprint_m, 1.05 / piece.height_m), 0.001, 1000.0);
  const double height_m = piece.height_m * material.mesh_scale;
  material.usual.shape = height_m > 0.75 ? VoxelShape::full : height_m > 0.37 ? VoxelShape::half : VoxelShape::quarter;
  return material;
}

class Voxelizer {
 public:
  Voxelizer(const World& world, const CellBlock& columns, const VoxelMaterials& given)
      : world_(world),
        first_(columns.first.column, columns.first.row),
        palette_(given),
        corners_(static_cast<int>(columns.columns) + 1, static_cast<int>(columns.rows) + 1),
        tops_(corners_.columns - 1, corners_.rows - 1, nothing) {
    const Biomes& biomes = world.scatter.biomes();
    for (std::size_t biome = 0; biome < biomes.all().size(); ++biome) {
      biomes_.push_back(palette_.usual({.name = biomes.all()[biome].name, .color = biomes.color(biome)}).material);
    }
    bedrock_ = Voxel::of({.material = palette_.usual({.name = "bedrock", .color = {118, 114, 110}}).material});
    const VoxelFields liquid{.background = Background::liquid, .collides = false, .is_drawn = false};
    water_ = Voxel::of(palette_.usual({.name = "water", .usual = liquid, .color = {52, 112, 150}}));
  }

  VoxelTerrain run(unsigned threads, Progress& progress) {
    parallel_for(corners_.rows, threads, [&](std::size_t row) {
      for (int column = 0; column < corners_.columns; ++column) {
        corners_.at(column, static_cast<int>(row)) =
            corner_at(world_.scatter.surface(), Vec2(first_) + Vec2(column, row));
      }
    });
    for (const Corner& corner : corners_.values) {
      if (corner.ground != nothing) floor_ = std::min(floor_, corner.ground - soil - 2);
    }
    const Rect region{first_, first_ + glm::ivec2(tops_.columns, tops_.rows)};
    const CellBlock blocks = CellBlock::covering(region.grown(-0.5), chunk_side);
    progress.begin("making voxels", blocks.count());
    for (std::size_t index = 0; index < blocks.count(); ++index) {
      const Rect block = blocks[index].bounds(chunk_side).clipped(region);
      add_block(glm::ivec2(block.min) - first_, glm::ivec2(block.max) - first_);
      progress.step();
    }
    add_pieces(region, threads, progress);
    made_.materials = VoxelMaterials(palette_.all());
    return std::move(made_);
  }

 private:
  /// The columns from `low` up to `high`. Their common bedrock is filled at once, which shares its layers.
  void add_block(const glm::ivec2& low, const glm::ivec2& high) {
    int common = std::numeric_limits<int>::max();
    for (int row = low.y; row <= high.y; ++row) {
      for (int column = low.x; column <= high.x; ++column) common = std::min(common, corners_.at(column, row).ground);
    }
    common = common == nothing ? floor_ : common - soil - 1;
    if (common > floor_) {
      made_.volume.fill({first_.x + low.x, floor_, first_.y + low.y},
                        {first_.x + high.x - 1, common - 1, first_.y + high.y - 1}, bedrock_);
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
      if (from < end) made_.volume.fill({at.x, from, at.y}, {at.x, end - 1, at.y}, voxel);
    };
    const Vec2 middle = Vec2(at) + 0.5;
    const int material = biomes_[world_.scatter.biomes().at(middle, world_.scatter.surface().at(middle))];
    fill(bottom, top - soil - 1, bedrock_);
    fill(top - soil - 1, top, Voxel::of({.material = material}));
    fill(top, water, water_);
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
    std::vector<VoxelFields> usual;
    for (std::size_t piece = 0; piece < scatter.kit().size(); ++piece) {
      const std::size_t known = palette_.all().size();
      usual.push_back(palette_.usual(material_of(scatter, piece)));
      if (palette_.all().size() > known) made_.pieces[usual.back().material] = piece;
    }
    scatter.for_each_tile(region, threads, progress, [&](std::vector<Placement> tile) {
      return [&, tile = std::move(tile)] {
        for (const Placement& placement : tile) {
          if (!placement.is_attached()) stand(placement, usual[placement.piece]);
        }
      };
    });
  }

  /// What collides takes the place of a slope, a plant or water. A plant needs level ground of its own.
  void stand(const Placement& placement, VoxelFields fields) {
    const glm::ivec2 column(glm::floor(flatten(placement.at)));
    const glm::ivec3 at(column.x, tops_.at(column.x - first_.x, column.y - first_.y), column.y);
    if (at.y == nothing) return;
    const VoxelFields there = made_.volume.get(at).fields();
    const bool is_slope = there.collides && std::ranges::count(biomes_, there.material) > 0;
    if (there.is_drawn && !(fields.collides && (is_slope || !there.collides))) return;
    fields.background = there.background;
    fields.visual_rotation =
        fields.visual_rotation / 4 * 4 + static_cast<int>(floor_to_int(placement.yaw_deg / 90) & 3);
    made_.volume.set(at, Voxel::of(fields));
    if (!fields.collides || lower_case(world_.scatter.kit()[placement.piece].class_name) != "tree") return;
    // The trunk, up to well over a head.
    fields.is_drawn = false;
    fields.background = Background::air;
    made_.volume.fill(at + glm::ivec3(0, 1, 0), at + glm::ivec3(0, 2, 0), Voxel::of(fields));
  }

  const World& world_;
  glm::ivec2 first_;
  Palette palette_;
  Grid<Corner> corners_;
  /// For each column, its first voxel that is not a cube of ground.
  Grid<int> tops_;
  std::array<std::pair<VoxelShape, int>, 16> caps_ = make_caps();
  std::vector<int> biomes_;
  Voxel bedrock_;
  Voxel water_;
  int floor_ = std::numeric_limits<int>::max();
  VoxelTerrain made_;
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
