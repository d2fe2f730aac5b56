#include "underfoot/terrain/ground.hpp"

#include <fmt/core.h>

#include <array>
#include <span>

#include "base/hash.hpp"
#include "geometry/triangle_surface.hpp"
#include "terrain/chunk_mesh.hpp"
#include "terrain/layers/layer_stack.hpp"
#include "terrain/water_mesh.hpp"
#include "underfoot/geometry/heightfield.hpp"

namespace underfoot {
namespace {

constexpr std::size_t model_squares = 128;

/// The first and last sample along `axis` of the squares that touch `region`.
std::array<int, 2> sample_span(const Heightfield& field, const Rect& region, int axis) {
  const Rect bounds = field.bounds();
  const double last = (axis == 0 ? field.samples().x : field.samples().y) - 1;
  const auto position = [&](double at) {
    return std::clamp((at - bounds.min[axis]) / bounds.size()[axis] * last, 0.0, last);
  };
  return {static_cast<int>(position(region.min[axis])), static_cast<int>(std::ceil(position(region.max[axis])))};
}

std::vector<int> drawn_samples(const Heightfield& field, const Rect& region, int axis) {
  const auto [first, last] = sample_span(field, region, axis);
  const int stride = (last - first - 1) / (drawn_samples_limit - 1) + 1;
  std::vector<int> samples;
  for (int sample = first; sample < last; sample += stride) samples.push_back(sample);
  samples.push_back(last);
  return samples;
}

std::vector<Model> draw_chunks(const GroundLooks& looks, const Rect& region, const Vec2& origin) {
  const std::vector<int> columns = drawn_samples(*looks.field, region, 0);
  const std::vector<int> rows = drawn_samples(*looks.field, region, 1);
  const auto chunk_of = [](std::span<const int> samples, std::size_t first) {
    return samples.subspan(first, std::min(model_squares + 1, samples.size() - first));
  };
  std::vector<Model> chunks;
  for (std::size_t row = 0; row + 1 < rows.size(); row += model_squares) {
    for (std::size_t column = 0; column + 1 < columns.size(); column += model_squares) {
      Mesh mesh = grid_mesh(looks, chunk_of(columns, column), chunk_of(rows, row), origin);
      if (mesh.indices.empty()) continue;
      chunks.push_back({fmt::format("ground_{}_{}", column / model_squares, row / model_squares), {{std::move(mesh)}}});
    }
  }
  return chunks;
}

class WateredSurface final : public Surface {
 public:
  WateredSurface(std::shared_ptr<const Heightfield> ground, std::shared_ptr<const Water> water)
      : ground_(std::move(ground)), water_(std::move(water)) {}

  [[nodiscard]] GroundPoint at(const Vec2& point) const override {
    GroundPoint ground = ground_->at(point);
    if (!ground.exists()) return ground;
    add_water_to(ground, water_->levels.at(point).height, [&] { return water_->distances.at(point).height; });
    return ground;
  }
  void heights_at(std::span<const double> xs, std::span<const double> zs, std::span<double> heights) const override {
    ground_->heights_at(xs, zs, heights);
  }
  [[nodiscard]] Rect bounds() const override { return ground_->bounds(); }
  [[nodiscard]] std::uint64_t fingerprint() const override {
    return hash(ground_->fingerprint(), water_->levels.fingerprint());
  }

 private:
  std::shared_ptr<const Heightfield> ground_;
  std::shared_ptr<const Water> water_;
};

}  // namespace

Ground::Ground() : surface_(std::make_shared<FlatSurface>()) {}

Ground::Ground(Heightfield heightfield, std::shared_ptr<const Water> water, std::shared_ptr<const ChunkErrors> errors)
    : heightfield_(std::make_shared<Heightfield>(std::move(heightfield))),
      water_(std::move(water)),
      errors_(std::move(errors)) {
  surface_ = heightfield_;
  if (water_) surface_ = std::make_shared<WateredSurface>(heightfield_, water_);
  solid_ = {heightfield_};
}

Ground::Ground(Heightfield heightfield, std::shared_ptr<const Water> water, std::shared_ptr<const LayerStack> layers)
    : Ground(std::move(heightfield), std::move(water)) {
  layers_ = std::move(layers);
}

bool Ground::is_flat() const { return is_endless() || (layers_ && layers_->is_on_flat()); }

Rect Ground::extent() const {
  if (!is_flat()) return surface_->bounds();
  Rect reached;
  for (const Rect& region : layers_ ? layers_->regions() : std::vector<Rect>()) reached.include(region);
  return reached;
}

const Ground& Ground::unshaped() const { return layers_ ? layers_->base() : *this; }

Ground Ground::watered(const WaterSettings& settings, Progress& progress) const {
  WateredGround made = add_water(*heightfield_, settings, progress);
  return Ground(std::move(made.ground), std::make_shared<const Water>(std::move(made.water)));
}

Ground::Ground(Model model) : model_(std::make_shared<Model>(std::move(model))) {
  const auto triangles = std::make_shared<const TriangleSurface>(shape_of(*model_));
  surface_ = triangles;
  solid_ = {triangles};
}

bool Ground::is_drawn_exactly(const Rect& region) const {
  return !heightfield_ || std::ranges::all_of(std::array{0, 1}, [&](int axis) {
    const auto [first, last] = sample_span(*heightfield_, region, axis);
    return last - first < drawn_samples_limit;
  });
}

std::vector<Model> Ground::draw(const Biomes& biomes, const Rect& region, const Vec2& origin) const {
  if (heightfield_) return draw_chunks({heightfield_.get(), water_.get(), &biomes}, region, origin);
  if (model_) {
    Model moved = *model_;
    for (Part& part : moved.parts) part.mesh = transformed(std::move(part.mesh), {.origin = {-origin.x, 0, -origin.y}});
    return {std::move(moved)};
  }
  // Flat ground needs vertices only to show where its biomes change.
  const int samples = biomes.all().size() > 1 ? flat_samples : 2;
  const Heightfield flat(Grid<float>(samples, samples), region);
  return draw_chunks({&flat, nullptr, &biomes}, region, origin);
}

std::vector<Model> Ground::draw_water(const Rect& region, const Vec2& origin) const {
  if (!water_) return {};
  constexpr int side = 256;
  const auto [left, right] = sample_span(*heightfield_, region, 0);
  const auto [top, bottom] = sample_span(*heightfield_, region, 1);
  std::vector<Model> chunks;
  for (int row = top; row < bottom; row += side) {
    for (int column = left; column < right; column += side) {
      const glm::ivec2 last(std::min(column + side, right), std::min(row + side, bottom));
      Mesh mesh = water_mesh(*this, {column, row}, last, 0, origin);
      if (mesh.indices.empty()) continue;
      chunks.push_back({fmt::format("water_{}_{}", column / side, row / side), {{std::move(mesh)}}});
    }
  }
  return chunks;
}

}  // namespace underfoot
