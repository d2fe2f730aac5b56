#pragma once

#include "audit/player_body.hpp"
#include "nav/scene_index.hpp"
#include "nav/tiled_level.hpp"

namespace underfoot {

/// A level's solids as a physics engine takes them, for sending a real body through it. All its doors are open.
class ProvingGround {
 public:
  struct Shape {
    /// The corners of a convex one, or else three for each triangle, counter-clockwise.
    std::vector<Vec3> points;
    bool is_convex = false;
    bool no_step = false;
    /// It bears a body that is over it, and stops no other.
    bool is_deck = false;
  };

  ProvingGround(TiledLevel level, const AgentProfile& agent);

  [[nodiscard]] std::vector<Shape> shapes_in(const Rect& region) const;

 private:
  TiledLevel level_;
  PlayerBody body_;
  /// Of a level that is one tile.
  std::optional<SceneIndex> index_;
};

}  // namespace underfoot
