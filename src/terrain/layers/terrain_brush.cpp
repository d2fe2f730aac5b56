#include "terrain/layers/terrain_brush.hpp"

#include <numeric>

#include "base/noise.hpp"
#include "terrain/layers/kinds.hpp"
#include "terrain/layers/layer_stack.hpp"

namespace underfoot {
namespace {

using Tool = TerrainBrush::Tool;

/// A dab of full strength raises the ground by this share of the brush's size.
constexpr double rise_share = 0.04;

/// The mean of each value and those within `reach` cells along its row, with rows and columns exchanged.
Grid<double> blurred_and_turned(const Grid<double>& values, int reach) {
  Grid<double> turned(values.rows, values.columns);
  std::vector<double> sums(values.columns + 1);
  for (int line = 0; line < values.rows; ++line) {
    std::partial_sum(&values.at(0, line), &values.at(0, line) + values.columns, sums.begin() + 1);
    for (int place = 0; place < values.columns; ++place) {
      const int own = std::min({reach, place, values.columns - 1 - place});
      turned.at(line, place) = (sums[place + own + 1] - sums[place - own]) / (2 * own + 1);
    }
  }
  return turned;
}

Grid<double> blurred(const Grid<double>& values, int reach) {
  return blurred_and_turned(blurred_and_turned(values, reach), reach);
}

/// Rain runs down from each cell to its lowest neighbour, and cuts by the square root of what has gathered.
Grid<double> eroded(const Grid<double>& heights) {
  std::vector<int> order(heights.values.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, std::greater(), [&](int cell) { return heights.values[cell]; });
  std::vector<double> flows(order.size(), 1);
  Grid<double> cut = heights;
  for (const int cell : order) {
    const glm::ivec2 at(cell % heights.columns, cell / heights.columns);
    if (at.x == 0 || at.y == 0 || at.x + 1 == heights.columns || at.y + 1 == heights.rows) continue;
    int lowest = cell;
    double fall = 0;
    for (int way = 0; way < 9; ++way) {
      const int other = cell + (way / 3 - 1) * heights.columns + way % 3 - 1;
      const double own = (heights.values[cell] - heights.values[other]) * (way % 2 == 0 ? 0.7071 : 1);
      if (own > fall) std::tie(lowest, fall) = std::pair(other, own);
    }
    if (lowest != cell) flows[lowest] += flows[cell];
    cut.values[cell] -= fall * std::min(0.12 * (std::sqrt(flows[cell]) - 1), 0.9);
  }
  // Some of each bank slips, or the gullies would be one cell wide.
  const Grid<double> slipped = blurred(cut, 1);
  for (std::size_t cell = 0; cell < cut.values.size(); ++cell)
    cut.values[cell] += 0.2 * (slipped.values[cell] - cut.values[cell]);
  return cut;
}

class Dab {
 public:
  Dab(const Layer& layer, const TerrainBrush& brush, const Vec2& at)
      : brush_(brush), space_(layer), strokes_(*layer.strokes) {
    const Vec2 reach = brush.size_m / 2 / strokes_.spacing_m * (brush.picture ? std::numbers::sqrt2 : 1);
    const Vec2 middle = cell_position(strokes_, space_, at);
    blur_cells_ = static_cast<int>(std::clamp(std::min(reach.x, reach.y) / 6, 1.0, 16.0));
    cells_ = CellBlock::covering({middle - reach, middle + reach}, 1).grown(blur_cells_);
    const LayerSpace own(Layer{.at = at, .yaw_deg = brush.yaw_deg});
    for (std::size_t index = 0; index < cells_.count(); ++index) {
      const Vec2 unit = own.into(point_of(index)) / (brush.size_m / 2);
      const double out = brush.picture ? std::max(std::abs(unit.x), std::abs(unit.y)) : glm::length(unit);
      weights_.push_back(brush.strength * share_of_ground(1 - out, brush.falloff) *
                         (brush.picture ? std::clamp(picture_value(*brush.picture, unit), 0.0, 1.0) : 1));
    }
  }

  Strokes sculpt(Underlay& beneath) && {
    Grid<std::int32_t> values = strokes_.heights_mm.read(cells_);
    Grid<double> heights(values.columns, values.rows);
    const bool needs_ground = brush_.tool != Tool::raise && brush_.tool != Tool::lower && brush_.tool != Tool::noise;
    for (std::size_t index = 0; index < cells_.count() && needs_ground; ++index) {
      const double ground_m = beneath.at(point_of(index)).height_m;
      // A hole counts as the ground before it.
      heights.values[index] = std::isnan(ground_m) ? heights.values[index - std::min<std::size_t>(index, 1)]
                                                   : ground_m + values.values[index] / 1000.0;
    }
    const Grid<double> wanted = wanted_for(heights);
    for (std::size_t index = 0; index < cells_.count(); ++index) {
      const double rise_mm =
          std::clamp((wanted.values[index] - heights.values[index]) * weights_[index] * 1000, -1e8, 1e8);
      values.values[index] += static_cast<std::int32_t>(floor_to_int(rise_mm + 0.5));
    }
    strokes_.heights_mm.write(cells_.first, values);
    return std::move(strokes_);
  }

  Strokes paint() && {
    const std::string target = lower_case(brush_.target);
    const bool erases = brush_.tool == Tool::erase;
    if (brush_.tool == Tool::biome) strokes_.biomes[target];
    if (brush_.tool == Tool::density) strokes_.covers[target], strokes_.densities[target];
    if (erases) move_towards(strokes_.heights_mm, 0);
    const auto is_meant = [&](const std::string& name) { return name == target || (erases && target.empty()); };
    for (auto& [name, grid] : strokes_.biomes) {
      if (brush_.tool == Tool::biome || (erases && is_meant(name)))
        move_towards(grid, !erases && name == target ? 1 : 0);
    }
    for (auto& [name, grid] : strokes_.covers) {
      if (brush_.tool == Tool::biome || !is_meant(name)) continue;
      move_towards(grid, erases ? 0 : 1);
      move_towards(strokes_.densities[name], erases ? 0 : brush_.density);
    }
    for (auto* grids : {&strokes_.biomes, &strokes_.covers, &strokes_.densities})
      std::erase_if(*grids, [](const auto& entry) { return entry.second.tiles().empty(); });
    return std::move(strokes_);
  }

 private:
  [[nodiscard]] Vec2 point_of(std::size_t index) const {
    return space_.out_of(strokes_.origin_m + Vec2(cells_[index].column, cells_[index].row) * strokes_.spacing_m);
  }

  [[nodiscard]] Grid<double> wanted_for(const Grid<double>& heights) const {
    if (brush_.tool == Tool::smooth) return blurred(heights, blur_cells_);
    if (brush_.tool == Tool::erode) return eroded(heights);
    Grid<double> wanted = heights;
    const double rise_m = rise_share * brush_.size_m;
    const Vec2 ramp = brush_.tool == Tool::slope ? flatten(brush_.to - brush_.from) : Vec2(0);
    for (std::size_t index = 0; index < cells_.count(); ++index) {
      double& height = wanted.values[index];
      if (brush_.tool == Tool::raise || brush_.tool == Tool::lower) {
        height += brush_.tool == Tool::raise ? rise_m : -rise_m;
      } else if (brush_.tool == Tool::noise) {
        height += 3 * rise_m * (noise(0, point_of(index) / (brush_.size_m / 4), 3) - 0.5);
      } else {
        const double share =
            glm::dot(point_of(index) - flatten(brush_.from), ramp) / std::max(length_squared(ramp), 1e-9);
        height = Range{brush_.from.y, brush_.to.y}.at(std::clamp(share, 0.0, 1.0));
      }
    }
    return wanted;
  }

  void move_towards(StrokeGrid& grid, double share) const {
    Grid<std::int32_t> values = grid.read(cells_);
    for (std::size_t index = 0; index < cells_.count(); ++index) {
      // Rounding away from where it is lets enough dabs get all the way.
      const double step = (std::floor(share * Strokes::full + 0.5) - values.values[index]) * weights_[index];
      values.values[index] += static_cast<std::int32_t>(step > 0 ? std::ceil(step - 0.05) : std::floor(step + 0.05));
    }
    grid.write(cells_.first, values);
  }

  const TerrainBrush& brush_;
  LayerSpace space_;
  Strokes strokes_;
  int blur_cells_ = 1;
  CellBlock cells_;
  std::vector<double> weights_;
};

void validate(const Layer& layer, const TerrainBrush& brush, const Vec2& at) {
  const Vec2& spacing_m = layer.strokes->spacing_m;
  require_in_world("at", at);
  require_within("size_m", brush.size_m, {0.01, brush_limit_cells * std::min(spacing_m.x, spacing_m.y)});
  for (const double share : {brush.strength, brush.falloff, brush.density}) require_within("brush", share, {0, 1});
  for (const Vec3& end : {brush.from, brush.to}) require_within("brush", glm::length(end), {0, 2 * world_limit_m});
  require_within("yaw_deg", brush.yaw_deg, {-1e9, 1e9});
  const bool paints = brush.tool == Tool::biome || brush.tool == Tool::density;
  if (brush.tool != Tool::erase && paints != (layer.kind == Layer::Kind::paint))
    throw Error("", paints ? "this tool needs a paint layer" : "this tool needs a sculpt layer", "choose one");
  if (paints && brush.target.empty()) throw Error("target", "there is nothing to paint", "choose a biome or a class");
}

}  // namespace

Strokes strokes_for(const Ground& ground) {
  if (!ground.heightfield() || ground.is_flat()) return {};
  return {ground.heightfield()->bounds().min, 1.0 / ground.heightfield()->samples_per_m()};
}

Strokes dab(const Layer& layer, const Ground& ground, const TerrainBrush& brush, const Vec2& at) {
  validate(layer, brush, at);
  Strokes strokes;
  if (brush.tool >= Tool::biome) {
    strokes = Dab(layer, brush, at).paint();
  } else {
    if (!ground.layers()) throw Error("name", "the layer is turned off", "turn it on to sculpt it");
    const auto beneath = ground.layers()->laid_before(ground.layers()->index_of(layer.name));
    Underlay underlay(ground.unshaped(), beneath);
    strokes = Dab(layer, brush, at).sculpt(underlay);
  }
  require_at_most("", static_cast<double>(strokes.tile_count()), strokes_limit_tiles, "tiles of strokes",
                  "begin another layer");
  return strokes;
}

}  // namespace underfoot
