#include "game_ground.hpp"

#include <algorithm>

#include "host.hpp"

namespace underfoot::godot {
namespace {

constexpr std::size_t points_in_a_call = 1024;
/// With many viewers on the move some cell is always waiting. This is about 60 MB, and what ten crowded cells need.
constexpr std::size_t most_answers = 1'000'000;

}  // namespace

std::shared_ptr<const Surface> GameGround::add(const Value& callable) {
  std::erase_if(sources_, [](const Source& source) { return source.surface.expired(); });
  if (callable.is_null()) return nullptr;
  auto surface = std::make_shared<CallbackSurface>();
  sources_.push_back({surface, callable});
  return surface;
}

void GameGround::for_each(const std::function<void(CallbackSurface&, const Value&)>& visit) {
  // A callable may add a source.
  for (const Source& source : std::vector(sources_)) {
    if (const std::shared_ptr<CallbackSurface> surface = source.surface.lock()) visit(*surface, source.callable);
  }
}

std::size_t GameGround::answer(std::size_t limit) {
  std::size_t count = 0;
  for_each([&](CallbackSurface& surface, const Value& callable) {
    count += surface.answer(limit, [&](std::span<const glm::vec2> points, std::span<double> heights) {
      is_answering_ = true;
      const std::unique_ptr<bool, void (*)(bool*)> until_it_returns(&is_answering_, [](bool* flag) { *flag = false; });
      const Value answers = callable.call("call", {points});
      std::ranges::copy(answers.as_floats().first(std::min(heights.size(), answers.as_floats().size())),
                        heights.begin());
    });
  });
  answers_ += count;
  return count;
}

bool GameGround::answer_for(std::chrono::microseconds budget) {
  const auto end = std::chrono::steady_clock::now() + budget;
  while (!is_answering_ && answer(points_in_a_call) > 0) {
    if (std::chrono::steady_clock::now() >= end) return false;
  }
  return true;
}

void GameGround::with_answers(const std::function<void()>& query, const std::function<void()>& change) {
  if (is_answering_)
    throw Error("", "the scatter was queried from its own callable", "keep the callable to the ground");
  tidy(false);
  const auto make_urgent = [&](std::thread::id thread) {
    for_each([&](CallbackSurface& surface, const Value& /*callable*/) { surface.set_urgent_thread(thread); });
  };
  make_urgent(std::this_thread::get_id());
  try {
    for (query(); answer(4 * points_in_a_call) > 0; query()) {
      while (answer(4 * points_in_a_call) > 0) continue;
    }
    change();
  } catch (...) {
    make_urgent({});
    throw;
  }
  make_urgent({});
}

void GameGround::tidy(bool is_idle) {
  if (is_answering_ || (!is_idle && answers_ < most_answers)) return;
  for_each([&](CallbackSurface& surface, const Value& /*callable*/) {
    std::shared_ptr<const void> freed = surface.trim();
    if (freed) answers_ = 0;
    scheduler().discard(std::move(freed));
  });
}

void GameGround::forget(const Rect& region) {
  for_each([&](CallbackSurface& surface, const Value& /*callable*/) { surface.forget(region); });
}

}  // namespace underfoot::godot
