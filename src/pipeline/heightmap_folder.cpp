#include "pipeline/heightmap_folder.hpp"

#include <fmt/core.h>
#include <re2/re2.h>

#include <algorithm>
#include <cassert>
#include <list>
#include <map>
#include <mutex>

#include "underfoot/base/cells.hpp"
#include "underfoot/base/names.hpp"

namespace underfoot {
namespace {

/// A tile may lie across four pictures, so that many are always kept. Past that, this many samples.
constexpr std::size_t least_kept = 4;
constexpr std::size_t most_kept_samples = 12'000'000;

glm::ivec2 size_of(const Heightmap& picture) { return {picture.heights_m.columns, picture.heights_m.rows}; }

class Mosaic {
 public:
  Mosaic(GroundEntry entry, const std::string& folder, std::vector<std::string> names,
         std::shared_ptr<const FileReader> files)
      : entry_(std::move(entry)), files_(std::move(files)) {
    list_pictures(folder, std::move(names));
    const std::shared_ptr<const Heightmap> first = picture(paths_.begin()->first);
    like_ = {{}, first->spacing_m, first->is_survey};
    // The last column and the last row may be narrower than the rest.
    glm::ivec2 last_size(0);
    for (int axis = 0; axis < 2; ++axis) {
      const auto along = [axis](const auto& own) { return axis == 0 ? own.first.column : own.first.row; };
      size_[axis] = size_of(*picture(std::ranges::min_element(paths_, {}, along)->first))[axis];
      last_size[axis] = size_of(*picture(std::ranges::max_element(paths_, {}, along)->first))[axis];
    }
    step_ = size_ - (share_edges() ? 1 : 0);
    const Vec2 all = Vec2(last_) * Vec2(step_) + Vec2(last_size);
    require_at_most("", std::max(all.x, all.y), heightmap_folder_limit, "samples along a side", "use fewer tiles");
    if (glm::any(glm::lessThan(step_, glm::ivec2(1)))) throw Error("", "the tiles cover no area", "use larger ones");
    samples_ = all;
  }

  [[nodiscard]] const glm::ivec2& samples() const { return samples_; }
  [[nodiscard]] const Heightmap& like() const { return like_; }

  Grid<float> read(const Heightfield::TileId& id) {
    assert(id.lod == 0);
    const glm::ivec2 low = id.at * Heightfield::tile_squares;
    const glm::ivec2 size = Heightfield::tile_size(samples_, id);
    Grid<float> heights(size.x, size.y, std::nanf(""));
    // Where two pictures share an edge, the later has it.
    const glm::ivec2 first = glm::min(glm::max(low - (size_ - step_), 0) / step_, last_);
    const glm::ivec2 last = glm::min((low + size - 1) / step_, last_);
    const CellBlock block{{first.x, first.y}, last.x - first.x + 1, last.y - first.y + 1};
    for (std::size_t index = 0; index < block.count(); ++index) {
      const std::shared_ptr<const Heightmap> own = checked_picture(block[index]);
      if (!own) continue;
      const glm::ivec2 corner = glm::ivec2(block[index].column, block[index].row) * step_;
      const glm::ivec2 from = glm::max(low, corner);
      const glm::ivec2 end = glm::min(low + size, corner + size_of(*own));
      for (int row = from.y; row < end.y && from.x < end.x; ++row)
        std::copy_n(&own->heights_m.at(from.x - corner.x, row - corner.y), end.x - from.x,
                    &heights.at(from.x - low.x, row - low.y));
    }
    return heights;
  }

 private:
  void list_pictures(const std::string& folder, std::vector<std::string> names) {
    std::ranges::sort(names);
    std::erase_if(names, [](const std::string& name) { return !heightmap_tile_named(name); });
    if (names.empty())
      throw Error("", "the folder has no tiles of a heightmap",
                  "name each by its column and row, as in hills_x0_y0.png");
    glm::ivec2 least(std::numeric_limits<int>::max());
    for (const std::string& name : names) least = glm::min(least, heightmap_tile_named(name).value());
    for (const std::string& name : names) {
      const glm::ivec2 at = heightmap_tile_named(name).value() - least;
      last_ = glm::max(last_, at);
      const auto [known, is_new] = paths_.try_emplace({at.x, at.y}, path_in(folder, name));
      if (!is_new)
        throw Error("", fmt::format("{} and {} are the same tile", file_name_of(known->second), name),
                    "keep only the heights in this folder");
    }
  }

  /// Exporters differ in whether a picture repeats its neighbour's last samples. Level edges do not tell, and if there
  /// are only such, a side of 2ⁿ + 1 samples is the sign.
  bool share_edges() {
    constexpr int most_pairs = 16;
    int pairs = 0;
    for (const auto& [cell, path] : paths_) {
      for (const glm::ivec2& way : {glm::ivec2(1, 0), glm::ivec2(0, 1)}) {
        const Cell next{cell.column + way.x, cell.row + way.y};
        if (!paths_.contains(next) || ++pairs > most_pairs) continue;
        const std::shared_ptr<const Heightmap> own = checked_picture(cell);
        const std::shared_ptr<const Heightmap> other = checked_picture(next);
        const glm::ivec2 along(way.y, way.x);
        std::vector<std::array<float, 3>> rows;
        for (glm::ivec2 at(0); glm::all(glm::lessThan(at, glm::min(size_of(*own), size_of(*other)))); at += along) {
          const glm::ivec2 edge = at + way * (size_of(*own) - 1);
          const glm::ivec2 inner = glm::max(edge - way, 0);
          rows.push_back({own->heights_m.at(inner.x, inner.y), own->heights_m.at(edge.x, edge.y),
                          other->heights_m.at(at.x, at.y)});
        }
        const auto change = [&](std::size_t first) {
          double sum = 0;
          for (const auto& row : rows)
            sum += std::isnan(row[first] - row[first + 1]) ? 0 : std::abs(row[first] - row[first + 1]);
          return sum;
        };
        if (change(0) > 0) return change(1) < change(0) / 8;
      }
    }
    return size_.x % 2 == 1 && size_.y % 2 == 1;
  }

  std::shared_ptr<const Heightmap> checked_picture(const Cell& cell) {
    if (!paths_.contains(cell)) return nullptr;
    std::shared_ptr<const Heightmap> own = picture(cell);
    const glm::ivec2 size = size_of(*own);
    const auto fits = [&](int axis, std::int64_t index) {
      return index == last_[axis] ? size[axis] <= size_[axis] : size[axis] == size_[axis];
    };
    if (!fits(0, cell.column) || !fits(1, cell.row)) {
      throw Error(
          {paths_.at(cell), "",
           fmt::format("the tile has {} by {} samples, and others have {} by {}", size.x, size.y, size_.x, size_.y),
           "export them all at one size"});
    }
    if (own->is_survey != like_.is_survey)
      throw Error({paths_.at(cell), "", "the tile holds its heights in another way than the first does",
                   R"(give their "encoding")"});
    return own;
  }

  std::shared_ptr<const Heightmap> picture(const Cell& cell) {
    const std::scoped_lock lock(mutex_);
    if (const auto known = std::ranges::find(kept_, cell, &Kept::first); known != kept_.end()) {
      kept_.splice(kept_.begin(), kept_, known);
      return kept_.front().second;
    }
    const std::string& path = paths_.at(cell);
    // One tile may well be all sea, which says nothing of the folder.
    Warnings ignored;
    kept_.emplace_front(cell, std::make_shared<const Heightmap>(
                                  in_file(path, [&] { return load_heightmap(entry_, path, *files_, ignored); })));
    std::shared_ptr<const Heightmap> loaded = kept_.front().second;
    while (kept_.size() >
           std::max(least_kept, most_kept_samples / std::max<std::size_t>(loaded->heights_m.values.size(), 65'536)))
      kept_.pop_back();
    return loaded;
  }

  using Kept = std::pair<Cell, std::shared_ptr<const Heightmap>>;

  GroundEntry entry_;
  std::shared_ptr<const FileReader> files_;
  /// By column and row, from 0.
  std::map<Cell, std::string> paths_;
  glm::ivec2 last_{0};
  /// Of one picture, and from one picture's first sample to the next one's.
  glm::ivec2 size_{0};
  glm::ivec2 step_{0};
  glm::ivec2 samples_{0};
  /// The first picture, without its heights.
  Heightmap like_;
  std::mutex mutex_;
  /// The one that was read last comes first.
  std::list<Kept> kept_;
};

}  // namespace

std::optional<glm::ivec2> heightmap_tile_named(const std::string& name) {
  static const RE2 pattern(
      R"((?:[^.].*[^a-z]|[^a-z.])?([xy])_?(-?\d{1,6})[_\- ]?([xy])_?(-?\d{1,6})\.(?:png|exr|tiff?|asc|raw|r8|r16|r32))",
      RE2::Latin1);
  std::array<std::string, 2> axes;
  glm::ivec2 at(0);
  if (!RE2::FullMatch(lower_case(name), pattern, axes.data(), &at.x, &axes[1], &at.y) || axes[0] == axes[1])
    return std::nullopt;
  return axes[0] == "x" ? at : glm::ivec2(at.y, at.x);
}

Heightfield open_heightmap_folder(const GroundEntry& entry, const std::string& folder, std::vector<std::string> names,
                                  std::shared_ptr<const FileReader> files, Warnings& warnings) {
  const auto mosaic = std::make_shared<Mosaic>(entry, folder, std::move(names), std::move(files));
  return {mosaic->samples(), bounds_of(entry.image, mosaic->like(), mosaic->samples(), warnings),
          [mosaic](const Heightfield::TileId& id) { return std::make_shared<const Grid<float>>(mosaic->read(id)); }};
}

}  // namespace underfoot
