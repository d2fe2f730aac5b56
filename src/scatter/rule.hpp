#pragma once

#include <array>
#include <optional>
#include <set>
#include <vector>

#include "piece/pose.hpp"
#include "scatter/exclusions.hpp"
#include "scatter/shares.hpp"
#include "scatter/site_name.hpp"
#include "scatter/spawn_rule.hpp"
#include "underfoot/scatter/budget.hpp"
#include "underfoot/scatter/scatter.hpp"

namespace underfoot {

struct RulePiece {
  std::uint32_t piece_class = 0;
  std::uint64_t salt = 0;
  double weight = 1;
  double squared_gradient_max = infinity;
  bool leans = true;
  bool tips = false;
  std::array<Pose, pose_count> poses;
  std::vector<Polytope> solids;
  /// Each socket with each attachment that can take it, in order.
  std::vector<std::pair<std::uint32_t, std::uint32_t>> offers{};
  /// How far those sockets are from its `at`, at scale 1 and in any pose.
  double socket_reach_m = 0;
  /// That random placement gives it.
  double largest_scale = 0;
  /// By biome: whether both its manifest and the table allow it.
  std::vector<bool> biomes{};
  Range water_depth_m{0, 0};

  [[nodiscard]] bool blocks() const { return !solids.empty(); }
  /// From its `at`, at scale 1 and at any lean.
  [[nodiscard]] double reach_in(int pose) const {
    return poses[pose].radius_m + (leans ? poses[pose].extent_m.high - poses[pose].extent_m.low : 0);
  }
};

/// The pieces to choose among at random, for one class, biome and family.
using Pool = std::vector<std::uint32_t>;

struct RuleClass {
  std::size_t lattice = 0;
  double gap_m = 0;
  /// Of the pieces that can be chosen, at the largest scale, in any pose and at any lean.
  double reach_m = 0;
  Shares families;
  /// By biome, then by family. The last is for pieces of no named family.
  std::vector<std::vector<Pool>> pools;
  std::optional<BudgetBlocks> budget;
  /// The classes of what its pieces can carry, and how far from their sites the rule's own carry it.
  std::set<std::uint32_t> attached_classes{};
  double socket_reach_m = 0;
  /// Whether its lattice places any.
  bool is_sited = false;
  /// By biome. Empty if no spawner places any.
  std::vector<double> spawned_per_m2{};
  /// By biome: that a site holds one of its pieces.
  std::vector<double> chances{};
  /// Its name in lower case if a layer paints its density, and else empty.
  std::string painted{};
  /// That paint also fills its lattice, as it does for all but plants.
  bool has_painted_sites = false;

  [[nodiscard]] bool is_spawned() const { return !spawned_per_m2.empty(); }
  [[nodiscard]] double most_spawned_per_m2() const { return is_spawned() ? std::ranges::max(spawned_per_m2) : 0; }
};

struct RuleAttachment {
  std::uint64_t seed = 0;
  std::vector<std::uint32_t> pieces;
  std::vector<bool> biomes;
  double chance = 1;
  Range scale;
  /// The least y of the socket's direction.
  double least_up = -1;
};

struct Lattice {
  std::string name;
  std::uint64_t seed = 0;
  double spacing_m = 0;
  /// Its owner, then those with pieces that share it: trees, and the rest by name.
  std::vector<std::uint32_t> classes;
  /// How many lattices are finer.
  std::int64_t rank = 0;
  /// By biome: which of `classes` a site's roll gives.
  std::vector<Shares> shares;
  /// A roll strictly inside it leaves the site empty in every biome, so the ground need not be asked.
  Range always_empty{0, 1};
  /// The largest among the pieces with solids that can be chosen. The reach is 0 if there are none.
  double reach_m = 0;
  double gap_m = 0;
  /// A layer paints the density of one of its classes.
  bool is_painted = false;

  [[nodiscard]] bool grows() const { return always_empty.low > 0 || always_empty.high < 1; }
  [[nodiscard]] bool blocks() const { return reach_m > 0; }
};

/// Sites of two lattices that are further apart than this cannot affect each other.
inline double range_between(const Lattice& a, const Lattice& b) {
  return a.reach_m + b.reach_m + std::max(a.gap_m, b.gap_m) + 0.01;
}

/// A scatter's input, checked and laid out for fast placement. It never changes.
struct Rule {
  ScatterInput input;
  Names piece_names;
  /// Seeds each place's choice of variants.
  std::uint64_t place_seed = 0;
  /// These two run beside the input's kit and classes.
  std::vector<RulePiece> pieces;
  std::vector<RuleClass> classes;
  std::vector<Lattice> lattices;
  Exclusions exclusions;
  std::vector<RuleAttachment> attachments;
  SpawnRule spawning;
  std::set<SiteName> removed;

  [[nodiscard]] std::uint64_t misses() const { return input.surface->misses() + input.biomes.misses(); }
};

Rule make_rule(ScatterInput input, Warnings& warnings);

}  // namespace underfoot
