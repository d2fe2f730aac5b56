#include "island/finalize.hpp"

#include <fmt/format.h>

#include <array>

#include "geometry/hull.hpp"
#include "geometry/simplify.hpp"
#include "island/hulls.hpp"
#include "island/lint.hpp"

namespace underfoot {
namespace {

/// In voxels: how far each level's surface may move.
constexpr std::array<double, 3> level_errors{0.06, 0.3, 1.5};

std::vector<CoarseLod> make_levels(const Mesh& mesh, double voxel_m, Progress& progress) {
  std::vector<CoarseLod> levels;
  progress.begin("making levels", level_errors.size());
  for (const double error : level_errors) {
    const std::vector<std::uint32_t>& finer = levels.empty() ? mesh.indices : levels.back().indices;
    CoarseLod level{collapse(mesh, finer, std::max<std::size_t>(finer.size() / 3 / 6, 64), error * voxel_m),
                    error * voxel_m};
    if (!level.indices.empty() && level.indices.size() < finer.size() * 4 / 5) levels.push_back(std::move(level));
    progress.step();
  }
  return levels;
}

/// The mesh with as few triangles as keep it well within the hulls' tolerance.
Mesh shape_for_hulls(const Mesh& mesh, std::span<const CoarseLod> levels, double tolerance_m) {
  const double error_m = tolerance_m / 5;
  const std::vector<std::uint32_t>& start =
      !levels.empty() && levels.front().error_m <= error_m ? levels.front().indices : mesh.indices;
  const std::vector<std::uint32_t> indices = collapse(mesh, start, 1000, error_m);
  return with_indices(Mesh{.positions = mesh.positions}, indices.empty() ? start : indices);
}

void warn_of_miss(const HullFit& fit, double tolerance_m, Warnings& warnings) {
  if (fit.missed_m2 <= 0.05 * fit.walkable_m2 && fit.uncovered_m2 <= 1 && fit.stray_m2 <= 1 && fit.blocked_m2 <= 1)
    return;
  warnings.push_back(
      {"", "hulls",
       fmt::format("they miss {:.1f} of {:.1f} square metres of walkable ground by more than {} m, leave {:.1f} "
                   "uncovered, block {:.1f} and add {:.1f} of invisible floor",
                   fit.missed_m2, fit.walkable_m2, tolerance_m, fit.uncovered_m2, fit.blocked_m2, fit.stray_m2),
       "raise max_count, max_points or tolerance_m"});
}

}  // namespace

FinishedIsland weigh(Mesh mesh, const Whitebox& whitebox) {
  FinishedIsland made{.mesh = std::move(mesh)};
  made.volume_m3 = volume_of(made.mesh);
  made.mass_kg = made.volume_m3 * whitebox.density_kg_m3;
  made.centre_of_mass = centre_of_mass(made.mesh);
  return made;
}

FinishedIsland finalize(const Island& island, unsigned threads, Progress& progress) {
  const Whitebox& whitebox = island.whitebox();
  FinishedIsland made = weigh(paint(island, threads, progress), whitebox);
  made.warnings = lint(island, threads, progress);
  made.levels = make_levels(made.mesh, whitebox.voxel_m, progress);
  FittedHulls fitted =
      fit_hulls(island, shape_for_hulls(made.mesh, made.levels, whitebox.hulls.tolerance_m), threads, progress);
  made.hulls = std::move(fitted.hulls);
  made.fit = fitted.fit;
  warn_of_miss(made.fit, whitebox.hulls.tolerance_m, made.warnings);
  return made;
}

}  // namespace underfoot
