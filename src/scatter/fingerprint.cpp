#include "base/fingerprint.hpp"
#include "scatter/scatter_state.hpp"
#include "terrain/layers/layer_stack.hpp"

namespace underfoot {
namespace {

void add_class(Fingerprint& print, const PieceClass& settings, const RuleClass& prepared, const Lattice& lattice) {
  print.add(settings.name, lattice.name, lattice.spacing_m, settings.chance, settings.scale, settings.variants,
            settings.place_m, prepared.gap_m);
  for (const auto& [biome, chance] : settings.biome_chances) print.add("chance", lower_case(biome), chance);
  for (const auto& [family, share] : settings.families) print.add("family", lower_case(family), share);
  if (prepared.budget) print.add("budget", prepared.budget->size_m, prepared.budget->quota);
  for (const std::vector<Pool>& pools : prepared.pools) {
    for (const Pool& pool : pools) {
      print.add("pool");
      for (const std::uint32_t piece : pool) print.add(piece);
    }
  }
}

/// The usual range adds nothing, so that a world with no water has one fingerprint in every release.
void add_unless_usual(Fingerprint& print, std::string_view tag, const Range& range, const Range& usual) {
  if (range.low != usual.low || range.high != usual.high) print.add(tag, range);
}

void add_biome(Fingerprint& print, const Biome& biome) {
  print.add(biome.name, biome.height_m, biome.slope_deg);
  add_unless_usual(print, "near water", biome.water_distance_m, {});
  add_unless_usual(print, "in water", biome.water_depth_m, {});
  if (biome.noise)
    print.add("noise", biome.noise->size_m, biome.noise->octaves, biome.noise->range,
              std::to_string(biome.noise->seed.value_or(0)), biome.noise->seed.has_value());
  if (biome.mask) print.add("mask", biome.mask->range, std::to_string(biome.mask->values->fingerprint()));
}

void add_piece(Fingerprint& print, const Piece& piece, const RulePiece& prepared) {
  print.add(piece.id, lower_case(piece.class_name), piece.sink_m, prepared.weight, prepared.squared_gradient_max,
            prepared.leans, prepared.tips);
  add_unless_usual(print, "in water", prepared.water_depth_m, {0, 0});
  for (const Pose& pose : prepared.poses) print.add(pose.radius_m, pose.foot_radius_m, pose.extent_m);
  for (const Polytope& solid : prepared.solids) {
    print.add("solid");
    for (const Vec3& point : solid.points) print.add(point.x, point.y, point.z);
  }
}

void add_spawner(Fingerprint& print, const RuleSpawner& spawner) {
  print.add(spawner.name, spawner.spacing_m, spawner.block, spawner.count, spawner.radius_m, spawner.min_distance_m,
            spawner.scale.value_or(Range{}), spawner.height_m, spawner.squared_gradient);
  if (spawner.water_depth_m) print.add("in water", *spawner.water_depth_m);
  for (std::size_t rank = 0; rank < spawner.pieces.size(); ++rank)
    print.add(spawner.pieces[rank], spawner.weights_so_far[rank]);
}

void add_row(Fingerprint& print, const PieceRow& row) {
  print.add("row", row.surface, row.closed, row.spacing_m.value_or(0), row.yaw_deg, row.scale);
  for (const std::string& id : row.pieces) print.add(lower_case(id));
  for (const Vec2& point : row.points) print.add(point.x, point.y);
  for (const double offset_m : row.offsets_m) print.add(offset_m);
}

void add_attachments(Fingerprint& print, const Rule& rule) {
  for (const RuleAttachment& attachment : rule.attachments) {
    print.add(std::to_string(attachment.seed), attachment.chance, attachment.scale, attachment.least_up);
    for (const std::uint32_t piece : attachment.pieces) print.add(piece);
    for (const bool is_allowed : attachment.biomes) print.add(is_allowed);
  }
  for (std::size_t piece = 0; piece < rule.pieces.size(); ++piece) {
    for (const auto& [index, attachment] : rule.pieces[piece].offers) {
      const auto& [kind, at, way] = rule.input.kit[piece].sockets[index];
      print.add(rule.input.kit[piece].id, index, attachment, at.x, at.y, at.z, way.x, way.y, way.z);
    }
  }
}

}  // namespace

std::uint64_t Scatter::fingerprint() const {
  const Rule& rule = state_->rule;
  const ScatterSettings& settings = rule.input.settings;
  Fingerprint print;
  const std::uint64_t of_layers = biomes().layers() ? biomes().layers()->fingerprint() : 0;
  print.add(std::to_string(rule.input.seed), surface_id(),
            std::to_string(of_layers != 0 ? of_layers : surface().fingerprint()));
  if (settings.avoid_solids) print.add("avoid solids");
  for (const PieceRow& row : settings.rows) add_row(print, row);
  for (const Biome& biome : biomes().all()) add_biome(print, biome);
  for (std::size_t piece = 0; piece < kit().size(); ++piece) add_piece(print, kit()[piece], rule.pieces[piece]);

  // The order of these makes no difference to the world, so they are summed.
  std::uint64_t sum = 0;
  const auto add_to_sum = [&](const auto& describe) {
    Fingerprint one;
    describe(one);
    sum += one.value();
  };
  for (std::size_t index = 0; index < classes().size(); ++index) {
    add_to_sum([&](Fingerprint& one) {
      add_class(one, classes()[index], rule.classes[index], rule.lattices[rule.classes[index].lattice]);
    });
  }
  for (const HandPlacement& hand : settings.placed) {
    if (!rule.input.is_on(hand.surface)) continue;
    add_to_sum([&](Fingerprint& one) {
      one.add(lower_case(hand.piece), hand.at.x, hand.at.y, hand.yaw_deg, hand.scale, hand.pose);
      if (hand.lift_m != 0) one.add("lift", hand.lift_m);
      if (hand.up) one.add(hand.up->x, hand.up->y, hand.up->z);
    });
  }
  for (const std::string& key : settings.removed) add_to_sum([&](Fingerprint& one) { one.add("removed", key); });
  for (const Exclusion& exclusion : settings.exclusions) {
    if (!rule.input.is_on(exclusion.surface)) continue;
    add_to_sum([&](Fingerprint& one) {
      one.add(static_cast<int>(exclusion.shape), exclusion.radius_m, exclusion.width_m);
      for (const Vec2& point : exclusion.points) one.add(point.x, point.y);
      for (const std::string& name : exclusion.classes) one.add(lower_case(name));
    });
  }
  for (const RuleSpawner& spawner : rule.spawning.spawners) add_spawner(print, spawner);
  if (!rule.attachments.empty()) add_attachments(print, rule);
  return hash(print.value(), sum);
}

}  // namespace underfoot
