#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "underfoot/base/error.hpp"
#include "underfoot/base/grid.hpp"

// A map as its editor has it: in its own units, with Z up.
namespace underfoot {

/// No coordinate of a map is further from its origin, in its units.
inline constexpr double map_limit_units = 1 << 20;

/// How a map's units and axes lie in the world: its (y, z, x), scaled.
struct MapSpace {
  double units_per_m = 32;

  [[nodiscard]] static Vec3 turned(const Vec3& vector) { return {vector.y, vector.z, vector.x}; }
  [[nodiscard]] Vec3 to_world(const Vec3& point) const { return turned(point) / units_per_m; }
  [[nodiscard]] Vec3 to_map(const Vec3& point) const { return Vec3(point.z, point.x, point.y) * units_per_m; }
};

/// What a brush's side is made of.
enum class TextureRole : std::uint8_t {
  solid,
  /// Solid and not drawn, and whatever is behind it cannot be seen: caulk, skip or sky.
  hidden,
  /// Solid and not drawn.
  clip,
  /// Drawn and not solid.
  liquid,
  /// Neither drawn nor solid.
  nothing,
  /// Solid and not drawn, and climbed.
  ladder,
};

/// A point's texture coordinates are its dot products with `u` and `v`, plus `offset`.
struct TextureMapping {
  Vec3 u{0};
  Vec3 v{0};
  Vec2 offset{0};
  /// Otherwise they count whole textures.
  bool in_texels = true;
};

struct BrushSide {
  /// Facing out.
  Plane plane;
  std::string texture;
  TextureMapping mapping;
  /// What the side's flags say, where the format has flags.
  std::optional<TextureRole> role;
  /// Its flags make it a ladder, whether or not it is drawn.
  bool is_climbed = false;
};

struct Brush {
  std::size_t line = 0;
  std::vector<BrushSide> sides;
};

/// Quake 3's curved patch: quadratic Bézier pieces over a grid with an odd number of points each way.
struct Curve {
  struct Point {
    Vec3 at{0};
    Vec2 uv{0};
  };

  std::size_t line = 0;
  std::string texture;
  Grid<Point> points;
};

struct Entity {
  std::size_t line = 0;
  /// Keys are in lower case.
  std::map<std::string, std::string> properties;
  std::vector<Brush> brushes;
  std::vector<Curve> curves;

  /// Empty if the key is absent.
  [[nodiscard]] std::string text(const std::string& key) const;
  /// Nothing if the key is absent or its value does not begin with that many numbers.
  [[nodiscard]] std::optional<double> number(const std::string& key) const;
  [[nodiscard]] std::optional<Vec3> vector(const std::string& key) const;
  /// Whether it is a number but 0, `true` or `yes`.
  [[nodiscard]] bool is_set(const std::string& key) const;
  [[nodiscard]] std::string class_name() const;
  [[nodiscard]] std::uint64_t spawnflags() const;
};

enum class Game : std::uint8_t { quake, quake_2, quake_3 };

struct BrushMap {
  std::vector<Entity> entities;
  Warnings warnings;
  /// Whose it seems to be.
  Game game = Game::quake;
};

/// `line N`
std::string at_line(std::size_t line);

}  // namespace underfoot
