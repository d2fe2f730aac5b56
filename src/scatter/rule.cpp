#include "scatter/rule.hpp"

#include <fmt/core.h>

#include "base/hash.hpp"
#include "scatter/attachments.hpp"
#include "scatter/keys.hpp"
#include "terrain/layers/cover.hpp"

namespace underfoot {
namespace {

/// Past these, the work for one site or one cell would grow with the square of the setting.
constexpr double gap_limit_sites = 64;
constexpr double distance_limit_sites = 2000;
constexpr double block_limit_sites = 512;

std::string class_key(const PieceClass& piece_class) { return "scatter.classes." + piece_class.name; }

void prepare_kit(Kit& kit) {
  require_at_most("scatter.kit", static_cast<double>(kit.size()), 10'000, "pieces");
  std::ranges::sort(kit, {}, &Piece::id);
  for (const Piece& piece : kit) in_file(piece.id + ".piece.json", [&] { validate(piece); });
  if (const auto twin = std::ranges::adjacent_find(kit, {}, &Piece::id); twin != kit.end()) {
    throw Error("scatter.kit", "two pieces have the id \"" + twin->id + "\"", "give each its own");
  }
}

/// Finds each piece's class. Kits travel, so a class that the world does not know is added, with no chance.
std::vector<RulePiece> make_pieces(ScatterInput& input, Warnings& warnings) {
  std::vector<PieceClass>& classes = input.settings.classes;
  Names names = names_of("class", classes, &PieceClass::name);
  std::vector<RulePiece> pieces;
  for (const Piece& piece : input.kit) {
    if (!names.find(piece.class_name)) {
      const bool is_plant = lower_case(piece.class_name) == "plant";
      if (!is_plant) {
        warnings.push_back(
            {"", "scatter.classes",
             fmt::format(R"("{}" is of the unknown class "{}", which stands only by hand or by spawners)", piece.id,
                         piece.class_name),
             "add the class here, or in the manifest " + names.suggest(piece.class_name)});
      }
      classes.push_back({.name = piece.class_name});
      if (is_plant && !input.settings.spawners.empty()) classes.back().levels_m = plant_class().levels_m;
      require_at_most("scatter.kit", static_cast<double>(classes.size()), 64, "classes");
      names = names_of("class", classes, &PieceClass::name);
    }
    const auto piece_class = static_cast<std::uint32_t>(names.index_of(piece.class_name, ""));
    const bool blocks = classes[piece_class].collision && !piece.walk_over;
    pieces.push_back({piece_class, hash_text(0, piece.id), 1, squared_gradient(piece.slope_max_deg),
                      piece.up == Up::ground, piece.tip, poses_of(piece),
                      blocks ? polytopes_of(piece) : std::vector<Polytope>{}});
  }
  return pieces;
}

void draw_woods_to_the_horizon(Rule& rule, Warnings& warnings) {
  std::vector<PieceClass>& classes = rule.input.settings.classes;
  const auto trees = std::ranges::find(classes, "tree", &PieceClass::name);
  if (trees == classes.end() || trees->states_levels || trees->budget || trees->levels_m != PieceClass().levels_m)
    return;
  bool has_any = false;
  const Piece* lacking = nullptr;
  for (std::size_t index = 0; index < rule.pieces.size(); ++index) {
    if (&classes[rule.pieces[index].piece_class] != &*trees || rule.pieces[index].weight == 0) continue;
    const Piece& piece = rule.input.kit[index];
    has_any = has_any || piece.levels.back().is_impostor;
    if (!piece.levels.back().is_impostor && (lacking == nullptr || piece.biomes.empty())) lacking = &piece;
  }
  if (has_any && lacking != nullptr && lacking->biomes.empty()) {
    warnings.push_back({"", "scatter.classes.tree",
                        fmt::format(R"("{}" has no impostor, so all trees are drawn only to 260 m)", lacking->id),
                        "wrap it with --impostor, or give the class its levels_m"});
  }
  if (lacking != nullptr) return;
  const auto index = static_cast<std::size_t>(trees - classes.begin());
  // Fine lattices and dense spawners would take too long to work out so far.
  const double by_sites_m = 400 * rule.lattices[rule.classes[index].lattice].spacing_m;
  const double by_count_m = std::sqrt(1e5 / (rule.classes[index].most_spawned_per_m2() + 1e-9));
  if (has_any) trees->levels_m = {36, 100, std::floor(std::clamp(std::min(by_sites_m, by_count_m), 260.0, 2000.0))};
}

/// Without spawners, a world may have a class of its own by that name, which grows as any other.
void keep_plants_off_lattices(ScatterSettings& settings, Warnings& warnings) {
  for (PieceClass& own : settings.classes) {
    if (settings.spawners.empty() || lower_case(own.name) != "plant") continue;
    if (own.chance > 0 || !own.biome_chances.empty()) {
      warnings.push_back({"", class_key(own) + ".chance", "only spawners place plants", "remove the key"});
    }
    own.chance = 0;
    own.biome_chances.clear();
  }
}

void apply_table(Rule& rule) {
  const Biomes& biomes = rule.input.biomes;
  for (std::size_t index = 0; index < rule.pieces.size(); ++index) {
    rule.pieces[index].water_depth_m = rule.input.kit[index].water_depth_m;
    const std::vector<std::string>& named = rule.input.kit[index].biomes;
    rule.pieces[index].biomes.assign(biomes.all().size(), named.empty());
    for (const std::string& name : named) {
      if (const auto biome = biomes.names().find(name)) rule.pieces[index].biomes[*biome] = true;
    }
  }
  for (const auto& [id, row] : rule.input.settings.pieces) {
    const std::string place = "scatter.pieces." + id;
    const std::size_t index = rule.piece_names.index_of(id, place);
    RulePiece& piece = rule.pieces[index];
    piece.weight = row.weight;
    piece.water_depth_m = row.water_depth_m.value_or(piece.water_depth_m);
    piece.squared_gradient_max = std::min(piece.squared_gradient_max, squared_gradient(row.slope_max_deg));
    std::vector<bool> in_both(biomes.all().size());
    for (const std::string& name : row.biomes) {
      const std::size_t biome = biomes.names().index_of(name, place + ".biomes");
      in_both[biome] = piece.biomes[biome];
    }
    if (!row.biomes.empty()) piece.biomes = in_both;
  }
}

RuleClass make_class(const Rule& rule, std::size_t index) {
  const PieceClass& settings = rule.input.settings.classes[index];
  std::vector<std::size_t> members;
  std::vector<std::string> known_families;
  for (std::size_t piece = 0; piece < rule.pieces.size(); ++piece) {
    if (rule.pieces[piece].piece_class != index) continue;
    members.push_back(piece);
    if (!rule.input.kit[piece].family.empty()) known_families.push_back(rule.input.kit[piece].family);
  }
  const Names known("family", known_families);
  std::vector<std::string> families;
  std::vector<double> shares;
  for (const auto& [family, share] : settings.families) {
    families.push_back(known_families[known.index_of(family, class_key(settings) + ".families")]);
    shares.push_back(share);
  }

  RuleClass made{.gap_m = settings.gap_m.value_or(rule.input.settings.gap_m), .families = Shares(shares)};
  made.pools.assign(rule.input.biomes.all().size(), std::vector<Pool>(families.size() + 1));
  for (const std::size_t piece : members) {
    const auto family = std::ranges::find(families, rule.input.kit[piece].family) - families.begin();
    for (std::size_t biome = 0; biome < made.pools.size(); ++biome) {
      if (!rule.pieces[piece].biomes[biome] || rule.pieces[piece].weight == 0) continue;
      made.pools[biome][family].push_back(static_cast<std::uint32_t>(piece));
    }
  }
  if (settings.budget && settings.budget->enforce) made.budget = budget_blocks(*settings.budget);
  return made;
}

/// A class that is neither built in nor named by any manifest is most likely misspelt.
void require_pieces(const Rule& rule, std::size_t index) {
  const PieceClass& settings = rule.input.settings.classes[index];
  std::vector<std::string> known{plant_class().name};
  for (const PieceClass& built_in : default_classes()) known.push_back(built_in.name);
  for (const Piece& piece : rule.input.kit) known.push_back(piece.class_name);
  const Names names("class", known);
  if (names.find(settings.name) || std::ranges::count(rule.pieces, index, &RulePiece::piece_class) > 0) return;
  throw Error(class_key(settings), "no piece in the kit is of this class", names.suggest(settings.name));
}

void make_lattices(Rule& rule, std::uint64_t seed) {
  const std::vector<PieceClass>& classes = rule.input.settings.classes;
  const Names names = names_of("class", classes, &PieceClass::name);
  std::map<std::string, std::uint32_t> guests;
  for (std::uint32_t index = 0; index < classes.size(); ++index) {
    const PieceClass& owner = classes[index];
    if (names.find(owner.name) != index) throw Error(class_key(owner), "the class is given twice", "keep one");
    if (!owner.lattice.empty() && names.find(owner.lattice) != index) {
      guests.emplace(owner.name, index);
      continue;
    }
    rule.classes[index].lattice = rule.lattices.size();
    rule.lattices.push_back({owner.name, hash_text(hash_text(seed, "lattice"), owner.name), owner.lattice_m, {index}});
  }
  for (Lattice& lattice : rule.lattices) {
    lattice.rank =
        std::ranges::count_if(rule.lattices, [&](const Lattice& other) { return other.spacing_m < lattice.spacing_m; });
  }
  for (const auto& [name, index] : guests) {
    const std::string place = class_key(classes[index]) + ".lattice";
    const std::size_t owner = names.index_of(classes[index].lattice, place);
    if (guests.contains(classes[owner].name)) {
      throw Error(place, "\"" + classes[owner].name + "\" has no lattice of its own", "name a class that has");
    }
    rule.classes[index].lattice = rule.classes[owner].lattice;
    // A class with no pieces gets no share of the sites, and trees keep theirs whichever classes are added.
    if (std::ranges::count(rule.pieces, index, &RulePiece::piece_class) == 0) continue;
    std::vector<std::uint32_t>& sharing = rule.lattices[rule.classes[index].lattice].classes;
    sharing.insert(name == "tree" ? sharing.begin() + 1 : sharing.end(), index);
  }
}

/// By biome. A class takes no sites where it has nothing to put on them.
std::vector<double> chances_of(const Rule& rule, std::size_t index) {
  const PieceClass& settings = rule.input.settings.classes[index];
  std::vector<double> chances(rule.input.biomes.all().size(), settings.chance);
  for (const auto& [biome, chance] : settings.biome_chances) {
    chances[rule.input.biomes.names().index_of(biome, class_key(settings) + ".chance." + biome)] = chance;
  }
  for (std::size_t biome = 0; biome < chances.size(); ++biome) {
    if (std::ranges::all_of(rule.classes[index].pools[biome], &Pool::empty)) chances[biome] = 0;
  }
  return chances;
}

double reach_of(const RulePiece& piece) {
  double reach = 0;
  for (int pose = 0; pose < (piece.tips ? pose_count : 1); ++pose) reach = std::max(reach, piece.reach_in(pose));
  return reach;
}

void note_reach(Rule& rule, Lattice& lattice, std::uint32_t index) {
  RulePiece& piece = rule.pieces[index];
  const PieceClass& settings = rule.input.settings.classes[piece.piece_class];
  RuleClass& piece_class = rule.classes[piece.piece_class];
  const double reach = reach_of(piece) * settings.scale.high;
  piece.largest_scale = settings.scale.high;
  piece_class.is_sited = true;
  piece_class.reach_m = std::max(piece_class.reach_m, reach);
  if (!piece.blocks()) return;
  lattice.reach_m = std::max(lattice.reach_m, reach);
  lattice.gap_m = std::max(lattice.gap_m, piece_class.gap_m);
  const double needed_m = (2 * reach + piece_class.gap_m) / gap_limit_sites;
  if (lattice.spacing_m < needed_m) {
    throw Error("scatter.classes." + lattice.name + ".lattice_m",
                fmt::format("the lattice is too fine for \"{}\" and its gap, which span more than {} sites",
                            rule.input.kit[index].id, gap_limit_sites),
                fmt::format("use at least {:.2f}", needed_m + 0.005));
  }
}

void require_few_sites(const PieceClass& settings, const Lattice& lattice) {
  require_at_most(class_key(settings) + ".levels_m", settings.levels_m.back() / lattice.spacing_m, distance_limit_sites,
                  "sites in a line", "shorten the distance or widen the lattice");
  if (!settings.budget) return;
  require_at_most(class_key(settings) + ".budget.within_m", settings.budget->within_m / lattice.spacing_m,
                  distance_limit_sites, "sites in a line", "shorten the distance or widen the lattice");
  if (!settings.budget->enforce) return;
  require_at_most(class_key(settings) + ".budget", budget_blocks(*settings.budget).size_m / lattice.spacing_m,
                  block_limit_sites, "sites along one of the budget's blocks", "so few pieces want a wider lattice_m");
}

void share_out(Rule& rule, Lattice& lattice) {
  std::vector<std::vector<double>> chances(rule.input.biomes.all().size());
  for (const std::uint32_t index : lattice.classes) {
    const std::vector<double>& by_biome = rule.classes[index].chances = chances_of(rule, index);
    const bool is_plant = !rule.input.settings.spawners.empty() && rule.classes[index].painted == plant_class().name;
    const bool is_painted = rule.classes[index].has_painted_sites = !rule.classes[index].painted.empty() && !is_plant;
    lattice.is_painted = lattice.is_painted || is_painted;
    for (std::size_t biome = 0; biome < chances.size(); ++biome) {
      chances[biome].push_back(by_biome[biome]);
      if (by_biome[biome] == 0 && !is_painted) continue;
      require_few_sites(rule.input.settings.classes[index], lattice);
      for (const Pool& pool : rule.classes[index].pools[biome]) {
        for (const std::uint32_t piece : pool) note_reach(rule, lattice, piece);
      }
    }
  }
  for (const std::vector<double>& in_biome : chances) {
    const Range untaken = lattice.shares.emplace_back(in_biome).untaken();
    lattice.always_empty = {std::max(lattice.always_empty.low, untaken.low),
                            std::min(lattice.always_empty.high, untaken.high)};
  }
  if (lattice.is_painted) lattice.always_empty = {1, 0};
}

/// A file of strokes is not typed, so a name in it that the world has lost is no error.
void note_painted(Rule& rule, const LayerNames& names, Warnings& warnings) {
  std::set<std::string> unknown = names.densities;
  if (rule.input.biomes.has_grass()) unknown.erase("grass");
  for (const RuleClass& own : rule.classes) unknown.erase(own.painted);
  for (RuleSpawner& spawner : rule.spawning.spawners) {
    // Its name without its biome's stands for all that share it.
    const std::string full = lower_case(spawner.name);
    for (const std::string& name : {full.substr(full.find('/') + 1), full}) {
      if (names.densities.contains(name)) spawner.painted = name;
      unknown.erase(name);
    }
  }
  for (const std::string& name : unknown) {
    warnings.push_back({"", "ground.layers", fmt::format(R"("{}" is painted, and is no class and no spawner)", name),
                        "erase it, or give one that name"});
  }
  for (const std::string& name : names.biomes) {
    if (rule.input.biomes.names().find(name)) continue;
    warnings.push_back({"", "ground.layers", fmt::format(R"("{}" is painted, and is no biome)", name),
                        "erase it, or give one that name"});
  }
}

}  // namespace

Rule make_rule(ScatterInput input, Warnings& warnings) {
  validate(input.settings);
  prepare_kit(input.kit);
  Rule rule{std::move(input)};
  const std::uint64_t seed = hash_text(rule.input.seed, rule.input.surface_id);
  rule.place_seed = hash_text(seed, "place");
  rule.piece_names = names_of("piece", rule.input.kit, &Piece::id);
  rule.pieces = make_pieces(rule.input, warnings);
  const std::vector<PieceClass>& classes = rule.input.settings.classes;
  apply_table(rule);
  keep_plants_off_lattices(rule.input.settings, warnings);
  const LayerNames painted = names_in(rule.input.biomes.layers().get());
  for (std::size_t index = 0; index < classes.size(); ++index) {
    require_pieces(rule, index);
    rule.classes.push_back(make_class(rule, index));
    if (painted.densities.contains(lower_case(classes[index].name)))
      rule.classes.back().painted = lower_case(classes[index].name);
  }
  make_lattices(rule, seed);
  for (Lattice& lattice : rule.lattices) share_out(rule, lattice);
  rule.exclusions = Exclusions(rule.input, names_of("class", classes, &PieceClass::name));
  prepare_spawners(rule, warnings);
  draw_woods_to_the_horizon(rule, warnings);
  note_painted(rule, painted, warnings);
  prepare_attachments(rule, warnings);
  for (const std::string& key : rule.input.settings.removed) {
    if (const std::optional<SiteName> site = parse_key(rule, key)) rule.removed.insert(*site);
  }
  return rule;
}

}  // namespace underfoot
