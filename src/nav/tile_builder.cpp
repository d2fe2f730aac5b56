#include "nav/tile_builder.hpp"

#include "nav/fit.hpp"
#include "nav/ground_cover.hpp"
#include "nav/link_extent.hpp"
#include "nav/portals.hpp"
#include "underfoot/base/names.hpp"
#include "underfoot/geometry/heightfield.hpp"

namespace underfoot {
namespace {

std::vector<NavPolygon> cover_ground(TileInput& input, const Hazards& hazards) {
  std::vector<Rect> busy;
  for (const OffMeshLink& link : input.contents.scene.links) {
    busy.push_back(extent_of(link));
    busy.push_back(Rect::around(flatten(link.to), 4));
  }
  return cover_ground(input.contents, input.region, input.tile, input.agents, busy, hazards);
}

/// Takes a tile's own polygons and links out of a mesh that reaches past it.
class Trimmer {
 public:
  Trimmer(NavMesh whole, const Rect& bounds, NavTile& tile) : whole_(std::move(whole)), tile_(tile) {
    for (NavPolygon& poly : whole_.polys) {
      const Vec2 middle = flatten(middle_of(poly.polygon));
      const auto side = [&](int axis) {
        return (middle[axis] >= bounds.max[axis] ? 1 : 0) - (middle[axis] < bounds.min[axis] ? 1 : 0);
      };
      places_.push_back({side(0), side(1)});
      numbers_.push_back(places_.back() == Cell{} ? count_++ : no_poly);
      for (std::size_t index = 0; poly.is_draped && index < poly.portals.size(); ++index) {
        for (Vec3* end : {&poly.portals[index].from, &poly.portals[index].to})
          end->y = tile.ground->at(flatten(*end)).height;
      }
    }
  }

  void trim() {
    tile_.mesh.agent = whole_.agent;
    tile_.mesh.warnings = std::move(whole_.warnings);
    std::vector<std::uint32_t> firsts;
    std::vector<std::uint32_t> portal_numbers;
    for (std::uint32_t index = 0; index < whole_.polys.size(); ++index) {
      firsts.push_back(static_cast<std::uint32_t>(portal_numbers.size()));
      if (numbers_[index] == no_poly) continue;
      std::uint32_t kept = 0;
      for (const Portal& portal : whole_.polys[index].portals) {
        portal_numbers.push_back(numbers_[portal.beyond] == no_poly ? no_poly : kept++);
        if (numbers_[portal.beyond] == no_poly) add_exit(index, portal);
      }
    }
    tile_.mesh.polys.reserve(count_);
    for (std::uint32_t index = 0; index < whole_.polys.size(); ++index) {
      if (numbers_[index] == no_poly) continue;
      std::vector<Portal>& portals = tile_.mesh.polys.emplace_back(std::move(whole_.polys[index])).portals;
      std::erase_if(portals, [&](const Portal& portal) { return numbers_[portal.beyond] == no_poly; });
      for (Portal& portal : portals) {
        portal.back = portal_numbers[firsts[portal.beyond] + portal.back];
        portal.beyond = numbers_[portal.beyond];
      }
    }
    for (Link& link : whole_.links) {
      if (link.two_way)
        add_link({link.kind, link.name, link.to, link.from, false, {link.arc.rbegin(), link.arc.rend()}, link.gates});
      add_link(std::move(link));
    }
    std::ranges::stable_sort(tile_.mesh.links, {}, [](const Link& link) { return link.from.poly; });
  }

 private:
  void add_exit(std::uint32_t poly, const Portal& portal) {
    const Cell& toward = places_[portal.beyond];
    if (toward.column != 0 && toward.row != 0) return;
    const Portal& back = whole_.polys[portal.beyond].portals[portal.back];
    tile_.exits.push_back(
        {numbers_[poly], portal.from, portal.to, {back.to.y, back.from.y}, toward, whole_.polys[poly].is_draped});
  }

  void add_link(Link link) {
    if (link.from.poly == no_poly || numbers_[link.from.poly] == no_poly) return;
    link.from.poly = numbers_[link.from.poly];
    if (link.to.poly != no_poly) link.to.poly = numbers_[link.to.poly];
    link.two_way = false;
    tile_.mesh.links.push_back(std::move(link));
  }

  NavMesh whole_;
  NavTile& tile_;
  /// For each polygon: the way to the tile that it is in, and its number in this one.
  std::vector<Cell> places_;
  std::vector<std::uint32_t> numbers_;
  std::uint32_t count_ = 0;
};

/// The measured faces, and the open ground between them.
struct Floors {
  const Air& air;
  const Heightfield* ground;

  /// A level one at minus infinity if there is none, and nothing if `point` is in a solid.
  [[nodiscard]] std::optional<Plane> under(const Vec3& point) const {
    const Patch* patch = air.patch_under(point);
    if (patch != nullptr) return patch->kind == Patch::Kind::abyss ? Plane{upward, -infinity} : patch->floor;
    const GroundPoint open = ground != nullptr ? ground->at(flatten(point)) : GroundPoint();
    if (!(open.height <= point.y)) return std::nullopt;
    return Plane::through({point.x, open.height, point.z}, glm::normalize(Vec3(-open.gradient.x, 1, -open.gradient.y)));
  }

  /// It falls, and slides down whatever is too steep to stand on.
  [[nodiscard]] Fall fall_from(std::uint32_t poly, const Vec3& start, double slope_deg) const {
    constexpr double stride_m = 0.25;
    const double least_up = sin_cos_deg(std::min(slope_deg, ground_limit_deg)).cos - 1e-6;
    Fall fall{poly, start, start};
    for (int stride = 0; stride < 256; ++stride) {
      const std::optional<Plane> floor = under(fall.to + upward * 0.01);
      if (!floor) break;
      fall.to = dropped_on(*floor, fall.to);
      if (floor->normal.y >= least_up) break;
      fall.to += glm::normalize(level(floor->normal)) * stride_m;
    }
    return fall;
  }
};

}  // namespace

struct TileBuilder::State {
  TileInput input;
  unsigned threads;
  Progress* progress;
  std::shared_ptr<const Hazards> hazards;
  std::vector<NavPolygon> draped = cover_ground(input, *hazards);
  Navigation navigation = build_navigation(input.contents.scene, threads, *progress);
  Air air{navigation};
};

TileBuilder::TileBuilder(TileInput input, unsigned threads, Progress& progress, std::shared_ptr<const Hazards> hazards)
    : state_(new State{std::move(input), threads, &progress, std::move(hazards)}) {}
TileBuilder::~TileBuilder() = default;

NavTile TileBuilder::fit(const AgentProfile& agent) const {
  std::vector<Chokepoint> none;
  return fit(agent, 0, none);
}

NavTile TileBuilder::fit(const AgentProfile& agent, double chokepoint_m, std::vector<Chokepoint>& chokepoints) const {
  const State& state = *state_;
  Fitted fitted =
      fit_agent(state.air, agent, {state.input.tile, state.input.wanted, state.draped, chokepoint_m, state.hazards},
                state.threads, *state.progress);
  chokepoints = std::move(fitted.chokepoints);
  NavTile tile{.ground = state.input.contents.ground};
  Trimmer(std::move(fitted.mesh), state.input.tile, tile).trim();
  for (const Gate& gate : state.navigation.gates) tile.gate_names.push_back(lower_case(gate.name));
  std::vector<Box> boxes;
  boxes.reserve(tile.mesh.polys.size());
  for (const NavPolygon& poly : tile.mesh.polys) boxes.push_back(bounds_of(poly));
  tile.tree = BoxTree(boxes);
  return tile;
}

std::vector<Fall> TileBuilder::falls_from(const NavTile& tile, const std::function<bool(const Fall&)>& matter) const {
  const Air& air = state_->air;
  const Hazards& hazards = *state_->hazards;
  const AgentProfile& agent = tile.mesh.agent;
  std::vector<Fall> falls;
  for (const Border& border : borders_of(tile.mesh.polys)) {
    const double length = plan_distance(border.from, border.to);
    const Vec3 out = right_of(border.to - border.from) / length;
    const auto count = static_cast<int>(std::clamp(std::ceil(length / std::max(2 * agent.radius_m, 0.5)), 1.0, 1e3));
    for (int sample = 0; sample < count && !tile.mesh.polys[border.poly].is_draped; ++sample) {
      const Vec3 brink = glm::mix(border.from, border.to, (sample + 0.5) / count);
      const bool sinks = tile.on_floor(border.poly, brink + out * 0.01).y < hazards.kill_height_m() - 1e-6;
      if (sinks || hazards.kill_just_past(agent, brink, out)) {
        if (const Fall death{border.poly, brink, brink, true}; matter(death)) falls.push_back(death);
        continue;
      }
      if (air.floor_goes_on(brink, out, agent.ledge_m)) continue;
      const Vec3 clear = brink + out * (agent.radius_m + agent.ledge_m + 4 * seam_m);
      Fall fall = Floors{air, tile.ground.get()}.fall_from(border.poly, clear, agent.slope_deg);
      const Vec3 bottom(fall.to.x, std::max(fall.to.y, -4 * world_limit_m), fall.to.z);
      fall.is_fatal = hazards.kill_along(agent, std::array{clear, bottom});
      const Vec3 foot(clear.x, std::max(fall.to.y, clear.y - agent.height_m), clear.z);
      const bool slides = plan_distance(fall.to, clear) > 0;
      if ((fall.is_fatal || fall.to.y < brink.y - agent.step_m) && matter(fall) &&
          air.has_room(agent, std::array{brink, clear, slides ? clear : foot}))
        falls.push_back(fall);
    }
  }
  return falls;
}

std::vector<Fall> TileBuilder::dips_from(const NavTile& tile) const {
  const Floors floors{state_->air, tile.ground.get()};
  std::vector<Fall> dips;
  for (const Border& border : borders_of(tile.mesh.polys)) {
    if (tile.mesh.polys[border.poly].is_draped) continue;
    const Vec3 brink = (border.from + border.to) / 2.0;
    const Vec3 out = glm::normalize(right_of(border.to - border.from));
    const Fall dip = floors.fall_from(border.poly, brink + out * 0.01, tile.mesh.agent.slope_deg);
    if (dip.to.y < brink.y - 0.1) dips.push_back(dip);
  }
  return dips;
}

bool TileBuilder::is_clear(const Vec3& from, const Vec3& to, const ShutGates& shut) const {
  const auto is_shut = [&](std::uint32_t gate) {
    return shut.contains(lower_case(state_->navigation.gates[gate].name));
  };
  const AgentProfile ray{.radius_m = 0.01, .height_m = 0.01};
  return state_->air.is_clear(from, to) &&
         (shut.empty() || std::ranges::none_of(state_->air.gates_on(ray, std::array{from, to}), is_shut));
}

Vec3 TileBuilder::floor_under(const Vec3& point) const {
  // A point typed by hand may be a little under the floor.
  // The open ground comes last, since it goes on under solids.
  for (const Heightfield* ground : std::array<const Heightfield*, 2>{nullptr, state_->input.contents.ground.get()}) {
    for (const double lift : {0.01, 0.3}) {
      if (const auto floor = Floors{state_->air, ground}.under(point + upward * lift)) return dropped_on(*floor, point);
    }
  }
  return {point.x, not_a_number, point.z};
}
const TileInput& TileBuilder::input() const { return state_->input; }
const Warnings& TileBuilder::warnings() const { return state_->navigation.warnings; }

}  // namespace underfoot
