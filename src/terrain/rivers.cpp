#include <unordered_map>

#include "terrain/channels.hpp"
#include "underfoot/base/cells.hpp"

namespace underfoot {
namespace {

constexpr std::uint32_t none = ~0U;
/// A river is at least this deep, even on a lake's rim, which is never cut.
constexpr float least_depth_m = 0.1F;
/// How many stations each way the middle of a channel is averaged over.
constexpr std::ptrdiff_t smoothing = 3;

/// The furthest that a bed goes on into the sea, in widths.
constexpr double mouth_widths = 6;

/// How a station is tied to the others.
struct Ties {
  std::uint32_t next = none;
  /// Of those that flow into it, the one with the largest catchment.
  std::uint32_t main_source = none;
  int sources = 0;
  /// The lake or sea that it flows out of.
  std::uint32_t from_body = Waters::dry;
};

/// Every dry sample with catchment enough, and the first of the sea after them, upstream first.
class Network {
 public:
  Network(const Waters& waters, const WaterSettings& settings) : waters_(waters), settings_(settings) {
    const Flow flow = accumulate_flow(waters.drainage.receivers);
    const double cell_m2 = waters.spacing_m.x * waters.spacing_m.y;
    const auto all_cells = static_cast<double>(flow.catchments.size());
    const double least =
        std::max(settings.river_catchment_m2 ? *settings.river_catchment_m2 / cell_m2 : all_cells / 150, 16.0);
    for (const std::uint32_t cell : flow.upstream_first) {
      if (flow.catchments[cell] < least) continue;
      const std::uint32_t next = waters.drainage.receivers[cell];
      if (waters.bodies[cell] != Waters::dry) {
        if (waters.bodies[next] == Waters::dry) outlets_[next] = waters.bodies[cell];
        continue;
      }
      add(cell, flow.catchments[cell] / least);
    }
    for (std::uint32_t index = 0; index < stations_.size(); ++index) tie(index, flow, least);
    for (std::uint32_t index = 0; index < stations_.size(); ++index) {
      if (ties_[index].sources == 0) trace(index);
    }
  }

  std::vector<River> carve(Waters& waters) {
    for (const std::vector<std::uint32_t>& course : courses_) lay_out(course);
    grade();
    std::vector<Station> used;
    for (std::uint32_t index = 0; index < stations_.size(); ++index) {
      if (is_used_[index]) used.push_back(stations_[index]);
    }
    for (const std::vector<std::uint32_t>& course : courses_) add_mouth(course, used);
    carve_channels(waters, used);
    std::vector<River> rivers;
    rivers.reserve(courses_.size());
    for (const std::vector<std::uint32_t>& course : courses_) rivers.push_back(river_of(course));
    return rivers;
  }

 private:
  /// `flow` is 1 at a source.
  void add(std::uint32_t cell, double flow) {
    const double spacing_m = std::max(waters_.spacing_m.x, waters_.spacing_m.y);
    const double first_m = std::max(settings_.river_width_m, 2 * spacing_m);
    index_of_[cell] = static_cast<std::uint32_t>(stations_.size());
    stations_.push_back(
        {cell, waters_.place_of(cell), std::min(first_m * (0.4 + 0.6 * std::sqrt(flow)), 64 * spacing_m)});
    ties_.push_back({.from_body = outlets_.contains(cell) ? outlets_.at(cell) : Waters::dry});
    is_used_.push_back(false);
  }

  void tie(std::uint32_t index, const Flow& flow, double least) {
    const std::uint32_t cell = stations_[index].cell;
    const std::uint32_t next = waters_.drainage.receivers[cell];
    if (next == cell || waters_.bodies[cell] == Waters::sea || waters_.bodies[next] >= Waters::first_lake) return;
    if (!index_of_.contains(next)) add(next, flow.catchments[next] / least);
    ties_[index].next = index_of_.at(next);
    Ties& below = ties_[ties_[index].next];
    if (below.sources++ == 0 || flow.catchments[cell] > flow.catchments[stations_[below.main_source].cell]) {
      below.main_source = index;
    }
  }

  [[nodiscard]] std::uint32_t body_after(std::uint32_t index) const {
    return waters_.bodies[waters_.drainage.receivers[stations_[index].cell]];
  }

  /// From a source to its mouth, or to the station at which it joins a larger river.
  void trace(std::uint32_t source) {
    std::vector<std::uint32_t> course{source};
    bool has_joined = false;
    bool has_branches = false;
    for (std::uint32_t at = source; ties_[at].next != none && !has_joined; at = course.back()) {
      course.push_back(ties_[at].next);
      has_joined = ties_[course.back()].main_source != at;
      has_branches = has_branches || (!has_joined && ties_[course.back()].sources > 1);
    }
    // Water that crosses a flat shore on its way through a lake is no river, and nor is a trickle at the very end.
    const std::uint32_t from = ties_[source].from_body;
    const bool is_detour = from != Waters::dry && !has_joined && from == body_after(course.back());
    const bool is_trickle = from == Waters::dry && course.size() < 8;
    if ((is_detour || is_trickle) && !has_branches && (has_joined || ties_[course.back()].sources <= 1)) return;
    if (course.size() < 2 && body_after(source) < Waters::first_lake) return;
    for (const std::uint32_t index : course) is_used_[index] = true;
    courses_.push_back(std::move(course));
  }

  [[nodiscard]] float filled_near(const Vec2& point) const {
    const Grid<float>& filled = waters_.drainage.filled_m;
    const Vec2 at =
        glm::clamp((point - waters_.origin_m) / waters_.spacing_m, Vec2(0), Vec2(filled.columns - 1, filled.rows - 1));
    return filled.at(static_cast<int>(floor_to_int(at.x + 0.5)), static_cast<int>(floor_to_int(at.y + 0.5)));
  }

  [[nodiscard]] bool joins(const std::vector<std::uint32_t>& course) const {
    return course.size() > 1 && ties_[course.back()].main_source != course[course.size() - 2];
  }

  /// Finds each station's middle, and the highest surface that both its banks would hold.
  void lay_out(const std::vector<std::uint32_t>& course) {
    const std::ptrdiff_t last = std::ssize(course) - 1;
    const auto place = [&](std::ptrdiff_t rank) {
      return waters_.place_of(stations_[course[std::clamp<std::ptrdiff_t>(rank, 0, last)]].cell);
    };
    for (std::ptrdiff_t rank = 0; rank <= last - static_cast<int>(joins(course)); ++rank) {
      Station& station = stations_[course[rank]];
      Vec2 sum(0);
      for (std::ptrdiff_t step = -smoothing; step <= smoothing; ++step) sum += place(rank + step);
      station.middle = sum / static_cast<double>(2 * smoothing + 1);
      const Vec2 way = place(rank + smoothing) - place(rank - smoothing);
      const Vec2 across = Vec2(-way.y, way.x) * (0.5 * station.width_m / std::max(glm::length(way), 1e-9));
      const float lowest = std::min({waters_.ground_m.values[station.cell], filled_near(station.middle + across),
                                     filled_near(station.middle - across)});
      station.surface_m = lowest - static_cast<float>(0.4 * depth_of(station));
    }
  }

  [[nodiscard]] static double depth_of(const Station& station) { return std::min(0.2 + 0.09 * station.width_m, 3.0); }

  /// Makes every surface and bed fall, or stay level, all the way down.
  void grade() {
    std::vector<float> floors(stations_.size());
    for (std::size_t index = stations_.size(); index-- > 0;) {
      floors[index] = waters_.rim_m(stations_[index].cell);
      if (ties_[index].next != none) floors[index] = std::max(floors[index], floors[ties_[index].next]);
    }
    const auto sea_m = static_cast<float>(settings_.sea_level_m.value_or(-infinity));
    for (Station& station : stations_) station.bed_m = waters_.ground_m.values[station.cell];
    for (std::size_t index = 0; index < stations_.size(); ++index) {
      if (!is_used_[index]) continue;
      Station& station = stations_[index];
      station.surface_m = std::max({station.surface_m, floors[index] + least_depth_m, sea_m});
      station.bed_m =
          std::max(std::min(station.bed_m, station.surface_m - static_cast<float>(depth_of(station))), floors[index]);
      if (ties_[index].next == none) continue;
      Station& next = stations_[ties_[index].next];
      next.surface_m = std::min(next.surface_m, station.surface_m);
      next.bed_m = std::min(next.bed_m, station.bed_m);
    }
  }

  /// Takes a river's bed straight on through the shallows, where it would otherwise end at a bar.
  void add_mouth(const std::vector<std::uint32_t>& course, std::vector<Station>& stations) const {
    Station station = stations_[course.back()];
    if (joins(course) || waters_.bodies[station.cell] != Waters::sea) return;
    const Vec2 way = station.middle - stations_[course[course.size() - std::min<std::size_t>(course.size(), 8)]].middle;
    if (way == Vec2(0)) return;
    const double stride_m = std::min(waters_.spacing_m.x, waters_.spacing_m.y);
    const Vec2 stride = way * (stride_m / glm::length(way));
    const Grid<float>& ground = waters_.ground_m;
    const auto count = floor_to_int(std::min(mouth_widths * station.width_m / stride_m, 512.0));
    for (std::int64_t step = 0; step < count; ++step) {
      station.middle += stride;
      const Cell at = Cell::holding((station.middle - waters_.origin_m) / waters_.spacing_m + 0.5, 1);
      if (!CellBlock{{}, ground.columns, ground.rows}.contains(at)) return;
      station.cell = static_cast<std::uint32_t>(at.row * ground.columns + at.column);
      if (ground.values[station.cell] <= station.bed_m) return;
      if (waters_.bodies[station.cell] == Waters::sea && !index_of_.contains(station.cell)) stations.push_back(station);
    }
  }

  [[nodiscard]] River river_of(const std::vector<std::uint32_t>& course) const {
    River river;
    const auto add_point = [&](std::uint32_t cell, double width_m) {
      const Vec2 place = waters_.place_of(cell);
      river.points.emplace_back(place.x, waters_.levels_m.values[cell], place.y);
      river.widths_m.push_back(width_m);
    };
    std::int64_t before = 0;
    for (std::size_t rank = 0; rank < course.size(); ++rank) {
      // A corner is cut where a triangle's diagonal allows, unless another river ends on it.
      const bool may_skip = rank > 0 && rank + 1 < course.size() && ties_[course[rank]].sources == 1;
      if (may_skip && std::abs(stations_[course[rank + 1]].cell - before) == waters_.ground_m.columns - 1) continue;
      before = stations_[course[rank]].cell;
      add_point(stations_[course[rank]].cell, stations_[course[rank]].width_m);
    }
    const Station& last = stations_[course.back()];
    if (joins(course)) {
      river.end = River::End::river;
    } else if (waters_.bodies[last.cell] == Waters::sea) {
      river.end = River::End::sea;
    } else if (body_after(course.back()) >= Waters::first_lake) {
      river.end = River::End::lake;
      add_point(waters_.drainage.receivers[last.cell], last.width_m);
    }
    return river;
  }

  const Waters& waters_;
  const WaterSettings& settings_;
  std::vector<Station> stations_;
  std::vector<Ties> ties_;
  std::vector<bool> is_used_;
  std::vector<std::vector<std::uint32_t>> courses_;
  // Both by cell.
  std::unordered_map<std::uint32_t, std::uint32_t> index_of_;
  std::unordered_map<std::uint32_t, std::uint32_t> outlets_;
};

}  // namespace

std::vector<River> run_rivers(Waters& waters, const WaterSettings& settings) {
  return Network(waters, settings).carve(waters);
}

}  // namespace underfoot
