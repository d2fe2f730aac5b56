#include "world/nav_stream.hpp"

#include <cassert>
#include <utility>

#include "nav/tile_builder.hpp"
#include "underfoot/base/parallel.hpp"
#include "underfoot/geometry/heightfield.hpp"
#include "world/scene_solids.hpp"

namespace underfoot {
namespace {

NavTiles::Entry lying_on(const std::shared_ptr<const Heightfield>& ground, NavTiles::Entry entry) {
  if (!entry.tiles->front().ground || entry.tiles->front().ground == ground) return entry;
  std::vector<NavTile> tiles = *entry.tiles;
  for (NavTile& tile : tiles) tile.ground = ground;
  entry.tiles = std::make_shared<const std::vector<NavTile>>(std::move(tiles));
  return entry;
}

}  // namespace

TilePaths paths_of(const std::shared_ptr<const NavTiles>& tiles, std::size_t agent) {
  assert(agent < tiles->agents.size());
  return {tiles->grid, tiles->agents[agent], [tiles, agent](const Cell& cell) {
            const NavTiles::Entry* entry = tiles->entries.find(cell);
            return entry != nullptr ? &(*entry->tiles)[agent] : nullptr;
          }};
}

void NavStream::set_level(const World& world) {
  Vec3 scale(1);
  for (const auto& [key, solids] : world.scene_solids()) {
    if (solids->space == space_) scale = solids->scale;
  }
  WorldSolids solids = solids_in(world, space_);
  std::vector<std::string> gate_names = gate_names_of(solids);
  const Rect bounds =
      solids.ground && solids.ground->is_flat() ? solids.ground->surface()->bounds() : bounds_of(solids);
  level_ = scaled(level_of(std::move(solids), bounds, nav_tile_m), scale, nav_tile_m);
  std::vector<AgentProfile> agents = world.description().agents;
  if (agents.empty()) agents.emplace_back();
  if (level_.grid != current_.grid || agents != current_.agents || scale != current_.scale) {
    current_ = {level_.grid, scale, std::move(agents)};
    tiles_ = TileSet<Rect>(level_.grid);
  }
  current_.gate_names = std::move(gate_names);
}

std::vector<Rect> NavStream::regions_of(const Touched& touched) const {
  std::vector<Rect> regions =
      touched.scene_solids.contains(space_) ? touched.scene_solids.at(space_) : std::vector<Rect>();
  if (space_.empty()) regions.insert(regions.end(), touched.ground.begin(), touched.ground.end());
  for (const auto& [surface, own] : touched.pieces) {
    if (surface != "ground" || !space_.empty()) return {Rect::everywhere()};
    double reach_m = 0;
    for (std::size_t index = 0; index < world_->scatter.classes().size(); ++index)
      reach_m = std::max(reach_m, world_->scatter.reach_of(index));
    for (const Rect& region : own) regions.push_back(region.grown(reach_m));
  }
  for (Rect& region : regions) region = {region.min * flatten(current_.scale), region.max * flatten(current_.scale)};
  return regions;
}

void NavStream::follow(const StreamInput& input, const Touched& touched, StreamOutput& /*output*/) {
  const bool is_changed = !world_ || touched.agents || !touched.ground.empty() || !touched.pieces.empty() ||
                          touched.scene_solids.contains(space_);
  if (is_changed) set_level(*input.world);
  world_ = input.world;
  const std::vector<Rect> regions = regions_of(touched);
  for (auto& [cell, tile] : tiles_.tiles()) {
    if (std::ranges::any_of(regions, [read = tile.kept](const Rect& region) { return region.touches(read); }))
      tile.status = TileSet<Rect>::Status::stale;
  }
  std::vector<Viewer> viewers = input.viewers;
  for (Viewer& viewer : viewers) viewer.at *= current_.scale;
  const double range_m =
      input.settings.navigation_within_m + viewer_step_m * std::max(current_.scale.x, current_.scale.z);
  // A viewer that turns back finds its tiles still there.
  tiles_.follow(
      viewers, [&](const Viewer& /*viewer*/) { return range_m; }, 2 * nav_tile_m, level_.bounds, {},
      [&](const auto& entry) {
        current_.entries.erase(entry.first);
        return true;
      });
  publish();
}

NavStream::Built NavStream::build(const Cell& cell) const {
  Built built{.region = level_.grid.bounds(cell).grown(tile_reach_limit_m)};
  try {
    const std::uint64_t misses = world_->scatter.misses();
    TileInput input = TileInput::of(level_, cell, current_.agents);
    built.region = input.region;
    built.is_waiting = world_->scatter.misses() != misses;
    if (built.is_waiting) return built;
    const std::uint64_t fingerprint = input.fingerprint();
    if (const NavTiles::Entry* known = current_.entries.find(cell);
        known != nullptr && known->fingerprint == fingerprint) {
      built.entry = lying_on(input.contents.ground, *known);
      return built;
    }
    Progress unwatched;
    const TileBuilder builder(std::move(input), 1, unwatched);
    std::vector<NavTile> tiles;
    for (const AgentProfile& agent : current_.agents) {
      const Warnings& own = tiles.emplace_back(builder.fit(agent)).mesh.warnings;
      built.warnings.insert(built.warnings.end(), own.begin(), own.end());
    }
    built.entry = {fingerprint, std::make_shared<const std::vector<NavTile>>(std::move(tiles))};
    built.is_new = true;
  } catch (const MissingTile&) {
    throw;
  } catch (const Error& error) {
    built.warnings.push_back(error.fault());
  }
  return built;
}

void NavStream::advance(std::size_t count, StreamOutput& output) {
  const auto work = tiles_.take(count);
  std::vector<Built> built(work.size());
  // If the ground cannot be read, these are touched when it has been made again.
  for (auto* entry : work) entry->second.kept = level_.grid.bounds(entry->first);
  parallel_for(work.size(), 0, [&](std::size_t index) { built[index] = build(work[index]->first); });
  for (std::size_t index = 0; index < work.size(); ++index) {
    auto& [cell, tile] = *work[index];
    const Built& own = built[index];
    tile.kept = own.region;
    if (own.is_waiting) {
      tiles_.put_off(tile);
    } else if (own.entry) {
      current_.entries[cell] = *own.entry;
      lay_on(own.entry->tiles->front().ground);
    } else {
      current_.entries.erase(cell);
    }
    output.tiles_made += own.is_new ? 1 : 0;
    output.changes.insert(output.changes.end(), own.warnings.begin(), own.warnings.end());
  }
  publish();
}

void NavStream::lay_on(const std::shared_ptr<const Heightfield>& ground) {
  if (!ground || std::exchange(ground_, ground) == ground) return;
  for (const auto& [cell, tile] : tiles_.tiles()) {
    const NavTiles::Entry* known = current_.entries.find(cell);
    if (known == nullptr || tile.status != TileSet<Rect>::Status::current) continue;
    NavTiles::Entry moved = lying_on(ground, *known);
    current_.entries[cell] = std::move(moved);
  }
}

void NavStream::publish() {
  auto snapshot = std::make_shared<const NavTiles>(current_);
  const std::scoped_lock lock(mutex_);
  published_.swap(snapshot);
}

std::shared_ptr<const NavTiles> NavStream::published() const {
  const std::scoped_lock lock(mutex_);
  return published_;
}

}  // namespace underfoot
