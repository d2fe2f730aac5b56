#include "audit/pieces.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <utility>

#include "base/fingerprint.hpp"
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

void add(Fingerprint& print, const Mesh& mesh) {
  for (const std::uint32_t index : mesh.indices)
    print.add(mesh.positions[index].x, mesh.positions[index].y, mesh.positions[index].z);
  print.add("end");
}

/// In each one's own space.
std::map<std::size_t, Finding> find_mismatches(const Scatter& scatter, const PieceShapes& shapes,
                                               std::optional<double> tolerance_m, KnownFits& known,
                                               Progress& progress) {
  std::map<std::size_t, Finding> found;
  progress.begin("checking pieces", scatter.kit().size());
  for (std::size_t index = 0; index < scatter.kit().size(); ++index) {
    progress.step();
    std::optional<Mesh> shape = scatter.solids_of(index).empty() ? std::nullopt : shapes(index);
    if (!shape) continue;
    const Piece& piece = scatter.kit()[index];
    Likeness likeness{piece.id, std::move(*shape), {}, piece.sink_m, has_a_crown(piece)};
    for (const Polytope& solid : scatter.solids_of(index)) likeness.solids.push_back(triangles_of({solid}));
    if (std::optional<Finding> own = find_mismatch(likeness, tolerance_m, known)) found[index] = std::move(*own);
  }
  return found;
}

std::optional<Finding> measure_mismatch(const Likeness& likeness, std::optional<double> tolerance_m) {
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

}  // namespace

std::optional<Finding> find_mismatch(const Likeness& likeness, std::optional<double> tolerance_m, KnownFits& known) {
  Fingerprint print;
  print.add(likeness.name, likeness.ground_y, likeness.has_crown, tolerance_m.value_or(0));
  add(print, likeness.drawn);
  for (const Mesh& solid : likeness.solids) add(print, solid);
  if (!known.contains(print.value())) known[print.value()] = measure_mismatch(likeness, tolerance_m);
  return known[print.value()];
}

std::vector<Finding> audit_pieces(const Scatter& scatter, const Rect& region, const PieceShapes& shapes,
                                  std::optional<double> tolerance_m, KnownFits& known, Progress& progress) {
  const std::map<std::size_t, Finding> mismatches = find_mismatches(scatter, shapes, tolerance_m, known, progress);
  std::vector<bool> has_mismatch(scatter.classes().size());
  for (const auto& [piece, finding] : mismatches) has_mismatch[scatter.class_of(piece)] = true;
  const CellBlock blocks = CellBlock::covering(region, block_m);
  progress.begin("counting pieces", has_mismatch.size() * blocks.count());
  std::vector<Finding> findings;
  std::map<std::size_t, Uses> uses;
  for (std::size_t index = 0; index < has_mismatch.size(); ++index) {
    const PieceClass& piece_class = scatter.classes()[index];
    const bool may_exceed = piece_class.budget && !piece_class.budget->enforce;
    std::vector<Vec2> points;
    for (std::size_t block = 0; block < blocks.count(); ++block) {
      progress.step();
      if (!may_exceed && !has_mismatch[index]) continue;
      for (const Placement& placement : scatter.placements_in(blocks[block].bounds(block_m).clipped(region), index)) {
        if (may_exceed && !placement.by_hand && !placement.is_attached()) points.push_back(flatten(placement.at));
        if (placement.blocks && mismatches.contains(placement.piece) &&
            ++uses[placement.piece].count <= listed_places_limit)
          uses[placement.piece].listed.push_back(scatter.transform_of(placement));
      }
    }
    if (const std::optional<Finding> found = may_exceed ? find_excess(scatter, piece_class, points) : std::nullopt)
      findings.push_back(*found);
  }
  for (const auto& [piece, where] : uses) {
    Finding& finding = findings.emplace_back(mismatches.at(piece));
    const Vec3 worst = finding.at();
    finding.places.clear();
    for (const Transform& place : where.listed) finding.places.push_back(place * worst);
    finding.count = where.count;
  }
  return findings;
}

}  // namespace underfoot
