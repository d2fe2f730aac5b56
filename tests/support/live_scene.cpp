#include "support/live_scene.hpp"

#include <gtest/gtest.h>

#include "underfoot/geometry/heightfield.hpp"
#include "world/scene_solids.hpp"

namespace underfoot::test {

bool SteppedTasks::step() {
  if (tasks_.empty()) return false;
  const std::function<void()> task = std::move(tasks_.front());
  tasks_.pop_front();
  task();
  return true;
}

void LiveScene::apply(Change change) {
  if (auto* mesh = std::get_if<GroundMesh>(&change)) meshes[mesh->id] = std::move(*mesh);
  if (auto* solid = std::get_if<GroundSolid>(&change)) solids[solid->id] = std::move(*solid);
  if (auto* body = std::get_if<PieceBody>(&change)) bodies.insert_or_assign(body->id, std::move(*body));
  if (const auto* fault = std::get_if<Fault>(&change)) problems.push_back(*fault);
  if (const auto* swap = std::get_if<GroundSwap>(&change)) {
    for (const std::uint64_t id : swap->shown) meshes.at(id).is_shown = true;
    for (const std::uint64_t id : swap->hidden) meshes.at(id).is_shown = false;
  }
  if (const auto* group = std::get_if<BatchGroup>(&change)) {
    for (const Batch& batch : group->batches) {
      batches.erase(batch.id);
      if (!batch.transforms.empty())
        batches[batch.id] = {group->scatter.surface_id(), group->scatter.kit()[group->piece].id, batch};
    }
  }
  if (const auto* removal = std::get_if<Removal>(&change)) {
    const std::uint64_t id = removal->id;
    EXPECT_EQ(meshes.erase(id) + solids.erase(id) + batches.erase(id) + bodies.erase(id), 1U);
  }
}

void LiveScene::settle(LiveWorld& live, std::span<const Viewer> viewers,
                       const std::function<void(const Change&)>& after_each) {
  const auto is_settled = [&](Output output) { return live.is_settled(output); };
  for (live.follow(viewers); !std::ranges::all_of(all_outputs, is_settled); live.follow(viewers)) {
    for (const Output output : all_outputs) {
      live.wait(output);
      while (const std::optional<Change> change = live.next_change(output)) {
        apply(*change);
        if (after_each) after_each(*change);
      }
    }
  }
}

WorldDescription description_of(const ScatterInput& input) {
  const auto* field = dynamic_cast<const Heightfield*>(input.surface.get());
  WorldDescription description{.ground = field != nullptr ? Ground(*field) : Ground(),
                               .rule = {input.seed, input.biomes.all(), input.kit, input.settings}};
  description.rule.biomes.pop_back();
  description.placed = std::exchange(description.rule.settings.placed, {});
  description.exclusions = std::exchange(description.rule.settings.exclusions, {});
  return description;
}

Edit own_pieces() { return SetSceneSolids{1, prepared({.pieces = {{"ground"}}})}; }

}  // namespace underfoot::test
