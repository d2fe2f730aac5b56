#include <map>

#include "terrain/drainage.hpp"
#include "terrain/relief.hpp"
#include "terrain/waters.hpp"
#include "underfoot/base/cells.hpp"

namespace underfoot {
namespace {

/// In hills. Each square of this side has at most one basin.
constexpr double district = 1.4;

struct Site {
  double merit = 0;
  Vec2 at{0};
  double height = 0;
};

/// From the sea or the map's edge.
Grid<float> distances_inland(const Relief& relief) {
  Grid<float> levels = relief.heights;
  for (int row = 1; row + 1 < levels.rows; ++row) {
    for (int column = 1; column + 1 < levels.columns; ++column) {
      if (levels.at(column, row) > -0.002) levels.at(column, row) = std::numeric_limits<float>::quiet_NaN();
    }
  }
  return distances_to_water(levels, relief.cell());
}

/// The best valley floor of each district: one with a fair catchment, far up from the sea and from the district's edge.
std::map<Cell, Site> find_sites(const Relief& relief, const Grid<float>& inland, std::uint64_t seed) {
  const Drainage drainage = drain(relief.heights, seed);
  const Flow flow = accumulate_flow(drainage.receivers);
  const Vec2 cell_size = relief.cell();
  std::map<Cell, Site> sites;
  for (std::uint32_t cell = 0; cell < flow.catchments.size(); ++cell) {
    const double height = relief.heights.values[cell];
    const double catchment = flow.catchments[cell] * cell_size.x * cell_size.y;
    if (catchment < 0.04 || inland.values[cell] < 0.35) continue;
    const Vec2 at = Vec2(cell % relief.heights.columns, cell / relief.heights.columns) * cell_size;
    const Cell own = Cell::holding(at, district);
    const double merit = std::min(catchment, 0.5) * std::min<double>(inland.values[cell], 0.8) *
                         std::min(height, 0.06) * (1.1 - relief.highness.values[cell]) *
                         (1.1 - glm::length(at - own.bounds(district).centre()));
    Site& best = sites[own];
    if (merit > best.merit) best = {merit, at, height};
  }
  return sites;
}

void dig(Relief& relief, const Grid<float>& inland, const Site& site, std::uint64_t random) {
  const double radius = Range{0.42, 0.62}.at(unit(hash(random, 0)));
  const double depth = radius * Range{0.28, 0.38}.at(unit(hash(random, 1)));
  const CellBlock cells =
      CellBlock::covering(Rect{(site.at - 2 * radius) / relief.cell(), (site.at + 2 * radius) / relief.cell()}, 1)
          .clipped({{}, relief.heights.columns, relief.heights.rows});
  for (std::size_t index = 0; index < cells.count(); ++index) {
    const glm::ivec2 cell(cells[index].column, cells[index].row);
    const Vec2 point = relief.point(cell.x, cell.y);
    const double stretch = std::clamp(
        1 + 1.3 * swell(hash(random, 2), point * 2.4, 2) + 0.6 * swell(hash(random, 3), point * 6.0, 3), 0.5, 2.0);
    float& height = relief.heights.at(cell.x, cell.y);
    // A neck of land is left to hold it.
    const double share =
        ease(radius, 0, glm::length(point - site.at) * stretch) * ease(0.06, 0.4, inland.at(cell.x, cell.y));
    height -= static_cast<float>(share * (depth + 0.55 * std::max(height - site.height, 0.0)));
  }
}

}  // namespace

void dig_basins(Relief& relief, double plenty, std::uint64_t seed) {
  const Grid<float> inland = distances_inland(relief);
  std::vector<Site> sites;
  for (const auto& [place, site] : find_sites(relief, inland, seed)) {
    if (site.merit > 0) sites.push_back(site);
  }
  std::ranges::stable_sort(sites, std::greater(), &Site::merit);
  const auto count = static_cast<std::size_t>(std::ceil(0.8 * plenty * static_cast<double>(sites.size())));
  for (std::size_t index = 0; index < count; ++index) dig(relief, inland, sites[index], hash(seed, index));
}

}  // namespace underfoot
