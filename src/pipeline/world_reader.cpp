#include "pipeline/world_reader.hpp"

#include <utility>

#include "base/checksum.hpp"
#include "base/fingerprint.hpp"
#include "formats/manifest.hpp"
#include "formats/spawners_file.hpp"
#include "formats/world_merge.hpp"
#include "geometry/triangle_surface.hpp"
#include "piece/levels.hpp"
#include "pipeline/heightmap_file.hpp"
#include "pipeline/layer_files.hpp"
#include "pipeline/part_reader.hpp"
#include "pipeline/reading.hpp"

namespace underfoot {
namespace {

constexpr const char* from_its_folder = "give its path from the world file's folder";

/// A kit's folder with more manifests in it than the disk has.
class WithManifests final : public FileReader {
 public:
  WithManifests(const FileReader& files, const std::string& folder, const std::map<std::string, std::string>& manifests)
      : files_(&files) {
    for (const auto& [id, text] : manifests) texts_[path_in(folder, id + std::string(manifest_suffix))] = text;
  }

  [[nodiscard]] std::optional<std::string> read(const std::string& path) const override {
    return texts_.contains(path) ? texts_.at(path) : files_->read(path);
  }

  [[nodiscard]] std::optional<std::vector<std::string>> list(const std::string& folder) const override {
    std::optional<std::vector<std::string>> names = files_->list(folder);
    for (const auto& [path, text] : texts_) {
      if (!names) names.emplace();
      if (std::ranges::count(*names, file_name_of(path)) == 0) names->push_back(file_name_of(path));
    }
    return names;
  }

 private:
  const FileReader* files_;
  std::map<std::string, std::string> texts_;
};

Ground load_mesh_ground(const std::string& path, const FileReader& files) {
  std::vector<Model> levels = authored_levels(load_model(path, files, from_its_folder));
  if (!levels.empty()) levels.front().name = "ground";
  Ground ground = levels.empty() ? Ground() : Ground(std::move(levels.front()));
  if (levels.empty() || ground.surface()->bounds().empty())
    throw Error("", "the model has no triangles to stand on", "export it with its meshes, Y up");
  return ground;
}

struct ReadKit {
  /// Nothing if there is no such folder.
  std::optional<LoadedKit> kit;
  Warnings warnings;
};

struct Reader {
  const WorldRequest& request;
  const Memo& earlier;
  const StampingReader& files;
  Progress& progress;
  ReadWorld& read;
  std::string folder = folder_of(request.path);

  void run(SlowGround slow_ground) const {
    std::string text = read_whole(request.path, files, "world file");
    if (!request.overlay.empty()) text = read.merged_text = merge_world(text, folder, request.overlay, folder).text;
    WorldFile file = read_world_file(text);
    validate(file.scatter);
    WorldDescription& description = read.description;
    description.agents = std::move(file.agents);
    read.godot_keys = std::move(file.godot_keys);
    load_pieces(file);
    file.scatter.spawners = load_spawners(file.biomes);
    load_ground(file, slow_ground);
    if (!read.lacks_ground()) description.rule.biomes = load_biomes(file.biomes);
    description.layers = load_layers(std::move(file.ground.layers));
    const std::vector<Source> so_far = files.sources();
    read.surface_fingerprint = file.surface_fingerprint + fingerprint_of(std::span(so_far).subspan(1));
    if (!read.lacks_ground()) load_materials(file.biomes);
    description.pads = std::move(file.ground.pads);
    description.placed = std::exchange(file.scatter.placed, {});
    description.exclusions = std::exchange(file.scatter.exclusions, {});
    description.rows = std::exchange(file.scatter.rows, {});
    description.removed = std::exchange(file.scatter.removed, {});
    file.scatter.avoid_solids = file.scatter.avoid_solids && request.reads_obstacles;
    description.rule.seed = file.seed;
    description.rule.settings = std::move(file.scatter);
    description.marks = std::move(file.marks);
    description.game = game_surfaces();
    description.parts = std::move(file.parts);
    read_parts(request, earlier, files, progress, read);
    for (const WorldPart& part : description.parts) {
      if (!part.obstacle) continue;
      Fingerprint print;
      for (const Vec3& point : {Vec3(0), Vec3(1, 0, 0), Vec3(0, 1, 0)})
        print.add((part.transform * point).x, (part.transform * point).y, (part.transform * point).z);
      read.surface_fingerprint += hash(print.value(), part.fingerprint);
    }
    for (const auto& [id, paths] : read.piece_paths) {
      if (request.stamps_models) read.models_fingerprint += files.stamp(paths.model);
    }
  }

  [[nodiscard]] std::string path_of(const std::string& name) const { return path_named(folder, name, files); }

  void load_pieces(const WorldFile& file) const {
    const std::string kit_folder = path_of(file.kit.value_or("kit"));
    std::uint64_t key = hash_text(1, kit_folder);
    for (const auto& [id, text] : request.manifests) key = hash_text(hash_text(key, id), text);
    const auto load = [&](const FileReader& own) {
      const auto made = std::make_shared<ReadKit>();
      made->kit = load_kit(kit_folder, WithManifests(own, kit_folder, request.manifests), made->warnings);
      return made;
    };
    auto [kit, warnings] = *read.memo.get<ReadKit>(key, earlier, files, load).value;
    std::ranges::move(warnings, std::back_inserter(read.warnings));
    if (!kit && file.kit)
      throw Error("scatter.kit", "there is no folder " + kit_folder, remedy_for(kit_folder, from_its_folder));
    // A world of maps or voxels may well have no pieces.
    const auto is_island = [](const WorldPart& part) { return part.kind == WorldPart::Kind::island; };
    if (kit ? kit->pieces.empty() : std::ranges::all_of(file.parts, is_island)) {
      read.warnings.push_back({"", "scatter.kit",
                               "there is no <id>.piece.json in " + kit_folder + ", so nothing is scattered",
                               "make pieces with \"underfoot piece wrap\""});
    }
    if (!kit) return;
    read.description.rule.kit = std::move(kit->pieces);
    read.piece_paths = std::move(kit->paths);
  }

  [[nodiscard]] std::vector<Spawner> load_spawners(const std::vector<BiomeEntry>& entries) const {
    std::vector<Spawner> all;
    for (std::size_t index = 0; index < entries.size(); ++index) {
      const auto load = [&](const std::string& path) {
        std::vector<Spawner> own = in_part(indexed("biomes", index) + ".spawners", path, [&] {
          return read_spawners(read_whole(path, files, "file of spawners", from_its_folder));
        });
        for (Spawner& spawner : own) spawner.file = path;
        return own;
      };
      for (const auto& item : entries[index].spawners) {
        const std::string* name = std::get_if<std::string>(&item);
        for (Spawner& spawner : name != nullptr ? load(path_of(*name)) : std::vector{std::get<Spawner>(item)}) {
          spawner.biome = entries[index].biome.name;
          all.push_back(std::move(spawner));
        }
      }
    }
    return all;
  }

  void load_ground(const WorldFile& file, SlowGround slow_ground) const {
    const GroundEntry& entry = file.ground;
    require_at_most("ground.pads", static_cast<double>(entry.pads.size()), pad_limit, "pads");
    for (std::size_t index = 0; index < file.biomes.size() && !entry.water; ++index) {
      const Biome& biome = file.biomes[index].biome;
      if (biome.water_distance_m.high == infinity && biome.water_depth_m.low <= 0) continue;
      read.warnings.push_back(
          {"", indexed("biomes", index), "it needs water, and the ground has none", R"(add "water": true)"});
    }
    if (entry.kind == GroundEntry::Kind::flat) return;
    const std::string path = entry.kind == GroundEntry::Kind::generated ? "" : path_of(entry.image.file);
    if (entry.kind == GroundEntry::Kind::mesh) {
      const auto load = [&](const FileReader& own) { return std::make_shared<Ground>(load_mesh_ground(path, own)); };
      read.description.ground = *in_part("ground.file", path, [&] {
                                   return read.memo.get<Ground>(hash_text(0, path), earlier, files, load);
                                 }).value;
      return;
    }
    const GroundRecipe& recipe = read.recipe.emplace(in_part(
        "ground.file", path, [&] { return recipe_of(entry, file.seed, path, files, request.files, request.threads); }));
    read.stored = request.cache->find(recipe.key, request.files);
    if (!read.stored && recipe.is_slow && slow_ground == SlowGround::leave) return;
    if (!read.stored) read.stored = request.cache->make(recipe.key, recipe.make, request.threads, progress);
    read.description.ground = read.stored->ground;
    read.warnings.insert(read.warnings.end(), read.stored->warnings.begin(), read.stored->warnings.end());
  }

  [[nodiscard]] std::vector<Layer> load_layers(std::vector<Layer> layers) const {
    for (std::size_t index = 0; index < layers.size(); ++index) {
      Layer& layer = layers[index];
      if (!layer.enabled) continue;
      if (layer.kind == Layer::Kind::stamp ? layer.file.empty() : layer.kind < Layer::Kind::sculpt) continue;
      const std::string& path = layer.file = path_of(layer.file);
      const std::uint64_t key = hash_text(hash_text(static_cast<std::uint64_t>(layer.kind), "layer"), path);
      const auto picture = [&](const FileReader& own) { return load_picture(path, own); };
      const auto strokes = [&](const FileReader& own) { return load_strokes(path, layer.kind, own); };
      in_part(indexed("ground.layers", index) + ".file", path, [&] {
        if (layer.kind == Layer::Kind::stamp) {
          layer.picture = read.memo.get<Heightfield>(key, earlier, files, picture).value;
        } else {
          layer.strokes = request.strokes.contains(path) ? request.strokes.at(path)
                                                         : read.memo.get<Strokes>(key, earlier, files, strokes).value;
        }
      });
    }
    return layers;
  }

  [[nodiscard]] std::vector<Biome> load_biomes(const std::vector<BiomeEntry>& entries) const {
    require_at_most("biomes", static_cast<double>(entries.size()), biome_limit, "biomes");
    const Ground& ground = read.description.ground;
    const Rect bounds = ground.is_endless() ? Rect{} : ground.surface()->bounds();
    std::vector<Biome> biomes;
    for (const BiomeEntry& entry : entries) {
      const std::string key = indexed("biomes", biomes.size()) + ".mask";
      std::optional<BiomeMask>& mask = biomes.emplace_back(entry.biome).mask;
      if (!mask) continue;
      const std::string path = path_of(entry.mask.file);
      Fingerprint print;
      print.add("mask", path, bounds.min.x, bounds.min.y, bounds.max.x, bounds.max.y);
      const auto load = [&](const FileReader& own) {
        return std::make_shared<Heightfield>(load_mask(entry.mask, path, bounds, own));
      };
      mask->values = in_part(key, path, [&] {
                       return read.memo.get<Heightfield>(hash(print.value(), key_of(entry.mask)), earlier, files, load);
                     }).value;
    }
    return biomes;
  }

  void load_materials(const std::vector<BiomeEntry>& entries) const {
    for (std::size_t index = 0; index < entries.size(); ++index) {
      for (std::size_t map = 0; map < ground_map_keys.size(); ++map) {
        if (entries[index].map_files[map].empty()) continue;
        const std::string path = path_of(entries[index].map_files[map]);
        const auto load = [&](const FileReader& own) {
          auto bytes = std::make_shared<std::string>(read_whole(path, own, "texture", from_its_folder));
          if (!bytes->starts_with("\x89PNG") && !bytes->starts_with("\xff\xd8"))
            throw Error("", "the texture is not a PNG or a JPEG", "save it as one of those");
          texture_media_type(*bytes);
          return bytes;
        };
        read.description.rule.biomes[index].material.value().maps[map] =
            in_part(indexed("biomes", index) + ".material." + ground_map_keys[map], path, [&] {
              return read.memo.get<std::string>(hash_text(hash_text(0, "texture"), path), earlier, files, load);
            }).value;
      }
    }
  }

  [[nodiscard]] GameSurfaces game_surfaces() const {
    GameSurfaces game{{}, request.game.ground, request.game.biomes};
    for (const auto& entry : request.meshes) {
      const std::vector<glm::vec3>& positions = entry.second.positions;
      const std::uint64_t key =
          hash(checksum({reinterpret_cast<const char*>(positions.data()), positions.size() * sizeof positions[0]}),
               positions.size());
      const auto make = [&](const FileReader& /*files*/) { return std::make_shared<TriangleSurface>(entry.second); };
      game.surfaces.push_back({entry.first, read.memo.get<TriangleSurface>(key, earlier, files, make).value});
    }
    return game;
  }
};

}  // namespace

void read_world(const WorldRequest& request, const Memo& earlier, SlowGround slow_ground, Progress& progress,
                ReadWorld& into) {
  const StampingReader files(*request.files);
  try {
    in_file(request.path, [&] { Reader{request, earlier, files, progress, into}.run(slow_ground); });
  } catch (...) {
    into.sources = files.sources();
    throw;
  }
  into.sources = files.sources();
  name_file(into.warnings, request.path);
  name_file(into.part_faults, request.path);
}

}  // namespace underfoot
