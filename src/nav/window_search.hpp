#pragma once

#include <utility>

#include "nav/corridor.hpp"
#include "nav/tile_graph.hpp"
#include "nav/window.hpp"

namespace underfoot {

/// Finds shortest paths with no preparation, whatever the polygons cost. It keeps its working memory.
class WindowSearch {
 public:
  struct Result {
    bool is_found = false;
    /// It came to a tile that is not built, which might have a shorter way.
    bool meets_unbuilt = false;
    /// It left out ways that were longer than was asked for.
    bool is_cut_short = false;
    /// It has given up, as it does on wide ground with thousands of obstacles.
    bool is_too_wide = false;
    /// Of the way that it found, as the goal measures it.
    double length_m = infinity;
  };

  struct Goal {
    /// `no_poly` if the point is off the ground.
    std::uint32_t node = no_poly;
    Vec3 at{0};
    double longest_m = infinity;
    /// It tries a turn at the end of every portal, and not only at corners.
    bool turns_anywhere = false;
    /// It finds the shortest from above, and not in space.
    bool is_from_above = false;
  };

  Result find(TileGraph& graph, const NavPlace& start, const Goal& goal);

  /// Of the last search: where it came nearest to its goal.
  [[nodiscard]] NavPlace nearest_reached() const;
  /// The way to a point on that polygon, with its turns.
  void trace(Corridor& corridor, const Vec3& end) const;
  /// The steps that it has taken since this was last called.
  std::size_t take_work() { return std::exchange(work_, 0); }
  /// Whether its memory is worth freeing.
  [[nodiscard]] bool is_large() const { return steps_.capacity() > 150'000; }

 private:
  /// A window into a polygon, or the place where the path starts or a link ends.
  struct Step {
    Window window;
    /// The shares of its edge that the window has.
    Range shares{0, 1};
    /// `no_poly` in a tile that is not built.
    std::uint32_t node = 0;
    std::uint32_t edge = no_poly;
    std::uint32_t before = no_poly;
    /// The step that was offered on the same edge before this one.
    std::uint32_t sibling = no_poly;
    std::uint32_t jump = no_poly;
  };
  /// What the search of that number knows of the end of an edge.
  struct End {
    std::uint64_t search = 0;
    Lengths least_m{0};
    /// The latest step over the edge of which this is the right end.
    std::uint32_t latest = no_poly;
  };

  void find_shortcuts();
  void expand(std::uint32_t index);
  void look_through(const Step& step, std::uint32_t index, std::uint32_t edge, std::array<bool, 2> turns);
  void take_jump(const Step& step, std::uint32_t index, std::uint32_t number);
  void offer_window(const Vec3& root, const Lengths& root_m, std::uint32_t edge, const Range& shares,
                    std::uint32_t before);
  void offer(const Step& step);
  End& end_at(std::uint32_t number);
  [[nodiscard]] bool is_outdone(const Step& step) const;
  [[nodiscard]] bool is_covered(const Step& step) const;
  [[nodiscard]] double estimate(const Window& window) const;

  std::vector<Step> steps_;
  std::vector<std::pair<double, std::uint32_t>> queue_;
  std::vector<End> ends_;
  /// Of each jump, as if it were an end.
  std::vector<End> jumps_;
  std::uint64_t search_ = 0;
  std::size_t work_ = 0;

  // These are of the search at hand.
  TileGraph* graph_ = nullptr;
  Goal goal_;
  /// The teleporters' entrances, and the least that is left to go from any.
  std::vector<Rect> shortcuts_;
  double after_shortcut_m_ = infinity;
  Result result_;
  std::uint32_t best_ = no_poly;
};

}  // namespace underfoot
