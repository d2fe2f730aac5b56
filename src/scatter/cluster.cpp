#include "scatter/cluster.hpp"

#include "base/hash.hpp"
#include "scatter/sites.hpp"
#include "terrain/layers/cover.hpp"

namespace underfoot {
namespace {

/// The numbers are part of the format. Each point that is tried has a salt from `first_point` on.
enum class TrySalt : std::uint8_t { place = 0, size = 1, search = 2, first_point = 3 };
/// After this many points in a row have failed, the whole disc is searched.
constexpr int patience = 12;

std::uint64_t roll(std::uint64_t random, TrySalt salt) { return hash(random, static_cast<std::uint64_t>(salt)); }

/// The share of its tries that are made there: 1 in its own biome and 0 elsewhere, unless it is painted.
double share_at(const Rule& rule, const RuleSpawner& spawner, const Vec2& at, const GroundPoint& ground) {
  if (!spawner.height_m.contains(ground.height) || !spawner.any_water_depth_m.contains(ground.water_depth_m) ||
      !spawner.squared_gradient.contains(length_squared(ground.gradient)))
    return 0;
  const double usual = rule.input.biomes.at(at, ground) == spawner.biome ? 1 : 0;
  return spawner.painted.empty() ? usual : density_at(*rule.input.biomes.layers(), at, spawner.painted, usual);
}

/// Whether the paint of its class thins it out.
bool is_thinned(const Rule& rule, const RulePiece& piece, const Vec2& at, std::uint64_t random) {
  const std::string& painted = rule.classes[piece.piece_class].painted;
  return !painted.empty() && unit(hash_text(random, "class")) > density_at(*rule.input.biomes.layers(), at, painted, 1);
}

class Cluster {
 public:
  Cluster(const Rule& rule, std::uint32_t spawner, const Cell& site, Plot& plot, std::vector<Spawn>& spawns)
      : rule_(rule),
        index_(spawner),
        spawner_(rule.spawning.spawners[spawner]),
        site_(site),
        random_(hash(spawner_.seed, site.column, site.row)),
        plot_(plot),
        spawns_(spawns),
        first_(spawns.size()) {}

  void grow(const Vec2& centre, const GroundPoint& ground) {
    const Vec2 shares = two_shares(roll(random_, TrySalt::size));
    wanted_ = static_cast<std::size_t>(spawner_.count.low + shares.x * (spawner_.count.high - spawner_.count.low + 1));
    disc_ = {centre, spawner_.radius_m.at(shares.y)};
    if (wanted_ > 0 && is_free(centre)) add_on(centre, ground, next_bits());
    if (disc_.radius == 0) return;
    for (int failures = 0; size() < wanted_ && failures < patience;) {
      const std::uint64_t bits = next_bits();
      const Vec2 at = on_millimetres(centre + (two_shares(bits) * 2.0 - 1.0) * disc_.radius);
      failures = is_in_disc(at) && attempt(at, bits) ? 0 : failures + 1;
    }
    // Ground that has not answered yet would have every cluster search, and ask for thousands of points.
    if (size() < wanted_ && rule_.misses() == misses_) search();
  }

 private:
  [[nodiscard]] std::size_t size() const { return spawns_.size() - first_; }
  std::uint64_t next_bits() { return hash(random_, static_cast<std::uint64_t>(TrySalt::first_point) + points_++); }
  [[nodiscard]] bool is_in_disc(const Vec2& at) const {
    return length_squared(at - disc_.centre) <= disc_.radius * disc_.radius;
  }

  [[nodiscard]] bool is_free(const Vec2& at) const {
    const Cell field{floor_to_int(at.x), floor_to_int(at.y)};
    if (!plot_.has_fields_for(field, spawner_.block)) return false;
    const double least = std::max(spawner_.min_distance_m * spawner_.min_distance_m * (1 + 1e-6), 1e-7);
    return std::all_of(spawns_.begin() + static_cast<std::ptrdiff_t>(first_), spawns_.end(),
                       [&](const Spawn& other) { return length_squared(flatten(other.placement.at) - at) >= least; }) &&
           plot_.has_room_for({.outline = {at, 0}, .field = field});
  }

  bool attempt(const Vec2& at, std::uint64_t bits) {
    if (!is_free(at)) return false;
    const GroundPoint ground = rule_.input.surface->at(at);
    return share_at(rule_, spawner_, at, ground) > 0 && add_on(at, ground, bits);
  }

  bool add_on(const Vec2& at, const GroundPoint& ground, std::uint64_t bits) {
    // One hash serves three traits: 32 bits of piece, 16 of scale and 16 of yaw.
    const std::uint64_t traits = hash(bits, 0);
    const std::vector<double>& weights = spawner_.weights_so_far;
    const double drawn = static_cast<double>(traits >> 32U) * 0x1p-32 * weights.back();
    const std::uint32_t index =
        spawner_.pieces[std::upper_bound(weights.begin(), weights.end() - 1, drawn) - weights.begin()];
    const RulePiece& piece = rule_.pieces[index];
    if (length_squared(ground.gradient) > piece.squared_gradient_max) return false;
    if (!spawner_.water_depth_m.value_or(piece.water_depth_m).contains(ground.water_depth_m)) return false;
    const Range& scales = spawner_.scale ? *spawner_.scale : rule_.input.settings.classes[piece.piece_class].scale;
    Candidate candidate{.piece = index,
                        .biome = spawner_.biome,
                        .site = site_,
                        .at = at,
                        .ground_height = ground.height,
                        .scale = scale_of(scales, traits)};
    if (!lean(rule_, ground, candidate)) return false;
    const Taken taken{outline(rule_, candidate, 0),
                      rule_.classes[piece.piece_class].gap_m,
                      piece.blocks(),
                      {floor_to_int(at.x), floor_to_int(at.y)},
                      spawner_.block};
    if (!plot_.has_room_for(taken)) return false;
    if (is_thinned(rule_, piece, at, random_)) return false;
    if (rule_.exclusions.touch(taken.outline, piece.piece_class, piece.blocks())) return false;
    Standing standing = stand(rule_, candidate, 0, static_cast<double>((traits & 0xffffU) * 36000 >> 16U) / 100);
    if (!standing.sound || is_inside_obstacle(rule_, standing.placement)) return false;
    standing.placement.spawner = static_cast<std::int32_t>(index_);
    standing.placement.copy = static_cast<std::uint32_t>(size());
    spawns_.push_back({standing.placement, taken});
    plot_.take_outline(taken);
    return true;
  }

  /// Tries a grid of points over the disc, free field by free field, in a random order.
  void search() {
    const CellBlock fields = CellBlock::covering(disc_.bounds(), 1);
    const int across = static_cast<int>(std::clamp(16 / disc_.radius, 1.0, 16.0));
    std::vector<Vec2> corners;
    for (Cell field = fields.first; field.row < fields.first.row + fields.rows; ++field.row) {
      for (field.column = fields.first.column; field.column < fields.first.column + fields.columns; ++field.column) {
        const Vec2 corner(field.column, field.row);
        if (plot_.has_fields_for(field, spawner_.block) && is_in_disc(glm::clamp(disc_.centre, corner, corner + 1.0))) {
          corners.push_back(corner);
        }
      }
    }
    const double step = 1.0 / across;
    for (std::uint64_t bits = roll(random_, TrySalt::search); !corners.empty() && size() < wanted_;
         bits = hash(bits, 0)) {
      std::swap(corners[(bits >> 32U) * corners.size() >> 32U], corners.back());
      for (int row = 0; row < across; ++row) {
        for (int column = 0; column < across && size() < wanted_; ++column) {
          const Vec2 at = on_millimetres(corners.back() + (Vec2(column, row) + 0.5) * step);
          if (is_in_disc(at)) attempt(at, next_bits());
        }
      }
      corners.pop_back();
    }
  }

  const Rule& rule_;
  std::uint32_t index_;
  const RuleSpawner& spawner_;
  Cell site_;
  std::uint64_t random_;
  Plot& plot_;
  std::vector<Spawn>& spawns_;
  std::size_t first_;
  std::uint64_t misses_ = spawner_.radius_m.high > 0 ? rule_.misses() : 0;
  std::size_t wanted_ = 0;
  Circle disc_;
  std::uint64_t points_ = 0;
};

}  // namespace

Vec2 try_point(const RuleSpawner& spawner, const Cell& site) {
  const Vec2 within = two_shares(roll(hash(spawner.seed, site.column, site.row), TrySalt::place));
  return on_millimetres((Vec2(site.column, site.row) + within) * spawner.spacing_m);
}

void try_cluster(const Rule& rule, std::uint32_t spawner, const Cell& site, const Vec2& centre, Plot& plot,
                 std::vector<Spawn>& spawns) {
  const GroundPoint ground = rule.input.surface->at(centre);
  const RuleSpawner& own = rule.spawning.spawners[spawner];
  const double share = share_at(rule, own, centre, ground);
  if (share <= 0 || (share < 1 && unit(hash_text(hash(own.seed, site.column, site.row), "paint")) > share)) return;
  // Where its class is painted out, a cluster would search its whole disc in vain.
  const auto is_out = [&](std::uint32_t piece) {
    return is_thinned(rule, rule.pieces[piece], centre, hash(own.seed, site.column, site.row));
  };
  if (std::ranges::all_of(own.pieces, is_out)) return;
  const std::size_t first = spawns.size();
  Cluster(rule, spawner, site, plot, spawns).grow(centre, ground);
  for (std::size_t member = first; member < spawns.size(); ++member) plot.take_fields(spawns[member].taken);
}

}  // namespace underfoot
