#include <fmt/core.h>

#include "nav/links.hpp"
#include "nav/zones.hpp"

namespace underfoot {
namespace {

class Fitter {
 public:
  Fitter(const Air& air, const NavMesh& mesh, const Locator& locator, const Tiling& tiling)
      : air_(air),
        agent_(mesh.agent),
        locator_(locator),
        hazards_(*tiling.hazards),
        known_(tiling.wanted),
        zones_(zones_of(mesh.polys, false)) {}

  /// Its links, or why there is none.
  [[nodiscard]] std::variant<std::vector<Link>, std::string> fit(const OffMeshLink& given) const {
    if (given.kind == LinkKind::ladder && given.from.min != given.from.max) return rungs_of(given);
    // A trigger on a sill is touched from the floor too, so each piece of ground that reaches it has a link.
    std::vector<Link> links;
    std::vector<std::uint32_t> tried;
    std::string why = "it does not start on ground";
    const auto is_new = [&](std::uint32_t poly) { return std::ranges::count(tried, zones_[poly]) == 0; };
    const std::size_t most = given.from.min == given.from.max ? 1 : 8;
    while (tried.size() < most) {
      const std::optional<NavPoint> from = entrance(given.from, is_new);
      if (!from) break;
      tried.push_back(zones_[from->poly]);
      std::variant<Link, std::string> fitted = link_from(given, *from);
      if (Link* link = std::get_if<Link>(&fitted)) links.push_back(std::move(*link));
      if (fitted.index() == 1) why = std::get<std::string>(fitted);
    }
    if (links.empty()) return why;
    return links;
  }

 private:
  [[nodiscard]] std::variant<Link, std::string> link_from(const OffMeshLink& given, const NavPoint& from) const {
    Link link{given.kind, given.name, from, {}, given.two_way};
    if (given.kind == LinkKind::jump_pad) link.arc = flight(given, from.at);
    const bool falls = given.kind == LinkKind::teleporter;
    const Vec3 end = link.arc.empty() ? given.to : link.arc.back();
    std::optional<NavPoint> to = NavPoint{no_poly, end};
    if (!falls) to = entrance({end, end}, any_poly);
    if (falls && known_.contains(flatten(end))) to = locator_.stand(end, infinity, any_poly);
    if (!to) return "it does not end on ground";
    link.to = *to;
    const bool is_back = given.kind == LinkKind::jump_pad && glm::distance(to->at, from.at) < 2 * agent_.radius_m;
    if (is_back && !steer(link)) return "it comes down where it started";
    if (falls && hazards_.kill_along(agent_, std::array{end, to->at})) return "it leads into what kills";
    if (falls) return link;
    if (given.kind != LinkKind::jump_pad && !climb(link)) return "its way is blocked";
    if (hazards_.kill_along(agent_, way_of(link))) return "it leads through what kills";
    link.gates = air_.gates_on(agent_, way_of(link));
    return link;
  }

  [[nodiscard]] std::variant<std::vector<Link>, std::string> rungs_of(const OffMeshLink& ladder) const {
    const Box& box = ladder.from;
    const Box reach = stretched(widened(box, (agent_.radius_m + agent_.ledge_m) * 1.5), agent_.height_m, agent_.step_m);
    std::vector<NavPoint> spots;
    for (const std::uint32_t poly : locator_.tree().touching(reach)) {
      const NavPoint spot = locator_.spot_on(poly, box.centre());
      if (reach.touches({spot.at, spot.at})) spots.push_back(spot);
    }
    if (spots.empty()) return "it does not start on ground";
    std::ranges::stable_sort(spots, {}, [&](const NavPoint& spot) { return plan_distance(spot.at, box.centre()); });
    const double lowest = std::ranges::min(spots, {}, [](const NavPoint& spot) { return spot.at.y; }).at.y;
    std::vector<Link> links;
    for (const NavPoint& top : spots) {
      const auto is_served = [&](const Link& link) { return std::abs(link.to.at.y - top.at.y) < 0.01; };
      for (const NavPoint& foot : spots) {
        if (top.at.y <= lowest + agent_.step_m || foot.at.y > lowest + agent_.step_m ||
            std::ranges::any_of(links, is_served))
          continue;
        Link link{ladder.kind, ladder.name, foot, top, ladder.two_way};
        if (!climb(link) && !climb_over(link, box.max.y)) continue;
        if (hazards_.kill_along(agent_, way_of(link))) continue;
        link.gates = air_.gates_on(agent_, way_of(link));
        links.push_back(std::move(link));
      }
    }
    if (links.empty()) return "it leads to no ground with room to climb";
    return links;
  }

  /// A body that is thrown straight up steers from the top of its flight to the highest ground within a jump.
  bool steer(Link& link) const {
    const Vec3 top = std::ranges::max(link.arc, {}, [](const Vec3& point) { return point.y; });
    const double reach = std::max(agent_.jump_distance_m, 4 * agent_.radius_m);
    std::vector<NavPoint> spots;
    for (const std::uint32_t poly :
         locator_.tree().touching(stretched(widened({top, top}, reach), top.y - link.from.at.y, 0))) {
      const NavPoint spot = locator_.spot_on(poly, top);
      if (plan_distance(spot.at, top) <= reach && Range{link.from.at.y + agent_.step_m, top.y}.contains(spot.at.y))
        spots.push_back(spot);
    }
    std::ranges::stable_sort(spots, {},
                             [&](const NavPoint& spot) { return std::pair(-spot.at.y, plan_distance(spot.at, top)); });
    return std::ranges::any_of(spots, [&](const NavPoint& spot) {
      link.to = spot;
      link.arc = {top, {spot.at.x, top.y, spot.at.z}};
      return air_.has_room(agent_, way_of(link));
    });
  }

  /// Over the top of a solid ladder that stands higher than its ledge.
  bool climb_over(Link& link, double height) const {
    link.arc = {{link.from.at.x, height, link.from.at.z}, {link.to.at.x, height, link.to.at.z}};
    return height > link.to.at.y && air_.has_room(agent_, way_of(link));
  }

  /// The spot nearest to the middle of the box's foot, of those from which the body touches it.
  [[nodiscard]] std::optional<NavPoint> entrance(const Box& box, const Locator::Filter& accepts) const {
    const Vec3 foot(box.centre().x, box.min.y, box.centre().z);
    if (box.min == box.max) {
      if (const std::optional<NavPoint> spot = locator_.stand(foot, agent_.height_m, any_poly)) return spot;
    }
    const Box reach = stretched(widened(box, (agent_.radius_m + agent_.ledge_m) * 1.5), agent_.height_m, agent_.step_m);
    return locator_.nearest(foot, glm::length(reach.size()), [&](std::uint32_t poly) {
      const Vec3 at = locator_.spot_on(poly, foot).at;
      const Vec3 chest = at + upward * (agent_.height_m / 2);
      const Vec3 touched = glm::mix(glm::clamp(chest, box.min, box.max), chest, 0.02);
      return accepts(poly) && reach.touches({at, at}) &&
             (touched == chest || air_.is_clear(chest, touched + upward * 0.01));
    });
  }

  /// Gives the link the first way with room: straight, or up from its lower end and then across.
  bool climb(Link& link) const {
    if (air_.has_room(agent_, way_of(link))) return true;
    const bool rises = link.from.at.y < link.to.at.y;
    const Vec3 high = rises ? link.to.at : link.from.at;
    const Vec3 low = rises ? link.from.at : link.to.at;
    // A ladder's foot may be marked a little under the ledge that it leads to.
    for (const double back : {0.0, 0.5, 1.0}) {
      const Vec3 away =
          plan_distance(low, high) > 0 ? glm::normalize(level(low - high)) * (back * agent_.radius_m) : Vec3(0);
      link.arc = {low + away, Vec3(low.x, high.y, low.z) + away};
      if (!rises) std::swap(link.arc[0], link.arc[1]);
      if (back == 0) link.arc.erase(link.arc.begin() + (rises ? 0 : 1));
      if (air_.has_room(agent_, way_of(link))) return true;
    }
    return false;
  }

  /// The foot's way from a pad to where it comes down.
  [[nodiscard]] std::vector<Vec3> flight(const OffMeshLink& pad, const Vec3& at) const {
    auto [arc, left_m] = flight_of(air_, agent_, pad, at);
    // It has stopped a tick short of the ground, or with its rim on a ledge.
    if (const std::optional<NavPoint> spot = locator_.stand(arc.back(), agent_.height_m + left_m, any_poly))
      arc.push_back(spot->at + upward * 0.01);
    return arc;
  }

  const Air& air_;
  const AgentProfile& agent_;
  const Locator& locator_;
  const Hazards& hazards_;
  Rect known_;
  std::vector<std::uint32_t> zones_;
};

}  // namespace

Flight flight_of(const Air& air, const AgentProfile& agent, const OffMeshLink& pad, Vec3 at) {
  constexpr double tick = 1.0 / 30;
  std::vector<Vec3> arc;
  Vec3 velocity = pad.velocity;
  for (int count = 0; count < 900; ++count) {
    const bool is_pushed = stretched(widened(pad.from, agent.radius_m), agent.height_m, 0).touches({at, at});
    if (is_pushed && pad.is_steady) velocity = pad.velocity;
    const Vec3 move = (velocity - upward * (pad.gravity * tick / 2)) * tick;
    velocity.y -= pad.gravity * tick;
    const auto tries = [&](const Vec3& offset) {
      if (!air.has_room(agent, std::array{at, at + offset})) return false;
      at += offset;
      arc.push_back(at);
      return true;
    };
    // A wind blows it along the floor.
    if (tries(move) || (is_pushed && pad.is_steady && move.y < 0 && level(move) != Vec3(0) && tries(level(move))) ||
        tries(upward * move.y))
      continue;
    if (move.y < 0) break;
    velocity.y = 0;
    tries(level(move));
  }
  if (arc.empty()) arc.push_back(at);
  return {std::move(arc), std::abs(velocity.y) * tick};
}

std::vector<Link> off_mesh_links(const Air& air, const NavMesh& mesh, const Locator& locator, const Tiling& tiling,
                                 Warnings& warnings) {
  const Fitter fitter(air, mesh, locator, tiling);
  std::vector<Link> links;
  for (const OffMeshLink& given : air.navigation().links) {
    std::variant<std::vector<Link>, std::string> fitted = fitter.fit(given);
    if (auto* made = std::get_if<std::vector<Link>>(&fitted)) {
      std::ranges::move(*made, std::back_inserter(links));
    } else {
      const std::string who = mesh.agent.name.empty() ? "the agent" : "agent \"" + mesh.agent.name + "\"";
      warnings.push_back(
          {"", given.name,
           fmt::format("{} cannot take this {} link, as {}", who, name_of(given.kind), std::get<std::string>(fitted))});
    }
  }
  return links;
}

}  // namespace underfoot
