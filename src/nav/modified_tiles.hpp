#pragma once

#include <mutex>

#include "geometry/rect_tree.hpp"
#include "nav/decks.hpp"
#include "nav/path.hpp"
#include "nav/prism.hpp"

namespace underfoot {

/// One agent's tiles with obstacles carved out, areas cut in and platforms added. A tile is changed when a question
/// first comes to it, so a move costs nothing until then. For any thread.
class ModifiedTiles {
 public:
  /// It uses again what it can of `earlier`, which may be null and must be of the same agent.
  ModifiedTiles(std::shared_ptr<const TiledNavMesh> base, std::size_t agent_index, NavModifiers modifiers,
                const ModifiedTiles* earlier);

  [[nodiscard]] const std::shared_ptr<const TiledNavMesh>& base() const { return base_; }
  [[nodiscard]] const NavModifiers& modifiers() const { return modifiers_; }
  [[nodiscard]] const NavTile* tile_at(const Cell& cell) const;

  [[nodiscard]] bool has_platforms() const { return !decks_->bounds().empty(); }
  [[nodiscard]] bool has_platform_in(const Rect& area) const {
    return std::ranges::any_of(decks_->bounds(), [&](const Rect& bounds) { return bounds.touches(area); });
  }
  /// Whether an obstacle has taken away the ground at the point.
  [[nodiscard]] bool is_in_obstacle(const Vec3& point) const { return is_near_obstacle(point, point, -2 * seam_m); }
  /// Whether the point is at the edge of an obstacle that holds `inside`.
  [[nodiscard]] bool is_beside(const Vec3& point, const Vec3& inside) const {
    return is_near_obstacle(point, inside, 2 * seam_m);
  }
  /// Whether an obstacle is in the way of the link.
  [[nodiscard]] bool blocks(const Link& link) const;
  /// Whether the path meets an obstacle or an area.
  [[nodiscard]] bool touches(const Path& path) const;
  /// False if a shortest path over the base is sure to be one here too.
  [[nodiscard]] bool may_change(const Path& path) const;

 private:
  friend std::shared_ptr<const TiledNavMesh> with_modifiers(const std::shared_ptr<const TiledNavMesh>& base,
                                                            std::size_t agent_index, const NavModifiers& modifiers,
                                                            const TiledNavMesh* earlier);

  struct Shape {
    Prism prism;
    /// It is a platform's solid, which takes away only other ground.
    bool is_of_platform = false;
    std::uint64_t fingerprint = 0;
  };
  using Shapes = std::vector<Shape>;
  struct Made {
    std::uint64_t fingerprint = 0;
    std::shared_ptr<const NavTile> tile;
  };

  [[nodiscard]] std::shared_ptr<const Shapes> shapes_of(const NavVolume& volume, bool is_of_platform) const;
  [[nodiscard]] bool is_near_obstacle(const Vec3& point, const Vec3& other, double slack_m) const;
  [[nodiscard]] NavTile make(const NavTile& base, std::span<const std::uint32_t> shapes) const;

  std::shared_ptr<const TiledNavMesh> base_;
  NavModifiers modifiers_;
  /// By the volume or the platform that they are of.
  std::map<const void*, std::shared_ptr<const Shapes>> known_;
  /// In the order in which they are applied.
  std::vector<const Shape*> shapes_;
  RectTree tree_;
  std::shared_ptr<const Decks> decks_;

  mutable std::mutex mutex_;
  mutable std::map<Cell, const NavTile*> tiles_;
  /// Some were made for earlier modifiers.
  mutable std::map<Cell, Made> made_;
};

/// `earlier` may be null, or else what this gave before for the same agent. With no modifiers it gives `base`.
std::shared_ptr<const TiledNavMesh> with_modifiers(const std::shared_ptr<const TiledNavMesh>& base,
                                                   std::size_t agent_index, const NavModifiers& modifiers,
                                                   const TiledNavMesh* earlier = nullptr);

}  // namespace underfoot
