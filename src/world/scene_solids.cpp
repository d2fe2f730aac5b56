#include "world/scene_solids.hpp"

#include "geometry/boundary.hpp"
#include "geometry/obstacle.hpp"
#include "geometry/plan.hpp"
#include "geometry/triangle_surface.hpp"
#include "nav/link_extent.hpp"
#include "underfoot/base/names.hpp"

namespace underfoot {
namespace {

template <typename Item>
void append(std::vector<Item>& to, const std::vector<Item>& more) {
  to.insert(to.end(), more.begin(), more.end());
}

class VoxelObstacle final : public Obstacle {
 public:
  explicit VoxelObstacle(std::shared_ptr<const VoxelVolume> voxels) : voxels_(std::move(voxels)) {}

  [[nodiscard]] Box bounds() const override { return voxels_->bounds(); }
  /// A slant counts as its whole cube.
  [[nodiscard]] bool touches(const Vec3& centre, double radius_m) const override {
    if (!bounds().touches(Box{centre, centre}.grown(radius_m))) return false;
    const glm::ivec3 low(glm::floor(glm::max(centre - radius_m, bounds().min)));
    const glm::ivec3 high(glm::floor(glm::min(centre + radius_m, bounds().max)));
    for (glm::ivec3 at = low; at.y <= high.y; ++at.y) {
      for (at.z = low.z; at.z <= high.z; ++at.z) {
        for (at.x = low.x; at.x <= high.x; ++at.x) {
          if (glm::distance(centre, glm::clamp(centre, Vec3(at), Vec3(at + 1))) > radius_m) continue;
          const VoxelFields fields = voxels_->get(at).fields();
          if (fields.collides || fields.background == Background::solid) return true;
        }
      }
    }
    return false;
  }

 private:
  std::shared_ptr<const VoxelVolume> voxels_;
};

Mesh triangles_of(const NavScene& scene) {
  Mesh mesh;
  const auto add = [&](const Vec3& corner) {
    mesh.indices.push_back(static_cast<std::uint32_t>(mesh.positions.size()));
    mesh.positions.emplace_back(corner);
  };
  for (const Solid& solid : scene.solids) {
    if (const auto* surface = std::get_if<std::shared_ptr<const TriangleSurface>>(&solid.shape)) {
      for (const std::uint32_t index : (*surface)->mesh().indices) add((*surface)->mesh().positions[index]);
    }
    const auto* polytope = std::get_if<Polytope>(&solid.shape);
    for (const Face& face : polytope != nullptr ? faces_of(*polytope) : std::vector<Face>()) {
      for (std::size_t corner = 2; corner < face.polygon.size(); ++corner) {
        for (const std::size_t own : {std::size_t{0}, corner - 1, corner}) add(face.polygon[own]);
      }
    }
  }
  return mesh;
}

}  // namespace

std::shared_ptr<const Obstacle> obstacle_of(const WorldSolids& solids) {
  std::vector<PlacedObstacle> all;
  all.reserve(solids.scenes.size());
  for (const auto& scene : solids.scenes) all.push_back({obstacle_of(triangles_of(*scene))});
  for (const WorldSolids::Volume& volume : solids.volumes)
    all.push_back({std::make_shared<VoxelObstacle>(volume.voxels), volume.transform});
  return obstacle_of(std::move(all));
}

std::shared_ptr<const SceneSolids> prepared(SceneSolids solids) {
  solids.bounds =
      solids.pieces.empty() && solids.solids.scatters.empty() ? bounds_of(solids.solids) : Rect::everywhere();
  for (const std::shared_ptr<const NavScene>& scene : solids.solids.scenes) {
    for (const OffMeshLink& link : scene->links) solids.bounds.include(extent_of(link));
    for (const OffMeshLink& link : scene->links) solids.bounds.include(flatten(link.to));
    for (const Polytope& volume : scene->kill_volumes) solids.bounds.include(plan_of(bounds_of(volume.points)));
    if (solids.space.empty()) solids.solids.indexes.push_back(index_of(*scene));
  }
  return std::make_shared<const SceneSolids>(std::move(solids));
}

WorldSolids::Pieces pieces_of(const Scatter& scatter, const SceneSolids::OwnPieces& pieces) {
  WorldSolids::Pieces solids{scatter, {}, pieces.transform};
  for (const PieceClass& piece_class : scatter.classes()) {
    const auto own = pieces.class_uses.find(lower_case(piece_class.name));
    solids.uses.push_back(own != pieces.class_uses.end() ? own->second : pieces.use);
  }
  return solids;
}

WorldSolids solids_in(const World& world, const std::string& space) {
  WorldSolids all;
  if (space.empty()) all.ground = world.ground;
  if (space.empty()) all.kill_height_m = world.marks.kill_height_m;
  if (space.empty()) all.biomes = std::make_shared<const Biomes>(world.scatter.biomes());
  for (const auto& [key, own] : world.scene_solids()) {
    if (own->space != space) continue;
    append(all.scatters, own->solids.scatters);
    append(all.volumes, own->solids.volumes);
    append(all.scenes, own->solids.scenes);
    append(all.indexes, own->solids.indexes);
    for (const SceneSolids::OwnPieces& pieces : own->pieces) {
      if (world.is_built(pieces.surface)) all.scatters.push_back(pieces_of(world.scatter_on(pieces.surface), pieces));
    }
  }
  return all;
}

}  // namespace underfoot
