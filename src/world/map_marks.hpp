#pragma once

#include <set>

#include "brush/compile.hpp"
#include "geometry/bounds_tree.hpp"
#include "underfoot/audit/marks.hpp"

namespace underfoot {

/// The teleporters that bring monsters out of their closets. The map must outlive it.
class Closets {
 public:
  explicit Closets(const CompiledMap& map);

  /// The one that a monster waits for, or null.
  [[nodiscard]] const Entity* teleporter_of(const Mark& monster) const;

 private:
  std::vector<const Entity*> teleporters_;
  BoxTree tree_;
};

/// What the map's entities have for any of those keys, in lower case.
std::set<std::string> values_of(const CompiledMap& map, std::initializer_list<const char*> keys);

/// Where and how the player reaches an entity, if it is anywhere.
std::optional<Mark> mark_of(const CompiledEntity& compiled, const CompiledMap& map);

/// A map's start, spawns, items, exits and deadly volumes, in the world's space. Throws an Error if its rules name a
/// start that it lacks.
Marks marks_of(const CompiledMap& map);

/// The same for a map that is one part of a level, whose kill height holds only under the map itself.
Marks marks_of_part(const CompiledMap& map);

}  // namespace underfoot
