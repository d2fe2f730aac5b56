#pragma once

#include <map>
#include <mutex>
#include <shared_mutex>
#include <vector>

#include "scatter/hand_placements.hpp"
#include "scatter/keys.hpp"

namespace underfoot {

/// The pieces that have been taken away, which can change while other threads read them.
class Removals {
 public:
  /// MinGW's shared mutex sets itself up when it is first locked, and two threads may not do that at once.
  Removals() { const std::scoped_lock first_use(mutex_); }

  /// An entry whose site or piece this world does not have takes nothing away, and is kept all the same.
  void add(const Rule& rule, const std::string& key, const RemovedPiece& removed) {
    const std::scoped_lock lock(mutex_);
    by_key_[key] = removed;
    const std::optional<SiteName> site = parse_key(rule, key);
    const std::optional<std::size_t> index = rule.piece_names.find(removed.piece);
    if (site) by_site_[*site] = {index.value_or(rule.pieces.size()), removed.at};
  }

  /// Brings back what was taken from a host's sockets.
  void forget_attached_to(const Rule& rule, const std::string& host_key) {
    const std::scoped_lock lock(mutex_);
    const std::string start = host_key + "/";
    for (auto at = by_key_.lower_bound(start); at != by_key_.end() && at->first.starts_with(start);) {
      if (const auto site = parse_key(rule, at->first)) by_site_.erase(*site);
      at = by_key_.erase(at);
    }
  }

  void clear() {
    const std::scoped_lock lock(mutex_);
    by_key_.clear();
    by_site_.clear();
  }

  void take_from(const Rule& rule, std::vector<Placement>& placements) const {
    const std::shared_lock lock(mutex_);
    if (by_site_.empty()) return;
    std::erase_if(placements, [&](const Placement& placement) { return matches(rule, placement); });
  }

  [[nodiscard]] bool has_taken(const Rule& rule, const Placement& placement) const {
    const std::shared_lock lock(mutex_);
    return matches(rule, placement);
  }

  [[nodiscard]] std::map<std::string, RemovedPiece> all() const {
    const std::shared_lock lock(mutex_);
    return by_key_;
  }

 private:
  [[nodiscard]] bool matches(const Rule& rule, const Placement& placement) const {
    const auto found = by_site_.find(site_name_of(rule, placement));
    return found != by_site_.end() && found->second.first == placement.piece &&
           found->second.second == millimetre_of(flatten(placement.at));
  }

  mutable std::shared_mutex mutex_;
  std::map<std::string, RemovedPiece> by_key_;
  std::map<SiteName, std::pair<std::size_t, Cell>> by_site_;
};

}  // namespace underfoot
