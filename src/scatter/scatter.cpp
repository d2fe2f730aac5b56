#include "underfoot/scatter/scatter.hpp"

#include "scatter/attachments.hpp"
#include "scatter/rows.hpp"
#include "scatter/scatter_state.hpp"

namespace underfoot {
namespace {

/// In sites. However sparse a spawner is, its plots are set up.
double spawning_work_per_m2(const RuleClass& own) { return std::max(own.most_spawned_per_m2(), 0.002); }

}  // namespace

bool Scatter::State::grows(const Lattice& lattice, std::optional<std::size_t> piece_class) const {
  return lattice.grows() && (!piece_class || &rule.lattices[rule.classes.at(*piece_class).lattice] == &lattice);
}

double Scatter::State::sites_in(const Rect& region, std::optional<std::size_t> piece_class) const {
  const Rect ground = region.clipped(rule.input.surface->bounds().grown(0.001));
  double sites = 0;
  for (const Lattice& lattice : rule.lattices) {
    if (ground.empty() || !grows(lattice, piece_class)) continue;
    sites += (ground.size().x / lattice.spacing_m + 1) * (ground.size().y / lattice.spacing_m + 1);
  }
  for (std::size_t index = 0; index < rule.classes.size() && !ground.empty(); ++index) {
    if (piece_class.value_or(index) != index || !rule.classes[index].is_spawned()) continue;
    sites += ground.size().x * ground.size().y * spawning_work_per_m2(rule.classes[index]);
  }
  return sites;
}

Rect Scatter::State::checked(const Rect& region, std::optional<std::size_t> piece_class) const {
  require_at_most("region", sites_in(region, piece_class), query_limit_sites, "sites", "ask for a smaller region");
  return region.clipped(rule.input.surface->bounds().grown(0.001));
}

/// Small enough to stay in the cache, and large enough that little work is spent on the margins.
double Scatter::State::tile_size_m(std::optional<std::size_t> piece_class) const {
  double finest_m = world_limit_m;
  double margin_sites = 0;
  for (const Lattice& lattice : rule.lattices) {
    if (!grows(lattice, piece_class)) continue;
    double margin_m = range_between(lattice, lattice);
    for (const std::uint32_t index : lattice.classes) {
      if (const auto& blocks = rule.classes[index].budget) margin_m += blocks->size_m / 2;
    }
    finest_m = std::min(finest_m, lattice.spacing_m);
    margin_sites = std::max(margin_sites, margin_m / lattice.spacing_m);
  }
  double size_m = finest_m * std::clamp(8 * margin_sites, 112.0, 768.0);
  for (std::size_t index = 0; index < rule.classes.size(); ++index) {
    const RuleClass& own = rule.classes[index];
    if (!own.is_spawned() || piece_class.value_or(index) != index) continue;
    const double widest_m = std::ranges::max(rule.spawning.layers, {}, &SpawnLayer::plot_m).plot_m;
    const double least_m = std::max(8 * widest_m, own.budget ? 3 * own.budget->size_m : 0);
    size_m = std::min(size_m, std::max(std::floor(std::sqrt(60'000 / spawning_work_per_m2(own))), least_m));
  }
  return size_m;
}

Scatter::Scatter(ScatterInput input) {
  const auto fixed = std::make_shared<State::Fixed>();
  fixed->rule = make_rule(std::move(input), fixed->warnings);
  const auto state = std::make_shared<State>(fixed);
  const std::vector<HandPlacement>& placed = fixed->rule.input.settings.placed;
  for (std::size_t index = 0; index < placed.size(); ++index) {
    const std::string key = indexed("scatter.placed", index) + ".";
    HandEntry entry = make_hand_entry(fixed->rule, placed[index], key);
    if (fixed->rule.input.is_on(placed[index].surface)) state->place(std::move(entry), key, fixed->warnings);
  }
  const std::vector<PieceRow>& rows = fixed->rule.input.settings.rows;
  std::vector<HandEntry> entries;
  for (std::size_t index = 0; index < rows.size(); ++index)
    add_row(fixed->rule, rows[index], indexed("scatter.rows", index) + ".", entries);
  for (HandEntry& entry : entries) state->by_hand.add(fixed->rule, std::move(entry));
  state_ = state;
}

std::vector<Placement> Scatter::placements_in(const Rect& region, std::optional<std::size_t> piece_class) const {
  const Rect ground = state_->checked(region, piece_class);
  const double size_m = state_->tile_size_m(piece_class);
  if (ground.size().x <= size_m && ground.size().y <= size_m) return state_->grow_tile(ground, piece_class);
  std::vector<Placement> placements;
  const CellBlock tiles = CellBlock::covering(ground, size_m);
  for (std::size_t index = 0; index < tiles.count(); ++index) {
    const std::vector<Placement> tile = state_->grow_tile(tiles[index].bounds(size_m).clipped(ground), piece_class);
    placements.insert(placements.end(), tile.begin(), tile.end());
  }
  return placements;
}

void Scatter::for_each_tile(const Rect& region, unsigned threads, Progress& progress, const TileVisitor& visit) const {
  const Rect ground = state_->checked(region, std::nullopt);
  const double size_m = state_->tile_size_m(std::nullopt);
  const CellBlock tiles = CellBlock::covering(ground, size_m);
  progress.begin("scattering", tiles.count());
  parallel_in_order(tiles.count(), threads, [&](std::size_t index) {
    InTurn rest = visit(state_->grow_tile(tiles[index].bounds(size_m).clipped(ground), std::nullopt));
    progress.step();
    return rest;
  });
}

std::uint64_t Scatter::misses() const { return state_->rule.misses(); }
double Scatter::sites_in(const Rect& region) const { return state_->sites_in(region, std::nullopt); }

Rect Scatter::region_changed_by_ground(const Rect& region) const {
  // A piece feels the ground a little beyond its reach, pushes its neighbours, and they their budget's block.
  double reach_m = 0;
  double gap_m = 0;
  double block_m = 0;
  double socket_m = 0;
  for (std::size_t index = 0; index < classes().size(); ++index) {
    const RuleClass& piece_class = state_->rule.classes[index];
    reach_m = std::max(reach_m, reach_of(index));
    gap_m = std::max(gap_m, piece_class.gap_m);
    socket_m = std::max(socket_m, piece_class.socket_reach_m);
    if (piece_class.budget) block_m = std::max(block_m, piece_class.budget->size_m);
  }
  const double spawned_m = state_->rule.spawning.influence_m();
  return region.grown(3.1 * reach_m + gap_m + block_m + socket_m + 1 +
                      (spawned_m > 0 ? reach_m + gap_m + spawned_m + block_m : 0));
}

Rect Scatter::region_changed_by(const Placement& placed) const {
  const Rule& rule = state_->rule;
  double reach_m = 0.01;
  for (const Lattice& lattice : rule.lattices) {
    if (!placed.blocks || !lattice.blocks()) continue;
    const double gap_m = std::max(lattice.gap_m, rule.classes[placed.piece_class].gap_m);
    reach_m = std::max(reach_m, state_->by_hand.reach_of(placed.piece_class) + gap_m + lattice.reach_m + 0.01);
  }
  for (const SpawnLayer& layer : rule.spawning.layers) {
    if (!placed.blocks || layer.spawners.empty()) continue;
    const double own_m = rule.pieces[placed.piece].reach_in(placed.pose) * placed.scale;
    reach_m = std::max(reach_m, own_m + rule.classes[placed.piece_class].gap_m + layer.reach_m);
  }
  double socket_m = rule.pieces[placed.piece].socket_reach_m * placed.scale;
  for (const RuleClass& piece_class : rule.classes) socket_m = std::max(socket_m, piece_class.socket_reach_m);
  return Rect::around(flatten(placed.at), reach_m + socket_m);
}

Rect Scatter::hand_placed_bounds() const { return state_->by_hand.bounds(); }

std::string Scatter::key_of(const Placement& placement) const {
  std::string key;
  append_key(key, placement);
  return key;
}

void Scatter::append_key(std::string& text, const Placement& placement) const {
  underfoot::append_key(state_->rule, site_name_of(state_->rule, placement), text);
}

std::string Scatter::host_key_of(const Placement& attached) const {
  const std::string key = key_of(attached);
  return attached.is_attached() ? key.substr(0, key.rfind('/')) : "";
}

std::vector<Socket> Scatter::sockets_of(const Placement& placement) const {
  return underfoot::sockets_of(state_->rule, placement);
}

Transform Scatter::transform_of(const Placement& placement) const {
  return underfoot::transform_of(state_->rule, placement);
}

std::span<const Polytope> Scatter::solids_of(std::size_t piece) const { return state_->rule.pieces.at(piece).solids; }

double Scatter::reach_of(std::size_t piece_class) const {
  return std::max(state_->rule.classes.at(piece_class).reach_m, state_->by_hand.reach_of(piece_class));
}

double Scatter::lattice_of(std::size_t piece_class) const {
  return state_->rule.lattices[state_->rule.classes.at(piece_class).lattice].spacing_m;
}

double Scatter::density_of(std::size_t piece_class) const {
  const PieceClass& settings = classes().at(piece_class);
  const RuleClass& own = state_->rule.classes[piece_class];
  double chance = own.has_painted_sites ? 1 : settings.chance;
  for (const auto& [biome, in_biome] : settings.biome_chances) chance = std::max(chance, in_biome);
  const double spacing_m = lattice_of(piece_class);
  return (own.is_sited ? chance / (spacing_m * spacing_m) : 0) + own.most_spawned_per_m2();
}

std::vector<std::string> Scatter::spawner_names() const {
  std::vector<std::string> names;
  for (const RuleSpawner& spawner : state_->rule.spawning.spawners) names.push_back(spawner.name);
  return names;
}

Rect Scatter::region_of(const std::string& key) const {
  const std::optional<SiteName> name = parse_key(state_->rule, key);
  return name ? bounds_of(state_->rule, *name) : Rect();
}

const std::string& Scatter::spawner_of(const Placement& spawned) const {
  return state_->rule.spawning.spawners.at(spawned.spawner).name;
}

std::string Scatter::cluster_of(const Placement& placement) const {
  if (!placement.is_spawned() || state_->rule.spawning.spawners.at(placement.spawner).count.high < 2) return "";
  Placement first = placement;
  first.copy = 0;
  return key_of(first);
}

std::size_t Scatter::class_of(std::size_t piece) const { return state_->rule.pieces.at(piece).piece_class; }
const Kit& Scatter::kit() const { return state_->rule.input.kit; }
const std::vector<PieceClass>& Scatter::classes() const { return state_->rule.input.settings.classes; }
const Biomes& Scatter::biomes() const { return state_->rule.input.biomes; }
const Surface& Scatter::surface() const { return *state_->rule.input.surface; }
const std::string& Scatter::surface_id() const { return state_->rule.input.surface_id; }
const Warnings& Scatter::warnings() const { return state_->fixed->warnings; }

}  // namespace underfoot
