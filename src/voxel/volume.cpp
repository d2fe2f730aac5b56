#include "voxel/volume.hpp"

#include <atomic>

#include "underfoot/base/error.hpp"
#include "voxel/forms.hpp"

namespace underfoot {
namespace {

constexpr int last = chunk_side - 1;
constexpr int key_offset = 1 << 20;

/// Sorts by y, then z, then x.
std::uint64_t key_of(const glm::ivec3& chunk) {
  const glm::vec<3, std::uint64_t> parts(glm::clamp(chunk, -key_offset, key_offset - 1) + key_offset);
  return parts.y << 42U | parts.z << 21U | parts.x;
}

glm::ivec3 chunk_of(std::uint64_t key) {
  return glm::ivec3(key & 0x1fffffU, key >> 42U, key >> 21U & 0x1fffffU) - key_offset;
}

std::vector<glm::ivec3> in_order(std::vector<std::uint64_t> keys) {
  std::ranges::sort(keys);
  std::vector<glm::ivec3> chunks(keys.size());
  std::ranges::transform(keys, chunks.begin(), chunk_of);
  return chunks;
}

template <typename Visit>
void for_each_chunk(const glm::ivec3& low, const glm::ivec3& high, const Visit& visit) {
  const glm::ivec3 first = chunk_holding(low);
  const glm::ivec3 end = chunk_holding(high) + 1;
  for (glm::ivec3 chunk = first; chunk.y < end.y; ++chunk.y) {
    for (chunk.z = first.z; chunk.z < end.z; ++chunk.z) {
      for (chunk.x = first.x; chunk.x < end.x; ++chunk.x) visit(chunk);
    }
  }
}

double chunks_between(const glm::ivec3& low, const glm::ivec3& high) {
  const Vec3 counts = chunk_holding(high) - chunk_holding(low) + 1;
  return counts.x * counts.y * counts.z;
}

void require_chunks(double count) {
  if (count <= volume_limit_chunks) return;
  require_at_most("", count, volume_limit_chunks, "chunks of 32 m a side", "use less, or several volumes");
}

void require_near(const Vec3& at) {
  for (int axis = 0; axis < 3; ++axis) {
    if (std::abs(at[axis]) > voxel_limit_m) require_within("at", at[axis], {-voxel_limit_m, voxel_limit_m});
  }
}

/// Makes it the pointer's own, so that it can be changed.
template <typename Shared>
Shared& own(std::shared_ptr<Shared>& pointer) {
  if (pointer.use_count() != 1) pointer = pointer ? std::make_shared<Shared>(*pointer) : std::make_shared<Shared>();
  // Another thread may only just have let it go.
  std::atomic_thread_fence(std::memory_order_acquire);
  return *pointer;
}

bool is_empty(const VoxelLayer& layer) {
  const auto is_zero = [](std::uint32_t word) { return word == 0; };
  return std::ranges::all_of(layer.words, is_zero) && std::ranges::all_of(layer.data, is_zero);
}

}  // namespace

void VoxelLayer::fill(std::size_t first, std::size_t count, const Voxel& voxel) {
  std::fill_n(&words[first], count, voxel.word);
  if (voxel.data != 0) data.resize(size);
  if (!data.empty()) std::fill_n(&data[first], count, voxel.data);
}

Voxel VoxelVolume::get(const glm::ivec3& at) const {
  const auto found = chunks_.find(key_of(chunk_holding(at)));
  if (found == chunks_.end()) return {};
  const glm::ivec3 within = at & last;
  const VoxelLayer* layer = (*found->second)[within.y].get();
  return layer != nullptr ? layer->at(within.z * chunk_side + within.x) : Voxel{};
}

void VoxelVolume::fill(const glm::ivec3& from, const glm::ivec3& to, const Voxel& voxel) {
  require_near(from);
  require_near(to);
  const glm::ivec3 low = glm::min(from, to);
  const glm::ivec3 high = glm::max(from, to);
  if (voxel == Voxel{}) {
    clear(low, high);
    return;
  }
  require_chunks(chunks_between(low, high));
  auto count = static_cast<double>(chunks_.size());
  for_each_chunk(low, high, [&](const glm::ivec3& chunk) { count += chunks_.contains(key_of(chunk)) ? 0 : 1; });
  require_chunks(count);
  std::shared_ptr<VoxelLayer> whole;
  for_each_chunk(low, high, [&](const glm::ivec3& chunk) { fill_in(chunk, low, high, voxel, whole); });
  bounds_.include(Box{low, high + 1});
}

void VoxelVolume::clear(const glm::ivec3& low, const glm::ivec3& high) {
  std::shared_ptr<VoxelLayer> unused;
  const auto clear_in = [&](const glm::ivec3& chunk) {
    if (!Box{chunk, chunk}.touches({chunk_holding(low), chunk_holding(high)}) || !chunks_.contains(key_of(chunk)))
      return;
    fill_in(chunk, low, high, {}, unused);
    if (*chunks_.at(key_of(chunk)) == VoxelChunk{}) chunks_.erase(key_of(chunk));
  };
  if (chunks_between(low, high) <= static_cast<double>(chunks_.size())) {
    for_each_chunk(low, high, clear_in);
  } else {
    std::ranges::for_each(chunks(), clear_in);
  }
}

void VoxelVolume::fill_in(const glm::ivec3& chunk, const glm::ivec3& low, const glm::ivec3& high, const Voxel& voxel,
                          std::shared_ptr<VoxelLayer>& whole) {
  const glm::ivec3 from = glm::max(low - chunk * chunk_side, 0);
  const glm::ivec3 to = glm::min(high - chunk * chunk_side, last);
  const bool is_whole = to.x - from.x == last && to.z - from.z == last;
  if (is_whole && !whole && voxel != Voxel{}) own(whole).fill(0, VoxelLayer::size, voxel);
  VoxelChunk& layers = own(chunks_[key_of(chunk)]);
  for (int y = from.y; y <= to.y; ++y) {
    if (is_whole) layers[y] = whole;
    if (is_whole || (!layers[y] && voxel == Voxel{})) continue;
    VoxelLayer& layer = own(layers[y]);
    for (int z = from.z; z <= to.z; ++z) layer.fill(z * chunk_side + from.x, to.x - from.x + 1, voxel);
    if (voxel == Voxel{} && is_empty(layer)) layers[y].reset();
  }
  touch(chunk, from, to);
}

void VoxelVolume::set_chunk(const glm::ivec3& chunk, VoxelChunk layers) {
  const Box box{Vec3(chunk) * double{chunk_side}, (Vec3(chunk) + 1.0) * double{chunk_side}};
  require_near(box.min);
  if (!chunks_.contains(key_of(chunk))) require_chunks(static_cast<double>(chunks_.size() + 1));
  if (layers == VoxelChunk{}) {
    chunks_.erase(key_of(chunk));
  } else {
    chunks_[key_of(chunk)] = std::make_shared<VoxelChunk>(std::move(layers));
    bounds_.include(box);
  }
  touch(chunk, glm::ivec3(0), glm::ivec3(last));
}

void VoxelVolume::touch(const glm::ivec3& chunk, const glm::ivec3& low, const glm::ivec3& high) {
  touched_.insert(key_of(chunk));
  for (int side = 0; side < side_count; ++side) {
    if (side % 2 == 0 ? low[side / 2] > 0 : high[side / 2] < last) continue;
    if (const std::uint64_t key = key_of(chunk + step_to(side)); chunks_.contains(key)) touched_.insert(key);
  }
}

std::vector<glm::ivec3> VoxelVolume::chunks() const {
  std::vector<std::uint64_t> keys;
  keys.reserve(chunks_.size());
  for (const auto& [key, layers] : chunks_) keys.push_back(key);
  return in_order(std::move(keys));
}

std::shared_ptr<const VoxelChunk> VoxelVolume::chunk(const glm::ivec3& chunk) const {
  const auto found = chunks_.find(key_of(chunk));
  return found == chunks_.end() ? nullptr : found->second;
}

ChunkView VoxelVolume::view(const glm::ivec3& chunk) const {
  ChunkView view{this->chunk(chunk)};
  for (int side = 0; side < side_count; ++side) view.beside[side] = this->chunk(chunk + step_to(side));
  return view;
}

std::vector<glm::ivec3> VoxelVolume::take_touched() {
  std::vector<glm::ivec3> touched = in_order({touched_.begin(), touched_.end()});
  touched_ = std::unordered_set<std::uint64_t>();
  return touched;
}

}  // namespace underfoot
