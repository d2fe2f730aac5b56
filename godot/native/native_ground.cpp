#include "classes.hpp"
#include "scatter_values.hpp"
#include "script_reader.hpp"
#include "underfoot/formats/gltf.hpp"
#include "underfoot/geometry/heightfield.hpp"
#include "underfoot/geometry/triangle_surface.hpp"
#include "underfoot/pipeline/load.hpp"

namespace underfoot::godot {
namespace {

Value solid_value(const Polytope& polytope) { return Value::dictionary({{"points", hull_value(polytope)}}); }

Value solid_value(const std::shared_ptr<const Heightfield>& field) {
  const Grid<float>& heights = field->heights_m();
  return Value::dictionary({{"heights", Value(heights.values)}, {"columns", heights.columns}, {"rows", heights.rows}});
}

/// Godot's front faces are clockwise.
Value solid_value(const std::shared_ptr<const TriangleSurface>& surface) {
  std::vector<glm::vec3> faces;
  for (std::size_t triangle = 0; triangle < surface->mesh().triangle_count(); ++triangle) {
    for (const std::size_t corner : {0, 2, 1}) faces.emplace_back(surface->mesh().corner(triangle, corner));
  }
  return Value::dictionary({{"faces", Value(faces)}});
}

class NativeGround {
 public:
  /// `glb` is drawn from the corner of `bounds`. `solid` is null for endless ground.
  Value load(const Value& path, const Value& files) {  // NOLINT(readability-convert-member-functions-to-static)
    const LoadedWorld loaded = load_world(path.as_text(), ScriptReader(files));
    const Ground& ground = loaded.world.ground;
    const Rect bounds = ground.is_endless() ? default_region(loaded.world).grown(1792) : ground.surface()->bounds();
    const std::optional<Solid>& solid = ground.solid();
    return Value::dictionary(
        {{"bounds", bounds},
         {"islands", islands_value(loaded)},
         {"glb", Value::bytes(write_glb(ground.draw(loaded.world.scatter.biomes(), bounds, bounds.min)))},
         {"solid", solid ? std::visit([](const auto& shape) { return solid_value(shape); }, solid->shape) : Value()}});
  }
};

}  // namespace

ClassBinding bind_native_ground() {
  return bind_class<NativeGround>("UnderfootNativeGround", {bind_method("load", &NativeGround::load)});
}

}  // namespace underfoot::godot
