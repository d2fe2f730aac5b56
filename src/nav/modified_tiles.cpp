#include "nav/modified_tiles.hpp"

#include <numeric>

#include "base/fingerprint.hpp"
#include "nav/mesh_cutter.hpp"

namespace underfoot {

std::shared_ptr<const ModifiedTiles::Shapes> ModifiedTiles::shapes_of(const NavVolume& volume,
                                                                      bool is_of_platform) const {
  const AgentProfile& agent = base_->agent;
  Shapes shapes;
  for (const std::vector<Vec3>& points : volume.shapes) {
    const Box box = bounds_of(points);
    const double top_m = volume.kind == NavVolume::Kind::body ? box.max.y - agent.step_m - seam_m : box.max.y + seam_m;
    Prism prism = volume.kind == NavVolume::Kind::area ? Prism::round(points, 0, {box.min.y - agent.step_m, top_m},
                                                                      cost_of(agent, volume.name, volume.cost))
                                                       : Prism::round(points, std::max(agent.radius_m, 10 * seam_m),
                                                                      {box.min.y - agent.height_m, top_m}, infinity);
    if (prism.sides.empty()) continue;
    Fingerprint print;
    print.add(prism.floors_m, prism.cost, is_of_platform);
    for (const Plane& side : prism.sides) print.add(side.normal.x, side.normal.z, side.offset);
    shapes.push_back({std::move(prism), is_of_platform, print.value()});
  }
  return std::make_shared<const Shapes>(std::move(shapes));
}

ModifiedTiles::ModifiedTiles(std::shared_ptr<const TiledNavMesh> base, std::size_t agent_index, NavModifiers modifiers,
                             const ModifiedTiles* earlier)
    : base_(std::move(base)), modifiers_(std::move(modifiers)) {
  if (earlier != nullptr && earlier->base_->agent != base_->agent) earlier = nullptr;
  const auto add = [&](const void* source, const auto& make) {
    const bool is_known = earlier != nullptr && earlier->known_.contains(source);
    const auto [entry, is_new] = known_.emplace(source, is_known ? earlier->known_.at(source) : make());
    for (const Shape& shape : *entry->second) shapes_.push_back(&shape);
  };
  for (const auto& entry : modifiers_.volumes) add(entry.second.get(), [&] { return shapes_of(*entry.second, false); });
  for (const auto& entry : modifiers_.platforms) {
    add(entry.second.get(), [&] {
      NavVolume solids{NavVolume::Kind::body, entry.second->shapes};
      for (std::vector<Vec3>& points : solids.shapes) {
        for (Vec3& point : points) point = entry.second->transform * point;
      }
      return shapes_of(solids, true);
    });
  }
  // Where areas overlap the dearest counts, and no answer depends on the order in which they were added.
  std::ranges::sort(shapes_, {}, [](const Shape* shape) { return std::pair(shape->prism.cost, shape->fingerprint); });
  std::vector<Rect> bounds;
  bounds.reserve(shapes_.size());
  for (const Shape* shape : shapes_) bounds.push_back(shape->prism.bounds);
  tree_ = RectTree(bounds);
  const bool has_same_base = earlier != nullptr && earlier->base_ == base_;
  decks_ = has_same_base && earlier->modifiers_.platforms == modifiers_.platforms
               ? earlier->decks_
               : std::make_shared<const Decks>(*base_, agent_index, modifiers_.platforms);
  if (!has_same_base) return;
  const std::scoped_lock lock(earlier->mutex_);
  made_ = earlier->made_;
}

NavTile ModifiedTiles::make(const NavTile& base, std::span<const std::uint32_t> shapes) const {
  NavTile tile{base.mesh, base.exits, base.gate_names, base.ground, {}, base.cell, &base};
  tile.base_polys.resize(tile.mesh.polys.size());
  std::iota(tile.base_polys.begin(), tile.base_polys.end(), 0);
  const auto apply = [&](bool those_of_platforms) {
    MeshCutter cutter(tile);
    for (const std::uint32_t index : shapes) {
      if (shapes_[index]->is_of_platform == those_of_platforms) cutter.apply(shapes_[index]->prism);
    }
    cutter.finish();
  };
  if (std::ranges::any_of(shapes, [&](std::uint32_t index) { return shapes_[index]->is_of_platform; })) apply(true);
  decks_->add_to(tile);
  apply(false);
  return tile;
}

const NavTile* ModifiedTiles::tile_at(const Cell& cell) const {
  const std::scoped_lock lock(mutex_);
  if (const auto known = tiles_.find(cell); known != tiles_.end()) return known->second;
  const NavTile* base = base_->tile_at(cell);
  if (base == nullptr && base_->is_in_level(cell)) return nullptr;
  const std::vector<std::uint32_t> shapes = tree_.touching(base_->grid.bounds(cell));
  std::uint64_t fingerprint = decks_->fingerprint(cell);
  for (const std::uint32_t index : shapes) fingerprint = hash(fingerprint, shapes_[index]->fingerprint);
  if (base != nullptr && fingerprint == 0) return tiles_[cell] = base;
  if (base == nullptr && !has_platforms()) return nullptr;
  Made& made = made_[cell];
  if (!made.tile || made.fingerprint != fingerprint) {
    // A platform may lead past the end of the level.
    NavTile tile = make(base != nullptr ? *base : NavTile{.mesh = {base_->agent}, .cell = cell}, shapes);
    tile.base = base;
    made = {fingerprint, std::make_shared<const NavTile>(std::move(tile))};
  }
  return tiles_[cell] = made.tile.get();
}

bool ModifiedTiles::is_near_obstacle(const Vec3& point, const Vec3& other, double slack_m) const {
  const auto is_at = [&](const Prism& prism, const Vec3& own) {
    return prism.is_obstacle() && prism.floors_m.contains(own.y) && prism.is_over(own, slack_m);
  };
  bool is_there = false;
  tree_.for_each_touching({flatten(point), flatten(point)}, [&](std::uint32_t index) {
    const Prism& prism = shapes_[index]->prism;
    is_there = is_there || (is_at(prism, point) && is_at(prism, other));
  });
  return is_there;
}

bool ModifiedTiles::blocks(const Link& link) const {
  if (link.kind == LinkKind::teleporter) return false;
  const std::vector<Vec3> way = way_of(link);
  bool is_blocked = false;
  tree_.for_each_touching(plan_of(bounds_of(way)), [&](std::uint32_t shape) {
    // A platform's solids are beside every step on and off it.
    if (!shapes_[shape]->prism.is_obstacle() || shapes_[shape]->is_of_platform) return;
    for (std::size_t index = 1; index < way.size(); ++index)
      is_blocked = is_blocked || shapes_[shape]->prism.meets(way[index - 1], way[index], 0);
  });
  return is_blocked;
}

bool ModifiedTiles::may_change(const Path& path) const {
  const bool has_teleporters = std::ranges::any_of(*base_->links, &LinkSpan::is_teleporter);
  return touches(path) || std::ranges::any_of(decks_->bounds(), [&](const Rect& deck) {
           return has_teleporters ||
                  deck.distance_to(flatten(path.points.front())) + deck.distance_to(flatten(path.points.back())) <
                      path.length_m;
         });
}

bool ModifiedTiles::touches(const Path& path) const {
  bool is_changed = false;
  for (std::size_t index = 1; index < path.points.size() && !is_changed; ++index) {
    const std::array ends{path.points[index - 1], path.points[index]};
    tree_.for_each_touching(plan_of(bounds_of(ends)), [&](std::uint32_t shape) {
      is_changed = is_changed || shapes_[shape]->prism.meets(ends[0], ends[1], base_->agent.step_m);
    });
  }
  return is_changed;
}

std::shared_ptr<const TiledNavMesh> with_modifiers(const std::shared_ptr<const TiledNavMesh>& base,
                                                   std::size_t agent_index, const NavModifiers& modifiers,
                                                   const TiledNavMesh* earlier) {
  if (modifiers.volumes.empty() && modifiers.platforms.empty()) return base;
  const auto tiles = std::make_shared<const ModifiedTiles>(base, agent_index, modifiers,
                                                           earlier != nullptr ? earlier->modified.get() : nullptr);
  const auto mesh = std::make_shared<TiledNavMesh>(*base);
  mesh->modified = tiles;
  mesh->tile_at = [tiles](const Cell& cell) { return tiles->tile_at(cell); };
  for (const ModifiedTiles::Shape* shape : tiles->shapes_) {
    if (!shape->prism.is_obstacle())
      mesh->costs = {std::min(mesh->costs.low, shape->prism.cost), std::max(mesh->costs.high, shape->prism.cost)};
  }
  for (const Rect& deck : tiles->decks_->bounds()) {
    mesh->bounds.include(deck);
    if (mesh->built) mesh->built->include(deck);
  }
  return mesh;
}

}  // namespace underfoot
