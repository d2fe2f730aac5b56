#include "world/scene_solids.hpp"

#include "nav/link_extent.hpp"
#include "underfoot/base/names.hpp"

namespace underfoot {
namespace {

template <typename Item>
void append(std::vector<Item>& to, const std::vector<Item>& more) {
  to.insert(to.end(), more.begin(), more.end());
}

}  // namespace

std::shared_ptr<const SceneSolids> prepared(SceneSolids solids) {
  solids.bounds =
      solids.pieces.empty() && solids.solids.scatters.empty() ? bounds_of(solids.solids) : Rect::everywhere();
  for (const std::shared_ptr<const NavScene>& scene : solids.solids.scenes) {
    for (const OffMeshLink& link : scene->links) solids.bounds.include(extent_of(link));
    for (const OffMeshLink& link : scene->links) solids.bounds.include(flatten(link.to));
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
