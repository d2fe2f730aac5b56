#include "underfoot/base/error.hpp"
#include "underfoot/terrain/layers.hpp"

namespace underfoot {
namespace {

constexpr Range heights_m{-1e6, 1e6};

void validate_points(const Layer& layer, const std::string& place) {
  using Kind = Layer::Kind;
  const bool is_area = layer.kind == Kind::flatten || layer.kind == Kind::lake || layer.kind == Kind::hole;
  const bool is_line = layer.kind == Kind::road || layer.kind == Kind::trail || layer.kind == Kind::river;
  if (!is_area && !is_line) return;
  require_at_most(place + ".points", static_cast<double>(layer.points.size()), layer_limit_points, "points");
  std::size_t distinct = 0;
  for (std::size_t index = 0; index < layer.points.size(); ++index) {
    const LayerPoint& point = layer.points[index];
    const std::string key =
        layer.kind == Kind::trail ? place + (index == 0 ? ".from" : ".to") : indexed(place + ".points", index);
    require_in_world(key, point.at);
    require_within(key, point.height_m.value_or(0), heights_m);
    distinct += index == 0 || glm::distance(point.at, layer.points[index - 1].at) > 0.001 ? 1 : 0;
  }
  if (layer.kind == Kind::trail && distinct != 2)
    throw Error(place + ".to", "the trail ends where it begins", "move one end");
  if (distinct < (is_area ? 3U : 2U))
    throw Error(place + ".points", "there are too few points", is_area ? "give at least 3" : "give at least 2");
}

}  // namespace

void validate(const Pad& pad, const std::string& place) {
  require_in_world(place + ".at", pad.at);
  for (int axis = 0; axis < 2; ++axis) require_within(place + ".size_m", pad.size_m[axis], {0, 1e4});
  require_within(place + ".height_m", pad.height_m, heights_m);
  require_within(place + ".blend_m", pad.blend_m, {0, 1000});
}

void validate(const Layer& layer, const std::string& place) {
  validate_points(layer, place);
  require_within(place + ".blend_m", layer.blend_m.value_or(0), {0, 1000});
  require_within(place + (layer.kind == Layer::Kind::lake ? ".level_m" : ".height_m"), layer.level_m.value_or(0),
                 heights_m);
  require_within(place + ".width_m", layer.width_m, {0.1, 200});
  require_within(place + ".slope_max_deg", layer.slope_max_deg, {0.5, 60});
  require_within(place + ".depth_m", layer.depth_m, {0.05, 1000});
  require_in_world(place + ".at", layer.at);
  require_within(place + ".yaw_deg", layer.yaw_deg, {-1e9, 1e9});
  for (int axis = 0; axis < 2; ++axis) require_within(place + ".size_m", layer.size_m[axis], {0.1, 1e5});
  for (const double end : {layer.height_m.low, layer.height_m.high})
    require_within(place + ".height_m", end, heights_m);
  const bool has_strokes = layer.kind == Layer::Kind::sculpt || layer.kind == Layer::Kind::paint;
  if (has_strokes && !layer.strokes) throw Error(place + ".file", "the layer has no strokes", "name their file");
}

}  // namespace underfoot
