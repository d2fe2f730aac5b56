#include "audit/audit.hpp"

#include <algorithm>
#include <set>

#include "audit/compare.hpp"
#include "audit/progression.hpp"
#include "audit/stitcher.hpp"
#include "audit/verdict.hpp"
#include "audit/zone_map.hpp"
#include "geometry/plan.hpp"
#include "underfoot/base/parallel.hpp"

namespace underfoot {
namespace {

/// Each agent as it is and then, if there is a start, each loosened.
std::vector<Walk> walks_of(const AuditSettings& settings, const Marks& marks) {
  std::vector<Walk> walks;
  for (const bool has_doubts : {false, true}) {
    for (AgentProfile agent : settings.agents) {
      validate(agent, place_of(agent));
      agent.ledge_m = 0;
      agent.drop_m = drop_limit_m;
      if (marks.start || !has_doubts) walks.push_back({std::move(agent), has_doubts});
    }
  }
  return walks;
}

/// Holds the polygons, but no more of a floor that goes on for kilometres than is round the rest.
Rect extent_of(const Survey& survey, const MarkList& marks) {
  Rect extent = marks.tree.bounds();
  for (const NavPolygon& poly : survey.tile.mesh.polys) {
    const Rect plan = plan_of(bounds_of(poly.polygon));
    if (glm::length(plan.size()) < 1e4) extent.include(plan);
  }
  return extent.min.x > extent.max.x ? Rect::around({0, 0}, 1) : extent.grown(1 + glm::length(extent.size()) / 50);
}

class Auditor {
 public:
  Auditor(const TiledLevel& level, const Marks& marks, const AuditSettings& settings, Progress& progress)
      : level_(level),
        marks_(marks, settings.play),
        settings_(settings),
        progress_(progress),
        walks_(walks_of(settings, marks)),
        cells_(level.grid.covering(level.bounds.grown(-1e-3))) {
    require_at_most("region", static_cast<double>(cells_.count()), audit_limit_tiles, "tiles",
                    "choose a smaller part with --region");
    stitchers_.resize(walks_.size(), Stitcher(level.grid, cells_, settings.shut));
  }

  void walk() {
    if (cells_.count() > 1) progress_.begin("walking", cells_.count());
    parallel_in_order(cells_.count(), settings_.threads, [&](std::size_t index) {
      const auto tile = std::make_shared<Tile>(survey_tile(cells_[index]));
      if (cells_.count() > 1) progress_.step();
      return [this, tile, cell = cells_[index]] { add(cell, std::move(*tile)); };
    });
    std::set<Cell> missed;
    for (const Stitcher& stitcher : stitchers_)
      std::ranges::copy(stitcher.missed(), std::inserter(missed, missed.end()));
    for (const Cell& cell : missed) {
      const Tile tile = survey_tile(cell);
      for (std::size_t walk = 0; walk < walks_.size(); ++walk) stitchers_[walk].land(cell, tile.surveys[walk]);
    }
  }

  Audit finish() && {
    std::vector<std::vector<Reach>> reaches;
    for (std::size_t walk = 0; walk < walks_.size(); ++walk) {
      auto [graph, of_play, is_locked_away] = play_through(stitchers_[walk].graph(), marks_);
      const Trial trial{graph, marks_, walks_[walk].agent, settings_, level_.bounds, is_locked_away};
      Verdict verdict = walks_[walk].has_doubts ? Verdict{{}, deciding_doubts(trial)} : judge(trial);
      if (!walks_[walk].has_doubts)
        std::ranges::move(grouped_by_subject(std::move(of_play)), std::back_inserter(verdict.findings));
      for (Finding& finding : verdict.findings)
        made_.findings.emplace_back(std::move(finding)).agent = name_of(trial.agent);
      if (walks_[walk].has_doubts) continue;
      double& reached_m2 = made_.reached_m2.emplace_back();
      for (std::size_t zone = 0; zone < graph.zones.size(); ++zone)
        reached_m2 += verdict.reach[zone] == Reach::cut_off ? 0 : graph.zones[zone].area_m2;
      reaches.push_back(std::move(verdict.reach));
    }
    std::ranges::stable_sort(made_.findings, {}, &Finding::kind);
    if (settings_.compares) {
      const Compared one{stitchers_[0].graph(), reaches[0], overlaps_[0]};
      const Compared other{stitchers_[1].graph(), reaches[1], overlaps_[1]};
      made_.comparison = {gains_of(one, other), gains_of(other, one)};
    }
    if (map_) made_.map = std::move(*map_).finish(reaches[0]);
    return std::move(made_);
  }

 private:
  struct Tile {
    std::vector<Survey> surveys;
    std::array<std::vector<Overlap>, 2> overlaps;
    Warnings warnings;
  };

  [[nodiscard]] Tile survey_tile(const Cell& cell) const {
    std::vector<AgentProfile> agents;
    agents.reserve(settings_.agents.size());
    for (std::size_t agent = 0; agent < settings_.agents.size(); ++agent) agents.push_back(walks_[agent].agent);
    // A lone tile gets all the threads, and shows its own progress.
    const bool is_alone = cells_.count() == 1;
    Progress unwatched;
    const TileBuilder builder(TileInput::of(level_, cell, std::move(agents)), is_alone ? settings_.threads : 1,
                              is_alone ? progress_ : unwatched, marks_.hazards);
    const NamedSolids solids(builder.input().contents.scene.solids);
    Tile tile{.warnings = is_alone ? builder.warnings() : Warnings()};
    for (const Walk& walk : walks_) {
      const Warnings& own =
          tile.surveys.emplace_back(survey(builder, solids, walk, marks_, settings_.shut)).tile.mesh.warnings;
      if (!walk.has_doubts) tile.warnings.insert(tile.warnings.end(), own.begin(), own.end());
    }
    for (std::size_t side = 0; side < 2 && settings_.compares; ++side)
      tile.overlaps[side] = overlaps_of(tile.surveys[side], tile.surveys[1 - side], settings_.shut);
    return tile;
  }

  void add(const Cell& cell, Tile tile) {
    for (Fault& warning : tile.warnings) {
      if (warned_.insert(warning.text()).second) made_.warnings.push_back(std::move(warning));
    }
    if (settings_.map_pixels > 0 && !map_)
      map_.emplace(level_.grid == TileGrid() ? extent_of(tile.surveys[0], marks_) : level_.bounds,
                   settings_.map_pixels);
    if (map_) map_->draw(tile.surveys[0], static_cast<std::uint32_t>(stitchers_[0].graph().zones.size()));
    std::vector<std::uint32_t> firsts;
    firsts.reserve(walks_.size());
    for (std::size_t walk = 0; walk < walks_.size(); ++walk)
      firsts.push_back(stitchers_[walk].add(cell, std::move(tile.surveys[walk])));
    for (const std::size_t side : {0, 1}) {
      for (Overlap overlap : tile.overlaps[side]) {
        overlap.zone += firsts[side];
        if (overlap.other != no_zone) overlap.other += firsts[1 - side];
        overlaps_[side].push_back(overlap);
      }
    }
  }

  const TiledLevel& level_;
  MarkList marks_;
  const AuditSettings& settings_;
  Progress& progress_;
  std::vector<Walk> walks_;
  CellBlock cells_;
  std::vector<Stitcher> stitchers_;
  std::array<std::vector<Overlap>, 2> overlaps_;
  std::optional<ZoneMap> map_;
  std::set<std::string> warned_;
  Audit made_;
};

}  // namespace

Audit audit(const TiledLevel& level, const Marks& marks, const AuditSettings& settings, Progress& progress) {
  if (settings.agents.empty() || (settings.compares && settings.agents.size() != 2))
    throw Error("agents", "an audit needs an agent, and a comparison two", "name them");
  const auto as_walked = [&](std::size_t index) {
    AgentProfile agent = walks_of(settings, marks)[index].agent;
    agent.name.clear();
    return agent;
  };
  if (settings.compares && as_walked(0) == as_walked(1))
    throw Error("", "the two agents move alike, since a body falls off any brink whatever its drop",
                "compare another radius, height, step, slope or jump");
  if (settings.compares && !marks.start)
    throw Error("", "there is no start to compare from", "mark one, or give --from");
  Auditor auditor(level, marks, settings, progress);
  auditor.walk();
  Audit made = std::move(auditor).finish();
  if (!marks.start) {
    add_findings(made,
                 {{FindingKind::no_start,
                   {Vec3(0)},
                   "start",
                   "there is no start, so traps and marks were not checked",
                   "mark where the player starts"}},
                 settings.agents[0]);
  }
  return made;
}

void add_findings(Audit& audit, std::vector<Finding> findings, const AgentProfile& agent) {
  for (Finding& finding : grouped_by_subject(std::move(findings)))
    audit.findings.emplace_back(std::move(finding)).agent = name_of(agent);
  std::ranges::stable_sort(audit.findings, {}, &Finding::kind);
}

}  // namespace underfoot
