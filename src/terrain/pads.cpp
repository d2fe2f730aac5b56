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

}  // namespace

Ground with_pads(const Ground& ground, std::span<const Pad> pads) {
  require_at_most("ground.pads", static_cast<double>(pads.size()), pad_limit, "pads");
  const Heightfield& field = *ground.heightfield();
  const Vec2 origin = field.bounds().min;
  Grid<float> heights = field.heights_m();
  for (std::size_t index = 0; index < pads.size(); ++index) {
    const Pad& pad = pads[index];
    validate(pad, indexed("ground.pads", index));
    const Rect level = Rect{pad.at - pad.size_m / 2.0, pad.at + pad.size_m / 2.0}.grown(1e-6);
    const Rect near = level.grown(pad.blend_m);
    const CellBlock samples =
        CellBlock::covering({(near.min - origin) * field.samples_per_m(), (near.max - origin) * field.samples_per_m()},
                            1)
            .clipped({{}, heights.columns, heights.rows});
    for (std::size_t sample = 0; sample < samples.count(); ++sample) {
      const auto column = static_cast<int>(samples[sample].column);
      const auto row = static_cast<int>(samples[sample].row);
      const double distance = level.distance_to(flatten(field.sample(column, row)));
      if (distance > pad.blend_m) continue;
      const double share = distance > 0 ? distance / pad.blend_m : 0;
      float& height = heights.at(column, row);
      height = static_cast<float>(pad.height_m + (height - pad.height_m) * share * share * (3 - 2 * share));
    }
  }
  Heightfield padded(std::move(heights), field.bounds());
  return ground.water() ? Ground(std::move(padded), *ground.water()) : Ground(std::move(padded));
}

}  // namespace underfoot
