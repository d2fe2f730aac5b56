#include "audit/pieces.hpp"

#include <utility>

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "geometry/boundary.hpp"
#include "piece/checks.hpp"
#include "underfoot/scatter/budget.hpp"

namespace underfoot {
namespace {

constexpr double block_m = 512;

/// Where a piece stands.
struct Uses {
  std::vector<Transform> listed;
  std::size_t count = 0;
};

std::vector<bool> solid_classes_of(const Scatter& scatter) {
  std::vector<bool> has_solids(scatter.classes().size());
  for (std::size_t piece = 0; piece < scatter.kit().size(); ++piece) {
    if (!scatter.solids_of(piece).empty()) has_solids[scatter.class_of(piece)] = true;
  }
  return has_solids;
}

std::optional<Finding> find_excess(const Scatter& scatter, const PieceClass& piece_class,
                                   std::span<const Vec2> points) {
  const Budget& budget = piece_class.budget.value();
  const WorstSpot worst = find_worst_spot(points, budget.within_m);
  if (std::cmp_less_equal(worst.count, budget.count)) return std::nullopt;
  const GroundPoint ground = scatter.surface().at(worst.at);
  return Finding{FindingKind::over_budget,
                 {{worst.at.x, ground.exists() ? ground.height : 0, worst.at.y}},
                 piece_class.name,
                 fmt::format("{} of the class {} stand within {} m, against a budget of {}", worst.count,
                             piece_class.name, budget.within_m, budget.count),
                 R"(lower its chance, or set "enforce": true)"};
}

std::optional<Finding> find_mismatch(const Scatter& scatter, std::size_t index, Mesh shape, const Uses& uses,
                                     std::optional<double> tolerance_m) {
  const Piece& piece = scatter.kit()[index];
  Likeness likeness{piece.id, std::move(shape), {}, piece.sink_m, has_a_crown(piece)};
  for (const Polytope& solid : scatter.solids_of(index)) likeness.solids.push_back(triangles_of({solid}));
  std::optional<Finding> found = find_mismatch(likeness, tolerance_m);
  if (!found) return found;
  const Vec3 worst = found->at();
  found->places.clear();
  for (const Transform& place : uses.listed) found->places.push_back(place * worst);
  found->count = uses.count;
  return found;
}

}  // namespace

std::optional<Finding> find_mismatch(const Likeness& likeness, std::optional<double> tolerance_m) {
  if (likeness.drawn.indices.empty()) return std::nullopt;
  const double usual_m = std::clamp(0.08 * glm::length(bounds_of(likeness.drawn).size()), 0.25, 1.0);
  const SolidsFit fit = measure_fit(likeness.drawn, likeness.solids, likeness.ground_y, tolerance_m.value_or(usual_m));
  const bool is_uncovered = !likeness.has_crown && fit.uncovered > fit.stray;
  const double share = is_uncovered ? fit.uncovered : fit.stray;
  if (share <= 0.02) return std::nullopt;
  return Finding{
      FindingKind::collision_mismatch,
      {is_uncovered ? fit.furthest_uncovered : fit.furthest_stray},
      likeness.name,
      fmt::format("{:.0f}% of what is {} of {} is over {:.2f} m outside what is {}", 100 * share,
                  is_uncovered ? "drawn" : "solid", likeness.name, fit.tolerance_m, is_uncovered ? "solid" : "drawn"),
      "fit its collision to its mesh"};
}

std::vector<Finding> audit_pieces(const Scatter& scatter, const Rect& region, const PieceShapes& shapes,
                                  std::optional<double> tolerance_m, Progress& progress) {
  const std::vector<bool> has_solids = solid_classes_of(scatter);
  const CellBlock blocks = CellBlock::covering(region, block_m);
  progress.begin("counting pieces", has_solids.size() * blocks.count());
  std::vector<Finding> findings;
  std::map<std::size_t, Uses> uses;
  for (std::size_t index = 0; index < has_solids.size(); ++index) {
    const PieceClass& piece_class = scatter.classes()[index];
    const bool may_exceed = piece_class.budget && !piece_class.budget->enforce;
    std::vector<Vec2> points;
    for (std::size_t block = 0; block < blocks.count(); ++block) {
      progress.step();
      if (!may_exceed && !has_solids[index]) continue;
      for (const Placement& placement : scatter.placements_in(blocks[block].bounds(block_m).clipped(region), index)) {
        if (may_exceed && !placement.by_hand && !placement.is_attached()) points.push_back(flatten(placement.at));
        if (placement.blocks && ++uses[placement.piece].count <= listed_places_limit)
          uses[placement.piece].listed.push_back(scatter.transform_of(placement));
      }
    }
    if (const std::optional<Finding> found = may_exceed ? find_excess(scatter, piece_class, points) : std::nullopt)
      findings.push_back(*found);
  }
  progress.begin("checking pieces", uses.size());
  for (const auto& [piece, where] : uses) {
    std::optional<Mesh> shape = shapes(piece);
    const auto found = shape ? find_mismatch(scatter, piece, std::move(*shape), where, tolerance_m) : std::nullopt;
    if (found) findings.push_back(*found);
    progress.step();
  }
  return findings;
}

}  // namespace underfoot
