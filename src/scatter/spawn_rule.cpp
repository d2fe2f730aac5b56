#include "scatter/spawn_rule.hpp"

#include <fmt/core.h>
#include <re2/re2.h>

#include <utility>

#include "base/hash.hpp"
#include "scatter/rule.hpp"

namespace underfoot {
namespace {

/// Past these, the work for one small query would take more than a moment.
constexpr double plot_limit_pieces = 200'000;
constexpr double sight_limit_pieces = 2e7;
constexpr double budget_block_limit_pieces = 1e6;
constexpr double search_limit_points = 2e7;
constexpr double reach_limit_m = 128;

/// RE2 takes time in proportion to the text, whatever the pattern.
std::vector<std::size_t> matches_of(const Spawner& spawner, const Kit& kit) {
  RE2::Options options(RE2::Quiet);
  options.set_max_mem(1 << 17);
  const RE2 pattern(spawner.pattern, options);
  if (!pattern.ok()) {
    throw Error(spawner.place_of("entityPattern"), "the pattern cannot be read (" + pattern.error() + ")",
                "write a regular expression in RE2's syntax, such as ^fern");
  }
  std::vector<std::size_t> matches;
  for (std::size_t piece = 0; piece < kit.size(); ++piece) {
    if (RE2::PartialMatch(kit[piece].id, pattern)) matches.push_back(piece);
  }
  if (!matches.empty()) return matches;
  options.set_case_sensitive(false);
  const RE2 any_case(spawner.pattern, options);
  const bool is_case =
      std::ranges::any_of(kit, [&](const Piece& piece) { return RE2::PartialMatch(piece.id, any_case); });
  throw Error(spawner.place_of("entityPattern"), "\"" + spawner.pattern + "\" matches no piece's id",
              is_case ? "begin it with (?i) to match in any letter case" : "check it against the kit");
}

/// By piece, for all that it names.
std::map<std::size_t, double> weights_of(const Spawner& spawner, const Rule& rule) {
  std::map<std::size_t, double> weights;
  if (!spawner.pattern.empty()) {
    for (const std::size_t piece : matches_of(spawner, rule.input.kit)) weights[piece] = rule.pieces[piece].weight;
  }
  for (const std::string& id : spawner.entities) {
    const std::size_t piece = rule.piece_names.index_of(id, spawner.place_of("entities"));
    weights[piece] = rule.pieces[piece].weight;
  }
  for (const auto& [id, weight] : spawner.weights) {
    const auto found = weights.find(rule.piece_names.index_of(id, spawner.place_of("weights")));
    if (found == weights.end()) {
      throw Error(spawner.place_of("weights"), "\"" + id + "\" is not one of this spawner's pieces",
                  "add it to entities");
    }
    found->second = weight;
  }
  return weights;
}

RuleSpawner lay_out(const Spawner& spawner, std::size_t biome, const std::string& name, const Rule& rule) {
  RuleSpawner made{
      .name = name,
      .seed = hash_text(hash_text(rule.place_seed, "spawner"), lower_case(name)),
      .biome = static_cast<std::uint8_t>(biome),
      .spacing_m = spawner.density > 0 ? 1 / std::sqrt(spawner.density) : 1,
      .block = spawner.block,
      .count = spawner.cluster_count,
      .radius_m = spawner.radius_m(),
      .min_distance_m = spawner.cluster_min_distance_m,
      .scale = spawner.scale,
      .height_m = spawner.height_m,
      .squared_gradient = {squared_gradient(spawner.steepness_deg.low), squared_gradient(spawner.steepness_deg.high)},
      .water_depth_m = spawner.water_depth_m};
  double sum = 0;
  for (const auto& [piece, weight] : weights_of(spawner, rule)) {
    if (weight == 0 || spawner.density == 0 || spawner.cluster_count.high == 0) continue;
    if (!rule.pieces[piece].biomes[biome]) continue;
    made.pieces.push_back(static_cast<std::uint32_t>(piece));
    made.weights_so_far.push_back(sum += weight);
    const Range depths = spawner.water_depth_m.value_or(rule.pieces[piece].water_depth_m);
    made.any_water_depth_m = {std::min(made.any_water_depth_m.low, depths.low),
                              std::max(made.any_water_depth_m.high, depths.high)};
  }
  return made;
}

void require_few_in_sight(const Spawner& spawner, const Rule& rule, std::uint32_t index, double per_m2) {
  const PieceClass& settings = rule.input.settings.classes[index];
  const double seen_m = settings.levels_m.back();
  require_at_most(spawner.place_of("density"), std::floor(per_m2 * std::numbers::pi * seen_m * seen_m),
                  sight_limit_pieces, "pieces in sight",
                  "lower it, or shorten scatter.classes." + settings.name + ".levels_m");
  const std::optional<BudgetBlocks>& blocks = rule.classes[index].budget;
  if (!blocks) return;
  require_at_most(spawner.place_of("density"), std::floor(per_m2 * blocks->size_m * blocks->size_m),
                  budget_block_limit_pieces, "pieces in one block of the budget", "lower it, or the budget's within_m");
  if (!rule.classes[index].is_sited) return;
  throw Error(spawner.place_of(""),
              fmt::format(R"(the class "{}" has an enforced budget, which its lattice fills already)", settings.name),
              "spawn pieces of another class, or give this one chance 0");
}

/// The smallest query works out every try in a square of `side_m`.
void require_little_work(const Spawner& spawner, double reach_m, double side_m, double layer_per_m2) {
  require_at_most(spawner.place_of("scale"), std::floor(reach_m), reach_limit_m, "metres of a piece's radius and gap",
                  "lower it, or put such large pieces on a lattice");
  require_at_most(spawner.place_of("density"), std::floor(layer_per_m2 * side_m * side_m), plot_limit_pieces,
                  "pieces in a square as wide as the widest cluster", "lower it, or narrow that clusterRadius");
  if (spawner.cluster_count.high <= 1) return;
  const double radius_m = spawner.radius_m().high;
  const double searched = std::numbers::pi * std::max(radius_m * radius_m, 256.0) * std::min(radius_m * radius_m, 1.0);
  require_at_most(spawner.place_of("density"), std::floor(spawner.density * 4 * radius_m * radius_m * searched),
                  search_limit_points, "points to search for room among clusters that overlap",
                  "lower it, or narrow clusterRadius");
}

/// Notes what the last of the rule's spawners adds to its classes and its layer.
void enrol(const Spawner& settings, Rule& rule, std::array<double, 3>& layers_per_m2) {
  const RuleSpawner& spawner = rule.spawning.spawners.back();
  const double per_m2 = settings.density * spawner.count.at(0.5);
  bool has_solids = false;
  double reach_m = spawner.block;
  double weight_before = 0;
  for (std::size_t rank = 0; rank < spawner.pieces.size(); ++rank) {
    RulePiece& piece = rule.pieces[spawner.pieces[rank]];
    RuleClass& piece_class = rule.classes[piece.piece_class];
    const double scale = spawner.scale.value_or(rule.input.settings.classes[piece.piece_class].scale).high;
    piece.largest_scale = std::max(piece.largest_scale, scale);
    piece_class.reach_m = std::max(piece_class.reach_m, piece.reach_in(0) * scale);
    const double weight = spawner.weights_so_far[rank] - std::exchange(weight_before, spawner.weights_so_far[rank]);
    piece_class.spawned_per_m2.resize(rule.input.biomes.all().size());
    double& in_biome = piece_class.spawned_per_m2[spawner.biome] += per_m2 * weight / spawner.weights_so_far.back();
    require_few_in_sight(settings, rule, piece.piece_class, in_biome);
    has_solids = has_solids || piece.blocks();
    reach_m = std::max(reach_m, piece.reach_in(0) * scale + (piece.blocks() ? piece_class.gap_m : 0));
  }
  const std::size_t turn = has_solids || spawner.block > 1 ? 0 : 2 - spawner.block;
  SpawnLayer& layer = rule.spawning.layers[turn];
  layer.spawners.push_back(static_cast<std::uint32_t>(rule.spawning.spawners.size() - 1));
  layer.radius_m = std::max(layer.radius_m, spawner.radius_m.high + 0.01);
  layer.reach_m = std::max(layer.reach_m, reach_m + 0.01);
  // In the second layer, members meet only by sharing a field.
  const double span_m = 2 * layer.radius_m + (turn == 0 ? 2 * layer.reach_m : 1);
  layers_per_m2[turn] += settings.density * spawner.count.high;
  // Setting a plot up costs as much as a dozen members, and a wide one has a small query do more for its neighbours.
  layer.plot_m =
      std::ceil(std::max(span_m, std::clamp(std::sqrt(100 / layers_per_m2[turn]), turn == 2 ? 16.0 : 8.0, 24.0)));
  require_little_work(settings, reach_m, turn == 2 ? span_m : layer.plot_m, layers_per_m2[turn]);
}

/// Mistakes that leave a spawner valid, but not doing what it says.
void warn_of(const Spawner& spawner, const RuleSpawner& made, const Rule& rule, Warnings& warnings) {
  const auto is_kept_out = [&](const auto& entry) { return !rule.pieces[entry.first].biomes[made.biome]; };
  if (made.pieces.empty() && std::ranges::all_of(weights_of(spawner, rule), is_kept_out)) {
    warnings.push_back({spawner.file, spawner.place_of(""), "none of its pieces may stand in \"" + spawner.biome + "\"",
                        "add the biome to their manifests and their rows of scatter.pieces"});
  }
  if (spawner.cluster_count.high <= 1) return;
  if (spawner.cluster_min_distance_m > 2 * made.radius_m.high) {
    warnings.push_back({spawner.file, spawner.place_of("clusterMinDistance"),
                        "no two members fit in a cluster, so each has one", "lower it, or widen clusterRadius"});
  } else if (made.radius_m.high == 0) {
    warnings.push_back({spawner.file, spawner.place_of("clusterRadius"), "all members stand on one point", "widen it"});
  }
}

}  // namespace

double SpawnRule::influence_m() const {
  double influence = 0;
  // A plot depends on those up to three away.
  for (const SpawnLayer& layer : layers) influence += 4 * layer.plot_m + 2 * (layer.radius_m + layer.reach_m);
  return influence;
}

void prepare_spawners(Rule& rule, Warnings& warnings) {
  const Biomes& biomes = rule.input.biomes;
  require_at_most("biomes", static_cast<double>(rule.input.settings.spawners.size()), spawners_limit, "spawners");
  std::vector<int> counts(biomes.all().size());
  std::set<std::string> names;
  std::array<double, 3> layers_per_m2{};
  for (const Spawner& spawner : rule.input.settings.spawners) {
    validate(spawner);
    in_file(spawner.file, [&] {
      const std::size_t biome = biomes.names().index_of(spawner.biome, spawner.place_of(""));
      const std::string number = std::to_string(++counts[biome]);
      const std::string name = biomes.all()[biome].name + "/" + (spawner.name.empty() ? number : spawner.name);
      if (!names.insert(lower_case(name)).second || std::ranges::count(rule.lattices, name, &Lattice::name) > 0) {
        throw Error(spawner.place_of("name"), "the name \"" + name + "\" is taken", "give each spawner its own");
      }
      if (!rule.spawning.spawners.emplace_back(lay_out(spawner, biome, name, rule)).pieces.empty()) {
        enrol(spawner, rule, layers_per_m2);
      }
      warn_of(spawner, rule.spawning.spawners.back(), rule, warnings);
    });
  }
}

}  // namespace underfoot
