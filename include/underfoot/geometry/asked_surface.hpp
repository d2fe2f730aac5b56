#pragma once

#include <atomic>
#include <deque>
#include <functional>
#include <glm/ext/vector_float2.hpp>
#include <mutex>
#include <unordered_map>
#include <vector>

#include "underfoot/geometry/surface.hpp"

namespace underfoot {

/// Ground whose heights only someone else knows, and can tell only in batches and at times of their choosing.
///
/// A point that has not been answered reads as a hole and becomes a question. Work during which `misses` rose is
/// incomplete, and is done again after `answer`. Points are rounded to single precision, as engines hold them.
class AskedSurface final : public Surface {
 public:
  /// Fills `heights` for `points`. Not a number is a hole.
  using Answerer = std::function<void(std::span<const glm::vec2> points, std::span<double> heights)>;

  /// The gradient is taken over this distance.
  static constexpr double step_m = 0.125;

  [[nodiscard]] GroundPoint at(const Vec2& point) const override;
  void heights_at(std::span<const double> xs, std::span<const double> zs, std::span<double> heights) const override;
  [[nodiscard]] Rect bounds() const override { return Rect::everywhere(); }
  [[nodiscard]] std::uint64_t misses() const override { return misses_; }

  /// Has the oldest questions answered, at most `limit`, and returns how many. One thread at a time.
  std::size_t answer(std::size_t limit, const Answerer& answerer);
  /// Has the points in `region` asked again when they are next needed.
  void forget(const Rect& region);
  /// Frees the answers, if no question is open.
  void trim();

 private:
  enum class Status : std::uint8_t { unasked, asked, known };
  struct Sample {
    glm::vec2 point{0};
    double height = not_a_number;
    Status status = Status::unasked;
  };

  /// The lock must be held.
  [[nodiscard]] double height_at(const glm::vec2& point) const;
  void apply_forgetting() const;

  mutable std::mutex mutex_;
  mutable std::unordered_map<std::uint64_t, Sample> samples_;
  mutable std::deque<Sample*> questions_;
  /// Applied by whichever thread reads next, so that `forget` costs its caller nothing.
  mutable std::vector<Rect> forgotten_;
  mutable std::atomic<std::uint64_t> misses_ = 0;
  bool is_answering_ = false;
};

}  // namespace underfoot
