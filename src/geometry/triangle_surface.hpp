#pragma once

#include "geometry/rect_tree.hpp"
#include "underfoot/geometry/mesh.hpp"
#include "underfoot/geometry/surface.hpp"

namespace underfoot {

/// Any mesh as ground: at each point, the highest triangle, whichever way it faces.
class TriangleSurface final : public Surface {
 public:
  explicit TriangleSurface(Mesh mesh);

  [[nodiscard]] GroundPoint at(const Vec2& point) const override;
  [[nodiscard]] std::uint64_t fingerprint() const override;
  [[nodiscard]] Rect bounds() const override { return tree_.bounds(); }
  [[nodiscard]] const Mesh& mesh() const { return mesh_; }
  /// Those whose bounds touch `region`, each with positions of its own.
  [[nodiscard]] Mesh triangles_touching(const Rect& region) const;

 private:
  Mesh mesh_;
  RectTree tree_;
};

}  // namespace underfoot
