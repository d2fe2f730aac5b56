// A tile's line is its column, its row, a checksum and its values. Each value is stored as its difference from the
// plane through the three before it, in base-64 digits of five bits and a flag for more. A difference of 0 is followed
// by the number of further zeros.
#include "formats/strokes_file.hpp"

#include <fmt/core.h>

#include <charconv>

#include "base/hash.hpp"
#include "formats/json_write.hpp"
#include "formats/schemas.hpp"
#include "underfoot/base/names.hpp"

namespace underfoot {
namespace {

using Tile = StrokeGrid::Tile;

constexpr std::string_view digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
constexpr int side = StrokeGrid::side;
constexpr const char* restore = "restore the file from version control or a backup";

constexpr std::array<std::pair<const char*, std::map<std::string, StrokeGrid> Strokes::*>, 3> painted_grids{
    {{"biomes", &Strokes::biomes}, {"covers", &Strokes::covers}, {"densities", &Strokes::densities}}};

std::int64_t expected_at(const Tile& tile, int index) {
  const std::int64_t left = index % side > 0 ? tile[index - 1] : 0;
  const std::int64_t above = index >= side ? tile[index - side] : 0;
  return left + above - (index % side > 0 && index >= side ? tile[index - side - 1] : 0);
}

std::string start_of(const Cell& cell, std::string_view values) {
  return fmt::format("{} {} {:08x} ", cell.column, cell.row, hash_text(hash(0, cell.column, cell.row), values) >> 32U);
}

std::string line_of(const Cell& cell, const Tile& tile) {
  std::string values;
  const auto add = [&](std::uint64_t number) {
    for (; number >= 32; number >>= 5U) values += digits[32 + number % 32];
    values += digits[number];
  };
  for (int index = 0; index < std::ssize(tile);) {
    const std::int64_t off = tile[index] - expected_at(tile, index);
    add(off >= 0 ? 2 * off : -2 * off - 1);
    const int next = ++index;
    while (off == 0 && index < std::ssize(tile) && tile[index] == expected_at(tile, index)) ++index;
    if (off == 0) add(index - next);
  }
  return start_of(cell, values) + values;
}

/// Nothing if they are not those of a whole tile.
std::optional<Tile> tile_of(std::string_view values) {
  const auto take = [&]() -> std::int64_t {
    std::int64_t number = 0;
    for (int shift = 0; shift < 40 && !values.empty(); shift += 5) {
      const std::size_t digit = digits.find(values.front());
      values.remove_prefix(1);
      if (digit == std::string_view::npos) break;
      number += static_cast<std::int64_t>(digit % 32) << shift;
      if (digit < 32) return number;
    }
    return -1;
  };
  Tile tile{};
  for (int index = 0; index < std::ssize(tile);) {
    const std::int64_t number = take();
    const std::int64_t more = number == 0 ? take() : 0;
    if (number < 0 || more < 0 || index + more >= std::ssize(tile)) return std::nullopt;
    for (const std::int64_t last = index + more; index <= last; ++index) {
      const std::int64_t value = expected_at(tile, index) + (number % 2 == 0 ? number / 2 : -(number + 1) / 2);
      if (std::abs(value) > StrokeGrid::value_limit) return std::nullopt;
      tile[index] = static_cast<std::int32_t>(value);
    }
  }
  return values.empty() ? std::optional(tile) : std::nullopt;
}

StrokeGrid::Entry read_tile(const JsonValue& value) {
  const auto line = value.as<std::string>();
  Cell cell;
  const char* end = line.data() + line.size();
  const char* after = std::from_chars(line.data(), end, cell.column).ptr;
  std::from_chars(after + (after < end ? 1 : 0), end, cell.row);
  const std::string_view values = std::string_view(line).substr(line.rfind(' ') + 1);
  const auto is_near = [](std::int64_t place) {
    return place > -StrokeGrid::tile_limit && place < StrokeGrid::tile_limit;
  };
  const bool is_sound = is_near(cell.column) && is_near(cell.row) && start_of(cell, values).append(values) == line;
  const std::optional<Tile> tile = is_sound ? tile_of(values) : std::nullopt;
  if (!tile) throw Error(value.place(), "this tile of strokes is damaged", restore);
  return {cell, std::make_shared<const Tile>(*tile)};
}

StrokeGrid read_grid(const JsonValue& value, std::size_t& count) {
  const std::vector<JsonValue> lines = value.items();
  require_at_most(value.place(), static_cast<double>(count += lines.size()), strokes_limit_tiles, "tiles of strokes");
  std::vector<StrokeGrid::Entry> tiles;
  tiles.reserve(lines.size());
  for (const JsonValue& line : lines) tiles.push_back(read_tile(line));
  std::ranges::sort(tiles, {}, &StrokeGrid::Entry::first);
  if (const auto twin = std::ranges::adjacent_find(tiles, {}, &StrokeGrid::Entry::first); twin != tiles.end()) {
    throw Error(value.place(), fmt::format("two lines begin with {} {}", twin->first.column, twin->first.row),
                "after a merge, keep one of them");
  }
  std::erase_if(tiles, [](const StrokeGrid::Entry& entry) { return *entry.second == Tile{}; });
  return StrokeGrid(std::move(tiles));
}

Json json_of(const StrokeGrid& grid) {
  Json lines = Json::array();
  for (const auto& [cell, tile] : grid.tiles()) lines.push_back(line_of(cell, *tile));
  return lines;
}

Strokes strokes_in(const JsonValue& file, std::optional<Layer::Kind> kind) {
  JsonObject object(file);
  require_format_1(object);
  const bool is_paint =
      object.require("kind", "Which kind of layer it belongs to.").word("kind", {"sculpt", "paint"}) == 1;
  if (kind && is_paint != (kind == Layer::Kind::paint))
    throw Error("kind", is_paint ? "this is a paint layer's file" : "this is a sculpt layer's file", "choose another");
  Strokes strokes;
  object.require("origin_m", "Where the grid of samples begins.").read(strokes.origin_m);
  object.require("spacing_m", "The distance between samples.").read(strokes.spacing_m);
  require_in_world("origin_m", strokes.origin_m);
  for (int axis = 0; axis < 2; ++axis) require_within("spacing_m", strokes.spacing_m[axis], {1e-6, 1e6});
  std::size_t count = 0;
  if (!is_paint)
    strokes.heights_mm = read_grid(
        object.require("heights_mm",
                       "The sculpted tiles. Each is one line: its column, its row, a checksum and its packed values."),
        count);
  for (const auto& [key, grids] : painted_grids) {
    const std::optional<JsonValue> named =
        is_paint ? object.find(key, "By name, the tiles that are painted with it.") : std::nullopt;
    if (!named) continue;
    require_at_most(key, static_cast<double>(named->members().size()), 1024, "names");
    for (const auto& [name, lines] : named->members()) (strokes.*grids)[lower_case(name)] = read_grid(lines, count);
  }
  object.refuse_unknown_keys();
  return strokes;
}

}  // namespace

std::string write_strokes(const Strokes& strokes, Layer::Kind kind) {
  const bool is_paint = kind == Layer::Kind::paint;
  Json json{{"format", 1},
            {"kind", is_paint ? "paint" : "sculpt"},
            {"origin_m", underfoot::json_of(strokes.origin_m)},
            {"spacing_m", underfoot::json_of(strokes.spacing_m)}};
  if (!is_paint) json["heights_mm"] = json_of(strokes.heights_mm);
  for (const auto& [key, grids] : painted_grids) {
    for (const auto& [name, grid] : strokes.*grids) json[key][name] = json_of(grid);
  }
  return json.dump(1, ' ', false, Json::error_handler_t::replace) + "\n";
}

Strokes read_strokes(std::string_view text, Layer::Kind kind) {
  std::shared_ptr<const Json> document;
  try {
    document = parse_json(text);
  } catch (const Error& error) {
    throw Error(error.fault().place, "the file of strokes is damaged: " + error.fault().problem, restore);
  }
  return strokes_in(JsonValue(*document), kind);
}

std::string strokes_schema() {
  return schema_of("Brush strokes", [](const JsonValue& file) { strokes_in(file, {}); });
}

}  // namespace underfoot
