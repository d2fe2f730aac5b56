#include "world/audit_picture.hpp"

#include <algorithm>

#include "audit/reached_ground.hpp"
#include "world/canvas.hpp"

namespace underfoot {
namespace {

constexpr int legend_px = 290;
constexpr int close_up_px = 360;
constexpr double close_up_m = 36;
/// What is further over a finding is another storey.
constexpr double storey_m = 2.5;
constexpr Color night{24, 27, 33};
constexpr Color ink{235, 235, 235};
constexpr Color gained{90, 230, 255};
constexpr Color lost{255, 150, 255};
constexpr std::array<Color, 4> reach_colors{{night, {104, 106, 114}, {88, 146, 104}, {200, 70, 60}}};

Color shaded(const ReachMap& map, int column, int row) {
  const Color color = color_of(map.reach.at(column, row));
  if (color == night) return color;
  const double rise = map.heights_m.at(column, row) - map.heights_m.at(std::max(column - 1, 0), std::max(row - 1, 0));
  const double gradient = std::isfinite(rise) ? rise * map.reach.columns / map.bounds.size().x : 0;
  return mix(color, gradient > 0 ? ink : night, std::min(std::abs(gradient) * 0.3, 0.4));
}

void draw_legend(Legend legend, const Audit& audit) {
  legend.add("reached", reach_colors[2]);
  legend.add("no way back", reach_colors[3]);
  legend.add("not reached", reach_colors[1]);
  legend.add("start, marks, routes", ink);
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

/// A reach map with things drawn over it.
class Sheet {
 public:
  /// The picture is so much wider than the map, and at least so tall.
  Sheet(const ReachMap& map, bool as_in_editor, int spare_px, int least_rows)
      : map_(map),
        as_in_editor_(as_in_editor),
        width_(as_in_editor ? map.reach.rows : map.reach.columns),
        picture_(width_ + spare_px, std::max(as_in_editor ? map.reach.columns : map.reach.rows, least_rows), night) {
    for (int row = 0; row < map.reach.rows; ++row) {
      for (int column = 0; column < map.reach.columns; ++column) {
        const glm::ivec2 pixel = turned(Vec2(column, row) + 0.5);
        picture_.at(pixel.x, pixel.y) = shaded(map, column, row);
      }
    }
  }

  void add(const AuditRoute& route, const Color& color) {
    for (const auto& [width, own] : {std::pair(4.0, night), {2.0, color}}) {
      for (const std::vector<Vec3>& line : route.lines()) {
        for (std::size_t end = 1; end < line.size(); ++end)
          canvas().line(seen(line[end - 1]), seen(line[end]), width, own);
      }
    }
    for (const AuditRoute::Leg& leg : route.legs) {
      if (leg.move == Move::teleporter) canvas().ring(seen(route.points[leg.last]), 4, 1.5, color);
      if (leg.move == Move::teleporter || leg.move == Move::touch)
        canvas().disc(seen(route.points[leg.first]), 4, color);
    }
  }

  void add(const Marks& marks) {
    for (const Mark& mark : marks.points) canvas().disc(seen(mark.at), 3, ink);
    for (const Mark& mark : marks.goals) canvas().ring(seen(mark.at), 5, 2, ink);
    if (marks.start) canvas().fill(Rect::around(seen(marks.start->at), 5), ink);
  }

  void add(const Comparison& comparison) {
    for (const Change& change : comparison.gained) canvas().disc(seen(change.at), 6, gained);
    for (const Change& change : comparison.lost) canvas().ring(seen(change.at), 5, 2, lost);
  }

  void add(const Finding& finding, std::size_t number) {
    const Color color = mix(color_of(finding.kind), night, finding.is_accepted ? 0.5 : 0);
    for (const Vec3& place : finding.places) canvas().disc(seen(place), 2.5, color);
    canvas().ring(seen(finding.at()), 10, 5, night);
    canvas().ring(seen(finding.at()), 10, finding.is_warning() ? 1.5 : 3, color);
    canvas().text(seen(finding.at()) + Vec2(16, -6), std::to_string(number), night);
    canvas().text(seen(finding.at()) + Vec2(15, -7), std::to_string(number), color);
  }

  Legend legend() { return {canvas(), {width_ + 14, 24}, ink}; }
  Grid<Color> finish() && { return std::move(picture_); }

 private:
  Canvas canvas() { return {&picture_, {{0, 0}, {picture_.columns, picture_.rows}}}; }
  [[nodiscard]] Vec2 turned(const Vec2& pixel) const {
    return as_in_editor_ ? Vec2(pixel.y, map_.reach.columns - pixel.x) : pixel;
  }
  [[nodiscard]] Vec2 seen(const Vec3& point) const {
    return turned((flatten(point) - map_.bounds.min) * (map_.reach.columns / map_.bounds.size().x));
  }

  const ReachMap& map_;
  bool as_in_editor_;
  int width_;
  Grid<Color> picture_;
};

}  // namespace

Color color_of(Reach reach) { return reach_colors[static_cast<std::size_t>(reach)]; }

Color color_of(FindingKind kind) {
  constexpr std::array<Color, finding_kind_names.size()> colors{{{255, 90, 200},
                                                                 {255, 110, 70},
                                                                 {255, 235, 60},
                                                                 {170, 140, 255},
                                                                 {60, 235, 200},
                                                                 {255, 60, 60},
                                                                 {120, 255, 90},
                                                                 {90, 120, 255},
                                                                 {255, 150, 40},
                                                                 {255, 190, 130},
                                                                 {150, 200, 255},
                                                                 {230, 200, 255}}};
  return colors[static_cast<std::size_t>(kind)];
}

Grid<Color> draw_audit(const Audit& audit, const Marks& marks, bool as_in_editor) {
  Sheet sheet(audit.map, as_in_editor, legend_px, 410);
  for (const Finding& finding : audit.findings) {
    if (finding.fails()) sheet.add(finding.route, color_of(finding.kind));
  }
  for (const GoalRoute& one : audit.routes) sheet.add(one.route, ink);
  if (audit.comparison) sheet.add(*audit.comparison);
  sheet.add(marks);
  // The first are the gravest, and go on top.
  for (std::size_t number = audit.findings.size(); number > 0; --number) sheet.add(audit.findings[number - 1], number);
  draw_legend(sheet.legend(), audit);
  return std::move(sheet).finish();
}

Grid<Color> draw_finding(const Audit& audit, std::size_t index, const Marks& marks, bool as_in_editor) {
  const Finding& finding = audit.findings[index];
  if (finding.kind == FindingKind::no_start) return {};
  const ReachMap map =
      audit.ground->map_of(Rect::around(flatten(finding.at()), close_up_m / 2), finding.at().y + storey_m, close_up_px);
  Sheet sheet(map, as_in_editor, 0, 0);
  sheet.add(finding.route, color_of(finding.kind));
  sheet.add(marks);
  sheet.add(finding, index + 1);
  return std::move(sheet).finish();
}

}  // namespace underfoot
