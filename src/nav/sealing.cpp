// The air over the patches fills the whole level, so flooding it from the sky finds the outside.
#include "nav/sealing.hpp"

#include "base/groups.hpp"
#include "nav/air.hpp"
#include "nav/seams.hpp"

namespace underfoot {
namespace {

bool air_meets(const std::vector<Patch>& patches, const Seam& seam) {
  return std::ranges::any_of(std::array{0.1, 0.5, 0.9}, [&](double share) {
    Range shared;
    for (const std::size_t side : {0, 1}) {
      const Vec3 point = glm::mix(seam.ends[side][0], seam.ends[side][1], share);
      shared = {std::max(shared.low, point.y), std::min(shared.high, ceiling_at(patches[seam.polygons[side]], point))};
    }
    return shared.high - shared.low > 20 * seam_m;
  });
}

std::vector<bool> open_to_sky(const std::vector<Patch>& patches, std::span<const Box> boxes) {
  const auto sky = static_cast<std::uint32_t>(patches.size());
  Groups groups(sky + 1);
  for (std::uint32_t index = 0; index < sky; ++index) {
    if (!patches[index].ceiling) groups.join(index, sky);
  }
  for_each_seam([&](std::size_t index) -> const Polygon& { return patches[index].polygon; }, boxes,
                [&](const Seam& seam) {
                  if (groups.of(seam.polygons[0]) != groups.of(seam.polygons[1]) && air_meets(patches, seam))
                    groups.join(seam.polygons[0], seam.polygons[1]);
                });
  std::vector<bool> is_open(sky);
  for (std::uint32_t index = 0; index < sky; ++index) is_open[index] = groups.of(index) == groups.of(sky);
  return is_open;
}

/// With nobody in it, a level is sealed if it is mostly rooms, and not open ground with a hollow crate on it.
bool is_mostly_indoors(const std::vector<Patch>& patches, const std::vector<bool>& is_outside) {
  std::array<double, 2> areas{};
  for (std::size_t index = 0; index < patches.size(); ++index) {
    if (patches[index].kind == Patch::Kind::ground)
      areas[is_outside[index] ? 1 : 0] += area_vector(patches[index].polygon).y;
  }
  return areas[0] > areas[1] / 3;
}

}  // namespace

std::vector<bool> outside_of(const std::vector<Patch>& patches, std::span<const Vec3> indoors) {
  const std::vector<Box> boxes = air_boxes(patches);
  std::vector<bool> is_outside = open_to_sky(patches, boxes);
  const BoxTree tree(boxes);
  std::array<std::size_t, 2> counts{};
  for (const Vec3& point : indoors) {
    tree.for_each_touching({point, point}, [&](std::uint32_t patch) {
      if (holds(patches[patch], point)) ++counts[is_outside[patch] ? 1 : 0];
    });
  }
  const bool is_sealed = counts[1] == 0 && (counts[0] > 0 || is_mostly_indoors(patches, is_outside));
  return is_sealed ? is_outside : std::vector<bool>();
}

}  // namespace underfoot
