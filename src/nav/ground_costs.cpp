#include "nav/ground_costs.hpp"

#include "nav/mesh_cutter.hpp"

namespace underfoot {
namespace {

constexpr double sample_m = 0.5;
constexpr int halvings = 5;
/// The edge between two costs is straight where it keeps within a band this wide.
constexpr double band_m = 0.08;
/// Paths run along such an edge, so it is moved this far into the cheaper ground.
constexpr double clearance_m = 0.02;
/// A floor that is further than this from the ground is something else, such as a bridge.
constexpr double on_ground_m = 0.05;

using CostAt = std::function<float(const Vec2&)>;

/// Both must outlive it.
CostAt cost_on(const TileScene& scene, const AgentProfile& agent) {
  return [&, road = cost_of(agent, "road", 0), water = cost_of(agent, "water", 0)](const Vec2& point) {
    const GroundKind kind = scene.kind_at(point);
    if (kind.is_wet && water > 0) return static_cast<float>(water);
    if (kind.is_road && road > 0) return static_cast<float>(road);
    return static_cast<float>(kind.biome != nullptr ? cost_of(agent, *kind.biome, 1) : 1);
  };
}

/// As in CostSample, between two points that have those costs.
float change_between(const Vec2& from, const Vec2& to, std::array<float, 2> costs, const CostAt& cost_at) {
  Range shares{0, 1};
  for (int halving = 0; halving < halvings; ++halving) {
    const float cost = cost_at(glm::mix(from, to, shares.at(0.5)));
    if (cost != costs[0] && cost != costs[1]) return -1;
    (cost == costs[0] ? shares.low : shares.high) = shares.at(0.5);
  }
  return static_cast<float>(shares.at(0.5));
}

Grid<CostSample> sample_over(const Rect& bounds, const glm::ivec2& squares, const CostAt& cost_at) {
  const auto position = [&](const Vec2& sample) { return bounds.min + bounds.size() * sample / Vec2(squares); };
  Grid<CostSample> samples(squares.x + 1, squares.y + 1);
  for (int row = 0; row < samples.rows; ++row) {
    for (int column = 0; column < samples.columns; ++column) {
      const float cost = samples.at(column, row).cost = cost_at(position({column, row}));
      for (const int axis : {0, 1}) {
        const glm::ivec2 before = glm::max(glm::ivec2(column - 1 + axis, row - axis), 0);
        CostSample& earlier = samples.at(before.x, before.y);
        if (earlier.cost != cost)
          earlier.changes[axis] =
              change_between(position(before), position({column, row}), {earlier.cost, cost}, cost_at);
      }
    }
  }
  return samples;
}

/// Halves a polygon's block of samples until it has one cost, or two with a straight line between them.
class Painter {
 public:
  Painter(NavTile& tile, MeshCutter& cutter, const CostAt& cost_at, const Rect& bounds, Grid<CostSample> costs)
      : tile_(tile),
        cutter_(cutter),
        cost_at_(cost_at),
        costs_(std::move(costs)),
        origin_(bounds.min),
        spacing_(bounds.size() / Vec2(costs_.columns - 1, costs_.rows - 1)) {}

  void paint(std::uint32_t poly) {
    const Rect plan = plan_of(bounds_of(tile_.mesh.polys[poly].polygon));
    const glm::ivec2 last(costs_.columns - 1, costs_.rows - 1);
    paint(poly, glm::clamp(glm::ivec2(glm::floor((plan.min - origin_) / spacing_)), glm::ivec2(0), last - 1),
          glm::clamp(glm::ivec2(glm::ceil((plan.max - origin_) / spacing_)), glm::ivec2(1), last));
  }

 private:
  /// The higher cost is in front of the plane.
  struct Edge {
    Plane plane;
    Range costs;
  };

  [[nodiscard]] float at(const glm::ivec2& sample) const { return costs_.at(sample.x, sample.y).cost; }
  [[nodiscard]] Vec3 position(const Vec2& sample) const {
    const Vec2 point = origin_ + sample * spacing_;
    return {point.x, 0, point.y};
  }

  [[nodiscard]] static bool all_of(const glm::ivec2& low, const glm::ivec2& high, const auto& holds) {
    for (glm::ivec2 sample = low; sample.y <= high.y; ++sample.y) {
      for (sample.x = low.x; sample.x <= high.x; ++sample.x) {
        if (!holds(sample)) return false;
      }
    }
    return true;
  }

  /// Where the cost changes between a sample and the next along that axis.
  [[nodiscard]] Vec3 change_after(const glm::ivec2& sample, int axis) const {
    Vec2 point = sample;
    point[axis] += costs_.at(sample.x, sample.y).changes[axis];
    return position(point);
  }

  /// The line between the two places where the cost changes round the block's rim, if all other changes are near it.
  [[nodiscard]] std::optional<Edge> edge_in(const glm::ivec2& low, const glm::ivec2& high) const {
    std::vector<Vec3> changes;
    float other = at(low);
    glm::ivec2 sample = low;
    for (const glm::ivec2& corner : {glm::ivec2(low.x, high.y), high, glm::ivec2(high.x, low.y), low}) {
      for (const glm::ivec2 step = glm::sign(corner - sample); sample != corner; sample += step) {
        if (at(sample) == at(sample + step)) continue;
        if (changes.empty()) other = at(sample + step);
        changes.push_back(change_after(glm::min(sample, sample + step), step.x != 0 ? 0 : 1));
      }
    }
    if (changes.size() != 2 || changes[0] == changes[1]) return std::nullopt;
    const Range both{std::min(other, at(low)), std::max(other, at(low))};
    const Vec3 normal = glm::normalize(right_of(changes[1] - changes[0])) * (other > at(low) ? 1.0 : -1.0);
    Range band{infinity, -infinity};
    const bool is_straight = all_of(low, high, [&](const glm::ivec2& own) {
      for (const int axis : {0, 1}) {
        if (own[axis] == high[axis] || costs_.at(own.x, own.y).changes[axis] == 0) continue;
        if (costs_.at(own.x, own.y).changes[axis] < 0) return false;
        const double offset = glm::dot(change_after(own, axis), normal);
        band = {std::min(band.low, offset), std::max(band.high, offset)};
      }
      return (at(own) == both.low || at(own) == both.high) && band.high - band.low < band_m;
    });
    return is_straight ? std::optional(Edge{{normal, band.low - clearance_m}, both}) : std::nullopt;
  }

  void set(std::uint32_t poly, double cost) {
    if (poly != no_poly) tile_.mesh.polys[poly].cost = static_cast<float>(cost);
  }

  /// For one square in which three costs meet.
  void paint_finely(std::uint32_t poly, const glm::ivec2& low) {
    if (spacing_.x < 2 * band_m) {
      set(poly, std::max({at(low), at(low + 1), at(low + glm::ivec2(1, 0)), at(low + glm::ivec2(0, 1))}));
      return;
    }
    const Rect square{flatten(position(low)), flatten(position(low + 1))};
    Painter(tile_, cutter_, cost_at_, square, sample_over(square, glm::ivec2(8), cost_at_)).paint(poly);
  }

  void paint(std::uint32_t poly, const glm::ivec2& low, const glm::ivec2& high) {
    if (poly == no_poly) return;
    const glm::ivec2 size = high - low;
    if (all_of(low, high, [&](const glm::ivec2& sample) { return at(sample) == at(low); })) {
      set(poly, at(low));
    } else if (const std::optional<Edge> edge = edge_in(low, high)) {
      const MeshCutter::Halves halves = cutter_.cut(poly, edge->plane);
      set(halves.behind, edge->costs.low);
      set(halves.in_front, edge->costs.high);
    } else if (size.x <= 1 && size.y <= 1) {
      paint_finely(poly, low);
    } else {
      const glm::ivec2 half = size.x >= size.y ? glm::ivec2(size.x / 2, 0) : glm::ivec2(0, size.y / 2);
      const Vec3 normal = size.x >= size.y ? Vec3(1, 0, 0) : Vec3(0, 0, 1);
      const MeshCutter::Halves halves = cutter_.cut(poly, Plane::through(position(low + half), normal));
      paint(halves.behind, low,
            size.x >= size.y ? glm::ivec2(low.x + half.x, high.y) : glm::ivec2(high.x, low.y + half.y));
      paint(halves.in_front, low + half, high);
    }
  }

  NavTile& tile_;
  MeshCutter& cutter_;
  const CostAt& cost_at_;
  Grid<CostSample> costs_;
  Vec2 origin_;
  Vec2 spacing_;
};

}  // namespace

Grid<CostSample> sample_costs(const TileInput& input, const AgentProfile& agent) {
  if (agent.costs.empty() || !input.contents.kind_at) return {};
  return sample_over(input.tile, glm::clamp(glm::round(input.tile.size() / sample_m), 1.0, 256.0),
                     cost_on(input.contents, agent));
}

void add_ground_costs(NavTile& tile, const TileInput& input) {
  Grid<CostSample> costs = sample_costs(input, tile.mesh.agent);
  if (std::ranges::all_of(costs.values, [](const CostSample& sample) { return sample.cost == 1; })) return;
  MeshCutter cutter(tile);
  const CostAt cost_at = cost_on(input.contents, tile.mesh.agent);
  Painter painter(tile, cutter, cost_at, input.tile, std::move(costs));
  const auto count = static_cast<std::uint32_t>(tile.mesh.polys.size());
  for (std::uint32_t poly = 0; poly < count; ++poly) {
    const Vec3 middle = tile.on_floor(poly, middle_of(tile.mesh.polys[poly].polygon));
    if (std::abs(input.contents.kind_at(flatten(middle)).height_m - middle.y) < on_ground_m) painter.paint(poly);
  }
  cutter.finish();
}

void add_water_costs(NavTile& tile, std::span<const Face> waters) {
  const double cost = cost_of(tile.mesh.agent, "water", 0);
  if (cost == 0 || waters.empty()) return;
  const Rect own = plan_of(tile.tree.bounds());
  MeshCutter cutter(tile);
  for (const Face& water : waters) {
    const Box bounds = bounds_of(water.polygon);
    if (!own.touches(plan_of(bounds))) continue;
    const Range wet_m{bounds.min.y - wading_depth_m(tile.mesh.agent) - seam_m, bounds.centre().y - seam_m};
    if (const Prism prism = Prism::round(water.polygon, 0, wet_m, cost); !prism.sides.empty()) cutter.apply(prism);
  }
  cutter.finish();
}

}  // namespace underfoot
