#include "scatter/sites.hpp"

#include "scatter/picker.hpp"
#include "terrain/layers/cover.hpp"

namespace underfoot {
namespace {

/// Anywhere in the site's square.
Vec2 jitter(const Lattice& lattice, const Cell& site, std::uint64_t random) {
  return on_millimetres((Vec2(site.column, site.row) + two_shares(roll(random, SiteSalt::jitter))) * lattice.spacing_m);
}

struct Site {
  Cell cell;
  std::uint64_t random = 0;
  double chance = 0;
  Vec2 at{0};
  GroundPoint ground;
};

Shares painted_shares(const Rule& rule, const Lattice& lattice, std::size_t biome, const Vec2& at) {
  std::vector<double> chances;
  for (const std::uint32_t index : lattice.classes) {
    const RuleClass& own = rule.classes[index];
    const bool is_painted = own.has_painted_sites && !std::ranges::all_of(own.pools[biome], &Pool::empty);
    chances.push_back(is_painted ? density_at(*rule.input.biomes.layers(), at, own.painted, own.chances[biome])
                                 : own.chances[biome]);
  }
  return Shares(chances);
}

/// Adds nothing if the site stays empty.
void add_candidate(const Rule& rule, const Lattice& lattice, Picker& picker, const Site& site,
                   std::vector<Candidate>& candidates) {
  if (!site.ground.exists()) return;
  const std::size_t biome = lattice.shares.size() > 1 ? rule.input.biomes.at(site.at, site.ground) : 0;
  const std::optional<std::size_t> taker = lattice.is_painted
                                               ? painted_shares(rule, lattice, biome, site.at).taker_of(site.chance)
                                               : lattice.shares[biome].taker_of(site.chance);
  if (!taker) return;

  const PieceClass& settings = rule.input.settings.classes[lattice.classes[*taker]];
  const RuleClass& piece_class = rule.classes[lattice.classes[*taker]];
  const std::vector<Pool>& pools = piece_class.pools[biome];
  const std::size_t rest = pools.size() - 1;
  const std::size_t family =
      rest == 0 ? 0 : piece_class.families.taker_of(unit(roll(site.random, SiteSalt::family))).value_or(rest);
  const Pool& pool = pools[family];
  const std::uint32_t piece = picker.pick(pool, settings, site.at, site.ground, site.random);
  if (piece == Picker::none) return;

  Candidate& candidate = candidates.emplace_back();
  candidate.piece = piece;
  candidate.biome = static_cast<std::uint8_t>(biome);
  candidate.blocks = rule.pieces[piece].blocks();
  // One hash serves three traits: 32 bits of priority, 16 of scale and 16 of pose.
  const std::uint64_t traits = roll(site.random, SiteSalt::traits);
  candidate.priority = static_cast<std::uint32_t>(traits >> 32U);
  candidate.pose = rule.pieces[piece].tips ? static_cast<std::uint8_t>((traits & 0xffffU) * pose_count >> 16U) : 0;
  candidate.site = site.cell;
  candidate.random = site.random;
  candidate.at = site.at;
  candidate.ground_height = site.ground.height;
  candidate.scale = scale_of(settings.scale, traits);
  if (!lean(rule, site.ground, candidate)) candidates.pop_back();
}

}  // namespace

CellBlock sites_covering(const Lattice& lattice, const Rect& region) {
  return CellBlock::covering(region.grown(0.001), lattice.spacing_m);
}

void roll_sites(const Rule& rule, const Lattice& lattice, const CellBlock& sites, std::vector<Candidate>& candidates) {
  candidates.clear();
  Picker picker(rule);
  std::vector<Site> live(sites.columns);
  // A row at a time, and in short loops, so that the work on one site overlaps the next.
  for (std::int64_t row = sites.first.row; row < sites.first.row + sites.rows; ++row) {
    std::size_t count = 0;
    for (std::int64_t column = sites.first.column; column < sites.first.column + sites.columns; ++column) {
      Site& site = live[count];
      site.cell = {column, row};
      site.random = hash(lattice.seed, column, row);
      site.chance = unit(site.random);
      count += static_cast<std::size_t>(site.chance <= lattice.always_empty.low) |
               static_cast<std::size_t>(site.chance >= lattice.always_empty.high);
    }
    const std::span<Site> rolled = std::span(live).first(count);
    for (Site& site : rolled) site.at = jitter(lattice, site.cell, site.random);
    for (Site& site : rolled) site.ground = rule.input.surface->at(site.at);
    for (const Site& site : rolled) add_candidate(rule, lattice, picker, site, candidates);
  }
}

}  // namespace underfoot
