#pragma once

#include "audit/itinerary.hpp"
#include "audit/stitcher.hpp"
#include "audit/tile_surveys.hpp"
#include "audit/verdict.hpp"

namespace underfoot {

/// A level as one agent has walked and played it.
struct Walk {
  const TileSurveys& tiles;
  std::size_t agent;
  const Stitcher& stitcher;
  const ZoneGraph& graph;
};

/// Finds one agent's routes to goals and findings. All that it is given must outlive it, and there must be room at the
/// start.
class RouteFinder {
 public:
  explicit RouteFinder(const Walk& walk);

  /// It has no points if no order is found in which to get there.
  AuditRoute to_mark(std::uint32_t mark);
  /// To its middle, without the key or button of that name.
  AuditRoute to_zone(std::uint32_t zone, const std::string& missed);
  AuditRoute follow(std::span<const Stage> stages, const std::optional<Vec3>& end = std::nullopt);
  /// Gives it its route, and a trap on terrain its way out.
  void lead_to(Finding& finding, const Verdict& verdict);

  [[nodiscard]] Itineraries& itineraries() { return itineraries_; }

 private:
  struct Spot {
    std::uint32_t zone = no_zone;
    Vec3 at{0};
  };

  /// Of the zones that `counts`. If it `is_way_out`, it is terrain that a gentle ramp can lead to.
  [[nodiscard]] Spot nearest(const Vec3& point, const std::function<bool(std::uint32_t)>& counts,
                             bool is_way_out) const;
  [[nodiscard]] std::optional<Vec3> way_out_of(const Vec3& trap, const Verdict& verdict) const;
  [[nodiscard]] bool is_in_lone_piece(const Vec3& point) const;
  /// Walks on from the route's last point, over those tiles.
  void walk(const Vec3& to, const std::set<Cell>& cells, const ShutGates& shut, AuditRoute& route);

  const TileSurveys& tiles_;
  std::size_t agent_;
  const Stitcher& stitcher_;
  const ZoneGraph& graph_;
  Itineraries itineraries_;
  std::map<Cell, std::vector<Box>> lone_pieces_;
};

}  // namespace underfoot
