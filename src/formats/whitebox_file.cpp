#include "formats/whitebox_file.hpp"

#include "formats/json.hpp"

namespace underfoot {
namespace {

/// One number stands for all three.
void read_axes(JsonObject& object, const std::string& key, Vec3& into) {
  if (const auto value = object.find(key)) into = value->is_number() ? Vec3(value->as<double>()) : value->as<Vec3>();
}

Transform read_transform(JsonObject& object) {
  Transform transform;
  object.read("at", transform.origin);
  if (const auto basis = object.find("basis")) {
    const auto axes = basis->as<std::vector<Vec3>>();
    if (axes.size() != 3)
      throw Error(basis->place(), "this is not three axes", "write [[x, y, z], [x, y, z], [x, y, z]]");
    if (object.find("rotate_deg") || object.find("scale")) {
      throw Error(basis->place(), R"(it is given along with "rotate_deg" or "scale")", "give one or the other");
    }
    transform.basis = {axes[0], axes[1], axes[2]};
    return transform;
  }
  Vec3 degrees(0);
  Vec3 scale(1);
  if (const auto turn = object.find("rotate_deg")) {
    turn->read(degrees);
    for (int axis = 0; axis < 3; ++axis) require_within(turn->place(), degrees[axis], {-1e6, 1e6});
  }
  read_axes(object, "scale", scale);
  const Mat3 turn = rotation_deg(degrees);
  transform.basis = {turn[0] * scale.x, turn[1] * scale.y, turn[2] * scale.z};
  return transform;
}

void read_sizes(JsonObject& object, Shape& shape) {
  using Kind = Shape::Kind;
  const bool is_upright = shape.kind == Kind::cylinder || shape.kind == Kind::cone;
  if (shape.kind == Kind::box) read_axes(object, "size", shape.size);
  if (shape.kind == Kind::sphere || is_upright) object.read("radius", shape.radius);
  if (is_upright) object.read("height", shape.height);
  if (shape.kind == Kind::torus) {
    object.read("inner_radius", shape.inner_radius);
    object.read("outer_radius", shape.outer_radius);
  }
  if (shape.kind == Kind::polygon) {
    object.require("points").read(shape.points);
    object.read("spin", shape.spin);
    if (!shape.spin) object.read("depth", shape.depth);
  }
}

std::vector<Shape> read_shapes(const JsonValue& list) {
  std::vector<Shape> shapes;
  for (const JsonValue& value : list.items()) {
    Shape& shape = shapes.emplace_back();
    JsonObject object(value);
    object.read("name", shape.name);
    shape.kind = static_cast<Shape::Kind>(
        object.require("shape").word("shape", {"box", "sphere", "cylinder", "cone", "torus", "polygon", "group"}));
    if (const auto operation = object.find("op")) {
      shape.operation = static_cast<Operation>(operation->word("operation", {"union", "subtract", "intersect"}));
    }
    shape.transform = read_transform(object);
    object.read("crisp", shape.crisp);
    read_sizes(object, shape);
    if (const auto children = object.find("children")) shape.children = read_shapes(*children);
    object.refuse_unknown_keys();
  }
  return shapes;
}

/// Calls `read` with the object at `key`, if there is one.
template <typename Read>
void read_section(JsonObject& parent, const std::string& key, const Read& read) {
  const std::optional<JsonValue> value = parent.find(key);
  if (!value) return;
  JsonObject object(*value);
  read(object);
  object.refuse_unknown_keys();
}

void read_noise(JsonObject& noise, Whitebox& whitebox) {
  for (const auto& entry : {std::pair{"density", &whitebox.density}, std::pair{"strata", &whitebox.strata}}) {
    read_section(noise, entry.first, [&](JsonObject& layer) {
      layer.read("amplitude_m", entry.second->amplitude_m);
      read_axes(layer, "frequency", entry.second->frequency);
    });
  }
  read_section(noise, "offset", [&](JsonObject& layer) {
    read_axes(layer, "amplitude_m", whitebox.offset.amplitude_m);
    read_axes(layer, "frequency", whitebox.offset.frequency);
  });
}

}  // namespace

Whitebox read_whitebox(std::string_view text) {
  const auto document = parse_json(text);
  JsonObject object{JsonValue(*document)};
  require_format_1(object);
  Whitebox whitebox;
  object.read("seed", whitebox.seed);
  object.read("voxel_m", whitebox.voxel_m);
  object.read("rounding_m", whitebox.rounding_m);
  read_section(object, "blur", [&](JsonObject& blur) {
    blur.read("passes", whitebox.blur.passes);
    blur.read("radius", whitebox.blur.radius);
    blur.read("weight", whitebox.blur.weight);
  });
  read_section(object, "noise", [&](JsonObject& noise) { read_noise(noise, whitebox); });
  read_section(object, "paint", [&](JsonObject& paint) {
    paint.read("occlusion_m", whitebox.paint.occlusion_m);
    paint.read("dirt_deg", whitebox.paint.dirt_deg);
    paint.read("sand_deg", whitebox.paint.sand_deg);
  });
  read_section(object, "hulls", [&](JsonObject& hulls) {
    hulls.read("tolerance_m", whitebox.hulls.tolerance_m);
    hulls.read("max_count", whitebox.hulls.max_count);
    hulls.read("max_points", whitebox.hulls.max_points);
  });
  object.read("density_kg_m3", whitebox.density_kg_m3);
  if (const auto shapes = object.find("shapes")) whitebox.shapes = read_shapes(*shapes);
  object.refuse_unknown_keys();
  return whitebox;
}

}  // namespace underfoot
