#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "underfoot/geometry/model.hpp"
#include "underfoot/geometry/solid.hpp"
#include "underfoot/geometry/surface.hpp"
#include "underfoot/terrain/biome.hpp"

namespace underfoot {

/// A drawn heightfield has at most this many samples each way. A finer one is drawn from every second, third... sample.
inline constexpr int drawn_samples_limit = 2049;

class ChunkErrors;
class LayerStack;
class Progress;
struct Water;
struct WaterSettings;

/// A world's ground: what is scattered on, stood on and drawn. It is flat and endless as it comes.
class Ground {
 public:
  /// The plane y = 0.
  Ground();
  /// `water` must have been found on `heightfield`, and `errors` measured on it.
  explicit Ground(Heightfield heightfield, std::shared_ptr<const Water> water = nullptr,
                  std::shared_ptr<const ChunkErrors> errors = nullptr);
  /// What those layers make of their base.
  Ground(Heightfield heightfield, std::shared_ptr<const Water> water, std::shared_ptr<const LayerStack> layers);
  /// The model is drawn with its own materials.
  explicit Ground(Model model);

  /// With its lakes and rivers. It must be a heightfield.
  [[nodiscard]] Ground watered(const WaterSettings& settings, Progress& progress) const;

  /// Gives the height, the slope and the water at any point.
  [[nodiscard]] const std::shared_ptr<const Surface>& surface() const { return surface_; }
  /// Nothing for endless ground, which is the plane y = 0.
  [[nodiscard]] const std::optional<Solid>& solid() const { return solid_; }
  /// Whether it is the plane y = 0, with no layers.
  [[nodiscard]] bool is_endless() const { return !solid_; }
  /// It is endless, or is flat ground with layers, which ends at least 5 km beyond them.
  [[nodiscard]] bool is_flat() const;
  /// All of it or, if it is flat, what its layers reach.
  [[nodiscard]] Rect extent() const;
  /// Null if it has no pads and no layers.
  [[nodiscard]] const std::shared_ptr<const LayerStack>& layers() const { return layers_; }
  /// The ground beneath those.
  [[nodiscard]] const Ground& unshaped() const;
  /// Null unless it is one.
  [[nodiscard]] const std::shared_ptr<const Heightfield>& heightfield() const { return heightfield_; }
  /// Null for ground that has none.
  [[nodiscard]] const std::shared_ptr<const Water>& water() const { return water_; }
  /// Null unless it is a mesh.
  [[nodiscard]] const std::shared_ptr<const Model>& model() const { return model_; }
  /// How far its coarser meshes stray. Null unless that has been measured.
  [[nodiscard]] const std::shared_ptr<const ChunkErrors>& errors() const { return errors_; }

  /// Whether one is a copy of the other. No heights are compared.
  bool operator==(const Ground& other) const { return is_endless() ? other.is_endless() : surface_ == other.surface_; }
  /// False where `draw` must leave out samples.
  [[nodiscard]] bool is_drawn_exactly(const Rect& region) const;
  /// Chunks that cover `region`, coloured by biome, with positions relative to `origin`.
  [[nodiscard]] std::vector<Model> draw(const Biomes& biomes, const Rect& region, const Vec2& origin) const;
  /// The same for its water, with no colour.
  [[nodiscard]] std::vector<Model> draw_water(const Rect& region, const Vec2& origin) const;

 private:
  std::shared_ptr<const Surface> surface_;
  std::optional<Solid> solid_;
  std::shared_ptr<const Heightfield> heightfield_;
  std::shared_ptr<const Model> model_;
  std::shared_ptr<const Water> water_;
  std::shared_ptr<const ChunkErrors> errors_;
  std::shared_ptr<const LayerStack> layers_;
};

}  // namespace underfoot
