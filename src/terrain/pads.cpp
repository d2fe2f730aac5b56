#include "underfoot/terrain/pads.hpp"

#include "terrain/water.hpp"
#include "underfoot/base/cells.hpp"
#include "underfoot/base/error.hpp"

namespace underfoot {
namespace {

void validate(const Pad& pad, const std::string& place) {
  require_in_world(place + ".at", pad.at);
  for (int axis = 0; axis < 2; ++axis) require_within(place + ".size_m", pad.size_m[axis], {0, 1e4});
  require_within(place + ".height_m", pad.height_m, {-1e6, 1e6});
  require_within(place + ".blend_m", pad.blend_m, {0, 1000});
}

/// Returns whether the pad reaches the patch.
bool lay(const Pad& pad, const Heightfield& field, HeightPatch& patch) {
  const Rect level = Rect{pad.at - pad.size_m / 2.0, pad.at + pad.size_m / 2.0}.grown(1e-6);
  const Rect near = level.grown(pad.blend_m);
  const Vec2 origin = field.bounds().min;
  const Rect in_samples{(near.min - origin) * field.samples_per_m(), (near.max - origin) * field.samples_per_m()};
  const CellBlock block = CellBlock::covering(in_samples, 1 << patch.lod)
                              .grown(1)
                              .clipped({{patch.first.x, patch.first.y}, patch.heights_m.columns, patch.heights_m.rows});
  for (std::size_t index = 0; index < block.count(); ++index) {
    const glm::ivec2 at = glm::ivec2(block[index].column, block[index].row) - patch.first;
    const double distance = level.distance_to(field.position(patch.sample_of(at)));
    if (distance > pad.blend_m) continue;
    const double share = distance > 0 ? distance / pad.blend_m : 0;
    float& height = patch.heights_m.at(at.x, at.y);
    height = static_cast<float>(pad.height_m + (height - pad.height_m) * share * share * (3 - 2 * share));
  }
  return block.count() > 0;
}

}  // namespace

Rect bounds_of(const Pad& pad) {
  return Rect{pad.at - pad.size_m / 2.0, pad.at + pad.size_m / 2.0}.grown(pad.blend_m + 1e-6);
}

Ground with_pads(const Ground& ground, std::span<const Pad> pads) {
  if (pads.empty()) return ground;
  if (!ground.heightfield())
    throw Error("ground.pads", "only generated ground and heightmaps take pads", "remove the key");
  require_at_most("ground.pads", static_cast<double>(pads.size()), pad_limit, "pads");
  for (std::size_t index = 0; index < pads.size(); ++index) validate(pads[index], indexed("ground.pads", index));
  const auto lay_all = [field = ground.heightfield(), all = std::vector(pads.begin(), pads.end())](HeightPatch& patch) {
    bool is_changed = false;
    for (const Pad& pad : all) is_changed = lay(pad, *field, patch) || is_changed;
    return is_changed;
  };
  return Ground(ground.heightfield()->changed(lay_all, ground.heightfield()->bounds()), ground.water());
}

}  // namespace underfoot
