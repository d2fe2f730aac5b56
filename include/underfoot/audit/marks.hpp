#pragma once

#include <cmath>
#include <optional>
#include <string>
#include <vector>

#include "underfoot/geometry/solid.hpp"

namespace underfoot {

/// Of each kind, in a world file.
inline constexpr double mark_limit = 100'000;

/// A point or a box that matters to the game.
struct Mark {
  /// What reaches it.
  enum class Contact : std::uint8_t {
    /// It falls to the ground under it, and is touched there.
    falls,
    /// It stays where it is, and a body may touch it in a jump or a fall.
    hangs,
    /// A clear line to it is enough, as for a monster.
    seen,
    /// Ground in its box is stood on.
    stood_on,
  };

  /// Findings name it by this.
  std::string name;
  /// Its middle.
  Vec3 at{0};
  /// How an agent reaches it.
  Contact contact = Contact::falls;
  /// From its middle to its sides. With 0 it is a point.
  Vec3 half_size{0};

  /// A mark that fills `box`.
  static Mark round(std::string name, const Box& box, Contact contact) {
    return {std::move(name), box.centre(), contact, box.size() / 2.0};
  }
  /// The space that it takes.
  [[nodiscard]] Box box() const { return {at - half_size, at + half_size}; }

  /// Two that both lack a height are equal too.
  bool operator==(const Mark& other) const {
    const bool has_same_height = at.y == other.at.y || (std::isnan(at.y) && std::isnan(other.at.y));
    return name == other.name && flatten(at) == flatten(other.at) && has_same_height && contact == other.contact &&
           half_size == other.half_size;
  }
};

/// Something that happens once, when enough others have: a key is taken, or a lock opens.
struct Mechanism {
  /// What it is to the player.
  enum class Kind : std::uint8_t {
    /// The player must touch it. A button is a key too.
    key,
    /// It bars the way with its `leaves`. With none it holds back the mark, link or platform that has its name, or
    /// else only counts for other mechanisms.
    lock,
  };

  Kind kind = Kind::key;  ///< What it does in the game.
  /// Its name, and where it is.
  Mark mark;
  /// The names of other mechanisms.
  std::vector<std::string> needs{};
  /// So many of those are enough. With 0 it needs all.
  std::uint32_t count = 0;
  /// With the mark's middle as their origin.
  std::vector<Polytope> leaves{};

  bool operator==(const Mechanism&) const = default;
};

/// What a level's maker means by it.
struct Marks {
  /// Where the player begins.
  std::optional<Mark> start;
  /// Spawns, items and whatever else must be reached.
  std::vector<Mark> points{};
  /// They must be reached too, and there need be no way back from one.
  std::vector<Mark> goals{};
  /// An agent that gets below this, or touches one of the volumes, dies and starts again.
  double kill_height_m = -infinity;
  /// Such as lava.
  std::vector<Polytope> kill_volumes{};
  /// An agent gets through these alive. One that is stuck can stay in them until it dies.
  std::vector<Box> hurt_boxes{};
  /// Keys and locks.
  std::vector<Mechanism> mechanisms{};

  bool operator==(const Marks&) const = default;
};

/// Adds all of `other`, moved by `transform`. If both have a start, that of `other` becomes a point.
void append(Marks& marks, const Marks& other, const Transform& transform);

}  // namespace underfoot
