#include "terrain/layers/layer_stack.hpp"

#include "base/fingerprint.hpp"
#include "terrain/chunk_errors.hpp"
#include "terrain/layers/kinds.hpp"
#include "underfoot/base/parallel.hpp"

namespace underfoot {
namespace {

using Entry = LayerStack::Entry;
using Kind = Layer::Kind;

/// Flat ground reaches at least this far past its layers, out to a whole number of steps.
constexpr double flat_margin_m = 5000;
constexpr double flat_step_m = 4096;
constexpr double flat_limit_m = 65'536;

Rect flat_bounds_for(const LayerStack::Input& input) {
  Rect used;
  for (const std::span<const Layer> layers : {input.layers, input.added}) {
    for (const Layer& layer : layers) {
      if (!layer.enabled) continue;
      for (const LayerPoint& point : layer.points) used.include(point.at);
      if (layer.kind == Kind::stamp) used.include(Rect::around(layer.at, glm::length(layer.size_m) / 2));
      if (layer.strokes && layer.only.empty()) used.include(lay_strokes(layer)->bounds);
    }
  }
  // Near the origin the ground then stays as it is while layers come and go.
  const Rect home = Rect::around({0, 0}, 3000);
  if (used.min.x > used.max.x || home.grown(20'000).touches(used)) used.include(home);
  const Rect wanted = used.grown(flat_margin_m);
  const Rect bounds{glm::floor(wanted.min / flat_step_m) * flat_step_m,
                    glm::ceil(wanted.max / flat_step_m) * flat_step_m};
  require_at_most("ground.layers", std::max(bounds.size().x, bounds.size().y), flat_limit_m,
                  "metres across flat ground with its layers", "keep them within 45 km of each other");
  return bounds;
}

Ground level_ground(const Rect& bounds) {
  const glm::ivec2 samples = glm::ivec2(bounds.size()) + 1;
  const auto tile = std::make_shared<const Grid<float>>(Heightfield::tile_squares + 1, Heightfield::tile_squares + 1);
  const auto source = [=](const Heightfield::TileId& id) {
    const glm::ivec2 size = Heightfield::tile_size(samples, id);
    return size == glm::ivec2(tile->columns) ? tile : std::make_shared<const Grid<float>>(size.x, size.y);
  };
  const auto errors = std::make_shared<ChunkErrors>(samples);
  for (Grid<ChunkErrors::Chunk>& lod : errors->lods) std::ranges::fill(lod.values, ChunkErrors::Chunk{0, 0, 0});
  return Ground(Heightfield(samples, bounds, source), nullptr, errors);
}

bool any_touch(std::span<const Rect> few, std::span<const Rect> many) {
  Rect all;
  for (const Rect& own : few) all.include(own);
  return std::ranges::any_of(many, [&](const Rect& other) {
    return all.touches(other) && std::ranges::any_of(few, [&](const Rect& own) { return own.touches(other); });
  });
}

std::vector<Rect> changes_between(const Entry& before, const Entry& after) {
  const bool covers_alike = before.layer->biome == after.layer->biome && clears(*before.layer) == clears(*after.layer);
  return covers_alike ? after.laid->changes_from(*before.laid) : after.laid->regions_with(*before.laid);
}

/// For the kinds that depend on the ground beneath them.
Laid lay_on(Underlay& ground, const Layer& layer) {
  if (layer.kind == Kind::road) return lay_road(layer, ground);
  if (layer.kind == Kind::trail) return lay_trail(layer, ground);
  return layer.kind == Kind::river ? lay_river(layer, ground) : lay_area(layer, ground);
}

/// What lays all those layers over a patch of `field`.
std::function<bool(HeightPatch&)> shaper_of(const Heightfield& field,
                                            std::vector<std::shared_ptr<const LaidLayer>> layers) {
  return [field, layers = std::move(layers)](HeightPatch& patch) {
    const Rect bounds = bounds_of(field, patch);
    bool is_changed = false;
    for (const auto& layer : layers) {
      if (!layer->touches(bounds)) continue;
      layer->shape(field, patch);
      is_changed = true;
    }
    return is_changed;
  };
}

}  // namespace

/// Goes up the new list and the earlier one together, and notes where the ground so far differs.
class LayerStack::Builder {
 public:
  Builder(const Input& input, LayerStack& stack, std::span<const Entry> earlier)
      : input_(input), stack_(stack), earlier_(earlier) {}

  void run() {
    static const auto no_layer = std::make_shared<const Layer>();
    for (std::size_t index = 0; index < input_.pads.size(); ++index)
      wanted_.push_back({no_layer.get(), input_.pads[index], indexed("ground.pads", index)});
    for (std::size_t index = 0; index < input_.layers.size(); ++index)
      wanted_.push_back({&input_.layers[index], {}, indexed("ground.layers", index)});
    for (const Layer& layer : input_.added) wanted_.push_back({&layer, {}, "layer"});
    for (std::size_t index = 0; index < wanted_.size(); ++index) add(wanted_[index], take_match(index));
    skip_to(earlier_.size());
  }

  /// Where the heights or the water may differ, and where only what covers them may.
  std::vector<Rect> reshaped;
  std::vector<Rect> recovered;
  std::vector<std::shared_ptr<const LaidLayer>> laid;
  /// A river or a lake has itself been changed.
  bool has_new_water = false;

 private:
  struct Wanted {
    const Layer* layer;
    std::optional<Pad> pad;
    std::string place;

    [[nodiscard]] bool is(const Entry& entry) const { return pad == entry.pad && *layer == *entry.layer; }
  };

  void note(const Entry& entry, const std::vector<Rect>& regions) {
    std::vector<Rect>& list = !entry.pad && entry.layer->kind == Kind::paint ? recovered : reshaped;
    list.insert(list.end(), regions.begin(), regions.end());
  }

  void skip_to(std::size_t end) {
    for (; next_ < end; ++next_) {
      if (earlier_[next_].laid) note(earlier_[next_], earlier_[next_].laid->regions);
    }
  }

  /// The earlier entry that it is, or is a new version of. Null if there is none.
  const Entry* take_match(std::size_t index) {
    if (next_ == earlier_.size()) return nullptr;
    const Wanted& own = wanted_[index];
    if (own.is(earlier_[next_])) return &earlier_[next_++];
    if (index + 1 < wanted_.size() && wanted_[index + 1].is(earlier_[next_])) return nullptr;
    const std::span<const Entry> rest = earlier_.subspan(next_);
    if (const auto same = std::ranges::find_if(rest, [&](const Entry& entry) { return own.is(entry); });
        same != rest.end()) {
      skip_to(next_ + (same - rest.begin()));
      return &earlier_[next_++];
    }
    const Entry& next = earlier_[next_];
    return own.pad.has_value() == next.pad.has_value() && own.layer->kind == next.layer->kind ? &earlier_[next_++]
                                                                                              : nullptr;
  }

  void add(const Wanted& wanted, const Entry* before) {
    const bool is_same = before != nullptr && wanted.is(*before);
    Entry& entry = stack_.entries_.emplace_back(
        is_same ? *before : Entry{std::make_shared<const Layer>(*wanted.layer), wanted.pad});
    entry.place = wanted.place;
    const LaidLayer* earlier = before != nullptr ? before->laid.get() : nullptr;
    if (!is_same && wanted.layer->enabled)
      wanted.pad ? validate(*wanted.pad, wanted.place) : validate(*wanted.layer, wanted.place);
    const bool is_stale = !is_same || entry.is_held || (earlier != nullptr && any_touch(reshaped, earlier->fitted_to));
    if (is_stale && is_same && input_.is_sketch) {
      entry.is_held = true;
    } else if (is_stale && wanted.layer->enabled) {
      entry.is_held = false;
      entry.laid = fit(wanted);
      note(entry, earlier != nullptr ? changes_between(*before, entry) : entry.laid->regions);
    } else if (is_stale && earlier != nullptr) {
      note(entry, earlier->regions);
    }
    if (entry.laid) laid.push_back(entry.laid);
    has_new_water = has_new_water || (!is_same && entry.laid && entry.laid->has_water);
  }

  [[nodiscard]] Laid fit(const Wanted& wanted) const {
    throw_if_job_cancelled();
    const Layer& layer = *wanted.layer;
    if (wanted.pad) return lay_pad(*wanted.pad);
    if (layer.kind == Kind::stamp) return lay_stamp(layer);
    if (layer.kind == Kind::sculpt || layer.kind == Kind::paint) return lay_strokes(layer);
    Underlay ground(stack_.base_, laid);
    try {
      const Laid made = lay_on(ground, layer);
      made->fitted_to = ground.take_regions_read();
      // A road also heeds the roads that come near it.
      if (is_way(layer)) made->fitted_to.insert(made->fitted_to.end(), made->regions.begin(), made->regions.end());
      return made;
    } catch (const MissingTile&) {
      throw;
    } catch (const Error& error) {
      const Fault& fault = error.fault();
      throw Error(wanted.place + (fault.place.empty() ? "" : "." + fault.place), fault.problem, fault.remedy);
    }
  }

  const Input& input_;
  LayerStack& stack_;
  std::span<const Entry> earlier_;
  std::size_t next_ = 0;
  std::vector<Wanted> wanted_;
};

LayerStack::Result LayerStack::lay(const Input& input, const Ground& earlier) {
  const LayerStack* before = earlier.layers().get();
  const bool is_flat = input.ground.is_endless();
  const auto counts = [&](const Layer& layer) { return layer.enabled || !is_flat; };
  if (input.pads.empty() && std::ranges::none_of(input.layers, counts) && std::ranges::none_of(input.added, counts)) {
    if (is_flat && before != nullptr) return {input.ground, {Rect::everywhere()}};
    const bool is_same = earlier.unshaped() == input.ground;
    if (!is_same || before == nullptr) return {input.ground, std::vector<Rect>(is_same ? 0 : 1, Rect::everywhere())};
  }
  if (!input.pads.empty() && !input.ground.heightfield())
    throw Error("ground.pads", "only generated ground and heightmaps take pads", "remove the key");
  if (input.ground.model()) throw Error("ground.layers", "a mesh takes no layers", "remove them, or use a heightmap");
  require_at_most("ground.pads", static_cast<double>(input.pads.size()), pad_limit, "pads");
  require_at_most("ground.layers", static_cast<double>(input.layers.size()), layer_limit, "layers");
  require_at_most("layer", static_cast<double>(input.added.size()), layer_limit, "layers added in play", "remove some");

  const Rect flat_bounds = is_flat ? flat_bounds_for(input) : Rect();
  const bool has_same_base =
      is_flat ? before != nullptr && before->is_on_flat_ && earlier.surface()->bounds() == flat_bounds
              : earlier.unshaped() == input.ground;
  Ground base = has_same_base ? earlier.unshaped() : input.ground;
  if (is_flat && !has_same_base) base = level_ground(flat_bounds);
  if (!has_same_base) before = nullptr;
  const std::shared_ptr<LayerStack> stack(new LayerStack(base, is_flat));
  Builder builder(input, *stack, before != nullptr ? before->entries_ : std::span<const Entry>());
  builder.run();

  const Heightfield& field = *base.heightfield();
  Heightfield heights = field.changed(shaper_of(field, builder.laid),
                                      before != nullptr ? *earlier.heightfield() : field, builder.reshaped);
  if (before != nullptr) stack->water_ = before->water_;
  std::vector<Rect> touched;
  stack->water_.note(builder.reshaped);
  if (!input.is_sketch || builder.has_new_water)
    touched = stack->water_.update(base, builder.laid, heights, input.is_sketch);
  touched.insert(touched.end(), builder.reshaped.begin(), builder.reshaped.end());
  touched.insert(touched.end(), builder.recovered.begin(), builder.recovered.end());
  // A sample is a corner of the squares round it.
  for (Rect& region : touched) region = region.grown(spacing_of(field)).clipped(Rect::everywhere());
  if (!has_same_base) touched = {Rect::everywhere()};
  if (stack->entries_.empty()) return {base, touched};
  stack->index_covers();
  return {Ground(std::move(heights), stack->water_.water(), stack), touched};
}

void LayerStack::index_covers() {
  std::vector<Rect> regions;
  for (std::uint32_t index = 0; index < entries_.size(); ++index) {
    const Entry& entry = entries_[index];
    if (!entry.laid) continue;
    const Layer& layer = *entry.layer;
    if (layer.biome.empty() && !clears(layer) && !is_way(layer) && layer.kind != Kind::paint) continue;
    regions.push_back(entry.laid->bounds);
    cover_entries_.push_back(index);
  }
  covers_ = RectTree(regions);
}

std::vector<const Entry*> LayerStack::covering(const Rect& region) const {
  std::vector<const Entry*> found;
  covers_.for_each_touching(region, [&](std::size_t item) { found.push_back(&entries_[cover_entries_[item]]); });
  std::ranges::sort(found);
  return found;
}

std::size_t LayerStack::index_of(const std::string& name) const {
  for (std::size_t index = entries_.size(); index-- > 0;) {
    if (!entries_[index].pad && entries_[index].layer->name == name) return index;
  }
  throw Error("name", "there is no layer \"" + name + "\"", "check the name");
}

std::vector<std::shared_ptr<const LaidLayer>> LayerStack::laid_before(std::size_t end) const {
  std::vector<std::shared_ptr<const LaidLayer>> laid;
  for (const Entry& entry : std::span(entries_).first(end)) {
    if (entry.laid) laid.push_back(entry.laid);
  }
  return laid;
}

std::vector<Rect> LayerStack::regions() const {
  std::vector<Rect> all;
  for (const Entry& entry : entries_) {
    if (entry.laid && entry.layer->kind != Kind::paint)
      all.insert(all.end(), entry.laid->regions.begin(), entry.laid->regions.end());
  }
  return all;
}

std::uint64_t LayerStack::fingerprint() const {
  if (std::ranges::all_of(entries_, [](const Entry& entry) { return entry.pad.has_value(); })) return 0;
  Fingerprint print;
  print.add(std::to_string(is_on_flat_ ? 0 : base_.surface()->fingerprint()));
  for (const Entry& entry : entries_) {
    if (const std::optional<Pad>& pad = entry.pad)
      print.add(pad->at.x, pad->at.y, pad->size_m.x, pad->size_m.y, pad->height_m, pad->blend_m);
    // Taking it apart means that a new member cannot be forgotten.
    const auto& [kind, name, enabled, blend_m, biome, keeps_off, points, level_m, width_m, slope_max_deg, depth_m, at,
                 yaw_deg, size_m, height_m, mode, shape, only, file, picture, strokes] = *entry.layer;
    if (!enabled) continue;
    print.add(static_cast<int>(kind), blend_m.value_or(-1), lower_case(biome), clears(*entry.layer),
              level_m.value_or(not_a_number), width_m, slope_max_deg, depth_m, at.x, at.y, yaw_deg, size_m.x, size_m.y,
              height_m, static_cast<int>(mode), static_cast<int>(shape),
              std::to_string(picture ? picture->fingerprint() : 0),
              std::to_string(strokes ? strokes->fingerprint() : 0));
    for (const LayerPoint& point : points) print.add(point.at.x, point.at.y, point.height_m.value_or(not_a_number));
    for (const std::string& target : only) print.add(lower_case(target));
  }
  return print.value();
}

}  // namespace underfoot
