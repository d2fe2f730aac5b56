#include "pipeline/ground_recipe.hpp"

#include <algorithm>

#include "base/fingerprint.hpp"
#include "pipeline/heightmap_folder.hpp"
#include "pipeline/reading.hpp"
#include "underfoot/base/names.hpp"

namespace underfoot {
namespace {

/// Raise it when a stored ground would no longer be what this release makes of the same input.
constexpr std::uint64_t cache_format = 1;

constexpr double quick_samples = 1025.0 * 1025;
constexpr std::uint64_t quick_bytes = 4'500'000;

double or_none(const std::optional<double>& value) { return value.value_or(not_a_number); }

// These take their settings apart, so that a new one cannot be forgotten.

std::uint64_t key_of(const WaterSettings& water) {
  const auto& [sea_level, lake_area, lake_depth, catchment, width] = water;
  Fingerprint print;
  print.add(or_none(sea_level), or_none(lake_area), lake_depth, or_none(catchment), width);
  return print.value();
}

std::uint64_t key_of(const LandSettings& land) {
  const auto& [form, origin, size, spacing, height, hill_size, sea, high_ground, cliffs, erosion, lakes] = land;
  Fingerprint print;
  print.add(static_cast<int>(form), origin.x, origin.y, size.x, size.y, spacing, or_none(height), or_none(hill_size),
            or_none(sea), high_ground, cliffs, erosion, lakes);
  return print.value();
}

GroundRecipe recipe_of_land(const LandSettings& land, std::uint64_t seed, unsigned threads) {
  const Vec2 samples = glm::round(land.size_m / land.spacing_m) + 1.0;
  return {hash(key_of(land), seed), samples.x * samples.y > quick_samples,
          [=](Progress& progress) { return StoredGround{Ground(generate_land(land, seed, threads, progress))}; }};
}

GroundRecipe recipe_of_heightmap(const GroundEntry& entry, const std::string& path, const StampingReader& stamps,
                                 const std::shared_ptr<const FileReader>& files) {
  Fingerprint settings;
  settings.add(entry.height_m.value_or(Range()));
  GroundRecipe recipe{hash(underfoot::key_of(entry.image), settings.value())};
  std::uint64_t bytes = 0;
  const auto add_file = [&](const std::string& file) {
    // Two levels' heightmaps may well have one name, size and time. Windows takes a path as it is typed, and a pack as
    // it is stored.
    std::uint64_t own = hash_text(stamps.stamp(file), lower_case(file));
    for (const std::string& side : side_files_of(file, stamps)) own = hash(own, stamps.stamp(side));
    recipe.key += own;
    bytes += files->version(file).value_or(FileReader::Version{1U << 16U}).size;
  };
  const std::optional<std::vector<std::string>> names = files->list(path) ? stamps.list(path) : std::nullopt;
  if (!names) add_file(path);
  for (const std::string& name : names.value_or(std::vector<std::string>())) {
    if (heightmap_tile_named(name)) add_file(path_in(path, name));
  }
  recipe.is_slow = bytes > quick_bytes;
  recipe.make = [=](Progress& progress) {
    progress.begin("reading the heightmap", 1);
    return in_part("ground.file", path, [&] {
      StoredGround made;
      if (names) {
        made.ground = Ground(open_heightmap_folder(entry, path, *names, files, made.warnings));
        return made;
      }
      Heightmap map = load_heightmap(entry, path, *files, made.warnings);
      const Rect bounds = bounds_of(entry.image, map, {map.heights_m.columns, map.heights_m.rows}, made.warnings);
      made.ground = Ground(Heightfield(std::move(map.heights_m), bounds));
      return made;
    });
  };
  return recipe;
}

}  // namespace

std::uint64_t key_of(const GroundImage& image) {
  const auto& [channel, encoding, columns, rows, bits, is_big_endian, limit] = image.options;
  const Vec2 origin = image.origin_m.value_or(Vec2(not_a_number));
  const Vec2 size = image.size_m.value_or(Vec2(not_a_number));
  Fingerprint print;
  print.add(origin.x, origin.y, size.x, size.y, channel, encoding ? static_cast<int>(*encoding) : -1, columns, rows,
            bits, is_big_endian ? static_cast<int>(*is_big_endian) : -1, limit);
  return print.value();
}

GroundRecipe recipe_of(const GroundEntry& entry, std::uint64_t seed, const std::string& path,
                       const StampingReader& stamps, const std::shared_ptr<const FileReader>& files, unsigned threads) {
  GroundRecipe recipe = entry.kind == GroundEntry::Kind::generated ? recipe_of_land(entry.land, seed, threads)
                                                                   : recipe_of_heightmap(entry, path, stamps, files);
  recipe.key = hash(hash(recipe.key, entry.water ? key_of(*entry.water) : 0), cache_format);
  if (!entry.water) return recipe;
  recipe.make = [dry = std::move(recipe.make), water = *entry.water](Progress& progress) {
    StoredGround made = dry(progress);
    made.ground = made.ground.watered(water, progress);
    return made;
  };
  return recipe;
}

}  // namespace underfoot
