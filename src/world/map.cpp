#include "world/map.hpp"

#include <fmt/core.h>

#include <array>

#include "world/canvas.hpp"
#include "world/shading.hpp"

namespace underfoot {
namespace {

constexpr int legend_width = 360;
constexpr Color ink{32, 32, 36};
constexpr Color hand_color{232, 32, 160};
constexpr Color over_budget_color{224, 40, 32};

Color class_color(std::size_t piece_class) {
  static constexpr std::array<Color, 8> palette{{{52, 48, 56},
                                                 {16, 92, 36},
                                                 {190, 84, 24},
                                                 {250, 236, 150},
                                                 {36, 88, 190},
                                                 {124, 52, 168},
                                                 {0, 156, 164},
                                                 {124, 80, 32}}};
  return palette[piece_class % palette.size()];
}

struct Frame {
  Rect region;
  double pixels_per_m = 1;

  [[nodiscard]] Vec2 to_pixels(const Vec2& point) const { return (point - region.min) * pixels_per_m; }
  [[nodiscard]] Vec2 size() const { return glm::max(glm::round(to_pixels(region.max)), 1.0); }
};

void draw_placements(const Canvas& canvas, const Frame& frame, std::span<const Placement> placements) {
  for (const bool blocks : {false, true}) {
    for (const Placement& placement : placements) {
      if (placement.blocks != blocks) continue;
      // What blocks the way always shows, and what does not is only a tint from afar.
      const double radius = placement.radius_m * frame.pixels_per_m;
      canvas.disc(frame.to_pixels(flatten(placement.at)), blocks ? std::max(radius, 1.0) : radius,
                  class_color(placement.piece_class));
    }
  }
  for (const Placement& placement : placements) {
    if (!placement.by_hand || placement.is_attached()) continue;
    canvas.ring(frame.to_pixels(flatten(placement.at)), placement.radius_m * frame.pixels_per_m + 4, 2, hand_color);
  }
}

void draw_scale_bar(Legend& legend, const Frame& frame) {
  const double most_m = 240 / frame.pixels_per_m;
  const double decade = std::pow(10, std::floor(std::log10(most_m)));
  double length_m = decade;
  for (const double step : {2.0, 5.0}) length_m = decade * step <= most_m ? decade * step : length_m;
  legend.skip_half_a_line();
  legend.heading(fmt::format("{:g} m", length_m));
  legend.canvas.fill({legend.pen - Vec2(0, 6), legend.pen + Vec2(length_m * frame.pixels_per_m, 0)}, ink);
  legend.skip_half_a_line();
  legend.heading(fmt::format("x {:.0f} to {:.0f}, rightward", frame.region.min.x, frame.region.max.x));
  legend.heading(fmt::format("z {:.0f} to {:.0f}, downward", frame.region.min.y, frame.region.max.y));
}

void draw_legend(Legend legend, const Frame& frame, const Scatter& scatter, const Report& report) {
  legend.heading("BIOMES");
  for (std::size_t biome = 0; biome < scatter.biomes().all().size(); ++biome) {
    legend.add(scatter.biomes().all()[biome].name, scatter.biomes().color(biome));
  }
  legend.skip_half_a_line();
  legend.heading("PIECES");
  for (const ClassReport& entry : report.classes) {
    const Vec2 symbol = legend.entry(fmt::format("{}: {}", entry.name, entry.placements));
    legend.canvas.disc(symbol, 8, ink);
    const auto index = std::ranges::find(scatter.classes(), entry.name, &PieceClass::name) - scatter.classes().begin();
    legend.canvas.disc(symbol, 7, class_color(index));
  }
  legend.canvas.ring(legend.entry("placed by hand"), 8, 2, hand_color);
  if (std::ranges::any_of(report.classes, &ClassReport::over_budget)) {
    legend.canvas.ring(legend.entry("worst spot over budget"), 8, 2, over_budget_color);
  }
  draw_scale_bar(legend, frame);
}

}  // namespace

Grid<Color> draw_map(const Scatter& scatter, const Report& report, std::span<const Placement> placements,
                     unsigned threads, Progress& progress) {
  const double longest_m = std::max(report.region.size().x, report.region.size().y);
  const Frame frame{report.region, std::clamp(longest_m, 1024.0, 2048.0) / longest_m};
  const auto columns = static_cast<int>(frame.size().x);
  const auto rows = static_cast<int>(frame.size().y);
  const auto lines = static_cast<int>(scatter.biomes().all().size() + report.classes.size()) + 11;
  Grid<Color> picture(columns + legend_width, std::max(rows, lines * Legend::line_height), paper);

  progress.begin("drawing the map", rows);
  parallel_for(rows, threads, [&](std::size_t row) {
    for (int column = 0; column < columns; ++column) {
      const Vec2 point = frame.region.min + (Vec2(column, row) + 0.5) / frame.pixels_per_m;
      picture.at(column, static_cast<int>(row)) = shade(scatter.surface(), scatter.biomes(), point);
    }
    progress.step();
  });
  const Canvas ground{&picture, {{0, 0}, frame.size()}};
  draw_placements(ground, frame, placements);
  for (const ClassReport& entry : report.classes) {
    if (!entry.over_budget()) continue;
    ground.ring(frame.to_pixels(entry.worst_spot.at), entry.within_m * frame.pixels_per_m, 2, over_budget_color);
  }
  const Canvas margin{&picture, {{columns, 0}, {picture.columns, picture.rows}}};
  draw_legend({margin, {columns + 20, 20}, ink}, frame, scatter, report);
  return picture;
}

}  // namespace underfoot
