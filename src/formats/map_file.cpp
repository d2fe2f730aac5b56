#include "formats/map_file.hpp"

#include <utility>

#include "formats/json.hpp"
#include "formats/map_lexer.hpp"
#include "formats/map_textures.hpp"
#include "underfoot/base/names.hpp"

namespace underfoot {
namespace {

class Reader {
 public:
  explicit Reader(std::string_view text) : lexer_(text), header_(lower_case(text.substr(0, text.find('{')))) {}

  BrushMap read() && {
    try {
      while (!lexer_.is_at_end()) read_entity();
    } catch (const MapSlip& slip) {
      throw Error(at_line(slip.line), slip.problem,
                  map_.entities.empty() ? "give a Quake, Valve 220, Quake 2 or Quake 3 map"
                                        : "check the braces and quotes before it");
    }
    if (map_.entities.empty())
      throw Error(at_line(lexer_.line()), "the map is empty or cut off", "save or copy it again");
    if (has_flags_ || header_.find("game: quake 2") != std::string::npos) map_.game = Game::quake_2;
    if (is_quake_3()) {
      map_.game = Game::quake_3;
      drop_flags();
    }
    return std::move(map_);
  }

 private:
  /// Editors name the game in a comment. Without one, what only Quake 3 has tells it from Quake 2.
  [[nodiscard]] bool is_quake_3() const {
    const auto names = [&](const char* game) { return header_.find(game) != std::string::npos; };
    if (names("game: quake 2") || names("format: quake2")) return false;
    return names("game: quake 3") || names("format: quake3") || has_quake_3_parts_;
  }

  /// Quake 3's compiler takes all but the detail bit from shaders, so editors leave any numbers behind.
  void drop_flags() {
    for (Entity& entity : map_.entities) {
      for (Brush& brush : entity.brushes) {
        for (BrushSide& side : brush.sides) {
          side.role.reset();
          side.is_climbed = false;
        }
      }
    }
  }

  /// Bytes that are not UTF-8, as in a message in Quake's own letters, become U+FFFD.
  std::string text() { return as_utf8(lexer_.word()); }

  /// A texture's file would not be found by a name that has lost a letter, so that gets a warning.
  std::string texture() {
    const std::string typed = lexer_.word();
    std::string name = as_utf8(typed);
    if (name != typed && !std::exchange(has_warned_of_encoding_, true))
      map_.warnings.push_back(
          {"", at_line(lexer_.line()), "the texture's name \"" + name + "\" is not in UTF-8", "save the map as UTF-8"});
    has_quake_3_parts_ = has_quake_3_parts_ || lower_case(name.substr(0, 7)) == "common/";
    return name;
  }

  void read_entity() {
    lexer_.expect('{');
    Entity& entity = map_.entities.emplace_back(Entity{lexer_.line()});
    while (!lexer_.take('}')) {
      if (lexer_.take('{')) {
        read_shape(entity);
        continue;
      }
      if (lexer_.peek() != '"') lexer_.expected("a key in quotes, or a brace");
      std::string key = lower_case(text());
      if (lexer_.peek() != '"') lexer_.expected("a value in quotes");
      entity.properties[std::move(key)] = text();
    }
    for (const char* start :
         {"holdable_", "target_position", "target_location", "team_ctf_", "weapon_plasmagun", "ammo_lightning"})
      has_quake_3_parts_ = has_quake_3_parts_ || entity.class_name().starts_with(start);
  }

  void read_shape(Entity& entity) {
    const std::size_t line = lexer_.line();
    const std::size_t depth = lexer_.depth();
    if (lexer_.peek() == '"') lexer_.expected("a brush, or \"}\" to close the entity before");
    try {
      const std::string kind = lexer_.peek() == '(' || lexer_.peek() == '}' ? "" : lower_case(lexer_.word());
      const bool is_curve = kind.starts_with("patchdef");
      if (!kind.empty() && !is_curve && kind != "brushdef")
        throw MapSlip{line, "\"" + kind.substr(0, 24) + "\" is no kind of brush that is known"};
      if (!kind.empty()) lexer_.expect('{');
      has_quake_3_parts_ = has_quake_3_parts_ || !kind.empty();
      if (is_curve) {
        entity.curves.push_back(read_curve(line));
      } else {
        entity.brushes.push_back(read_brush(line, !kind.empty()));
      }
    } catch (const MapSlip& slip) {
      const std::string where = slip.line == line ? "" : " on " + at_line(slip.line);
      map_.warnings.push_back(
          {"", at_line(line), "a broken brush is skipped: " + slip.problem + where, "mend or delete it"});
    }
    lexer_.skip_out_of(depth);
  }

  Vec2 pair() {
    const double first = lexer_.number();
    return {first, lexer_.number()};
  }

  Vec3 triple() {
    const Vec2 first = pair();
    return {first, lexer_.number()};
  }

  Vec3 bracketed() {
    lexer_.expect('(');
    const Vec3 point = triple();
    lexer_.expect(')');
    return point;
  }

  Brush read_brush(std::size_t line, bool has_matrices) {
    Brush brush{line};
    while (lexer_.peek() != '}') {
      // An extra that Radiant may write into a brush.
      if (lexer_.peek() == '"') {
        lexer_.word();
        continue;
      }
      const std::array points{bracketed(), bracketed(), bracketed()};
      const Vec3 normal = glm::cross(points[0] - points[1], points[2] - points[1]);
      // The map compilers drop a side whose points are in a line, and keep the brush if it is closed without.
      const bool has_plane = glm::length(normal) > 1e-12;
      BrushSide side =
          read_side(Plane::through(points[1], has_plane ? glm::normalize(normal) : Vec3(0, 0, 1)), has_matrices);
      if (has_plane) brush.sides.push_back(std::move(side));
      if (brush.sides.size() > brush_limit_sides) throw MapSlip{line, "it is past the limit of 1,024 sides"};
    }
    return brush;
  }

  BrushSide read_side(const Plane& plane, bool has_matrix) {
    BrushSide side{plane};
    if (has_matrix) {
      lexer_.expect('(');
      side.mapping = matrix_mapping(plane.normal, {bracketed(), bracketed()});
      lexer_.expect(')');
    }
    if (lexer_.peek() == '}') lexer_.expected("a texture");
    side.texture = texture();
    if (!has_matrix) side.mapping = read_mapping(plane.normal);
    std::array<std::int64_t, 2> flags{};
    for (std::size_t index = 0; lexer_.is_at_number(); ++index) {
      const auto value = static_cast<std::int64_t>(lexer_.number());
      if (index < flags.size()) flags[index] = value;
      has_flags_ = has_flags_ || index == 2;
    }
    // Hexen 2 has one more number, which is -1 and no flags.
    if (flags[0] != -1) side.role = role_of_flags(flags[0], flags[1]);
    side.is_climbed = flags[0] != -1 && (flags[0] & ladder_contents) != 0;
    return side;
  }

  TextureMapping read_mapping(const Vec3& normal) {
    if (lexer_.peek() != '[') {
      const Vec2 offset = pair();
      const double rotation = lexer_.number();
      return paraxial_mapping(normal, offset, rotation, pair());
    }
    TextureMapping mapping;
    for (const int axis : {0, 1}) {
      lexer_.expect('[');
      (axis == 0 ? mapping.u : mapping.v) = triple();
      mapping.offset[axis] = lexer_.number();
      lexer_.expect(']');
    }
    // The axes are turned already.
    lexer_.number();
    return scaled(mapping, pair());
  }

  void skip_to_bracket() {
    while (!lexer_.take(')')) lexer_.number();
  }

  Curve read_curve(std::size_t line) {
    Curve curve{line, texture()};
    lexer_.expect('(');
    const Vec2 size = pair();
    skip_to_bracket();
    for (const double count : {size.x, size.y}) {
      if (count < 3 || count > curve_limit_points || std::fmod(count, 2) != 1)
        throw MapSlip{line, "a patch needs an odd number of points each way, from 3 to 255"};
    }
    curve.points = Grid<Curve::Point>(static_cast<int>(size.x), static_cast<int>(size.y));
    lexer_.expect('(');
    for (int column = 0; column < curve.points.columns; ++column) {
      lexer_.expect('(');
      for (int row = 0; row < curve.points.rows; ++row) {
        lexer_.expect('(');
        const Vec3 at = triple();
        if (glm::length(at) > map_limit_units) throw MapSlip{line, "it reaches past 1,048,576 units"};
        curve.points.at(column, row) = {at, pair()};
        skip_to_bracket();
      }
      lexer_.expect(')');
    }
    lexer_.expect(')');
    return curve;
  }

  MapLexer lexer_;
  /// The comments before the first entity, in lower case.
  std::string header_;
  bool has_flags_ = false;
  bool has_quake_3_parts_ = false;
  bool has_warned_of_encoding_ = false;
  BrushMap map_;
};

}  // namespace

BrushMap read_map(std::string_view text) {
  require_at_most("", static_cast<double>(text.size()), map_limit_bytes, "bytes in a map", "split the map");
  return Reader(text).read();
}

}  // namespace underfoot
