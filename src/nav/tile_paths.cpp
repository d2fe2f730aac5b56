// A* over the stretches of portals that can be seen from the last turn, after Polyanya (Cui, Harabor and Grastien,
// 2017). It keeps only the best stretch of each portal, so it needs no preparation and no knowledge of corners.
#include "nav/tile_paths.hpp"

#include <queue>
#include <unordered_map>

#include "base/hash.hpp"
#include "nav/corner_graph.hpp"
#include "nav/corridor.hpp"

namespace underfoot {
namespace {

/// What is seen of a portal from `root`, which is `reached` from the start.
struct View {
  Vec2 root{0};
  double reached = 0;
  Vec2 right{0};
  Vec2 left{0};
  /// The root is on the edge of the polygon beyond, and sees all of it.
  bool is_whole = false;

  static View of(const Vec2& root, double reached, const Vec2& right, const Vec2& left) {
    const Vec2 along = left - right;
    const double squared = length_squared(along);
    if (turn(right - root, left - root) > 1e-6 * std::sqrt(squared)) return {root, reached, right, left};
    const Vec2 nearest =
        right + along * (squared > 0 ? std::clamp(glm::dot(root - right, along) / squared, 0.0, 1.0) : 0);
    return {nearest, reached + glm::distance(root, nearest), right, left, true};
  }

  /// The length of the shortest way through it to `goal`, if nothing else is in the way.
  [[nodiscard]] double length_to(Vec2 goal) const {
    if (is_whole) return reached + glm::distance(root, goal);
    const Vec2 normal = glm::normalize(Vec2(right.y - left.y, left.x - right.x));
    goal -= normal * (2 * std::min(glm::dot(goal - right, normal), 0.0));
    if (turn(right - root, goal - root) < 0) return reached + glm::distance(root, right) + glm::distance(right, goal);
    if (turn(goal - root, left - root) < 0) return reached + glm::distance(root, left) + glm::distance(left, goal);
    return reached + glm::distance(root, goal);
  }

  /// The best view of a further portal.
  [[nodiscard]] View onward(const Vec2& from, const Vec2& to, const Vec2& goal) const {
    if (is_whole) return of(root, reached, from, to);
    Range shares{0, 1};
    std::optional<View> best;
    const auto offer = [&](const View& view) {
      if (!best || view.length_to(goal) < best->length_to(goal) - 1e-9) best = view;
    };
    std::array<bool, 2> is_hidden{};
    for (const std::size_t side : {0, 1}) {
      const Vec2 edge = side == 0 ? right - root : root - left;
      const double start = turn(edge, from - root);
      const double end = turn(edge, to - root);
      is_hidden[side] = start < 0 || end < 0;
      if (start < 0) shares.low = std::max(shares.low, end < 0 ? 2 : start / (start - end));
      if (end < 0 && start >= 0) shares.high = std::min(shares.high, start / (start - end));
    }
    if (shares.low <= shares.high)
      offer(of(root, reached, glm::mix(from, to, shares.low), glm::mix(from, to, shares.high)));
    if (is_hidden[0]) offer(of(right, reached + glm::distance(root, right), from, to));
    if (is_hidden[1]) offer(of(left, reached + glm::distance(root, left), from, to));
    return *best;
  }
};

class Search {
 public:
  Search(const TilePaths& paths, const TilePaths::Place& start, const Vec3& goal) : paths_(paths), goal_(goal) {
    const Vec2 at = flatten(start.spot.at);
    offer({{start.tile, start.spot.poly, start.spot.at, start.spot.at}, start.cell, {at, 0, at, at, true}, no_index},
          0);
  }

  /// Whether it came to `end` by a way no longer than `longest_m`.
  bool run(const std::optional<TilePaths::Place>& end, double longest_m) {
    while (!queue_.empty() && queue_.top().first <= longest_m) {
      const std::uint32_t index = queue_.top().second;
      queue_.pop();
      double& best = best_[nodes_[index].key];
      if (best < 0) continue;
      best = -1;
      const Passage& passage = nodes_[index].passage;
      if (end && passage.tile == end->tile && passage.poly == end->spot.poly) {
        last_ = index;
        return true;
      }
      expand(index);
    }
    return false;
  }

  /// To the end if it came there, or else as near as it came.
  [[nodiscard]] Path path() const {
    std::uint32_t last = last_;
    double least = infinity;
    for (std::uint32_t index = 0; last_ == no_index && index < nodes_.size(); ++index) {
      const double distance = glm::distance(nearest_on(nodes_[index].passage), goal_);
      if (distance < least) last = index;
      least = std::min(least, distance);
    }
    std::vector<Passage> corridor;
    for (std::uint32_t index = last; index != no_index; index = nodes_[index].before)
      corridor.push_back(nodes_[index].passage);
    std::ranges::reverse(corridor);
    return path_through(corridor, nearest_on(corridor.back()));
  }

 private:
  struct Node {
    Passage passage;
    Cell cell;
    View view;
    std::uint32_t before = no_index;
    std::uint64_t key = 0;
  };

  [[nodiscard]] Vec3 nearest_on(const Passage& passage) const {
    const NavPolygon& poly = passage.tile->mesh.polys[passage.poly];
    return passage.tile->on_floor(passage.poly, nearest_in_plan(poly.polygon, poly.floor, goal_));
  }

  /// `way_in` tells apart the ways into one polygon.
  void offer(Node node, std::uint64_t way_in) {
    const NavTile& tile = *node.passage.tile;
    if (tile.is_barred(tile.mesh.polys[node.passage.poly].gates, paths_.shut)) return;
    node.key = hash(hash(node.passage.poly, node.cell.column, node.cell.row), way_in);
    const double length = node.view.length_to(flatten(goal_));
    const auto [known, is_new] = best_.try_emplace(node.key, length);
    if (!is_new && !(length < known->second)) return;
    known->second = length;
    queue_.emplace(length, nodes_.size());
    nodes_.push_back(node);
  }

  void expand(std::uint32_t index) {
    const Node node = nodes_[index];
    const NavTile& tile = *node.passage.tile;
    const std::uint32_t poly = node.passage.poly;
    const Passage before =
        node.before == no_index || node.passage.link != nullptr ? Passage{} : nodes_[node.before].passage;
    const auto cross = [&](const Passage& next, const Cell& cell, std::uint64_t way_in) {
      if (next.tile == before.tile && next.poly == before.poly) return;
      offer({next, cell, node.view.onward(flatten(next.right), flatten(next.left), flatten(goal_)), index}, way_in);
    };
    for (const Portal& portal : tile.mesh.polys[poly].portals)
      cross({&tile, portal.beyond, portal.from, portal.to}, node.cell, 1 + portal.back);
    for (const Exit& exit : std::ranges::equal_range(tile.exits, poly, {}, &Exit::poly)) {
      const Cell cell{node.cell.column + exit.toward.column, node.cell.row + exit.toward.row};
      const NavTile* next = paths_.tile_at(cell);
      for (std::size_t other = 0; next != nullptr && other < next->exits.size(); ++other) {
        if (const std::optional<Range> shares = exit.through(next->exits[other])) {
          cross({next, next->exits[other].poly, glm::mix(exit.from, exit.to, shares->low),
                 glm::mix(exit.from, exit.to, shares->high)},
                cell, hash(other, &exit - tile.exits.data()));
        }
      }
    }
    for (const Link& link :
         std::ranges::equal_range(tile.mesh.links, poly, {}, [](const Link& one) { return one.from.poly; }))
      take(link, node, index);
  }

  void take(const Link& link, const Node& node, std::uint32_t index) {
    const NavTile& tile = *node.passage.tile;
    if (tile.is_barred(link.gates, paths_.shut)) return;
    const std::optional<TilePaths::Place> end = link.to.poly != no_poly ? TilePaths::Place{&tile, node.cell, link.to}
                                                                        : paths_.stand(link.to.at, fall_after_m(link));
    if (!end) return;
    const Vec2 at = flatten(end->spot.at);
    const View view{at, node.view.length_to(flatten(link.from.at)) + length_of(link), at, at, true};
    offer({{end->tile, end->spot.poly, end->spot.at, end->spot.at, &link}, end->cell, view, index},
          hash(&link - tile.mesh.links.data(), node.cell.column, node.cell.row));
  }

  const TilePaths& paths_;
  Vec3 goal_;
  std::vector<Node> nodes_;
  /// By key. It is negative once that node has been expanded.
  std::unordered_map<std::uint64_t, double> best_;
  using Waiting = std::pair<double, std::uint32_t>;
  std::priority_queue<Waiting, std::vector<Waiting>, std::greater<>> queue_;
  std::uint32_t last_ = no_index;
};

Path search(const TilePaths& paths, const Vec3& from, const Vec3& to, double detour_m, bool approaches) {
  const std::optional<TilePaths::Place> start = paths.stand(from, paths.agent.height_m);
  const std::optional<TilePaths::Place> end = paths.stand(to, paths.agent.height_m);
  if (!start) return {end ? Path::Outcome::start_off_ground : Path::Outcome::both_off_ground};
  if (!end && !(approaches && glm::length(to) < 2 * world_limit_m)) return {Path::Outcome::end_off_ground};
  Search search(paths, *start, end ? end->spot.at : to);
  const bool is_found = search.run(end, plan_distance(from, to) + detour_m);
  Path path = is_found || approaches ? search.path() : Path();
  if (!is_found) path.outcome = end ? Path::Outcome::not_connected : Path::Outcome::end_off_ground;
  return path;
}

}  // namespace

std::optional<TilePaths::Place> TilePaths::stand(const Vec3& point, double fall_m) const {
  if (!(glm::length(point) < 2 * world_limit_m)) return std::nullopt;
  std::optional<Place> best;
  double least = infinity;
  const CellBlock cells = grid.covering(Rect::around(flatten(point), stand_reach_m(agent)));
  for (std::size_t index = 0; index < cells.count(); ++index) {
    const NavTile* tile = tile_at(cells[index]);
    const std::optional<NavTile::Stand> found = tile != nullptr ? tile->stand(point, fall_m, shut) : std::nullopt;
    if (!found || found->misfit >= least) continue;
    least = found->misfit;
    best = {tile, cells[index], found->spot};
  }
  return best;
}

Path TilePaths::find(const Vec3& from, const Vec3& to) const { return search(*this, from, to, infinity, false); }

Path TilePaths::approach(const Vec3& from, const Vec3& to, double detour_m) const {
  return search(*this, from, to, detour_m + 2 * stand_reach_m(agent), true);
}

}  // namespace underfoot
