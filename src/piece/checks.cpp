#include "piece/checks.hpp"

#include <fmt/format.h>

#include "geometry/hull.hpp"
#include "geometry/measure.hpp"
#include "geometry/polygon.hpp"
#include "underfoot/base/names.hpp"

namespace underfoot {
namespace {

using Outcome = Step::Outcome;

Step checked(std::string name, Outcome outcome, std::string result) {
  return {std::move(name), std::move(result), outcome, Step::Kind::check};
}

/// The first level with more triangles than its budget, in words.
std::optional<std::string> over_budget(std::span<const std::size_t> counts, std::span<const std::size_t> budgets) {
  for (std::size_t level = 0; level < counts.size() && !budgets.empty(); ++level) {
    const std::size_t budget = budgets[std::min(level, budgets.size() - 1)];
    if (counts[level] > budget)
      return fmt::format("level {} has {} triangles, more than the {}", level, counts[level], budget);
  }
  return std::nullopt;
}

Step check_triangles(const Piece& piece, std::span<const Model> levels, const KitRules& rules) {
  std::vector<std::size_t> counts;
  std::vector<std::size_t> stated;
  for (const Lod& level : piece.levels) {
    counts.push_back(triangle_count(levels[counts.size()]));
    stated.push_back(level.triangles > 0 ? level.triangles : counts.back());
  }
  if (const auto over = over_budget(counts, stated)) {
    return checked("triangles", Outcome::failed, *over + " that the manifest states");
  }
  const auto own = std::ranges::find(rules.triangles, lower_case(piece.class_name),
                                     [](const auto& entry) { return lower_case(entry.first); });
  const auto is_slip = [&](const auto& entry) { return edit_distance(entry.first, piece.class_name) == 1; };
  if (own != rules.triangles.end()) {
    if (const auto over = over_budget(counts, own->second))
      return checked("triangles", Outcome::failed, *over + " that the rules allow a " + own->first);
  } else if (const auto slip = std::ranges::find_if(rules.triangles, is_slip); slip != rules.triangles.end()) {
    return checked("triangles", Outcome::warned,
                   fmt::format(R"(the rules have a budget for "{}" and none for "{}")", slip->first, piece.class_name));
  } else if (const auto over = over_budget(counts, usual_triangles(piece.class_name))) {
    return checked("triangles", Outcome::warned, *over + " usual for its class");
  }
  return checked("triangles", Outcome::passed, fmt::format("{}", fmt::join(counts, ", ")));
}

Step check_outlines(const Mesh& first, std::span<const Model> levels) {
  std::vector<double> percents;
  for (const Model& level : levels.subspan(1)) percents.push_back(100 * outline_overlap(first, shape_of(level)));
  if (percents.empty()) return checked("outlines", Outcome::passed, "there is one level");
  return checked("outlines", std::ranges::min(percents) < 75 ? Outcome::warned : Outcome::passed,
                 fmt::format("the coarser levels keep {:.0f}% of the first's outline", fmt::join(percents, "% and ")));
}

Step check_size(const Piece& piece, const Box& bounds) {
  const double slack_m = 0.05 + 0.1 * bounds.size().y;
  if (bounds.min.y - piece.sink_m > slack_m) {
    return checked("size", Outcome::failed,
                   fmt::format("the mesh floats {:.2f} m over the ground", bounds.min.y - piece.sink_m));
  }
  if (piece.sink_m > bounds.max.y) return checked("size", Outcome::failed, "sink_m buries the whole mesh");
  if (piece.height_m > 0 && std::abs(bounds.max.y - piece.height_m) > slack_m) {
    return checked("size", Outcome::warned,
                   fmt::format("the mesh is {:.2f} m tall, and height_m is {}", bounds.max.y, piece.height_m));
  }
  const Vec3 size = bounds.size();
  return checked("size", Outcome::passed, fmt::format("{:.2f} by {:.2f} by {:.2f} m", size.x, size.y, size.z));
}

Step check_solids(const Piece& piece, const Mesh& shape, std::span<const Polytope> solids) {
  if (solids.empty()) {
    const std::string name = lower_case(piece.class_name);
    const bool is_odd = !piece.walk_over && (name == "rock" || name == "landform");
    return checked("solids", is_odd ? Outcome::warned : Outcome::passed, "it has none, and is walked through");
  }
  SolidsFit fit = measure_fit(shape, solids, piece.sink_m);
  if (fit.adrift) {
    return checked("solids", Outcome::failed, fmt::format("collision[{}] does not touch the mesh", *fit.adrift));
  }
  if (has_a_crown(piece)) fit.uncovered = 0;
  const double worst = std::max(fit.uncovered, fit.stray);
  const Outcome short_of_failing = worst > 0.02 ? Outcome::warned : Outcome::passed;
  return checked("solids", worst > 0.3 ? Outcome::failed : short_of_failing,
                 fmt::format("{:.0f}% of the mesh is over {:.2f} m outside the solids, and {:.0f}% of them outside it",
                             100 * fit.uncovered, fit.tolerance_m, 100 * fit.stray));
}

Step check_step_heights(const Piece& piece, std::span<const Polytope> solids) {
  for (std::size_t index = 0; index < solids.size(); ++index) {
    const double top_m = round_to(bounds_of(solids[index].points).max.y - piece.sink_m, 1e4);
    if (top_m <= ambiguous_rise_m.low || top_m >= ambiguous_rise_m.high) continue;
    return checked(
        "step_heights", Outcome::warned,
        fmt::format("collision[{}] stands {} m tall, which is neither a step (to {} m) nor a wall (from {} m)", index,
                    top_m, ambiguous_rise_m.low, ambiguous_rise_m.high));
  }
  return checked("step_heights", Outcome::passed, "each solid is a step or a wall");
}

bool enters(Mesh shape, double half_width_m, const Range& height_m) {
  for (const Plane& plane : {Plane{{0, 1, 0}, height_m.low}, Plane{{0, -1, 0}, -height_m.high},
                             Plane{{1, 0, 0}, -half_width_m}, Plane{{-1, 0, 0}, -half_width_m}}) {
    shape = clipped(shape, plane);
  }
  return !shape.indices.empty();
}

Step check_opening(const Piece& piece, const Mesh& shape, std::span<const Polytope> solids) {
  if (!piece.opening_m) return checked("opening", Outcome::passed, "it has none");
  const Vec2 size = *piece.opening_m;
  const auto is_in_the_way = [&](const Mesh& mesh) {
    return enters(mesh, size.x / 2, {piece.sink_m, piece.sink_m + size.y});
  };
  std::string blocker = is_in_the_way(shape) ? "the mesh" : "";
  for (std::size_t index = 0; index < solids.size() && blocker.empty(); ++index) {
    if (is_in_the_way(convex_hull(solids[index].points).value_or(Mesh{}))) blocker = indexed("collision", index);
  }
  return checked(
      "opening", blocker.empty() ? Outcome::passed : Outcome::failed,
      fmt::format("{} is in the way of {:g} by {:g} m", blocker.empty() ? "nothing" : blocker, size.x, size.y));
}

Step check_sockets(const Piece& piece, const Mesh& shape) {
  if (piece.sockets.empty()) return checked("sockets", Outcome::passed, "it has none");
  const NearestOnMesh nearest(shape);
  const double slack_m = 0.05 + 0.02 * glm::length(bounds_of(shape).size());
  for (std::size_t index = 0; index < piece.sockets.size(); ++index) {
    if (nearest.is_within(piece.sockets[index].at, slack_m)) continue;
    return checked("sockets", Outcome::warned,
                   fmt::format("sockets[{}] is more than {:.2f} m from the mesh", index, slack_m));
  }
  return checked("sockets", Outcome::passed, fmt::format("{} on the mesh", piece.sockets.size()));
}

}  // namespace

bool has_a_crown(const Piece& piece) {
  const std::string name = lower_case(piece.class_name);
  const bool is_trunk = piece.up == Up::world && !piece.collision.empty() &&
                        std::ranges::all_of(piece.collision, [](const CollisionShape& shape) {
                          return shape.kind == CollisionShape::Kind::cylinder;
                        });
  return name == "tree" || name == "plant" || (is_trunk && usual_triangles(name).empty());
}

std::vector<std::string> check_names() {
  return {"manifest", "model",  "textures",     "levels",  "triangles", "outlines",
          "size",     "solids", "step_heights", "opening", "sockets"};
}

std::vector<std::size_t> usual_triangles(const std::string& class_name) {
  const std::string name = lower_case(class_name);
  if (name == "rock") return {300, 70};
  if (name == "landform") return {1500, 400, 60};
  if (name == "clutter") return {29};
  return {};
}

std::vector<Step> check_piece(const Piece& piece, std::span<const Model> levels, const KitRules& rules) {
  const Mesh shape = shape_of(levels.front());
  const std::vector<Polytope> solids = piece.walk_over ? std::vector<Polytope>{} : polytopes_of(piece);
  return {check_triangles(piece, levels, rules),
          check_outlines(shape, levels.first(levels.size() - (piece.levels.back().is_impostor ? 1 : 0))),
          check_size(piece, bounds_of(shape)),
          check_solids(piece, shape, solids),
          check_step_heights(piece, solids),
          check_opening(piece, shape, solids),
          check_sockets(piece, shape)};
}

}  // namespace underfoot
