#include "scatter/rows.hpp"

#include "base/hash.hpp"
#include "scatter/sites.hpp"
#include "terrain/layers/cover.hpp"

namespace underfoot {
namespace {

/// A line that turns by more than about 25° has a corner there, which no piece spans.
constexpr double corner_cosine = 0.9;

Vec2 turned(const Vec2& own, double yaw_deg) {
  const SinCos yaw = sin_cos_deg(yaw_deg);
  return {own.x * yaw.cos + own.y * yaw.sin, own.y * yaw.cos - own.x * yaw.sin};
}

/// The yaw that turns +x to the unit vector `way`, by Newton's method, since libm differs between platforms.
double yaw_deg_of(const Vec2& way) {
  double yaw_deg = way.y > 0 ? -90 : 90;
  if (std::abs(way.x) > std::abs(way.y)) yaw_deg = way.x > 0 ? 0 : 180;
  for (int step = 0; step < 4; ++step) yaw_deg -= glm::dot(way, turned({0, 1}, yaw_deg)) * (180 / std::numbers::pi);
  return round_to(yaw_deg, 1000);
}

/// Of its solids from above or, if it has none, of its footprint.
Rect plan_of(const Piece& piece) {
  Rect plan;
  for (const Polytope& solid : polytopes_of(piece)) {
    for (const Vec3& point : solid.points) plan.include(flatten(point));
  }
  return plan.empty() ? Rect::around({0, 0}, piece.footprint_m) : plan;
}

/// The line at that distance to the right, cut at its corners.
std::vector<std::vector<Vec2>> stretches_of(const PieceRow& row, double offset_m) {
  std::vector<Vec2> line;
  for (const Vec2& point : row.points) {
    if (line.empty() || glm::distance(line.back(), point) > 0.001) line.push_back(point);
  }
  if (row.closed && glm::distance(line.back(), line.front()) > 0.001) line.push_back(line.front());
  const std::size_t edges = line.size() - 1;
  const auto way_of = [&](std::size_t edge) { return glm::normalize(line[edge + 1] - line[edge]); };
  std::vector<std::vector<Vec2>> stretches(edges > 0 ? 1 : 0);
  for (std::size_t index = 0; index <= edges && edges > 0; ++index) {
    const Vec2 in = way_of(row.closed ? (index + edges - 1) % edges : std::max<std::size_t>(index, 1) - 1);
    const Vec2 out = way_of(row.closed ? index % edges : std::min(index, edges - 1));
    const Vec2 mitre = (in + out) / std::max(1 + glm::dot(in, out), 0.25);
    const Vec2 point = line[index] + Vec2(-mitre.y, mitre.x) * offset_m;
    stretches.back().push_back(point);
    const bool is_corner = index > 0 && index < edges && glm::dot(in, out) < corner_cosine;
    if (is_corner && !row.spacing_m) stretches.push_back({point});
  }
  return stretches;
}

/// Points along a line, by their distance from its start.
class Walk {
 public:
  explicit Walk(std::vector<Vec2> line) : line_(std::move(line)), travelled_m_{0} {
    for (std::size_t index = 1; index < line_.size(); ++index)
      travelled_m_.push_back(travelled_m_.back() + glm::distance(line_[index - 1], line_[index]));
  }

  [[nodiscard]] double length_m() const { return travelled_m_.back(); }
  [[nodiscard]] Vec2 at(double distance_m) const {
    const auto end = std::lower_bound(travelled_m_.begin() + 1, travelled_m_.end() - 1, distance_m);
    const std::size_t index = end - travelled_m_.begin();
    const double share = (distance_m - end[-1]) / std::max(*end - end[-1], 1e-9);
    return glm::mix(line_[index - 1], line_[index], std::clamp(share, 0.0, 1.0));
  }

 private:
  std::vector<Vec2> line_;
  std::vector<double> travelled_m_;
};

struct RowMaker {
  const Rule& rule;
  const PieceRow& row;
  const std::string& place;
  std::vector<HandEntry>& entries;
  /// These two run beside the row's pieces.
  std::vector<std::size_t> pieces{};
  std::vector<Rect> plans{};

  void add(const Walk& walk, std::uint64_t seed) {
    double step_m = row.spacing_m.value_or(infinity);
    for (const Rect& plan : row.spacing_m ? std::vector<Rect>() : plans)
      step_m = std::min(step_m, std::max({plan.size().x, plan.size().y, 0.05}) * row.scale.low);
    // End to end they overlap a little rather than leave a gap.
    const double count = std::max(std::ceil(walk.length_m() / step_m - (row.spacing_m ? 0.5 : 0.001)), 1.0);
    require_at_most(place + "points", static_cast<double>(entries.size()) + count, rows_limit_pieces, "pieces in rows");
    step_m = walk.length_m() / count;
    const std::size_t first = entries.size();
    for (std::int64_t index = 0; index < floor_to_int(count) + (row.spacing_m && !row.closed ? 1 : 0); ++index) {
      const double at_m = static_cast<double>(index) * step_m;
      if (row.spacing_m) {
        add(walk.at(at_m), walk.at(at_m + 0.01) - walk.at(at_m - 0.01), hash(seed, index));
      } else {
        add((walk.at(at_m) + walk.at(at_m + step_m)) / 2.0, walk.at(at_m + step_m) - walk.at(at_m), hash(seed, index));
      }
    }
    open_for_roads(first);
  }

  /// Takes out those from `first` on that stand on a road or a trail, unless the row runs along it.
  void open_for_roads(std::size_t first) {
    const LayerStack* layers = rule.input.biomes.layers().get();
    if (layers == nullptr) return;
    const auto is_in_the_way = [&](const HandEntry& entry) {
      return is_cleared(*layers, entry.asked.hand.at, 0, false);
    };
    const std::span own = std::span(entries).subspan(first);
    if (2 * std::ranges::count_if(own, is_in_the_way) > std::ssize(own)) return;
    entries.resize(entries.size() - std::ranges::remove_if(own, is_in_the_way).size());
  }

  /// Any edit shifts a whole row a little, so a piece's key holds for whichever now stands nearest to its place.
  [[nodiscard]] bool is_removed(std::size_t piece, const Vec2& at, double within_m) const {
    const Cell first{floor_to_int((at.x - within_m) * 1000), std::numeric_limits<std::int64_t>::min()};
    for (auto name = rule.removed.lower_bound({first}); name != rule.removed.end(); ++name) {
      const Vec2 own = Vec2(name->site.column, name->site.row) / 1000.0;
      if (own.x > at.x + within_m) break;
      if (name->by_hand && name->socket < 0 && name->owner == piece && glm::distance(own, at) < within_m) return true;
    }
    return false;
  }

  void add(const Vec2& middle, const Vec2& along, std::uint64_t random) {
    const std::size_t choice = random % pieces.size();
    const Rect& plan = plans[choice];
    const Vec2 way = along != Vec2(0) ? glm::normalize(along) : Vec2(1, 0);
    HandPlacement hand{.piece = rule.input.kit[pieces[choice]].id,
                       .yaw_deg = yaw_deg_of(way) + (plan.size().y > plan.size().x ? 90 : 0) + row.yaw_deg,
                       .scale = row.spacing_m ? round_to(row.scale.at(unit(hash(random, 0))), 1000) : row.scale.low};
    hand.at = on_millimetres(middle - (row.spacing_m ? Vec2(0) : turned(plan.centre(), hand.yaw_deg) * hand.scale));
    if (is_removed(pieces[choice], hand.at, 0.45 * std::max(plan.size().x, plan.size().y) * hand.scale)) return;
    HandEntry& entry = entries.emplace_back(make_hand_entry(rule, hand, place));
    entry.is_in_row = true;
    if (row.spacing_m) return;
    entry.span = {middle - along / 2.0, middle + along / 2.0, std::max(plan.size().x, plan.size().y) * hand.scale};
    entry.reach_m = (entry.reach_m + rule.input.kit[entry.piece].height_m * hand.scale) * row_stretch_limit;
  }
};

}  // namespace

void add_row(const Rule& rule, const PieceRow& row, const std::string& place, std::vector<HandEntry>& entries) {
  RowMaker maker{rule, row, place, entries};
  for (const std::string& id : row.pieces) {
    maker.pieces.push_back(rule.piece_names.index_of(id, place + "piece"));
    maker.plans.push_back(plan_of(rule.input.kit[maker.pieces.back()]));
  }
  if (!rule.input.is_on(row.surface)) return;
  std::uint64_t seed = rule.input.seed;
  for (const double offset_m : row.offsets_m) {
    for (std::vector<Vec2>& stretch : stretches_of(row, offset_m))
      maker.add(Walk(std::move(stretch)), seed = hash(seed, 0));
  }
}

}  // namespace underfoot
