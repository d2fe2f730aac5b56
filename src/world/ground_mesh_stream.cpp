// The ground's meshes. The chunks of one choice fit together, so they are all shown at once.
#include <algorithm>
#include <map>
#include <utility>

#include "terrain/detail.hpp"
#include "terrain/ground_blend.hpp"
#include "terrain/layers/layer_stack.hpp"
#include "underfoot/base/parallel.hpp"
#include "world/stream.hpp"

namespace underfoot {
namespace {

/// Flat ground is drawn this far round all that stands on it, out to a whole number of steps.
constexpr double flat_margin_m = 1792;
constexpr double flat_step_m = 1024;

/// Whether the water that `chunk` draws can depend on the ground in `region`.
bool may_be_wet(const Ground& ground, const Rect& region, const GroundChunk& chunk) {
  if (!ground.water()) return false;
  const Heightfield& levels = ground.water()->levels;
  const CellBlock samples = levels.samples_round(region.clipped(bounds_of(chunk, levels))).grown(4 * chunk.stride());
  const glm::ivec2 low(samples.first.column, samples.first.row);
  const HeightPatch patch = levels.read(low, low + glm::ivec2(samples.columns, samples.rows), chunk.lod());
  return !std::ranges::all_of(patch.heights_m.values, [](float level) { return std::isnan(level); });
}

class GroundMeshStream final : public Stream {
 public:
  using Stream::Stream;

  void follow(const StreamInput& input, const Touched& touched, StreamOutput& output) override {
    const bool is_new = !input_.world || input.world->ground.unshaped() != ground().unshaped();
    const std::shared_ptr<const World> earlier = std::exchange(input_, input).world;
    if (!ground().heightfield()) {
      draw_whole(is_new || touched.biomes, output);
      return;
    }
    if (is_new) errors_.reset();
    std::vector<Rect> regions = touched.ground;
    regions.insert(regions.end(), touched.sketched.begin(), touched.sketched.end());
    measure(regions);
    const bool is_all_stale = is_new || touched.biomes;
    const auto is_stale = [&](const GroundChunk& chunk) {
      const Rect bounds = bounds_of(chunk, *ground().heightfield());
      return is_all_stale || std::ranges::any_of(regions, [&](const Rect& rect) {
               return rect.touches(bounds) && (!chunk.is_water || may_be_wet(ground(), rect, chunk) ||
                                               may_be_wet(earlier->ground, rect, chunk));
             });
    };
    if (is_all_stale || !regions.empty()) {
      drop_chunks(is_stale);
      if (is_new) replace_whole({}, false, output);
      draw_sea(output);
      to_draw_.clear();
      is_chosen_ = false;
    }
    // A choice is drawn to its end before the next is made, or a quick viewer would never see one.
    has_moved_ = true;
    finish(output);
  }

  void advance(std::size_t count, StreamOutput& output) override {
    std::vector<GroundMesh> meshes(std::min(count, to_draw_.size()));
    const std::span chunks = std::span(to_draw_).last(meshes.size());
    const WorldRule& rule = input_.world->description().rule;
    const Biomes biomes(rule.biomes, rule.seed, ground().layers());
    parallel_for(meshes.size(), 0, [&](std::size_t index) { meshes[index] = mesh_of(chunks[index].second, biomes); });
    for (std::size_t index = meshes.size(); index-- > 0;)
      chunks_[chunks[index].second] = send(std::move(meshes[index]), output);
    to_draw_.resize(to_draw_.size() - meshes.size());
    finish(output);
  }

  [[nodiscard]] Backlog backlog() const override {
    return {to_draw_.size(), to_draw_.empty() ? infinity : unawaited_m + to_draw_.back().first};
  }

 private:
  [[nodiscard]] const Ground& ground() const { return input_.world->ground; }

  [[nodiscard]] GroundMesh mesh_of(const GroundChunk& chunk, const Biomes& biomes) const {
    const Heightfield& field = *ground().heightfield();
    const Vec2 origin = origin_of(chunk, field);
    GroundMesh made{0, chunk.is_water, {origin.x, 0, origin.y}, draw_chunk(chunk, ground(), biomes)};
    if (chunk.is_water) return made;
    const double blur_m = biome_blur_samples * chunk.color_stride() / field.samples_per_m().x;
    made.blends = blend_biomes(made.mesh, origin, {&field, ground().water().get(), &biomes}, chunk.lod(), blur_m);
    return made;
  }

  void measure(std::span<const Rect> touched) {
    const bool is_everywhere = std::ranges::count(touched, Rect::everywhere()) > 0;
    // If reading the ground throws, it is all measured the next time.
    std::optional<ChunkErrors> errors = std::exchange(errors_, std::nullopt);
    if (errors && !is_everywhere) {
      errors->measure_again(*ground().heightfield(), touched);
    } else if (ground().unshaped().errors()) {
      errors = *ground().unshaped().errors();
      if (ground().layers()) errors->measure_again(*ground().heightfield(), ground().layers()->regions());
    } else {
      Progress unwatched;
      errors.emplace(*ground().heightfield(), 0, unwatched);
    }
    errors_ = std::move(errors);
  }

  /// Returns its id, or 0 if it has no triangles. The first choice is shown as it comes.
  std::uint64_t send(GroundMesh made, StreamOutput& output) {
    ++output.tiles_made;
    if (made.mesh.indices.empty()) return 0;
    const std::uint64_t id = made.id = new_id();
    made.is_shown = !has_been_whole_;
    output.changes.emplace_back(std::move(made));
    if (has_been_whole_) swap_.shown.push_back(id);
    return id;
  }

  void retire(std::uint64_t id) {
    if (id != 0) swap_.hidden.push_back(id);
    std::erase(swap_.shown, id);
  }

  template <typename IsUnwanted>
  void drop_chunks(const IsUnwanted& is_unwanted) {
    std::erase_if(chunks_, [&](const auto& entry) {
      if (!is_unwanted(entry.first)) return false;
      retire(entry.second);
      return true;
    });
  }

  void draw_sea(StreamOutput& output) {
    Mesh sea = draw_open_sea(ground());
    if (sea.positions == sea_corners_ && whole_ids_.empty() == sea.positions.empty()) return;
    sea_corners_ = sea.positions;
    std::vector<Model> models;
    if (!sea.indices.empty()) models.push_back({"sea", {{std::move(sea)}}});
    region_ = ground().surface()->bounds();
    replace_whole(std::move(models), true, output);
  }

  /// Flat ground has no chunks to choose among. A mesh is drawn by the engine, with its own materials.
  void draw_whole(bool is_stale, StreamOutput& output) {
    const Rect wanted = default_region(*input_.world).grown(flat_margin_m);
    const Rect region{glm::floor(wanted.min / flat_step_m) * flat_step_m,
                      glm::ceil(wanted.max / flat_step_m) * flat_step_m};
    if (!is_stale && region == region_) return;
    region_ = region;
    to_draw_.clear();
    drop_chunks([](const GroundChunk& /*chunk*/) { return true; });
    const WorldRule& rule = input_.world->description().rule;
    replace_whole(ground().is_endless() ? ground().draw(Biomes(rule.biomes, rule.seed), region, region.min)
                                        : std::vector<Model>(),
                  false, output);
    show(output);
  }

  void replace_whole(std::vector<Model> models, bool is_water, StreamOutput& output) {
    for (const std::uint64_t id : std::exchange(whole_ids_, {})) retire(id);
    const WorldRule& rule = input_.world->description().rule;
    const Biomes biomes(is_water ? std::vector<Biome>() : rule.biomes, rule.seed);
    for (Model& model : models) {
      GroundMesh made{0, is_water, {region_.min.x, 0, region_.min.y}, std::move(model.parts.front().mesh)};
      const double blur_m = biome_blur_samples * region_.size().x / (flat_samples - 1);
      if (!is_water) made.blends = blend_biomes(made.mesh, region_.min, {nullptr, nullptr, &biomes}, 0, blur_m);
      whole_ids_.push_back(send(std::move(made), output));
    }
  }

  void choose() {
    std::vector<Vec3> viewers;
    viewers.reserve(input_.viewers.size());
    for (const Viewer& viewer : input_.viewers) viewers.push_back(viewer.at);
    // The viewer may go a step before the next choice, and another while that is drawn.
    const DetailSettings settings{input_.settings.exact_within_m + 2 * viewer_step_m, input_.settings.error_per_m};
    const std::vector<GroundChunk> chosen = choose_chunks(ground(), errors_.value(), viewers, settings);
    drop_chunks([&](const GroundChunk& chunk) { return !std::ranges::binary_search(chosen, chunk); });
    for (const GroundChunk& chunk : chosen) {
      if (chunks_.contains(chunk)) continue;
      const Rect bounds = bounds_of(chunk, *ground().heightfield());
      double distance_m = world_limit_m;
      for (const Vec3& viewer : viewers) distance_m = std::min(distance_m, bounds.distance_to(flatten(viewer)));
      to_draw_.emplace_back(distance_m, chunk);
    }
    std::ranges::sort(to_draw_, std::greater());
    is_chosen_ = true;
  }

  void show(StreamOutput& output) {
    has_been_whole_ = true;
    if (swap_.shown.empty() && swap_.hidden.empty()) return;
    output.changes.emplace_back(swap_);
    for (const std::uint64_t id : std::exchange(swap_, {}).hidden) output.changes.emplace_back(Removal{id});
  }

  void finish(StreamOutput& output) {
    if (!to_draw_.empty()) return;
    if (is_chosen_) show(output);
    is_chosen_ = false;
    if (!std::exchange(has_moved_, false)) return;
    choose();
    finish(output);
  }

  StreamInput input_;
  std::optional<ChunkErrors> errors_;
  /// Those that are current, with their ids.
  std::map<GroundChunk, std::uint64_t> chunks_;
  /// With their distances. The nearest is the last.
  std::vector<std::pair<double, GroundChunk>> to_draw_;
  /// What is in no chunk: flat ground, or the open sea. `region_` is where it was drawn.
  std::vector<std::uint64_t> whole_ids_;
  Rect region_;
  std::vector<glm::vec3> sea_corners_;
  GroundSwap swap_;
  /// `chunks_` and `to_draw_` together are one whole choice, which has yet to be shown.
  bool is_chosen_ = false;
  bool has_moved_ = false;
  bool has_been_whole_ = false;
};

}  // namespace

std::unique_ptr<Stream> make_ground_mesh_stream(std::uint64_t first_id) {
  return std::make_unique<GroundMeshStream>(first_id);
}

}  // namespace underfoot
