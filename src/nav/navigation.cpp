#include "nav/navigation.hpp"

#include <fmt/core.h>

#include <unordered_map>
#include <utility>

#include "base/hash.hpp"
#include "geometry/plan.hpp"
#include "nav/measure.hpp"
#include "nav/sealing.hpp"
#include "underfoot/base/parallel.hpp"

namespace underfoot {
namespace {

/// Joins neighbours that have the same floor, ceiling and kind.
std::vector<Patch> merged(std::vector<Patch> patches) {
  std::unordered_map<std::uint64_t, std::size_t> group_of;
  std::vector<std::pair<Patch, std::vector<Polygon>>> groups;
  for (Patch& patch : patches) {
    const std::uint64_t planes = hash(key_of(patch.floor), patch.ceiling ? key_of(*patch.ceiling) : 0);
    const auto [known, is_new] =
        group_of.try_emplace(hash(planes, static_cast<int>(patch.kind), patch.no_step ? 1 : 0), groups.size());
    Polygon polygon = std::exchange(patch.polygon, {});
    if (is_new) groups.emplace_back(patch, std::vector<Polygon>());
    groups[known->second].second.push_back(std::move(polygon));
  }
  patches.clear();
  for (auto& [common, polygons] : groups) {
    merge_convex(polygons);
    for (Polygon& polygon : polygons) {
      if (plan_width(polygon) < 2 * epsilon_m) continue;
      patches.push_back(common);
      patches.back().polygon = std::move(polygon);
      set_headroom(patches.back());
    }
  }
  return patches;
}

struct Measured {
  std::vector<Patch> patches;
  /// The face that each is on.
  std::vector<std::uint32_t> faces;
};

Measured measure(const std::vector<Facet>& facets, const NavScene& scene, unsigned threads, Progress& progress) {
  const Measurer measurer(facets);
  std::vector<std::vector<Patch>> lists(facets.size() + 1);
  progress.begin("measuring headroom", lists.size());
  // The abyss is the longest job, so it goes first.
  parallel_for(lists.size(), threads, [&](std::size_t job) {
    if (job == 0 && scene.rooms.empty()) lists[job] = merged(measurer.abyss(scene.chasms));
    if (job > 0) {
      const Facet& facet = facets[job - 1];
      const bool is_floor = facet.is_exposed() && facet.obstruction.face.plane.normal.y > 0 &&
                            !is_upright(facet.obstruction.face.polygon);
      if (is_floor) lists[job] = measurer.patches_of(static_cast<std::uint32_t>(job - 1));
      if (lists[job].size() > 2) lists[job] = merged(std::move(lists[job]));
    }
    progress.step();
  });
  Measured measured;
  for (std::size_t job = 0; job < lists.size(); ++job) {
    std::ranges::move(lists[job], std::back_inserter(measured.patches));
    measured.faces.resize(measured.patches.size(), job == 0 ? ~0U : facets[job - 1].face);
  }
  return measured;
}

/// The floor under a crate is ground with no headroom, if the floor round it is ground.
void add_covered(const std::vector<Facet>& facets, std::vector<std::uint32_t> kept_faces, std::vector<Patch>& patches) {
  std::ranges::sort(kept_faces);
  for (const Facet& facet : facets) {
    if (!facet.is_covered || kind_of_patch_on(facet) != Patch::Kind::ground ||
        !std::ranges::binary_search(kept_faces, facet.face))
      continue;
    const Face& face = facet.obstruction.face;
    patches.push_back(
        {face.polygon, face.plane, face.plane.flipped(), 0, Patch::Kind::ground, facet.obstruction.no_step});
  }
}

Warnings warnings_of(const NavScene& scene) {
  const auto unmarked = std::ranges::count_if(scene.props, [](const Prop& prop) { return !prop.role; });
  if (unmarked == 0) return {};
  return {{.problem = fmt::format("{} {} unmarked, so agents walk through {}", unmarked,
                                  unmarked == 1 ? "prop is" : "props are", unmarked == 1 ? "it" : "them"),
           .remedy = "set nav_role to ignore, obstacle, walkable_top or both"}};
}

}  // namespace

Navigation build_navigation(const NavScene& scene, unsigned threads, Progress& progress, std::size_t agent) {
  std::vector<Facet> facets = facets_of(scene, agent, threads, progress);
  Measured measured = measure(facets, scene, threads, progress);
  progress.begin("joining patches", 2);
  const bool may_seal = scene.indoors && scene.rooms.empty();
  const std::vector<bool> is_outside = may_seal ? outside_of(measured.patches, *scene.indoors) : std::vector<bool>();
  progress.step();
  Navigation navigation{.gates = scene.gates,
                        .links = scene.links,
                        .starts = scene.indoors.value_or(std::vector<Vec3>()),
                        .is_sealed = !is_outside.empty() || !scene.rooms.empty(),
                        .warnings = warnings_of(scene),
                        .waters = scene.waters,
                        .kill_volumes = scene.kill_volumes,
                        .kill_height_m = scene.kill_height_m};
  std::vector<std::uint32_t> kept_faces;
  for (std::size_t index = 0; index < measured.patches.size(); ++index) {
    if (!is_outside.empty() && is_outside[index]) continue;
    navigation.patches.push_back(std::move(measured.patches[index]));
    kept_faces.push_back(measured.faces[index]);
  }
  measured = {};
  add_covered(facets, std::move(kept_faces), navigation.patches);
  navigation.patches = merged(std::move(navigation.patches));
  for (Facet& facet : facets) {
    if (facet.is_exposed() && facet.role != NavRole::walkable_top)
      navigation.obstructions.push_back(std::move(facet.obstruction));
  }
  progress.step();
  return navigation;
}

}  // namespace underfoot
