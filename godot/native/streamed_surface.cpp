#include "streamed_surface.hpp"

namespace underfoot::godot {

StreamedSurface::StreamedSurface(ScatterInput input, const Value& heights, const Value& biomes)
    : scatter_(with_sources(std::move(input), heights, biomes)) {}

ScatterInput StreamedSurface::with_sources(ScatterInput input, const Value& heights, const Value& biomes) {
  const auto ask = [&](const Value& callable) {
    return sources_.emplace_back(Source{std::make_shared<CallbackSurface>(), callable}).surface;
  };
  if (!heights.is_null()) input.surface = ask(heights);
  if (!biomes.is_null()) input.biomes.set_source(ask(biomes));
  if (sources_.empty()) input_ = std::make_shared<const ScatterInput>(input);
  return input;
}

std::size_t StreamedSurface::answer(std::size_t limit) {
  std::size_t count = 0;
  for (const Source& source : sources_) {
    count += source.surface->answer(limit, [&](std::span<const glm::vec2> points, std::span<double> heights) {
      is_answering_ = true;
      const std::unique_ptr<bool, void (*)(bool*)> until_it_returns(&is_answering_, [](bool* flag) { *flag = false; });
      const Value answers = source.callable.call("call", {points});
      std::ranges::copy(answers.as_floats().first(std::min(heights.size(), answers.as_floats().size())),
                        heights.begin());
    });
  }
  return count;
}

void StreamedSurface::with_answers(const std::function<void()>& query, const std::function<void()>& change) {
  if (is_answering_)
    throw Error("", "the scatter was queried from its own callable", "keep the callable to the ground");
  const std::scoped_lock lock(answers_needed_);
  const auto make_urgent = [&](std::thread::id thread) {
    for (const Source& source : sources_) source.surface->set_urgent_thread(thread);
  };
  // Answers would pile up while the stream has nothing to do.
  if (++queries_since_trim_ > 1000) trim();
  make_urgent(std::this_thread::get_id());
  try {
    for (std::uint64_t misses = scatter_.misses();; misses = scatter_.misses()) {
      query();
      if (scatter_.misses() == misses) break;
      while (answer(4096) > 0) continue;
    }
    change();
  } catch (...) {
    make_urgent({});
    throw;
  }
  make_urgent({});
}

void StreamedSurface::trim() {
  const std::unique_lock lock(answers_needed_, std::try_to_lock);
  if (!lock) return;
  for (const Source& source : sources_) source.surface->trim();
  rounds_since_trim_ = queries_since_trim_ = 0;
}

void StreamedSurface::start_stream(const StreamSettings& settings) {
  stream_ = std::make_unique<Stream>(scatter_, settings);
  progress_ = std::make_unique<Progress>();
}

StreamChanges StreamedSurface::advance(std::span<const Vec2> viewers) {
  if (!stream_) throw Error("", "no stream is started", "");
  // A cell takes only a few rounds, but with many viewers on the move some cell is always waiting.
  if (++rounds_since_trim_ > 64) trim();
  StreamChanges changes = stream_->advance(viewers, *progress_);
  if (changes.is_complete) trim();
  return changes;
}

void StreamedSurface::refresh(const Rect& region) {
  if (stream_) stream_->invalidate(region);
}

void StreamedSurface::invalidate(const Rect& region) {
  for (const Source& source : sources_) source.surface->forget(region);
  refresh(scatter_.region_changed_by_ground(region));
}

}  // namespace underfoot::godot
