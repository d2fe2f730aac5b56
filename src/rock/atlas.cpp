// Charts are dropped onto a horizon, tallest first, each where it comes to rest lowest (Lévy et al., 2002).
#include "rock/atlas.hpp"

#include <numeric>

namespace underfoot::rock {
namespace {

/// The horizon has this many columns, whatever the texture's size.
constexpr int most_columns = 256;

/// The texels that a chart and its gutter span in each column.
using Profile = std::vector<Range>;

struct NavPoint {
  Vec2 corner_px{0, infinity};
  /// By half a turn.
  bool is_turned = false;
};

Vec2 size_of(const Mesh& chart) {
  Vec2 size(0);
  for (const glm::vec2& uv : chart.uvs) size = glm::max(size, Vec2(uv));
  return size;
}

Profile profile_of(const Mesh& chart, double scale, double column_px) {
  Profile profile(static_cast<std::size_t>((size_of(chart).x * scale + 2 * gutter_px) / column_px) + 1,
                  {infinity, -infinity});
  for (std::size_t corner = 0; corner < chart.indices.size(); ++corner) {
    Vec2 from = Vec2(chart.uvs[chart.indices[corner]]) * scale + gutter_px;
    Vec2 to = Vec2(chart.uvs[chart.indices[corner - corner % 3 + (corner + 1) % 3]]) * scale + gutter_px;
    if (from.x > to.x) std::swap(from, to);
    const auto height_at = [&](double x, double if_upright) {
      return to.x > from.x ? Range{from.y, to.y}.at(std::clamp((x - from.x) / (to.x - from.x), 0.0, 1.0)) : if_upright;
    };
    const auto last = std::min(static_cast<std::size_t>((to.x + gutter_px) / column_px), profile.size() - 1);
    for (auto column = static_cast<std::size_t>(std::max(from.x - gutter_px, 0.0) / column_px); column <= last;
         ++column) {
      const double left = height_at(static_cast<double>(column) * column_px - gutter_px, from.y);
      const double right = height_at(static_cast<double>(column + 1) * column_px + gutter_px, to.y);
      profile[column] = {std::min({profile[column].low, left - gutter_px, right - gutter_px}),
                         std::max({profile[column].high, left + gutter_px, right + gutter_px})};
    }
  }
  return profile;
}

Profile turned(Profile profile, double height_px) {
  std::ranges::reverse(profile);
  for (Range& span : profile) span = {height_px - span.high, height_px - span.low};
  return profile;
}

/// Raises the horizon over the profile's lowest resting place, and returns that.
NavPoint drop(const Profile& upright, double height_px, double column_px, std::vector<double>& horizon) {
  const Profile reversed = turned(upright, height_px);
  NavPoint best;
  for (const Profile* profile : {&upright, &reversed}) {
    for (std::size_t first = 0; first + profile->size() <= horizon.size(); ++first) {
      double rest = 0;
      for (std::size_t column = 0; column < profile->size() && rest < best.corner_px.y; ++column) {
        rest = std::max(rest, horizon[first + column] - (*profile)[column].low);
      }
      if (rest < best.corner_px.y) best = {{static_cast<double>(first) * column_px, rest}, profile == &reversed};
    }
  }
  const auto first = static_cast<std::size_t>(best.corner_px.x / column_px);
  for (std::size_t column = 0; column < upright.size() && best.corner_px.y < infinity; ++column) {
    const double top = best.corner_px.y + (best.is_turned ? reversed : upright)[column].high;
    horizon[first + column] = std::max(horizon[first + column], top);
  }
  return best;
}

/// Where each chart's own origin goes. Nothing if they do not fit.
std::optional<std::vector<NavPoint>> lay_out(const std::vector<Mesh>& charts, std::span<const std::size_t> order,
                                             double scale, int side_px) {
  std::vector<double> horizon(std::min(side_px, most_columns));
  const double column_px = side_px / static_cast<double>(horizon.size());
  std::vector<NavPoint> spots(charts.size());
  for (const std::size_t index : order) {
    const Profile profile = profile_of(charts[index], scale, column_px);
    const Vec2 room(static_cast<double>(profile.size()) * column_px, size_of(charts[index]).y * scale + 2 * gutter_px);
    NavPoint& spot = spots[index] = drop(profile, room.y, column_px, horizon);
    if (spot.corner_px.y + room.y > side_px) return std::nullopt;
    spot.corner_px += spot.is_turned ? room - gutter_px : Vec2(gutter_px);
  }
  return spots;
}

}  // namespace

std::optional<double> pack_charts(std::vector<Mesh>& charts, int side_px) {
  std::vector<std::size_t> order(charts.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, std::greater(), [&](std::size_t index) { return size_of(charts[index]).y; });
  double boxes = 0;
  for (const Mesh& chart : charts) boxes += size_of(chart).x * size_of(chart).y;

  Range scale{0, 1.4 * side_px / std::sqrt(boxes)};
  std::vector<NavPoint> spots;
  for (int round = 0; round < 7; ++round) {
    std::optional<std::vector<NavPoint>> found = lay_out(charts, order, scale.at(0.5), side_px);
    (found ? scale.low : scale.high) = scale.at(0.5);
    if (found) spots = std::move(*found);
  }
  if (spots.empty()) return std::nullopt;
  for (std::size_t index = 0; index < charts.size(); ++index) {
    const float sign = spots[index].is_turned ? -1 : 1;
    for (glm::vec2& uv : charts[index].uvs)
      uv = (spots[index].corner_px + Vec2(uv * sign) * scale.low) / (1.0 * side_px);
    for (glm::vec4& tangent : charts[index].tangents) tangent *= glm::vec4(sign, sign, sign, 1);
  }
  return scale.low;
}

}  // namespace underfoot::rock
