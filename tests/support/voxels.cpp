#include "support/voxels.hpp"

namespace underfoot::test {

VoxelMaterials few_materials() {
  const VoxelFields liquid{.background = Background::liquid, .collides = false, .is_drawn = false, .material = 3};
  return VoxelMaterials({{"stone", {.material = 1}},
                         {"clay", {.material = 2}, {200, 100, 50}},
                         {"water", liquid},
                         {.name = "tree", .usual = {.material = 2047}, .mesh = "tree.glb"}});
}

Voxel stone(VoxelShape shape, int rotation) {
  return Voxel::of({.shape = shape, .collision_rotation = rotation, .visual_rotation = rotation, .material = 1});
}

void Pile::for_each(const std::function<void(const glm::ivec3&, const Voxel&)>& visit) const {
  for (int y = low.y; y <= high.y; ++y) {
    for (int z = low.z; z <= high.z; ++z) {
      for (int x = low.x; x <= high.x; ++x) visit({x, y, z}, volume.get({x, y, z}));
    }
  }
}

Vec3 Pile::random_point(Random& random) const {
  Vec3 point;
  for (int axis = 0; axis < 3; ++axis) point[axis] = random.between(low[axis] - 0.5, high[axis] + 1.5);
  return point;
}

Pile random_pile(Random& random) {
  Pile pile;
  for (int axis = 0; axis < 3; ++axis) {
    pile.low[axis] = (random.below(3) - 1) * chunk_side - random.below(6);
    pile.high[axis] = pile.low[axis] + 6;
  }
  const auto place = [&] { return glm::clamp(glm::ivec3(glm::floor(pile.random_point(random))), pile.low, pile.high); };
  for (int left = 1 + random.below(120); left > 0; --left) {
    const VoxelFields fields{random.chance(0.85) ? Background::air : static_cast<Background>(random.below(3)),
                             random.chance(0.9),
                             random.chance(0.9),
                             static_cast<VoxelShape>(random.below(6)),
                             random.below(voxel_rotation_count),
                             random.below(voxel_rotation_count),
                             1 + random.below(2)};
    const Voxel voxel = random.chance(0.1)
                            ? Voxel{}
                            : Voxel::of(fields, random.chance(0.2) ? static_cast<std::uint32_t>(random.bits()) : 0);
    const glm::ivec3 from = place();
    pile.volume.fill(from, random.chance(0.15) ? place() : from, voxel);
  }
  return pile;
}

bool is_inside(const VoxelVolume& volume, const Vec3& point, Aspect aspect) {
  const VoxelFields fields = volume.get(glm::floor(point)).fields();
  if (fields.background == Background::solid) return true;
  if (!(aspect == Aspect::looks ? fields.is_drawn : fields.collides)) return false;
  const Mat3 turn = voxel_rotation(aspect == Aspect::looks ? fields.visual_rotation : fields.collision_rotation);
  const Vec3 own = glm::transpose(turn) * (glm::fract(point) - 0.5) + 0.5;
  const std::array tops{1.0, 0.5, 0.25, own.z, std::min(own.x, own.z), std::max(own.x, own.z)};
  return own.y < tops[static_cast<std::size_t>(fields.shape)];
}

double volume_of(const Voxel& voxel, Aspect aspect) {
  const VoxelFields fields = voxel.fields();
  if (fields.background == Background::solid) return 1;
  if (!(aspect == Aspect::looks ? fields.is_drawn : fields.collides)) return 0;
  return std::array{1.0, 0.5, 0.25, 0.5, 1.0 / 3, 2.0 / 3}[static_cast<std::size_t>(fields.shape)];
}

}  // namespace underfoot::test
