#pragma once

#include "geometry/polyline.hpp"
#include "terrain/layers/underlay.hpp"

namespace underfoot {

/// A cross-section of a road, a trail or a river.
struct RibbonStation {
  Vec2 at{0};
  double height_m = 0;
  /// Over this distance outside its bed, the ground goes back to what it was.
  double blend_m = 0;
  /// The rise per metre to the right.
  double camber = 0;
  /// From 0 to 1: how much it lies in other water, where it raises nothing.
  double in_water = 0;

  bool operator==(const RibbonStation&) const = default;
};

/// A smooth line through `points`, in steps of about `step_m`. It cuts a corner by at most `cut_m`, and moving a point
/// changes it only on the legs beside that.
std::vector<LayerPoint> middle_line(std::span<const LayerPoint> points, double step_m, double cut_m);

/// Of unit length, to the right of the line at that point.
Vec2 across(std::span<const LayerPoint> line, std::size_t index);

/// At each point: one over the radius of its bend, which is positive to the right.
std::vector<double> curvatures_of(std::span<const LayerPoint> line);

/// Moves each value but the two ends halfway to the straight line between its neighbours.
void smooth_along(std::span<const LayerPoint> line, std::vector<double>& values);

/// Gives each value that is not a number the one before it, or else the first that there is.
void bridge_holes(std::vector<double>& values);

/// Stations on `line` at those heights, each with the blend that `layer` gives or that suits its banks.
std::vector<RibbonStation> stations_of(const Layer& layer, std::span<const LayerPoint> line,
                                       std::span<const double> heights_m, double bed_m, Underlay& ground);

/// A layer that follows a line.
class Ribbon : public LaidLayer {
 public:
  /// `bed_m` is how far it is shaped on each side of its middle, and `edge_m` how far it covers.
  Ribbon(std::vector<RibbonStation> stations, double bed_m, double edge_m);

  [[nodiscard]] double distance_to(const Vec2& point, double reach_m) const override;
  [[nodiscard]] std::vector<Rect> changes_from(const LaidLayer& earlier) const override;
  [[nodiscard]] std::vector<Vec3> line() const override;

  /// How far a point is to the right of its middle line. 0 if it is over `reach_m` outside what it covers.
  [[nodiscard]] double right_of(const Vec2& point, double reach_m) const;
  [[nodiscard]] double bed_m() const { return bed_m_; }
  [[nodiscard]] double edge_m() const { return edge_m_; }

 protected:
  /// What the stations near one sample make of it. Each counts by its nearness, so there is no crease between two
  /// stretches that come close.
  struct Section {
    double weight = 0;
    double height_m = 0;
    double in_water = 0;
    /// To the middle line.
    double distance_m = infinity;
    /// How far it is through the blend, from 0 to 1.
    double blend = 1;
  };

  using Visit = std::function<void(int column, int row, const Vec2& point, const Section& section)>;

  /// Visits each of the patch's samples that it reaches. With `runs_on`, a stretch keeps its grade past its ends.
  void for_each_section(const Heightfield& field, const HeightPatch& patch, bool runs_on, const Visit& visit) const;
  /// The same for just those that it covers, which is far quicker. It does not run on.
  void for_each_covered(const Heightfield& field, const HeightPatch& patch, const Visit& visit) const;
  /// The same for one point, as if it ran on. Its weight is 0 if it does not reach there.
  [[nodiscard]] Section section_at(const Vec2& point) const { return section_at(point, true); }

 private:
  class Stretch;

  [[nodiscard]] Section section_at(const Vec2& point, bool runs_on) const;
  [[nodiscard]] Rect reach_of(std::size_t edge) const;
  /// Of the edges from `first` up to `end`.
  void add_regions(std::size_t first, std::size_t end, std::vector<Rect>& all) const;

  std::vector<RibbonStation> stations_;
  double bed_m_;
  double edge_m_;
  double widest_blend_m_ = 0;
  Polyline middle_;
};

}  // namespace underfoot
