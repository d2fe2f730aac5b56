#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "underfoot/base/color.hpp"
#include "underfoot/base/names.hpp"
#include "underfoot/geometry/surface.hpp"
#include "underfoot/terrain/ground_material.hpp"

namespace underfoot {

/// The most biomes in a world.
inline constexpr std::size_t biome_limit = 255;

class LayerStack;

/// Patches made by noise, which runs from 0 to 1.
struct BiomeNoise {
  /// About how wide a patch is.
  double size_m = 100;
  /// How many sizes of detail it has.
  int octaves = 3;
  /// The noise values that match. Most are near 0.5.
  Range range{0.5, 1};
  /// Biomes with the same seed and size read the same noise. Without one, each has its own.
  std::optional<std::uint64_t> seed;

  bool operator==(const BiomeNoise&) const = default;
};

/// A painted picture, as a surface whose heights are its values from 0 to 1. Nothing matches outside it.
struct BiomeMask {
  /// The picture, laid on the ground plane.
  std::shared_ptr<const Surface> values;
  /// The values that match.
  Range range{0.5, 1};

  bool operator==(const BiomeMask&) const = default;
};

/// The ground that meets every one of its conditions.
struct Biome {
  /// Classes, pieces, spawners and layers name it by this.
  std::string name;
  /// The heights that match.
  Range height_m;
  /// The slopes that match.
  Range slope_deg{0, 90};
  /// Limits it to patches.
  std::optional<BiomeNoise> noise;
  /// Limits it to where a picture is painted.
  std::optional<BiomeMask> mask;
  /// For maps and the drawn ground. Without one it gets a colour from a palette.
  std::optional<Color> color;
  /// The distances from water that match, as for a shore.
  Range water_distance_m{};
  /// The depths of water that match. Dry ground has a depth of 0.
  Range water_depth_m{};
  /// Without one it is drawn in its colour.
  std::optional<GroundMaterial> material{};

  bool operator==(const Biome&) const = default;
};

/// The drawn ground blurs the edges of biomes over this many of its samples, and its shader sharpens them again.
inline constexpr double biome_blur_samples = 2.4;

/// The biomes that show at a point, the strongest first.
struct BiomeMix {
  /// One biome's index, and how much of it shows.
  struct Part {
    std::size_t biome = 0;
    double share = 0;
  };
  /// Those that are unused have a share of 0.
  std::array<Part, 4> parts{};

  /// A fifth biome takes the place of the weakest, if it is stronger.
  void add(std::size_t biome, double share);
};

/// What a vertex of the drawn ground is made of. A triangle's three have the same `biomes`, so that a shader can
/// interpolate their `shares`, which are of 255.
struct GroundBlend {
  /// Indices into `Biomes::all`.
  std::array<std::uint8_t, 4> biomes{};
  /// How much of each of those shows.
  std::array<std::uint8_t, 4> shares{};
  /// From the middle of the nearest road or trail, and how wide that is. 0 where there is none.
  float way_right_m = 0;
  /// See `way_right_m`.
  float way_width_m = 0;
  /// To the nearest water, or minus its depth.
  float shore_m = 0;
};

/// Says which biome the ground has. The first that matches wins, and a last one named `default` is added to take
/// whatever the others leave.
class Biomes {
 public:
  /// What `layers` give comes before any condition. They may name a built-in biome, such as `gravel`, which is then
  /// added. Throws an Error for a bad value, a repeated name or an unknown one.
  explicit Biomes(std::vector<Biome> biomes = {}, std::uint64_t seed = 0,
                  std::shared_ptr<const LayerStack> layers = nullptr);

  /// The names that a layer may give though the world has no such biome.
  static std::vector<std::string> built_in_names();

  /// The "height" of `source` is the index of the biome there. The conditions decide only where it has a hole.
  void set_source(std::shared_ptr<const Surface> source) { source_ = std::move(source); }
  /// See `Surface::misses`.
  [[nodiscard]] std::uint64_t misses() const { return source_ ? source_->misses() : 0; }

  /// The index of the biome at `point`, where the surface gave `ground`.
  [[nodiscard]] std::size_t at(const Vec2& point, const GroundPoint& ground) const;
  /// The same, but thin paint has an edge where it is half as strong, and is not speckled.
  [[nodiscard]] std::size_t strongest_at(const Vec2& point, const GroundPoint& ground) const;
  /// In the order of their indices.
  [[nodiscard]] const std::vector<Biome>& all() const { return biomes_; }
  /// Finds an index by its name.
  [[nodiscard]] const Names& names() const { return names_; }
  /// Its own colour, or else one from its material or a palette.
  [[nodiscard]] Color color(std::size_t biome) const;
  /// As the ground is drawn. Paint is mixed in, and the edges of layers are blurred over `blur_m`.
  [[nodiscard]] Color color_at(const Vec2& point, const GroundPoint& ground, double blur_m) const;
  /// The same as shares of biomes, of which the strongest changes where `strongest_at` does.
  [[nodiscard]] BiomeMix mix_at(const Vec2& point, const GroundPoint& ground, double blur_m) const;
  /// One of each set of textures that the biomes have.
  [[nodiscard]] std::vector<GroundMaterial> materials() const;
  /// Whether any material grows blades, whose density is painted as `grass`.
  [[nodiscard]] bool has_grass() const;
  /// Null if there are none.
  [[nodiscard]] const std::shared_ptr<const LayerStack>& layers() const { return layers_; }

 private:
  struct Prepared {
    Range squared_gradient;
    std::uint64_t noise_seed = 0;
  };

  void add_those_of_layers();
  [[nodiscard]] double share_met(std::size_t index, const Vec2& point, const GroundPoint& ground, double reach_m) const;
  /// Without the layers.
  [[nodiscard]] std::size_t beneath(const Vec2& point, const GroundPoint& ground) const;

  std::vector<Biome> biomes_;
  /// The first that matches everything.
  std::size_t default_ = 0;
  std::shared_ptr<const LayerStack> layers_;
  std::vector<Prepared> prepared_;
  Names names_;
  std::shared_ptr<const Surface> source_;
};

}  // namespace underfoot
