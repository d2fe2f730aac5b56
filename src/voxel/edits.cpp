#include "voxel/edits.hpp"

#include <set>

namespace underfoot {
namespace {

constexpr Voxel changed_mark{0, 1};

VoxelChunk layers_of(const VoxelVolume& volume, const glm::ivec3& chunk) {
  const std::shared_ptr<const VoxelChunk> layers = volume.chunk(chunk);
  return layers ? *layers : VoxelChunk{};
}

Voxel voxel_in(const std::shared_ptr<VoxelLayer>& layer, std::size_t index) {
  return layer ? layer->at(index) : Voxel{};
}

/// A layer of what `voxel_at` gives. Null if that is nothing.
std::shared_ptr<VoxelLayer> make_layer(const auto& voxel_at) {
  std::shared_ptr<VoxelLayer> layer;
  for (std::size_t index = 0; index < VoxelLayer::size; ++index) {
    const Voxel voxel = voxel_at(index);
    if (voxel == Voxel{}) continue;
    if (!layer) layer = std::make_shared<VoxelLayer>();
    layer->fill(index, 1, voxel);
  }
  return layer;
}

}  // namespace

VoxelEdits edits_between(const VoxelVolume& original, const VoxelVolume& edited, const VoxelVolume& known) {
  std::set<std::array<int, 3>> chunks;
  for (const VoxelVolume* volume : {&original, &edited, &known}) {
    for (const glm::ivec3& chunk : volume->chunks()) chunks.insert({chunk.x, chunk.y, chunk.z});
  }
  VoxelEdits edits;
  for (const auto& [x, y, z] : chunks) {
    const glm::ivec3 chunk(x, y, z);
    const VoxelChunk before = layers_of(original, chunk);
    const VoxelChunk after = layers_of(edited, chunk);
    VoxelChunk changed = layers_of(known, chunk);
    VoxelChunk voxels;
    for (int level = 0; level < chunk_side; ++level) {
      if (before[level] != after[level]) {
        changed[level] = make_layer([&](std::size_t index) {
          return voxel_in(before[level], index) == voxel_in(after[level], index) ? voxel_in(changed[level], index)
                                                                                 : changed_mark;
        });
      }
      if (!changed[level]) continue;
      voxels[level] = make_layer([&](std::size_t index) {
        return changed[level]->at(index) == Voxel{} ? Voxel{} : voxel_in(after[level], index);
      });
    }
    edits.changed.set_chunk(chunk, std::move(changed));
    edits.voxels.set_chunk(chunk, std::move(voxels));
  }
  return edits;
}

VoxelVolume with_edits(VoxelVolume volume, const VoxelEdits& edits) {
  for (const glm::ivec3& chunk : edits.changed.chunks()) {
    const VoxelChunk changed = layers_of(edits.changed, chunk);
    const VoxelChunk voxels = layers_of(edits.voxels, chunk);
    VoxelChunk layers = layers_of(volume, chunk);
    for (int level = 0; level < chunk_side; ++level) {
      if (!changed[level]) continue;
      layers[level] = make_layer([&](std::size_t index) {
        return voxel_in(changed[level]->at(index) == Voxel{} ? layers[level] : voxels[level], index);
      });
    }
    volume.set_chunk(chunk, std::move(layers));
  }
  return volume;
}

}  // namespace underfoot
