#pragma once

#include <mutex>
#include <vector>

namespace underfoot {

/// Keeps as many `Thing`s as have ever been in use at once, and lends each to one thread at a time.
template <typename Thing>
class ObjectPool {
 public:
  template <typename Use>
  void use(const Use& use) {
    Thing thing;
    std::unique_lock lock(mutex_);
    if (!spare_.empty()) {
      thing = std::move(spare_.back());
      spare_.pop_back();
    }
    lock.unlock();
    use(thing);
    lock.lock();
    spare_.push_back(std::move(thing));
  }

 private:
  std::mutex mutex_;
  std::vector<Thing> spare_;
};

}  // namespace underfoot
