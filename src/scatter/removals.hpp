#pragma once

#include <map>
#include <vector>

#include "base/shared_map.hpp"
#include "scatter/hand_placements.hpp"
#include "scatter/keys.hpp"

namespace underfoot {

/// The pieces that have been taken away.
class Removals {
 public:
  /// An entry whose site or piece this world does not have takes nothing away, and is kept all the same.
  void add(const Rule& rule, const std::string& key, const RemovedPiece& removed) {
    by_key_[key] = removed;
    const std::optional<SiteName> site = parse_key(rule, key);
    const std::optional<std::size_t> index = rule.piece_names.find(removed.piece);
    if (site) by_site_[*site] = {index.value_or(rule.pieces.size()), removed.at};
  }

  /// Brings back what was taken from a host's sockets.
  void forget_attached_to(const Rule& rule, const std::string& host_key) {
    const std::string start = host_key + "/";
    for (const auto* entry = by_key_.lower_bound(start); entry != nullptr && entry->first.starts_with(start);
         entry = by_key_.lower_bound(start)) {
      const std::string key = entry->first;
      if (const auto site = parse_key(rule, key)) by_site_.erase(*site);
      by_key_.erase(key);
    }
  }

  void take_from(const Rule& rule, std::vector<Placement>& placements) const {
    if (by_site_.empty()) return;
    std::erase_if(placements, [&](const Placement& placement) { return has_taken(rule, placement); });
  }

  [[nodiscard]] bool has_taken(const Rule& rule, const Placement& placement) const {
    const auto* found = by_site_.find(site_name_of(rule, placement));
    return found != nullptr && found->first == placement.piece && found->second == millimetre_of(flatten(placement.at));
  }

  [[nodiscard]] std::map<std::string, RemovedPiece> all() const {
    std::map<std::string, RemovedPiece> all;
    by_key_.for_each(
        [&](const std::string& key, const RemovedPiece& piece) { all.emplace_hint(all.end(), key, piece); });
    return all;
  }

 private:
  SharedMap<std::string, RemovedPiece> by_key_;
  SharedMap<SiteName, std::pair<std::size_t, Cell>> by_site_;
};

}  // namespace underfoot
