#include "classes.hpp"
#include "formats/gltf.hpp"
#include "formats/manifest.hpp"
#include "formats/maps.hpp"
#include "formats/world_merge.hpp"
#include "geometry/hull.hpp"
#include "pipeline/map_file.hpp"
#include "pipeline/wrap_file.hpp"
#include "rock/rock.hpp"
#include "scatter_values.hpp"
#include "script_reader.hpp"
#include "underfoot/geometry/heightfield.hpp"
#include "underfoot/pipeline/load.hpp"

namespace underfoot::godot {
namespace {

/// Work that keeps no state.
// NOLINTBEGIN(readability-convert-member-functions-to-static): the binding calls methods.
class NativeTools {
 public:
  Value merge(const Value& base_path, const Value& base, const Value& overlay, const Value& path) {
    const MergedWorld merged = in_file(base_path.as_text(), [&] {
      return merge_world(base.as_bytes(), folder_of(base_path.as_text()), overlay.as_text(), folder_of(path.as_text()));
    });
    return Value::dictionary({{"text", merged.text}, {"kit", merged.kit}});
  }

  /// The manifest of a piece whose first level is `faces`, with solids that suit its class or else follow it.
  Value fit_solids(const Value& faces, const Value& class_name) {
    Warnings ignored;
    const Fit fit = wrap_settings_for(class_name.as_text(), ignored).fit;
    const Piece piece{.up = fit == Fit::trunk ? Up::world : Up::ground,
                      .collision = underfoot::fit_solids(mesh_of_faces(faces.as_points()), fit)};
    return Value::dictionary({{"manifest", write_manifest(piece)}});
  }

  Value hull_faces(const Value& points) {
    const std::span<const glm::vec3> corners = points.as_points();
    return Value::dictionary(
        {{"faces", Value(flat_shaded(convex_hull(std::vector<Vec3>(corners.begin(), corners.end())).value_or(Mesh{}))
                             .positions)}});
  }

  /// A HeightMapShape3D's triangles, less its holes.
  Value heightfield_faces(const Value& heights, const Value& columns) {
    const std::span<const float> samples = heights.as_floats();
    const auto width = static_cast<std::size_t>(columns.as_int());
    const std::size_t rows = samples.size() / std::max<std::size_t>(width, 1);
    require_at_most("", static_cast<double>(samples.size()), 2049 * 2049, "samples in a collider",
                    "give its heights through height_source");
    const Vec2 middle = (Vec2(width, rows) - 1.0) / 2.0;
    std::vector<glm::vec3> faces;
    for (std::size_t at = 0; at + width < samples.size(); ++at) {
      if (at % width == width - 1) continue;
      for (const auto& corners : {std::array{at, at + 1, at + width}, std::array{at + 1, at + width + 1, at + width}}) {
        if (!(std::abs(samples[corners[0]] + samples[corners[1]] + samples[corners[2]]) < world_limit_m)) continue;
        for (const std::size_t corner : corners) {
          const Vec2 point = Vec2(corner % width, corner / width) - middle;
          faces.emplace_back(point.x, samples[corner], point.y);
        }
      }
    }
    return Value::dictionary({{"faces", Value(faces)}});
  }

  /// `kind` counts as `MapKind` does.
  Value compress(const Value& encoded, const Value& kind) {
    const CompressedMap map = compress_map(encoded.as_bytes(), static_cast<MapKind>(kind.as_int()));
    return Value::dictionary({{"columns", map.columns}, {"rows", map.rows}, {"blocks", Value::bytes(map.blocks)}});
  }

  Value stone_grain() { return picture_value(make_stone_grain()); }

  /// A model of any kind that the core reads, as a plain .glb of one mesh.
  Value plain_model(const Value& path, const Value& files) {
    const Model model = whole_model("model", load_model(path.as_text(), ScriptReader(files), "check the path"));
    return Value::dictionary({{"glb", Value::bytes(write_glb({&model, 1}))}});
  }

  /// Reads a map and the model of each of its props, so that `files` sees them all.
  Value read_map(const Value& path, const Value& files) {
    const ScriptReader reader(files);
    Warnings faults;
    load_props(load_map(path.as_text(), {}, reader), path.as_text(), reader, faults);
    return Value::dictionary({{"warnings", texts_of(faults)}});
  }

  /// Reads every file that a world needs but its volumes and maps, which it lists, so that `files` sees them all.
  Value read_world(const Value& path, const Value& files) {
    const ScriptReader reader(files);
    const LoadedWorld loaded = load_world(path.as_text(), reader);
    Warnings faults;
    for (std::size_t piece = 0; piece < loaded.world.scatter.kit().size(); ++piece) {
      try {
        const Piece& own = loaded.world.scatter.kit()[piece];
        if (own.sway && own.sway->by == Sway::By::texture)
          load_sway_map(own, loaded.piece_paths.at(own.id).manifest, reader);
        load_levels(loaded, piece, reader);
      } catch (const Error& error) {
        faults.push_back(error.fault());
      }
    }
    return Value::dictionary(
        {{"warnings", texts_of(faults)},
         {"voxel_files", Value::array(loaded.world.voxels, [](const PlacedVoxels& placed) { return placed.file; })},
         {"maps", Value::array(loaded.world.maps, [](const PlacedMap& map) {
            return Value::dictionary(
                {{"map_file", map.file}, {"rules_file", map.rules}, {"texture_folder", map.textures}});
          })}});
  }
};
// NOLINTEND(readability-convert-member-functions-to-static)

}  // namespace

ClassBinding bind_native_tools() {
  using Self = NativeTools;
  return bind_class<Self>(
      "UnderfootNativeTools",
      {bind_method("merge", &Self::merge), bind_method("fit_solids", &Self::fit_solids),
       bind_method("hull_faces", &Self::hull_faces), bind_method("heightfield_faces", &Self::heightfield_faces),
       bind_method("compress", &Self::compress), bind_method("stone_grain", &Self::stone_grain),
       bind_method("plain_model", &Self::plain_model), bind_method("read_map", &Self::read_map),
       bind_method("read_world", &Self::read_world)});
}

}  // namespace underfoot::godot
