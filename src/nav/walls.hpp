#pragma once

#include "nav/air.hpp"
#include "nav/footing.hpp"

namespace underfoot {

/// A line in plan that the agent must keep its radius from, on the right-hand side only.
struct Fence {
  Vec3 from{0};
  Vec3 to{0};
};

/// The heights that a body standing on some floor takes up.
struct Band {
  Plane floor;
  /// Of the floor, which is no lower or higher than this however far its plane would go on.
  Range heights;
  /// Over the floor.
  Range body;
  /// How much higher a cylinder stands for resting on its uphill rim.
  double lean = 0;
  /// Counts only ceilings and their rims.
  bool only_overhead = false;
};

/// What stops one agent. A riser does not: it is a face that is within a step of the floor in front of it. So stairs
/// are open however narrow their polygons, and their sides are not.
class Walls {
 public:
  /// `air` must outlive it.
  Walls(const Air& air, const std::vector<Footing>& footings, const AgentProfile& agent, unsigned threads);

  /// Where anything in `region` reaches into the band.
  [[nodiscard]] std::vector<Fence> fences_in(const Band& band, const Box& region) const;
  /// The risers in `region` that lift a body off the band's floor, each with its top as its height.
  [[nodiscard]] std::vector<Fence> risers_in(const Band& band, const Box& region) const;

 private:
  struct Wall {
    enum class Kind : std::uint8_t { upright, rim, slope, ceiling };

    Kind kind = Kind::upright;
    const Polygon* polygon = nullptr;
    Plane plane;
    bool no_step = false;
    /// Of an upright face, the stretch that is no riser. Of a rim, which is a ceiling's edge, its ends.
    Fence fence{};
    /// The highest ceiling of the air in front of that stretch.
    double roof = infinity;
  };

  void add_walls_of(const Obstruction& obstruction, const std::vector<Footing>& footings,
                    std::vector<Wall>& walls) const;
  void add_stretches(Wall wall, const std::vector<Footing>& footings, std::vector<Wall>& walls) const;
  static std::optional<Fence> fence_of(const Wall& wall, const Band& band);

  const Air* air_;
  double step_m_;
  std::vector<Wall> walls_;
  BoxTree tree_;
};

}  // namespace underfoot
