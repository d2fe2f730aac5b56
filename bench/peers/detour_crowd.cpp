// Crowds beside DetourCrowd's: `detour_crowd scenes|speed`.
#include <recastnavigation/DetourCrowd.h>

#include <chrono>
#include <cstdio>
#include <numeric>

#include "detour_mesh.hpp"
#include "support/crowd_scenes.hpp"

namespace underfoot::test {
namespace {

constexpr double tick_s = 1.0 / 60;

class Ours {
 public:
  explicit Ours(const CrowdScene& scene) : ids_(scene.start(crowd_, scene.meshes())) {}

  void step() { crowd_.step(tick_s); }
  [[nodiscard]] Vec3 place_of(std::size_t index) const { return crowd_.agent(ids_[index]).at(); }
  [[nodiscard]] bool has_set_off() const {
    return std::ranges::none_of(crowd_.state().agents, [](const CrowdAgent& one) { return one.route.corners.empty(); });
  }

 private:
  Crowd crowd_;
  std::vector<std::uint64_t> ids_;
};

/// With our speed and acceleration, and the settings of Recast's demo, but for half its range for neighbours: it looks
/// at only 32 of those in range, and in a dense crowd would miss the nearest. It has one navmesh, which is the widest
/// agent's.
class Peer {
 public:
  explicit Peer(const CrowdScene& scene) {
    Mesh triangles;
    for (const Solid& solid : scene.level.solids) append_shape(triangles, triangles_of(solid));
    const AgentProfile& widest = scene.profiles.back();
    crowd_.init(static_cast<int>(scene.trips.size()), static_cast<float>(widest.radius_m),
                detour_mesh_of(triangles, widest, scene.trips.size() < 1000 ? 0.1F : 0.2F, 0.05F));
    dtObstacleAvoidanceParams avoidance = *crowd_.getObstacleAvoidanceParams(0);
    avoidance.velBias = 0.5F;
    avoidance.adaptiveDivs = 7;
    avoidance.adaptiveRings = 3;
    avoidance.adaptiveDepth = 3;
    crowd_.setObstacleAvoidanceParams(0, &avoidance);
    for (const CrowdScene::Trip& trip : scene.trips) {
      const auto radius = static_cast<float>(scene.profiles[trip.profile].radius_m);
      const dtCrowdAgentParams params{.radius = radius,
                                      .height = static_cast<float>(scene.profiles[trip.profile].height_m),
                                      .maxAcceleration = Gait().acceleration_m_s2,
                                      .maxSpeed = Gait().speed_m_s,
                                      .collisionQueryRange = 6 * radius,
                                      .pathOptimizationRange = 30 * radius,
                                      .separationWeight = 2,
                                      .updateFlags = DT_CROWD_ANTICIPATE_TURNS | DT_CROWD_OBSTACLE_AVOIDANCE |
                                                     DT_CROWD_OPTIMIZE_VIS | DT_CROWD_OPTIMIZE_TOPO};
      const glm::vec3 from = trip.from;
      const glm::vec3 asked = trip.to;
      glm::vec3 to = asked;
      dtPolyRef poly = 0;
      crowd_.getNavMeshQuery()->findNearestPoly(&asked.x, crowd_.getQueryHalfExtents(), crowd_.getFilter(0), &poly,
                                                &to.x);
      crowd_.requestMoveTarget(crowd_.addAgent(&from.x, &params), poly, &to.x);
    }
  }

  void step() { crowd_.update(static_cast<float>(tick_s), nullptr); }
  Vec3 place_of(std::size_t index) {
    const float* at = crowd_.getAgent(static_cast<int>(index))->npos;
    return {at[0], at[1], at[2]};
  }
  /// Its agents walk while they wait for their paths.
  static bool has_set_off() { return true; }

 private:
  dtCrowd crowd_;
};

/// Five seeds, each for at most two minutes.
template <typename Any>
void watch(const char* title, const char* name) {
  std::printf("%-12s %-12s", name, title);
  double deepest = 0;
  for (std::uint64_t seed = 1; seed <= 5; ++seed) {
    const CrowdScene scene = CrowdScene::named(name, seed);
    Any crowd(scene);
    CrowdWatch watch(scene);
    std::vector<Vec3> places(scene.trips.size());
    for (int tick = 1; tick <= 120 * 60 && watch.arrivals() < places.size(); ++tick) {
      crowd.step();
      for (std::size_t index = 0; index < places.size(); ++index) places[index] = crowd.place_of(index);
      watch.see(places, tick * tick_s);
    }
    if (watch.arrivals() < places.size()) std::printf(" %3zu of %3zu  ", watch.arrivals(), places.size());
    if (watch.arrivals() == places.size())
      std::printf(" %5.1f, %4.1f ", watch.last_arrival_s(), watch.mean_arrival_s());
    deepest = std::max(deepest, watch.overlap_at(99));
  }
  std::printf(" overlap %.0f%%\n", 100 * deepest);
}

/// Until all have a path, and then for five seconds.
template <typename Any>
void time_ticks(const char* title, int count, bool shares_targets) {
  Any crowd(CrowdScene::field(count, shares_targets));
  const auto time_one = [&] {
    const auto start = std::chrono::steady_clock::now();
    crowd.step();
    return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count();
  };
  const auto mean_of = [](const std::vector<double>& times) {
    return std::reduce(times.begin(), times.end()) / static_cast<double>(times.size());
  };
  std::vector<double> starting_ms{time_one()};
  while (!crowd.has_set_off()) starting_ms.push_back(time_one());
  std::vector<double> times_ms(300);
  std::ranges::generate(times_ms, time_one);
  std::ranges::sort(times_ms);
  std::printf("%-12s %5d agents, %-11s: mean %.3f ms, 99th percentile %.3f; setting off takes %zu ticks of %.3f\n",
              title, count, shares_targets ? "8 targets" : "own targets", mean_of(times_ms), times_ms[297],
              starting_ms.size(), mean_of(starting_ms));
}

}  // namespace
}  // namespace underfoot::test

int main(int argc, char** argv) {
  using namespace underfoot::test;
  if (argc != 2) return 2;
  if (std::string_view(argv[1]) == "scenes") {
    std::printf(
        "Seconds until the last and the mean arrival, for each seed, and the worst 99th percentile of overlap\n");
    for (const char* name : CrowdScene::names) {
      watch<Ours>("Underfoot", name);
      watch<Peer>("DetourCrowd", name);
    }
    return 0;
  }
  for (const bool shares_targets : {false, true}) {
    time_ticks<Ours>("Underfoot", 1000, shares_targets);
    time_ticks<Peer>("DetourCrowd", 1000, shares_targets);
    time_ticks<Ours>("Underfoot", 10'000, shares_targets);
  }
}
