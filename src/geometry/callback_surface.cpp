#include "geometry/callback_surface.hpp"

#include <bit>
#include <utility>

#include "underfoot/base/error.hpp"

namespace underfoot {

namespace {

thread_local std::uint64_t misses_of_this_thread = 0;

}  // namespace

std::uint64_t CallbackSurface::misses() const { return misses_of_this_thread; }

double CallbackSurface::height_at(const glm::vec2& point) const {
  Sample& sample = samples_[std::bit_cast<std::uint64_t>(point)];
  if (sample.status == Status::known) return sample.height;
  Questions& questions = own_questions();
  const Status asked = &questions == &urgent_ ? Status::urgent : Status::asked;
  if (sample.status < asked) {
    sample = {point, not_a_number, asked};
    questions.emplace_back(point, &sample);
  }
  ++misses_of_this_thread;
  return not_a_number;
}

void CallbackSurface::catch_up() const {
  for (; !answered_.empty(); answered_.pop_front()) {
    const auto [sample, height] = answered_.front();
    sample->height = std::abs(height) <= world_limit_m ? height : not_a_number;
    sample->status = Status::known;
  }
  if (forgotten_.empty()) return;
  for (auto& [key, sample] : samples_) {
    const Rect at = Rect::around(sample.point, 0);
    if (sample.status == Status::known &&
        std::ranges::any_of(forgotten_, [&](const Rect& region) { return region.touches(at); })) {
      sample.status = Status::unasked;
    }
  }
  forgotten_.clear();
}

GroundPoint CallbackSurface::at(const Vec2& point) const {
  const glm::vec2 here(point);
  const auto step = [](float from) {
    return std::max(from + static_cast<float>(step_m), std::nextafter(from, HUGE_VALF));
  };
  const glm::vec2 beyond(step(here.x), step(here.y));
  const std::scoped_lock lock(mutex_);
  catch_up();
  const double height = height_at(here);
  const Vec2 rise{height_at({beyond.x, here.y}) - height, height_at({here.x, beyond.y}) - height};
  if (std::isnan(rise.x + rise.y)) return {};
  return {height, rise / (Vec2(beyond) - Vec2(here))};
}

void CallbackSurface::heights_at(std::span<const double> xs, std::span<const double> zs,
                                 std::span<double> heights) const {
  const std::scoped_lock lock(mutex_);
  catch_up();
  for (std::size_t index = 0; index < heights.size(); ++index) heights[index] = height_at({xs[index], zs[index]});
}

std::size_t CallbackSurface::answer(std::size_t limit, const Answerer& answerer) {
  std::unique_lock lock(mutex_);
  if (is_answering_)
    throw Error("", "the ground was asked about while it was answering",
                "do not query the scatter from its own callables");
  auto& questions = own_questions();
  const auto count = std::min(limit, questions.size());
  if (count == 0) return 0;
  std::vector<glm::vec2> points(count);
  for (std::size_t index = 0; index < count; ++index) points[index] = questions[index].first;
  std::vector<double> heights(count, not_a_number);

  // Others go on reading meanwhile, and add questions only at the back. If the answerer throws, these are holes.
  is_answering_ = true;
  lock.unlock();
  std::exception_ptr failure;
  try {
    answerer(points, heights);
  } catch (...) {
    failure = std::current_exception();
  }
  lock.lock();
  is_answering_ = false;
  for (const double height : heights) {
    answered_.emplace_back(questions.front().second, height);
    questions.pop_front();
  }
  if (failure) std::rethrow_exception(failure);
  return count;
}

void CallbackSurface::forget(const Rect& region) {
  const std::scoped_lock lock(mutex_);
  if (!samples_.empty()) forgotten_.push_back(region);
}

std::shared_ptr<const void> CallbackSurface::trim() {
  const std::scoped_lock lock(mutex_);
  if (!ordinary_.empty() || !urgent_.empty() || samples_.empty()) return nullptr;
  answered_.clear();
  forgotten_.clear();
  return std::make_shared<decltype(samples_)>(std::exchange(samples_, {}));
}

}  // namespace underfoot
