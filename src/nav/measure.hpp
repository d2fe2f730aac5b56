#pragma once

#include "geometry/bounds_tree.hpp"
#include "nav/facets.hpp"

namespace underfoot {

/// Cuts floors wherever what is next above them changes.
class Measurer {
 public:
  /// `facets` must outlive it.
  explicit Measurer(std::span<const Facet> facets);

  /// Of an upward facet, less what is inside a closed mesh.
  [[nodiscard]] std::vector<Patch> patches_of(std::uint32_t facet) const;
  /// Of a level under everything, or only under the `chasms`.
  [[nodiscard]] std::vector<Patch> abyss(const std::optional<std::vector<Rect>>& chasms) const;

 private:
  static constexpr std::uint32_t none = ~0U;
  struct Piece {
    Polygon polygon;
    std::uint32_t ceiling = none;
  };
  struct Floor {
    Plane plane;
    std::uint32_t facet = none;
    double top = 0;
    /// The one body whose shell is looked for, in place of all that is exposed.
    std::uint32_t shell = none;
  };

  [[nodiscard]] std::vector<Patch> measure(const Floor& floor, const Polygon& polygon, Patch common) const;
  void keep_out_of_shells(const Floor& floor, std::vector<Piece>& pieces) const;
  void look_up(const Floor& floor, Piece piece, const Range& heights, std::vector<Piece>& done) const;
  [[nodiscard]] bool can_roof(const Floor& floor, std::uint32_t facet) const;
  void roof(const Floor& floor, std::uint32_t facet, std::vector<Piece>& pieces) const;
  [[nodiscard]] const Plane& plane_of(std::uint32_t facet) const { return facets_[facet].obstruction.face.plane; }

  std::span<const Facet> facets_;
  std::vector<Box> boxes_;
  Box bounds_;
  /// The facets that are not upright, and their tree.
  std::vector<std::uint32_t> roofs_;
  BoxTree tree_;
  /// The bodies that have shells, and their tree.
  std::vector<std::uint32_t> shells_;
  BoxTree shell_tree_;
};

Patch::Kind kind_of_patch_on(const Facet& facet);
/// Sets its least headroom from its polygon and planes.
void set_headroom(Patch& patch);

}  // namespace underfoot
