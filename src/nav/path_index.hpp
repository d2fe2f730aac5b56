#pragma once

#include "nav/corners.hpp"
#include "nav/corridor.hpp"
#include "nav/hub_labels.hpp"
#include "nav/visibility.hpp"

namespace underfoot {

/// What makes paths through a whole level quick: which polygons are joined, and hub labels over the straight walks
/// between corners. It counts every gate as open and every cost as 1. For any thread.
class PathIndex {
 public:
  class Builder;

  /// Working memory, for one thread.
  struct Scratch {
    std::array<std::vector<HubLabels::Arc>, 2> seen;
    std::vector<float> distances;
    std::vector<std::uint32_t> way;
  };

  /// Of a polygon of its tiles, or of a piece of one. `no_poly` for any other.
  [[nodiscard]] std::uint32_t number_of(const NavPlace& place) const;
  /// No way leads from one zone to another.
  [[nodiscard]] std::uint32_t zone_of(std::uint32_t number) const { return zones_[number]; }
  /// Whether each polygon leads to all others of its zone.
  [[nodiscard]] bool is_two_way() const { return is_two_way_; }

  /// Whether it has found the shortest way, which is then in `corridor`. It has none for a level that would take too
  /// long to prepare, or through a gap of a millimetre or two.
  bool find(const NavPlace& start, const NavPlace& end, Scratch& scratch, Corridor& corridor) const;

 private:
  /// A corner, or one end of a link.
  struct Stop {
    Corner corner;
    std::uint32_t node = 0;
    /// Its node among the labels'. The two ends of a link share one.
    std::uint32_t number = 0;
    enum class Kind : std::uint8_t { corner, entrance, exit } kind = Kind::corner;
    /// Of the link that it is the entrance to.
    float length_m = 0;
  };

  /// The directions in which a stop sees a polygon, where a path would be tangent to it.
  struct Sighting {
    std::uint32_t stop = 0;
    /// See `bearing_of`.
    std::uint32_t first = 0;
    std::uint32_t width = 0;
  };

  /// It rises as the direction turns left, and wraps round after a whole turn.
  static std::uint32_t bearing_of(const Vec2& direction) {
    const double share = direction.y / (std::abs(direction.x) + std::abs(direction.y) + 1e-300);
    return static_cast<std::uint32_t>(static_cast<std::int64_t>((direction.x < 0 ? 2 + share : 4 - share) * 0x1p30));
  }
  /// The stops in sight of a point, but for those of one kind.
  void find_in_sight(const Stop& eye, Stop::Kind unwanted, std::vector<HubLabels::Arc>& seen) const;
  [[nodiscard]] Stop stop_at(const NavPlace& place) const;
  bool walk(const Stop& from, const Stop& to, Corridor& corridor) const;

  std::shared_ptr<const TiledNavMesh> mesh_;
  ShutGates none_shut_;
  TileGraph graph_;
  std::vector<std::uint32_t> zones_;
  bool is_two_way_ = true;
  bool has_teleporters_ = false;
  /// The corners and each link's entrance, by their numbers, and then each link's exit.
  std::vector<Stop> stops_;
  std::vector<const TileGraph::Jump*> jumps_;
  BoxTree stop_tree_;
  /// By polygon.
  Lists<Sighting> sightings_;
  std::optional<HubLabels> labels_;
};

/// Makes one a few milliseconds at a time.
class PathIndex::Builder {
 public:
  /// All the mesh's tiles must be built.
  explicit Builder(std::shared_ptr<const TiledNavMesh> mesh);

  /// Gives the index once it is done, and null until then.
  std::shared_ptr<const PathIndex> advance();

 private:
  enum class Stage : std::uint8_t { joining, corners, arcs, labels, done };

  void join_tile();
  void find_zones();
  void find_stops();
  void look_from(std::uint32_t stop);
  void add_sighting(std::uint32_t stop, std::uint32_t node, const Cone& cone);
  void add_arcs();
  void add_labels();

  std::shared_ptr<PathIndex> index_;
  std::vector<const NavTile*> tiles_;
  Stage stage_ = Stage::joining;
  /// The tile or the stop that the stage has come to.
  std::size_t next_ = 0;
  /// In steps of about a nanosecond.
  std::size_t work_ = 0;
  std::vector<Border> borders_;
  Visibility visibility_;
  Lists<Stop> stops_on_;
  std::vector<HubLabels::Arc> seen_;
  std::vector<std::pair<std::uint32_t, Sighting>> sightings_;
  /// By polygon, the latest of those.
  std::vector<std::uint32_t> latest_sightings_;
  HubLabels::Arcs arcs_;
  std::optional<HubLabels::Builder> labels_;
};

/// The mesh with its index.
TiledNavMesh prepared(TiledNavMesh mesh, Progress& progress);

}  // namespace underfoot
