// Shaping the ground: an editor's brushes and drags, and the layers that play adds.
#include "formats/layers_section.hpp"
#include "native_world.hpp"
#include "pipeline/layer_files.hpp"
#include "pipeline/reading.hpp"
#include "scatter_values.hpp"
#include "terrain/layers/layer_stack.hpp"
#include "terrain/layers/terrain_brush.hpp"

namespace underfoot::godot {
namespace {

/// Steps along the ray until it passes from above the ground to below it, and then halves that step.
std::optional<Vec3> first_hit(const Surface& ground, const Vec3& from, const Vec3& way, double reach_m) {
  const auto clearance_m = [&](double along_m) {
    const Vec3 point = from + way * along_m;
    return point.y - ground.at(flatten(point)).height;
  };
  double above_m = not_a_number;
  double along_m = 0;
  while (along_m < reach_m && !(clearance_m(along_m) <= 0 && above_m >= 0)) {
    const double own_m = clearance_m(along_m);
    above_m = own_m > 0 ? along_m : not_a_number;
    along_m += std::max(0.1 + along_m * 0.003, own_m > 0 ? own_m / 4 : 0);
  }
  if (along_m >= reach_m) return std::nullopt;
  for (int halving = 0; halving < 20; ++halving) {
    const double middle_m = (above_m + along_m) / 2;
    (clearance_m(middle_m) > 0 ? above_m : along_m) = middle_m;
  }
  return from + way * along_m;
}

}  // namespace

Layer NativeWorld::layer_from(const std::string& text) {
  Layer layer = read_layer(JsonValue(*parse_json(text), "layer"));
  if (layer.file.empty()) return layer;
  layer.file = path_named(folder_, layer.file, files_);
  if (layer.kind == Layer::Kind::stamp) layer.picture = picture_at(layer.file);
  if (layer.kind != Layer::Kind::stamp) layer.strokes = load_strokes(layer.file, layer.kind, files_);
  return layer;
}

std::shared_ptr<const Heightfield> NativeWorld::picture_at(const std::string& path) {
  if (!pictures_.contains(path)) pictures_[path] = load_picture(path, files_);
  return pictures_.at(path);
}

const Layer& NativeWorld::layer_named(const std::string& name) const {
  const std::shared_ptr<const LayerStack>& stack = world().ground.layers();
  if (!stack) throw Error("name", "there is no layer \"" + name + "\"", "");
  return *stack->entries()[stack->index_of(name)].layer;
}

Dictionary NativeWorld::sketch(const std::string& text) {
  Layer layer = read_layer(JsonValue(*parse_json(text), "layer"));
  const Layer& shown = layer_named(layer.name);
  if (!shown.enabled || layer.file.empty() != shown.file.empty()) throw Error("file", "it has yet to be read", "");
  std::tie(layer.file, layer.picture, layer.strokes) = std::tie(shown.file, shown.picture, shown.strokes);
  ask([] {}, [&] { live_.apply(SketchLayer{layer}); });
  return Value::dictionary();
}

void NativeWorld::begin_strokes(NativeStrokes& strokes) const {
  strokes.strokes = std::make_shared<const Strokes>(strokes_for(world().ground));
}

Dictionary NativeWorld::dab(const std::string& name, NativeStrokes& strokes, const Dictionary& brush, Points points) {
  const std::string picture = brush["picture"].as_text();
  require_within("tool", brush["tool"].as_number(), {0, static_cast<double>(TerrainBrush::Tool::erase)});
  const TerrainBrush own{static_cast<TerrainBrush::Tool>(brush["tool"].as_int()),
                         brush["size_m"].as_number(),
                         brush["strength"].as_number(),
                         brush["falloff"].as_number(),
                         picture.empty() ? nullptr : picture_at(picture),
                         brush["yaw_deg"].as_number(),
                         brush["from"].as_vec3(),
                         brush["to"].as_vec3(),
                         brush["target"].as_text(),
                         brush["density"].as_number()};
  Layer layer = layer_named(name);
  if (!layer.strokes) throw Error("name", "the layer takes no strokes", "");
  const auto work = [&] {
    layer.strokes = strokes.strokes;
    for (const glm::vec3& point : points)
      layer.strokes = std::make_shared<const Strokes>(underfoot::dab(layer, world().ground, own, flatten(point)));
  };
  ask(work, [&] { live_.apply(SketchLayer{layer}); });
  strokes.strokes = layer.strokes;
  return Value::dictionary();
}

Dictionary NativeWorld::set_added_layers(const Strings& texts) {
  std::vector<std::string> wanted;
  std::vector<Layer> layers;
  std::map<std::string_view, const Layer*> known;
  for (std::size_t index = 0; index < added_texts_.size(); ++index)
    known[added_texts_[index]] = &world().added_layers()[index];
  for (const Value& item : texts.items()) {
    const std::string& text = wanted.emplace_back(item.as_text());
    layers.push_back(known.contains(text) ? *known.at(text) : layer_from(text));
  }
  if (wanted != added_texts_) ask([] {}, [&] { live_.apply(SetAddedLayers{layers}); });
  added_texts_ = std::move(wanted);
  return Value::dictionary();
}

Dictionary NativeWorld::layer_line(const std::string& name) const {
  std::ignore = layer_named(name);
  const LayerStack& stack = *world().ground.layers();
  const std::shared_ptr<const LaidLayer>& laid = stack.entries()[stack.index_of(name)].laid;
  const std::vector<Vec3> line = laid ? laid->line() : std::vector<Vec3>();
  return Value::dictionary({{"result", Value(std::vector<glm::vec3>(line.begin(), line.end()))}});
}

Dictionary NativeWorld::cast_at_ground(const std::string& surface, const Vec3& from, const Vec3& way, double reach_m) {
  std::optional<Vec3> hit;
  require_within("reach_m", reach_m, {0, world_limit_m});
  ask([&] {
    // A sketch has not reached the ground's pieces yet.
    const bool is_own = surface == "ground" && !world().description().game.ground;
    hit = first_hit(is_own ? *world().ground.surface() : world().scatter_on(surface).surface(), from, way, reach_m);
  });
  return hit ? Value::dictionary({{"result", *hit}}) : Value::dictionary();
}

Dictionary NativeWorld::placements_along(const std::string& surface, const Vec3& from, const Vec3& way,
                                         double reach_m) {
  constexpr double step_m = 32;
  require_within("reach_m", reach_m, {0, world_limit_m});
  const Scatter& scatter = world().scatter_on(surface);
  std::map<std::string, Placement> found;
  const auto look = [&](std::size_t piece_class, double along_m) {
    const Vec3 middle = from + way * (along_m + step_m / 2);
    const Rect near = Rect::around(flatten(middle), step_m / 2 + scatter.reach_of(piece_class) + 8);
    if (middle.y - scatter.surface().at(flatten(middle)).height > 150) return;
    for (const Placement& placement : scatter.placements_in(near, piece_class)) {
      // A crown is wider than its footprint, so the height is the measure.
      const double size_m = std::max(scatter.kit()[placement.piece].height_m * placement.scale, 2 * placement.radius_m);
      const Vec3 offset = placement.at + placement.up * (size_m / 2) - from;
      if (!placement.is_attached() && glm::length(glm::cross(offset, way)) < size_m)
        found[scatter.key_of(placement)] = placement;
    }
  };
  ask([&] {
    for (std::size_t piece_class = 0; piece_class < scatter.classes().size(); ++piece_class) {
      const double seen_m =
          std::min(reach_m, scatter.classes()[piece_class].levels_m.back() / std::max(glm::length(flatten(way)), 0.01));
      for (int step = 0; step * step_m < std::min(seen_m, 1000.0); ++step) look(piece_class, step * step_m);
    }
  });
  return Value::dictionary(
      {{"result", Value::array(found, [&](const auto& entry) { return placement_value(scatter, entry.second); })}});
}

Dictionary NativeWorld::draped(Points points) {
  std::vector<glm::vec3> laid(points.begin(), points.end());
  ask([&] {
    for (glm::vec3& point : laid) {
      const GroundPoint ground = world().ground.surface()->at(flatten(point));
      if (ground.exists()) point.y = static_cast<float>(ground.height + ground.water_depth_m);
    }
  });
  return Value::dictionary({{"result", Value(laid)}});
}

}  // namespace underfoot::godot
