#include "pipeline/drawn_parts.hpp"

#include <fmt/format.h>

#include "pipeline/reading.hpp"
#include "underfoot/base/fingerprint.hpp"
#include "underfoot/island/finalize.hpp"
#include "underfoot/pipeline/island_file.hpp"
#include "underfoot/pipeline/map_file.hpp"
#include "underfoot/pipeline/voxel_files.hpp"

namespace underfoot {
namespace {

void add(DrawnPart& part, Model model) {
  if (model.parts.empty()) return;
  part.instances.push_back({model.name, part.models.size(), {}});
  part.models.push_back(std::move(model));
}

}  // namespace

DrawnPart PartDrawer::island(std::size_t index) const {
  const std::string& name = loaded.world.islands[index].name;
  const std::string& path = loaded.island_paths.at(index);
  return in_part(indexed("islands", index) + ".file", path, [&] {
    return cache.get<DrawnPart>(name, hash_text(1, path), files, [&](const FileReader& reader) {
      DrawnPart part;
      const Island island(load_whitebox(path, reader), threads, progress);
      add(part, {name + "_LOD0", {{in_plain_colors(paint(island, threads, progress))}}});
      return part;
    });
  });
}

DrawnPart PartDrawer::voxels(std::size_t index) const {
  const PlacedVoxels& placed = loaded.world.voxels[index];
  return in_part(indexed("voxels", index) + ".file", placed.file, [&] {
    return cache.get<DrawnPart>(placed.name, hash_text(2, placed.file), files, [&](const FileReader& reader) {
      LoadedVoxels voxels = load_voxels(placed.file, "", reader, threads, progress);
      BuiltVoxels built = build_voxels(voxels, threads, progress);
      DrawnPart part{.warnings = std::move(voxels.warnings)};
      add(part, {placed.name + "_LOD0", std::move(built.shapes.parts)});
      add(part, {placed.name + "_liquid", std::move(built.liquid.parts)});
      std::map<int, std::size_t> models;
      for (const MeshVoxel& voxel : built.meshes) {
        const auto [model, is_new] = models.try_emplace(voxel.material, part.models.size());
        if (is_new) part.models.push_back(std::move(voxels.assets.meshes.at(voxel.material)));
        part.instances.push_back(
            {fmt::format("{}_mesh{}", placed.name, part.instances.size()), model->second, voxel.transform});
      }
      return part;
    });
  });
}

DrawnPart PartDrawer::map(std::size_t index) const {
  const PlacedMap& placed = loaded.world.maps[index];
  Fingerprint key;
  key.add(placed.file, placed.rules, placed.textures, placed.units_per_m.value_or(0));
  if (!placed.textures.empty() && !files.list(placed.textures))
    throw Error(indexed("maps", index) + ".textures", "there is no folder " + placed.textures,
                remedy_for(placed.textures, "check the path"));
  return in_part(indexed("maps", index) + ".file", placed.file, [&] {
    return cache.get<DrawnPart>(placed.name, key.value(), files, [&](const FileReader& reader) {
      MapModel made =
          build_map_model(placed.file, {placed.rules, placed.units_per_m, threads}, placed.textures, reader, progress);
      DrawnPart part{.warnings = std::move(made.warnings)};
      add(part, whole_model(placed.name + "_LOD0", read_gltf(made.glb, "", reader)));
      return part;
    });
  });
}

}  // namespace underfoot
