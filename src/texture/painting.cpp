#include "texture/painting.hpp"

namespace underfoot {
namespace {

int wrapped(int index, int count) { return index >= 0 && index < count ? index : (index % count + count) % count; }

/// From 0 at its ends to 1 at its belly.
double width_along(const BrushStroke& stroke, double along) {
  const double past = (along - stroke.belly) / (along < stroke.belly ? stroke.belly : 1 - stroke.belly);
  const double width = stroke.is_blunt ? std::sqrt(1 - past * past) : 1 - past * past;
  if (stroke.lobes == 0) return width;
  const double in_lobe = 2 * glm::fract(along * stroke.lobes) - 1;
  return width * (1 - 0.4 * in_lobe * in_lobe);
}

/// A mean along each row, written as a column, so that twice blurs both ways.
Grid<float> blurred_and_turned(const Grid<float>& field, int reach) {
  Grid<float> turned(field.rows, field.columns);
  for (int line = 0; line < field.rows; ++line) {
    float sum = 0;
    for (int at = -reach; at <= reach; ++at) sum += field.at(wrapped(at, field.columns), line);
    for (int at = 0; at < field.columns; ++at) {
      turned.at(line, at) = sum / static_cast<float>(2 * reach + 1);
      sum +=
          field.at(wrapped(at + reach + 1, field.columns), line) - field.at(wrapped(at - reach, field.columns), line);
    }
  }
  return turned;
}

}  // namespace

Vec2 BrushStroke::at(double share) const {
  const Vec2 way = glm::normalize(to - from);
  return glm::mix(from, to, share) + Vec2(-way.y, way.x) * (bow * 4 * share * (1 - share));
}

void Painting::add(const BrushStroke& stroke) {
  const double side = rows;
  const Vec2 from = stroke.from * side - 0.5;
  const Vec2 span = (stroke.to - stroke.from) * side;
  const double length = glm::length(span);
  if (length < 1e-6) return;
  const Vec2 right(-span.y / length, span.x / length);
  const double reach = (stroke.width / 2 + std::abs(stroke.bow)) * side + 1;
  const glm::ivec2 first = glm::floor(glm::min(from, from + span) - reach);
  const glm::ivec2 last = glm::ceil(glm::max(from, from + span) + reach);
  for (int row = first.y; row <= last.y; ++row) {
    // Only the texels of this row that are near its line.
    const double slant = std::abs(right.x) > 0.01 ? 1 / right.x : 0;
    const double middle = from.x - (row - from.y) * right.y * slant;
    const double half = slant != 0 ? reach * std::abs(slant) : length + reach;
    const int end = std::min(last.x, static_cast<int>(middle + half) + 1);
    for (int column = std::max(first.x, static_cast<int>(middle - half) - 1); column <= end; ++column) {
      const Vec2 offset = Vec2(column, row) - from;
      const double along = glm::dot(offset, span) / (length * length);
      if (along <= 0 || along >= 1) continue;
      const double aside = std::abs(glm::dot(offset, right) - stroke.bow * side * 4 * along * (1 - along));
      const double edge = stroke.width / 2 * side * width_along(stroke, along);
      const auto cover = static_cast<float>(std::min({edge + 0.5 - aside, 2 * edge, 1.0}));
      if (cover <= 0) continue;
      const auto dome = static_cast<float>(std::max(edge * edge - aside * aside, 0.0) / (stroke.width * side / 2) /
                                           (stroke.width * side / 2));
      const float height = stroke.height + stroke.bulge * (stroke.is_blunt ? std::sqrt(dome) : dome);
      Paint& paint = at(wrapped(column, columns), wrapped(row, rows));
      const float share = height >= paint.height ? cover + (1 - cover) * (1 - paint.cover) : 1 - paint.cover;
      paint.color = glm::mix(paint.color, glm::mix(stroke.color, stroke.tip_color, static_cast<float>(along)), share);
      paint.height = glm::mix(paint.height, height, share);
      paint.cover = std::min(paint.cover + cover, 1.0F);
    }
  }
}

void Painting::shade_hollows(double reach, float strength) {
  Grid<float> around(columns, rows);
  std::ranges::transform(values, around.values.begin(), &Paint::height);
  for (int pass = 0; pass < 2; ++pass) around = blurred_and_turned(around, 1 + static_cast<int>(reach * rows));
  for (std::size_t index = 0; index < values.size(); ++index)
    values[index].color *= std::clamp(1 + strength * (values[index].height - around.values[index]), 0.45F, 1.12F);
}

SurfaceMaps Painting::maps(float depth, float Paint::* alpha) const {
  SurfaceMaps made{{columns, rows}, {columns, rows}};
  for (int row = 0; row < rows; ++row) {
    for (int column = 0; column < columns; ++column) {
      const Paint& paint = at(column, row);
      const auto height_at = [&](int right, int down) {
        const Paint& near = at(wrapped(column + right, columns), wrapped(row + down, rows));
        return near.cover > 0 ? near.height : paint.height;
      };
      const glm::vec2 fall = glm::vec2(height_at(-1, 0) - height_at(1, 0), height_at(0, 1) - height_at(0, -1)) *
                             (depth * static_cast<float>(rows) / 2);
      // Where one stroke lies on another, the step between them is no slope.
      const glm::vec3 normal = glm::normalize(glm::vec3(fall / std::max(glm::length(fall) / 1.2F, 1.0F), 1));
      made.albedo.at(column, row) = rgba_of(paint.color, paint.*alpha);
      made.normal.at(column, row) = rgba_of(normal * 0.5F + 0.5F, paint.roughness);
    }
  }
  return made;
}

}  // namespace underfoot
