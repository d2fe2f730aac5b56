#include "island/misfit.hpp"

#include <array>

namespace underfoot {
namespace {

/// The cosine of 46 degrees.
constexpr float least_walkable_facing = 0.6946F;
constexpr float no_height = std::numeric_limits<float>::infinity();
// In tolerances: how far a hull's top may rise over the rock beside it, how far the hull may stand off a wall, and how
// far it may hang from the island's underside.
constexpr float lip_slack = 1.5F;
constexpr float wall_slack = 2.5F;
constexpr float ceiling_slack = 5;
/// The air over walkable ground is kept clear to this height.
constexpr float walking_height_m = 2.5F;

bool is_walkable(const Crossing& crossing) { return crossing.facing >= least_walkable_facing; }

/// Calls `visit` for each stretch of air that a span overlaps: with the floor under it or null, and the overlap.
template <typename Visit>
void for_each_gap(std::span<const Crossing> line, const Span& span, const Visit& visit) {
  for (std::size_t above = 0; above <= line.size(); ++above) {
    const Crossing* floor = above > 0 ? &line[above - 1] : nullptr;
    if (floor != nullptr && floor->facing < 0) continue;
    const Span overlap{floor != nullptr ? std::max(span.low, floor->height) : span.low,
                       above < line.size() ? std::min(span.high, line[above].height) : span.high};
    if (overlap.low < overlap.high) visit(floor, overlap);
  }
}

/// Calls `visit` with points over the faces that are steeper than 60 degrees, and the area that each stands for.
template <typename Visit>
void for_each_steep_patch(const Mesh& hull, double spacing_m, const Visit& visit) {
  for (std::size_t triangle = 0; triangle < hull.triangle_count(); ++triangle) {
    const Vec3 normal = hull.face_normal(triangle);
    const double twice_area = glm::length(normal);
    if (std::abs(normal.y) >= twice_area / 2) continue;
    const int count = 1 + static_cast<int>(std::sqrt(twice_area) / spacing_m);
    const Vec3 first = hull.corner(triangle, 0);
    const Vec3 along = (hull.corner(triangle, 1) - first) / static_cast<double>(count);
    const Vec3 across = (hull.corner(triangle, 2) - first) / static_cast<double>(count);
    for (int row = 0; row < count; ++row) {
      for (int column = 0; column < count - row; ++column)
        visit(first + along * (row + 1.0 / 3) + across * (column + 1.0 / 3), twice_area / (count * (count + 1)));
    }
  }
}

/// The mean and spread of weighted points.
class Moments {
 public:
  void add(const Vec3& point, double weight) {
    weight_ += weight;
    sum_ += point * weight;
    squares_ += Vec3(point.x * point.x, point.x * point.z, point.z * point.z) * weight;
    if (weight > most_) heaviest_ = point;
    most_ = std::max(most_, weight);
  }

  [[nodiscard]] double weight() const { return weight_; }
  [[nodiscard]] Vec3 mean() const { return sum_ / (weight_ + 1e-30); }
  [[nodiscard]] Vec3 heaviest() const { return heaviest_; }
  [[nodiscard]] Vec3 level_axis() const {
    const Vec3 middle = mean();
    const Vec3 spread =
        squares_ / (weight_ + 1e-30) - Vec3(middle.x * middle.x, middle.x * middle.z, middle.z * middle.z);
    const double angle = std::atan2(2 * spread.y, spread.x - spread.z) / 2;
    return {std::cos(angle), 0, std::sin(angle)};
  }

 private:
  double weight_ = 0;
  double most_ = 0;
  Vec3 sum_{0};
  Vec3 squares_{0};
  Vec3 heaviest_{0};
};

}  // namespace

Gauge::Gauge(const Columns& columns, const Box& bounds, double tolerance_m)
    : columns_(&columns),
      stride_(static_cast<int>(std::clamp(wall_slack * tolerance_m / columns.pitch() + 0.3, 1.0, 32.0))),
      block_(ColumnBlock::under(bounds, columns.pitch(), stride_ + 1)),
      lines_(columns.window(block_)),
      tolerance_(static_cast<float>(tolerance_m)) {}

Gauge::Spans Gauge::spans_under(const Mesh& hull) const {
  const ColumnBlock own = ColumnBlock::under(bounds_of(hull), columns_->pitch(), 1);
  return {own, spans_of(hull, own, columns_->pitch())};
}

template <typename Visit>
void Gauge::for_each_span(const Spans& spans, const Visit& visit) const {
  for (int row = 0; row < spans.lines.rows; ++row) {
    for (int column = 0; column < spans.lines.columns; ++column) {
      const Span& span = spans.lines.at(column, row);
      const glm::ivec2 at = spans.block.first + glm::ivec2(column, row) - block_.first;
      if (span.low <= span.high) visit(lines_.at(at.x, at.y), at, span);
    }
  }
}

std::optional<glm::ivec2> Gauge::line_past(const Vec3& point, const Spans& spans) const {
  const glm::ivec2 first = ColumnBlock::under({point, point}, columns_->pitch(), 0).first;
  const std::array round{first, first + glm::ivec2(1, 0), first + glm::ivec2(0, 1), first + 1};
  const auto height = static_cast<float>(point.y);
  for (const glm::ivec2& line : round) {
    const Span& span = spans.lines.at(line.x - spans.block.first.x, line.y - spans.block.first.y);
    if (span.low - tolerance_ <= height && height <= span.high + tolerance_) return std::nullopt;
  }
  return std::ranges::min(round, {}, [&](const glm::ivec2& line) { return clearance(line - block_.first, height); }) -
         block_.first;
}

template <typename Visit>
void Gauge::for_each_sheet(const Mesh& hull, const Spans& spans, const Visit& visit) const {
  const double spacing_m = std::max<double>(2 * columns_->pitch(), ceiling_slack * tolerance_);
  for_each_steep_patch(hull, spacing_m, [&](const Vec3& point, double area_m2) {
    const std::optional<glm::ivec2> at = line_past(point, spans);
    if (!at) return;
    const auto height = static_cast<float>(point.y);
    for_each_gap(lines_.at(at->x, at->y), {height, height + tolerance_},
                 [&](const Crossing* floor, const Span& air) { visit(*at, air, floor != nullptr, area_m2); });
  });
}

float Gauge::clearance(const glm::ivec2& line, float height) const {
  float nearest = no_height;
  for (const int beside : {4, 1, 3, 5, 7, 0, 2, 6, 8}) {
    const std::span<const Crossing> crossings =
        lines_.at(line.x + (beside % 3 - 1) * stride_, line.y + (beside / 3 - 1) * stride_);
    bool is_inside = false;
    for (const Crossing& crossing : crossings) {
      nearest = std::min(nearest, std::abs(crossing.height - height));
      if (crossing.height <= height) is_inside = crossing.facing < 0;
    }
    if (is_inside || nearest < tolerance_) return 0;
  }
  return nearest;
}

float Gauge::deepest_in_air(const glm::ivec2& line, const Span& air) const {
  return std::max(clearance(line, air.low), clearance(line, (air.low + air.high) / 2));
}

Gauge::Intrusion Gauge::in_air(const glm::ivec2& line, const Span& overlap, bool has_floor, bool is_top) const {
  const float top_off = is_top ? std::min(clearance(line, overlap.high) / tolerance_, 30.0F) - lip_slack : 0;
  if (top_off > 0) return {overlap.high, 6 + top_off / 2, true};
  // What hangs over open air is hardly noticed. Over a floor it may be in a tunnel.
  const float off =
      std::min(deepest_in_air(line, overlap) / tolerance_, 30.0F) - (has_floor ? wall_slack : ceiling_slack);
  if (off <= 0) return {};
  return {(overlap.low + overlap.high) / 2, has_floor ? 2 + off / 2 : off / 10, off > (has_floor ? 1 : ceiling_slack)};
}

Gauge::Intrusion Gauge::over_ground(float ground, const Span& overlap) const {
  if (overlap.low >= ground + tolerance_) {
    const float in_the_way = (std::min(overlap.high, ground + walking_height_m) - overlap.low) / tolerance_;
    return in_the_way > wall_slack ? Intrusion{overlap.low, 1 + std::min(in_the_way, 20.0F) / 2, true} : Intrusion{};
  }
  // A step at the tolerance favours cuts that mend ground, and the slope those that only bring it nearer.
  const float over = (overlap.high - ground) / tolerance_;
  return {ground, over > 1 ? 1 + std::min(over, 20.0F) / 2 : std::max(2 * over - 1, 0.0F), over > 1};
}

Misfit Gauge::misfit_of(const Mesh& hull) const {
  Moments moments;
  int on_ground = 0;
  int too_high = 0;
  int stray = 0;
  const auto count = [&](const Intrusion& intrusion, const glm::ivec2& at, int& faults) {
    if (intrusion.tolerances > 0) moments.add(Vec3(at.x, intrusion.height, at.y), intrusion.tolerances * tolerance_);
    faults += static_cast<int>(intrusion.is_fault);
  };
  const Spans spans = spans_under(hull);
  for_each_span(spans, [&](std::span<const Crossing> line, const glm::ivec2& at, const Span& span) {
    for_each_gap(line, span, [&](const Crossing* floor, const Span& overlap) {
      if (floor != nullptr && is_walkable(*floor)) {
        on_ground += static_cast<int>(overlap.low < floor->height + tolerance_);
        count(over_ground(floor->height, overlap), at, too_high);
      }
      const bool is_skin = floor != nullptr && overlap.low == floor->height && overlap.high - overlap.low < tolerance_;
      if (!is_skin) count(in_air(at, overlap, floor != nullptr, overlap.high == span.high), at, stray);
    });
  });
  const double pitch = columns_->pitch();
  // Each metre of its height costs as a row of lines does, or shaving sheets off a hull would seem to mend that.
  for_each_sheet(hull, spans, [&](const glm::ivec2& at, const Span& air, bool has_floor, double area_m2) {
    Intrusion intrusion = in_air(at, air, has_floor, false);
    intrusion.tolerances *= static_cast<float>(area_m2 / pitch);
    count(intrusion, at, stray);
  });
  const auto in_whitebox = [&](const Vec3& at) {
    return Vec3((at.x + block_.first.x) * pitch, at.y, (at.z + block_.first.y) * pitch);
  };
  const double may_be_too_high = std::max(on_ground / 100.0, 3 * tolerance_ * tolerance_ / (pitch * pitch));
  return {moments.weight() * pitch * pitch, stray == 0 && too_high <= may_be_too_high, in_whitebox(moments.mean()),
          moments.level_axis(), in_whitebox(moments.heaviest())};
}

double Gauge::ground_lost(const Mesh& whole, const Mesh& reduced) const {
  const Grid<Span> kept = spans_of(reduced, block_, columns_->pitch());
  int lost = 0;
  for_each_span(spans_under(whole), [&](std::span<const Crossing> line, const glm::ivec2& at, const Span& span) {
    for (const Crossing& ground : line) {
      const float least = ground.height - tolerance_;
      const bool is_own = ground.height > span.low && least + tolerance_ / 2 < span.high;
      lost += static_cast<int>(is_walkable(ground) && is_own && kept.at(at.x, at.y).high < least);
    }
  });
  return lost * columns_->pitch() * columns_->pitch();
}

void Gauge::cover(const Mesh& hull, std::span<float> excess, HullFit& fit) const {
  const double line_m2 = columns_->pitch() * columns_->pitch();
  const float far = ceiling_slack * tolerance_;
  const Spans spans = spans_under(hull);
  // A sheet has two faces.
  for_each_sheet(hull, spans, [&](const glm::ivec2& at, const Span& air, bool has_floor, double area_m2) {
    fit.blocked_m2 += has_floor && deepest_in_air(at, air) > far ? area_m2 / 2 : 0;
  });
  for_each_span(spans, [&](std::span<const Crossing> line, const glm::ivec2& at, const Span& span) {
    for (std::size_t index = 0; index < line.size(); ++index) {
      const Crossing& ground = line[index];
      const bool is_clear_above = span.low > ground.height + tolerance_;
      if (!is_walkable(ground) || is_clear_above || (index > 0 && span.high < line[index - 1].height)) continue;
      float& most = excess[&ground - columns_->crossings().data()];
      most = std::max(most, span.high - ground.height);
    }
    fit.stray_m2 += clearance(at, span.high) > far ? line_m2 : 0;
    for_each_gap(line, span, [&](const Crossing* floor, const Span& overlap) {
      fit.blocked_m2 += floor != nullptr && deepest_in_air(at, overlap) > far ? line_m2 : 0;
    });
  });
}

HullFit measure_fit(const Columns& columns, std::span<const Mesh> hulls, double tolerance_m) {
  HullFit fit;
  std::vector<float> excess(columns.crossings().size(), -no_height);
  for (const Mesh& hull : hulls) Gauge(columns, bounds_of(hull), tolerance_m).cover(hull, excess, fit);
  const double line_m2 = columns.pitch() * columns.pitch();
  for (std::size_t index = 0; index < excess.size(); ++index) {
    if (!is_walkable(columns.crossings()[index])) continue;
    fit.walkable_m2 += line_m2;
    fit.missed_m2 += std::abs(excess[index]) > tolerance_m ? line_m2 : 0;
    fit.uncovered_m2 += excess[index] == -no_height ? line_m2 : 0;
  }
  return fit;
}

}  // namespace underfoot
