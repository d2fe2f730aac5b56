// The rule's stages, in order: roll the sites, keep the gap, keep the budgets, clear round hand placements and
// exclusions, and stand what is left. Clearing comes last so that no other piece of the lattice moves in.
#include "scatter/grow.hpp"

#include "scatter/sites.hpp"
#include "scatter/thinning.hpp"

namespace underfoot {
namespace {

bool gave_way(const Survivor& survivor) { return survivor.verdict == GapVerdict::gives_way; }

/// `region`, widened to whole blocks of each enforced budget.
Rect budget_region(const Rule& rule, const Lattice& lattice, const Rect& region) {
  Rect whole = region;
  for (const std::uint32_t index : lattice.classes) {
    const std::optional<BudgetBlocks>& blocks = rule.classes[index].budget;
    if (blocks) whole.include(whole_blocks(*blocks, region));
  }
  return whole;
}

template <typename Visit>
void for_each_claim(const Rule& rule, const Lattice& lattice, const Rect& region, const Visit& visit) {
  std::vector<Candidate> candidates;
  roll_sites(rule, lattice, sites_covering(lattice, region), candidates);
  for (const Candidate& candidate : candidates) {
    if (!candidate.blocks) continue;
    // An excluded landform would otherwise leave a bald patch among the rocks.
    const Claim claim = claim_of(rule, lattice, candidate);
    if (!rule.exclusions.touch(claim.built, rule.pieces[candidate.piece].piece_class, true)) visit(claim);
  }
}

void judge_against_other_lattices(const Rule& rule, const Lattice& lattice, const Rect& region,
                                  std::span<const Survivor> survivors, GapField& field) {
  for (const Lattice& other : rule.lattices) {
    if (&other == &lattice || !other.blocks() || other.spacing_m < lattice.spacing_m) continue;
    for_each_claim(rule, other, region.grown(range_between(lattice, other)),
                   [&](const Claim& claim) { field.judge_against(claim); });
  }
  // A finer lattice drives nothing out, and so matters only where a piece still hopes to tip.
  for (const Lattice& other : rule.lattices) {
    if (!other.blocks() || other.spacing_m >= lattice.spacing_m) continue;
    for (const Survivor& survivor : survivors) {
      const Candidate& candidate = *survivor.candidate;
      if (candidate.pose == 0 || !candidate.blocks) continue;
      if (field.verdict(candidate.site) != GapVerdict::as_wished) continue;
      const double range = other.reach_m + std::max(lattice.gap_m, other.gap_m) + 0.01;
      for_each_claim(rule, other, outline(rule, candidate, candidate.pose).bounds().grown(range),
                     [&](const Claim& claim) { field.judge_site_against(candidate.site, claim); });
    }
  }
}

void take_verdicts(const GapField& field, std::vector<Survivor>& survivors) {
  std::size_t kept = 0;
  for (const Survivor& survivor : survivors) {
    const GapVerdict verdict = std::max(survivor.verdict, field.verdict(survivor.candidate->site));
    survivors[kept] = {survivor.candidate, verdict};
    kept += static_cast<std::size_t>(verdict != GapVerdict::gives_way);
  }
  survivors.resize(kept);
}

void keep_budget(const Rule& rule, std::uint32_t piece_class, const BudgetBlocks& blocks,
                 std::vector<Survivor>& survivors) {
  std::vector<Contender> contenders;
  for (std::size_t index = 0; index < survivors.size(); ++index) {
    const Candidate& candidate = *survivors[index].candidate;
    if (rule.pieces[candidate.piece].piece_class != piece_class) continue;
    contenders.push_back({candidate.at, roll(candidate.random, SiteSalt::budget), index});
  }
  for (const std::size_t index : thinned_out(blocks, contenders)) survivors[index].verdict = GapVerdict::gives_way;
  std::erase_if(survivors, gave_way);
}

void stand_clear_of_exclusions(const Rule& rule, const Survivor& survivor, std::vector<Placement>& placements) {
  const Candidate& candidate = *survivor.candidate;
  const auto excluded = [&](int pose) {
    return !rule.exclusions.empty() &&
           rule.exclusions.touch(outline(rule, candidate, pose), rule.pieces[candidate.piece].piece_class,
                                 candidate.blocks);
  };
  if (excluded(0)) return;
  const int pose = candidate.pose * static_cast<int>(survivor.verdict == GapVerdict::as_wished) *
                   static_cast<int>(!excluded(candidate.pose));
  const double yaw_deg = static_cast<double>(roll(candidate.random, SiteSalt::yaw) % 36000) / 100;
  Standing standing = stand(rule, candidate, pose, yaw_deg);
  if (!standing.sound && pose != 0) standing = stand(rule, candidate, 0, yaw_deg);
  if (standing.sound && !is_inside_obstacle(rule, standing.placement)) placements.push_back(standing.placement);
}

}  // namespace

void grow(const Rule& rule, const Lattice& lattice, std::span<const Claim> by_hand, const Rect& region,
          std::optional<std::size_t> piece_class, Workspace& workspace, std::vector<Placement>& placements) {
  const Rect judged = budget_region(rule, lattice, region);
  const CellBlock wanted = sites_covering(lattice, judged);
  const CellBlock sites =
      wanted.grown(lattice.blocks() ? floor_to_int(range_between(lattice, lattice) / lattice.spacing_m) + 1 : 0);
  auto& [candidates, survivors, field] = workspace;
  roll_sites(rule, lattice, sites, candidates);
  survivors.clear();
  for (const Candidate& candidate : candidates) {
    const bool asked_for = !piece_class || rule.pieces[candidate.piece].piece_class == *piece_class;
    if (asked_for && judged.contains(candidate.at)) survivors.push_back({&candidate});
  }

  if (lattice.blocks()) {
    field.reset(sites, lattice.spacing_m);
    for (const Candidate& candidate : candidates) {
      if (!candidate.blocks) continue;
      field.stake(candidate.site, claim_of(rule, lattice, candidate));
    }
    field.judge_among_themselves(wanted);
    judge_against_other_lattices(rule, lattice, judged, survivors, field);
    take_verdicts(field, survivors);
  }
  for (const std::uint32_t index : lattice.classes) {
    if (const auto& blocks = rule.classes[index].budget) keep_budget(rule, index, *blocks, survivors);
  }
  if (lattice.blocks()) {
    for (const Claim& claim : by_hand) field.judge_against(claim);
    take_verdicts(field, survivors);
  }
  placements.reserve(placements.size() + (placements.empty() ? survivors.size() : 0));
  for (const Survivor& survivor : survivors) {
    if (region.contains(survivor.candidate->at)) stand_clear_of_exclusions(rule, survivor, placements);
  }
}

}  // namespace underfoot
