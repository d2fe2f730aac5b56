#include "nav/ground_cover.hpp"

#include "geometry/plan.hpp"
#include "nav/navigation.hpp"
#include "nav/scene_index.hpp"
#include "underfoot/geometry/heightfield.hpp"

namespace underfoot {
namespace {

/// A longer one would make a path's search stray.
constexpr int longest_drape = 16;

enum class Square : std::uint8_t { open, steep, measured, sunk, draped };

/// What any of the agents would notice.
struct Limits {
  double squared_gradient = infinity;
  Range wading_m{infinity, 0};
  double reach_m = 0;
  double height_m = 0;
  double radius_m = 0;
  Range step_m{infinity, 0};

  explicit Limits(std::span<const AgentProfile> agents) {
    for (const AgentProfile& agent : agents) {
      squared_gradient =
          std::min(squared_gradient, underfoot::squared_gradient(std::min(agent.slope_deg, ground_limit_deg)));
      wading_m = {std::min(wading_m.low, wading_depth_m(agent)), std::max(wading_m.high, wading_depth_m(agent))};
      reach_m = std::max(reach_m, 1.04 * (agent.radius_m + agent.ledge_m) + 0.02);
      height_m = std::max(height_m, agent.height_m);
      radius_m = std::max(radius_m, agent.radius_m);
      step_m = {std::min(step_m.low, agent.step_m), std::max(step_m.high, agent.step_m)};
    }
    if (agents.empty()) wading_m = {0, infinity};
  }
};

std::array<double, 4> heights_of(const Heightfield& field, const Cell& square) {
  const auto column = static_cast<int>(square.column);
  const auto row = static_cast<int>(square.row);
  return {field.height(column, row), field.height(column + 1, row), field.height(column, row + 1),
          field.height(column + 1, row + 1)};
}

class Cover {
 public:
  Cover(TileScene& scene, const Rect& region, const Limits& limits, bool is_coarse)
      : scene_(scene), ground_(*scene.ground), limits_(limits), is_coarse_(is_coarse) {
    block_ = {{}, ground_.samples().x - 1, ground_.samples().y - 1};
    block_ = squares_in(region.clipped(ground_.bounds()));
    squares_.resize(block_.count(), Square::open);
  }

  void measure(const Rect& rect) { set(squares_in(rect.grown(limits_.reach_m)), Square::measured); }

  /// Marks what is steep, wet, deadly or at an edge, and all within reach of that.
  void judge(const Hazards& hazards) {
    const auto ring = static_cast<std::int64_t>(
        std::ceil(limits_.reach_m * glm::max(ground_.samples_per_m().x, ground_.samples_per_m().y)));
    std::vector<std::size_t> sunk;
    for (std::size_t index = 0; index < block_.count(); ++index) {
      const Cell square = block_[index];
      const Range depths = water_depths_of(scene_, square);
      const Square own = kind_of(square);
      if (depths.low > limits_.wading_m.high + 0.01) {
        sunk.push_back(index);
      } else if (own == Square::measured || (!hazards.is_empty() && hazards.may_reach(air_over(square)))) {
        set(CellBlock{square, 1, 1}.grown(ring).clipped(block_), Square::measured);
      } else if (depths.high > limits_.wading_m.low) {
        squares_[index] = Square::measured;
      } else if (squares_[index] == Square::open) {
        squares_[index] = own;
      }
    }
    for (const std::size_t index : sunk) squares_[index] = Square::sunk;
  }

  void add_faces() {
    for (std::size_t index = 0; index < block_.count(); ++index) {
      if (squares_[index] != Square::measured) continue;
      const Cell square = block_[index];
      if (add_triangles(ground_, square, scene_.scene.ground) < 2)
        scene_.scene.chasms->push_back(
            {flatten(corner(ground_, square, 0, 0)), flatten(corner(ground_, square, 1, 1))});
      if (water_depths_of(scene_, square).high > limits_.wading_m.low)
        add_triangles(*scene_.water, square, scene_.scene.waters);
    }
  }

  std::vector<NavPolygon> drape(const Rect& tile) {
    const CellBlock inside = squares_in(tile);
    const auto end_after = [](std::int64_t at, std::int64_t first, std::int64_t count, std::int64_t last) {
      for (const std::int64_t line : {first, first + count}) last = line > at ? std::min(last, line) : last;
      return std::min(last, at + longest_drape);
    };
    std::vector<NavPolygon> polys;
    for (std::size_t index = 0; index < block_.count(); ++index) {
      if (squares_[index] == Square::steep) drape_gentle_half(block_[index], polys);
      if (squares_[index] != Square::open) continue;
      const Cell first = block_[index];
      const Cell end{end_after(first.column, inside.first.column, inside.columns, block_.first.column + block_.columns),
                     end_after(first.row, inside.first.row, inside.rows, block_.first.row + block_.rows)};
      CellBlock rect{first, 1, 1};
      for (bool has_grown = true; has_grown;) {
        const Cell past{first.column + rect.columns, first.row + rect.rows};
        const bool widens = past.column < end.column && is_open({{past.column, first.row}, 1, rect.rows});
        rect.columns += widens ? 1 : 0;
        const bool deepens = past.row < end.row && is_open({{first.column, past.row}, rect.columns, 1});
        rect.rows += deepens ? 1 : 0;
        has_grown = widens || deepens;
      }
      set(rect, Square::draped);
      Polygon polygon{corner(ground_, first, 0, 0), corner(ground_, first, 0, rect.rows),
                      corner(ground_, first, rect.columns, rect.rows), corner(ground_, first, rect.columns, 0)};
      const Plane floor{upward, middle_of(polygon).y};
      polys.push_back({.polygon = std::move(polygon), .floor = floor, .is_draped = true});
    }
    return polys;
  }

 private:
  static Vec3 corner(const Heightfield& field, const Cell& square, std::int64_t right, std::int64_t down) {
    return field.sample(static_cast<int>(square.column + right), static_cast<int>(square.row + down));
  }

  /// How many are no hole.
  static int add_triangles(const Heightfield& field, const Cell& square, std::vector<Face>& faces) {
    const Vec3 right = corner(field, square, 1, 0);
    const Vec3 down = corner(field, square, 0, 1);
    int count = 0;
    for (const auto& [a, b, c] :
         {std::array{corner(field, square, 0, 0), down, right}, std::array{right, down, corner(field, square, 1, 1)}}) {
      if (std::isnan(a.y + b.y + c.y)) continue;
      faces.push_back({Plane::through(a, glm::normalize(glm::cross(b - a, c - a))), {a, b, c}});
      ++count;
    }
    return count;
  }

  /// Those that it overlaps by more than rounding.
  [[nodiscard]] CellBlock squares_in(const Rect& rect) const {
    const Vec2 origin = ground_.bounds().min;
    const Rect in_squares{(rect.min - origin) * ground_.samples_per_m(), (rect.max - origin) * ground_.samples_per_m()};
    return CellBlock::covering(in_squares.grown(-1e-5), 1).clipped(block_);
  }

  void set(const CellBlock& block, Square state) {
    for (std::int64_t row = block.first.row; row < block.first.row + block.rows; ++row)
      std::fill_n(&squares_[block_.index_of({block.first.column, row})], block.columns, state);
  }

  [[nodiscard]] bool is_open(const CellBlock& block) const {
    for (std::int64_t row = block.first.row; row < block.first.row + block.rows; ++row) {
      const Square* first = &squares_[block_.index_of({block.first.column, row})];
      if (std::count(first, first + block.columns, Square::open) < block.columns) return false;
    }
    return true;
  }

  /// By its slope alone.
  [[nodiscard]] Square kind_of(const Cell& square) const {
    const glm::ivec2 inner = glm::max(ground_.samples() - 3, 0);
    if (!is_coarse_ && !CellBlock{{1, 1}, inner.x, inner.y}.contains(square)) return Square::measured;
    Square kind = Square::open;
    for (const double squared : squared_gradients_of(ground_, square)) {
      if (squared <= limits_.squared_gradient) continue;
      if (!is_coarse_ || !is_plain_slope(std::sqrt(squared))) return Square::measured;
      kind = Square::steep;
    }
    return kind;
  }

  /// Whether a steep triangle is too tall to step over, and leaves ample room on a gentle one between two such.
  [[nodiscard]] bool is_plain_slope(double gradient) const {
    const double across_m = 0.7 / glm::max(ground_.samples_per_m().x, ground_.samples_per_m().y);
    const double margin_m = std::max(limits_.reach_m - limits_.step_m.low / gradient, 0.0);
    return gradient * across_m > 1.1 * limits_.step_m.high && across_m > limits_.radius_m &&
           2 * margin_m + 0.2 * limits_.radius_m < across_m;
  }

  void drape_gentle_half(const Cell& square, std::vector<NavPolygon>& polys) const {
    std::vector<Face> halves;
    add_triangles(ground_, square, halves);
    const std::array<double, 2> squared = squared_gradients_of(ground_, square);
    for (const std::size_t half : {0, 1}) {
      if (squared[half] <= limits_.squared_gradient)
        polys.push_back({.polygon = std::move(halves[half].polygon), .floor = halves[half].plane, .is_draped = true});
    }
  }

  /// All that a body on it can touch.
  [[nodiscard]] Box air_over(const Cell& square) const {
    const std::array corners{corner(ground_, square, 0, 0), corner(ground_, square, 1, 0),
                             corner(ground_, square, 0, 1), corner(ground_, square, 1, 1)};
    return stretched(widened(bounds_of(corners), limits_.reach_m), 0, limits_.height_m);
  }

  TileScene& scene_;
  const Heightfield& ground_;
  const Limits& limits_;
  bool is_coarse_;
  CellBlock block_;
  std::vector<Square> squares_;
};

std::vector<Rect> parts_outside(const Rect& region, const Rect& ground) {
  const Rect inside = region.clipped(ground);
  if (inside.empty()) return {region};
  std::vector<Rect> parts{{region.min, {inside.min.x, region.max.y}},
                          {{inside.max.x, region.min.y}, region.max},
                          {{inside.min.x, region.min.y}, {inside.max.x, inside.min.y}},
                          {{inside.min.x, inside.max.y}, {inside.max.x, region.max.y}}};
  std::erase_if(parts, [](const Rect& part) { return part.empty(); });
  return parts;
}

}  // namespace

bool can_drape(const Heightfield& ground) {
  return glm::all(glm::greaterThanEqual(ground.samples_per_m(), Vec2(0.125)));
}

std::array<double, 2> squared_gradients_of(const Heightfield& ground, const Cell& square) {
  const auto [first, right, down, last] = heights_of(ground, square);
  return {length_squared(Vec2(right - first, down - first) * ground.samples_per_m()),
          length_squared(Vec2(last - down, last - right) * ground.samples_per_m())};
}

Range water_depths_of(const TileScene& scene, const Cell& square) {
  if (!scene.water) return {0, 0};
  const std::array<double, 4> levels = heights_of(*scene.water, square);
  const std::array<double, 4> beds = heights_of(*scene.ground, square);
  Range depths{infinity, 0};
  for (std::size_t at = 0; at < 4; ++at) {
    const double depth = levels[at] > beds[at] ? levels[at] - beds[at] : 0;
    depths = {std::min(depths.low, depth), std::max(depths.high, depth)};
  }
  return depths;
}

std::vector<NavPolygon> cover_ground(TileScene& scene, const Rect& region, const Rect& tile,
                                     std::span<const AgentProfile> agents, std::span<const Rect> busy,
                                     const Hazards& hazards, bool is_coarse) {
  if (!scene.ground) return {};
  const Limits limits(agents);
  const std::vector<Rect> standing = plans_of(scene.scene);
  scene.scene.chasms = parts_outside(region.grown(1), scene.ground->bounds());
  Cover cover(scene, region, limits, is_coarse);
  cover.judge(hazards);
  if (agents.empty() || !can_drape(*scene.ground)) cover.measure(region);
  for (const Rect& rect : standing) cover.measure(rect);
  for (const Rect& rect : busy) cover.measure(rect);
  cover.add_faces();
  return cover.drape(tile);
}

}  // namespace underfoot
