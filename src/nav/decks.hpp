#pragma once

#include "nav/modifiers.hpp"
#include "nav/portals.hpp"
#include "nav/tile_split.hpp"
#include "nav/tiled_nav_mesh.hpp"

namespace underfoot {

/// What platforms add to one agent's navmesh, where they now are.
class Decks {
 public:
  Decks(const TiledNavMesh& ground, std::size_t agent_index, const decltype(NavModifiers::platforms)& platforms);

  /// Of each platform, with its links.
  [[nodiscard]] const std::vector<Rect>& bounds() const { return bounds_; }
  /// Equal where they add the same to a cell, and 0 where they add nothing.
  [[nodiscard]] std::uint64_t fingerprint(const Cell& cell) const;
  /// Adds their polygons in the tile's cell, and the steps on and off that begin there.
  void add_to(NavTile& tile) const;

 private:
  struct Part {
    std::vector<NavTile> tiles;
    /// Their ends are on no polygon yet.
    std::vector<std::pair<std::uint64_t, Link>> steps;
    std::uint64_t fingerprint = 0;
  };

  void dock(const TiledNavMesh& ground, std::uint64_t key, const std::string& name, const Border& border);
  /// The nearest ground or other platform to a point on that one, if it is near enough to step to.
  [[nodiscard]] std::optional<NavPlace> landing_for(const TiledNavMesh& ground, std::uint64_t key, const Vec3& brink,
                                                    const Vec3& out) const;

  std::map<Cell, Part> parts_;
  std::vector<Rect> bounds_;
};

}  // namespace underfoot
