// The layers that need not look at the ground beneath them: pads, stamps and strokes.
#include "base/noise.hpp"
#include "terrain/layers/kinds.hpp"

namespace underfoot {
namespace {

class LaidPad final : public LaidLayer {
 public:
  explicit LaidPad(const Pad& pad)
      : pad_(pad), level_(Rect{pad.at - pad.size_m / 2.0, pad.at + pad.size_m / 2.0}.grown(1e-6)) {
    set_regions({level_.grown(pad.blend_m)});
  }

  void shape(const Heightfield& field, HeightPatch& patch) const override {
    for_each_sample(field, patch, bounds, [&](int column, int row, const Vec2& point) {
      const double distance = level_.distance_to(point);
      if (distance > pad_.blend_m) return;
      const double share = distance > 0 ? distance / pad_.blend_m : 0;
      float& height = patch.heights_m.at(column, row);
      height = static_cast<float>(pad_.height_m + (height - pad_.height_m) * share * share * (3 - 2 * share));
    });
  }

 private:
  Pad pad_;
  Rect level_;
};

/// `point` runs from -1 to 1, and is inside the unit circle.
double value_of(Layer::Shape shape, const Vec2& point) {
  const double out = glm::length(point);
  switch (shape) {
    case Layer::Shape::hill:
      return smooth_step(1 - out);
    case Layer::Shape::plateau:
      return smooth_step((1 - out) * 2.5);
    case Layer::Shape::crater:
      return 0.15 * smooth_step(1 - std::abs(out - 0.7) / 0.3) - smooth_step(1 - out / 0.75);
    case Layer::Shape::peak:
      break;
  }
  const double ridges = 1 - std::min(4 * std::abs(noise(1, point * 1.7 + 0.3, 4) - 0.5), 1.0);
  return (1 - out) * (1 - out) * (1 + 2.2 * out * ridges * ridges);
}

class LaidStamp final : public LaidLayer {
 public:
  explicit LaidStamp(const Layer& layer)
      : layer_(layer),
        space_(layer),
        half_m_(layer.size_m / 2.0),
        // The built-in shapes come down to 0 by themselves.
        blend_m_(layer.blend_m.value_or(layer.picture || layer.mode != Layer::Mode::add || layer.height_m.low != 0
                                            ? std::min(half_m_.x, half_m_.y) / 4
                                            : 0)) {
    set_regions({space_.out_of(Rect{-half_m_, half_m_})});
  }

  void shape(const Heightfield& field, HeightPatch& patch) const override {
    for_each_sample(field, patch, bounds, [&](int column, int row, const Vec2& point) {
      const Vec2 own = space_.into(point);
      const double inside_m = -outside_m(own);
      if (inside_m < 0) return;
      const Vec2 unit = own / half_m_;
      const double value_m =
          layer_.height_m.at(layer_.picture ? picture_value(*layer_.picture, unit) : value_of(layer_.shape, unit));
      float& height = patch.heights_m.at(column, row);
      height = blended(combined(height, value_m), height, 1 - share_of_ground(inside_m + 1e-9, blend_m_));
    });
  }

  [[nodiscard]] double distance_to(const Vec2& point, double reach_m) const override {
    const Vec2 own = space_.into(point);
    const double distance_m = std::clamp(outside_m(own), -reach_m, reach_m);
    // The black round a picture's subject covers nothing.
    return distance_m < 0 && layer_.picture && picture_value(*layer_.picture, own / half_m_) < 0.02 ? reach_m
                                                                                                    : distance_m;
  }

 private:
  [[nodiscard]] double outside_m(const Vec2& own) const {
    const Vec2 beyond = glm::abs(own) - half_m_;
    return layer_.picture ? std::max(beyond.x, beyond.y)
                          : (glm::length(own / half_m_) - 1) * std::min(half_m_.x, half_m_.y);
  }

  [[nodiscard]] double combined(double ground_m, double value_m) const {
    if (layer_.mode == Layer::Mode::add) return ground_m + value_m;
    if (layer_.mode == Layer::Mode::set) return value_m;
    return layer_.mode == Layer::Mode::raise ? std::max(ground_m, value_m) : std::min(ground_m, value_m);
  }

  Layer layer_;
  LayerSpace space_;
  Vec2 half_m_;
  double blend_m_;
};

class LaidStrokes final : public LaidLayer {
 public:
  explicit LaidStrokes(const Layer& layer) : layer_(layer), space_(layer) {
    set_regions(layer.only.empty() ? differences(Strokes()) : std::vector{Rect::everywhere()});
  }

  void shape(const Heightfield& field, HeightPatch& patch) const override {
    if (layer_.kind != Layer::Kind::sculpt) return;
    StrokeGrid::Reader reader(layer_.strokes->heights_mm);
    for_each_sample(field, patch, bounds, [&](int column, int row, const Vec2& point) {
      float& height = patch.heights_m.at(column, row);
      height = static_cast<float>(height + reader.between(cell_position(*layer_.strokes, space_, point)) / 1000);
    });
  }

  /// A sculpt layer covers the ground that it has moved by over 5 cm.
  [[nodiscard]] double distance_to(const Vec2& point, double reach_m) const override {
    StrokeGrid::Reader reader(layer_.strokes->heights_mm);
    return std::abs(reader.between(cell_position(*layer_.strokes, space_, point))) > 50 ? -reach_m : reach_m;
  }

  [[nodiscard]] std::vector<Rect> changes_from(const LaidLayer& earlier) const override {
    const Layer& before = dynamic_cast<const LaidStrokes&>(earlier).layer_;
    const bool is_in_place = before.at == layer_.at && before.yaw_deg == layer_.yaw_deg && before.only == layer_.only &&
                             before.strokes->origin_m == layer_.strokes->origin_m &&
                             before.strokes->spacing_m == layer_.strokes->spacing_m;
    return is_in_place ? differences(*before.strokes) : regions_with(earlier);
  }

 private:
  [[nodiscard]] std::vector<Rect> differences(const Strokes& other) const {
    const Strokes& own = *layer_.strokes;
    std::vector<Rect> all;
    const auto add = [&](const StrokeGrid& a, const StrokeGrid& b) {
      for (const Rect& cells : a.differences(b)) {
        all.push_back(space_.out_of(
            Rect{own.origin_m + (cells.min - 1.0) * own.spacing_m, own.origin_m + (cells.max + 1.0) * own.spacing_m}));
      }
    };
    add(own.heights_mm, other.heights_mm);
    const StrokeGrid none;
    for (const auto grids : {&Strokes::biomes, &Strokes::covers, &Strokes::densities}) {
      for (const auto& [name, grid] : own.*grids)
        add(grid, (other.*grids).contains(name) ? (other.*grids).at(name) : none);
      for (const auto& [name, grid] : other.*grids) {
        if (!(own.*grids).contains(name)) add(grid, none);
      }
    }
    return all;
  }

  Layer layer_;
  LayerSpace space_;
};

}  // namespace

double picture_value(const Heightfield& picture, const Vec2& point) {
  if (std::abs(point.x) > 1 || std::abs(point.y) > 1) return 0;
  const Grid<float>& values = picture.heights_m();
  const Vec2 position = (point + 1.0) / 2.0 * Vec2(picture.samples() - 1);
  const glm::ivec2 at = glm::min(glm::ivec2(position), picture.samples() - 2);
  const auto along = [&](int row) {
    return Range{values.at(at.x, row), values.at(at.x + 1, row)}.at(position.x - at.x);
  };
  const double value = Range{along(at.y), along(at.y + 1)}.at(position.y - at.y);
  return std::isnan(value) ? 0 : value;
}

Laid lay_pad(const Pad& pad) { return std::make_shared<LaidPad>(pad); }
Laid lay_stamp(const Layer& layer) { return std::make_shared<LaidStamp>(layer); }
Laid lay_strokes(const Layer& layer) { return std::make_shared<LaidStrokes>(layer); }

}  // namespace underfoot
