#pragma once

#include <memory>
#include <unordered_map>
#include <unordered_set>

#include "voxel/voxel.hpp"

namespace underfoot {

inline constexpr int chunk_side = 32;
inline constexpr double volume_limit_chunks = 16384;
/// No voxel is further from its volume's origin along any axis.
inline constexpr int voxel_limit_m = 1'000'000;

/// One level of a chunk, in rows along x.
struct VoxelLayer {
  static constexpr std::size_t size = std::size_t{chunk_side} * chunk_side;

  std::array<std::uint32_t, size> words{};
  /// Empty while all are 0.
  std::vector<std::uint32_t> data;

  [[nodiscard]] Voxel at(std::size_t index) const { return {words[index], data.empty() ? 0 : data[index]}; }
  void fill(std::size_t first, std::size_t count, const Voxel& voxel);
};

/// From the bottom up. A layer is null while it is empty, and may be shared until it is changed.
using VoxelChunk = std::array<std::shared_ptr<VoxelLayer>, chunk_side>;

/// A chunk and the six beside it, as they were when it was taken, for work on another thread. Null for an empty one.
/// It must be let go on the thread that edits the volume.
struct ChunkView {
  std::shared_ptr<const VoxelChunk> own;
  /// At -x, +x, -y, +y, -z and +z.
  std::array<std::shared_ptr<const VoxelChunk>, 6> beside;
};

/// The chunk that holds a voxel.
inline glm::ivec3 chunk_holding(const glm::ivec3& at) { return at >> 5; }

/// Voxels without end, of which only chunks that hold something are kept. Voxel `at` runs from `at` to `at` + 1.
class VoxelVolume {
 public:
  [[nodiscard]] Voxel get(const glm::ivec3& at) const;
  void set(const glm::ivec3& at, const Voxel& voxel) { fill(at, at, voxel); }
  /// Two opposite corners, both included. Throws an Error past a limit, and then changes nothing.
  void fill(const glm::ivec3& from, const glm::ivec3& to, const Voxel& voxel);
  /// Throws an Error past a limit.
  void set_chunk(const glm::ivec3& chunk, VoxelChunk layers);

  /// By y, then z, then x.
  [[nodiscard]] std::vector<glm::ivec3> chunks() const;
  [[nodiscard]] std::size_t chunk_count() const { return chunks_.size(); }
  [[nodiscard]] std::shared_ptr<const VoxelChunk> chunk(const glm::ivec3& chunk) const;
  [[nodiscard]] ChunkView view(const glm::ivec3& chunk) const;
  /// Holds every voxel that is not empty.
  [[nodiscard]] const Box& bounds() const { return bounds_; }
  /// The chunks whose meshes or solids may have changed since the last call, in order. Some may now be empty.
  std::vector<glm::ivec3> take_touched();

 private:
  void clear(const glm::ivec3& low, const glm::ivec3& high);
  /// `whole` is a layer of nothing but `voxel`, made when it is first needed.
  void fill_in(const glm::ivec3& chunk, const glm::ivec3& low, const glm::ivec3& high, const Voxel& voxel,
               std::shared_ptr<VoxelLayer>& whole);
  /// `low` and `high` are within the chunk.
  void touch(const glm::ivec3& chunk, const glm::ivec3& low, const glm::ivec3& high);

  std::unordered_map<std::uint64_t, std::shared_ptr<VoxelChunk>> chunks_;
  std::unordered_set<std::uint64_t> touched_;
  Box bounds_;
};

}  // namespace underfoot
