#pragma once

#include "piece/rasterizer.hpp"
#include "piece/wrap.hpp"

namespace underfoot {

/// Decodes each part's colour. Throws an Error if a texture is damaged or is a WebP.
std::vector<PaintedPart> painted_parts(const Model& model);

/// Bakes `parts`, and adds that as the piece's last level.
void add_impostor(WrappedPiece& made, std::span<const PaintedPart> parts, unsigned threads);

}  // namespace underfoot
