#include "terrain/layers/grading.hpp"

#include <numeric>
#include <queue>

#include "geometry/rect_tree.hpp"
#include "terrain/layers/ribbon.hpp"

namespace underfoot {

Grading::Grading(std::span<const LayerPoint> line, double grade, double bed_m)
    : line_(line), above_(line.size(), infinity), below_(line.size(), infinity) {
  std::vector<double> travelled_m(line.size());
  std::vector<Rect> places{{line[0].at, line[0].at}};
  std::vector<std::pair<std::uint32_t, std::pair<std::size_t, double>>> entries;
  const auto join = [&](std::size_t a, std::size_t b, double rise_m) {
    entries.push_back({static_cast<std::uint32_t>(a), {b, rise_m}});
    entries.push_back({static_cast<std::uint32_t>(b), {a, rise_m}});
  };
  const std::vector<double> curvatures = curvatures_of(line);
  for (std::size_t index = 1; index < line.size(); ++index) {
    // The inside of a bend is shorter than its middle, so it climbs less, and a hairpin gets a landing.
    double sharpest = 0;
    for (std::size_t near = std::max<std::size_t>(index, 2) - 2; near < std::min(index + 2, line.size()); ++near)
      sharpest = std::max(sharpest, std::abs(curvatures[near]));
    const double step_m = glm::distance(line[index - 1].at, line[index].at);
    travelled_m[index] = travelled_m[index - 1] + step_m;
    places.push_back({line[index].at, line[index].at});
    join(index - 1, index, grade * step_m / (1 + 1.3 * bed_m * sharpest));
  }
  const RectTree tree(places);
  for (std::size_t index = 0; index < line.size(); ++index) {
    // A line that is drawn over itself again and again would otherwise take the square of the time.
    int room = 64;
    for (const std::uint32_t other : tree.touching(places[index].grown(3 * bed_m))) {
      if (other <= index + 1) continue;
      const double apart_m = glm::distance(line[index].at, line[other].at);
      // Between two beds there may be a steep bank.
      const double rise_m = 0.85 * grade * apart_m + 1.1 * std::max(apart_m - 2 * bed_m, 0.0);
      if (rise_m < 0.75 * grade * (travelled_m[other] - travelled_m[index]) && room-- > 0) join(index, other, rise_m);
    }
  }
  neighbours_ = {line.size(), entries};
}

void Grading::spread(std::vector<double>& bounds, std::span<const std::size_t> seeds) const {
  using Entry = std::pair<double, std::size_t>;
  std::priority_queue<Entry, std::vector<Entry>, std::greater<>> open;
  for (const std::size_t seed : seeds) open.emplace(bounds[seed], seed);
  while (!open.empty()) {
    const auto [bound, index] = open.top();
    open.pop();
    if (bound > bounds[index]) continue;
    for (const auto& [other, rise_m] : neighbours_[index]) {
      if (bound + rise_m < bounds[other]) open.emplace(bounds[other] = bound + rise_m, other);
    }
  }
}

void Grading::pin(std::size_t index, const Range& heights_m) {
  const Range room = allowed(index);
  const auto within = [&](double height_m) { return std::min(std::max(height_m, room.low), room.high); };
  above_[index] = within(heights_m.high);
  below_[index] = -within(heights_m.low);
  spread(above_, {&index, 1});
  spread(below_, {&index, 1});
}

void Grading::limit(std::vector<double>& heights_m) const {
  // All cut gives one answer and all fill another. Halfway between them, the deepest of either is least.
  std::vector<std::size_t> all(heights_m.size());
  std::iota(all.begin(), all.end(), 0);
  std::vector<double> cut = heights_m;
  std::vector<double> filled(heights_m.size());
  std::ranges::transform(heights_m, filled.begin(), std::negate());
  spread(cut, all);
  spread(filled, all);
  for (std::size_t index = 0; index < heights_m.size(); ++index)
    heights_m[index] = std::min(std::max((cut[index] - filled[index]) / 2, -below_[index]), above_[index]);
}

std::vector<double> Grading::fit(std::vector<double> wanted_m, int passes) const {
  for (int pass = 0; pass < passes; ++pass) {
    if (pass == passes / 2) limit(wanted_m);
    smooth_along(line_, wanted_m);
    for (std::size_t index = 0; index < wanted_m.size(); ++index)
      wanted_m[index] = std::min(std::max(wanted_m[index], -below_[index]), above_[index]);
  }
  limit(wanted_m);
  return wanted_m;
}

}  // namespace underfoot
