#pragma once

#include <functional>

#include "nav/scene.hpp"
#include "underfoot/base/cells.hpp"

namespace underfoot {

/// Rectangles that cover the ground plane. As it comes, one holds the whole world.
struct TileGrid {
  Vec2 origin{-2 * world_limit_m};
  Vec2 size{4 * world_limit_m};

  /// With sides of about `side_m`, along the edges of the squares of `ground` if that is not null.
  static TileGrid over(const Heightfield* ground, double side_m);

  [[nodiscard]] Cell holding(const Vec2& point) const { return Cell::holding((point - origin) / size, 1); }
  [[nodiscard]] CellBlock covering(const Rect& region) const {
    return CellBlock::covering({(region.min - origin) / size, (region.max - origin) / size}, 1);
  }
  [[nodiscard]] Rect bounds(const Cell& cell) const {
    return {origin + size * Vec2(cell.column, cell.row), origin + size * Vec2(cell.column + 1, cell.row + 1)};
  }
  bool operator==(const TileGrid&) const = default;
};

/// What the ground is at one point, as far as an agent's `costs` can name it.
struct GroundKind {
  double height_m = not_a_number;
  /// Null if there is no ground.
  const std::string* biome = nullptr;
  bool is_road = false;
  bool is_wet = false;
};

/// What stands in a region.
struct TileScene {
  NavScene scene;
  /// The ground under it, and the surface of that ground's water on the same samples. Either may be null.
  std::shared_ptr<const Heightfield> ground{};
  std::shared_ptr<const Heightfield> water{};
  /// It may be empty.
  std::function<GroundKind(const Vec2&)> kind_at{};
  /// False if pieces are left out because a game has yet to say what their ground is.
  bool is_whole = true;
};

/// Where one way of an off-mesh link may begin and end, from above.
struct LinkSpan {
  Rect from;
  Rect to;
  bool is_teleporter = false;

  bool operator==(const LinkSpan&) const = default;
};

/// Adds those of the scene's links.
void add_link_spans(const NavScene& scene, std::vector<LinkSpan>& spans);

/// A level of any size, which is read a region at a time.
struct TiledLevel {
  TileGrid grid;
  /// There is nothing to stand on outside it.
  Rect bounds;
  /// Gives at least all that touches the region. It is called from several threads at once.
  std::function<TileScene(const Rect& region)> scene_in;
  /// All of them, since a link may lead to a tile from anywhere.
  std::shared_ptr<const std::vector<LinkSpan>> links = std::make_shared<const std::vector<LinkSpan>>();
};

/// A scene as one tile.
TiledLevel as_one_tile(NavScene scene);

/// The level stretched along each axis by a factor above 0, in new tiles of about `tile_m`.
TiledLevel scaled(TiledLevel level, const Vec3& scale, double tile_m);

/// All of `region` as one scene, with every triangle of its ground. Throws an Error past the limit of faces.
NavScene whole_scene(const TiledLevel& level, const Rect& region);

}  // namespace underfoot
