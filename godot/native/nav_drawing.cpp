#include "nav_drawing.hpp"

#include "geometry/plan.hpp"
#include "mesh_values.hpp"
#include "underfoot/geometry/heightfield.hpp"
#include "world/nav_picture.hpp"

namespace underfoot::godot {
namespace {

constexpr Color open{70, 210, 140};
constexpr Color gated{190, 120, 215};
constexpr Color cheap{90, 190, 240};
constexpr Color dear{230, 160, 60};

Color fill_of(const NavPolygon& poly) {
  if (!poly.gates.empty()) return gated;
  if (poly.cost == 1) return open;
  return poly.cost < 1 ? cheap : dear;
}

}  // namespace

void NavDrawing::Strokes::add(std::initializer_list<Vec3> corners, const Color& color) {
  points.insert(points.end(), corners);
  colors.resize(points.size(), glm::vec4(color.red, color.green, color.blue, 255) / 255.F);
}

Value NavDrawing::Strokes::value() const {
  return Value::dictionary({{"points", points_value(points)}, {"colors", bytes_of(colors).call("to_color_array")}});
}

void NavDrawing::add(const NavMesh& mesh, const Heightfield* ground) {
  for (const NavPolygon& poly : mesh.polys) {
    fill(poly, ground, fill_of(poly));
    if (poly.is_draped) continue;
    for_each_edge(poly.polygon, [&](const Vec3& from, const Vec3& to) { lines_.add({from, to}, {20, 90, 60}); });
  }
  for (const Link& link : mesh.links) {
    const std::vector<Vec3> way = way_of(link);
    for (std::size_t index = 1; index < way.size(); ++index)
      lines_.add({way[index - 1], way[index]}, color_of(link.kind));
  }
}

void NavDrawing::fill(const NavPolygon& poly, const Heightfield* ground, const Color& color) {
  if (poly.is_draped) drape(poly, *ground, color);
  for (std::size_t last = 2; last < poly.polygon.size() && !poly.is_draped; ++last)
    triangles_.add({poly.polygon[0], poly.polygon[last], poly.polygon[last - 1]}, color);
}

void NavDrawing::drape(const NavPolygon& poly, const Heightfield& ground, const Color& color) {
  const Rect plan = plan_of(bounds_of(poly.polygon));
  const glm::ivec2 first = glm::floor((plan.min - ground.bounds().min) * ground.samples_per_m() + 1e-3);
  const glm::ivec2 last = glm::ceil((plan.max - ground.bounds().min) * ground.samples_per_m() - 1e-3);
  std::vector<Plane> sides;
  add_sides(poly.polygon, sides);
  Polygon part;
  const auto add_part = [&](std::initializer_list<Vec3> triangle) {
    part = triangle;
    for (const Plane& side : sides) clip(part, side);
    for (std::size_t corner = 2; corner < part.size(); ++corner)
      triangles_.add({part[0], part[corner - 1], part[corner]}, color);
  };
  for (int row = first.y; row < last.y; ++row) {
    for (int column = first.x; column < last.x; ++column) {
      const Vec3 right = ground.sample(column + 1, row);
      const Vec3 down = ground.sample(column, row + 1);
      add_part({ground.sample(column, row), right, down});
      add_part({right, ground.sample(column + 1, row + 1), down});
    }
  }
}

Value NavDrawing::value() const {
  return Value::dictionary({{"triangles", triangles_.value()}, {"lines", lines_.value()}});
}

}  // namespace underfoot::godot
