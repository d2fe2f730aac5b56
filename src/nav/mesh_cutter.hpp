#pragma once

#include "nav/prism.hpp"
#include "nav/tile.hpp"

namespace underfoot {

/// Cuts a tile's polygons along upright planes and takes pieces away, and keeps its portals, exits and links whole.
class MeshCutter {
 public:
  /// `tile` must outlive it, and is of no use until `finish`.
  explicit MeshCutter(NavTile& tile);

  struct Halves {
    /// Either is `no_poly` if all of the polygon is on the other side.
    std::uint32_t behind = no_poly;
    std::uint32_t in_front = no_poly;
  };
  /// One of the halves keeps the polygon's index.
  Halves cut(std::uint32_t poly, const Plane& plane);
  /// Cuts until each piece is in one square of a grid.
  void cut_along_grid(std::uint32_t poly, const Vec2& origin, const Vec2& size);

  /// Gives the ground in the prism its cost, or takes it away if it is an obstacle.
  void apply(const Prism& prism);

  /// Also sets `base_polys`, if the tile has any.
  void finish();

 private:
  /// Whether that end of a cut is at a corner, or on what is or may become a border.
  [[nodiscard]] bool turns_at(const Vec3& end, std::array<std::uint32_t, 2> halves) const;
  void share_portals(std::uint32_t poly, std::uint32_t front, const Plane& plane);
  void share_exits(std::uint32_t poly, std::uint32_t front, const Plane& plane);
  void attach(std::uint32_t poly, const Portal& portal);
  /// The piece of the polygon that is in the prism, or `no_poly`.
  std::uint32_t cut_out(std::uint32_t poly, const Prism& prism);
  void mark_turns_round(const Prism& obstacle);
  void move_to_piece(NavPoint& point) const;

  /// What it keeps of each polygon.
  struct Piece {
    Rect bounds;
    std::vector<Exit> exits{};
    /// Another piece of the same polygon as it was at first.
    std::uint32_t next = no_poly;
    bool is_gone = false;
  };

  NavTile* tile_;
  std::vector<NavPolygon>& polys_;
  std::vector<Piece> pieces_;
  Polygon inside_;
};

}  // namespace underfoot
