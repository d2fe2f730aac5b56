#pragma once

#include "nav/path.hpp"
#include "nav/tile.hpp"

namespace underfoot {

/// One polygon of a way through tiles, and how it is entered.
struct Passage {
  const NavTile* tile = nullptr;
  std::uint32_t poly = 0;
  /// The portal's ends, as the agent sees them. At the start and after a link, both are where it stands.
  Vec2 right{0};
  Vec2 left{0};
  const Link* link = nullptr;
};

using Corridor = std::vector<Passage>;

/// Makes the taut path through a corridor. It keeps its working memory.
class Funnel {
 public:
  /// `end` is on the corridor's last polygon.
  Path path_through(std::span<const Passage> corridor, const Vec3& end);
  /// The same for a corridor that is taut already: the path turns only at the portals whose two ends are one point.
  Path path_along(std::span<const Passage> corridor, const Vec3& end);

 private:
  /// Where the path bends, and at which portal.
  struct Turn {
    std::size_t portal = 0;
    Vec2 at{0};
  };

  void find_turns(std::span<const Passage> walk, const Vec2& end);
  void take_turns(std::span<const Passage> walk, const Vec2& end);
  Path lay(std::span<const Passage> corridor, const Vec3& end, bool is_taut);
  void add_walk(std::span<const Passage> walk, const Vec3& end);
  /// From the last point, over one polygon.
  void walk_to(const Passage& on, const Vec3& to);
  void add(const Vec3& point);

  std::vector<Turn> turns_;
  std::vector<Vec3> points_;
  /// So many of the points stay as they are.
  std::size_t pinned_ = 1;
};

}  // namespace underfoot
