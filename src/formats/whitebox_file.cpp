#include "formats/whitebox_file.hpp"

#include "formats/json.hpp"
#include "formats/schemas.hpp"

namespace underfoot {
namespace {

constexpr const char* shapes_help =
    "Shapes, which combine in order. A shape's `children` combine with it first, in its own space, and the result "
    "meets the earlier shapes by its `op`.";

/// One number stands for all three.
void read_axes(JsonObject& object, const std::string& key, Vec3& into, std::string_view help) {
  if (const auto value = object.find(key, help))
    into = value->is_number() ? Vec3(value->as<double>()) : value->as<Vec3>();
}

Transform read_transform(JsonObject& object) {
  Transform transform;
  object.read("at", transform.origin, "Its origin.");
  if (const auto basis = object.find("basis", "Its three axes, in place of `rotate_deg` and `scale`.")) {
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
  if (const auto turn = object.find("rotate_deg", "Its rotation, as Godot's `rotation_degrees`.")) {
    turn->read(degrees);
    for (int axis = 0; axis < 3; ++axis) require_within(turn->place(), degrees[axis], {-1e6, 1e6});
  }
  read_axes(object, "scale", scale, "One number or three. They may be negative. Default: 1.");
  const Mat3 turn = rotation_deg(degrees);
  transform.basis = {turn[0] * scale.x, turn[1] * scale.y, turn[2] * scale.z};
  return transform;
}

void read_sizes(JsonObject& object, Shape& shape) {
  using Kind = Shape::Kind;
  const bool is_upright = shape.kind == Kind::cylinder || shape.kind == Kind::cone;
  if (shape.kind == Kind::box)
    read_axes(object, "size", shape.size, "Its width, height and depth, or one number for all. Default: 1.");
  if (shape.kind == Kind::sphere || is_upright) object.read("radius", shape.radius, "Its radius.");
  if (is_upright) object.read("height", shape.height, "It is upright and centred on its origin. A cone points up.");
  if (shape.kind == Kind::torus) {
    object.read("inner_radius", shape.inner_radius, "The radius of the hole. A torus lies flat.");
    object.read("outer_radius", shape.outer_radius, "The radius of the rim.");
  }
  if (shape.kind == Kind::polygon) {
    object.require("points", "Its outline, as [x, y] points.").read(shape.points);
    object.read("spin", shape.spin, "Turns the outline round the y axis, in place of extruding it.");
    if (!shape.spin) object.read("depth", shape.depth, "How far the outline is extruded along -z.");
  }
}

std::vector<Shape> read_shapes(const JsonValue& list) {
  std::vector<Shape> shapes;
  for (const JsonValue& value : list.items()) {
    Shape& shape = shapes.emplace_back();
    JsonObject object(value);
    object.read("name", shape.name, "What messages call it.");
    shape.kind = static_cast<Shape::Kind>(
        object.require("shape", "A group is only its children.")
            .word("shape", {"box", "sphere", "cylinder", "cone", "torus", "polygon", "group"}));
    if (const auto operation = object.find("op", "How it meets the shapes before it. Default: union.")) {
      shape.operation = static_cast<Operation>(operation->word("operation", {"union", "subtract", "intersect"}));
    }
    shape.transform = read_transform(object);
    object.read("crisp", shape.crisp, "It gets no rounding, blur or noise.");
    read_sizes(object, shape);
    if (const auto children = object.find("children", shapes_help)) shape.children = read_shapes(*children);
    object.refuse_unknown_keys();
  }
  return shapes;
}

/// Calls `read` with the object at `key`, if there is one.
template <typename Read>
void read_section(JsonObject& parent, const std::string& key, std::string_view help, const Read& read) {
  const std::optional<JsonValue> value = parent.find(key, help);
  if (!value) return;
  JsonObject object(*value);
  read(object);
  object.refuse_unknown_keys();
}

void read_noise(JsonObject& noise, Whitebox& whitebox) {
  const char* frequency_help =
      "Features in a metre along each axis, up to 0.9 a voxel. One number stands for all three.";
  const auto read_layer = [&](const std::string& key, auto& into, std::string_view help) {
    read_section(noise, key, help, [&](JsonObject& layer) {
      layer.read("amplitude_m", into.amplitude_m, "How far it moves the surface.");
      read_axes(layer, "frequency", into.frequency, frequency_help);
    });
  };
  read_layer("density", whitebox.density, "Moves the surface in and out. Default: 0.06 m at a frequency of 0.7.");
  read_layer("strata", whitebox.strata,
             "Moves the surface after the blur, which makes layers in cliffs. Default: 0.06 m at a frequency of [0.15, "
             "1.1, 0.15].");
  read_section(noise, "offset", "Moves the shapes along each axis. Default: [0.4, 0.05, 0.4] m at a frequency of 0.25.",
               [&](JsonObject& layer) {
                 read_axes(layer, "amplitude_m", whitebox.offset.amplitude_m,
                           "How far it moves the shapes along each axis. One number stands for all three.");
                 read_axes(layer, "frequency", whitebox.offset.frequency, frequency_help);
               });
}

Whitebox read_file(const JsonValue& file) {
  JsonObject object(file);
  require_format_1(object);
  Whitebox whitebox;
  object.read("seed", whitebox.seed, "It changes all the noise.");
  object.read("voxel_m", whitebox.voxel_m,
              "The size of the grid, and so of the triangles. Halving it makes four times as many.");
  object.read(
      "rounding_m", whitebox.rounding_m,
      "The radius of edges. A thin shape gets less, and a polygon is rounded only on the rims of its two faces.");
  read_section(object, "blur", "Smooths the shapes. More blur eats more of thin ones.", [&](JsonObject& blur) {
    blur.read("passes", whitebox.blur.passes, "How many times it blurs.");
    blur.read("radius", whitebox.blur.radius,
              "Each pass moves a voxel towards the mean of a cube that reaches this many voxels round it.");
    blur.read("weight", whitebox.blur.weight, "How far towards that mean, from 0 to 1.");
  });
  read_section(object, "noise", "Roughens the shapes.", [&](JsonObject& noise) { read_noise(noise, whitebox); });
  read_section(object, "paint", "What finalizing bakes into the vertex colours.", [&](JsonObject& paint) {
    paint.read("occlusion_m", whitebox.paint.occlusion_m, "How far ambient occlusion looks. 0 bakes none.");
    paint.read("dirt_deg", whitebox.paint.dirt_deg,
               "Dirt covers ground that is flatter than the first slope, and none that is steeper than the second.");
    paint.read("sand_deg", whitebox.paint.sand_deg, "The same for sand.");
  });
  read_section(object, "hulls", "The convex collision shapes.", [&](JsonObject& hulls) {
    hulls.read("tolerance_m", whitebox.hulls.tolerance_m, "How far they may be from walkable ground.");
    hulls.read("max_count", whitebox.hulls.max_count, "The most hulls.");
    hulls.read("max_points", whitebox.hulls.max_points, "The most points in one hull.");
  });
  object.read("density_kg_m3", whitebox.density_kg_m3, "For the mass of a rigid body.");
  if (const auto shapes = object.find("shapes", shapes_help)) whitebox.shapes = read_shapes(*shapes);
  object.refuse_unknown_keys();
  return whitebox;
}

}  // namespace

Whitebox read_whitebox(std::string_view text) { return read_file(JsonValue(*parse_json(text))); }

std::string whitebox_schema() { return schema_of("Whitebox file", read_file); }

}  // namespace underfoot
