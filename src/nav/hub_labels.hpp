#pragma once

#include <array>
#include <limits>

#include "base/lists.hpp"

namespace underfoot {

/// Each node of a graph keeps its distances to and from a few others, its hubs, so that a shortest way between any two
/// passes a hub of both.
class HubLabels {
 public:
  static constexpr std::uint32_t none = ~0U;

  struct Arc {
    std::uint32_t to = 0;
    float length = 0;
    /// Which side of the node that it leaves it is on, and which of `to`: -1, 1, or 0 for a node that has none. No
    /// shortest way leaves a node on the side on which it came.
    std::int8_t from_side = 0;
    std::int8_t to_side = 0;
  };
  using Arcs = std::vector<std::pair<std::uint32_t, Arc>>;

  class Builder;

  /// Puts in `way` the nodes of the shortest way from any of the `starts` to any of the `ends`, each of which adds its
  /// `length`. Returns that way's length, or infinity. `scratch` is working memory.
  float find(std::span<const Arc> starts, std::span<const Arc> ends, std::vector<float>& scratch,
             std::vector<std::uint32_t>& way) const;

 private:
  struct Entry {
    /// By its rank.
    std::uint32_t hub = 0;
    float distance = 0;
  };
  struct Label {
    /// By the side of the node on which the way to or from the hub lies, and then by hub.
    std::vector<Entry> entries;
    /// For each of those, the node's neighbour on that way. `none` at the hub.
    std::vector<std::uint32_t> neighbours;
    /// Where those of side 0 begin, and those of side 1.
    std::array<std::uint32_t, 2> starts{};

    /// Those that a way which has come on that side may go on to.
    [[nodiscard]] std::span<const Entry> beyond(std::int8_t side) const {
      return std::span(entries).first(side > 0 ? starts[1] : entries.size()).subspan(side < 0 ? starts[0] : 0);
    }
    /// Of the hub's entry, or `none`.
    [[nodiscard]] std::uint32_t index_of(std::uint32_t hub) const;
  };

  /// Direction 0 has the ways to hubs, and 1 those from them.
  [[nodiscard]] const std::vector<Label>& labels(std::size_t direction) const {
    return directions_[is_symmetric_ ? 0 : direction];
  }
  void add_way(std::size_t direction, std::uint32_t node, std::uint32_t hub, std::vector<std::uint32_t>& way) const;

  std::array<std::vector<Label>, 2> directions_;
  bool is_symmetric_ = false;
};

/// Makes the labels a little at a time.
class HubLabels::Builder {
 public:
  /// With `is_symmetric`, each arc has one that leads back.
  Builder(std::size_t node_count, const Arcs& arcs, bool is_symmetric);

  [[nodiscard]] bool is_done() const { return hub_count_ == is_hub_.size(); }
  void step();
  /// How many arcs and entries it has looked at.
  [[nodiscard]] std::size_t work() const { return work_; }
  HubLabels take();

 private:
  /// A node in a tree of the shortest ways that pass no hub yet.
  struct Twig {
    std::uint32_t node = 0;
    std::uint32_t parent = none;
    float distance = 0;
    /// On which its parent is.
    std::int8_t side = 0;
  };
  /// A twig of a sample of such trees, which are stored depth first.
  struct Sample {
    std::uint32_t node = 0;
    std::uint32_t parent = none;
    /// Of its subtree: how many there were, and how many still pass no hub.
    std::uint32_t span = 1;
    std::uint32_t size = 1;
    std::uint32_t depth = 0;
  };

  /// Along the arcs for `direction` 0, and against them for 1.
  void grow_tree(std::uint32_t root, std::size_t direction);
  [[nodiscard]] bool is_covered(const Label& label, float distance);
  void add_hub(std::uint32_t node);
  void add_sample();
  void choose_hubs();
  /// Takes out the ways through a twig of the sample, and returns how many those are.
  std::uint32_t cover(std::uint32_t twig, std::vector<std::int64_t>& scores);

  std::array<Lists<Arc>, 2> arcs_;
  HubLabels made_;
  /// Of each entry. Until they are taken, the entries are in the order of their hubs alone.
  std::array<std::vector<std::vector<std::int8_t>>, 2> sides_;
  std::vector<bool> is_hub_;
  std::uint32_t hub_count_ = 0;
  std::size_t work_ = 0;

  /// Those that are no hubs yet, shuffled, and how many of them have been sampled since hubs were last chosen.
  std::vector<std::uint32_t> roots_;
  std::size_t sampled_ = 0;
  std::vector<Sample> samples_;
  /// The next is the last.
  std::vector<std::uint32_t> chosen_;

  std::vector<Twig> tree_;
  std::vector<Twig> reached_;
  std::vector<std::uint32_t> touched_;
  std::vector<std::uint64_t> queue_;
  /// By hub, for the tree's root.
  std::vector<float> through_;
};

}  // namespace underfoot
