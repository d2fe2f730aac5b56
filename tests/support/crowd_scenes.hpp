#pragma once

#include "crowd/crowd.hpp"
#include "nav/scene.hpp"

// The scenes that crowds are held to, in the tests and beside DetourCrowd.
namespace underfoot::test {

struct CrowdScene {
  struct Trip {
    Vec3 from{0};
    Vec3 to{0};
    std::size_t profile = 0;
  };

  static constexpr std::array names{"door", "two_flows", "corridor", "crossing", "circle", "stairs", "mixed_sizes"};
  /// `seed` moves each start a little and shuffles the ends.
  static CrowdScene named(std::string_view name, std::uint64_t seed);
  /// `count` agents cross a field of pillars, as densely for any count. They have eight targets, or each its own.
  static CrowdScene field(int count, bool shares_targets);

  NavScene level;
  std::vector<AgentProfile> profiles{{}};
  std::vector<Trip> trips;

  [[nodiscard]] std::vector<std::shared_ptr<const TiledNavMesh>> meshes() const;
  /// Gives the crowd its grounds and its agents, which set off.
  std::vector<std::uint64_t> start(Crowd& crowd, std::span<const std::shared_ptr<const TiledNavMesh>> meshes) const;
};

/// Watches the agents of any crowd through a scene.
class CrowdWatch {
 public:
  static constexpr double arrived_m = 0.5;

  explicit CrowdWatch(const CrowdScene& scene) : scene_(&scene), arrived_at_(scene.trips.size(), infinity) {}

  /// After each tick.
  void see(std::span<const Vec3> places, double seconds);

  /// How many have been at their ends, and when the last first was.
  [[nodiscard]] std::size_t arrivals() const;
  [[nodiscard]] double last_arrival_s() const { return std::ranges::max(arrived_at_); }
  [[nodiscard]] double mean_arrival_s() const;
  /// Of an agent's overlap with its nearest neighbour, as a share of their width, over the ticks before it arrived.
  [[nodiscard]] double overlap_at(double percentile);

 private:
  const CrowdScene* scene_;
  std::vector<double> arrived_at_;
  std::vector<float> overlaps_;
};

}  // namespace underfoot::test
