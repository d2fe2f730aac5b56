#include "underfoot/terrain/biome.hpp"

#include <array>

#include "base/hash.hpp"
#include "base/noise.hpp"
#include "terrain/layers/cover.hpp"
#include "underfoot/base/error.hpp"

namespace underfoot {
namespace {

constexpr std::array<std::pair<const char*, Color>, 8> built_in{{{"grass", {100, 131, 63}},
                                                                 {"forest_floor", {86, 78, 50}},
                                                                 {"dirt", {128, 100, 70}},
                                                                 {"gravel", {150, 143, 130}},
                                                                 {"sand", {194, 178, 134}},
                                                                 {"mud", {84, 68, 52}},
                                                                 {"rock", {125, 122, 116}},
                                                                 {"snow", {236, 240, 244}}}};

void validate(const Biome& biome, const std::string& place) {
  if (biome.name.empty()) throw Error(place + ".name", "the biome has no name", "give it one");
  require_within(place + ".height_m", biome.height_m, {});
  require_within(place + ".slope_deg", biome.slope_deg, {0, 90});
  require_within(place + ".water_distance_m", biome.water_distance_m, {});
  require_within(place + ".water_depth_m", biome.water_depth_m, {});
  if (biome.noise) {
    require_within(place + ".noise.size_m", biome.noise->size_m, {0.1, world_limit_m});
    require_within(place + ".noise.octaves", biome.noise->octaves, {1, 12});
    require_within(place + ".noise.range", biome.noise->range, {0, 1});
  }
  if (biome.mask) require_within(place + ".mask.range", biome.mask->range, {0, 1});
  if (!biome.material) return;
  require_within(place + ".material.tile_m", biome.material->tile_m, {0.05, 1000});
  require_within(place + ".material.grass", biome.material->grass, {0, 1});
  require_within(place + ".material.grass_height_m", biome.material->grass_height_m, {0.02, 2});
}

bool matches_everything(const Biome& biome) {
  const auto is_open = [](const Range& range) { return range.low == -infinity && range.high == infinity; };
  return is_open(biome.height_m) && is_open(biome.water_distance_m) && is_open(biome.water_depth_m) &&
         biome.slope_deg.low == 0 && biome.slope_deg.high == 90 && !biome.noise && !biome.mask;
}

}  // namespace

Biomes::Biomes(std::vector<Biome> biomes, std::uint64_t seed, std::shared_ptr<const LayerStack> layers)
    : biomes_(std::move(biomes)), layers_(std::move(layers)) {
  require_at_most("biomes", static_cast<double>(biomes_.size()), biome_limit, "biomes");
  if (std::ranges::none_of(biomes_, matches_everything)) {
    if (const auto taken = names_of("biome", biomes_, &Biome::name).find("default")) {
      throw Error(indexed("biomes", *taken), "\"default\" names the ground that no biome matches",
                  "rename this biome, or end the list with one that has no conditions");
    }
    biomes_.push_back({"default"});
  }
  default_ = std::ranges::find_if(biomes_, matches_everything) - biomes_.begin();
  names_ = names_of("biome", biomes_, &Biome::name);
  if (layers_) add_those_of_layers();
  for (std::size_t index = 0; index < biomes_.size(); ++index) {
    const Biome& biome = biomes_[index];
    const std::string place = indexed("biomes", index);
    validate(biome, place);
    if (names_.find(biome.name) != index) {
      throw Error(place + ".name", "\"" + biome.name + "\" names an earlier biome too", "give each its own name");
    }
    const std::uint64_t own_seed = hash_text(0, biome.name);
    prepared_.push_back({{squared_gradient(biome.slope_deg.low), squared_gradient(biome.slope_deg.high)},
                         hash(hash_text(seed, "biome"), biome.noise ? biome.noise->seed.value_or(own_seed) : 0)});
  }
  require_at_most("biomes", static_cast<double>(materials().size()), ground_material_limit, "sets of textures");
}

bool Biomes::has_grass() const {
  return std::ranges::any_of(biomes_, [](const Biome& biome) { return biome.material && biome.material->grass > 0; });
}

std::vector<GroundMaterial> Biomes::materials() const {
  std::vector<GroundMaterial> all;
  for (const Biome& biome : biomes_) {
    const auto is_same = [&](const GroundMaterial& other) { return other.has_same_textures(biome.material.value()); };
    if (biome.material && std::ranges::none_of(all, is_same)) all.push_back(*biome.material);
  }
  return all;
}

std::vector<std::string> Biomes::built_in_names() {
  std::vector<std::string> names;
  names.reserve(built_in.size());
  for (const auto& [name, color] : built_in) names.emplace_back(name);
  return names;
}

void Biomes::add_those_of_layers() {
  const std::set<std::string> named = names_in(layers_.get()).biomes;
  const bool has_materials = !materials().empty();
  for (const auto& [name, color] : built_in) {
    if (!named.contains(name) || names_.find(name)) continue;
    biomes_.push_back({.name = name, .color = color});
    if (has_materials)
      biomes_.back().material = *std::ranges::find(built_in_ground_materials(), name, &GroundMaterial::name);
  }
  require_at_most("biomes", static_cast<double>(biomes_.size()), biome_limit + 1, "biomes");
  names_ = names_of("biome", biomes_, &Biome::name);
  for (const LayerStack::Entry& entry : layers_->entries()) {
    const std::string& name = entry.layer->biome;
    if (!entry.layer->enabled || name.empty() || names_.find(name)) continue;
    std::vector<std::string> choices = built_in_names();
    for (const Biome& biome : biomes_) choices.push_back(biome.name);
    throw Error(entry.place + ".biome", "there is no biome \"" + name + "\"", Names("biome", choices).suggest(name));
  }
}

std::size_t Biomes::at(const Vec2& point, const GroundPoint& ground) const {
  if (!layers_) return beneath(point, ground);
  // Where paint is thin, each point has its own chance.
  const Cell millimetre = Cell::holding(point * 1000.0 + 0.5, 1);
  std::uint64_t random = hash(0, millimetre.column, millimetre.row);
  std::optional<std::size_t> given;
  for_each_biome(*layers_, point, 0, [&](const std::string& name, double share) {
    if (unit(hash_text(random, name)) < share && names_.find(name)) given = names_.find(name);
    random = hash(random, 0);
  });
  return given ? *given : beneath(point, ground);
}

std::size_t Biomes::strongest_at(const Vec2& point, const GroundPoint& ground) const {
  if (!layers_) return beneath(point, ground);
  std::optional<std::size_t> given;
  for_each_biome(*layers_, point, 0, [&](const std::string& name, double share) {
    if (share >= 0.5 && names_.find(name)) given = names_.find(name);
  });
  return given ? *given : beneath(point, ground);
}

Color Biomes::color_at(const Vec2& point, const GroundPoint& ground, double blur_m) const {
  const Color own = color(beneath(point, ground));
  if (!layers_) return own;
  Vec3 mixed(own.red, own.green, own.blue);
  for_each_biome(*layers_, point, blur_m, [&](const std::string& name, double share) {
    const std::optional<std::size_t> biome = names_.find(name);
    if (biome) mixed = glm::mix(mixed, Vec3(color(*biome).red, color(*biome).green, color(*biome).blue), share);
  });
  const glm::ivec3 whole(mixed + 0.5);
  return {static_cast<std::uint8_t>(whole.x), static_cast<std::uint8_t>(whole.y), static_cast<std::uint8_t>(whole.z)};
}

std::size_t Biomes::beneath(const Vec2& point, const GroundPoint& ground) const {
  if (source_) {
    double given = 0;
    source_->heights_at({&point.x, 1}, {&point.y, 1}, {&given, 1});
    if (given >= 0 && given < static_cast<double>(biomes_.size())) return static_cast<std::size_t>(given);
  }
  const double steepness = length_squared(ground.gradient);
  for (std::size_t index = 0; index < default_; ++index) {
    const Biome& biome = biomes_[index];
    const Prepared& prepared = prepared_[index];
    if (!biome.height_m.contains(ground.height) || !prepared.squared_gradient.contains(steepness)) continue;
    if (!biome.water_distance_m.contains(ground.water_distance_m)) continue;
    if (!biome.water_depth_m.contains(ground.water_depth_m)) continue;
    if (biome.mask && !biome.mask->range.contains(biome.mask->values->at(point).height)) continue;
    if (biome.noise &&
        !biome.noise->range.contains(noise(prepared.noise_seed, point / biome.noise->size_m, biome.noise->octaves))) {
      continue;
    }
    return index;
  }
  return default_;
}

Color Biomes::color(std::size_t biome) const {
  static constexpr std::array<Color, 8> palette{{{134, 160, 98},
                                                 {190, 176, 132},
                                                 {96, 132, 104},
                                                 {164, 164, 172},
                                                 {176, 140, 110},
                                                 {128, 160, 164},
                                                 {204, 200, 140},
                                                 {156, 132, 156}}};
  const std::optional<GroundMaterial>& material = biomes_[biome].material;
  return biomes_[biome].color.value_or(material && material->color ? *material->color
                                                                   : palette[biome % palette.size()]);
}

}  // namespace underfoot
