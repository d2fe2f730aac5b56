// Pruned landmark labelling (Akiba, Iwata and Yoshida, 2013). The next hubs are those that lie on most of a sample of
// the ways that pass none yet, after Delling, Goldberg, Pajor and Werneck (2014).
#include "nav/hub_labels.hpp"

#include <algorithm>
#include <bit>
#include <numeric>
#include <queue>
#include <ranges>
#include <utility>

#include "base/hash.hpp"

namespace underfoot {
namespace {

constexpr float endless = std::numeric_limits<float>::infinity();
/// A sample has this many twigs for each node, and serves until this share of its ways is left.
constexpr std::size_t twigs_for_a_node = 8;
constexpr double least_share = 0.15;

/// A way near the root of its tree would count for too much, since only ways from there were sampled.
std::int64_t weight_of(std::uint32_t depth) { return std::min(depth, 6U) + 1; }

}  // namespace

std::uint32_t HubLabels::Label::index_of(std::uint32_t hub) const {
  const std::array<std::size_t, 4> bounds{0, starts[0], starts[1], entries.size()};
  for (std::size_t part = 0; part < 3; ++part) {
    const std::span<const Entry> own = std::span(entries).first(bounds[part + 1]).subspan(bounds[part]);
    const auto found = std::ranges::lower_bound(own, hub, {}, &Entry::hub);
    if (found != own.end() && found->hub == hub) return static_cast<std::uint32_t>(&*found - entries.data());
  }
  return none;
}

void HubLabels::add_way(std::size_t direction, std::uint32_t node, std::uint32_t hub,
                        std::vector<std::uint32_t>& way) const {
  for (; node != none; node = labels(direction)[node].neighbours[labels(direction)[node].index_of(hub)])
    way.push_back(node);
}

float HubLabels::find(std::span<const Arc> starts, std::span<const Arc> ends, std::vector<float>& scratch,
                      std::vector<std::uint32_t>& way) const {
  scratch.assign(directions_[0].size(), endless);
  for (const Arc& start : starts) {
    for (const Entry& entry : labels(0)[start.to].beyond(start.to_side))
      scratch[entry.hub] = std::min(scratch[entry.hub], start.length + entry.distance);
  }
  float least = endless;
  std::uint32_t hub = none;
  std::uint32_t last = none;
  for (const Arc& end : ends) {
    for (const Entry& entry : labels(1)[end.to].beyond(end.to_side)) {
      const float length = scratch[entry.hub] + entry.distance + end.length;
      if (!(length < least)) continue;
      least = length;
      hub = entry.hub;
      last = end.to;
    }
  }
  way.clear();
  if (hub == none) return least;
  const auto first = std::ranges::find_if(starts, [&](const Arc& start) {
    const Label& label = labels(0)[start.to];
    const std::uint32_t index = label.index_of(hub);
    return index != none && start.length + label.entries[index].distance == scratch[hub];
  });
  add_way(0, first->to, hub, way);
  way.pop_back();
  const auto count = std::ssize(way);
  add_way(1, last, hub, way);
  std::reverse(way.begin() + count, way.end());
  return least;
}

HubLabels::Builder::Builder(std::size_t node_count, const Arcs& arcs, bool is_symmetric)
    : is_hub_(node_count), roots_(node_count), reached_(node_count, {0, none, endless}), through_(node_count, endless) {
  arcs_[0] = {node_count, arcs};
  made_.is_symmetric_ = is_symmetric;
  made_.directions_[0].resize(node_count);
  sides_[0].resize(node_count);
  std::iota(roots_.begin(), roots_.end(), 0);
  if (is_symmetric) return;
  Arcs reversed = arcs;
  for (auto& [from, arc] : reversed) {
    std::swap(from, arc.to);
    std::swap(arc.from_side, arc.to_side);
  }
  sides_[1].resize(node_count);
  arcs_[1] = {node_count, reversed};
  made_.directions_[1].resize(node_count);
}

HubLabels HubLabels::Builder::take() {
  for (std::size_t direction = 0; direction < 2; ++direction) {
    for (std::size_t node = 0; node < sides_[direction].size(); ++node) {
      const Label mixed = std::exchange(made_.directions_[direction][node], {});
      Label& label = made_.directions_[direction][node];
      label.entries.reserve(mixed.entries.size());
      label.neighbours.reserve(mixed.entries.size());
      for (const int side : {-1, 0, 1}) {
        if (side >= 0) label.starts[side] = static_cast<std::uint32_t>(label.entries.size());
        for (std::size_t index = 0; index < mixed.entries.size(); ++index) {
          if (sides_[direction][node][index] != side) continue;
          label.entries.push_back(mixed.entries[index]);
          label.neighbours.push_back(mixed.neighbours[index]);
        }
      }
    }
  }
  return std::move(made_);
}

bool HubLabels::Builder::is_covered(const Label& label, float distance) {
  // Rounding must not keep a way that is as short as one through a hub.
  const float most = distance * (1 + 1e-6F);
  // The latest hubs are the nearest, and the likeliest to be on the way.
  const auto entries = label.entries | std::views::reverse;
  const auto found =
      std::ranges::find_if(entries, [&](const Entry& entry) { return through_[entry.hub] + entry.distance <= most; });
  work_ += found - entries.begin();
  return found != entries.end();
}

void HubLabels::Builder::grow_tree(std::uint32_t root, std::size_t direction) {
  const std::vector<Entry>& own = made_.labels(direction)[root].entries;
  for (const Entry& entry : own) through_[entry.hub] = entry.distance;
  const auto reach = [&](std::uint32_t node, std::uint32_t parent, float distance, std::int8_t side) {
    if (reached_[node].distance == endless) touched_.push_back(node);
    reached_[node] = {node, parent, distance, side};
    // Positive numbers are in the order of their bits.
    queue_.push_back(std::uint64_t{std::bit_cast<std::uint32_t>(distance)} << 32U | node);
    std::ranges::push_heap(queue_, std::greater<>());
  };
  tree_.clear();
  for (reach(root, none, 0, 0); !queue_.empty(); queue_.pop_back()) {
    std::ranges::pop_heap(queue_, std::greater<>());
    const Twig twig = reached_[static_cast<std::uint32_t>(queue_.back())];
    if (std::bit_cast<std::uint32_t>(twig.distance) != static_cast<std::uint32_t>(queue_.back() >> 32U)) continue;
    if (twig.node != root && (is_hub_[twig.node] || is_covered(made_.labels(1 - direction)[twig.node], twig.distance)))
      continue;
    queue_.pop_back();
    tree_.push_back(twig);
    work_ += arcs_[direction][twig.node].size() + 20;
    for (const Arc& arc : arcs_[direction][twig.node]) {
      if (arc.from_side * twig.side <= 0 && twig.distance + arc.length < reached_[arc.to].distance)
        reach(arc.to, static_cast<std::uint32_t>(tree_.size() - 1), twig.distance + arc.length, arc.to_side);
    }
    queue_.emplace_back();
  }
  for (const std::uint32_t node : touched_) reached_[node].distance = endless;
  touched_.clear();
  for (const Entry& entry : own) through_[entry.hub] = endless;
}

void HubLabels::Builder::add_hub(std::uint32_t node) {
  for (std::size_t direction = 0; direction < (made_.is_symmetric_ ? 1U : 2U); ++direction) {
    grow_tree(node, direction);
    for (const Twig& twig : tree_) {
      const std::size_t other = made_.is_symmetric_ ? 0 : 1 - direction;
      Label& label = made_.directions_[other][twig.node];
      sides_[other][twig.node].push_back(twig.side);
      label.entries.push_back({hub_count_, twig.distance});
      label.neighbours.push_back(twig.parent == none ? none : tree_[twig.parent].node);
    }
  }
  is_hub_[node] = true;
  ++hub_count_;
}

void HubLabels::Builder::add_sample() {
  std::swap(roots_[sampled_], roots_[sampled_ + hash(hub_count_, sampled_) % (roots_.size() - sampled_)]);
  grow_tree(roots_[sampled_++], 0);
  std::vector<std::uint32_t> spans(tree_.size(), 1);
  for (std::size_t index = tree_.size() - 1; index > 0; --index) spans[tree_[index].parent] += spans[index];
  // Where each twig is in the sample, and where its next child goes.
  std::vector<std::pair<std::uint32_t, std::uint32_t>> places(tree_.size());
  const auto first = static_cast<std::uint32_t>(samples_.size());
  samples_.resize(first + tree_.size());
  for (std::size_t index = 0; index < tree_.size(); ++index) {
    const Twig& twig = tree_[index];
    const std::uint32_t place = index == 0 ? first : places[twig.parent].second;
    places[index] = {place, place + 1};
    samples_[place] = {twig.node, none, spans[index], spans[index]};
    if (index == 0) continue;
    places[twig.parent].second += spans[index];
    samples_[place].parent = places[twig.parent].first;
    samples_[place].depth = samples_[samples_[place].parent].depth + 1;
  }
}

std::uint32_t HubLabels::Builder::cover(std::uint32_t twig, std::vector<std::int64_t>& scores) {
  const std::uint32_t size = samples_[twig].size;
  const auto shrink = [&](Sample& sample, std::uint32_t by) {
    scores[sample.node] -= by * weight_of(sample.depth);
    sample.size -= by;
  };
  for (std::uint32_t above = samples_[twig].parent; size > 0 && above != none; above = samples_[above].parent)
    shrink(samples_[above], size);
  for (std::uint32_t below = twig; below < twig + samples_[twig].span;) {
    Sample& sample = samples_[below];
    below += sample.size == 0 ? sample.span : 1;
    shrink(sample, sample.size);
  }
  return size;
}

void HubLabels::Builder::choose_hubs() {
  std::vector<std::int64_t> scores(is_hub_.size());
  std::vector<std::pair<std::uint32_t, std::uint32_t>> places(samples_.size());
  for (std::uint32_t twig = 0; twig < samples_.size(); ++twig) {
    scores[samples_[twig].node] += samples_[twig].size * weight_of(samples_[twig].depth);
    places[twig] = {samples_[twig].node, twig};
  }
  const Lists<std::uint32_t> twigs_of(is_hub_.size(), places);
  std::priority_queue<std::pair<std::int64_t, std::uint32_t>> best;
  for (const std::uint32_t node : roots_) best.emplace(scores[node], node);
  // A sample of every way serves to the end.
  const double least = sampled_ == roots_.size() ? -1 : least_share * static_cast<double>(samples_.size());
  for (auto left = static_cast<double>(samples_.size()); left > least && !best.empty();) {
    const auto [score, node] = best.top();
    best.pop();
    if (score != scores[node]) {
      best.emplace(scores[node], node);
      continue;
    }
    chosen_.push_back(node);
    for (const std::uint32_t twig : twigs_of[node]) left -= cover(twig, scores);
  }
  std::ranges::reverse(chosen_);
  samples_.clear();
  sampled_ = 0;
}

void HubLabels::Builder::step() {
  if (!chosen_.empty()) {
    add_hub(chosen_.back());
    chosen_.pop_back();
    if (chosen_.empty()) std::erase_if(roots_, [&](std::uint32_t node) { return is_hub_[node]; });
  } else if (sampled_ < roots_.size() && samples_.size() < twigs_for_a_node * is_hub_.size()) {
    add_sample();
  } else {
    choose_hubs();
  }
}

}  // namespace underfoot
