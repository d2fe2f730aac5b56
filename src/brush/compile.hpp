#pragma once

#include <functional>

#include "brush/rules.hpp"
#include "geometry/boundary.hpp"

namespace underfoot {

/// A brush in the world's space.
struct CompiledBrush {
  Polytope polytope;
  /// What it is as a whole, which is the first that a side is of liquid, ladder, solid, nothing and clip.
  TextureRole role = TextureRole::solid;
  /// It is cut from the rock of a subtractive map.
  bool is_air = false;
  /// One for each of the polytope's planes, with the role that the rules give it. They stay in the map's space.
  std::vector<BrushSide> sides;
};

struct CompiledCurve {
  std::string texture;
  TextureRole role = TextureRole::solid;
  Mesh mesh;
};

struct CompiledEntity {
  /// Without its brushes and curves.
  Entity entity;
  ClassRole role = ClassRole::solid;
  std::vector<CompiledBrush> brushes;
  std::vector<CompiledCurve> curves;

  /// Of its brushes.
  [[nodiscard]] Box bounds() const;
  /// Its class and its line, or its `targetname` if it has one.
  [[nodiscard]] std::string name() const;
  [[nodiscard]] bool moves() const {
    return role == ClassRole::door || role == ClassRole::lift || role == ClassRole::mover;
  }
  /// What of it stops a body. The rock of a subtractive map is no entity's.
  [[nodiscard]] std::vector<Solid> solids() const;
};

struct CompiledMap {
  MapRules rules;
  std::vector<CompiledEntity> entities;
  Warnings warnings;
  /// Its lifts are left to the play, which follows them all along their way.
  bool is_played = false;

  [[nodiscard]] PlayRole role_in_play(const CompiledEntity& compiled) const {
    return rules.role_in_play(compiled.entity.class_name());
  }
  /// The air of a subtractive map.
  [[nodiscard]] std::vector<Polytope> rooms() const;
};

/// Gives each entity and brush its role, and leaves out what TrenchBroom would not export. A brush that encloses
/// nothing is skipped with a warning.
CompiledMap compile_map(BrushMap map, MapRules rules);

/// Where a point entity stands and how it is turned and scaled, in the world's space. Its +z is the way that it faces,
/// as a glTF model's is.
Transform transform_of(const Entity& entity, const MapSpace& space);
/// Where func_godot puts an entity's node. A point entity faces along -z, as Godot's nodes do. A brush entity is
/// unturned, at the middle of its origin brush or else of its bounds.
Transform spawn_transform_of(const CompiledEntity& compiled, const MapSpace& space);

/// What is drawn and collided with as one.
struct MapBody {
  std::string name;
  /// The entity, for one that moves or takes no step. The first body has all the rest.
  const CompiledEntity* entity = nullptr;
  /// By texture name.
  std::map<std::string, Mesh> meshes;
  std::vector<Solid> solids;
};

/// A texture's size in texels.
using TextureSizes = std::function<Vec2(const std::string& texture)>;

/// The map's faces with their normals, tangents and UVs, less those hidden in other brushes, and its collision.
std::vector<MapBody> bodies_of(const CompiledMap& map, const TextureSizes& sizes, unsigned threads, Progress& progress);

}  // namespace underfoot
