#include "underfoot/pipeline/load.hpp"

#include <fmt/core.h>

#include "base/hash.hpp"
#include "formats/spawners_file.hpp"
#include "formats/world_file.hpp"
#include "piece/levels.hpp"
#include "pipeline/ground_cache.hpp"
#include "pipeline/island_file.hpp"
#include "pipeline/part_cache.hpp"
#include "pipeline/reading.hpp"
#include "underfoot/base/names.hpp"
#include "underfoot/geometry/heightfield.hpp"

namespace underfoot {
namespace {

/// Reads the files that a world file names.
struct Neighbours {
  const FileReader* files;
  std::string folder;

  [[nodiscard]] std::string path_of(const std::string& name) const { return path_named(folder, name, *files); }

  /// Runs `work` on the file's path, and reports its faults at the world file's `key`.
  template <typename Work>
  [[nodiscard]] auto at_key(const std::string& key, const std::string& name, const Work& work) const {
    const std::string path = path_of(name);
    return in_part(key, path, [&] { return work(path); });
  }

  [[nodiscard]] ImageChannel image(const std::string& path, const ImageOptions& options) const {
    return read_image(read_whole(path, *files, "image", "give its path from the world file's folder"), path, options);
  }
};

/// Without a size, the picture covers `fallback` or, if that is empty, a metre from sample to sample.
Heightfield lay_out(ImageChannel channel, const GroundImage& image, const Range& values, const Rect& fallback) {
  for (float& sample : channel.samples.values) {
    sample = static_cast<float>(values.at(sample / channel.white));
    if (std::abs(sample) > 1e6) {
      throw Error("", "a sample is more than 1,000 km from zero", "mark holes with NaN, and check \"height_m\"");
    }
  }
  const Vec2 origin = image.origin_m.value_or(fallback.empty() ? Vec2(0) : fallback.min);
  const Vec2 in_samples(channel.samples.columns - 1, channel.samples.rows - 1);
  return {std::move(channel.samples),
          {origin, origin + image.size_m.value_or(fallback.empty() ? in_samples : fallback.size())}};
}

/// The heights of black and white.
Range heights_for(const ImageChannel& channel, const std::optional<Range>& given, Warnings& warnings) {
  if (!channel.unit_m) return given.value_or(Range{0, 100});
  float largest = 0;
  for (const float sample : channel.samples.values) largest = std::max(largest, std::abs(sample));
  if (given) {
    // Nobody stretches a survey tenfold, so this range was meant as its lowest and highest ground.
    if (!channel.is_survey || channel.white != 1 || largest < 16 || given->high - given->low <= 10) return *given;
    throw Error("", "the file holds real heights, which \"height_m\" would multiply",
                R"(remove "height_m", or give the heights of 0 and 1, such as [0, 0.5] to halve them)");
  }
  if (std::isnan(*channel.unit_m))
    throw Error("", "the file does not say the unit of its heights",
                fmt::format(R"(give "height_m" as [0, {:g}] for feet, or [0, {:g}] for metres)", 0.3048 * channel.white,
                            channel.white));
  if (largest <= 1) {
    warnings.push_back({"", "ground.height_m", "the file holds only 0 to 1, so the ground is under a metre high",
                        "give the heights of 0 and 1"});
  }
  return {0, channel.white * *channel.unit_m};
}

/// A survey may have its projection or its pixel size in a file beside it. Those are not worked through, but they put
/// in doubt what would otherwise be taken for metres.
void heed_side_files(const std::string& path, const FileReader& files, ImageChannel& channel) {
  const std::string name = lower_case(path);
  const auto beside = [&](const char* ending) {
    return files.read(files.as_stored(path.substr(0, path.rfind('.')) + ending));
  };
  const std::string projection = name.ends_with(".asc") ? lower_case(beside(".prj").value_or("")) : "";
  const bool is_in_feet = projection.find("foot") != std::string::npos || projection.find("feet") != std::string::npos;
  const bool has_world_file =
      !channel.spacing_m && (name.ends_with(".tif") || name.ends_with(".tiff")) && beside(".tfw");
  if (is_in_feet || has_world_file || names_web_mercator(projection)) channel.spacing_m = Vec2(not_a_number);
  if (is_in_feet || (has_world_file && !channel.unit_m)) channel.unit_m = not_a_number;
}

/// With the size that the file gives, unless the world gives one.
GroundImage sized(GroundImage image, const ImageChannel& channel, Warnings& warnings) {
  if (!image.size_m && !channel.spacing_m && channel.is_survey)
    warnings.push_back({"", "ground.size_m", "the file holds real heights but no size, so its samples are 1 m apart",
                        "give the metres that it covers"});
  if (image.size_m || !channel.spacing_m) return image;
  image.size_m = *channel.spacing_m * (Vec2(channel.samples.columns, channel.samples.rows) - 1.0);
  const Range allowed{0.01, 1e6};
  if (allowed.contains(image.size_m->x) && allowed.contains(image.size_m->y)) return image;
  throw Error("", "the file does not give a size of up to 1,000 km in a known unit", R"(give its "size_m")");
}

Ground load_ground_file(const GroundEntry& entry, const Neighbours& neighbours, Warnings& warnings) {
  return neighbours.at_key("ground.file", entry.image.file, [&](const std::string& path) {
    if (entry.kind == GroundEntry::Kind::mesh) {
      std::vector<Model> levels =
          authored_levels(load_model(path, *neighbours.files, "give its path from the world file's folder"));
      if (!levels.empty()) levels.front().name = "ground";
      Ground ground = levels.empty() ? Ground() : Ground(std::move(levels.front()));
      if (levels.empty() || ground.surface()->bounds().empty()) {
        throw Error("", "the model has no triangles to stand on", "export it with its meshes, Y up");
      }
      return ground;
    }
    ImageOptions options = entry.image.options;
    if (entry.water) options.samples_limit = terrain_limit_samples;
    ImageChannel channel = neighbours.image(path, options);
    heed_side_files(path, *neighbours.files, channel);
    const Range height_m = heights_for(channel, entry.height_m, warnings);
    const GroundImage image = sized(entry.image, channel, warnings);
    return Ground(lay_out(std::move(channel), image, height_m, {}));
  });
}

Ground load_ground(const WorldFile& file, const Neighbours& neighbours, unsigned threads, Progress& progress,
                   GroundCache& cache, Warnings& warnings) {
  const GroundEntry& entry = file.ground;
  require_at_most("ground.pads", static_cast<double>(entry.pads.size()), pad_limit, "pads");
  for (std::size_t index = 0; index < file.biomes.size() && !entry.water; ++index) {
    const Biome& biome = file.biomes[index].biome;
    if (biome.water_distance_m.high == infinity && biome.water_depth_m.low <= 0) continue;
    warnings.push_back(
        {"", indexed("biomes", index), "it needs water, and the ground has none", R"(add "water": true)"});
  }
  if (entry.kind == GroundEntry::Kind::flat) return {};
  const bool is_generated = entry.kind == GroundEntry::Kind::generated;
  Ground ground = is_generated ? cache.generate(entry.land, entry.water, file.seed, threads, progress)
                               : load_ground_file(entry, neighbours, warnings);
  if (!is_generated && entry.water) ground = cache.watered(ground, *entry.water, progress);
  for (std::size_t index = 0; index < entry.pads.size(); ++index) {
    const Pad& pad = entry.pads[index];
    if (!ground.surface()->bounds().touches({pad.at - pad.size_m / 2.0, pad.at + pad.size_m / 2.0}))
      warnings.push_back({"", indexed("ground.pads", index), "the pad is off the ground", "check its \"at\""});
  }
  return entry.pads.empty() ? ground : with_pads(ground, entry.pads);
}

/// Gives each mark that has no height the ground's.
void lay_on_ground(Marks& marks, const Ground& ground) {
  const auto lay = [&](const std::string& key, Mark& mark) {
    if (std::isnan(mark.at.y)) mark.at.y = ground.surface()->at(flatten(mark.at)).height;
    if (std::isnan(mark.at.y)) throw Error(key, "there is no ground at " + mark.name, "move it, or give its height");
  };
  if (marks.start) lay("marks.start", *marks.start);
  for (Mark& mark : marks.points) lay("marks.points", mark);
  for (Mark& mark : marks.goals) lay("marks.goals", mark);
}

/// Adds the islands, volumes and maps.
void add_placed(WorldFile& file, const Neighbours& neighbours, LoadedWorld& loaded) {
  World& world = loaded.world;
  for (const PlacedFile& entry : file.islands) {
    const auto load = [&](const std::string& whitebox) {
      return load_whitebox(loaded.island_paths.emplace_back(whitebox), *neighbours.files);
    };
    const std::string key = indexed("islands", world.islands.size()) + ".file";
    world.islands.push_back({entry.name, neighbours.at_key(key, entry.file, load), entry.transform, entry.moves});
  }
  for (const PlacedFile& entry : file.voxels)
    world.voxels.push_back({entry.name, neighbours.path_of(entry.file), entry.transform});
  world.maps = std::move(file.maps);
  for (PlacedMap& map : world.maps) {
    map.file = neighbours.path_of(map.file);
    for (std::string* path : {&map.rules, &map.textures}) {
      if (!path->empty()) *path = neighbours.path_of(*path);
    }
  }
}

std::vector<Biome> load_biomes(const std::vector<BiomeEntry>& entries, const Ground& ground,
                               const Neighbours& neighbours) {
  require_at_most("biomes", static_cast<double>(entries.size()), biome_limit, "biomes");
  const Rect fallback = ground.is_endless() ? Rect{} : ground.surface()->bounds();
  std::vector<Biome> biomes;
  for (const BiomeEntry& entry : entries) {
    const std::string key = indexed("biomes", biomes.size()) + ".mask";
    std::optional<BiomeMask>& mask = biomes.emplace_back(entry.biome).mask;
    if (!mask) continue;
    mask->values = neighbours.at_key(key, entry.mask.file, [&](const std::string& path) {
      return std::make_shared<Heightfield>(
          lay_out(neighbours.image(path, entry.mask.options), entry.mask, {0, 1}, fallback));
    });
  }
  return biomes;
}

std::vector<Spawner> load_spawners(const std::vector<BiomeEntry>& entries, const Neighbours& neighbours) {
  std::vector<Spawner> all;
  for (std::size_t index = 0; index < entries.size(); ++index) {
    for (const auto& item : entries[index].spawners) {
      const auto load = [&](const std::string& path) {
        std::vector<Spawner> read = read_spawners(
            read_whole(path, *neighbours.files, "file of spawners", "give its path from the world file's folder"));
        for (Spawner& spawner : read) spawner.file = path;
        return read;
      };
      const std::string* name = std::get_if<std::string>(&item);
      for (Spawner& spawner : name != nullptr ? neighbours.at_key(indexed("biomes", index) + ".spawners", *name, load)
                                              : std::vector{std::get<Spawner>(item)}) {
        spawner.biome = entries[index].biome.name;
        all.push_back(std::move(spawner));
      }
    }
  }
  return all;
}

LoadedKit load_world_kit(const WorldFile& file, const Neighbours& neighbours, Warnings& warnings) {
  const std::string folder = neighbours.path_of(file.kit.value_or("kit"));
  std::optional<LoadedKit> kit = load_kit(folder, *neighbours.files, warnings);
  if (!kit && file.kit) {
    throw Error("scatter.kit", "there is no folder " + folder,
                remedy_for(folder, "give its path from the world file's folder"));
  }
  // A world of maps or voxels may well have no pieces.
  if (kit ? kit->pieces.empty() : file.maps.empty() && file.voxels.empty()) {
    warnings.push_back({"", "scatter.kit", "there is no <id>.piece.json in " + folder + ", so nothing is scattered",
                        "make pieces with \"underfoot piece wrap\""});
  }
  return kit ? std::move(*kit) : LoadedKit{};
}

}  // namespace

LoadedWorld load_world(const std::string& path, const FileReader& files) {
  Progress unwatched;
  return load_world(path, files, 0, unwatched);
}

LoadedWorld load_world(const std::string& path, const FileReader& files, unsigned threads, Progress& progress) {
  GroundCache unshared;
  return load_world(path, files, threads, progress, unshared);
}

LoadedWorld load_world(const std::string& path, const FileReader& files, unsigned threads, Progress& progress,
                       GroundCache& cache) {
  return in_file(path, [&] {
    std::set<std::string> inputs;
    const NotingReader noting(files, inputs);
    WorldFile file = read_world_file(read_whole(path, noting, "world file"));
    validate(file.scatter);
    std::vector<Source> sources;
    const PartCache::TracingReader tracing(noting, sources);
    const Neighbours neighbours{&tracing, folder_of(path)};
    Warnings warnings;
    LoadedKit kit = load_world_kit(file, neighbours, warnings);
    file.scatter.spawners = load_spawners(file.biomes, neighbours);
    Ground ground = load_ground(file, neighbours, threads, progress, cache, warnings);
    ScatterInput input{.seed = file.seed,
                       .surface = ground.surface(),
                       .biomes = Biomes(load_biomes(file.biomes, ground, neighbours), file.seed),
                       .kit = std::move(kit.pieces),
                       .settings = std::move(file.scatter)};
    Scatter scatter(input);
    warnings.insert(warnings.end(), scatter.warnings().begin(), scatter.warnings().end());
    name_file(warnings, path);
    lay_on_ground(file.marks, ground);
    LoadedWorld loaded{.path = path,
                       .world = {std::move(ground), std::move(file.agents), std::move(scatter)},
                       .piece_paths = std::move(kit.paths),
                       .warnings = std::move(warnings),
                       .scatter_input = std::move(input),
                       .surface_fingerprint = file.surface_fingerprint};
    for (const Source& source : sources)
      loaded.surface_fingerprint += source.is_folder ? 0 : hash_text(source.fingerprint, source.path);
    loaded.world.marks = std::move(file.marks);
    add_placed(file, neighbours, loaded);
    loaded.inputs = std::move(inputs);
    return loaded;
  });
}

std::vector<Model> load_levels(const LoadedWorld& loaded, std::size_t piece, const FileReader& files) {
  const Piece& wanted = loaded.world.scatter.kit().at(piece);
  return load_levels(wanted, loaded.piece_paths.at(wanted.id), files);
}

Island build_island(const LoadedWorld& loaded, std::size_t island, unsigned threads, Progress& progress) {
  return in_file(loaded.island_paths.at(island),
                 [&] { return Island(loaded.world.islands[island].whitebox, threads, progress); });
}

}  // namespace underfoot
