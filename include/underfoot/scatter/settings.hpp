#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "underfoot/base/math.hpp"
#include "underfoot/scatter/spawner.hpp"

namespace underfoot {

/// How many pieces of a class may stand within `within_m` of any point.
struct Budget {
  /// The most pieces.
  int count = 200;
  /// The radius in which they are counted.
  double within_m = 260;
  /// Thin the class until the budget holds everywhere. Otherwise it is only reported.
  bool enforce = false;

  bool operator==(const Budget&) const = default;
};

/// How one kind of piece is spread, drawn and collided with.
struct PieceClass {
  /// Manifests name their class by this.
  std::string name;
  /// The distance between sites.
  double lattice_m = 6;
  /// The class whose sites this one shares, in place of a lattice of its own.
  std::string lattice;
  /// That a site holds a piece, in biomes that `biome_chances` does not name.
  double chance = 0;
  /// In place of `chance`, by biome.
  std::map<std::string, double> biome_chances;
  /// The share of the chance that each named family takes. Other pieces have the rest.
  std::map<std::string, double> families;
  /// Each piece gets a random scale in this range.
  Range scale{1, 1};
  /// How many different pieces each biome uses within one square of `place_m`. 0 for no limit.
  int variants = 0;
  /// The side of the squares that `variants` counts in.
  double place_m = 192;
  /// How far each level is drawn, nearest first.
  std::vector<double> levels_m{56, 260};
  /// Whether its pieces are solid.
  bool collision = true;
  /// In place of the scatter's. Between two classes the larger holds.
  std::optional<double> gap_m;
  /// A limit on how many stand together.
  std::optional<Budget> budget;
  /// Otherwise the class `tree` is drawn to 2 km, if all its pieces have impostors.
  bool states_levels = false;

  bool operator==(const PieceClass&) const = default;
};

/// `rock`, `tree`, `landform` and `clutter`.
std::vector<PieceClass> default_classes();
/// A world gets it when its kit has a plant. Where there are spawners, only they place it.
PieceClass plant_class();

/// A piece's row in the table. A piece must meet its manifest's limits too.
struct PieceRule {
  /// With 0 it is never chosen at random.
  double weight = 1;
  /// The steepest ground for it.
  double slope_max_deg = 90;
  /// Empty for anywhere.
  std::vector<std::string> biomes;
  /// In place of the manifest's.
  std::optional<Range> water_depth_m{};

  bool operator==(const PieceRule&) const = default;
};

/// One piece at a point of your choice. It takes its height from the ground.
struct HandPlacement {
  /// Its id.
  std::string piece;
  /// On the ground plane, in its surface's space.
  Vec2 at{0};
  /// Counter-clockwise from above.
  double yaw_deg = 0;
  /// Multiplies its size.
  double scale = 1;
  /// 0 is as built. 1 and 2 roll it a quarter turn each way about X, and 3 and 4 about Z.
  int pose = 0;
  /// The id of the surface that it is on. Empty for the main one.
  std::string surface;
  /// Over where it would stand.
  double lift_m = 0;
  /// What it leans along, in place of what its manifest says.
  std::optional<Vec3> up{};

  bool operator==(const HandPlacement&) const = default;
};

/// Pieces along a line, such as a fence or an avenue. Each counts as a hand placement.
struct PieceRow {
  /// Each is as likely as another.
  std::vector<std::string> pieces;
  /// The line, on the ground plane.
  std::vector<Vec2> points;
  /// It goes on from its last point to its first.
  bool closed = false;
  /// Without one they stand end to end, and tilt with the slope.
  std::optional<double> spacing_m{};
  /// There is a row at each of these distances to the right of the line.
  std::vector<double> offsets_m{0};
  /// From having their longer side along the line.
  double yaw_deg = 0;
  /// Each piece gets a random scale in this range.
  Range scale{1, 1};
  /// As a hand placement's.
  std::string surface{};

  bool operator==(const PieceRow&) const = default;
};

/// Ground that the rule leaves bare.
struct Exclusion {
  /// A path is a line with a width.
  enum class Shape : std::uint8_t { circle, polygon, path };

  Shape shape = Shape::circle;  ///< What it covers.
  /// A circle's centre, a polygon's corners or a path's line.
  std::vector<Vec2> points;
  /// Of a circle.
  double radius_m = 1;
  /// Of a path, from side to side.
  double width_m = 1;
  /// Empty for all.
  std::vector<std::string> classes;
  /// As a hand placement's.
  std::string surface;

  bool operator==(const Exclusion&) const = default;
};

/// Puts pieces that have no solids on other pieces' sockets.
struct Attachment {
  /// The kinds that it takes.
  std::vector<std::string> sockets;
  /// Each is as likely as another.
  std::vector<std::string> pieces;
  /// That a socket gets a piece.
  double chance = 1;
  /// Times the host's.
  Range scale{1, 1};
  /// How far from straight up the socket may face, as its host stands.
  double slope_max_deg = 180;
  /// The hosts, by class or by id. Empty for all.
  std::vector<std::string> on;
  std::vector<std::string> biomes;  ///< The hosts' biomes. Empty for all.

  bool operator==(const Attachment&) const = default;
};

/// A world file's `scatter`.
struct ScatterSettings {
  /// The least distance between two pieces with solids, edge to edge.
  double gap_m = 2.4;
  /// How each kind of piece is spread.
  std::vector<PieceClass> classes = default_classes();
  /// By piece id. A piece that has no entry gets the defaults.
  std::map<std::string, PieceRule> pieces;
  /// Pieces that stand where you put them.
  std::vector<HandPlacement> placed;
  /// Where the rule places nothing.
  std::vector<Exclusion> exclusions;
  /// By name, which seeds their random numbers. Where several would take a socket, the first has it.
  std::map<std::string, Attachment> attachments{};
  /// Within a biome, in the order of their turns.
  std::vector<Spawner> spawners{};
  /// Fences, avenues and the like.
  std::vector<PieceRow> rows{};
  /// The keys of pieces that are left out. Nothing moves into their places.
  std::vector<std::string> removed{};
  /// The rule grows nothing on the ground inside a world's islands, volumes and maps, or an engine's static bodies.
  bool avoid_solids = false;

  bool operator==(const ScatterSettings&) const = default;
};

/// Throws an Error, at the world file's key, for a value out of range.
void validate(const ScatterSettings& settings);
/// The same for one placement, at a key under `place`.
void validate(const HandPlacement& hand, const std::string& place);

}  // namespace underfoot
