#include "world/audit_picture.hpp"

#include <algorithm>

#include "world/canvas.hpp"

namespace underfoot {
namespace {

constexpr int legend_px = 290;
constexpr Color night{24, 27, 33};
constexpr Color ink{235, 235, 235};
constexpr Color gained{90, 230, 255};
constexpr Color lost{255, 150, 255};
constexpr std::array<Color, 4> reach_colors{{night, {104, 106, 114}, {88, 146, 104}, {200, 70, 60}}};

Color shaded(const ReachMap& map, int column, int row) {
  const Color color = reach_colors[static_cast<std::size_t>(map.reach.at(column, row))];
  if (color == night) return color;
  const double rise = map.heights_m.at(column, row) - map.heights_m.at(std::max(column - 1, 0), std::max(row - 1, 0));
  const double gradient = std::isfinite(rise) ? rise * map.reach.columns / map.bounds.size().x : 0;
  return mix(color, gradient > 0 ? ink : night, std::min(std::abs(gradient) * 0.3, 0.4));
}

void draw_legend(Legend legend, const Audit& audit) {
  legend.add("reached", reach_colors[2]);
  legend.add("no way back", reach_colors[3]);
  legend.add("not reached", reach_colors[1]);
  legend.add("start and marks", ink);
  legend.skip_half_a_line();
  for (std::size_t index = 0; index < finding_kind_names.size(); ++index) {
    const auto kind = static_cast<FindingKind>(index);
    const auto count = std::ranges::count(audit.findings, kind, &Finding::kind);
    if (count > 0) legend.add(std::string(name_of(kind)) + ": " + std::to_string(count), color_of(kind));
  }
  if (audit.comparison) {
    legend.add("gained: " + std::to_string(audit.comparison->gained.size()), gained);
    legend.add("lost: " + std::to_string(audit.comparison->lost.size()), lost);
  }
}

}  // namespace

Color color_of(FindingKind kind) {
  constexpr std::array<Color, finding_kind_names.size()> colors{{{255, 90, 200},
                                                                 {255, 110, 70},
                                                                 {255, 235, 60},
                                                                 {170, 140, 255},
                                                                 {60, 235, 200},
                                                                 {255, 60, 60},
                                                                 {120, 255, 90},
                                                                 {90, 120, 255},
                                                                 {255, 190, 130},
                                                                 {150, 200, 255}}};
  return colors[static_cast<std::size_t>(kind)];
}

Grid<Color> draw_audit(const Audit& audit, const Marks& marks, bool as_in_editor) {
  const ReachMap& map = audit.map;
  const auto turned = [&](const Vec2& pixel) {
    return as_in_editor ? Vec2(pixel.y, map.reach.columns - pixel.x) : pixel;
  };
  const auto seen = [&](const Vec3& point) {
    return turned((flatten(point) - map.bounds.min) * (map.reach.columns / map.bounds.size().x));
  };
  const int width = as_in_editor ? map.reach.rows : map.reach.columns;
  Grid<Color> picture(width + legend_px, std::max(as_in_editor ? map.reach.columns : map.reach.rows, 410), night);
  for (int row = 0; row < map.reach.rows; ++row) {
    for (int column = 0; column < map.reach.columns; ++column) {
      const glm::ivec2 pixel = turned(Vec2(column, row) + 0.5);
      picture.at(pixel.x, pixel.y) = shaded(map, column, row);
    }
  }
  const Canvas canvas{&picture, {{0, 0}, {picture.columns, picture.rows}}};
  if (audit.comparison) {
    for (const Change& change : audit.comparison->gained) canvas.disc(seen(change.at), 6, gained);
    for (const Change& change : audit.comparison->lost) canvas.ring(seen(change.at), 5, 2, lost);
  }
  for (const Mark& mark : marks.points) canvas.disc(seen(mark.at), 3, ink);
  for (const Mark& mark : marks.goals) canvas.ring(seen(mark.at), 5, 2, ink);
  // The first are the gravest, and go on top.
  for (std::size_t number = audit.findings.size(); number > 0; --number) {
    const Finding& finding = audit.findings[number - 1];
    const Color color = mix(color_of(finding.kind), night, finding.is_accepted ? 0.5 : 0);
    for (const Vec3& place : finding.places) canvas.disc(seen(place), 2.5, color);
    canvas.ring(seen(finding.at()), 10, 5, night);
    canvas.ring(seen(finding.at()), 10, finding.is_warning() ? 1.5 : 3, color);
    canvas.text(seen(finding.at()) + Vec2(16, -6), std::to_string(number), night);
    canvas.text(seen(finding.at()) + Vec2(15, -7), std::to_string(number), color);
  }
  if (marks.start) canvas.fill(Rect::around(seen(marks.start->at), 5), ink);
  draw_legend({canvas, {width + 14, 24}, ink}, audit);
  return picture;
}

}  // namespace underfoot
