#include "change_values.hpp"

#include "mesh_values.hpp"
#include "scatter_values.hpp"

namespace underfoot::godot {
namespace {

/// The first custom array has four biomes, each with half of its share added, and the second the three lengths. The
/// Compatibility renderer reads only the first of a custom array's four bytes, so both are floats.
Value blended_arrays(const GroundMesh& chunk) {
  Value arrays = arrays_value(chunk.mesh);
  if (chunk.blends.empty()) return arrays;
  std::vector<float> biomes;
  std::vector<float> lengths;
  for (const GroundBlend& blend : chunk.blends) {
    for (std::size_t slot = 0; slot < 4; ++slot)
      biomes.push_back(static_cast<float>(blend.biomes[slot] + blend.shares[slot] / 510.0));
    lengths.insert(lengths.end(), {blend.way_right_m, blend.way_width_m, blend.shore_m});
  }
  arrays.set(6, Value(biomes));
  arrays.set(7, Value(lengths));
  return arrays;
}

Value value_of(const GroundMesh& chunk) {
  return Value::dictionary({{"id", chunk.id},
                            {"is_water", chunk.is_water},
                            {"origin", chunk.origin},
                            {"arrays", blended_arrays(chunk)},
                            {"is_shown", chunk.is_shown}});
}

Value value_of(const GroundSwap& swap) {
  return Value::dictionary({{"shown", bytes_of(swap.shown).call("to_int64_array")},
                            {"hidden", bytes_of(swap.hidden).call("to_int64_array")}});
}

/// Jolt keeps the heights of a square map in 8 bits for each block of 3 by 3 samples. That moves the ground by under 8
/// mm if no block is over 4 m high.
bool is_too_rough_for_8_bits(const GroundSolid& solid) {
  const Grid<float>& heights = solid.heights_m;
  for (int row = 0; row + 2 < heights.rows; ++row) {
    for (int column = 0; column + 2 < heights.columns; ++column) {
      Range block{infinity, -infinity};
      for (int sample = 0; sample < 9; ++sample) {
        const double height = heights.at(column + sample % 3, row + sample / 3);
        block = {std::min(block.low, height), std::max(block.high, height)};
      }
      if (block.high - block.low > 4) return true;
    }
  }
  return false;
}

Value value_of(const GroundSolid& solid) {
  const Value value = Value::dictionary({{"id", solid.id}, {"bounds", solid.bounds}});
  if (solid.triangles) {
    std::vector<glm::vec3> faces;
    for (const std::uint32_t index : rewound(solid.triangles->indices))
      faces.push_back(solid.triangles->positions[index]);
    value.set("faces", Value(faces));
  }
  if (solid.heights_m.values.empty()) return value;
  // Godot Physics wants a shape scaled evenly, so heights are in units of the spacing along x.
  std::vector<float> heights = solid.heights_m.values;
  const int squares = solid.heights_m.columns - 1;
  const double per_m = squares / solid.bounds.size().x;
  for (float& height : heights) height = static_cast<float>(height * per_m);
  // Of a map that is not square Jolt makes exact triangles, which take it ten times as long. A row of holes does that.
  const bool has_extra_row = is_too_rough_for_8_bits(solid);
  if (has_extra_row) heights.resize(heights.size() + solid.heights_m.columns, std::nanf(""));
  value.set("heights", Value(heights));
  value.set("has_extra_row", has_extra_row);
  value.set("squares", squares);
  // A script's numbers are doubles, and its vectors are not.
  value.set("x", solid.bounds.centre().x);
  value.set("z", solid.bounds.centre().y + (has_extra_row ? solid.bounds.size().y / squares / 2 : 0));
  return value;
}

Value value_of(const BatchGroup& group) {
  const auto batch_value = [&](const Batch& batch) {
    const auto placement_of = [&](const Placement& placement) { return placement_value(group.scatter, placement); };
    if (batch.is_live) return Value::dictionary({{"id", batch.id}, {"live", Value::array(batch.live, placement_of)}});
    return Value::dictionary(
        {{"id", batch.id}, {"lod", batch.lod}, {"origin", batch.origin}, {"is_empty", batch.transforms.empty()}});
  };
  return Value::dictionary({{"surface", group.scatter.surface_id()},
                            {"piece", group.scatter.kit()[group.piece].id},
                            {"batches", Value::array(group.batches, batch_value)}});
}

Value value_of(const PieceBody& body) {
  const Scatter& scatter = body.scatter;
  const auto transform_of = [&](const Placement& placement) {
    return Transform{.origin = -body.origin} * scatter.transform_of(placement);
  };
  return Value::dictionary(
      {{"id", body.id},
       {"surface", scatter.surface_id()},
       {"class", lower_case(scatter.classes()[body.piece_class].name)},
       {"origin", body.origin},
       {"pieces",
        Value::array(body.placements, [&](const Placement& placement) { return scatter.kit()[placement.piece].id; })},
       {"transforms", Value::array(body.placements, transform_of)}});
}

Value value_of(const Removal& removal) { return Value::dictionary({{"id", removal.id}}); }

Value value_of(const Fault& fault) { return Value::dictionary({{"message", fault.text()}}); }

}  // namespace

Value change_value(const Change& change) {
  Value value = std::visit([](const auto& own) { return value_of(own); }, change);
  value.set("kind", change.index());
  return value;
}

}  // namespace underfoot::godot
