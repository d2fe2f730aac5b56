#pragma once

#include "nav/cost_search.hpp"
#include "nav/crossings.hpp"

namespace underfoot {

/// What a far path needs of a square of tiles, in a small part of their memory: the points at which it is entered and
/// left, and ways between them, with every gate open (after Botea, Müller and Schaeffer, 2004). It refers to no tile.
struct Sector {
  static constexpr int side_tiles = 2 * Crossings::block_tiles;

  struct Waypoint {
    Cell tile;
    Vec3 at{0};
    /// It tells apart two that are in one place.
    std::uint32_t poly = 0;
  };

  /// From one waypoint to another, or out of the sector.
  struct Way {
    std::uint16_t from = 0;
    /// Past the waypoints, it counts on through `exits`.
    std::uint16_t to = 0;
    float cost = 0;
    /// Its points end here, and begin where those of the way before end.
    std::uint32_t points_end = 0;
  };

  std::vector<Waypoint> waypoints;
  /// Waypoints of other sectors.
  std::vector<Waypoint> exits;
  std::vector<Way> ways;
  /// From `origin`. They keep every turn, and stay within a tenth of a metre of the ground's height.
  std::vector<glm::vec3> points;
  Vec3 origin{0};
  /// Each with its way, in rising order.
  std::vector<std::pair<std::uint32_t, Path::Leg>> legs;
  std::vector<std::pair<std::uint32_t, std::string>> gates;

  [[nodiscard]] Path path_of(std::uint32_t way) const;
  [[nodiscard]] bool is_barred(std::uint32_t way, const ShutGates& shut) const;
};

inline Cell sector_holding(const Cell& tile) { return square_holding(tile, Sector::side_tiles); }
inline CellBlock tiles_of(const Cell& sector) { return cells_in(sector, Sector::side_tiles); }
Rect bounds_of_sector(const TileGrid& grid, const Cell& sector);
/// Those that hold the tiles of the region.
CellBlock sectors_covering(const TileGrid& grid, const Rect& region);

/// Makes sectors. It shares its work between neighbours.
class SectorBuilder {
 public:
  /// It must give every tile of the level, and have no modifiers.
  explicit SectorBuilder(TiledNavMesh mesh);
  SectorBuilder(const SectorBuilder&) = delete;
  SectorBuilder& operator=(const SectorBuilder&) = delete;
  ~SectorBuilder() = default;

  Sector build(const Cell& cell);

 private:
  struct Candidate;

  std::vector<SideCrossing> crossings_into(const Cell& cell);
  std::vector<Candidate> ways_between(const Cell& cell, std::span<const NavPlace> places,
                                      const std::vector<bool>& are_entries, const std::vector<bool>& are_exits);
  void add_way(Sector& sector, Sector::Way way, const Corridor& corridor, const Vec3& end);

  TiledNavMesh mesh_;
  ShutGates none_shut_;
  TileGraph graph_;
  Crossings crossings_{graph_};
  CostSearch search_;
  Funnel funnel_;
};

}  // namespace underfoot
