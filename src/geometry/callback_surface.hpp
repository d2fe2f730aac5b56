#pragma once

#include <atomic>
#include <deque>
#include <functional>
#include <glm/ext/vector_float2.hpp>
#include <memory>
#include <mutex>
#include <thread>
#include <unordered_map>
#include <vector>

#include "underfoot/geometry/surface.hpp"

namespace underfoot {

/// Ground whose heights only someone else knows, and can tell only in batches and at times of their choosing.
///
/// A point that has not been answered reads as a hole and becomes a question. Work during which its thread's `misses`
/// rose is incomplete, and is done again after `answer`. Points are rounded to single precision, as engines hold them.
class CallbackSurface final : public Surface {
 public:
  /// Fills `heights` for `points`. Not a number is a hole.
  using Answerer = std::function<void(std::span<const glm::vec2> points, std::span<double> heights)>;

  /// The gradient is taken over this distance.
  static constexpr double step_m = 0.125;

  [[nodiscard]] GroundPoint at(const Vec2& point) const override;
  void heights_at(std::span<const double> xs, std::span<const double> zs, std::span<double> heights) const override;
  [[nodiscard]] Rect bounds() const override { return Rect::everywhere(); }
  [[nodiscard]] std::uint64_t misses() const override;

  /// While it is set, that thread has questions of its own, so it need not wait for the others'.
  void set_urgent_thread(std::thread::id thread) { urgent_thread_ = thread; }
  /// Has the oldest questions answered, at most `limit`, and returns how many. One thread at a time.
  std::size_t answer(std::size_t limit, const Answerer& answerer);
  /// Has the points in `region` asked again when they are next needed.
  void forget(const Rect& region);
  /// Drops the answers, if no question is open, and returns them for the caller to free where it suits.
  std::shared_ptr<const void> trim();

 private:
  enum class Status : std::uint8_t { unasked, asked, urgent, known };
  struct Sample {
    glm::vec2 point{0};
    double height = not_a_number;
    Status status = Status::unasked;
  };

  using Questions = std::deque<std::pair<glm::vec2, Sample*>>;

  [[nodiscard]] Questions& own_questions() const {
    return urgent_thread_ == std::this_thread::get_id() ? urgent_ : ordinary_;
  }
  /// The lock must be held.
  [[nodiscard]] double height_at(const glm::vec2& point) const;
  void catch_up() const;

  mutable std::mutex mutex_;
  mutable std::unordered_map<std::uint64_t, Sample> samples_;
  mutable Questions ordinary_;
  mutable Questions urgent_;
  std::atomic<std::thread::id> urgent_thread_;
  /// Applied by whichever thread reads next, so that `answer` and `forget` cost their caller little.
  mutable std::deque<std::pair<Sample*, double>> answered_;
  mutable std::vector<Rect> forgotten_;
  bool is_answering_ = false;
};

}  // namespace underfoot
