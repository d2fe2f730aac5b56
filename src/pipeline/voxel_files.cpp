#include "pipeline/voxel_files.hpp"

#include "formats/chunks_file.hpp"
#include "formats/image.hpp"
#include "formats/simple_materials.hpp"
#include "formats/voxel_file.hpp"
#include "piece/levels.hpp"
#include "pipeline/reading.hpp"
#include "pipeline/world_reader.hpp"
#include "underfoot/pipeline/load.hpp"
#include "world/voxel_terrain.hpp"

namespace underfoot {
namespace {

constexpr const char* from_its_folder = "give its path from the folder of the file that names it";

VoxelAssets load_assets(const VoxelMaterials& materials, const std::string& folder, const FileReader& files) {
  VoxelAssets assets;
  for (const VoxelMaterial& material : materials.all()) {
    if (!material.texture.empty()) {
      const std::string path = path_named(folder, material.texture, files);
      const std::string& bytes = assets.textures[material.id()] =
          read_whole(path, files, "texture of the material " + material.name, from_its_folder);
      in_file(path, [&] { return texture_media_type(bytes); });
    }
    if (material.mesh.empty()) continue;
    const std::string path = path_named(folder, material.mesh, files);
    std::vector<Model> levels = authored_levels(load_model(path, files, from_its_folder));
    if (levels.empty() || triangle_count(levels[0]) == 0) {
      throw Error({path, "", "the model has no triangles", "export it with its meshes"});
    }
    assets.meshes[material.id()] = std::move(levels[0]);
  }
  return assets;
}

/// Loads a voxel file's materials, with those that its terrain adds, and on request that terrain.
class MaterialsLoader {
 public:
  MaterialsLoader(const FileReader& files, unsigned threads, Progress& progress, LoadedVoxels& loaded)
      : files_(files), threads_(threads), progress_(progress), loaded_(loaded) {}

  void load_database(const std::string& path) {
    require_at_most("materials", ++depth_, 8, "databases that each name the next", "list the materials in one of them");
    in_file(path, [&] {
      load(read_voxel_file(read_whole(path, files_, "material database", from_its_folder)), folder_of(path), false);
    });
  }

  void load(const VoxelFile& file, const std::string& folder, bool with_terrain) {
    loaded_.materials = file.materials;
    loaded_.assets = load_assets(loaded_.materials, folder, files_);
    if (!file.materials_file.empty()) load_database(path_named(folder, file.materials_file, files_));
    if (file.world_file.empty()) return;
    // The volume may be one of that world's own obstacles.
    const LoadedWorld world = load_world({.path = path_named(folder, file.world_file, files_),
                                          .files = borrowed(files_),
                                          .threads = threads_,
                                          .reads_obstacles = false},
                                         progress_);
    const Rect region = file.region.value_or(default_region(world.world));
    VoxelTerrain terrain = with_terrain ? voxelize(world.world, region, loaded_.materials, threads_, progress_)
                                        : voxel_materials_of(world.world, loaded_.materials);
    loaded_.materials = std::move(terrain.materials);
    loaded_.volume = std::move(terrain.volume);
    for (const auto& [id, piece] : terrain.pieces) {
      loaded_.assets.meshes[id] = std::move(load_levels(world, piece, files_)[0]);
    }
  }

 private:
  const FileReader& files_;
  unsigned threads_;
  Progress& progress_;
  LoadedVoxels& loaded_;
  int depth_ = 0;
};

/// Adds a chunk's mesh, which has the same attributes.
void append(Mesh& whole, const Mesh& part, const glm::vec3& origin) {
  const auto first = static_cast<std::uint32_t>(whole.positions.size());
  for (const std::uint32_t index : part.indices) whole.indices.push_back(first + index);
  for (const glm::vec3& position : part.positions) whole.positions.push_back(position + origin);
  whole.normals.insert(whole.normals.end(), part.normals.begin(), part.normals.end());
  whole.colors.insert(whole.colors.end(), part.colors.begin(), part.colors.end());
  whole.uvs.insert(whole.uvs.end(), part.uvs.begin(), part.uvs.end());
}

/// Makes room for all of one mesh of the chunks, since growing it would copy it again and again.
void reserve(Mesh& whole, const std::vector<ChunkLooks>& parts, Mesh ChunkLooks::* which) {
  std::size_t vertices = 0;
  std::size_t indices = 0;
  for (const ChunkLooks& part : parts) {
    vertices += (part.*which).positions.size();
    indices += (part.*which).indices.size();
  }
  whole.positions.reserve(vertices);
  whole.normals.reserve(vertices);
  whole.colors.reserve(vertices);
  whole.indices.reserve(indices);
}

void append(ChunkLooks& whole, const ChunkLooks& part, const Vec3& origin) {
  append(whole.plain, part.plain, origin);
  append(whole.liquid, part.liquid, origin);
  for (const auto& [material, mesh] : part.textured) append(whole.textured[material], mesh, origin);
  for (const MeshVoxel& voxel : part.meshes) whole.meshes.emplace_back(voxel).transform.origin += origin;
}

std::vector<Polytope> gather_solids(const VoxelVolume& volume, std::span<const glm::ivec3> chunks, unsigned threads,
                                    Progress& progress) {
  std::vector<Polytope> all;
  parallel_in_order(chunks.size(), threads, [&](std::size_t index) {
    std::vector<Polytope> solids = solids_of(*volume.view(chunks[index]).own);
    for (Polytope& solid : solids) solid = transformed(std::move(solid), {.origin = Vec3(chunks[index] * chunk_side)});
    progress.step();
    return [&all, solids = std::move(solids)]() mutable {
      require_at_most("", static_cast<double>(all.size() + solids.size()), built_voxels_limit_solids, "solids",
                      "build a smaller volume, or save it as .voxels");
      std::ranges::move(solids, std::back_inserter(all));
    };
  });
  return all;
}

}  // namespace

LoadedVoxels load_voxels(const std::string& path, const std::string& materials_path, const FileReader& files,
                         unsigned threads, Progress& progress) {
  LoadedVoxels loaded;
  const NotingReader noting(files, loaded.inputs);
  MaterialsLoader materials(noting, threads, progress, loaded);
  in_file(path, [&] {
    const std::string bytes = read_whole(path, noting, "voxel file");
    if (is_chunks_file(bytes) || lower_case(path).ends_with(".voxels")) {
      if (materials_path.empty()) {
        loaded.materials = materials_of_chunks(bytes);
        loaded.warnings.push_back({path, "", "with no database, every material is plain grey",
                                   "give --materials, or name the chunks and their materials in a voxel file"});
      } else {
        materials.load_database(materials_path);
      }
      loaded.volume = read_chunks(bytes, loaded.materials);
      return;
    }
    if (!materials_path.empty()) throw Error("materials", "a voxel file names its own database", "give only one");
    const VoxelFile file = read_voxel_file(bytes);
    const std::string folder = folder_of(path);
    materials.load(file, folder, file.chunks_file.empty());
    if (!file.chunks_file.empty()) {
      const std::string chunks = path_named(folder, file.chunks_file, noting);
      loaded.volume = in_file(chunks, [&] {
        return read_chunks(read_whole(chunks, noting, "file of chunks", from_its_folder), loaded.materials);
      });
    }
    file.apply(loaded.volume, loaded.materials);
  });
  return loaded;
}

BuiltVoxels build_voxels(const LoadedVoxels& loaded, unsigned threads, Progress& progress) {
  const std::vector<glm::ivec3> chunks = loaded.volume.chunks();
  BuiltVoxels built;
  progress.begin("meshing voxels", 2 * chunks.size());
  // The solids come first, so that a volume past their limit is refused before it is meshed.
  built.solids = gather_solids(loaded.volume, chunks, threads, progress);
  std::vector<ChunkLooks> looks(chunks.size());
  parallel_for(chunks.size(), threads, [&](std::size_t index) {
    looks[index] = mesh_chunk(loaded.volume.view(chunks[index]), loaded.materials);
    progress.step();
  });
  ChunkLooks whole;
  reserve(whole.plain, looks, &ChunkLooks::plain);
  reserve(whole.liquid, looks, &ChunkLooks::liquid);
  for (std::size_t index = 0; index < chunks.size(); ++index) append(whole, looks[index], chunks[index] * chunk_side);
  if (!whole.plain.indices.empty()) built.shapes.parts.push_back({std::move(whole.plain)});
  for (auto& [id, mesh] : whole.textured) {
    built.shapes.parts.push_back(
        {std::move(mesh), textured_material(loaded.materials.find(id)->name, loaded.assets.textures.at(id))});
  }
  if (!whole.liquid.indices.empty()) built.liquid.parts.push_back({std::move(whole.liquid), liquid_material(true)});
  built.shapes.name = "shapes";
  built.liquid.name = "liquid";
  built.meshes = std::move(whole.meshes);
  return built;
}

}  // namespace underfoot
