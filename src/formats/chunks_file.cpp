// docs/voxels.md gives the layout.
#include "formats/chunks_file.hpp"

#include <zlib.h>

#include <map>
#include <set>

#include "underfoot/base/error.hpp"
#include "underfoot/base/files.hpp"

namespace underfoot {
namespace {

constexpr std::string_view magic = "UFVOXELS";
constexpr std::uint32_t version = 1;
constexpr std::size_t header_size = 16;
constexpr std::size_t chunk_voxels = chunk_side * VoxelLayer::size;
/// Deflate can do no better.
constexpr std::size_t best_ratio = 1032;

[[noreturn]] void damaged() {
  throw Error("", "the file of chunks is damaged or cut off", "restore it from a copy, or save it again");
}

const Bytef* bytes_of(std::string_view text) { return reinterpret_cast<const Bytef*>(text.data()); }
std::uint32_t checksum(std::string_view bytes) {
  return static_cast<std::uint32_t>(crc32_z(0, bytes_of(bytes), bytes.size()));
}

void put_word(std::string& bytes, std::uint32_t word) {
  for (unsigned shift = 0; shift < 32; shift += 8) bytes += static_cast<char>(word >> shift);
}

std::uint32_t word_at(std::string_view bytes, std::size_t at) {
  std::uint32_t word = 0;
  for (unsigned byte = 0; byte < 4; ++byte) word |= std::uint32_t{bytes_of(bytes)[at + byte]} << 8 * byte;
  return word;
}

void put_number(std::string& bytes, std::uint64_t number) {
  for (; number >= 128; number >>= 7U) bytes += static_cast<char>(number | 128U);
  bytes += static_cast<char>(number);
}

void put_runs(std::string& bytes, const VoxelChunk& chunk, const VoxelMaterials& materials, std::set<int>& used) {
  Voxel voxel;
  std::size_t count = 0;
  const auto end_run = [&] {
    if (count == 0) return;
    for (const std::size_t number : {count, std::size_t{voxel.word}, std::size_t{voxel.data}})
      put_number(bytes, number);
    materials.require_known(voxel);
    if (voxel.word != 0) used.insert(voxel.fields().material);
    count = 0;
  };
  for (const std::shared_ptr<VoxelLayer>& layer : chunk) {
    for (std::size_t index = 0; index < (layer ? VoxelLayer::size : 1); ++index) {
      const Voxel next = layer ? layer->at(index) : Voxel{};
      if (next != voxel) end_run();
      voxel = next;
      count += layer ? 1 : VoxelLayer::size;
    }
  }
  end_run();
}

class ChunksReader {
 public:
  explicit ChunksReader(std::string_view bytes) {
    if (!is_chunks_file(bytes)) throw Error("", "this is not a file of chunks", "give one that was saved as .voxels");
    if (bytes.size() < header_size + 4) damaged();
    if (word_at(bytes, bytes.size() - 4) != checksum(bytes.substr(0, bytes.size() - 4))) damaged();
    if (word_at(bytes, 8) != version) {
      throw Error("", "this version of Underfoot has no format " + std::to_string(word_at(bytes, 8)),
                  "use a newer one");
    }
    uLongf size = word_at(bytes, 12);
    if (size > bytes.size() * best_ratio || static_cast<double>(size) > file_limit_bytes) damaged();
    body_.resize(size);
    const auto packed = static_cast<uLong>(bytes.size() - header_size - 4);
    if (uncompress(body_.data(), &size, bytes_of(bytes) + header_size, packed) != Z_OK || size != body_.size())
      damaged();
  }

  VoxelMaterials read_materials() {
    std::vector<VoxelMaterial> all(number(voxel_material_limit + 1));
    for (VoxelMaterial& material : all) {
      material.usual.material = static_cast<int>(number(voxel_material_limit));
      const std::size_t length = number(body_.size());
      if (length > body_.size() - at_) damaged();
      material.name.assign(reinterpret_cast<const char*>(body_.data()) + at_, length);
      at_ += length;
    }
    return VoxelMaterials(std::move(all));
  }

  VoxelVolume read_volume(const VoxelMaterials& materials) {
    match(read_materials(), materials);
    VoxelVolume volume;
    for (std::size_t left = number(static_cast<std::size_t>(volume_limit_chunks)); left > 0; --left) {
      glm::ivec3 chunk;
      for (int axis = 0; axis < 3; ++axis) chunk[axis] = static_cast<std::int32_t>(number(0xffffffffU));
      volume.set_chunk(chunk, read_chunk());
    }
    if (at_ != body_.size()) damaged();
    return volume;
  }

 private:
  std::size_t number(std::size_t most) {
    std::uint64_t value = 0;
    for (unsigned shift = 0; at_ < body_.size() && shift < 35; shift += 7) {
      value |= std::uint64_t{body_[at_] & 127U} << shift;
      if (body_[at_++] < 128 && value <= most) return value;
      if (value > most) break;
    }
    damaged();
  }

  void match(const VoxelMaterials& saved, const VoxelMaterials& materials) {
    for (const VoxelMaterial& old : saved.all()) {
      const auto heir = std::ranges::find_if(materials.all(), [name = lower_case(old.name)](const VoxelMaterial& now) {
        return std::ranges::count(now.former_names, name, lower_case) > 0;
      });
      const std::optional<std::size_t> namesake = materials.names().find(old.name);
      if (!namesake && heir == materials.all().end()) {
        throw Error("", "the chunks use the unknown material \"" + old.name + "\"",
                    R"(add it to the database, or to the "was" of the material that takes its place)");
      }
      ids_[old.id()] = (namesake ? materials.all()[*namesake] : *heir).id();
    }
  }

  Voxel read_voxel() {
    const Voxel voxel{static_cast<std::uint32_t>(number(0xffffffffU)), static_cast<std::uint32_t>(number(0xffffffffU))};
    if (voxel.word == 0) return voxel;
    VoxelFields fields = voxel.fields();
    if (!ids_.contains(fields.material) || Voxel::of(fields).word != voxel.word) damaged();
    fields.material = ids_.at(fields.material);
    return Voxel::of(fields, voxel.data);
  }

  VoxelChunk read_chunk() {
    VoxelChunk chunk;
    for (std::size_t next = 0; next < chunk_voxels;) {
      const std::size_t end = next + number(chunk_voxels - next);
      const Voxel voxel = read_voxel();
      for (; next < end && voxel != Voxel{};) {
        const std::size_t count = std::min(end - next, VoxelLayer::size - next % VoxelLayer::size);
        std::shared_ptr<VoxelLayer>& layer = chunk[next / VoxelLayer::size];
        std::shared_ptr<VoxelLayer>& source = count == VoxelLayer::size ? whole_[{voxel.word, voxel.data}] : layer;
        const bool is_filled = source && count == VoxelLayer::size;
        if (!source) source = std::make_shared<VoxelLayer>();
        if (!is_filled) source->fill(next % VoxelLayer::size, count, voxel);
        layer = source;
        next += count;
      }
      next = end;
    }
    return chunk;
  }

  std::vector<Bytef> body_;
  std::size_t at_ = 0;
  /// From each saved id to the database's.
  std::map<int, int> ids_;
  /// Layers of one voxel throughout, which are shared.
  std::map<std::pair<std::uint32_t, std::uint32_t>, std::shared_ptr<VoxelLayer>> whole_;
};

}  // namespace

std::string write_chunks(const VoxelVolume& volume, const VoxelMaterials& materials) {
  std::string chunks;
  std::set<int> used;
  put_number(chunks, volume.chunk_count());
  for (const glm::ivec3& chunk : volume.chunks()) {
    for (int axis = 0; axis < 3; ++axis) put_number(chunks, static_cast<std::uint32_t>(chunk[axis]));
    put_runs(chunks, *volume.chunk(chunk), materials, used);
  }
  std::string body;
  put_number(body, used.size());
  for (const int id : used) {
    put_number(body, id);
    put_number(body, materials.find(id)->name.size());
    body += materials.find(id)->name;
  }
  body += chunks;
  require_at_most("", static_cast<double>(body.size()), file_limit_bytes, "bytes", "save several smaller volumes");
  std::string bytes(magic);
  put_word(bytes, version);
  put_word(bytes, static_cast<std::uint32_t>(body.size()));
  uLongf size = compressBound(static_cast<uLong>(body.size()));
  bytes.resize(header_size + size);
  if (compress2(reinterpret_cast<Bytef*>(&bytes[header_size]), &size, bytes_of(body), static_cast<uLong>(body.size()),
                4) != Z_OK) {
    throw std::bad_alloc();
  }
  bytes.resize(header_size + size);
  put_word(bytes, checksum(bytes));
  return bytes;
}

bool is_chunks_file(std::string_view bytes) {
  return !bytes.empty() && magic.starts_with(bytes.substr(0, magic.size()));
}

VoxelMaterials materials_of_chunks(std::string_view bytes) { return ChunksReader(bytes).read_materials(); }

VoxelVolume read_chunks(std::string_view bytes, const VoxelMaterials& materials) {
  return ChunksReader(bytes).read_volume(materials);
}

}  // namespace underfoot
