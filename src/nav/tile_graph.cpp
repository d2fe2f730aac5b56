#include "nav/tile_graph.hpp"

#include <utility>

#include "nav/modified_tiles.hpp"

namespace underfoot {

void TileGraph::use(const TiledNavMesh& mesh, const ShutGates& shut, bool keeps) {
  mesh_ = &mesh;
  shut_ = &shut;
  if (keeps) return;
  nodes_.clear();
  edges_.clear();
  jumps_.clear();
  tiles_.clear();
  end_count_ = 0;
}

std::uint32_t TileGraph::first_of(const NavTile& tile) {
  const auto [known, is_new] = tiles_.try_emplace(&tile, Known{static_cast<std::uint32_t>(nodes_.size())});
  for (std::uint32_t poly = 0; is_new && poly < tile.mesh.polys.size(); ++poly)
    nodes_.push_back({&tile, poly, tile.mesh.polys[poly].cost, !tile.mesh.polys[poly].gates.empty()});
  return known->second.first;
}

std::uint32_t TileGraph::known_first_of(const NavTile& tile) const {
  const auto known = tiles_.find(&tile);
  return known != tiles_.end() ? known->second.first : no_poly;
}

NavPlace TileGraph::place_on(std::uint32_t number, const Vec3& point) const {
  const Node& node = nodes_[number];
  return {node.tile,
          {node.poly,
           node.tile->on_floor(node.poly, nearest_in_plan(node.polygon().polygon, node.polygon().floor, point))}};
}

void TileGraph::join(std::uint32_t number) {
  const Node node = nodes_[number];
  const auto first_edge = static_cast<std::uint32_t>(edges_.size());
  for (const Portal& portal : node.polygon().portals) {
    const Portal& back = node.tile->mesh.polys[portal.beyond].portals[portal.back];
    add_edge(number, {portal.from.x, std::max(portal.from.y, back.to.y), portal.from.z},
             {portal.to.x, std::max(portal.to.y, back.from.y), portal.to.z}, number - node.poly + portal.beyond,
             portal.turns);
  }
  for (const Exit& exit : std::ranges::equal_range(node.tile->exits, node.poly, {}, &Exit::poly)) cross(number, exit);
  nodes_[number].first_edge = first_edge;
  nodes_[number].last_edge = static_cast<std::uint32_t>(edges_.size());
  nodes_[number].first_jump = static_cast<std::uint32_t>(jumps_.size());
  const auto poly_of = [](const Link& link) { return link.from.poly; };
  for (const Link& link : std::ranges::equal_range(node.tile->mesh.links, node.poly, {}, poly_of))
    add_jump(number, link);
  nodes_[number].last_jump = static_cast<std::uint32_t>(jumps_.size());
}

void TileGraph::cross(std::uint32_t number, const Exit& exit) {
  const Cell& own = nodes_[number].tile->cell;
  const Cell cell{own.column + exit.toward.column, own.row + exit.toward.row};
  const NavTile* next = mesh_->tile_at(cell);
  if (next == nullptr) {
    if (mesh_->is_in_level(cell)) add_edge(number, exit.from, exit.to, no_poly, {});
    return;
  }
  const std::uint32_t first = first_of(*next);
  for (const Exit& other : next->exits) {
    if (other.toward.column != -exit.toward.column || other.toward.row != -exit.toward.row) continue;
    const std::optional<Range> shares = exit.through(other);
    if (!shares) continue;
    const auto point_at = [&](double share) {
      const Vec3 point = glm::mix(exit.from, exit.to, share);
      return exit.is_draped ? nodes_[number].tile->on_floor(exit.poly, point)
                            : Vec3(point.x, std::max(point.y, exit.beyond_m.at(share)), point.z);
    };
    const Vec3 right = point_at(shares->low);
    const Vec3 left = point_at(shares->high);
    const auto turns_at = [](const Vec3& end, const Exit& one, std::size_t side) {
      return one.turns[side] && plan_distance(end, side == 0 ? one.from : one.to) < 4 * seam_m;
    };
    add_edge(
        number, right, left, first + other.poly,
        {turns_at(right, exit, 0) || turns_at(right, other, 1), turns_at(left, exit, 1) || turns_at(left, other, 0)});
  }
}

void TileGraph::add_edge(std::uint32_t from, const Vec3& right, const Vec3& left, std::uint32_t beyond,
                         std::array<bool, 2> turns) {
  Edge edge{flatten(right),
            flatten(left),
            {static_cast<float>(right.y), static_cast<float>(left.y)},
            {static_cast<float>(plan_distance(right, left)), static_cast<float>(glm::distance(right, left))},
            beyond,
            end_count_,
            turns};
  if (edge.lengths_m[0] < 1e-7F) return;
  if (beyond != no_poly && nodes_[beyond].first_edge != no_poly) {
    for (const Edge& back : edges_of(nodes_[beyond])) {
      const double apart_m2 = length_squared(back.left - edge.right) + length_squared(back.right - edge.left);
      if (back.beyond == from && apart_m2 < seam_m * seam_m) edge.right_number = back.right_number ^ 1U;
    }
  }
  if (edge.right_number == end_count_) end_count_ += 2;
  edges_.push_back(edge);
}

void TileGraph::add_jump(std::uint32_t from, const Link& link) {
  if (mesh_->modified && mesh_->modified->blocks(link)) return;
  const std::optional<NavPlace> end =
      link.to.poly != no_poly ? NavPlace{nodes_[from].tile, link.to} : mesh_->stand(link.to.at, fall_after_m(link));
  if (!end && !mesh_->is_unbuilt_at(link.to.at)) return;
  Jump jump{&link, end ? end->spot.at : link.to.at, length_of(link), from, end ? number_of(*end) : no_poly};
  if (end) jump.next_arrival = std::exchange(nodes_[jump.to].first_arrival, static_cast<std::uint32_t>(jumps_.size()));
  jumps_.push_back(jump);
}

bool TileGraph::join_arrivals(std::uint32_t number) {
  const NavTile* tile = nodes_[number].tile;
  if (const std::optional<bool>& known = tiles_[tile].has_all_arrivals) return *known;
  const Rect near = mesh_->grid.bounds(tile->cell).grown(stand_reach_m(mesh_->agent));
  bool has_all = join_links_near(near, near);
  for (const LinkSpan& link : *mesh_->links) {
    if (link.to.touches(near) && !join_links_near(link.from, near)) has_all = false;
  }
  tiles_[tile].has_all_arrivals = has_all;
  return has_all;
}

bool TileGraph::join_links_near(const Rect& entrances, const Rect& exits) {
  bool has_all = true;
  const CellBlock cells =
      mesh_->grid.covering(entrances.grown(ledge_link_reach_m(mesh_->agent)).clipped(mesh_->bounds));
  for (std::size_t index = 0; index < cells.count(); ++index) {
    if (!mesh_->is_in_level(cells[index])) continue;
    const NavTile* tile = mesh_->tile_at(cells[index]);
    has_all = has_all && tile != nullptr;
    if (tile == nullptr) continue;
    for (const Link& link : tile->mesh.links) {
      if (exits.contains(flatten(link.to.at))) joined(first_of(*tile) + link.from.poly);
    }
  }
  return has_all;
}

void TileGraph::add_borders(std::uint32_t number, std::vector<Border>& borders) const {
  const Node& node = nodes_[number];
  for_each_edge(node.polygon().polygon, [&](const Vec3& from, const Vec3& to) {
    const double length = plan_distance(from, to);
    const Vec2 along = flatten(to - from) / length;
    // Each round finds the next opening along the polygon's edge.
    for (double reached = 0; reached < length - 3 * seam_m;) {
      Range next{length, length};
      for (const Edge& edge : edges_of(node)) {
        const std::array ends{edge.right - flatten(from), edge.left - flatten(from)};
        const Range own{glm::dot(ends[0], along), glm::dot(ends[1], along)};
        if (own.high <= std::max(reached, own.low) || own.low >= next.low) continue;
        if (std::max(std::abs(turn(along, ends[0])), std::abs(turn(along, ends[1]))) > 2 * seam_m) continue;
        if (edge.beyond == no_poly || !is_barred(edge.beyond)) next = own;
      }
      if (next.low > reached + 3 * seam_m)
        borders.push_back({glm::mix(from, to, reached / length), glm::mix(from, to, next.low / length), number});
      reached = next.high;
    }
  });
}

}  // namespace underfoot
