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
  return cover_ground(input.contents, input.region, input.tile, input.agents, busy, hazards, input.is_coarse);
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
    if (ground != nullptr && !ground->bounds().contains(flatten(point)) && air.is_clear(point, point + upward * 1e4))
      return Plane{upward, -infinity};
    if (!(open.height <= point.y)) return std::nullopt;
    return Plane::through({point.x, open.height, point.z}, glm::normalize(Vec3(-open.gradient.x, 1, -open.gradient.y)));
  }

  /// It falls, and slides down whatever is too steep to stand on.
  [[nodiscard]] Fall fall_from(std::uint32_t poly, const Vec3& brink, const Vec3& start, double slope_deg) const {
    constexpr double stride_m = 0.25;
    const double least_up = sin_cos_deg(std::min(slope_deg, ground_limit_deg)).cos - 1e-6;
    Fall fall{poly, brink, start, start};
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

NavTile TileBuilder::fit(const AgentProfile& agent, double chokepoint_m, LedgeFinder find_ledge_links) const {
  const State& state = *state_;
  NavMesh mesh = fit_agent(state.air, agent,
                           {state.input.tile, state.input.wanted, state.draped, chokepoint_m, state.hazards,
                            std::move(find_ledge_links), state.input.is_coarse && agent.flat_foot},
                           state.threads, *state.progress);
  // Chokepoints are for an audit, which finds no paths.
  if (chokepoint_m <= 0) mark_turns(mesh.polys);
  NavTile whole{.mesh = std::move(mesh), .ground = state.input.contents.ground};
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

std::vector<Link> TileBuilder::ledge_links(const NavMesh& mesh, const AgentProfile& agent,
                                           const Locator& locator) const {
  return underfoot::ledge_links(air(), mesh, agent, locator, {.tile = input().tile, .hazards = state_->hazards},
                                state_->threads, *state_->progress);
}

bool TileBuilder::is_brink(const NavPolygon& poly, const AgentProfile& agent, const Vec3& point,
                           const Vec3& out) const {
  if (!poly.is_draped) return !air().floor_goes_on(point, out, agent.ledge_m);
  const GroundPoint beyond = input().contents.ground->at(flatten(point + out * 0.01));
  return !beyond.exists() ||
         length_squared(beyond.gradient) > squared_gradient(std::min(agent.slope_deg, ground_limit_deg));
}

std::vector<Fall> TileBuilder::falls_from(const NavTile& tile, const std::function<bool(const Fall&)>& matter) const {
  const Hazards& hazards = *state_->hazards;
  const AgentProfile& agent = tile.mesh.agent;
  std::vector<Fall> falls;
  for (const Border& border : borders_of(tile.mesh.polys)) {
    const NavPolygon& poly = tile.mesh.polys[border.poly];
    const double length = plan_distance(border.from, border.to);
    const Vec3 out = right_of(border.to - border.from) / length;
    // All of one triangle of open ground slopes the same way.
    const double spacing_m = poly.is_draped ? 1.5 / tile.ground->samples_per_m().x : std::max(2 * agent.radius_m, 0.5);
    const auto count = static_cast<int>(std::clamp(std::ceil(length / spacing_m), 1.0, 1e3));
    for (int sample = 0; sample < count; ++sample) {
      const Vec3 brink = tile.on_floor(border.poly, glm::mix(border.from, border.to, (sample + 0.5) / count));
      const bool sinks = tile.on_floor(border.poly, brink + out * 0.01).y < hazards.kill_height_m() - 1e-6;
      if (sinks || hazards.kill_just_past(agent, brink, out)) {
        if (const Fall death{border.poly, brink, brink, brink, true}; matter(death)) falls.push_back(death);
        continue;
      }
      if (!is_brink(poly, agent, brink, out)) continue;
      const Vec3 clear = brink + out * (agent.radius_m + agent.ledge_m + 4 * seam_m);
      Fall fall = Floors{air(), tile.ground.get()}.fall_from(border.poly, brink, clear, agent.slope_deg);
      const Vec3 bottom(fall.to.x, std::max(fall.to.y, -4 * world_limit_m), fall.to.z);
      fall.is_fatal = hazards.kill_along(agent, std::array{clear, bottom});
      const Vec3 foot(clear.x, std::max(fall.to.y, clear.y - agent.height_m), clear.z);
      const bool slides = plan_distance(fall.to, clear) > 0;
      if ((fall.is_fatal || fall.to.y < brink.y - agent.step_m) && matter(fall) &&
          air().has_room(agent, std::array{brink, clear, slides ? clear : foot}))
        falls.push_back(fall);
    }
  }
  return falls;
}

std::vector<Fall> TileBuilder::dips_from(const NavTile& tile) const {
  const Floors floors{air(), tile.ground.get()};
  std::vector<Fall> dips;
  for (const Border& border : borders_of(tile.mesh.polys)) {
    const NavPolygon& poly = tile.mesh.polys[border.poly];
    const Vec3 brink = tile.on_floor(border.poly, (border.from + border.to) / 2.0);
    const Vec3 out = glm::normalize(right_of(border.to - border.from));
    if (poly.is_draped && !is_brink(poly, tile.mesh.agent, brink, out)) continue;
    const Fall dip = floors.fall_from(border.poly, brink, brink + out * 0.01, tile.mesh.agent.slope_deg);
    if (dip.to.y < brink.y - 0.1) dips.push_back(dip);
  }
  return dips;
}

Vec3 TileBuilder::slide_from(const Vec3& point, const AgentProfile& agent) const {
  return Floors{air(), input().contents.ground.get()}.fall_from(no_poly, point, point, agent.slope_deg).to;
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
const Air& TileBuilder::air() const { return state_->air; }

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
