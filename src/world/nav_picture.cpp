#include "world/nav_picture.hpp"

#include <array>

#include "world/canvas.hpp"

namespace underfoot {
namespace {

constexpr int side_px = 1400;
constexpr int legend_px = 250;
constexpr Color paper{24, 27, 33};
constexpr Color ink{235, 235, 235};
constexpr Color blocked{70, 50, 54};
constexpr Color too_low{205, 85, 70};
constexpr Color snug{215, 190, 95};
constexpr Color roomy{90, 170, 115};
constexpr Color open_sky{95, 160, 200};
constexpr Color gate{190, 120, 215};

Color color_of(double headroom, double height) {
  if (headroom == infinity) return open_sky;
  if (headroom < height) return headroom < 1e-3 ? blocked : too_low;
  return mix(snug, roomy, std::min(1.0, headroom / height - 1));
}

struct View {
  bool as_in_editor = false;
  Vec2 origin{0};
  double scale = 1;

  Vec2 operator()(const Vec3& point) const {
    return ((as_in_editor ? Vec2(point.z, -point.x) : flatten(point)) - origin) * scale;
  }
  [[nodiscard]] std::vector<Vec2> all(std::span<const Vec3> points) const {
    std::vector<Vec2> seen;
    seen.reserve(points.size());
    for (const Vec3& point : points) seen.push_back((*this)(point));
    return seen;
  }
};

/// Patches are dim, and the part that the agent can use is bright.
void draw_ground(const Canvas& canvas, const View& view, const Navigation& navigation, const NavMesh& mesh) {
  Grid<float> heights(canvas.picture->columns, canvas.picture->rows, -std::numeric_limits<float>::infinity());
  const auto height_at = [&](const Plane& floor, int column, int row) {
    const Vec2 seen = (Vec2(column, row) + 0.5) / view.scale + view.origin;
    const Vec2 point = view.as_in_editor ? Vec2(-seen.y, seen.x) : seen;
    return static_cast<float>((floor.offset - glm::dot(flatten(floor.normal), point)) / floor.normal.y);
  };
  for (const Patch& patch : navigation.patches) {
    if (patch.kind != Patch::Kind::ground) continue;
    canvas.for_each_pixel_in(view.all(patch.polygon), [&](int column, int row, bool is_rim) {
      const float height = height_at(patch.floor, column, row);
      if (height <= heights.at(column, row)) return;
      heights.at(column, row) = height;
      const double headroom = patch.ceiling ? height_at(*patch.ceiling, column, row) - height : infinity;
      const Color color = mix(color_of(headroom, mesh.agent.height_m), paper, 0.45);
      canvas.picture->at(column, row) = is_rim ? mix(color, paper, 0.45) : color;
    });
  }
  for (const NavPolygon& poly : mesh.polys) {
    canvas.for_each_pixel_in(view.all(poly.polygon), [&](int column, int row, bool /*is_rim*/) {
      if (std::abs(height_at(poly.floor, column, row) - heights.at(column, row)) > 0.01) return;
      Color& pixel = canvas.picture->at(column, row);
      const auto brighter = [](int channel, int dark) {
        return static_cast<std::uint8_t>(std::clamp(dark + (channel - dark) * 20 / 11, 0, 255));
      };
      pixel = poly.gates.empty() ? Color{brighter(pixel.red, paper.red), brighter(pixel.green, paper.green),
                                         brighter(pixel.blue, paper.blue)}
                                 : gate;
      heights.at(column, row) = std::numeric_limits<float>::infinity();
    });
  }
}

void draw_way(const Canvas& canvas, const std::vector<Vec2>& way, double width, const Color& color) {
  for (std::size_t index = 1; index < way.size(); ++index) canvas.line(way[index - 1], way[index], width, color);
  if (!way.empty()) canvas.disc(way.back(), width + 1.5, color);
}

void draw_legend(Legend legend, const NavMesh& mesh, const Path& path) {
  for (const auto& [words, color] : {std::pair("open sky", open_sky),
                                     {"twice the height", roomy},
                                     {"just fits", snug},
                                     {"too low", mix(too_low, paper, 0.45)},
                                     {"no headroom", mix(blocked, paper, 0.45)},
                                     {"too near a wall", mix(roomy, paper, 0.45)},
                                     {"gate", gate}}) {
    legend.add(words, color);
  }
  for (int kind = 0; kind <= static_cast<int>(LinkKind::custom); ++kind) {
    const auto one = static_cast<LinkKind>(kind);
    if (one == LinkKind::step || std::ranges::count(mesh.links, one, &Link::kind) > 0)
      legend.add(std::string(name_of(one)), color_of(one));
  }
  if (!path.points.empty()) legend.add("path", {255, 255, 255});
}

}  // namespace

Color color_of(LinkKind kind) {
  constexpr std::array<Color, 8> colors{{{20, 70, 60},
                                         {255, 130, 40},
                                         {255, 235, 60},
                                         {60, 235, 235},
                                         {255, 90, 160},
                                         {140, 130, 255},
                                         {180, 255, 120},
                                         {255, 190, 190}}};
  return colors[static_cast<std::size_t>(kind)];
}

Grid<Color> draw_navigation(const Navigation& navigation, const NavMesh& mesh, const Path& path, bool as_in_editor) {
  View view{as_in_editor};
  Rect bounds;
  for (const Patch& patch : navigation.patches) {
    if (patch.kind != Patch::Kind::ground) continue;
    for (const Vec3& corner : patch.polygon) bounds.include(view(corner));
  }
  if (bounds.empty()) bounds = Rect::around({0, 0}, 1);
  const double longest = std::max(bounds.size().x, bounds.size().y);
  bounds = bounds.grown(longest / 50);
  view = {as_in_editor, bounds.min, side_px / (longest * 1.04)};
  const Vec2 size = glm::ceil(bounds.size() * view.scale);
  Grid<Color> picture(static_cast<int>(size.x) + legend_px, std::max(static_cast<int>(size.y), 480), paper);
  const Canvas canvas{&picture, {{0, 0}, {picture.columns, picture.rows}}};
  draw_ground(canvas, view, navigation, mesh);
  for (const Link& step : steps_of(mesh)) canvas.disc(view(step.from.at), 1.6, color_of(LinkKind::step));
  for (const Link& link : mesh.links) {
    draw_way(canvas, view.all(way_of(link)), link.kind > LinkKind::jump ? 2 : 1, color_of(link.kind));
  }
  draw_way(canvas, view.all(path.points), 6, paper);
  draw_way(canvas, view.all(path.points), 3, {255, 255, 255});
  draw_legend({canvas, {size.x + 10, 24}, ink}, mesh, path);
  return picture;
}

}  // namespace underfoot
