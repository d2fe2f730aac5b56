// Starts from a lump for each whitebox shape, and cuts the one whose hull fits worst until all fit or none is left.
#include "island/hulls.hpp"

#include "geometry/hull.hpp"
#include "island/lumps.hpp"
#include "island/misfit.hpp"
#include "underfoot/base/parallel.hpp"

namespace underfoot {
namespace {

struct Fitted {
  Lump lump;
  Mesh hull;
  Misfit misfit;
};

struct Cut {
  Plane plane;
  std::vector<Fitted> sides;
  double cost = infinity;
};

/// A voxel, or less for a fine tolerance and for an island so small that a few lines would decide its fit.
/// It is more if the lines under one lump would take too much memory.
double pitch_for(const Island& island, std::span<const Lump> lumps) {
  constexpr double most_lines = 2e6;
  double least = 0;
  for (const Lump& lump : lumps) {
    const Vec3 size = bounds_of(lump.surface).grown(lump.spacing_m).size();
    least = std::max(least, std::sqrt(size.x * size.z / most_lines));
  }
  const Whitebox& whitebox = island.whitebox();
  const double for_size = whitebox.voxel_m * std::sqrt(static_cast<double>(island.mesh().triangle_count()) / 100'000);
  return std::max(
      std::clamp(std::min(for_size, 3 * whitebox.hulls.tolerance_m), whitebox.voxel_m / 3, whitebox.voxel_m), least);
}

class Fitter {
 public:
  Fitter(const Island& island, double pitch, unsigned threads)
      : island_(&island), settings_(island.whitebox().hulls), columns_(island.mesh(), pitch), threads_(threads) {}

  [[nodiscard]] const Columns& columns() const { return columns_; }

  [[nodiscard]] std::optional<Fitted> fit(Lump lump) const {
    std::optional<Mesh> hull = hull_of(lump, columns_.pitch());
    if (!hull) return std::nullopt;
    Fitted fitted{std::move(lump), std::move(*hull)};
    fitted.misfit = gauge_round(fitted).misfit_of(fitted.hull);
    return fitted;
  }

  /// Brings the hull within the limit of points. Ground that this loses is a reason to cut it.
  void decimate(Fitted& fitted) const {
    const std::vector<Vec3> points =
        reduce_hull(fitted.hull, settings_.max_points, settings_.tolerance_m / 5, 0.4).points;
    std::optional<Mesh> reduced = convex_hull(points);
    if (!reduced) return;
    const double lost_m2 = gauge_round(fitted).ground_lost(fitted.hull, *reduced);
    fitted.hull = std::move(*reduced);
    if (lost_m2 < 10 * settings_.tolerance_m * settings_.tolerance_m) return;
    if (fitted.misfit.is_small) fitted.misfit.middle = fitted.misfit.worst = bounds_of(fitted.hull).centre();
    fitted.misfit.is_small = false;
    fitted.misfit.cost += 4 * lost_m2 * settings_.tolerance_m;
  }

  /// Tries planes through the misfit and along hollow walls, then nudges the best. It has no sides if no plane parts
  /// the lump.
  [[nodiscard]] Cut best_cut(const Fitted& whole) const {
    const Gauge gauge = gauge_round(whole);
    const auto [cost, is_small, middle, along, worst] = whole.misfit;
    const Vec3 up(0, 1, 0);
    const Vec3 across = glm::cross(along, up);
    const Box bounds = bounds_of(whole.hull);
    Cut best;
    try_planes(
        best, whole, gauge,
        {Plane::through(middle, along), Plane::through(middle, across),
         Plane::through(middle, glm::normalize(along + across)), Plane::through(middle, glm::normalize(along - across)),
         Plane::through(middle, up), Plane::through(worst, along), Plane::through(worst, across),
         Plane::through(bounds.centre(), bounds.size().x > bounds.size().z ? Vec3(1, 0, 0) : Vec3(0, 0, 1))});
    std::vector<Plane> walls;
    for (const Plane& wall : hollow_planes(whole.lump, whole.hull, settings_.tolerance_m, 3)) {
      for (const double shift : {-2, 2}) walls.push_back({wall.normal, wall.offset + shift * settings_.tolerance_m});
    }
    try_planes(best, whole, gauge, walls);
    if (best.sides.empty()) return best;
    const Plane first = best.plane;
    const double shift = glm::dot(glm::abs(first.normal), bounds.size()) / 12;
    try_planes(best, whole, gauge, {{first.normal, first.offset - shift}, {first.normal, first.offset + shift}});
    return best;
  }

 private:
  /// A lump's parts can reach a little past its hull.
  [[nodiscard]] Gauge gauge_round(const Fitted& fitted) const {
    Box bounds = bounds_of(fitted.lump.surface);
    for (const Vec3& point : fitted.lump.core) bounds.include(point);
    return {columns_, bounds.grown(fitted.lump.spacing_m), settings_.tolerance_m};
  }

  void try_planes(Cut& best, const Fitted& whole, const Gauge& gauge, std::vector<Plane> planes) const {
    // The sides overlap, so a plane that only shaves the lump would copy it, and could be chosen for ever.
    std::erase_if(planes, [&](const Plane& plane) {
      const auto distance = [&](const glm::vec3& corner) { return plane.distance_to(corner); };
      const auto [back, front] = std::ranges::minmax(whole.hull.positions, {}, distance);
      return std::min(-distance(back), distance(front)) < columns_.pitch() / 2;
    });
    std::vector<std::optional<Fitted>> sides(planes.size() * 2);
    parallel_for(sides.size(), threads_, [&](std::size_t index) {
      Lump lump = cut(whole.lump, index % 2 == 0 ? planes[index / 2] : planes[index / 2].flipped(), *island_);
      std::optional<Mesh> hull = hull_of(lump, columns_.pitch());
      if (!hull) return;
      const Misfit misfit = gauge.misfit_of(*hull);
      sides[index] = {std::move(lump), std::move(*hull), misfit};
    });
    for (std::size_t index = 0; index < planes.size(); ++index) {
      std::optional<Fitted>& front = sides[index * 2];
      std::optional<Fitted>& back = sides[index * 2 + 1];
      if (!front || !back) continue;
      const double cost = front->misfit.cost + back->misfit.cost;
      if (cost >= best.cost) continue;
      best = {planes[index], {}, cost};
      best.sides.push_back(std::move(*front));
      best.sides.push_back(std::move(*back));
    }
  }

  const Island* island_;
  HullSettings settings_;
  Columns columns_;
  unsigned threads_;
};

}  // namespace

FittedHulls fit_hulls(const Island& island, const Mesh& shape, unsigned threads, Progress& progress) {
  const auto limit = static_cast<std::size_t>(island.whitebox().hulls.max_count);
  progress.begin("fitting hulls", limit);
  std::vector<Lump> lumps = lumps_by_shape(island, shape, (limit + 1) / 2);
  const Fitter fitter(island, pitch_for(island, lumps), threads);
  std::vector<Fitted> parts;
  for (Lump& lump : lumps) {
    if (std::optional<Fitted> fitted = fitter.fit(std::move(lump))) parts.push_back(std::move(*fitted));
  }
  parallel_for(parts.size(), threads, [&](std::size_t index) { fitter.decimate(parts[index]); });

  const auto urgency = [](const Fitted& part) { return part.misfit.is_small ? -1 : part.misfit.cost; };
  while (!parts.empty() && parts.size() < limit) {
    Fitted& worst = *std::ranges::max_element(parts, {}, urgency);
    if (worst.misfit.is_small) break;
    Cut cut = fitter.best_cut(worst);
    if (cut.sides.empty()) {
      worst.misfit.is_small = true;
      continue;
    }
    parallel_for(2, threads, [&](std::size_t side) { fitter.decimate(cut.sides[side]); });
    worst = std::move(cut.sides[0]);
    parts.push_back(std::move(cut.sides[1]));
    progress.step();
  }

  parallel_for(parts.size(), threads, [&](std::size_t index) {
    parts[index].hull = without_creases(std::move(parts[index].hull), island.whitebox().hulls.tolerance_m / 20);
  });
  FittedHulls fitted;
  std::vector<Mesh> hulls;
  for (Fitted& part : parts) {
    fitted.hulls.push_back({{part.hull.positions.begin(), part.hull.positions.end()}});
    hulls.push_back(std::move(part.hull));
  }
  fitted.fit = measure_fit(fitter.columns(), hulls, island.whitebox().hulls.tolerance_m);
  return fitted;
}

}  // namespace underfoot
