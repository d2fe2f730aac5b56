#include "world/world_solids.hpp"

#include <algorithm>
#include <deque>
#include <map>
#include <mutex>
#include <set>
#include <utility>

#include "geometry/plan.hpp"
#include "geometry/rooms.hpp"
#include "nav/navigation.hpp"
#include "nav/scene_index.hpp"
#include "terrain/layers/layer_stack.hpp"
#include "terrain/water.hpp"
#include "voxel/mesher.hpp"

namespace underfoot {
namespace {

constexpr double block_m = 128;

/// Some rows of blocks across the widest level.
constexpr std::size_t kept_blocks = 1024;

/// A region with more of these than a tile has is counted before it is read.
constexpr std::size_t uncounted_blocks = 16;
constexpr std::size_t uncounted_chunks = 64;

/// A scatter's solids, with what every placement of a piece shares worked out once.
class PieceSolids {
 public:
  explicit PieceSolids(const WorldSolids::Pieces& pieces)
      : scatter_(pieces.scatter), uses_(pieces.uses), transform_(pieces.transform), shapes_(scatter_.kit().size()) {
    const Scatter& scatter = scatter_;
    uses_.resize(scatter.classes().size());
    for (std::size_t piece = 0; piece < shapes_.size(); ++piece) {
      if (scatter.solids_of(piece).empty() || !uses_[scatter.class_of(piece)].is_solid) continue;
      classes_.insert(scatter.class_of(piece));
      reach_m_ = std::max(reach_m_, scatter.reach_of(scatter.class_of(piece)));
    }
  }

  /// The blocks whose pieces may reach into `region`.
  [[nodiscard]] CellBlock blocks_for(const Rect& region) const {
    const Rect origins = in_own_space(region).grown(reach_m_).clipped(scatter_.surface().bounds().grown(1));
    return CellBlock::covering(classes_.empty() ? Rect{} : origins, block_m);
  }

  /// Of the pieces that stand in `region`.
  [[nodiscard]] std::size_t faces_in(const Rect& region) const {
    std::size_t faces = 0;
    std::vector<std::size_t> uses(shapes_.size());
    for_each_blocking(region, [&](const Placement& placement) { ++uses[placement.piece]; });
    for (std::size_t piece = 0; piece < uses.size(); ++piece) {
      if (uses[piece] == 0) continue;
      for (const Polytope& shape : shapes_of(piece)) faces += uses[piece] * shape.planes.size();
    }
    return faces;
  }

  [[nodiscard]] NavScene in(const Rect& region) const {
    NavScene scene;
    for_each_blocking(region, [&](const Placement& placement) {
      const Piece& piece = scatter_.kit()[placement.piece];
      const Transform place = transform_ * scatter_.transform_of(placement);
      for (const Polytope& shape : shapes_of(placement.piece))
        scene.solids.push_back({.shape = transformed(shape, place),
                                .no_step = uses_[placement.piece_class].no_step,
                                .barrier = piece.barrier,
                                .name = piece.id,
                                .is_scattered = !placement.by_hand});
    });
    return scene;
  }

 private:
  using Use = WorldSolids::Pieces::Use;

  /// Holds all of the surface that can be over or under `region`.
  [[nodiscard]] Rect in_own_space(const Rect& region) const {
    if (transform_ == Transform()) return region;
    const Rect own = scatter_.surface().bounds();
    const Mat3& basis = transform_.basis;
    const double turned = basis[0].x * basis[2].z - basis[2].x * basis[0].z;
    // How far a tilted surface reaches depends on its heights, which are not known here.
    if (std::abs(basis[1].x) + std::abs(basis[1].z) > 1e-6 || turned == 0)
      return own.clipped(Rect::around({0, 0}, 2048));
    Rect seen;
    for (const Vec2& corner : {region.min, region.max, {region.min.x, region.max.y}, {region.max.x, region.min.y}}) {
      const Vec2 offset = corner - flatten(transform_.origin);
      seen.include(Vec2(offset.x * basis[2].z - offset.y * basis[2].x, offset.y * basis[0].x - offset.x * basis[0].z) /
                   turned);
    }
    return seen;
  }

  void for_each_blocking(const Rect& region, const auto& visit) const {
    for (const std::size_t piece_class : classes_) {
      for (const Placement& placement : scatter_.placements_in(region, piece_class)) {
        if (placement.blocks) visit(placement);
      }
    }
  }

  const std::vector<Polytope>& shapes_of(std::size_t piece) const {
    const std::scoped_lock lock(mutex_);
    std::vector<Polytope>& shapes = shapes_[piece];
    if (!shapes.empty()) return shapes;
    for (const Polytope& solid : scatter_.solids_of(piece)) {
      Polytope& shape = shapes.emplace_back(Polytope{solid.points});
      for (const Face& face : faces_of(solid)) shape.planes.push_back(face.plane);
    }
    return shapes;
  }

  Scatter scatter_;
  std::vector<Use> uses_;
  Transform transform_;
  std::set<std::size_t> classes_;
  double reach_m_ = 0;
  mutable std::mutex mutex_;
  mutable std::vector<std::vector<Polytope>> shapes_;
};

Transform place_of(const WorldSolids::Volume& volume, const glm::ivec3& chunk) {
  return volume.transform * Transform{.origin = chunk * chunk_side};
}

Rect plan_of(const WorldSolids::Volume& volume, const Box& box) { return plan_of(bounds_of(box, volume.transform)); }

NavScene solids_of(const WorldSolids::Volume& volume, const glm::ivec3& chunk) {
  const ChunkView view = volume.voxels->view(chunk);
  NavScene own;
  for (Polytope& solid : solids_of(*view.own)) own.solids.push_back({std::move(solid), volume.no_step});
  mark_as_barrier(own, volume.barrier);
  NavScene scene;
  append(scene, std::move(own), place_of(volume, chunk));
  for (Face& face : faces_of(transformed(mesh_chunk(view, VoxelMaterials()).liquid, place_of(volume, chunk)))) {
    if (face.plane.normal.y > 0.99) scene.waters.push_back(std::move(face));
  }
  return scene;
}

GroundKind kind_at(const Ground& ground, const Biomes& biomes, const Vec2& point) {
  const GroundPoint there = ground.surface()->at(point);
  if (!there.exists()) return {};
  const auto is_road_here = [&](const LayerStack::Entry* entry) {
    return is_way(*entry->layer) && entry->laid->distance_to(point, 1) < 0;
  };
  return {there.height, &biomes.all()[biomes.strongest_at(point, there)].name,
          ground.layers() && std::ranges::any_of(ground.layers()->covering({point, point}), is_road_here),
          there.water_depth_m > 0};
}

/// Reads a world's solids by region, and keeps the blocks and chunks that it made last. For any thread.
class Reader {
 public:
  explicit Reader(WorldSolids solids) : solids_(std::move(solids)) {
    for (const WorldSolids::Pieces& pieces : solids_.scatters) pieces_.emplace_back(pieces);
    std::vector<Rect> plans;
    for (const WorldSolids::Volume& volume : solids_.volumes) {
      for (const glm::ivec3& chunk : volume.voxels->chunks()) {
        chunks_.emplace_back(&volume, chunk);
        plans.push_back(plan_of(volume, {chunk * chunk_side, (chunk + 1) * chunk_side}));
      }
    }
    chunk_tree_ = RectTree(plans);
    if (!solids_.ground) return;
    for (std::size_t index = solids_.indexes.size(); index < solids_.scenes.size(); ++index)
      solids_.indexes.push_back(index_of(*solids_.scenes[index]));
    if (solids_.ground->solid() && !solids_.ground->heightfield())
      solids_.indexes.push_back(index_of(NavScene{{*solids_.ground->solid()}}));
  }

  [[nodiscard]] TileScene read(const Rect& region) const {
    require_few_faces_in(region);
    const std::uint64_t misses = misses_of_all();
    TileScene tile;
    tile.scene.kill_height_m = solids_.kill_height_m;
    for (const auto& index : solids_.indexes) index->add_to(tile.scene, region);
    for (std::size_t source = 0; source < pieces_.size(); ++source) {
      const CellBlock blocks = pieces_[source].blocks_for(region);
      for (std::size_t index = 0; index < blocks.count(); ++index) {
        const auto make = [&] { return pieces_[source].in(blocks[index].bounds(block_m)); };
        block({source, blocks[index]}, make)->add_to(tile.scene, region);
      }
    }
    for (const std::uint32_t index : chunk_tree_.touching(region)) {
      const auto make = [&] { return solids_of(*chunks_[index].first, chunks_[index].second); };
      block({pieces_.size() + index, {}}, make)->add_to(tile.scene, region);
    }
    tile.is_whole = misses_of_all() == misses;
    if (!solids_.ground) return tile;
    const Ground& ground = *solids_.ground;
    tile.ground = ground.heightfield();
    if (ground.water()) tile.water = {ground.water(), &ground.water()->levels};
    if (solids_.biomes)
      tile.kind_at = [ground, biomes = solids_.biomes](const Vec2& point) { return kind_at(ground, *biomes, point); };
    if (ground.is_endless()) {
      tile.scene.ground.push_back({{}, level_polygon(region, 0)});
      tile.scene.chasms.emplace();
    }
    return tile;
  }

 private:
  using Key = std::pair<std::size_t, Cell>;

  /// Counts the faces of pieces and voxels, which costs little beside making them.
  void require_few_faces_in(const Rect& region) const {
    std::size_t faces = 0;
    const auto add = [&](std::size_t more) { require_few_faces(static_cast<double>(faces += more)); };
    if (CellBlock::covering(region, block_m).count() > uncounted_blocks) {
      for (const PieceSolids& pieces : pieces_) {
        const CellBlock blocks = pieces.blocks_for(region);
        for (std::size_t index = 0; index < blocks.count(); ++index)
          add(pieces.faces_in(blocks[index].bounds(block_m).clipped(region)));
      }
    }
    const std::vector<std::uint32_t> near = chunk_tree_.touching(region);
    if (near.size() <= uncounted_chunks) return;
    for (const std::uint32_t index : near) {
      const auto& [volume, chunk] = chunks_[index];
      const Rect plan = plan_of(*volume, {chunk * chunk_side, (chunk + 1) * chunk_side});
      if (region.grown(1e-6).contains(plan.min) && region.grown(1e-6).contains(plan.max))
        add(count_solid_faces(*volume->voxels->view(chunk).own));
    }
  }

  [[nodiscard]] std::uint64_t misses_of_all() const {
    std::uint64_t misses = 0;
    for (const WorldSolids::Pieces& pieces : solids_.scatters) misses += pieces.scatter.misses();
    return misses;
  }

  std::shared_ptr<const SceneIndex> block(const Key& key, const std::function<NavScene()>& make) const {
    {
      const std::scoped_lock lock(mutex_);
      if (const auto known = blocks_.find(key); known != blocks_.end()) return known->second;
    }
    const std::uint64_t misses = misses_of_all();
    auto made = std::make_shared<const SceneIndex>(make());
    if (misses_of_all() != misses) return made;
    const std::scoped_lock lock(mutex_);
    if (blocks_.emplace(key, made).second) ages_.push_back(key);
    for (; ages_.size() > kept_blocks; ages_.pop_front()) blocks_.erase(ages_.front());
    return made;
  }

  WorldSolids solids_;
  std::deque<PieceSolids> pieces_;
  std::vector<std::pair<const WorldSolids::Volume*, glm::ivec3>> chunks_;
  RectTree chunk_tree_;
  mutable std::mutex mutex_;
  mutable std::map<Key, std::shared_ptr<const SceneIndex>> blocks_;
  mutable std::deque<Key> ages_;
};

}  // namespace

NavScene solids_of(const WorldSolids::Pieces& pieces, const Rect& region) { return PieceSolids(pieces).in(region); }

std::shared_ptr<const SceneIndex> index_of(NavScene scene) {
  Progress unwatched;
  if (std::optional<Solid> rock = walls_of(scene.rooms, 1, unwatched)) scene.solids.push_back(std::move(*rock));
  return std::make_shared<const SceneIndex>(std::move(scene));
}

Rect bounds_of(const WorldSolids& solids) {
  Rect bounds;
  if (solids.ground) bounds = solids.ground->extent();
  for (const WorldSolids::Volume& volume : solids.volumes) {
    if (!volume.voxels->bounds().is_empty()) bounds.include(plan_of(volume, volume.voxels->bounds()));
  }
  for (const auto& scene : solids.scenes) {
    for (const Rect& plan : plans_of(*scene)) bounds.include(plan);
    for (const Polytope& room : scene->rooms) bounds.include(plan_of(bounds_of(room.points)));
  }
  return bounds;
}

Rect bounds_of(const WorldSolids& solids, const Rect& region, const Marks& marks) {
  if (!solids.ground || !solids.ground->is_flat()) return bounds_of(solids);
  Rect bounds = bounds_of(solids).grown(8);
  bounds.include(region);
  const auto include = [&](const Mark& mark) { bounds.include(Rect::around(flatten(mark.at), 32)); };
  std::ranges::for_each(marks.points, include);
  std::ranges::for_each(marks.goals, include);
  if (marks.start) include(*marks.start);
  return bounds;
}

std::vector<std::string> gate_names_of(const WorldSolids& solids) {
  std::set<std::string> names;
  for (const auto& scene : solids.scenes) {
    for (const Gate& gate : scene->gates) names.insert(gate.name);
  }
  return {names.begin(), names.end()};
}

TiledLevel level_of(WorldSolids solids, const Rect& bounds, double tile_m) {
  if (!solids.ground) {
    NavScene whole{.indoors = std::vector<Vec3>()};
    for (const auto& scene : solids.scenes) append(whole, *scene, {});
    for (const WorldSolids::Pieces& pieces : std::exchange(solids.scatters, {})) {
      const Rect own = pieces.scatter.surface().bounds().grown(1);
      NavScene standing = solids_of(pieces, own.size().x > world_limit_m ? pieces.endless_region : own);
      standing.indoors.emplace();
      append(whole, std::move(standing), {});
    }
    NavScene rest = Reader(std::move(solids)).read(bounds).scene;
    rest.indoors.emplace();
    append(whole, std::move(rest), {});
    return as_one_tile(std::move(whole));
  }
  const TileGrid grid = TileGrid::over(solids.ground->heightfield().get(), tile_m);
  const auto links = std::make_shared<std::vector<LinkSpan>>();
  for (const auto& scene : solids.scenes) add_link_spans(*scene, *links);
  const auto reader = std::make_shared<const Reader>(std::move(solids));
  return {grid, bounds, [reader](const Rect& region) { return reader->read(region); }, links};
}

}  // namespace underfoot
