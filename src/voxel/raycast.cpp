#include "voxel/raycast.hpp"

#include "underfoot/base/error.hpp"
#include "voxel/forms.hpp"

namespace underfoot {
namespace {

/// The part of a ray that is behind some planes, as shares of its length.
struct Span {
  Range shares{0, 1};
  /// Of the plane that it enters by.
  Vec3 normal{0};

  void clip(const Plane& plane, const Vec3& from, const Vec3& way) {
    const double distance = plane.distance_to(from);
    const double rate = glm::dot(plane.normal, way);
    if (rate == 0 && distance > 0) shares.high = -1;
    if (rate > 0) shares.high = std::min(shares.high, -distance / rate);
    if (rate >= 0 || -distance / rate < shares.low) return;
    shares.low = -distance / rate;
    normal = plane.normal;
  }
  /// One that only touches, as on leaving a surface, is empty.
  [[nodiscard]] bool is_empty() const { return shares.low >= shares.high; }
};

std::optional<VoxelHit> hit_in(const glm::ivec3& at, std::uint32_t word, const Vec3& from, const Vec3& way,
                               RayTarget target) {
  const VoxelFields fields = Voxel{word}.fields();
  std::uint8_t form = forms().solid_form(word);
  if (form == Forms::empty && target == RayTarget::anything) {
    form = forms().form_of(fields, fields.is_drawn, fields.visual_rotation);
  }
  std::optional<Span> first;
  for (const FormPiece& piece : forms().all[form].pieces) {
    Span span;
    for (const Plane& plane : piece.polytope.planes) span.clip(plane, from - Vec3(at), way);
    if (!span.is_empty() && (!first || span.shares.low < first->shares.low)) first = span;
  }
  if (!first) return std::nullopt;
  return VoxelHit{at, from + way * first->shares.low, first->normal + 0.0};
}

}  // namespace

// The walk from voxel to voxel is Amanatides and Woo's (1987).
std::optional<VoxelHit> raycast(const VoxelVolume& volume, const Vec3& from, const Vec3& to, RayTarget target) {
  for (int axis = 0; axis < 3; ++axis) {
    for (const Vec3& end : {from, to}) require_within("ray", end[axis], {-world_limit_m, world_limit_m});
  }
  if (volume.bounds().is_empty()) return std::nullopt;
  const Vec3 way = to - from;
  const Box bounds = volume.bounds().grown(0.5);
  Span inside;
  for (int side = 0; side < side_count; ++side) {
    inside.clip(Plane::through(side % 2 == 0 ? bounds.min : bounds.max, step_to(side)), from, way);
  }
  if (inside.is_empty()) return std::nullopt;
  glm::ivec3 at(glm::floor(from + way * inside.shares.low));
  glm::ivec3 before = at;
  while (true) {
    if (const std::uint32_t word = volume.get(at).word; word != 0) {
      if (const std::optional<VoxelHit> hit = hit_in(at, word, from, way, target)) {
        return VoxelHit{at, hit->point, hit->normal, before};
      }
    }
    Vec3 leaves(infinity);
    for (int axis = 0; axis < 3; ++axis) {
      if (way[axis] != 0) leaves[axis] = (at[axis] + static_cast<int>(way[axis] > 0) - from[axis]) / way[axis];
    }
    const int other = leaves.y <= leaves.z ? 1 : 2;
    const int axis = leaves.x <= leaves[other] ? 0 : other;
    if (leaves[axis] > inside.shares.high) return std::nullopt;
    before = at;
    at[axis] += way[axis] > 0 ? 1 : -1;
  }
}

}  // namespace underfoot
