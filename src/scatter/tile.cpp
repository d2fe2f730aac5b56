// What stands in one tile: the lattices' pieces, those stood by hand, the spawners', and what is attached to them all.
#include "scatter/attachments.hpp"
#include "scatter/scatter_state.hpp"
#include "scatter/spawning.hpp"

namespace underfoot {
namespace {

Taken taken_by(const Rule& rule, const Placement& placement) {
  return {outline(rule, placement), rule.classes[placement.piece_class].gap_m, true};
}

/// The widest that a spawned piece with its gap can be.
double spawn_reach_m(const Rule& rule) {
  return std::ranges::max(rule.spawning.layers, {}, &SpawnLayer::reach_m).reach_m;
}

}  // namespace

std::vector<Claim> Scatter::State::hand_claims(const Rect& tile, Seen seen) const {
  double margin_m = 0;
  for (const Lattice& lattice : rule.lattices) {
    if (lattice.blocks()) margin_m = std::max(margin_m, lattice.reach_m + lattice.gap_m);
  }
  std::vector<Claim> claims;
  for (const HandEntry& entry : by_hand.near(tile.grown(margin_m))) {
    const bool displaces =
        rule.pieces[entry.piece].blocks() && entry.asked.displaces && (seen == Seen::with_edits || !entry.is_added);
    if (const auto placed = displaces ? stand_by_hand(rule, entry) : std::nullopt) claims.push_back(placed->claim);
  }
  return claims;
}

void Scatter::State::grow_lattice(const Lattice& lattice, const Rect& tile, std::optional<std::size_t> piece_class,
                                  Seen seen, std::vector<Placement>& placements) const {
  const std::vector<Claim> claims = lattice.blocks() ? hand_claims(tile, seen) : std::vector<Claim>{};
  fixed->workspaces.use(
      [&](Workspace& workspace) { grow(rule, lattice, claims, tile, piece_class, workspace, placements); });
}

std::vector<Taken> Scatter::State::solids_as_grown(const Rect& region) const {
  std::vector<Placement> placements;
  for (const Lattice& lattice : rule.lattices) {
    const Rect sites = region.grown(lattice.reach_m + lattice.gap_m).clipped(rule.input.surface->bounds().grown(0.001));
    if (lattice.blocks() && !sites.empty()) grow_lattice(lattice, sites, std::nullopt, Seen::as_grown, placements);
  }
  for (const HandEntry& entry : by_hand.near(region)) {
    if (const auto placed = entry.is_added ? std::nullopt : stand_by_hand(rule, entry))
      placements.push_back(placed->placement);
  }
  std::vector<Taken> solids;
  for (const Placement& placement : placements) {
    if (placement.blocks) solids.push_back(taken_by(rule, placement));
  }
  return solids;
}

std::vector<Placement> Scatter::State::grow_standing(const Rect& tile, std::optional<std::size_t> piece_class,
                                                     Seen seen) const {
  std::vector<Placement> placements;
  if (tile.empty()) return placements;
  for (const Lattice& lattice : rule.lattices) {
    if (grows(lattice, piece_class)) grow_lattice(lattice, tile, piece_class, seen, placements);
  }
  std::vector<Taken> newcomers;
  for (const HandEntry& entry : by_hand.near(tile.grown(spawn_reach_m(rule)))) {
    const RulePiece& piece = rule.pieces[entry.piece];
    const bool is_asked_for = tile.contains(entry.asked.hand.at) && (!piece_class || piece.piece_class == *piece_class);
    const bool clears = piece.blocks() && entry.is_added && seen == Seen::with_edits && !rule.spawning.spawners.empty();
    const std::optional<HandPlaced> placed = is_asked_for || clears ? stand_by_hand(rule, entry) : std::nullopt;
    if (placed && is_asked_for) placements.push_back(placed->placement);
    if (placed && clears) newcomers.push_back(taken_by(rule, placed->placement));
  }
  spawn(rule, tile, piece_class, [this](const Rect& region) { return solids_as_grown(region); }, newcomers, placements);
  leave_out_removed(rule, placements);
  if (seen == Seen::with_edits) removals.take_from(rule, placements);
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
    if (!host || (seen == Seen::with_edits && removals.has_taken(rule, host->placement))) continue;
    if (!rule.removed.contains(site_name_of(rule, host->placement)))
      attach_to(rule, host->placement, piece_class, attached);
  }
  std::erase_if(attached, [&](const Placement& placement) { return !tile.contains(flatten(placement.at)); });
  leave_out_removed(rule, attached);
  if (seen == Seen::with_edits) removals.take_from(rule, attached);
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

}  // namespace underfoot
