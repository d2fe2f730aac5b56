#include "support/crowd_scenes.hpp"

#include <numeric>

#include "base/hash.hpp"
#include "geometry/plan.hpp"
#include "nav/path_index.hpp"

namespace underfoot::test {
namespace {

struct Maker {
  CrowdScene scene;
  std::uint64_t seed = 0;

  double random() { return unit(seed = hash(seed, 1)); }

  void add_box(const Vec3& low, const Vec3& high) {
    scene.level.solids.push_back({transformed(box_polytope(high - low), {.origin = (low + high) / 2.0})});
  }

  void add_wall_with_gap(double gap_m, double thickness_m) {
    add_box({-thickness_m / 2, 0, -30}, {thickness_m / 2, 3, -gap_m / 2});
    add_box({-thickness_m / 2, 0, gap_m / 2}, {thickness_m / 2, 3, 30});
  }

  /// A square of `side` by `side` agents, each with its own place in another.
  void add_flow(const Vec3& from, const Vec3& to, int side, double spacing_m) {
    const std::size_t first = scene.trips.size();
    for (int index = 0; index < side * side; ++index) {
      const int row = index / side;
      const Vec3 offset = Vec3(index % side - (side - 1) / 2.0, 0, row - (side - 1) / 2.0) * spacing_m;
      const double nudge_x = random() - 0.5;
      scene.trips.push_back({from + offset + Vec3(nudge_x, 0, random() - 0.5) * 0.3, to + offset * 1.6});
      scene.trips.back().profile =
          static_cast<std::size_t>(random() * random() * static_cast<double>(scene.profiles.size()));
      std::swap(scene.trips.back().to, scene.trips[first + static_cast<std::size_t>(random() * (index + 1))].to);
    }
  }

  void add_circle(int count, double radius_m) {
    for (int index = 0; index < count; ++index) {
      const SinCos angle = sin_cos_deg(360.0 * index / count);
      const Vec3 out = Vec3(angle.cos, 0, angle.sin) * radius_m;
      scene.trips.push_back({out * (1 + 0.01 * random()), -out});
    }
  }
};

}  // namespace

CrowdScene CrowdScene::named(std::string_view name, std::uint64_t seed) {
  Maker maker{.seed = seed};
  maker.add_box({-40, -1, -30}, {40, 0, 30});
  const Vec3 west(-18, 0, 0);
  const Vec3 east(18, 0, 0);
  if (name == "door" || name == "two_flows") maker.add_wall_with_gap(2, 0.4);
  if (name == "corridor") maker.add_wall_with_gap(4, 20);
  if (name == "mixed_sizes") {
    maker.scene.profiles = {{.radius_m = 0.25, .height_m = 1.2}, {}, {.radius_m = 0.9, .height_m = 3}};
    maker.add_wall_with_gap(5, 1);
  }
  if (name == "stairs") {
    maker.add_box({2, 0, -30}, {40, 2.55, 30});
    for (int step = 1; step < 15; ++step) maker.add_box({2 - 0.28 * (15 - step), 0, -1.5}, {2, 0.17 * step, 1.5});
    for (const double z : {-1.7, 1.5}) maker.add_box({-2, 0, z}, {2, 3.6, z + 0.2});
  }
  if (name == "circle") {
    maker.add_circle(100, 20);
  } else if (name == "door" || name == "stairs") {
    maker.add_flow(west, east + Vec3(0, name == "stairs" ? 2.55 : 0, 0), name == "door" ? 12 : 9, 1.2);
  } else {
    const double spacing_m = name == "mixed_sizes" ? 2.2 : 1.2;
    maker.add_flow(west, east + Vec3(4, 0, 0), 7, spacing_m);
    if (name == "crossing") maker.add_flow({0, 0, -18}, {0, 0, 22}, 7, spacing_m);
    if (name != "crossing") maker.add_flow(east, west - Vec3(4, 0, 0), 7, spacing_m);
  }
  return maker.scene;
}

CrowdScene CrowdScene::field(int count, bool shares_targets) {
  Maker maker;
  const double half_m = std::sqrt(count * 6.0) / 2;
  maker.add_box({-half_m - 2, -1, -half_m - 2}, {half_m + 2, 0, half_m + 2});
  const int lines = static_cast<int>(2 * half_m / 12);
  const auto line_at = [&](int line) { return (line + 0.5) * 2 * half_m / lines - half_m; };
  for (int pillar = 0; pillar < lines * lines; ++pillar) {
    const Vec3 foot(line_at(pillar % lines) + 3 * maker.random(), 0, line_at(pillar / lines));
    maker.add_box(foot - Vec3(1, 0, 1), foot + Vec3(1, 3, 1));
  }
  const auto any_point = [&](double around_m) {
    const double x = 2 * maker.random() - 1;
    return Vec3(x, 0, 2 * maker.random() - 1) * around_m;
  };
  const auto is_clear = [&](const Vec3& point) {
    return std::ranges::none_of(std::span(maker.scene.level.solids).subspan(1), [&](const Solid& pillar) {
      return bounds_of(std::get<Polytope>(pillar.shape).points).grown(0.6).touches({point, point});
    });
  };
  while (std::ssize(maker.scene.trips) < count) {
    const Vec3 from = any_point(half_m);
    const SinCos angle = sin_cos_deg(45.0 * static_cast<double>(maker.scene.trips.size() % 8));
    const Vec3 shared = Vec3(angle.cos, 0, angle.sin) * (half_m / std::max(std::abs(angle.cos), std::abs(angle.sin)));
    const Vec3 to = shares_targets ? shared : from + any_point(50);
    if (is_clear(from) && is_clear(to) && std::max(std::abs(to.x), std::abs(to.z)) <= half_m + 0.1 &&
        plan_distance(from, to) > 35)
      maker.scene.trips.push_back({from, to});
  }
  return maker.scene;
}

std::vector<std::shared_ptr<const TiledNavMesh>> CrowdScene::meshes() const {
  Progress progress;
  const auto navigation = std::make_shared<const Navigation>(build_navigation(level, 1, progress));
  std::vector<std::shared_ptr<const TiledNavMesh>> all;
  all.reserve(profiles.size());
  for (const AgentProfile& profile : profiles) {
    all.push_back(std::make_shared<const TiledNavMesh>(
        prepared(in_tiles(navigation, fit_agent(*navigation, profile, 1, progress)), progress)));
  }
  return all;
}

std::vector<std::uint64_t> CrowdScene::start(Crowd& crowd,
                                             std::span<const std::shared_ptr<const TiledNavMesh>> meshes) const {
  for (std::size_t profile = 0; profile < meshes.size(); ++profile) crowd.set_ground(profile, meshes[profile]);
  std::vector<std::uint64_t> ids;
  for (const Trip& trip : trips) {
    crowd.set_target(ids.emplace_back(crowd.add(trip.from, trip.profile)), trip.to);
    crowd.face(ids.back(), flatten(trip.to - trip.from));
  }
  return ids;
}

void CrowdWatch::see(std::span<const Vec3> places, double seconds) {
  const auto radius_of = [&](std::size_t index) { return scene_->profiles[scene_->trips[index].profile].radius_m; };
  for (std::size_t index = 0; index < places.size(); ++index) {
    if (arrived_at_[index] < infinity) continue;
    if (plan_distance(places[index], scene_->trips[index].to) < arrived_m) arrived_at_[index] = seconds;
    double deepest = 0;
    for (std::size_t other = 0; other < places.size(); ++other) {
      if (std::abs(places[other].x - places[index].x) > 2 || other == index) continue;
      const Vec3 way = places[other] - places[index];
      if (std::abs(way.z) < 2 && std::abs(way.y) < 1)
        deepest = std::max(deepest, 1 - glm::length(flatten(way)) / (radius_of(index) + radius_of(other)));
    }
    overlaps_.push_back(static_cast<float>(deepest));
  }
}

std::size_t CrowdWatch::arrivals() const { return arrived_at_.size() - std::ranges::count(arrived_at_, infinity); }

double CrowdWatch::mean_arrival_s() const {
  return std::reduce(arrived_at_.begin(), arrived_at_.end()) / static_cast<double>(arrived_at_.size());
}

double CrowdWatch::overlap_at(double percentile) {
  const auto nth =
      overlaps_.begin() + static_cast<std::ptrdiff_t>(static_cast<double>(overlaps_.size() - 1) * percentile / 100);
  std::ranges::nth_element(overlaps_, nth);
  return *nth;
}

}  // namespace underfoot::test
