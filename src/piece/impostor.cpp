#include "piece/impostor.hpp"

#include "base/linear_color.hpp"
#include "underfoot/base/parallel.hpp"

namespace underfoot {
namespace {

using glm::vec3;

/// A texel is the mean of this many samples across and down.
constexpr int samples = 2;

SurfaceMaps frame_of(const Grid<Fragment>& picture) {
  const int side = picture.rows / samples;
  SurfaceMaps frame{{side, side, Rgba(0)}, {side, side, Rgba(0)}};
  double covered = 0;
  for (int index = 0; index < side * side; ++index) {
    vec3 color(0);
    vec3 normal(0);
    float count = 0;
    for (int sample = 0; sample < samples * samples; ++sample) {
      const Fragment& own =
          picture.at(index % side * samples + sample % samples, index / side * samples + sample / samples);
      color += own.color;
      normal += own.normal;
      count += own.is_covered() ? 1.0F : 0.0F;
    }
    if (count == 0) continue;
    covered += count;
    normal.z = std::max(normal.z, 0.01F);
    const Color shown = from_linear(color / count);
    frame.albedo.values[index] = {shown.red, shown.green, shown.blue, 255 * count / (samples * samples)};
    frame.normal.values[index] = rgba_of(glm::normalize(normal) * 0.5F + 0.5F, 1);
  }
  bleed_colors(frame.normal, frame.albedo);
  bleed_colors(frame.albedo, frame.albedo);
  match_coverage(frame.albedo, 0.5, covered / static_cast<double>(picture.values.size()));
  for (Rgba& texel : frame.normal.values) texel.w = 255;
  return frame;
}

Mesh card_of(const Vec3& middle, double radius_m) {
  // The half octahedron's corner that is furthest down and left looks from +z.
  Mesh card{.indices = {0, 1, 2, 2, 1, 3}};
  for (const Vec2& corner : {Vec2(0, 0), Vec2(1, 0), Vec2(0, 1), Vec2(1, 1)}) {
    card.positions.emplace_back(middle + Vec3(2.0 * corner - 1.0, 0) * radius_m);
    card.normals.emplace_back(0, 0, 1);
    card.tangents.emplace_back(1, 0, 0, 1);
    card.uvs.emplace_back(Vec2(corner.x, impostor_frames - corner.y) / (1.0 * impostor_frames));
  }
  return card;
}

}  // namespace

Vec3 impostor_direction(int column, int row) {
  const Vec2 at = Vec2(column, row) / (impostor_frames - 1.0);
  const Vec2 level(at.x + at.y - 1, at.y - at.x);
  return glm::normalize(Vec3(level.x, 1 - std::abs(level.x) - std::abs(level.y), level.y));
}

Impostor bake_impostor(std::span<const PaintedPart> parts, int frame_px, unsigned threads) {
  const Vec3 middle = bounds_of(parts).centre();
  double radius_m = 1e-3;
  for (const PaintedPart& part : parts) {
    for (const vec3& position : part.mesh.positions)
      radius_m = std::max(radius_m, glm::distance(Vec3(position), middle));
  }
  const int side_px = frame_px * impostor_frames;
  Impostor made{card_of(middle, radius_m), {{side_px, side_px}, {side_px, side_px}}};
  parallel_for(std::size_t{1} * impostor_frames * impostor_frames, threads, [&](std::size_t index) {
    const glm::ivec2 own(index % impostor_frames, index / impostor_frames);
    const SurfaceMaps frame =
        frame_of(rasterize(parts, view_from(impostor_direction(own.x, own.y)), middle, radius_m, samples * frame_px));
    for (int row = 0; row < frame_px; ++row) {
      for (const auto map : {&SurfaceMaps::albedo, &SurfaceMaps::normal})
        std::copy_n(&(frame.*map).at(0, row), frame_px, &(made.maps.*map).at(own.x * frame_px, own.y * frame_px + row));
    }
  });
  return made;
}

}  // namespace underfoot
