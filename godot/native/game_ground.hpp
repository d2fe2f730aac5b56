#pragma once

#include <chrono>
#include <functional>
#include <memory>
#include <vector>

#include "geometry/callback_surface.hpp"
#include "value.hpp"

namespace underfoot::godot {

/// The surfaces that a game's callables answer for. Workers read them, and only the main thread calls this.
class GameGround {
 public:
  /// `callable` takes a PackedVector2Array and returns a PackedFloat32Array. Null for null.
  std::shared_ptr<const Surface> add(const Value& callable);

  /// Runs `query` until it has had every answer that it needs, and then `change` once. The query changes nothing, and
  /// must ask about all the ground that the change does.
  void with_answers(const std::function<void()>& query, const std::function<void()>& change = [] {});
  /// Answers the workers' questions for about that long. Returns whether none is left.
  bool answer_for(std::chrono::microseconds budget);
  /// Frees the answers if `is_idle`, or if there are very many.
  void tidy(bool is_idle);
  void forget(const Rect& region);

 private:
  struct Source {
    /// It lasts as long as any world has it.
    std::weak_ptr<CallbackSurface> surface;
    Value callable;
  };

  std::size_t answer(std::size_t limit);
  void for_each(const std::function<void(CallbackSurface&, const Value& callable)>& visit);

  std::vector<Source> sources_;
  /// Since they were last freed.
  std::size_t answers_ = 0;
  bool is_answering_ = false;
};

}  // namespace underfoot::godot
