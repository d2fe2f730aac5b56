#pragma once

#include <algorithm>
#include <memory>
#include <utility>
#include <vector>

namespace underfoot {

/// A sorted map whose copies share their entries until one is changed, so a snapshot costs a pointer for each hundred.
/// A map that other threads may have copied is changed only through a new copy, while the original is kept alive.
template <typename Key, typename Value>
class SharedMap {
 public:
  using Entry = std::pair<Key, Value>;

  [[nodiscard]] bool empty() const { return pages_.empty(); }

  /// The first entry that is not before `key`, or null.
  [[nodiscard]] const Entry* lower_bound(const Key& key) const {
    const std::size_t page = page_of(key);
    return page < pages_.size() ? &*std::ranges::lower_bound(*pages_[page], key, {}, &Entry::first) : nullptr;
  }

  /// Null if there is none.
  [[nodiscard]] const Value* find(const Key& key) const {
    const Entry* entry = lower_bound(key);
    return entry != nullptr && entry->first == key ? &entry->second : nullptr;
  }

  /// Calls `visit(key, value)` in order.
  template <typename Visit>
  void for_each(const Visit& visit) const {
    for (const std::shared_ptr<Page>& page : pages_) {
      for (const Entry& entry : *page) visit(entry.first, entry.second);
    }
  }

  /// Adds the key if need be. The reference lasts until the next change.
  Value& operator[](const Key& key) {
    if (pages_.empty()) return pages_.emplace_back(std::make_shared<Page>(Page{{key, Value()}}))->front().second;
    std::size_t index = std::min(page_of(key), pages_.size() - 1);
    if (const Page& full = *pages_[index]; full.size() >= page_limit) {
      const auto middle = full.begin() + page_limit / 2;
      const bool is_upper = (middle - 1)->first < key;
      auto upper = std::make_shared<Page>(middle, full.end());
      pages_[index] = std::make_shared<Page>(full.begin(), middle);
      pages_.insert(pages_.begin() + index + 1, std::move(upper));
      index += is_upper ? 1 : 0;
    }
    Page& page = own(index);
    const auto at = std::ranges::lower_bound(page, key, {}, &Entry::first);
    return (at != page.end() && at->first == key ? at : page.emplace(at, key, Value()))->second;
  }

  void erase(const Key& key) {
    if (find(key) == nullptr) return;
    const std::size_t index = page_of(key);
    Page& page = own(index);
    page.erase(std::ranges::lower_bound(page, key, {}, &Entry::first));
    if (page.empty()) pages_.erase(pages_.begin() + index);
  }

 private:
  using Page = std::vector<Entry>;
  static constexpr std::size_t page_limit = 128;

  /// The first page that does not end before `key`.
  [[nodiscard]] std::size_t page_of(const Key& key) const {
    const auto last_key = [](const std::shared_ptr<Page>& page) -> const Key& { return page->back().first; };
    return std::ranges::lower_bound(pages_, key, {}, last_key) - pages_.begin();
  }

  Page& own(std::size_t index) {
    if (pages_[index].use_count() > 1) pages_[index] = std::make_shared<Page>(*pages_[index]);
    return *pages_[index];
  }

  /// None is empty.
  std::vector<std::shared_ptr<Page>> pages_;
};

}  // namespace underfoot
