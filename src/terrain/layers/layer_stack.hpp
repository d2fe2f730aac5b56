#pragma once

#include "geometry/rect_tree.hpp"
#include "terrain/layers/shaped_water.hpp"

namespace underfoot {

/// A ground's pads and layers, each fitted to those before it.
class LayerStack {
 public:
  struct Input {
    /// It has no layers.
    Ground ground;
    std::span<const Pad> pads{};
    std::span<const Layer> layers{};
    /// Those that play has added, which lie over the rest.
    std::span<const Layer> added{};
    /// Layers that have not changed stay as they were laid, and water waits unless a river or a lake has changed. That
    /// is quick enough to follow a brush.
    bool is_sketch = false;
  };

  struct Result {
    Ground ground;
    /// Holds every point where the ground, its water or what covers it differs from the earlier one.
    std::vector<Rect> touched;
  };

  /// Uses again what it can of `earlier`, and gives the same ground to the bit whatever that is. Throws an Error, at
  /// the world file's key, for a layer that cannot be laid.
  static Result lay(const Input& input, const Ground& earlier);

  struct Entry {
    /// A pad has an empty one.
    std::shared_ptr<const Layer> layer;
    std::optional<Pad> pad;
    /// Its key in the world file.
    std::string place;
    /// Null while it is not enabled.
    std::shared_ptr<const LaidLayer> laid;
    /// A sketch has changed the ground beneath it, and it has yet to be fitted to that.
    bool is_held = false;
  };

  /// The ground beneath them all. For flat ground, that is a level heightfield round them.
  [[nodiscard]] const Ground& base() const { return base_; }
  [[nodiscard]] bool is_on_flat() const { return is_on_flat_; }
  [[nodiscard]] const std::vector<Entry>& entries() const { return entries_; }
  /// Of the last entry of that name. Throws an Error if there is none.
  [[nodiscard]] std::size_t index_of(const std::string& name) const;
  /// Of the entries before `end` that are enabled.
  [[nodiscard]] std::vector<std::shared_ptr<const LaidLayer>> laid_before(std::size_t end) const;
  /// They hold every height that differs from the base's.
  [[nodiscard]] std::vector<Rect> regions() const;
  /// Of the layers alone. 0 if there are only pads.
  [[nodiscard]] std::uint64_t fingerprint() const;

  /// Those that give a biome, keep pieces off or are painted, and reach `region`. The lowest is the first.
  [[nodiscard]] std::vector<const Entry*> covering(const Rect& region) const;

 private:
  class Builder;

  LayerStack(Ground base, bool is_on_flat) : base_(std::move(base)), is_on_flat_(is_on_flat), water_(base_) {}

  void index_covers();

  Ground base_;
  bool is_on_flat_;
  std::vector<Entry> entries_;
  ShapedWater water_;
  /// Each item of the tree is that one of the entries.
  RectTree covers_;
  std::vector<std::uint32_t> cover_entries_;
};

inline bool is_way(const Layer& layer) { return layer.kind == Layer::Kind::road || layer.kind == Layer::Kind::trail; }

/// Whether the rule's pieces keep off it.
inline bool clears(const Layer& layer) { return layer.clears.value_or(is_way(layer)); }

}  // namespace underfoot
