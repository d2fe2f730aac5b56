#include "fuzz/parsers.hpp"

#include <zlib.h>

#include <nlohmann/json.hpp>

#include "base/checksum.hpp"
#include "base/hash.hpp"
#include "formats/audit_file.hpp"
#include "formats/chunks_file.hpp"
#include "formats/crowd_file.hpp"
#include "formats/gltf.hpp"
#include "formats/height_tile.hpp"
#include "formats/image.hpp"
#include "formats/manifest.hpp"
#include "formats/manifest_merge.hpp"
#include "formats/map_file.hpp"
#include "formats/nav_file.hpp"
#include "formats/output.hpp"
#include "formats/queries_file.hpp"
#include "formats/recipe_file.hpp"
#include "formats/record_file.hpp"
#include "formats/state.hpp"
#include "formats/strokes_file.hpp"
#include "formats/voxel_file.hpp"
#include "formats/whitebox_file.hpp"
#include "formats/world_file.hpp"
#include "formats/world_merge.hpp"
#include "nav/nav_query.hpp"
#include "nav/path_index.hpp"
#include "pipeline/ground_store.hpp"
#include "underfoot/pipeline/load.hpp"
#include "voxel/mesher.hpp"
#include "world/map_marks.hpp"
#include "world/map_scene.hpp"

namespace underfoot::test {
namespace {

/// Has a kit of four pieces, and the given text for a world and for any spawners.
class Files final : public FileReader {
 public:
  explicit Files(std::string world = "{}", std::string spawners = "entitySpawner { entities = grass }")
      : world_(std::move(world)), spawners_(std::move(spawners)) {}

  [[nodiscard]] std::optional<std::string> read(const std::string& path) const override {
    if (path == "world.json") return world_;
    if (path.ends_with(".spawners")) return spawners_;
    if (path.ends_with("rock.piece.json")) return R"({"collision": [{"shape": "sphere", "radius": 1}], "tip": true})";
    if (path.ends_with(".piece.json")) return R"({"class": "plant"})";
    return std::nullopt;
  }
  [[nodiscard]] std::optional<std::vector<std::string>> list(const std::string& /*folder*/) const override {
    return {{"bush.piece.json", "fern.piece.json", "grass.piece.json", "rock.piece.json"}};
  }

 private:
  std::string world_;
  std::string spawners_;
};

void may_refuse(const std::function<void()>& work) {
  try {
    work();
  } catch (const Error& error) {
    write_error(error.fault());
  }
}

std::string bytes_of(auto number) { return {reinterpret_cast<const char*>(&number), sizeof number}; }

void grow(const Files& files) {
  const LoadedWorld loaded = load_world("world.json", files);
  std::ignore =
      PlacementWriter(loaded.world.scatter).write(loaded.world.scatter.placements_in({{0, 0}, {2, 2}}), "", "");
}

void parse_map(const std::string& bytes) {
  may_refuse([&] {
    const CompiledMap map = compile_map(read_map(bytes), read_map_rules("{}"));
    Progress progress;
    Warnings warnings;
    marks_of(map);
    bodies_of(map, [](const std::string& /*texture*/) { return Vec2(64); }, 1, progress);
    const auto no_props = [](const Entity& /*entity*/) { return std::optional<Mesh>(); };
    fit_agent(build_navigation(nav_scene_of(map, no_props, warnings), 1, progress), {}, 1, progress);
  });
}

void parse_queries(const std::string& bytes) {
  may_refuse([&] { read_queries(bytes); });
}

void parse_spawners(const std::string& bytes) {
  may_refuse([&] { grow(Files(R"({"biomes": [{"name": "all", "spawners": "a.spawners"}]})", bytes)); });
}

/// The bytes are tried as a file, and as the body of one, or nothing would get past the checksum.
void parse_voxels(const std::string& bytes) {
  const auto data = [](const std::string& text) { return reinterpret_cast<const Bytef*>(text.data()); };
  uLongf size = compressBound(static_cast<uLong>(bytes.size()));
  std::string packed(size, '\0');
  compress2(reinterpret_cast<Bytef*>(packed.data()), &size, data(bytes), static_cast<uLong>(bytes.size()), 0);
  const std::string wrapped =
      "UFVOXELS" + bytes_of(1U) + bytes_of(static_cast<std::uint32_t>(bytes.size())) + packed.substr(0, size);
  for (std::string file : {bytes, wrapped}) {
    file += bytes_of(static_cast<std::uint32_t>(crc32_z(0, data(file), file.size())));
    may_refuse([&] {
      const VoxelMaterials materials = materials_of_chunks(file);
      const VoxelVolume volume = read_chunks(file, materials);
      for (const glm::ivec3& chunk : volume.chunks()) mesh_chunk(volume.view(chunk), materials);
      read_chunks(write_chunks(volume, materials), materials);
    });
  }
}

/// The size and the checksum are put right first.
void parse_navigation(const std::string& bytes) {
  std::string file = bytes;
  if (file.size() >= 32)
    file.replace(16, 16, bytes_of(std::uint64_t{file.size() - 32}) + bytes_of(checksum(file.substr(32))));
  may_refuse([&] {
    SavedNavigation saved = read_nav_file(file);
    Progress progress;
    saved.meshes.push_back(std::make_shared<const NavMesh>(fit_agent(*saved.navigation, {}, 1, progress)));
    for (const auto& mesh : saved.meshes) {
      write_nav_report(saved, *mesh);
      if (mesh->polys.empty()) continue;
      const Vec3 from = middle_of(mesh->polys.front().polygon);
      write_path_report(NavQuery(prepared(in_tiles(saved.navigation, *mesh), progress))
                            .find(from, middle_of(mesh->polys.back().polygon)),
                        saved.space);
    }
  });
}

void parse_any_json(const std::string& bytes) {
  bool is_json = false;
  may_refuse([&] { is_json = !sha256_of_values(bytes).empty(); });
  if (!is_json) return;
  Warnings warnings;
  // Generating ground takes as long as the file asks.
  may_refuse([&] {
    if (read_world_file(bytes).ground.kind != GroundEntry::Kind::generated) grow(Files(bytes));
  });
  may_refuse([&] { merge_world(bytes, "a/", bytes, "b/"); });
  may_refuse([&] { write_manifest(read_manifest(bytes, "tor", warnings)); });
  may_refuse([&] {
    // The last is as another piece would have been made: some keys go, and one comes.
    const std::string merged =
        merge_manifest(key_hashes_of(bytes), bytes + "\n// kept", R"({"height_m": 2, "lods": [{}]})").text;
    if (!nlohmann::json::accept(merged, true)) throw std::logic_error("the merged manifest is not JSON");
  });
  may_refuse([&] { validate(read_whitebox(bytes)); });
  may_refuse([&] { read_recipe(bytes, "tor"); });
  may_refuse([&] { write_record(read_record(bytes)); });
  may_refuse([&] { read_kit_rules(bytes); });
  may_refuse([&] { read_map_rules(bytes); });
  for (const Layer::Kind kind : {Layer::Kind::sculpt, Layer::Kind::paint})
    may_refuse([&] { write_strokes(read_strokes(bytes, kind), kind); });
  may_refuse([&] { read_accepted(bytes, MapSpace()); });
  may_refuse([&] { write_state(read_state(bytes)); });
  may_refuse([&] { edit_voxel_material(bytes, "stone", R"({"shape": "half"})"); });
  may_refuse([&] {
    const VoxelFile file = read_voxel_file(bytes);
    VoxelVolume volume;
    file.apply(volume, file.materials);
  });
}

/// The name says which reader gets bytes that have no mark of their own.
void parse_heightmap(const std::string& bytes) {
  for (const char* name : {"a.asc", "a.raw", "a.r32", "N46E007.hgt"})
    may_refuse([&] { read_image(bytes, name, {.encoding = std::nullopt, .samples_limit = 1e5}); });
}

/// The bytes are an index and every tile of a cached ground. Their checksums and the key are put right first.
void parse_ground_cache(const std::string& bytes) {
  struct Cache final : FileReader {
    explicit Cache(std::string body) : bytes(std::move(body)) {}
    [[nodiscard]] std::optional<std::string> read(const std::string& path) const override {
      const std::string index = bytes_of(std::uint64_t{1}) + bytes;
      if (path == "index") return index + bytes_of(checksum(index));
      return bytes_of(hash(hash(checksum(bytes), bytes.size()), hash_text(1, path))) + bytes;
    }
    [[nodiscard]] std::optional<std::vector<std::string>> list(const std::string& /*folder*/) const override {
      return std::nullopt;
    }
    std::string bytes;
  };
  const auto cache = std::make_shared<Cache>(bytes);
  read_height_tile(cache->read("tile").value(), {9, 9}, hash_text(1, "tile"));
  may_refuse([&] {
    if (const std::optional<StoredGround> stored = open_ground("", 1, cache))
      std::ignore = stored->ground.surface()->at(stored->ground.surface()->bounds().centre());
  });
}

/// The checksum is put right first.
void parse_crowd(const std::string& bytes) {
  static const auto floor = [] {
    Progress progress;
    const auto navigation =
        std::make_shared<const Navigation>(build_navigation({.solids = {{box_polytope({20, 1, 20})}}}, 1, progress));
    return std::make_shared<const TiledNavMesh>(in_tiles(navigation, fit_agent(*navigation, {}, 1, progress)));
  }();
  std::string file = bytes;
  if (file.size() >= 24) file.replace(16, 8, bytes_of(checksum(file.substr(24))));
  may_refuse([&] {
    Crowd crowd;
    crowd.set_ground(0, floor);
    crowd.restore(read_crowd(file));
    for (int tick = 0; tick < 40; ++tick) crowd.step(0.03);
    write_crowd(crowd.state());
  });
}

void parse_gltf(const std::string& bytes) {
  may_refuse([&] { write_glb(std::vector{whole_model("all", read_gltf(bytes, "", Files()))}); });
}

}  // namespace

const std::map<std::string, Parser>& parsers() {
  static const std::map<std::string, Parser> all{
      {"gltf", parse_gltf},     {"heightmap", parse_heightmap},       {"json", parse_any_json},
      {"map", parse_map},       {"navigation", parse_navigation},     {"spawners", parse_spawners},
      {"voxels", parse_voxels}, {"ground_cache", parse_ground_cache}, {"queries", parse_queries},
      {"crowd", parse_crowd}};
  return all;
}

}  // namespace underfoot::test
