#pragma once

#include "nav/path.hpp"
#include "nav/tiled_nav_mesh.hpp"

namespace underfoot {

struct QueryMemory;
class TileGraph;

/// In a large world, a path over more tiles than this need not be the very shortest.
inline constexpr double far_path_tiles = 25;

/// Asks questions of a navmesh, on one thread. It is cheap to make, since it borrows its working memory.
///
/// A point may be in the air over the ground, up to the agent's height. One that is too near a wall, or is in an
/// obstacle, is moved out.
class NavQuery {
 public:
  explicit NavQuery(std::shared_ptr<const TiledNavMesh> mesh, ShutGates shut = {});
  explicit NavQuery(TiledNavMesh mesh) : NavQuery(std::make_shared<const TiledNavMesh>(std::move(mesh))) {}
  NavQuery(const NavQuery&) = delete;
  NavQuery& operator=(const NavQuery&) = delete;
  ~NavQuery();

  [[nodiscard]] const TiledNavMesh& mesh() const { return *mesh_; }
  /// They may be changed between questions.
  ShutGates& shut() { return shut_; }

  /// The shortest way at any angle, or the cheapest if the ground has costs. If there is none, the points lead to the
  /// nearest place that can be reached. It gives up on a way that is over `detour_m` longer than the straight line.
  Path find(const Vec3& from, const Vec3& to, double detour_m = infinity);
  bool is_reachable(const Vec3& from, const Vec3& to);

  /// Where the agent stands if it is put at `point`.
  std::optional<NavPlace> locate(const Vec3& point);
  /// The nearest point at which the agent can stand, however far.
  std::optional<Vec3> nearest(const Vec3& point);
  std::optional<NavPlace> nearest_within(const Vec3& point, double most_m);
  /// Drawn evenly over the ground that can be reached from `centre` without going further than `radius_m` from it.
  std::optional<Vec3> random_point(const Vec3& centre, double radius_m, std::uint64_t seed);
  /// How far the agent's middle is from the nearest edge of the navmesh, up to `most_m`.
  std::optional<double> wall_distance(const Vec3& point, double most_m);

  struct Hit {
    bool is_blocked = false;
    /// As far as it came, on the ground.
    Vec3 point{0};
    /// Level, and away from what blocked it.
    Vec3 normal{0};
  };
  /// Walks straight toward `to` as seen from above, over steps but no links.
  std::optional<Hit> raycast(const Vec3& from, const Vec3& to);

  /// How many steps its searches have taken since this was last called. That is the same on every machine.
  std::size_t take_work();

 private:
  friend class DistanceField;
  friend class FarSearch;

  using Accepts = std::function<bool(const NavPlace&)>;
  /// Where a path leads, and what that says about its end.
  struct Goal {
    NavPlace place;
    Path::Outcome outcome = Path::Outcome::found;
    /// Tiles that are not built might have a nearer place.
    bool meets_unbuilt = false;
  };

  [[nodiscard]] TileGraph& graph();
  [[nodiscard]] std::optional<NavPlace> stand(const TiledNavMesh& on, const Vec3& point) const;
  /// Where it would stand but for obstacles, if one is there.
  [[nodiscard]] std::optional<NavPlace> under_obstacle(const Vec3& point) const;
  /// Why there is no place for `to` but `end`, which may be nothing.
  [[nodiscard]] Path::Outcome why_not(const std::optional<NavPlace>& end, const Vec3& to, bool is_sure) const;
  Goal goal_for(const NavPlace& start, const std::optional<NavPlace>& end, const Vec3& to);
  /// Whether the start of the latest `goal_for` leads there. Nothing if that is not known.
  std::optional<bool> leads_to(const NavPlace& start, const NavPlace& place);
  /// Whether a flood of so many steps shows that there is a way.
  bool is_near(const NavPlace& start, const NavPlace& end, std::size_t most_steps);
  std::optional<Path> look_up(const NavPlace& start, const NavPlace& end);
  Path search(const NavPlace& start, const NavPlace& end);
  Path search_by_cost(const NavPlace& start, const NavPlace& end);
  Path search_within(const NavPlace& start, const std::optional<NavPlace>& end, const Vec3& to, double longest_m);
  [[nodiscard]] bool has_costs() const;

  /// `gives_up` is asked before each wider search, with how many tiles that has.
  std::optional<NavPlace> nearest_place(const Vec3& point, const Accepts& accepts,
                                        const std::function<bool(std::size_t)>& gives_up = {});
  /// It clears `is_sure` if tiles that are not built might lead nearer.
  NavPlace nearest_reachable(const NavPlace& start, const Vec3& point, bool& is_sure);
  /// Of those polygons of the graph, or else `best`.
  NavPlace nearest_among(std::span<const std::uint32_t> numbers, const Vec3& point, NavPlace best);
  /// Fills the memory's `flooded`. `visit` gives how far from `centre` it need go on.
  void flood(const NavPlace& centre, bool takes_links, const std::function<double(std::uint32_t)>& visit);

  std::shared_ptr<const TiledNavMesh> mesh_;
  ShutGates shut_;
  std::unique_ptr<QueryMemory> memory_;
};

}  // namespace underfoot
