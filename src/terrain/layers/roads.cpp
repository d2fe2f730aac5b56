// Roads, and trails, which are roads that find their own way.
#include <fmt/core.h>

#include "terrain/layers/grading.hpp"
#include "terrain/layers/kinds.hpp"
#include "terrain/layers/ribbon.hpp"
#include "terrain/layers/route.hpp"

namespace underfoot {
namespace {

/// How far a road stands over water that it crosses.
constexpr double causeway_m = 0.3;
/// No triangle under a trail is steeper, in any direction.
constexpr double trail_face_limit_deg = 30;
constexpr double most_camber = 0.05;
/// Of the slope limit. The ground's triangles only come near the middle line, so it keeps a little in hand.
constexpr double grade_share = 0.94;

class LaidRoad final : public Ribbon {
 public:
  using Roads = std::vector<std::shared_ptr<const LaidRoad>>;

  /// It leaves the beds of the earlier roads in `joined` as they are.
  LaidRoad(std::vector<RibbonStation> stations, double bed_m, double edge_m, Roads joined)
      : Ribbon(std::move(stations), bed_m, edge_m), joined_(std::move(joined)) {}

  void shape(const Heightfield& field, HeightPatch& patch) const override {
    std::vector<const LaidRoad*> near;
    for (const auto& road : joined_) {
      if (road->touches(bounds_of(field, patch).grown(2 * road->bed_m()))) near.push_back(road.get());
    }
    for_each_section(field, patch, true, [&](int column, int row, const Vec2& point, const Section& section) {
      double share = smooth_step(section.blend);
      double own_m = section.height_m;
      for (const LaidRoad* road : near) {
        const auto [hold, height_m] = road->hold_at(point);
        own_m += (height_m - own_m) * hold;
        if (hold == 1) share = 1;
      }
      float& height = patch.heights_m.at(column, row);
      height = blended(own_m, height, share);
    });
  }

  [[nodiscard]] std::vector<Rect> changes_from(const LaidLayer& earlier) const override {
    std::vector<Rect> all = Ribbon::changes_from(earlier);
    const Roads& before = dynamic_cast<const LaidRoad&>(earlier).joined_;
    if (before.size() != joined_.size()) return regions_with(earlier);
    for (std::size_t index = 0; index < before.size(); ++index) {
      for (const Rect& region : joined_[index]->Ribbon::changes_from(*before[index]))
        all.push_back(region.grown(std::max(before[index]->bed_m(), joined_[index]->bed_m())));
    }
    return all;
  }

  /// How much a later road must keep to this one's surface, and the height of that. It is 1 on its bed, and falls to 0
  /// a little way outside.
  [[nodiscard]] std::pair<double, double> hold_at(const Vec2& point) const {
    const double reach_m = 2 * bed_m() - edge_m();
    const Section section = distance_to(point, reach_m) < reach_m ? section_at(point) : Section();
    const double hold =
        1 - std::max(share_of_ground(section.distance_m - bed_m(), bed_m()), smooth_step(section.blend));
    return {hold, section.height_m};
  }

 private:
  Roads joined_;
};

double grade_of(const Layer& layer) { return std::sqrt(squared_gradient(layer.slope_max_deg)) * grade_share; }

/// Every triangle under the road has all its corners on the bed.
double bed_of(const Layer& layer, const Heightfield& field) {
  const Vec2 spacing_m = 1.0 / field.samples_per_m();
  return std::max(layer.width_m / 2 + 0.7 * glm::length(spacing_m), glm::length(spacing_m));
}

/// A road's heights, before it has banks.
class Profile {
 public:
  Profile(const Layer& layer, std::span<const LayerPoint> points, double cut_m, Underlay& ground)
      : layer_(layer),
        ground_(ground),
        bed_m_(bed_of(layer, ground.field())),
        step_m_(std::max(bed_m_ / 2, spacing_of(ground.field()))),
        line_(middle_line(points, step_m_, cut_m)) {
    for (const LayerPoint& point : line_) ground_m_.push_back(ground.at(point.at).height_m);
    bridge_holes(ground_m_);
    find_joined();
    Grading grading(line_, grade_of(layer), bed_m_);
    pin(grading);
    heights_m_ = grading.fit(ground_m_, layer.kind == Layer::Kind::trail ? 8 : 24);
  }

  struct Digging {
    /// One of its ends does not meet the ground, or some of it is under water.
    bool fails = true;
    /// The deepest cut or fill, and where it is.
    double depth_m = infinity;
    Vec2 at{0};
  };

  [[nodiscard]] Digging digging() const {
    Digging worst{false, 0, line_.front().at};
    for (std::size_t index = 0; index < line_.size(); ++index) {
      const double depth_m = std::abs(heights_m_[index] - ground_m_[index]);
      const bool is_end = index == 0 || index + 1 == line_.size();
      const bool is_loose_end = is_end && !line_[index].height_m && holds_[index].first == 0 && depth_m > 0.01;
      worst.fails = worst.fails || is_loose_end || ground_.at(line_[index].at).level_m > heights_m_[index] + 0.2;
      if (depth_m > worst.depth_m) std::tie(worst.depth_m, worst.at) = std::pair(depth_m, line_[index].at);
    }
    return worst;
  }

  [[nodiscard]] std::shared_ptr<LaidRoad> laid() const {
    std::vector<RibbonStation> stations = stations_of(layer_, line_, heights_m_, bed_m_, ground_);
    if (!layer_.blend_m) keep_out_of_water(stations);
    const std::vector<double> cambers = layer_.kind == Layer::Kind::road ? find_cambers() : std::vector<double>();
    for (std::size_t index = 0; index < cambers.size(); ++index) stations[index].camber = cambers[index];
    return std::make_shared<LaidRoad>(std::move(stations), bed_m_, layer_.width_m / 2, joined_);
  }

 private:
  /// A bank ends at the water beside it, which it would otherwise dam.
  void keep_out_of_water(std::vector<RibbonStation>& stations) const {
    const double spacing_m = spacing_of(ground_.field());
    const double least_m = std::max(2.0, 1.5 * spacing_m);
    for (std::size_t index = 0; index < stations.size(); ++index) {
      const Vec2 right = across(line_, index);
      double& blend_m = stations[index].blend_m;
      for (int step = 0; least_m + step * spacing_m < blend_m; ++step) {
        const double out_m = least_m + step * spacing_m;
        for (const double side : {-1.0, 1.0}) {
          if (ground_.at(line_[index].at + right * (side * (bed_m_ + out_m))).level_m < heights_m_[index])
            blend_m = out_m;
        }
      }
    }
    // The stations next to those reach the water too.
    const auto narrow = [&](std::size_t own, std::size_t other) {
      const double apart_m = glm::distance(stations[own].at, stations[other].at);
      stations[own].blend_m = std::min(stations[own].blend_m, stations[other].blend_m + apart_m / 2);
    };
    for (std::size_t index = 1; index < stations.size(); ++index) narrow(index, index - 1);
    for (std::size_t index = stations.size() - 1; index-- > 0;) narrow(index, index + 1);
  }

  void find_joined() {
    Rect bounds;
    for (const LayerPoint& point : line_) bounds.include(point.at);
    holds_.resize(line_.size());
    for (const auto& earlier : ground_.layers()) {
      if (!earlier->bounds.touches(bounds.grown(bed_m_))) continue;
      if (const auto road = std::dynamic_pointer_cast<const LaidRoad>(earlier)) join(road);
    }
  }

  /// A road that some layer has buried or dug away is not there to be joined.
  void join(const std::shared_ptr<const LaidRoad>& road) {
    const double near_m = bed_m_ + 2 * road->bed_m();
    std::vector<std::pair<double, double>> holds = holds_;
    bool is_near = false;
    for (std::size_t index = 0; index < line_.size(); ++index) {
      if (road->distance_to(line_[index].at, near_m) >= near_m) continue;
      is_near = true;
      const std::pair<double, double> hold = road->hold_at(line_[index].at);
      const bool is_on_it = road->distance_to(line_[index].at, near_m) < 0;
      if (is_on_it && std::abs(hold.second - ground_m_[index]) > 0.1 * road->bed_m()) return;
      if (hold.first >= holds[index].first) holds[index] = hold;
    }
    if (!is_near) return;
    holds_ = std::move(holds);
    joined_.push_back(road);
  }

  /// What matters most comes first: given heights, other roads, its ends, and staying dry.
  void pin(Grading& grading) {
    for (std::size_t index = 0; index < line_.size(); ++index) {
      if (line_[index].height_m) pin_given(grading, index);
    }
    std::vector<double> floors_m(line_.size(), -infinity);
    for (std::size_t index = 0; index < line_.size(); ++index) {
      for (const double side : {-1.0, 0.0, 1.0}) {
        const double level_m = ground_.at(line_[index].at + across(line_, index) * (side * bed_m_)).level_m;
        if (!std::isnan(level_m)) floors_m[index] = std::max(floors_m[index], level_m + causeway_m);
      }
    }
    const auto meet_ground = [&](std::size_t index) { grading.pin(index, {ground_m_[index], ground_m_[index]}); };
    for (const double least_hold : {1.0, 0.05}) {
      for (std::size_t index = 0; index < line_.size(); ++index) {
        const auto [hold, height_m] = holds_[index];
        if (hold >= least_hold) grading.pin(index, {height_m, height_m});
      }
    }
    meet_ground(0);
    meet_ground(line_.size() - 1);
    for (std::size_t index = 0; index < line_.size(); ++index) {
      if (floors_m[index] > -infinity) grading.pin(index, {floors_m[index], infinity});
    }
  }

  void pin_given(Grading& grading, std::size_t index) const {
    const auto& [at, given] = line_[index];
    const double height_m = given.value_or(0);
    const Range room = grading.allowed(index);
    const double off_m = std::max(room.low - height_m, height_m - room.high);
    // The margin that the grade keeps in hand is no reason to refuse a point.
    if (off_m > 0.01 + (room.high - room.low) / 2 * (1 / grade_share - 1)) {
      throw Error("points",
                  fmt::format("at {:g} degrees it cannot reach the height {:g} at [{:.1f}, {:.1f}]",
                              layer_.slope_max_deg, height_m, at.x, at.y),
                  "change that height, lengthen the way, or raise slope_max_deg");
    }
    grading.pin(index, {height_m, height_m});
  }

  /// The outside of a bend is the higher. It is level at its ends, and where it meets another road.
  [[nodiscard]] std::vector<double> find_cambers() const {
    std::vector<double> cambers = curvatures_of(line_);
    for (double& camber : cambers) camber = std::clamp(-1.5 * camber, -most_camber, most_camber);
    for (int pass = 0; pass < 12; ++pass) {
      smooth_along(line_, cambers);
      for (std::size_t index = 0; index < line_.size(); ++index) cambers[index] *= 1 - holds_[index].first;
    }
    return cambers;
  }

  const Layer& layer_;
  Underlay& ground_;
  double bed_m_;
  double step_m_;
  std::vector<LayerPoint> line_;
  std::vector<double> ground_m_;
  /// At each point: see `LaidRoad::hold_at`.
  std::vector<std::pair<double, double>> holds_;
  LaidRoad::Roads joined_;
  std::vector<double> heights_m_;
};

void require_sound_end(const Vec2& at, const char* key, Underlay& ground) {
  const Underlay::Probe probe = ground.at(at);
  if (!ground.field().bounds().touches({at, at}) || std::isnan(probe.height_m))
    throw Error(key, fmt::format("there is no ground at [{:g}, {:g}]", at.x, at.y), "move this end onto the ground");
  if (probe.level_m > probe.height_m)
    throw Error(key, fmt::format("[{:g}, {:g}] is under water", at.x, at.y), "move this end onto dry ground");
}

/// The first point at which the ground's own triangles are too steep to walk, or are missing, once the trail is laid.
std::optional<Vec2> first_snag(const Layer& layer, const Laid& trail, const Underlay& beneath) {
  std::vector<std::shared_ptr<const LaidLayer>> layers(beneath.layers().begin(), beneath.layers().end());
  layers.push_back(trail);
  Underlay ground(beneath.base(), layers);
  const std::vector<Vec3> line = trail->line();
  const double steepest = squared_gradient(std::max(trail_face_limit_deg, layer.slope_max_deg + 5));
  for (std::size_t index = 1; index < line.size(); ++index) {
    const Vec2 along = flatten(line[index] - line[index - 1]);
    const Vec2 right = Vec2(-along.y, along.x) * (layer.width_m / std::max(glm::length(along), 1e-9));
    for (const double side : {-0.45, 0.0, 0.45}) {
      const Vec2 point = flatten(line[index - 1]) + along / 2.0 + right * side;
      if (!(length_squared(ground.at(point).gradient) <= steepest)) return point;
    }
  }
  return std::nullopt;
}

}  // namespace

Laid lay_road(const Layer& layer, Underlay& ground) {
  require_short(layer.points, ground.field());
  return Profile(layer, layer.points, 0.4 * layer.width_m, ground).laid();
}

Laid lay_trail(const Layer& layer, Underlay& ground) {
  const double bed_m = bed_of(layer, ground.field());
  const LayerPoint& from = layer.points.front();
  const LayerPoint& to = layer.points.back();
  require_sound_end(from.at, "from", ground);
  require_sound_end(to.at, "to", ground);
  require_at_most("to", std::floor(glm::distance(from.at, to.at) / spacing_of(ground.field())), trail_limit_samples,
                  "samples of the ground between the ends", "make two trails of it");
  const Router router(ground, from.at, to.at, grade_of(layer), bed_m);
  // A gentler way is longer, and leaves more of the grade for its hairpins and bumps.
  Laid best;
  Profile::Digging least;
  const double deepest_m = 4 + 3 * bed_m;
  int tries = 0;
  for (const double share : {0.8, 0.62, 0.45, 0.7, 0.53, 0.36}) {
    std::vector<LayerPoint> way = router.find(share);
    way.front() = from;
    way.back() = to;
    const Profile profile(layer, way, bed_m / 2, ground);
    Profile::Digging own = profile.digging();
    const Laid trail = own.fails ? nullptr : profile.laid();
    if (const std::optional<Vec2> snag = trail ? first_snag(layer, trail, ground) : std::nullopt)
      own = {true, own.depth_m, *snag};
    if (std::tie(own.fails, own.depth_m) < std::tie(least.fails, least.depth_m))
      std::tie(least, best) = std::pair(own, trail);
    if (!least.fails && least.depth_m <= (++tries < 3 ? 1 + bed_m : deepest_m)) break;
  }
  if (least.fails || least.depth_m > deepest_m) {
    throw Error(
        "",
        fmt::format("no trail of {:g} degrees can be made, since the ground is too steep round [{:.0f}, {:.0f}], "
                    "where {:.0f} m of cut or fill {}",
                    layer.slope_max_deg, least.at.x, least.at.y, least.depth_m,
                    least.fails ? "would not do" : "would be needed"),
        "raise slope_max_deg, move an end, or lower the ground there");
  }
  return best;
}

}  // namespace underfoot
