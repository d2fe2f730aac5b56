#include "pipeline/drawn_parts.hpp"

#include <fmt/format.h>

#include "base/fingerprint.hpp"
#include "island/finalize.hpp"
#include "pipeline/island_file.hpp"
#include "pipeline/map_file.hpp"
#include "pipeline/reading.hpp"
#include "pipeline/voxel_files.hpp"

namespace underfoot {
namespace {

void add(DrawnPart& part, Model model, Collision collision = {}) {
  if (model.parts.empty() && collision.hulls.empty() && collision.sheets.empty()) return;
  part.instances.push_back({model.name, part.models.size(), {}});
  part.models.push_back(std::move(model));
  part.collisions.push_back(std::move(collision));
}

void add_solids(std::span<const Solid> solids, Collision& collision) {
  for (const Solid& solid : solids) {
    if (const auto* hull = std::get_if<Polytope>(&solid.shape)) {
      collision.hulls.push_back({hull->points});
    } else {
      collision.sheets.push_back(triangles_of(solid));
    }
  }
}

/// All that stands still is one model, and each door or lift another.
void add_map(DrawnPart& part, const std::string& name, MapModels map) {
  Model still{name + "_LOD0"};
  Collision collision;
  for (MapModels::Body& body : map.bodies) {
    if (body.moves) {
      Collision own{.moves = true};
      add_solids(body.solids, own);
      add(part, {name + "_" + body.name, std::move(body.parts)}, std::move(own));
    } else {
      std::ranges::move(body.parts, std::back_inserter(still.parts));
      add_solids(body.solids, collision);
    }
  }
  for (Model& prop : map.props) std::ranges::move(prop.parts, std::back_inserter(still.parts));
  add(part, merge_parts(std::move(still)), std::move(collision));
}

}  // namespace

DrawnPart PartDrawer::draw(const WorldPart& placed) const {
  if (placed.kind == WorldPart::Kind::island) return island(placed);
  return placed.kind == WorldPart::Kind::voxels ? voxels(placed) : map(placed);
}

DrawnPart PartDrawer::island(const WorldPart& placed) const {
  const std::string& name = placed.name;
  const std::string& path = placed.file;
  return in_part(place_of(placed, loaded.world) + ".file", path, [&] {
    return cache.get<DrawnPart>(name, hash_text(1, path), files, [&](const FileReader& reader) {
      DrawnPart part;
      const Island island(load_whitebox(path, reader), threads, progress);
      FinishedIsland finished = finalize(island, threads, progress);
      add(part, {name + "_LOD0", {{in_plain_colors(std::move(finished.mesh))}}}, {std::move(finished.hulls)});
      return part;
    });
  });
}

DrawnPart PartDrawer::voxels(const WorldPart& placed) const {
  return in_part(place_of(placed, loaded.world) + ".file", placed.file, [&] {
    return cache.get<DrawnPart>(placed.name, hash_text(2, placed.file), files, [&](const FileReader& reader) {
      LoadedVoxels voxels = load_voxels(placed.file, "", reader, threads, progress);
      BuiltVoxels built = build_voxels(voxels, threads, progress);
      DrawnPart part{.warnings = std::move(voxels.warnings)};
      add(part, {placed.name + "_LOD0", std::move(built.shapes.parts)}, {std::move(built.solids)});
      add(part, {placed.name + "_liquid", std::move(built.liquid.parts)});
      std::map<int, std::size_t> models;
      for (const MeshVoxel& voxel : built.meshes) {
        const auto [model, is_new] = models.try_emplace(voxel.material, part.models.size());
        if (is_new) part.models.push_back(std::move(voxels.assets.meshes.at(voxel.material)));
        part.instances.push_back(
            {fmt::format("{}_mesh{}", placed.name, part.instances.size()), model->second, voxel.transform});
      }
      part.collisions.resize(part.models.size());
      return part;
    });
  });
}

DrawnPart PartDrawer::map(const WorldPart& placed) const {
  Fingerprint key;
  key.add(placed.file, placed.rules, placed.textures, placed.units_per_m.value_or(0));
  if (!placed.textures.empty() && !files.list(placed.textures))
    throw Error(place_of(placed, loaded.world) + ".textures", "there is no folder " + placed.textures,
                remedy_for(placed.textures, "check the path"));
  return in_part(place_of(placed, loaded.world) + ".file", placed.file, [&] {
    return cache.get<DrawnPart>(placed.name, key.value(), files, [&](const FileReader& reader) {
      MapModels made =
          build_map_models(placed.file, {placed.rules, placed.units_per_m, threads}, placed.textures, reader, progress);
      DrawnPart part{.warnings = std::move(made.warnings)};
      add_map(part, placed.name, std::move(made));
      return part;
    });
  });
}

}  // namespace underfoot
