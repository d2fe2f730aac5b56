#include "underfoot/world/report.hpp"

#include <fmt/core.h>

namespace underfoot {
namespace {

ClassReport report_class(const Scatter& scatter, std::size_t index, std::span<const Placement> placements) {
  const PieceClass& settings = scatter.classes()[index];
  std::vector<Vec2> by_rule;
  std::vector<Vec2> by_hand;
  std::size_t count = 0;
  for (const Placement& placement : placements) {
    if (placement.piece_class != index) continue;
    ++count;
    if (!placement.is_attached()) (placement.by_hand ? by_hand : by_rule).push_back(flatten(placement.at));
  }
  ClassReport report{settings.name, count, by_hand.size(), settings.budget,
                     settings.budget ? settings.budget->within_m : settings.levels_m.back()};
  report.worst_spot = find_worst_spot(by_rule, report.within_m);
  if (by_rule.empty() && !by_hand.empty()) report.worst_spot.at = find_worst_spot(by_hand, report.within_m).at;
  report.by_hand_at_worst_spot = std::ranges::count_if(
      by_hand, [&](const Vec2& at) { return glm::distance(at, report.worst_spot.at) <= report.within_m; });
  return report;
}

}  // namespace

Report make_report(const Scatter& scatter, const Rect& region, std::span<const Placement> placements, unsigned threads,
                   Progress& progress) {
  Report report{region, placements.size()};
  std::vector<std::size_t> classes;
  for (std::size_t piece = 0; piece < scatter.kit().size(); ++piece) {
    report.pieces[scatter.kit()[piece].id] = 0;
    if (std::ranges::count(classes, scatter.class_of(piece)) == 0) classes.push_back(scatter.class_of(piece));
  }
  std::ranges::sort(classes);
  for (const Biome& biome : scatter.biomes().all()) report.biomes[biome.name] = 0;
  for (const Placement& placement : placements) {
    ++report.pieces[scatter.kit()[placement.piece].id];
    ++report.biomes[scatter.biomes().all()[placement.biome].name];
  }

  report.classes.resize(classes.size());
  progress.begin("finding worst spots", classes.size());
  parallel_for(classes.size(), threads, [&](std::size_t index) {
    report.classes[index] = report_class(scatter, classes[index], placements);
    progress.step();
  });
  for (const ClassReport& entry : report.classes) {
    if (!entry.budget || !entry.over_budget()) continue;
    report.warnings.push_back(
        {"", "scatter.classes." + entry.name + ".budget",
         fmt::format("{} stand within {} m of [{:.1f}, {:.1f}], against a budget of {}", entry.worst_spot.count,
                     entry.within_m, entry.worst_spot.at.x, entry.worst_spot.at.y, entry.budget->count),
         R"(lower the chance, or set "enforce": true)"});
  }
  return report;
}

}  // namespace underfoot
