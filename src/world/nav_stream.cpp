#include "world/nav_stream.hpp"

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

TiledNavMesh mesh_beyond(const NavTiles& tiles, std::size_t agent, Progress& progress) {
  TiledNavMesh mesh = tiles_on_demand(tiles.level, tiles.agents[agent], progress,
                                      {agent, tiles.meshes[agent]->tile_at, path_limit_tiles, tiles.beyond});
  mesh.sectors = tiles.sectors_of(agent);
  return mesh;
}

double prepare_far_paths(const NavTiles& tiles, std::size_t agent, Progress& progress) {
  // The tiles round the viewers may be stale.
  const OnDemand settings{.agent_index = agent, .cache = tiles.beyond};
  const auto& [cache, revision] = tiles.sectors[agent];
  return cache->advance(tiles_on_demand(tiles.level, tiles.agents[agent], progress, settings), revision);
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
  TiledLevel level = scaled(level_of(std::move(solids), bounds, nav_tile_m), scale, nav_tile_m);
  std::vector<AgentProfile> agents = world.description().agents;
  if (agents.empty()) agents.emplace_back();
  if (level.grid != current_.level.grid || agents != current_.agents || scale != current_.scale) {
    current_ = {.scale = scale, .agents = std::move(agents)};
    for (std::size_t agent = 0; agent < current_.agents.size(); ++agent)
      current_.sectors.emplace_back(std::make_shared<SectorCache>(), 0);
    tiles_ = TileSet<Rect>(level.grid);
    has_new_tiles_ = true;
  }
  has_new_level_ = true;
  current_.level = std::move(level);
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
  const bool has_costs =
      std::ranges::any_of(current_.agents, [](const AgentProfile& agent) { return !agent.costs.empty(); });
  const bool is_all_touched =
      (world_ && world_->marks.kill_height_m != input.world->marks.kill_height_m) || (touched.biomes && has_costs);
  const bool is_changed = !world_ || is_all_touched || touched.agents || !touched.ground.empty() ||
                          !touched.pieces.empty() || touched.scene_solids.contains(space_);
  if (is_changed) set_level(*input.world);
  world_ = input.world;
  const std::vector<Rect> regions = is_all_touched ? std::vector{Rect::everywhere()} : regions_of(touched);
  // A tile would keep the earlier ground alive.
  if (is_changed)
    current_.beyond = current_.beyond->without(touched.ground.empty() ? regions : std::vector{Rect::everywhere()});
  for (std::size_t agent = 0; is_changed && agent < current_.agents.size(); ++agent) {
    auto& [cache, revision] = current_.sectors[agent];
    revision = cache->touch(regions, current_.level, current_.agents[agent]);
  }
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
      viewers, [&](const Viewer& /*viewer*/) { return range_m; }, 2 * nav_tile_m, current_.level.bounds, {},
      [&](const auto& entry) {
        set_entry(entry.first, std::nullopt);
        return true;
      });
  const TiledLevel& level = current_.level;
  wanted_ = {};
  std::size_t inside = 0;
  const CellBlock all = level.grid.covering(level.bounds.grown(-seam_m));
  for (const auto& [cell, tile] : tiles_.tiles()) {
    wanted_.include(level.grid.bounds(cell).clipped(level.bounds));
    inside += all.contains(cell) ? 1 : 0;
  }
  wants_all_ = inside > 0 && inside == all.count();
  publish();
}

NavStream::Built NavStream::build(const Cell& cell) const {
  Built built{.region = current_.level.grid.bounds(cell).grown(tile_reach_limit_m)};
  try {
    const std::uint64_t misses = world_->scatter.misses();
    TileInput input = TileInput::of(current_.level, cell, current_.agents);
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
    std::vector<NavTile> tiles = fit_all(std::move(input), unwatched);
    for (const NavTile& tile : tiles) std::ranges::copy(tile.mesh.warnings, std::back_inserter(built.warnings));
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
  if (const std::optional<std::size_t> agent = unprepared_agent()) {
    prepare(*agent);
    return;
  }
  const auto work = tiles_.take(count);
  std::vector<Built> built(work.size());
  // If the ground cannot be read, these are touched when it has been made again.
  for (auto* entry : work) entry->second.kept = current_.level.grid.bounds(entry->first);
  parallel_for(work.size(), 0, [&](std::size_t index) { built[index] = build(work[index]->first); });
  for (std::size_t index = 0; index < work.size(); ++index) {
    auto& [cell, tile] = *work[index];
    const Built& own = built[index];
    tile.kept = own.region;
    if (own.is_waiting) {
      tiles_.put_off(tile);
    } else {
      set_entry(cell, own.entry);
      if (own.entry) lay_on(own.entry->tiles->front().ground);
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
    set_entry(cell, lying_on(ground, *known));
  }
}

void NavStream::set_entry(const Cell& cell, const std::optional<NavTiles::Entry>& entry) {
  const NavTiles::Entry* known = current_.entries.find(cell);
  if ((known != nullptr ? known->tiles : nullptr) == (entry ? entry->tiles : nullptr)) return;
  has_new_tiles_ = true;
  if (entry) {
    current_.entries[cell] = *entry;
  } else {
    current_.entries.erase(cell);
  }
}

std::optional<std::size_t> NavStream::unprepared_agent() const {
  const auto found = std::ranges::find_if(current_.meshes, [](const auto& mesh) { return !mesh->index; });
  if (!wants_all_ || tiles_.backlog().tiles > 0 || found == current_.meshes.end()) return std::nullopt;
  return found - current_.meshes.begin();
}

Backlog NavStream::backlog() const {
  return unprepared_agent() ? Backlog{1, unawaited_m + world_limit_m} : tiles_.backlog();
}

void NavStream::prepare(std::size_t agent) {
  if (!preparing_) preparing_.emplace(current_.meshes[agent]);
  std::shared_ptr<const PathIndex> index = preparing_->advance();
  if (!index) return;
  preparing_.reset();
  TiledNavMesh mesh = *current_.meshes[agent];
  mesh.index = std::move(index);
  current_.meshes[agent] = std::make_shared<const TiledNavMesh>(std::move(mesh));
  publish();
}

void NavStream::publish() {
  if (has_new_tiles_) preparing_.reset();
  current_.meshes.resize(current_.agents.size());
  for (std::size_t agent = 0; agent < current_.agents.size() && (has_new_tiles_ || has_new_level_); ++agent) {
    TiledNavMesh mesh(current_.level, current_.agents[agent], [entries = current_.entries, agent](const Cell& cell) {
      const NavTiles::Entry* entry = entries.find(cell);
      return entry != nullptr ? &(*entry->tiles)[agent] : nullptr;
    });
    mesh.built = wanted_;
    if (const std::shared_ptr<const TiledNavMesh>& earlier = current_.meshes[agent]) {
      mesh.pool = earlier->pool;
      if (!has_new_tiles_) mesh.index = earlier->index;
    }
    current_.meshes[agent] = std::make_shared<const TiledNavMesh>(std::move(mesh));
  }
  has_new_tiles_ = has_new_level_ = false;
  auto snapshot = std::make_shared<const NavTiles>(current_);
  const std::scoped_lock lock(mutex_);
  published_.swap(snapshot);
}

std::shared_ptr<const NavTiles> NavStream::published() const {
  const std::scoped_lock lock(mutex_);
  return published_;
}

}  // namespace underfoot
