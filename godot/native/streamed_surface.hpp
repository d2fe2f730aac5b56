#pragma once

#include <mutex>

#include "geometry/callback_surface.hpp"
#include "scatter/stream.hpp"
#include "value.hpp"

namespace underfoot::godot {

/// One surface's scatter, with its stream and the callables that it asks. `advance` runs on a worker, and the rest on
/// the main thread.
class StreamedSurface {
 public:
  /// Each callable, unless it is null, takes a PackedVector2Array and returns a PackedFloat32Array: of heights, which
  /// replace the input's surface, and of biome indices.
  StreamedSurface(ScatterInput input, const Value& heights, const Value& biomes);

  Scatter& scatter() { return scatter_; }
  /// What grows the same pieces on any thread. Null if callables give the ground or its biomes.
  [[nodiscard]] const std::shared_ptr<const ScatterInput>& input() const { return input_; }

  /// Runs `query` until it has had every answer that it needs, and then `change` once. The query changes nothing, and
  /// must ask about all the ground that the change does.
  void with_answers(const std::function<void()>& query, const std::function<void()>& change = [] {});
  /// Has at most `limit` of the stream's questions answered, and returns how many.
  std::size_t answer(std::size_t limit);

  /// No `advance` may be running.
  void start_stream(const StreamSettings& settings);
  StreamChanges advance(std::span<const Vec2> viewers);
  void cancel() { progress_->cancel(); }
  /// The pieces in `region` have changed.
  void refresh(const Rect& region);
  /// The ground in `region` has changed.
  void invalidate(const Rect& region);

 private:
  struct Source {
    std::shared_ptr<CallbackSurface> surface;
    Value callable;
  };

  ScatterInput with_sources(ScatterInput input, const Value& heights, const Value& biomes);

  void trim();

  std::vector<Source> sources_;
  std::shared_ptr<const ScatterInput> input_;
  Scatter scatter_;
  std::unique_ptr<Stream> stream_;
  std::unique_ptr<Progress> progress_ = std::make_unique<Progress>();
  /// Held while answers must not be freed.
  std::recursive_mutex answers_needed_;
  std::atomic<int> rounds_since_trim_ = 0;
  std::atomic<int> queries_since_trim_ = 0;
  bool is_answering_ = false;
};

}  // namespace underfoot::godot
