#include "terrain/layers/ribbon.hpp"

namespace underfoot {
namespace {

Vec2 unit(const Vec2& way) { return way / std::max(glm::length(way), 1e-9); }

/// Without points that are too near the one before to matter.
std::vector<LayerPoint> thinned(std::span<const LayerPoint> points, double least_m) {
  std::vector<LayerPoint> kept{points.front()};
  for (std::size_t index = 1; index < points.size(); ++index) {
    const double distance_m = glm::distance(points[index].at, kept.back().at);
    const bool is_needed = points[index].height_m || index + 1 == points.size();
    if (distance_m <= 0.001 || (distance_m < least_m && !is_needed)) continue;
    if (distance_m < least_m && kept.size() > 1 && !kept.back().height_m) kept.pop_back();
    kept.push_back(points[index]);
  }
  // A tiny loop has come back to its start.
  if (kept.size() < 2) kept.push_back({kept.front().at + Vec2(0.002, 0)});
  return kept;
}

void run_to(const LayerPoint& end, double step_m, std::vector<LayerPoint>& line) {
  const Vec2 from = line.back().at;
  const double length_m = glm::distance(from, end.at);
  if (length_m < 1e-6) return;
  const std::int64_t count = floor_to_int(length_m / step_m) + 1;
  for (std::int64_t part = 1; part < count; ++part) line.push_back({glm::mix(from, end.at, share_of(part, count))});
  line.push_back(end);
}

}  // namespace

std::vector<LayerPoint> middle_line(std::span<const LayerPoint> points, double step_m, double cut_m) {
  const std::vector<LayerPoint> corners = thinned(points, step_m / 2);
  std::vector<LayerPoint> line{corners.front()};
  for (std::size_t index = 1; index + 1 < corners.size(); ++index) {
    const Vec2& corner = corners[index].at;
    const Vec2 in = corner - corners[index - 1].at;
    const Vec2 out = corners[index + 1].at - corner;
    // A parabola that begins this far before the corner passes it at a quarter of that, times the bend.
    const double bend = glm::length(unit(out) - unit(in));
    const double before_m = std::min({glm::length(in) / 2, glm::length(out) / 2, 4 * cut_m / std::max(bend, 0.25)});
    if (bend < 0.05 || before_m < step_m / 2) {
      run_to(corners[index], step_m, line);
      continue;
    }
    const Vec2 from = corner - unit(in) * before_m;
    const Vec2 to = corner + unit(out) * before_m;
    run_to({from}, step_m, line);
    const std::int64_t half = floor_to_int(before_m / step_m) + 1;
    for (std::int64_t part = 1; part <= 2 * half; ++part) {
      const double share = share_of(part, 2 * half);
      line.push_back({glm::mix(glm::mix(from, corner, share), glm::mix(corner, to, share), share),
                      part == half ? corners[index].height_m : std::nullopt});
    }
  }
  run_to(corners.back(), step_m, line);
  return line;
}

Vec2 across(std::span<const LayerPoint> line, std::size_t index) {
  const Vec2 way = unit(line[std::min(index + 1, line.size() - 1)].at - line[index > 0 ? index - 1 : 0].at);
  return {-way.y, way.x};
}

std::vector<double> curvatures_of(std::span<const LayerPoint> line) {
  std::vector<double> curvatures(line.size());
  for (std::size_t index = 1; index + 1 < line.size(); ++index) {
    const Vec2 in = line[index].at - line[index - 1].at;
    const Vec2 out = line[index + 1].at - line[index].at;
    const double bend = 2 * glm::length(unit(out) - unit(in)) / std::max(glm::length(in) + glm::length(out), 1e-9);
    curvatures[index] = in.x * out.y > in.y * out.x ? bend : -bend;
  }
  return curvatures;
}

void smooth_along(std::span<const LayerPoint> line, std::vector<double>& values) {
  double before = values.front();
  for (std::size_t index = 1; index + 1 < values.size(); ++index) {
    const double back_m = glm::distance(line[index].at, line[index - 1].at);
    const double on_m = glm::distance(line[index].at, line[index + 1].at);
    const double between = Range{before, values[index + 1]}.at(back_m / std::max(back_m + on_m, 1e-9));
    before = values[index];
    values[index] = (before + between) / 2;
  }
}

void bridge_holes(std::vector<double>& values) {
  const auto first = std::ranges::find_if(values, [](double value) { return !std::isnan(value); });
  double last = first != values.end() ? *first : 0;
  for (double& value : values) last = value = std::isnan(value) ? last : value;
}

std::vector<RibbonStation> stations_of(const Layer& layer, std::span<const LayerPoint> line,
                                       std::span<const double> heights_m, double bed_m, Underlay& ground) {
  const double spacing_m = spacing_of(ground.field());
  std::vector<double> blends_m(line.size(), layer.blend_m.value_or(0));
  for (std::size_t index = 0; index < line.size() && !layer.blend_m; ++index) {
    double bank_m = 0;
    for (const double side : {-1.5, 0.0, 1.5}) {
      const double ground_m = ground.at(line[index].at + across(line, index) * (side * bed_m)).height_m;
      bank_m = std::max(bank_m, std::abs(ground_m - heights_m[index]));
    }
    blends_m[index] = std::min(2.2 * bank_m, std::max(32.0, 8 * spacing_m)) + std::max(2.0, 1.5 * spacing_m);
  }
  for (int pass = 0; pass < 4 && !layer.blend_m; ++pass) smooth_along(line, blends_m);
  std::vector<RibbonStation> stations;
  stations.reserve(line.size());
  for (std::size_t index = 0; index < line.size(); ++index)
    stations.push_back({line[index].at, heights_m[index], std::max(blends_m[index], 0.01)});
  return stations;
}

Ribbon::Ribbon(std::vector<RibbonStation> stations, double bed_m, double edge_m)
    : stations_(std::move(stations)), bed_m_(bed_m), edge_m_(edge_m) {
  std::vector<Vec2> points;
  for (const RibbonStation& station : stations_) {
    points.push_back(station.at);
    widest_blend_m_ = std::max(widest_blend_m_, station.blend_m);
  }
  middle_ = Polyline(std::move(points));
  std::vector<Rect> all;
  add_regions(0, stations_.size() - 1, all);
  set_regions(std::move(all));
}

Rect Ribbon::reach_of(std::size_t edge) const {
  const double reach_m = bed_m_ + std::max(stations_[edge].blend_m, stations_[edge + 1].blend_m);
  Rect reach = Rect::around(stations_[edge].at, reach_m);
  reach.include(Rect::around(stations_[edge + 1].at, reach_m));
  return reach;
}

void Ribbon::add_regions(std::size_t first, std::size_t end, std::vector<Rect>& all) const {
  constexpr std::size_t edges_of_a_region = 24;
  for (std::size_t edge = first; edge < end; ++edge) {
    if ((edge - first) % edges_of_a_region == 0) all.emplace_back();
    all.back().include(reach_of(edge));
  }
}

double Ribbon::distance_to(const Vec2& point, double reach_m) const {
  return std::clamp(std::sqrt(middle_.squared_distance_within(point, edge_m_ + reach_m)) - edge_m_, -reach_m, reach_m);
}

double Ribbon::right_of(const Vec2& point, double reach_m) const {
  double nearest = infinity;
  double right_m = 0;
  middle_.edges().for_each_touching(Rect::around(point, edge_m_ + reach_m), [&](std::size_t edge) {
    const double square = middle_.squared_distance_to(edge, point);
    const Vec2 way = unit(stations_[edge + 1].at - stations_[edge].at);
    if (square < nearest) right_m = glm::dot(point - stations_[edge].at, Vec2(-way.y, way.x));
    nearest = std::min(nearest, square);
  });
  return right_m;
}

std::vector<Rect> Ribbon::changes_from(const LaidLayer& earlier) const {
  const auto& other = dynamic_cast<const Ribbon&>(earlier);
  if (other.bed_m_ != bed_m_ || other.edge_m_ != edge_m_) return regions_with(earlier);
  if (stations_ == other.stations_) return {};
  const std::size_t same_first = std::ranges::mismatch(stations_, other.stations_).in1 - stations_.begin();
  const auto [own_end, other_end] = std::mismatch(stations_.rbegin(), stations_.rend() - same_first,
                                                  other.stations_.rbegin(), other.stations_.rend() - same_first);
  const std::size_t same_last = own_end - stations_.rbegin();
  std::vector<Rect> all;
  for (const Ribbon* ribbon : {this, &other}) {
    const std::size_t count = ribbon->stations_.size();
    ribbon->add_regions(std::max<std::size_t>(same_first, 1) - 1, std::min(count - same_last, count - 1), all);
  }
  return all;
}

std::vector<Vec3> Ribbon::line() const {
  std::vector<Vec3> points;
  points.reserve(stations_.size());
  for (const RibbonStation& station : stations_) points.emplace_back(station.at.x, station.height_m, station.at.y);
  return points;
}

/// From one station to the next. Until a sum is finished, its distance is squared.
class Ribbon::Stretch {
 public:
  Stretch(const Ribbon& ribbon, std::size_t edge, bool runs_on)
      : from_(ribbon.stations_[edge]),
        to_(ribbon.stations_[edge + 1]),
        way_(unit(to_.at - from_.at)),
        length_m_(glm::distance(from_.at, to_.at)),
        per_m_(1 / std::max(length_m_, 1e-6)),
        bed_m_(ribbon.bed_m_),
        run_on_m_(runs_on ? bed_m_ : 0) {}

  void add_to(Section& sum, const Vec2& point) const {
    const double along_m = glm::dot(point - from_.at, way_);
    const double right_m = glm::dot(point - from_.at, Vec2(-way_.y, way_.x));
    const double within_m = std::clamp(along_m, 0.0, length_m_);
    const double square = right_m * right_m + (along_m - within_m) * (along_m - within_m);
    const double share = within_m * per_m_;
    const double blend_m = Range{from_.blend_m, to_.blend_m}.at(share);
    const double reach = (bed_m_ + blend_m) * (bed_m_ + blend_m);
    if (square >= reach || length_m_ < 1e-6) return;
    const double soft = square + bed_m_ * bed_m_ / 9;
    const double weight = length_m_ * (reach - square) * (reach - square) / (reach * reach * soft * soft * soft);
    const double height_m =
        Range{from_.height_m, to_.height_m}.at(std::clamp(along_m, -run_on_m_, length_m_ + run_on_m_) * per_m_) +
        Range{from_.camber, to_.camber}.at(share) * std::clamp(right_m, -bed_m_, bed_m_);
    sum.weight += weight;
    sum.height_m += weight * height_m;
    sum.in_water += weight * Range{from_.in_water, to_.in_water}.at(share);
    sum.distance_m = std::min(sum.distance_m, square);
    const double least_m = bed_m_ + sum.blend * blend_m;
    if (least_m > 0 && square < least_m * least_m) sum.blend = (std::sqrt(square) - bed_m_) / blend_m;
  }

  static Section finished(Section sum) {
    if (!(sum.weight > 0)) return sum;
    sum.height_m /= sum.weight;
    sum.in_water /= sum.weight;
    sum.distance_m = std::sqrt(sum.distance_m);
    return sum;
  }

 private:
  RibbonStation from_;
  RibbonStation to_;
  Vec2 way_;
  double length_m_;
  double per_m_;
  double bed_m_;
  double run_on_m_;
};

Ribbon::Section Ribbon::section_at(const Vec2& point, bool runs_on) const {
  Section sum;
  for (const std::uint32_t edge : middle_.edges().touching(Rect::around(point, bed_m_ + widest_blend_m_)))
    Stretch(*this, edge, runs_on).add_to(sum, point);
  return Stretch::finished(sum);
}

void Ribbon::for_each_section(const Heightfield& field, const HeightPatch& patch, bool runs_on,
                              const Visit& visit) const {
  const std::vector<std::uint32_t> edges =
      middle_.edges().touching(bounds_of(field, patch).grown(bed_m_ + widest_blend_m_));
  Rect near;
  for (const std::uint32_t edge : edges) near.include(reach_of(edge));
  const CellBlock block = samples_in(field, patch, near);
  std::vector<Section> sections(block.count());
  std::vector<double> xs(block.count() > 0 ? block.columns : 0);
  for (std::size_t index = 0; index < xs.size(); ++index)
    xs[index] = field.position(patch.sample_of(glm::ivec2(block.first.column + index, 0))).x;
  for (const std::uint32_t edge : edges) {
    const Stretch stretch(*this, edge, runs_on);
    const CellBlock own = samples_in(field, patch, reach_of(edge));
    const std::int64_t left = own.first.column - block.first.column;
    for (std::int64_t row = own.first.row; row < own.first.row + own.rows && own.columns > 0; ++row) {
      const double z = field.position(patch.sample_of(glm::ivec2(0, row))).y;
      Section* sums = &sections[block.index_of({block.first.column, row})];
      for (std::int64_t index = left; index < left + own.columns; ++index) stretch.add_to(sums[index], {xs[index], z});
    }
  }
  for_each_sample(field, patch, near, [&](int column, int row, const Vec2& point) {
    const Section& sum = sections[block.index_of({column, row})];
    if (sum.weight > 0) visit(column, row, point, Stretch::finished(sum));
  });
}

void Ribbon::for_each_covered(const Heightfield& field, const HeightPatch& patch, const Visit& visit) const {
  Grid<std::uint8_t> is_done(patch.heights_m.columns, patch.heights_m.rows);
  middle_.edges().for_each_touching(bounds_of(field, patch).grown(edge_m_), [&](std::size_t edge) {
    Rect near = Rect::around(stations_[edge].at, edge_m_);
    near.include(Rect::around(stations_[edge + 1].at, edge_m_));
    for_each_sample(field, patch, near, [&](int column, int row, const Vec2& point) {
      if (is_done.at(column, row) != 0 || middle_.squared_distance_to(edge, point) >= edge_m_ * edge_m_) return;
      is_done.at(column, row) = 1;
      if (const Section section = section_at(point, false); section.weight > 0) visit(column, row, point, section);
    });
  });
}

}  // namespace underfoot
