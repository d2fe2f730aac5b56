#include "nav/tile_builder.hpp"

#include "nav/fit.hpp"
#include "nav/ground_costs.hpp"
#include "nav/ground_cover.hpp"
#include "nav/link_extent.hpp"
#include "nav/links.hpp"
#include "nav/portals.hpp"
#include "nav/tile_split.hpp"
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
  Navigation navigation = build_navigation(input.contents.scene, threads, *progress, input.agent_index);
  Air air{navigation};
};

TileBuilder::TileBuilder(TileInput input, unsigned threads, Progress& progress,
                         std::shared_ptr<const Hazards> hazards) {
  if (!hazards)
    hazards = std::make_shared<Hazards>(input.contents.scene.kill_volumes, input.contents.scene.kill_height_m);
  state_ = std::make_unique<State>(std::move(input), threads, &progress, std::move(hazards));
}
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
  // Chokepoints are for an audit, which finds no paths.
  if (chokepoint_m <= 0) mark_turns(fitted.mesh.polys);
  NavTile whole{.mesh = std::move(fitted.mesh), .ground = state.input.contents.ground};
  for (const Gate& gate : state.navigation.gates) whole.gate_names.push_back(lower_case(gate.name));
  const Cell& cell = state.input.cell;
  const auto cell_of = [&, bounds = state.input.tile](const Vec2& point) {
    const auto side = [&](int axis) {
      return (point[axis] >= bounds.max[axis] ? 1 : 0) - (point[axis] < bounds.min[axis] ? 1 : 0);
    };
    return Cell{cell.column + side(0), cell.row + side(1)};
  };
  return std::move(split_by_cell(std::move(whole), cell_of, cell)[cell]);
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
    return underfoot::is_shut(lower_case(state_->navigation.gates[gate].name), shut);
  };
  const AgentProfile ray{.radius_m = 0.01, .height_m = 0.01};
  return state_->air.is_clear(from, to) &&
         (shut.empty() || std::ranges::none_of(state_->air.gates_on(ray, std::array{from, to}), is_shut));
}

bool TileBuilder::has_room(const AgentProfile& agent, std::span<const Vec3> way) const {
  return state_->air.has_room(agent, way);
}

std::vector<std::uint32_t> TileBuilder::gates_on(const AgentProfile& agent, std::span<const Vec3> way) const {
  return state_->air.gates_on(agent, way);
}

std::vector<Vec3> TileBuilder::flight(const AgentProfile& agent, const OffMeshLink& pad, const Vec3& at) const {
  return flight_of(state_->air, agent, pad, at).arc;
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

std::vector<NavTile> fit_all(TileInput input, Progress& progress) {
  std::vector<NavTile> tiles;
  tiles.reserve(input.agents.size());
  std::optional<TileBuilder> builder;
  const std::size_t first = input.agent_index;
  for (std::size_t agent = 0; agent < input.agents.size(); ++agent) {
    if (!builder || !steps_alike(input.contents.scene, first + agent, input.agent_index)) {
      input.agent_index = first + agent;
      builder.emplace(input, 1, progress);
    }
    tiles.push_back(builder.value().fit(input.agents[agent]));
    add_ground_costs(tiles.back(), input);
    add_water_costs(tiles.back(), input.contents.scene.waters);
  }
  return tiles;
}

}  // namespace underfoot
