#pragma once

#include <cstdint>
#include <span>
#include <utility>
#include <vector>

namespace underfoot {

/// Numbered lists that do not change, stored one after another.
template <typename Item>
class Lists {
 public:
  Lists() = default;
  /// Each entry is the number of a list, and an item for it.
  Lists(std::size_t count, const std::vector<std::pair<std::uint32_t, Item>>& entries)
      : starts_(count + 2), items_(entries.size()) {
    for (const auto& entry : entries) ++starts_[entry.first + 2];
    for (std::size_t list = 2; list < starts_.size(); ++list) starts_[list] += starts_[list - 1];
    for (const auto& [list, item] : entries) items_[starts_[list + 1]++] = item;
  }

  [[nodiscard]] std::span<const Item> operator[](std::size_t list) const {
    return {items_.data() + starts_[list], starts_[list + 1] - starts_[list]};
  }

 private:
  std::vector<std::uint32_t> starts_;
  std::vector<Item> items_;
};

}  // namespace underfoot
