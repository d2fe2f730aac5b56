#include "reference/pathfinder.hpp"

#include "reference/route.hpp"

namespace underfoot::test {

struct Pathfinder::State {
  std::shared_ptr<const Navigation> navigation;
  std::shared_ptr<const NavMesh> mesh;
  Air air{*navigation};
  Locator locator{air, *mesh};
  Sight sight{mesh->polys};
  CornerSearch search{*mesh, locator, sight};
  Shutters shutters{std::vector<bool>(navigation->gates.size())};

  [[nodiscard]] Locator::Filter open_polys() const {
    return [this](std::uint32_t poly) { return !shutters.bar(mesh->polys[poly].gates); };
  }

  [[nodiscard]] std::optional<NavPoint> stand(const Vec3& point) const {
    if (!(glm::length(point) < 2 * world_limit_m)) return std::nullopt;
    const std::optional<NavPoint> spot = locator.stand(point, mesh->agent.height_m, open_polys());
    const auto is_here = [&](const Vec3& start) { return glm::distance(start, point) < 0.05; };
    return spot || std::ranges::none_of(navigation->starts, is_here) ? spot
                                                                     : locator.stand(point, infinity, open_polys());
  }

  /// Adds a point wherever the ground steps or bends on the straight way between two spots.
  void add_bends(const NavPoint& from, const NavPoint& to, std::vector<Vec3>& points) {
    const Vec2 along = flatten(to.at - from.at);
    sight.look_at(from, to, any_poly, [&] {
      sight.for_each_portal_passed([&](std::uint32_t poly, std::uint32_t index) {
        const Portal& portal = mesh->polys[poly].portals[index];
        const Plane& here = mesh->polys[poly].floor;
        const Plane& there = mesh->polys[portal.beyond].floor;
        if (glm::distance(here.normal, there.normal) < 1e-6 && std::abs(there.distance_to(portal.from)) < seam_m)
          return;
        const double share =
            turn(along, flatten(from.at - portal.from)) / turn(along, flatten(portal.to - portal.from));
        Vec3 point = glm::mix(portal.from, portal.to, std::isnan(share) ? 0 : std::clamp(share, 0.0, 1.0));
        point.y = std::max(point.y, height_at(there, point));
        points.push_back(point);
      });
    });
  }

  Path path_along(const Route& route) {
    Path path{.points = {route[0].spot.at}};
    for (std::size_t index = 1; index < route.size(); ++index) {
      const std::size_t first = path.points.size() - 1;
      const Link* link = route[index].link == no_index ? nullptr : &mesh->links[route[index].link];
      if (link == nullptr) {
        add_bends(route[index - 1].spot, route[index].spot, path.points);
      } else if (route[index].spot.at == link->to.at) {
        path.points.insert(path.points.end(), link->arc.begin(), link->arc.end());
      } else {
        path.points.insert(path.points.end(), link->arc.rbegin(), link->arc.rend());
      }
      path.points.push_back(route[index].spot.at);
      if (link != nullptr) path.links.push_back({link->kind, link->name, first, path.points.size() - 1});
      if (link != nullptr && link->kind == LinkKind::teleporter) continue;
      for (std::size_t point = first + 1; point < path.points.size(); ++point)
        path.length_m += glm::distance(path.points[point - 1], path.points[point]);
    }
    return path;
  }
};

Pathfinder::Pathfinder(std::shared_ptr<const Navigation> navigation, std::shared_ptr<const NavMesh> mesh)
    : state_(new State{std::move(navigation), std::move(mesh)}) {}
Pathfinder::Pathfinder(Pathfinder&&) noexcept = default;
Pathfinder& Pathfinder::operator=(Pathfinder&&) noexcept = default;
Pathfinder::~Pathfinder() = default;

void Pathfinder::set_shut(std::size_t gate, bool is_shut) {
  Shutters& shutters = state_->shutters;
  shutters.is_shut.at(gate) = is_shut;
  shutters.count = std::ranges::count(shutters.is_shut, true);
}

std::optional<Vec3> Pathfinder::nearest(const Vec3& point) const {
  const std::optional<NavPoint> spot = state_->locator.nearest(point, 8 * world_limit_m, state_->open_polys());
  return spot ? std::optional(spot->at) : std::nullopt;
}

Path Pathfinder::find(const Vec3& from, const Vec3& to) {
  State& state = *state_;
  const std::optional<NavPoint> start = state.stand(from);
  const std::optional<NavPoint> end = state.stand(to);
  if (!start) return {end ? Path::Outcome::start_off_ground : Path::Outcome::both_off_ground};
  if (!end) return {Path::Outcome::end_off_ground};
  const Route any = route_by_portals(*state.mesh, *start, *end, state.shutters);
  if (any.empty()) return {Path::Outcome::not_connected};
  const Route route = state.search.find(*start, *end, state.shutters);
  return state.path_along(route.empty() ? any : route);
}

}  // namespace underfoot::test
