#include <future>

#include "base/fingerprint.hpp"
#include "classes.hpp"
#include "formats/chunks_file.hpp"
#include "formats/gltf.hpp"
#include "formats/voxel_file.hpp"
#include "geometry/shared_polytopes.hpp"
#include "parcel.hpp"
#include "pipeline/voxel_files.hpp"
#include "script_reader.hpp"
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

/// Points come as a PackedVector3Array.
glm::ivec3 place_of(const Value& points, std::size_t index) {
  return glm::clamp(Vec3(points.as_points()[index]), -world_limit_m, world_limit_m);
}

class NativeVoxels {
 public:
  /// `edits` is what `edits()` gave, or an empty array. With an empty path, the volume is empty.
  Value load(const Value& path, const Value& edits, const Value& files) {
    Progress unwatched;
    LoadedVoxels loaded =
        path.as_text().empty() ? LoadedVoxels() : load_voxels(path.as_text(), "", ScriptReader(files), 0, unwatched);
    VoxelEdits kept;
    if (const std::vector<Value> saved = edits.items(); !saved.empty()) {
      kept = in_file(path.as_text() + ", with its edits", [&] {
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

  Value make(const Value& json) { return Value::dictionary({{"word", read_voxel(json.as_text(), materials_).word}}); }
  Value describe(const Value& word) {
    return Value::dictionary({{"json", write_voxel(voxel_of(word, 0), materials_)}});
  }

  Value get(const Value& points) {
    const Voxel voxel = volume_.get(place_of(points, 0));
    return Value::dictionary({{"word", voxel.word}, {"data", voxel.data}});
  }

  Value fill(const Value& points, const Value& word, const Value& data) {
    volume_.fill(place_of(points, 0), place_of(points, 1), voxel_of(word, data));
    return Value::dictionary();
  }

  Value clear() {
    replace_volume({});
    return Value::dictionary();
  }

  Value ray(const Value& points, const Value& hits_anything) {
    const std::optional<VoxelHit> hit = raycast(volume_, points.as_points()[0], points.as_points()[1],
                                                hits_anything.as_bool() ? RayTarget::anything : RayTarget::solids);
    if (!hit) return Value::dictionary();
    return Value::dictionary(
        {{"at", Vec3(hit->at)}, {"before", Vec3(hit->before)}, {"position", hit->point}, {"normal", hit->normal}});
  }

  Value pack(const Value& parcel) {
    Parcel::of(parcel).contents = std::make_shared<const VoxelVolume>(volume_);
    return Value::dictionary();
  }

  /// Two files of chunks, or none if nothing has been changed.
  Value edits() {
    const VoxelEdits all = edits_between(original_, volume_, changed_);
    const auto parts = std::array{&all.changed, &all.voxels};
    const auto saved = [&](const VoxelVolume* part) { return Value::bytes(write_chunks(*part, materials_)); };
    return Value::dictionary(
        {{"edits", Value::array(std::span(parts).first(all.changed.chunk_count() > 0 ? 2 : 0), saved)}});
  }

  Value write() {
    // The file may be the one that is read next, so an edit that is undone after this is still an edit.
    changed_ = edits_between(original_, volume_, changed_).changed;
    return Value::dictionary({{"bytes", Value::bytes(write_chunks(volume_, materials_))}});
  }

  Value read(const Value& bytes) {
    replace_volume(read_chunks(bytes.as_bytes(), materials_));
    return Value::dictionary();
  }

  /// Begins to rebuild at most `count` touched chunks, the latest first, on a thread of its own: a pool that is busy
  /// with long work could not promise them by the next frame.
  Value start(const Value& count) {
    note_touched();
    for (; !work_.valid() && !waiting_.empty() && std::ssize(building_) < count.as_int(); waiting_.pop_back()) {
      const glm::ivec3 chunk = waiting_.back();
      if (is_waiting_.erase({chunk.x, chunk.y, chunk.z}) > 0) building_.emplace_back(chunk, volume_.view(chunk));
    }
    if (!work_.valid() && !building_.empty()) work_ = std::async(std::launch::async, [this] { return build(); });
    return Value::dictionary({{"is_busy", work_.valid()}});
  }

  Value finish() {
    const std::vector<BuiltChunk> built = work_.valid() ? work_.get() : std::vector<BuiltChunk>{};
    std::size_t index = 0;
    const Value chunks =
        Value::array(built, [&](const BuiltChunk& chunk) { return chunk_value(building_[index++].first, chunk); });
    building_.clear();
    return Value::dictionary({{"chunks", chunks}});
  }

  // NOLINTNEXTLINE(readability-convert-member-functions-to-static): the binding calls methods.
  Value edit_material(const Value& bytes, const Value& name, const Value& keys) {
    return Value::dictionary(
        {{"bytes", Value::bytes(edit_voxel_material(std::string(bytes.as_bytes()), name.as_text(), keys.as_text()))}});
  }

 private:
  [[nodiscard]] Voxel voxel_of(const Value& word, const Value& data) const {
    require_within("voxel", static_cast<double>(word.as_int()), {0, 0xffffffffU});
    require_within("data", static_cast<double>(data.as_int()), {0, 0xffffffffU});
    const Voxel voxel{static_cast<std::uint32_t>(word.as_int()), static_cast<std::uint32_t>(data.as_int())};
    if (voxel.word != 0 && voxel.word <= voxel_material_limit && materials_.find(0) == nullptr) {
      throw Error("voxel", std::to_string(voxel.word) + " is no voxel", "make one with make_voxel");
    }
    materials_.require_known(voxel);
    return voxel;
  }

  [[nodiscard]] std::vector<BuiltChunk> build() const {
    std::vector<BuiltChunk> built(building_.size());
    parallel_for(built.size(), built.size() > 8 ? 0 : 1, [&](std::size_t index) {
      const ChunkView& view = building_[index].second;
      if (view.own) built[index] = {mesh_chunk(view, materials_), share_polytopes(solids_of(*view.own))};
    });
    return built;
  }

  void wait_for(const glm::ivec3& chunk) {
    is_waiting_.insert({chunk.x, chunk.y, chunk.z});
    waiting_.push_back(chunk);
  }

  void note_touched() {
    for (const glm::ivec3& chunk : volume_.take_touched()) wait_for(chunk);
  }

  void drop_work() {
    work_ = {};
    for (const auto& [chunk, view] : building_) wait_for(chunk);
    building_.clear();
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
  std::vector<std::pair<glm::ivec3, ChunkView>> building_;
  /// Last, so that it is waited for before anything that it reads goes.
  std::future<std::vector<BuiltChunk>> work_;
};

}  // namespace

ClassBinding bind_native_voxels() {
  using Self = NativeVoxels;
  return bind_class<Self>(
      "UnderfootNativeVoxels",
      {bind_method("load", &Self::load), bind_method("make", &Self::make), bind_method("describe", &Self::describe),
       bind_method("voxel_at", &Self::get), bind_method("fill", &Self::fill), bind_method("clear", &Self::clear),
       bind_method("pack", &Self::pack), bind_method("ray", &Self::ray), bind_method("write", &Self::write),
       bind_method("read", &Self::read), bind_method("start", &Self::start), bind_method("finish", &Self::finish),
       bind_method("edits", &Self::edits), bind_method("edit_material", &Self::edit_material)});
}

}  // namespace underfoot::godot
