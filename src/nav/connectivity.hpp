#pragma once

#include <utility>

#include "nav/tile_graph.hpp"

namespace underfoot {

/// Says which polygons one start leads to, by flooding from both ends at once. So an end that is shut in shows as soon
/// as a start that is, on endless ground too. It keeps its working memory.
class Connectivity {
 public:
  enum class Answer : std::uint8_t {
    yes,
    no,
    /// It depends on tiles that are not built, or would take more steps than were allowed.
    unknown,
  };

  /// The flood from the start heads for `toward` first.
  void begin(TileGraph& graph, const NavPlace& start, const Vec2& toward);
  Answer leads_to(std::uint32_t node, std::size_t most_steps = std::numeric_limits<std::size_t>::max());

  /// Floods on from the start. Returns whether that has come to an end.
  bool spread(std::size_t steps);
  /// The steps that it has taken since this was last called.
  std::size_t take_work() { return std::exchange(work_, 0); }
  /// So far.
  [[nodiscard]] bool meets_unbuilt() const { return forward_.meets_unbuilt; }
  [[nodiscard]] std::span<const std::uint32_t> reached() const { return reached_; }

 private:
  /// A flood that takes the polygon nearest to a point next.
  struct Flood {
    std::vector<std::pair<double, std::uint32_t>> queue;
    Vec2 toward{0};
    bool meets_unbuilt = false;

    void push(std::uint32_t node, const Vec2& at);
    std::uint32_t pop();
  };
  /// The numbers of the latest floods over a polygon.
  struct Mark {
    std::uint64_t forward = 0;
    std::uint64_t backward = 0;
  };

  Mark& mark_of(std::uint32_t node);
  void reach(std::uint32_t node, const Vec2& at);
  /// One step of the flood from the end.
  void step_back();
  void reach_back(std::uint32_t node, const Vec2& at);

  TileGraph* graph_ = nullptr;
  std::vector<Mark> marks_;
  std::vector<std::uint32_t> reached_;
  Flood forward_;
  Flood backward_;
  /// Of the flood from the start, and of the latest from an end.
  std::uint64_t start_number_ = 0;
  std::uint64_t end_number_ = 0;
  /// What each flood from an end has found since `begin`, if that holds for all that it came to.
  std::vector<std::optional<Answer>> answers_;
  std::size_t work_ = 0;
  bool have_met_ = false;
};

}  // namespace underfoot
