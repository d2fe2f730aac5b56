#include "classes.hpp"
#include "formats/map_output.hpp"
#include "geometry/triangle_surface.hpp"
#include "host.hpp"
#include "nav_values.hpp"
#include "script_reader.hpp"

namespace underfoot::godot {
namespace {

Value body_value(const MapBody& body) {
  std::vector<Polytope> hulls;
  std::vector<glm::vec3> faces;
  for (const Solid& solid : body.solids) {
    if (const auto* hull = std::get_if<Polytope>(&solid.shape)) hulls.push_back(*hull);
    if (const auto* surface = std::get_if<std::shared_ptr<const TriangleSurface>>(&solid.shape)) {
      for (const std::uint32_t index : rewound((*surface)->mesh().indices))
        faces.push_back((*surface)->mesh().positions[index]);
    }
  }
  const Value meshes = Value::array(body.meshes, [](const auto& entry) {
    Value mesh = mesh_value(entry.second);
    mesh.set("tangents", bytes_of(entry.second.tangents).call("to_float32_array"));
    mesh.set("uvs", Value(entry.second.uvs));
    mesh.set("texture", entry.first);
    mesh.set("color", stand_in_color(entry.first));
    return mesh;
  });
  return Value::dictionary({{"name", body.name},
                            {"meshes", meshes},
                            {"hulls", Value::array(hulls, hull_value)},
                            {"faces", Value(faces)},
                            {"moves", body.entity != nullptr && body.entity->moves()},
                            {"no_step", body.entity != nullptr && body.entity->entity.is_set("no_step")}});
}

class NativeMap final : public NativeObject {
 public:
  static constexpr const char* class_name = "UnderfootNativeMap";

  /// `textures.size_of(name)` gives each texture's size.
  static Dictionary load(const Dictionary& source, const ScriptObject& textures, const ScriptReader& reader) {
    const CompiledMap map = map_from(source, reader);
    std::map<std::string, Vec2> sizes;
    const auto size_of = [&](const std::string& texture) {
      const auto [known, is_new] = sizes.try_emplace(texture);
      if (is_new) known->second = glm::max(textures.call("size_of", {texture}).as_vec2(), 1.0);
      return known->second;
    };
    const std::vector<MapBody> bodies = bodies_of(map, size_of, 0, current_progress());
    Warnings warnings = map.warnings;
    std::map<std::string, std::string> models;
    const auto model_of = [&](const Entity& prop) {
      const auto [known, is_new] = models.try_emplace(prop.text("model"));
      if (is_new) known->second = find_model(prop, source.call("get", {"file"}).as_text(), reader, warnings);
      return known->second;
    };
    const Value entities = Value::array(map.entities, [&](const CompiledEntity& compiled) {
      const Value properties = Value::dictionary();
      for (const auto& [key, text] : compiled.entity.properties) properties.set(key, text);
      const std::string model = is_prop(compiled) ? model_of(compiled.entity) : "";
      return Value::dictionary({{"name", compiled.name()},
                                {"properties", properties},
                                {"transform", spawn_transform_of(compiled, map.rules.space)},
                                {"model_transform", transform_of(compiled.entity, map.rules.space)},
                                {"model", model}});
    });
    return Value::dictionary(
        {{"bodies", Value::array(bodies, body_value)}, {"entities", entities}, {"warnings", texts_of(warnings)}});
  }
};

}  // namespace

ClassBinding bind_native_map() {
  using Self = NativeMap;
  return bind_class<Self>({bind_method("load", &Self::load, "source", "textures", "files")});
}

}  // namespace underfoot::godot
