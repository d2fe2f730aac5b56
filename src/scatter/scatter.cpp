#include "underfoot/scatter/scatter.hpp"

#include <fmt/compile.h>

#include "scatter/grow.hpp"
#include "scatter/lender.hpp"

namespace underfoot {

struct Scatter::State {
  Warnings warnings;
  Rule rule;
  HandPlacements by_hand;
  mutable Lender<Workspace> workspaces;

  [[nodiscard]] bool grows(const Lattice& lattice, std::optional<std::size_t> piece_class) const {
    return lattice.grows() && (!piece_class || &rule.lattices[rule.classes.at(*piece_class).lattice] == &lattice);
  }

  /// The part of `region` that has ground. Throws if it is past the limit.
  [[nodiscard]] Rect checked(const Rect& region, std::optional<std::size_t> piece_class) const {
    const Rect ground = region.clipped(rule.input.surface->bounds().grown(0.001));
    double sites = 0;
    for (const Lattice& lattice : rule.lattices) {
      if (ground.empty() || !grows(lattice, piece_class)) continue;
      sites += (ground.size().x / lattice.spacing_m + 1) * (ground.size().y / lattice.spacing_m + 1);
    }
    require_at_most("region", sites, query_limit_sites, "sites", "ask for a smaller region");
    return ground;
  }

  /// Small enough to stay in the cache, and large enough that little work is spent on the margins.
  [[nodiscard]] double tile_size_m(std::optional<std::size_t> piece_class) const {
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

  [[nodiscard]] std::vector<Placement> grow_tile(const Rect& tile, std::optional<std::size_t> piece_class) const {
    std::vector<Placement> placements;
    if (tile.empty()) return placements;
    workspaces.lend([&](Workspace& workspace) {
      for (const Lattice& lattice : rule.lattices) {
        if (grows(lattice, piece_class)) grow(rule, lattice, by_hand, tile, piece_class, workspace, placements);
      }
    });
    for (const auto& [placement, claim] : by_hand.near(tile)) {
      if (tile.contains(flatten(placement.at)) && (!piece_class || placement.piece_class == *piece_class)) {
        placements.push_back(placement);
      }
    }
    return placements;
  }
};

Scatter::Scatter(ScatterInput input) : state_(std::make_unique<State>()) {
  state_->rule = make_rule(std::move(input), state_->warnings);
  const std::vector<HandPlacement>& placed = state_->rule.input.settings.placed;
  for (std::size_t index = 0; index < placed.size(); ++index) {
    state_->by_hand.add(state_->rule, placed[index], indexed("scatter.placed", index) + ".", state_->warnings);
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

Placement Scatter::place(const HandPlacement& hand, Warnings& warnings) {
  return state_->by_hand.add(state_->rule, hand, "", warnings);
}

Rect Scatter::region_changed_by(const Placement& placed) const {
  const Rule& rule = state_->rule;
  double reach_m = 0.01;
  for (const Lattice& lattice : rule.lattices) {
    if (!placed.blocks || !lattice.blocks()) continue;
    const double gap_m = std::max(lattice.gap_m, rule.classes[placed.piece_class].gap_m);
    reach_m = std::max(reach_m, state_->by_hand.reach_of(placed.piece_class) + gap_m + lattice.reach_m + 0.01);
  }
  return Rect::around(flatten(placed.at), reach_m);
}

Rect Scatter::hand_placed_bounds() const { return state_->by_hand.bounds(); }

std::string Scatter::key_of(const Placement& placement) const {
  std::string key;
  append_key(key, placement);
  return key;
}

void Scatter::append_key(std::string& text, const Placement& placement) const {
  const Rule& rule = state_->rule;
  (text += rule.input.surface_id) += ':';
  text +=
      placement.by_hand ? kit()[placement.piece].id : rule.lattices[rule.classes[placement.piece_class].lattice].name;
  std::array<char, 64> numbers{':', '@'};
  char* end = fmt::format_to(&numbers[placement.by_hand ? 2 : 1], FMT_COMPILE("{}:{}"), placement.site.column,
                             placement.site.row);
  if (placement.copy > 0) end = fmt::format_to(end, FMT_COMPILE("#{}"), placement.copy + 1);
  text.append(numbers.data(), end - numbers.data());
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
const std::vector<Exclusion>& Scatter::exclusions() const { return state_->rule.input.settings.exclusions; }
const Warnings& Scatter::warnings() const { return state_->warnings; }

}  // namespace underfoot
