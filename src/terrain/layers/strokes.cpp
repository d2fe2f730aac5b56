#include "terrain/layers/strokes.hpp"

#include <algorithm>

#include "base/fingerprint.hpp"

namespace underfoot {
namespace {

const StrokeGrid::Tile zeros{};

/// In the tile's own cells.
Rect where_they_differ(const StrokeGrid::Tile& a, const StrokeGrid::Tile& b) {
  Rect bounds;
  for (int index = 0; index < std::ssize(a); ++index) {
    if (a[index] != b[index]) bounds.include(Vec2(index % StrokeGrid::side, index / StrokeGrid::side));
  }
  return bounds;
}

}  // namespace

double StrokeGrid::Reader::between(const Vec2& point) {
  // A sample of the ground that the strokes were made on is on a cell, but for rounding.
  const Cell cell = Cell::holding(point + 1e-6, 1);
  const Vec2 within = point - Vec2(cell.column, cell.row);
  const auto along = [&](std::int64_t row) -> double {
    const std::int32_t left = at({cell.column, row});
    return within.x < 1e-6 ? left : left + within.x * (at({cell.column + 1, row}) - left);
  };
  const double near = along(cell.row);
  return within.y < 1e-6 ? near : near + within.y * (along(cell.row + 1) - near);
}

const StrokeGrid::Tile* StrokeGrid::find(const Cell& tile) const {
  const auto found = std::ranges::lower_bound(tiles_, tile, {}, &Entry::first);
  return found != tiles_.end() && found->first == tile ? found->second.get() : nullptr;
}

Grid<std::int32_t> StrokeGrid::read(const CellBlock& block) const {
  Grid<std::int32_t> values(static_cast<int>(block.columns), static_cast<int>(block.rows));
  Reader reader(*this);
  for (std::size_t index = 0; index < block.count(); ++index) values.values[index] = reader.at(block[index]);
  return values;
}

void StrokeGrid::write(const Cell& first, const Grid<std::int32_t>& values) {
  const CellBlock block{first, values.columns, values.rows};
  const Vec2 low(first.column, first.row);
  const CellBlock tiles = CellBlock::covering({low + 0.25, low + Vec2(values.columns, values.rows) - 0.25}, side);
  for (std::size_t number = 0; number < tiles.count(); ++number) {
    const Cell place = tiles[number];
    const auto found = std::ranges::lower_bound(tiles_, place, {}, &Entry::first);
    const bool is_there = found != tiles_.end() && found->first == place;
    const Tile& before = is_there ? *found->second : zeros;
    Tile tile = before;
    const CellBlock own{{place.column * side, place.row * side}, side, side};
    const CellBlock both = own.clipped(block);
    for (std::size_t index = 0; index < both.count(); ++index)
      tile[own.index_of(both[index])] =
          std::clamp(values.values[block.index_of(both[index])], -value_limit, value_limit);
    if (tile == before) continue;
    if (tile == zeros) {
      tiles_.erase(found);
    } else {
      (is_there ? found : tiles_.emplace(found, place, nullptr))->second = std::make_shared<const Tile>(tile);
    }
  }
}

std::vector<Rect> StrokeGrid::differences(const StrokeGrid& other) const {
  // One for each square of 8 by 8 tiles.
  std::map<Cell, Rect> groups;
  const auto note = [&](const Cell& tile, const Rect& within) {
    const Vec2 corner = Vec2(tile.column, tile.row) * static_cast<double>(side);
    if (within.min.x <= within.max.x)
      groups[{tile.column >> 3, tile.row >> 3}].include(Rect{corner + within.min, corner + within.max});
  };
  const Rect whole{Vec2(0), Vec2(side - 1)};
  const bool are_both_used = !tiles_.empty() && !other.tiles_.empty();
  auto theirs = other.tiles_.begin();
  for (auto ours = tiles_.begin(); ours != tiles_.end() || theirs != other.tiles_.end();) {
    const bool takes_ours = ours != tiles_.end() && (theirs == other.tiles_.end() || ours->first <= theirs->first);
    const bool takes_theirs = theirs != other.tiles_.end() && (ours == tiles_.end() || theirs->first <= ours->first);
    const Cell tile = takes_ours ? ours->first : theirs->first;
    const Tile& a = takes_ours ? *(ours++)->second : zeros;
    const Tile& b = takes_theirs ? *(theirs++)->second : zeros;
    if (&a != &b) note(tile, are_both_used ? where_they_differ(a, b) : whole);
  }
  std::vector<Rect> regions;
  regions.reserve(groups.size());
  for (const auto& [cell, bounds] : groups) regions.push_back(bounds);
  return regions;
}

std::size_t Strokes::tile_count() const {
  std::size_t count = heights_mm.tiles().size();
  for (const auto* grids : {&biomes, &covers, &densities}) {
    for (const auto& [name, grid] : *grids) count += grid.tiles().size();
  }
  return count;
}

std::uint64_t Strokes::fingerprint() const {
  Fingerprint print;
  print.add(origin_m.x, origin_m.y, spacing_m.x, spacing_m.y);
  const auto add = [&](const std::string& name, const StrokeGrid& grid) {
    for (const auto& [cell, tile] : grid.tiles()) {
      print.add(name, static_cast<double>(cell.column), static_cast<double>(cell.row));
      for (const std::int32_t value : *tile) print.add(value);
    }
  };
  add("", heights_mm);
  for (const auto* grids : {&biomes, &covers, &densities}) {
    print.add("next");
    for (const auto& [name, grid] : *grids) add(name, grid);
  }
  return print.value();
}

}  // namespace underfoot
