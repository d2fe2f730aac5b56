#include "terrain/channels.hpp"

#include "terrain/relief.hpp"
#include "underfoot/base/cells.hpp"

namespace underfoot {
namespace {

/// From the middle to the top of a bank, in half widths.
constexpr double bank_reach = 2.4;

double half_widths_to(const Station& station, const Vec2& point) {
  return glm::length(point - station.middle) * 2 / station.width_m;
}

/// For each sample on a bed or a bank, one more than the index of its station.
std::vector<std::uint32_t> nearest_stations(const Waters& waters, std::span<const Station> stations) {
  const Grid<float>& ground = waters.ground_m;
  std::vector<std::uint32_t> nearest(ground.values.size());
  Grid<float> squares(ground.columns, ground.rows, static_cast<float>(bank_reach * bank_reach));
  for (std::uint32_t index = 0; index < stations.size(); ++index) {
    const Station& station = stations[index];
    const Vec2 middle = (station.middle - waters.origin_m) / waters.spacing_m;
    const Vec2 scale = waters.spacing_m * 2.0 / station.width_m;
    const CellBlock cells = CellBlock::covering({middle - bank_reach / scale, middle + bank_reach / scale}, 1)
                                .clipped({{}, ground.columns, ground.rows});
    for (std::int64_t row = cells.first.row; row < cells.first.row + cells.rows; ++row) {
      for (std::int64_t column = cells.first.column; column < cells.first.column + cells.columns; ++column) {
        const auto square = static_cast<float>(length_squared((Vec2(column, row) - middle) * scale));
        const std::int64_t cell = row * ground.columns + column;
        if (square >= squares.values[cell]) continue;
        squares.values[cell] = square;
        nearest[cell] = index + 1;
      }
    }
  }
  return nearest;
}

}  // namespace

void carve_channels(Waters& waters, std::span<const Station> stations) {
  const std::vector<std::uint32_t> nearest = nearest_stations(waters, stations);
  for (std::uint32_t cell = 0; cell < nearest.size(); ++cell) {
    if (nearest[cell] == 0 || waters.bodies[cell] >= Waters::first_lake) continue;
    const Station& station = stations[nearest[cell] - 1];
    const double out = half_widths_to(station, waters.place_of(cell));
    float& ground = waters.ground_m.values[cell];
    const double shaped = out < 1 ? Range{station.bed_m, station.surface_m}.at(out * out)
                                  : Range{station.surface_m, ground}.at(1 - ease(bank_reach, 2 - bank_reach, out) * 2);
    ground = std::min(ground, std::max(static_cast<float>(shaped), waters.rim_m(cell)));
    if (out < 1 && ground < station.surface_m && waters.bodies[cell] == Waters::dry) {
      waters.levels_m.values[cell] = station.surface_m;
    }
  }
  // A lower reach may have come near enough to dig into a higher one.
  for (const Station& station : stations) {
    waters.ground_m.values[station.cell] = station.bed_m;
    waters.levels_m.values[station.cell] = station.surface_m;
  }
}

}  // namespace underfoot
