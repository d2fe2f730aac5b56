#include <utility>

#include "base/groups.hpp"
#include "nav/path_index.hpp"

namespace underfoot {
namespace {

/// Work is counted in steps of about a nanosecond, and not by the clock, so that every machine makes the same index.
constexpr std::size_t work_at_a_time = 3'000'000;
constexpr std::size_t work_of_a_polygon = 500;
constexpr std::size_t work_of_a_visit = 40;
constexpr std::size_t work_of_a_label_step = 3;

/// Open ground with many obstacles, or brinks with many jumps, would take longer than this, and get no labels.
constexpr double least_budget = 3e8;
constexpr double budget_for_a_polygon = 1e5;
constexpr double most_budget = 1e10;
/// The labels take at least this many times as long as the arcs.
constexpr double labels_over_arcs = 3;
/// Of sightings and arcs, which take 16 bytes each.
constexpr std::size_t most_entries = 10'000'000;

double budget_for(const TileGraph& graph) {
  return std::min(least_budget + budget_for_a_polygon * static_cast<double>(graph.nodes().size()), most_budget);
}

/// The polygon under a corner, if there is one.
std::optional<NavPlace> place_of(const TiledNavMesh& mesh, const Vec3& corner) {
  const NavTile* tile = mesh.tile_at(mesh.grid.holding(flatten(corner)));
  std::optional<NavPlace> place;
  if (tile == nullptr) return place;
  double least = mesh.agent.step_m + 0.1;
  tile->tree.for_each_touching(stretched(Box{corner, corner}.grown(4 * seam_m), least, least), [&](std::uint32_t poly) {
    const NavPolygon& own = tile->mesh.polys[poly];
    const Vec3 at = tile->on_floor(poly, nearest_in_plan(own.polygon, own.floor, corner));
    if (plan_distance(at, corner) > epsilon_m || std::abs(at.y - corner.y) >= least) return;
    least = std::abs(at.y - corner.y);
    place = {tile, {poly, at}};
  });
  return place;
}

}  // namespace

PathIndex::Builder::Builder(std::shared_ptr<const TiledNavMesh> mesh)
    : index_(std::make_shared<PathIndex>()), tiles_(mesh->tiles()) {
  index_->mesh_ = std::move(mesh);
  index_->graph_.use(*index_->mesh_, index_->none_shut_, false);
  for (const NavTile* tile : tiles_) index_->graph_.first_of(*tile);
}

void PathIndex::Builder::join_tile() {
  if (next_ == tiles_.size()) {
    find_zones();
    // No shortest way is sure to be the cheapest.
    stage_ = index_->mesh_->costs.low < 1 ? Stage::done : Stage::corners;
    return;
  }
  const NavTile& tile = *tiles_[next_++];
  const std::uint32_t first = index_->graph_.first_of(tile);
  for (std::uint32_t node = first; node < first + tile.mesh.polys.size(); ++node) {
    index_->graph_.joined(node);
    index_->graph_.add_borders(node, borders_);
  }
  work_ += work_of_a_polygon * tile.mesh.polys.size();
}

void PathIndex::Builder::find_zones() {
  const TileGraph& graph = index_->graph_;
  Groups groups(graph.nodes().size());
  for (std::uint32_t node = 0; node < graph.nodes().size(); ++node) {
    for (const TileGraph::Edge& edge : graph.edges_of(graph.nodes()[node])) {
      if (edge.beyond != no_poly) groups.join(node, edge.beyond);
    }
  }
  std::set<std::pair<std::uint32_t, std::uint32_t>> ways;
  for (const TileGraph::Jump& jump : graph.jumps()) {
    if (jump.to == no_poly) continue;
    index_->jumps_.push_back(&jump);
    index_->has_teleporters_ = index_->has_teleporters_ || jump.link->kind == LinkKind::teleporter;
    ways.emplace(groups.of(jump.from), groups.of(jump.to));
  }
  for (const auto& [from, to] : ways) {
    index_->is_two_way_ = index_->is_two_way_ && ways.contains({to, from});
    groups.join(from, to);
  }
  index_->zones_.resize(graph.nodes().size());
  for (std::uint32_t node = 0; node < graph.nodes().size(); ++node) index_->zones_[node] = groups.of(node);
}

void PathIndex::Builder::find_stops() {
  PathIndex& index = *index_;
  const auto add = [&](const NavPlace& place, std::size_t number) -> Stop& {
    Stop& stop = index.stops_.emplace_back(index.stop_at(place));
    stop.number = static_cast<std::uint32_t>(number);
    return stop;
  };
  for (const Corner& corner : corners_of(std::exchange(borders_, {}), index.mesh_->agent)) {
    const std::optional<NavPlace> place = place_of(*index.mesh_, corner.at);
    if (!place) continue;
    Stop& stop = add(*place, index.stops_.size());
    stop.corner = {stop.corner.at, corner.axis, corner.cosine};
  }
  for (const TileGraph::Jump* jump : index.jumps_) {
    Stop& stop = add(index.graph_.place_on(jump->from, jump->link->from.at), index.stops_.size());
    stop.kind = Stop::Kind::entrance;
    stop.length_m = static_cast<float>(jump->length_m);
  }
  for (const TileGraph::Jump* jump : index.jumps_)
    add(index.graph_.place_on(jump->to, jump->end), index.stops_.size() - index.jumps_.size()).kind = Stop::Kind::exit;
  std::vector<std::pair<std::uint32_t, Stop>> places;
  places.reserve(index.stops_.size());
  std::vector<Box> boxes;
  boxes.reserve(index.stops_.size());
  for (const Stop& stop : index.stops_) {
    places.emplace_back(stop.node, stop);
    boxes.push_back({stop.corner.at, stop.corner.at});
  }
  index.stop_tree_ = BoxTree(boxes);
  stops_on_ = {index.graph_.nodes().size(), places};
  latest_sightings_.resize(index.graph_.nodes().size(), no_poly);
  work_ += work_at_a_time;
  next_ = 0;
  stage_ = Stage::arcs;
}

void PathIndex::Builder::add_sighting(std::uint32_t stop, std::uint32_t node, const Cone& cone) {
  // Cones that meet must leave no gap between them.
  constexpr std::uint32_t overlap = 4;
  const std::uint32_t first = bearing_of(cone.right) - overlap;
  const Sighting sighting{stop, first, bearing_of(cone.left) + overlap - first};
  std::uint32_t& latest = latest_sightings_[node];
  if (latest != no_poly && sightings_[latest].second.stop == stop) {
    Sighting& known = sightings_[latest].second;
    for (const auto& [right, left] : {std::pair{known, sighting}, {sighting, known}}) {
      const std::uint64_t width = std::uint64_t{left.first - right.first} + left.width;
      if (left.first - right.first > right.width) continue;
      known = {stop, right.first, static_cast<std::uint32_t>(std::clamp<std::uint64_t>(width, right.width, no_poly))};
      return;
    }
  }
  latest = static_cast<std::uint32_t>(sightings_.size());
  sightings_.emplace_back(node, sighting);
}

void PathIndex::Builder::look_from(std::uint32_t stop) {
  const Corner& own = index_->stops_[stop].corner;
  const Vec2 aside = Vec2(own.axis.y, -own.axis.x) * std::sqrt(1 - own.cosine * own.cosine);
  const Cone ahead{own.axis * own.cosine - aside, own.axis * own.cosine + aside};
  const std::array cones{ahead, Cone{-ahead.right, -ahead.left}};
  const auto visit = [&](std::uint32_t node, const Cone& cone) {
    add_sighting(stop, node, cone);
    for (const Stop& other : stops_on_[node]) {
      const Vec2 direction = flatten(other.corner.at - own.at);
      if (!other.corner.is_tangent(direction) || other.kind == Stop::Kind::exit || !cone.holds(direction)) continue;
      seen_.push_back({other.number, static_cast<float>(glm::distance(own.at, other.corner.at)) + other.length_m,
                       own.side_of(direction), other.corner.side_of(-direction)});
    }
  };
  seen_.clear();
  work_ += work_of_a_visit * visibility_.look(index_->graph_, index_->stops_[stop].node, flatten(own.at),
                                              std::span(cones).first(own.cosine == 0 ? 0 : 2), visit);
  work_ += work_of_a_visit * seen_.size();
}

void PathIndex::Builder::add_arcs() {
  const std::vector<Stop>& stops = index_->stops_;
  const std::size_t corner_count = stops.size() - 2 * index_->jumps_.size();
  if (next_ == stops.size()) {
    labels_.emplace(stops.size() - index_->jumps_.size(), std::exchange(arcs_, {}), index_->jumps_.empty());
    stage_ = Stage::labels;
    return;
  }
  look_from(static_cast<std::uint32_t>(next_));
  const Stop& stop = stops[next_++];
  if (stop.kind == Stop::Kind::entrance) seen_.clear();
  std::ranges::sort(seen_, {}, &HubLabels::Arc::to);
  seen_.erase(std::ranges::unique(seen_, {}, &HubLabels::Arc::to).begin(), seen_.end());
  for (const HubLabels::Arc& arc : seen_) {
    const bool is_between_corners = stop.number < corner_count && arc.to < corner_count;
    if (is_between_corners && arc.to <= stop.number) continue;
    arcs_.emplace_back(stop.number, arc);
    if (is_between_corners)
      arcs_.emplace_back(arc.to, HubLabels::Arc{stop.number, arc.length, arc.to_side, arc.from_side});
  }
  if (static_cast<double>(work_) * labels_over_arcs > budget_for(index_->graph_) ||
      sightings_.size() + arcs_.size() > most_entries)
    stage_ = Stage::done;
}

void PathIndex::Builder::add_labels() {
  HubLabels::Builder& labels = labels_.value();
  if (labels.is_done()) {
    index_->labels_ = labels.take();
    index_->sightings_ = {index_->graph_.nodes().size(), std::exchange(sightings_, {})};
    stage_ = Stage::done;
    return;
  }
  const std::size_t before = labels.work();
  labels.step();
  work_ += work_of_a_label_step * (labels.work() - before);
  if (static_cast<double>(work_) > budget_for(index_->graph_)) stage_ = Stage::done;
}

std::shared_ptr<const PathIndex> PathIndex::Builder::advance() {
  for (const std::size_t enough = work_ + work_at_a_time; work_ < enough && stage_ != Stage::done;) {
    if (stage_ == Stage::joining) {
      join_tile();
    } else if (stage_ == Stage::corners) {
      find_stops();
    } else if (stage_ == Stage::arcs) {
      add_arcs();
    } else {
      add_labels();
    }
  }
  return stage_ == Stage::done ? index_ : nullptr;
}

TiledNavMesh prepared(TiledNavMesh mesh, Progress& progress) {
  progress.begin("paths", 1);
  PathIndex::Builder builder(std::make_shared<const TiledNavMesh>(mesh));
  for (; !mesh.index; mesh.index = builder.advance()) progress.throw_if_cancelled();
  progress.step();
  return mesh;
}

}  // namespace underfoot
