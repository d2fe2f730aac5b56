#pragma once

#include <map>
#include <string>
#include <vector>

#include "underfoot/world/world.hpp"
#include "world/world_solids.hpp"

namespace underfoot {

/// One thing in an engine's scene that navigation must heed, such as a body, a door, a link, a map or a volume.
struct SceneSolids {
  /// Says where the world's own pieces of one surface are, and how they count.
  struct OwnPieces {
    std::string surface;
    Transform transform;
    WorldSolids::Pieces::Use use{};
    /// In place of `use`, by the name of a class in lower case.
    std::map<std::string, WorldSolids::Pieces::Use> class_uses{};
  };

  /// Whose navigation it is part of: empty for the world's, or else the name of an island that moves.
  std::string space;
  /// How many metres a unit of that space is.
  Vec3 scale{1};
  /// It has no ground.
  WorldSolids solids{};
  std::vector<OwnPieces> pieces{};
  /// Holds all that it can change.
  Rect bounds{};
  /// What the ground's pieces keep out of. It may be null.
  std::shared_ptr<const Obstacle> obstacle{};
};

/// Indexes its scenes once for all the tiles that will read them, and sets its bounds.
std::shared_ptr<const SceneSolids> prepared(SceneSolids solids);

/// Its scenes and volumes, as something to keep out of.
std::shared_ptr<const Obstacle> obstacle_of(const WorldSolids& solids);

/// How each of the scatter's classes counts.
WorldSolids::Pieces pieces_of(const Scatter& scatter, const SceneSolids::OwnPieces& pieces);

/// All that is in one space. It leaves out the pieces of islands that have not been built.
WorldSolids solids_in(const World& world, const std::string& space);

}  // namespace underfoot
