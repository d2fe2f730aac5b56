#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "underfoot/geometry/solid.hpp"

namespace underfoot {

/// No piece, and no part of one, is larger than this.
inline constexpr double piece_limit_m = 1000;
/// The most LODs that a piece may have.
inline constexpr std::size_t level_limit = 8;

/// A solid as a manifest gives it, centred on `at`. A hull's points are relative to `at`.
struct CollisionShape {
  /// Each kind uses only its own measures.
  enum class Kind : std::uint8_t { box, cylinder, sphere, hull };

  Kind kind = Kind::box;  ///< Which of the measures count.
  /// Of a box.
  Vec3 size{1};
  /// Of a cylinder or a sphere.
  double radius = 0.5;
  /// Of a cylinder, which stands upright.
  double height = 1;
  /// Of a hull.
  std::vector<Vec3> points;
  /// Its middle, in the piece's space.
  Vec3 at{0};
  /// As Godot's `rotation_degrees`.
  Vec3 rotate_deg{0};

  bool operator==(const CollisionShape&) const = default;
};

/// A level of detail.
struct Lod {
  /// Its node in the piece's model. Empty for the whole model.
  std::string node;
  /// The most that `underfoot piece check` allows it.
  std::size_t triangles = 0;
  /// Whether it casts a shadow.
  bool shadow = false;
  /// It is a card with pictures of the first level from all sides. Only the last of several can be.
  bool is_impostor = false;

  bool operator==(const Lod&) const = default;
};

/// A point at which something can attach.
struct Socket {
  /// Any name, such as `top`, for attachments to ask for.
  std::string kind;
  /// In the piece's space.
  Vec3 at{0};
  /// The way that it faces.
  Vec3 direction{0, 1, 0};

  bool operator==(const Socket&) const = default;
};

/// How a piece moves in the wind.
struct Sway {
  /// What says how much each vertex moves: its texture's vertical coordinate, a texture of its own, its height, or
  /// the U of its second UVs, whose V says how much it flutters.
  enum class By : std::uint8_t { uv, texture, height, weights };

  /// What weighs each vertex.
  By by = By::height;
  /// The furthest that any vertex moves, at scale 1.
  double amount_m = 0.25;
  /// A PNG or JPEG, from the manifest's folder. Black stays still, and white moves most.
  std::string texture;

  bool operator==(const Sway&) const = default;
};

/// Whether a piece leans with the ground or stays upright.
enum class Up : std::uint8_t { ground, world };

/// What a manifest says of a piece. Its origin is the middle of its foot.
struct Piece {
  /// The name of its manifest and its model, without their endings.
  std::string id;
  /// The PieceClass that spreads and draws it.
  std::string class_name = "rock";
  /// A name that a class can give a share of its chance.
  std::string family;
  /// A radius.
  double footprint_m = 0.5;
  /// How tall it is, at scale 1.
  double height_m = 1;
  /// How it stands on a slope.
  Up up = Up::ground;
  /// How far it is buried, at scale 1.
  double sink_m = 0;
  /// The steepest ground for it.
  double slope_max_deg = 90;
  /// May be rolled onto another face.
  bool tip = false;
  /// Has no solids, whatever `collision` says.
  bool walk_over = false;
  /// Where the rule may place it. Empty for anywhere.
  std::vector<std::string> biomes;
  /// Its solids.
  std::vector<CollisionShape> collision;
  /// Nearest first.
  std::vector<Lod> levels{{"", 0, true}};
  /// Where other pieces can attach.
  std::vector<Socket> sockets;
  /// It is drawn with the stone shader, from its materials' textures.
  bool is_stone = false;
  /// The width and the height over the ground of a way along z that must stay clear, as under an arch.
  std::optional<Vec2> opening_m{};
  /// Without one the wind does not move it.
  std::optional<Sway> sway{};
  /// How deep the water may be where the rule stands it. Dry ground has a depth of 0.
  Range water_depth_m{0, 0};
  /// Its solids are barriers.
  bool barrier = false;

  bool operator==(const Piece&) const = default;
};

/// The pieces that a world may place.
using Kit = std::vector<Piece>;

/// Throws an Error, at the manifest's key, for a value out of range.
void validate(const Piece& piece);
/// Throws unless `id` can name files in a kit, and nothing outside it.
void validate_piece_id(const std::string& id, const std::string& place);
/// The name of a level's node in the model of the piece `id`. It has no `$`, after which Godot's importer reads an
/// order.
std::string level_node_name(std::string id, std::size_t level);
/// Which level is drawn within that one of its class's `count` distances. An impostor has the last of several to
/// itself, and the last mesh serves for any others.
std::size_t level_within(const Piece& piece, std::size_t distance, std::size_t count);
/// By height, and as far as suits that.
Sway usual_sway(const Piece& piece);
/// The piece's collision shapes as polytopes, in its own space.
std::vector<Polytope> polytopes_of(const Piece& piece);

}  // namespace underfoot
