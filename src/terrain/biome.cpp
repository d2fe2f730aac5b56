#include "underfoot/terrain/biome.hpp"

#include <array>

#include "base/hash.hpp"
#include "base/noise.hpp"
#include "underfoot/base/error.hpp"

namespace underfoot {
namespace {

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
}

bool matches_everything(const Biome& biome) {
  const auto is_open = [](const Range& range) { return range.low == -infinity && range.high == infinity; };
  return is_open(biome.height_m) && is_open(biome.water_distance_m) && is_open(biome.water_depth_m) &&
         biome.slope_deg.low == 0 && biome.slope_deg.high == 90 && !biome.noise && !biome.mask;
}

}  // namespace

Biomes::Biomes(std::vector<Biome> biomes, std::uint64_t seed) : biomes_(std::move(biomes)) {
  require_at_most("biomes", static_cast<double>(biomes_.size()), biome_limit, "biomes");
  if (std::ranges::none_of(biomes_, matches_everything)) {
    if (const auto taken = names_of("biome", biomes_, &Biome::name).find("default")) {
      throw Error(indexed("biomes", *taken), "\"default\" names the ground that no biome matches",
                  "rename this biome, or end the list with one that has no conditions");
    }
    biomes_.push_back({"default"});
  }
  names_ = names_of("biome", biomes_, &Biome::name);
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
}

std::size_t Biomes::at(const Vec2& point, const GroundPoint& ground) const {
  if (source_) {
    double given = 0;
    source_->heights_at({&point.x, 1}, {&point.y, 1}, {&given, 1});
    if (given >= 0 && given < static_cast<double>(biomes_.size())) return static_cast<std::size_t>(given);
  }
  const double steepness = length_squared(ground.gradient);
  for (std::size_t index = 0; index + 1 < biomes_.size(); ++index) {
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
  return biomes_.size() - 1;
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
  return biomes_[biome].color.value_or(palette[biome % palette.size()]);
}

}  // namespace underfoot
