#include "classes.hpp"
#include "formats/gltf.hpp"
#include "formats/image.hpp"
#include "formats/manifest.hpp"
#include "formats/maps.hpp"
#include "formats/world_merge.hpp"
#include "geometry/hull.hpp"
#include "host.hpp"
#include "pipeline/map_file.hpp"
#include "pipeline/replace_files.hpp"
#include "pipeline/world_reader.hpp"
#include "pipeline/wrap_file.hpp"
#include "rock/rock.hpp"
#include "scatter_values.hpp"
#include "script_reader.hpp"
#include "snapshot.hpp"
#include "underfoot/geometry/heightfield.hpp"

namespace underfoot::godot {
namespace {

Value compressed_value(const CompressedMap& map) {
  return Value::dictionary({{"columns", map.columns}, {"rows", map.rows}, {"blocks", Value::bytes(map.blocks)}});
}

/// Work that keeps no state.
class NativeTools final : public NativeObject {
 public:
  static constexpr const char* class_name = "UnderfootNativeTools";

  static Dictionary merge(const std::string& base_path, Bytes base, const std::string& overlay,
                          const std::string& path) {
    const MergedWorld merged =
        in_file(base_path, [&] { return merge_world(base, folder_of(base_path), overlay, folder_of(path)); });
    return Value::dictionary({{"text", merged.text}, {"kit", merged.kit}});
  }

  /// The manifest of a piece whose first level is `faces`, with solids that suit its class or else follow it.
  static Dictionary fit_solids(Points faces, const std::string& piece_class) {
    Warnings ignored;
    const Fit fit = wrap_settings_for(piece_class, ignored).fit;
    const Piece piece{.up = fit == Fit::trunk ? Up::world : Up::ground,
                      .collision = underfoot::fit_solids(mesh_of_faces(faces), fit)};
    return Value::dictionary({{"manifest", write_manifest(piece)}});
  }

  static Dictionary hull_faces(Points corners) {
    return Value::dictionary(
        {{"faces", Value(flat_shaded(convex_hull(std::vector<Vec3>(corners.begin(), corners.end())).value_or(Mesh{}))
                             .positions)}});
  }

  /// A HeightMapShape3D's triangles, less its holes.
  static Dictionary heightfield_faces(Floats samples, std::int64_t columns) {
    const auto width = static_cast<std::size_t>(columns);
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
  static Dictionary compress(Bytes encoded, std::int64_t kind) {
    const bool is_normal = static_cast<MapKind>(kind) == MapKind::normal;
    return compressed_value(compress_map(read_texels(encoded), is_normal ? Compression::bc5 : Compression::bc1));
  }

  /// As BC3, with mipmaps that all cover as much at that `cutoff`.
  static Dictionary compress_cutout(Bytes encoded, double cutoff) {
    return compressed_value(compress_map(read_texels(encoded), Compression::bc3, cutoff));
  }

  static Dictionary stone_grain() { return picture_value(make_stone_grain()); }

  /// A model of any kind that the core reads, as a plain .glb of one mesh.
  static Dictionary plain_model(const std::string& path, const ScriptReader& files) {
    const Model model = whole_model("model", load_model(path, files, "check the path"));
    return Value::dictionary({{"glb", Value::bytes(write_glb({&model, 1}))}});
  }

  /// The ground of a terrain that is a mesh, with its materials.
  static Dictionary ground_model(const Snapshot& terrain) {
    const std::shared_ptr<const Model>& model = std::get<Snapshot::Terrain>(terrain.contents)->ground.model();
    return Value::dictionary({{"glb", Value::bytes(write_glb({model.get(), model ? 1U : 0U}))}});
  }

  /// Reads a map and the model of each of its props, so that `files` sees them all.
  static Dictionary read_map(const std::string& path, const ScriptReader& reader) {
    Warnings faults;
    load_props(load_map(path, {}, reader), path, reader, faults);
    return Value::dictionary({{"warnings", texts_of(faults)}});
  }

  /// Reads a world, with its pieces' models but not its volumes and maps, and makes its ground if the cache lacks it.
  /// `files` sees what is read, and `inputs` also has what the cache has spared.
  static Dictionary read_world(const std::string& path, const std::string& overlay, const ScriptReader& files) {
    // It has nothing in memory, so it stores a ground again whose folder has been deleted.
    const auto cache = std::make_shared<GroundCache>(ground_cache()->settings());
    ReadWorld read;
    underfoot::read_world(
        {.path = path, .files = std::make_shared<ScriptReader>(files), .cache = cache, .overlay = overlay}, {},
        SlowGround::make, current_progress(), read);
    in_file(path, [&] { return World(read.description); });
    for (const Piece& piece : read.description.rule.kit) {
      try {
        const PiecePaths& paths = read.piece_paths.at(piece.id);
        if (piece.sway && piece.sway->by == Sway::By::texture) load_sway_map(piece, paths.manifest, files);
        load_levels(piece, paths, files);
      } catch (const Error&) {  // NOLINT(bugprone-empty-catch): a piece may have no model, and its node tells of that.
      }
    }
    const auto part_value = [](const WorldPart& part) {
      if (part.kind == WorldPart::Kind::voxels) return Value::dictionary({{"voxel_file", part.file}});
      if (part.kind == WorldPart::Kind::island) return Value::dictionary({{"whitebox_file", part.file}});
      return Value::dictionary(
          {{"map_file", part.file}, {"rules_file", part.rules}, {"texture_folder", part.textures}});
    };
    return Value::dictionary(
        {{"inputs", Value::array(read.sources, [](const Source& source) { return source.path; })},
         {"parts", Value::array(read.description.parts, part_value)},
         {"looks", Value::array(read.godot_keys, [](const auto& entry) { return entry.second; })},
         {"cached_ground",
          read.recipe ? path_in(shipped_cache_folder(), GroundCache::name_of(read.recipe->key)) : ""}});
  }

  /// False for a world file whose ground is flat, or that cannot be read.
  static bool has_ground(const std::string& path, const ScriptReader& files) {
    try {
      return read_world_file(files.read(path).value_or("{}")).ground.kind != GroundEntry::Kind::flat;
    } catch (const Error&) {
      return false;
    }
  }

  static void call_on_main_thread(const Callable& work) {
    godot::call_on_main_thread([&] { work.call("call"); });
  }

  /// Each of the system's `paths` is replaced by the file whose name has `suffix` added.
  static Dictionary replace_files(const Strings& paths, const std::string& suffix) {
    std::vector<Draft> drafts;
    for (const Value& path : paths.items()) drafts.push_back({path.as_text() + suffix, path.as_text()});
    underfoot::replace_files(drafts);
    return Value::dictionary();
  }

  /// The `size` and `time` of a file on the disk, or nothing.
  static Dictionary file_version(const std::string& path) {
    const std::optional<FileReader::Version> version = DiskReader().version(path);
    return version ? Value::dictionary({{"size", version->size}, {"time", version->time}}) : Value::dictionary();
  }
};

}  // namespace

ClassBinding bind_native_tools() {
  using Self = NativeTools;
  return bind_class<Self>({bind_method("merge", &Self::merge, "base_path", "base", "overlay", "path"),
                           bind_method("fit_solids", &Self::fit_solids, "faces", "piece_class"),
                           bind_method("hull_faces", &Self::hull_faces, "corners"),
                           bind_method("heightfield_faces", &Self::heightfield_faces, "heights", "columns"),
                           bind_method("compress", &Self::compress, "encoded", "kind"),
                           bind_method("compress_cutout", &Self::compress_cutout, "encoded", "cutoff"),
                           bind_method("stone_grain", &Self::stone_grain),
                           bind_method("plain_model", &Self::plain_model, "path", "files"),
                           bind_method("ground_model", &Self::ground_model, "terrain"),
                           bind_method("read_map", &Self::read_map, "path", "files"),
                           bind_method("read_world", &Self::read_world, "path", "overlay", "files"),
                           bind_method("has_ground", &Self::has_ground, "path", "files"),
                           bind_method("call_on_main_thread", &Self::call_on_main_thread, "work"),
                           bind_method("replace_files", &Self::replace_files, "paths", "suffix"),
                           bind_method("file_version", &Self::file_version, "path")});
}

}  // namespace underfoot::godot
