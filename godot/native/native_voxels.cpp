
#include "base/fingerprint.hpp"

#include <utility>
#include "classes.hpp"
#include "formats/chunks_file.hpp"
#include "formats/gltf.hpp"
#include "formats/voxel_file.hpp"
#include "geometry/shared_polytopes.hpp"
#include "host.hpp"
#include "pipeline/voxel_files.hpp"
#include "script_reader.hpp"
#include "snapshot.hpp"
#include "underfoot/base/parallel.hpp"
#include "voxel/edits.hpp"
#include "voxel/shingle.hpp"

namespace underfoot::godot {
namespace {

struct BuiltChunk {
  ChunkLooks looks;
  SharedPolytopes solids;
};

/// A MultiMesh's buffer for each material.
Value instances_value(std::span<const MeshVoxel> voxels) {
  std::map<int, std::vector<float>> buffers;
  for (const auto& [material, place] : voxels) {
    for (int row = 0; row < 3; ++row) {
      for (const double number : {place.basis[0][row], place.basis[1][row], place.basis[2][row], place.origin[row]}) {
        buffers[material].push_back(static_cast<float>(number));
      }
    }
  }
  Value value = Value::dictionary();
  for (const auto& [material, buffer] : buffers) value.set(material, Value(buffer));
  return value;
}

Value chunk_value(const glm::ivec3& at, const BuiltChunk& built) {
  const Value textured = Value::dictionary();
  for (const auto& [material, mesh] : built.looks.textured) textured.set(material, arrays_value(mesh));
  const SharedPolytopes& solids = built.solids;
  Fingerprint print;
  for (const Vec3& place : solids.places) print.add(place.x, place.y, place.z);
  std::uint64_t all = print.value();
  for (const std::uint32_t shape : solids.shape_of) all = hash(all, solids.fingerprints[shape]);
  return Value::dictionary(
      {{"at", Vec3(at)},
       {"plain", arrays_value(built.looks.plain)},
       {"textured", textured},
       {"liquid", arrays_value(built.looks.liquid)},
       {"instances", instances_value(built.looks.meshes)},
       {"shapes", Value::array(solids.shapes, [](const Polytope& shape) { return hull_value(shingled(shape)); })},
       {"shape_keys", bytes_of(solids.fingerprints).call("to_int64_array")},
       {"shape_of", ints_value(solids.shape_of)},
       {"places", points_value(solids.places)},
       {"solids_key", all}});
}

glm::ivec3 place_of(const Vec3& point) { return glm::clamp(point, -world_limit_m, world_limit_m); }

/// One job's input and output.
struct Rebuild {
  VoxelMaterials materials;
  std::vector<std::pair<glm::ivec3, ChunkView>> views{};
  std::vector<BuiltChunk> built{};

  void run() {
    built.resize(views.size());
    parallel_for(built.size(), built.size() > 8 ? 0 : 1, [&](std::size_t index) {
      const ChunkView& view = views[index].second;
      if (view.own) built[index] = {mesh_chunk(view, materials), share_polytopes(solids_of(*view.own))};
    });
  }
};

class NativeVoxels final : public NativeObject {
 public:
  static constexpr const char* class_name = "UnderfootNativeVoxels";

  /// `edits` is what `edits()` gave, or an empty array. With an empty path, the volume is empty.
  Dictionary load(const std::string& path, const Array& edits, const ScriptReader& files) {
    LoadedVoxels loaded = path.empty() ? LoadedVoxels() : load_voxels(path, "", files, 0, current_progress());
    VoxelEdits kept;
    if (const std::vector<Value> saved = edits.items(); !saved.empty()) {
      kept = in_file(path + ", with its edits", [&] {
        if (saved.size() != 2) throw Error("", "they are damaged", "load an earlier save");
        return VoxelEdits{read_chunks(saved.front().as_bytes(), loaded.materials),
                          read_chunks(saved.back().as_bytes(), loaded.materials)};
      });
    }
    VoxelVolume edited = with_edits(loaded.volume, kept);
    drop_work();
    materials_ = std::move(loaded.materials);
    original_ = std::move(loaded.volume);
    changed_ = std::move(kept.changed);
    replace_volume(std::move(edited));
    const Value meshes = Value::dictionary();
    for (const auto& [id, model] : loaded.assets.meshes) meshes.set(id, Value::bytes(write_glb({&model, 1})));
    const Value textures = Value::dictionary();
    for (const auto& [id, bytes] : loaded.assets.textures) textures.set(id, Value::bytes(bytes));
    const Value names = Value::dictionary();
    for (const VoxelMaterial& material : materials_.all()) names.set(material.id(), material.name);
    return Value::dictionary(
        {{"meshes", meshes}, {"textures", textures}, {"names", names}, {"warnings", texts_of(loaded.warnings)}});
  }

  Dictionary make(const std::string& json) { return Value::dictionary({{"word", read_voxel(json, materials_).word}}); }
  Dictionary describe(std::int64_t word) {
    return Value::dictionary({{"json", write_voxel(voxel_of(word, 0), materials_)}});
  }

  [[nodiscard]] Dictionary bounds() const {
    return Value::dictionary({{"box", volume_.bounds().is_empty() ? Box{Vec3(0), Vec3(0)} : volume_.bounds()}});
  }

  Dictionary voxel_at(const Vec3& at) {
    const Voxel voxel = volume_.get(place_of(at));
    return Value::dictionary({{"word", voxel.word}, {"data", voxel.data}});
  }

  Dictionary fill(const Vec3& from, const Vec3& to, std::int64_t word, std::int64_t data) {
    volume_.fill(place_of(from), place_of(to), voxel_of(word, data));
    return Value::dictionary();
  }

  Dictionary clear() {
    replace_volume({});
    return Value::dictionary();
  }

  Dictionary ray(const Vec3& from, const Vec3& to, bool hits_anything) {
    const std::optional<VoxelHit> hit =
        raycast(volume_, from, to, hits_anything ? RayTarget::anything : RayTarget::solids);
    if (!hit) return Value::dictionary();
    return Value::dictionary(
        {{"at", Vec3(hit->at)}, {"before", Vec3(hit->before)}, {"position", hit->point}, {"normal", hit->normal}});
  }

  void take_snapshot(Snapshot& snapshot) const { snapshot.contents = std::make_shared<const VoxelVolume>(volume_); }

  /// Two files of chunks, or none if nothing has been changed.
  Dictionary edits() {
    const VoxelEdits all = edits_between(original_, volume_, changed_);
    const auto parts = std::array{&all.changed, &all.voxels};
    const auto saved = [&](const VoxelVolume* part) { return Value::bytes(write_chunks(*part, materials_)); };
    return Value::dictionary(
        {{"edits", Value::array(std::span(parts).first(all.changed.chunk_count() > 0 ? 2 : 0), saved)}});
  }

  Dictionary write() {
    // The file may be the one that is read next, so an edit that is undone after this is still an edit.
    changed_ = edits_between(original_, volume_, changed_).changed;
    return Value::dictionary({{"bytes", Value::bytes(write_chunks(volume_, materials_))}});
  }

  Dictionary read(Bytes bytes) {
    replace_volume(read_chunks(bytes, materials_));
    return Value::dictionary();
  }

  /// Begins to rebuild at most `count` touched chunks, the latest first. Returns whether any is being rebuilt.
  bool start(std::int64_t count) {
    note_touched();
    if (job_ || is_waiting_.empty()) return job_ != nullptr;
    rebuild_ = std::make_shared<Rebuild>(Rebuild{materials_});
    for (; !waiting_.empty() && std::ssize(rebuild_->views) < count; waiting_.pop_back()) {
      const glm::ivec3 chunk = waiting_.back();
      if (is_waiting_.erase({chunk.x, chunk.y, chunk.z}) > 0) rebuild_->views.emplace_back(chunk, volume_.view(chunk));
    }
    job_ = scheduler().add(Lane::quick, -1, [rebuild = rebuild_](Progress& /*progress*/) { rebuild->run(); });
    return true;
  }

  [[nodiscard]] bool is_built() const { return !job_ || job_->is_done(); }

  /// Waits for those chunks. If no worker has come free for them, it builds them itself.
  Array finish() {
    if (job_) scheduler().wait(*job_);
    job_ = nullptr;
    const std::shared_ptr<const Rebuild> done = rebuild_ ? std::move(rebuild_) : std::make_shared<Rebuild>();
    std::size_t index = 0;
    return Value::array(done->built,
                        [&](const BuiltChunk& chunk) { return chunk_value(done->views[index++].first, chunk); });
  }

  static Dictionary edit_material(Bytes bytes, const std::string& name, const std::string& keys) {
    return Value::dictionary({{"bytes", Value::bytes(edit_voxel_material(std::string(bytes), name, keys))}});
  }

 private:
  [[nodiscard]] Voxel voxel_of(std::int64_t word, std::int64_t data) const {
    require_within("voxel", static_cast<double>(word), {0, 0xffffffffU});
    require_within("data", static_cast<double>(data), {0, 0xffffffffU});
    const Voxel voxel{static_cast<std::uint32_t>(word), static_cast<std::uint32_t>(data)};
    if (voxel.word != 0 && voxel.word <= voxel_material_limit && materials_.find(0) == nullptr) {
      throw Error("voxel", std::to_string(voxel.word) + " is no voxel", "make one with make_voxel");
    }
    materials_.require_known(voxel);
    return voxel;
  }

  void wait_for(const glm::ivec3& chunk) {
    is_waiting_.insert({chunk.x, chunk.y, chunk.z});
    waiting_.push_back(chunk);
  }

  void note_touched() {
    for (const glm::ivec3& chunk : volume_.take_touched()) wait_for(chunk);
  }

  void drop_work() {
    if (!job_) return;
    scheduler().wait(*std::exchange(job_, nullptr));
    for (const auto& [chunk, view] : rebuild_->views) wait_for(chunk);
    rebuild_ = nullptr;
  }

  void replace_volume(VoxelVolume volume) {
    note_touched();
    for (const glm::ivec3& chunk : volume_.chunks()) wait_for(chunk);
    volume_ = std::move(volume);
  }

  VoxelMaterials materials_;
  VoxelVolume volume_;
  /// As its file gave it, and where it is known to have been edited since.
  VoxelVolume original_;
  VoxelVolume changed_;
  /// A chunk that is touched again is listed again, and built once.
  std::vector<glm::ivec3> waiting_;
  std::set<std::array<int, 3>> is_waiting_;
  std::shared_ptr<Rebuild> rebuild_;
  std::shared_ptr<Job> job_;
};

}  // namespace

ClassBinding bind_native_voxels() {
  using Self = NativeVoxels;
  return bind_class<Self>(
      {bind_method("load", &Self::load, "path", "edits", "files"), bind_method("make", &Self::make, "json"),
       bind_method("describe", &Self::describe, "word"), bind_method("voxel_at", &Self::voxel_at, "at"),
       bind_method("bounds", &Self::bounds), bind_method("fill", &Self::fill, "from", "to", "word", "data"),
       bind_method("clear", &Self::clear), bind_method("take_snapshot", &Self::take_snapshot, "snapshot"),
       bind_method("ray", &Self::ray, "from", "to", "hits_anything"), bind_method("write", &Self::write),
       bind_method("read", &Self::read, "bytes"), bind_method("start", &Self::start, "count"),
       bind_method("is_built", &Self::is_built), bind_method("finish", &Self::finish),
       bind_method("edits", &Self::edits),
       bind_method("edit_material", &Self::edit_material, "bytes", "name", "keys")});
}

}  // namespace underfoot::godot
