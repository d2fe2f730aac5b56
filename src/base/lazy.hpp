#pragma once

#include <atomic>
#include <functional>
#include <mutex>
#include <optional>

namespace underfoot {

/// A value that is made when it is first asked for, on any thread. If making it throws, the next to ask tries again.
template <typename Value>
class Lazy {
 public:
  explicit Lazy(std::function<Value()> make) : make_(std::move(make)) {}
  explicit Lazy(Value made) : value_(std::move(made)), is_made_(true) {}

  [[nodiscard]] bool is_made() const { return is_made_; }

  const Value& get() const {
    if (!is_made_) {
      const std::scoped_lock lock(mutex_);
      if (!value_) value_.emplace(make_());
      make_ = nullptr;
      is_made_ = true;
    }
    return *value_;  // NOLINT(bugprone-unchecked-optional-access): `is_made_` says that it is there.
  }

 private:
  mutable std::mutex mutex_;
  mutable std::function<Value()> make_;
  mutable std::optional<Value> value_;
  mutable std::atomic<bool> is_made_ = false;
};

}  // namespace underfoot
