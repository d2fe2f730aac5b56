#pragma once

#include "piece/rasterizer.hpp"

namespace underfoot {

/// Its textures have this many frames across and down. The addon's impostor shader has the same number.
inline constexpr int impostor_frames = 8;

/// Pictures of a model from all over the sky, laid out as a half octahedron (Brucks, 2018).
struct Impostor {
  /// An upright square round the model's middle, as wide as a frame, which shows the frame from +z.
  Mesh card;
  /// The normals are in each frame's own view.
  SurfaceMaps maps;
};

/// From where the frame in that column and row sees the model.
Vec3 impostor_direction(int column, int row);

/// Each frame covers what the model does, where its alpha is over a half. The same to the bit for any `threads`.
Impostor bake_impostor(std::span<const PaintedPart> parts, int frame_px, unsigned threads);

}  // namespace underfoot
