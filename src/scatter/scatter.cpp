#include "underfoot/scatter/scatter.hpp"

#include "scatter/attachments.hpp"
#include "scatter/scatter_state.hpp"

namespace underfoot {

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
  return finest_m * std::clamp(8 * margin_sites, 112.0, 768.0);
}

std::vector<Placement> Scatter::State::grow_standing(const Rect& tile, std::optional<std::size_t> piece_class,
                                                     Seen seen) const {
  std::vector<Placement> placements;
  if (tile.empty()) return placements;
  double margin_m = 0;
  for (const Lattice& lattice : rule.lattices) {
    if (grows(lattice, piece_class) && lattice.blocks()) margin_m = std::max(margin_m, lattice.reach_m + lattice.gap_m);
  }
  std::vector<Claim> claims;
  std::vector<Placement> stood;
  for (const HandEntry& entry : by_hand.near(tile.grown(margin_m))) {
    const RulePiece& piece = rule.pieces[entry.piece];
    const bool displaces =
        piece.blocks() && entry.asked.displaces && (seen == Seen::with_exceptions || !entry.is_added);
    const bool is_asked_for = tile.contains(entry.asked.hand.at) && (!piece_class || piece.piece_class == *piece_class);
    const std::optional<HandPlaced> placed = displaces || is_asked_for ? stand_by_hand(rule, entry) : std::nullopt;
    if (placed && displaces) claims.push_back(placed->claim);
    if (placed && is_asked_for) stood.push_back(placed->placement);
  }
  workspaces.lend([&](Workspace& workspace) {
    for (const Lattice& lattice : rule.lattices) {
      if (grows(lattice, piece_class)) grow(rule, lattice, claims, tile, piece_class, workspace, placements);
    }
  });
  placements.insert(placements.end(), stood.begin(), stood.end());
  if (seen == Seen::with_exceptions) removals.take_from(rule, placements);
  return placements;
}

std::vector<Placement> Scatter::State::grow_attached(const Rect& tile, std::optional<std::size_t> piece_class,
                                                     Seen seen) const {
  std::vector<Placement> attached;
  for (std::size_t index = 0; index < rule.classes.size(); ++index) {
    const RuleClass& hosts = rule.classes[index];
    if (hosts.attached_classes.empty() ||
        (piece_class && std::ranges::count(hosts.attached_classes, *piece_class) == 0))
      continue;
    for (const Placement& host : grow_standing(tile.grown(hosts.socket_reach_m), index, seen)) {
      if (!host.by_hand) attach_to(rule, host, piece_class, attached);
    }
  }
  for (const HandEntry& entry : by_hand.near(tile)) {
    const auto host = rule.pieces[entry.piece].offers.empty() ? std::nullopt : stand_by_hand(rule, entry);
    if (!host || (seen == Seen::with_exceptions && removals.has_taken(rule, host->placement))) continue;
    attach_to(rule, host->placement, piece_class, attached);
  }
  // Queries end with the ground, so a socket that hangs over its edge stays bare.
  const Rect ground = tile.clipped(rule.input.surface->bounds());
  std::erase_if(attached, [&](const Placement& placement) { return !ground.contains(flatten(placement.at)); });
  if (seen == Seen::with_exceptions) removals.take_from(rule, attached);
  return attached;
}

std::vector<Placement> Scatter::State::grow_tile(const Rect& tile, std::optional<std::size_t> piece_class,
                                                 Seen seen) const {
  std::vector<Placement> placements = grow_standing(tile, piece_class, seen);
  if (rule.attachments.empty() || tile.empty()) return placements;
  const std::vector<Placement> attached = grow_attached(tile, piece_class, seen);
  placements.insert(placements.end(), attached.begin(), attached.end());
  return placements;
}

Scatter::Scatter(ScatterInput input) : state_(std::make_unique<State>()) {
  State& state = *state_;
  state.rule = make_rule(std::move(input), state.warnings);
  const std::vector<HandPlacement>& placed = state.rule.input.settings.placed;
  for (std::size_t index = 0; index < placed.size(); ++index) {
    const std::string key = indexed("scatter.placed", index) + ".";
    HandEntry entry = make_hand_entry(state.rule, placed[index], key);
    if (state.rule.input.is_on(placed[index].surface)) state.place(std::move(entry), key, state.warnings);
  }
}

Scatter::Scatter(Scatter&&) noexcept = default;
Scatter& Scatter::operator=(Scatter&&) noexcept = default;
Scatter::~Scatter() = default;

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
    return rest ? std::move(rest) : [] {};
  });
}

std::uint64_t Scatter::misses() const { return surface().misses() + biomes().misses(); }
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
  return region.grown(3.1 * reach_m + gap_m + block_m + socket_m + 1);
}

Rect Scatter::region_changed_by(const Placement& placed) const {
  const Rule& rule = state_->rule;
  double reach_m = 0.01;
  for (const Lattice& lattice : rule.lattices) {
    if (!placed.blocks || !lattice.blocks()) continue;
    const double gap_m = std::max(lattice.gap_m, rule.classes[placed.piece_class].gap_m);
    reach_m = std::max(reach_m, state_->by_hand.reach_of(placed.piece_class) + gap_m + lattice.reach_m + 0.01);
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

std::size_t Scatter::class_of(std::size_t piece) const { return state_->rule.pieces.at(piece).piece_class; }
const Kit& Scatter::kit() const { return state_->rule.input.kit; }
const std::vector<PieceClass>& Scatter::classes() const { return state_->rule.input.settings.classes; }
const Biomes& Scatter::biomes() const { return state_->rule.input.biomes; }
const Surface& Scatter::surface() const { return *state_->rule.input.surface; }
const std::string& Scatter::surface_id() const { return state_->rule.input.surface_id; }
const Warnings& Scatter::warnings() const { return state_->warnings; }

}  // namespace underfoot
