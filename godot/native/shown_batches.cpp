#include "shown_batches.hpp"

#include <algorithm>

namespace underfoot::godot {
namespace {

/// New bounds make the renderer index the batch again, so they are given room to last.
constexpr double bounds_slack_m = 8;

}  // namespace

void ShownBatches::fill(const Batch& batch, Shown& shown) {
  const Box needed = batch.bounds.grown(shown.reach_m * batch.largest_scale);
  Box both = needed;
  both.include(shown.room);
  // With its own bounds set first, the renderer does not work them out from each instance.
  if (both != shown.room) shown.multimesh.call("set_custom_aabb", {shown.room = needed.grown(bounds_slack_m)});
  if (batch.has_same_instances) return;
  shown.multimesh.call("set_instance_count", {batch.transforms.size() / 12});
  shown.multimesh.call("set_buffer", {Value(batch.transforms)});
  shown.is_filled = true;
}

void ShownBatches::show(std::uint64_t id, const Value& multimesh, double reach_m) {
  const auto found = shown_.find(id);
  if (found == shown_.end()) return;
  Shown& shown = found->second;
  shown.multimesh = multimesh;
  shown.reach_m = reach_m;
  shown.room = {};
  fill(shown.last, shown);
  if (--shown.waiting == 0) shown.last = {};
}

bool ShownBatches::fits(const Batch& batch) const {
  const auto found = shown_.find(batch.id);
  if (found == shown_.end() || batch.transforms.empty()) return false;
  return found->second.waiting == 0 && found->second.is_filled && found->second.lod == batch.lod &&
         found->second.origin == batch.origin;
}

bool ShownBatches::apply(const Change& change) {
  if (const auto* removal = std::get_if<Removal>(&change)) shown_.erase(removal->id);
  const auto* group = std::get_if<BatchGroup>(&change);
  if (group == nullptr) return false;
  const bool all_fit = std::ranges::all_of(group->batches, [&](const Batch& batch) { return fits(batch); });
  for (const Batch& batch : group->batches) {
    if (all_fit) {
      fill(batch, shown_.at(batch.id));
      continue;
    }
    Shown& shown = shown_[batch.id];
    if (batch.transforms.empty()) {
      shown.is_filled = false;
      if (shown.waiting == 0) shown_.erase(batch.id);
      continue;
    }
    shown = {batch.lod, batch.origin, shown.waiting + 1, batch, shown.is_filled && shown.waiting == 0};
    shown.last.has_same_instances = batch.has_same_instances && shown.is_filled;
  }
  return all_fit;
}

}  // namespace underfoot::godot
