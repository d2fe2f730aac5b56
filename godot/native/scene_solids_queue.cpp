#include "scene_solids_queue.hpp"

#include <utility>

#include "host.hpp"
#include "nav_values.hpp"
#include "scene_level.hpp"

namespace underfoot::godot {
namespace {

/// After the solids that bodies stand on, and before the navigation that needs it.
constexpr double priority = 3;

std::shared_ptr<const SceneSolids> solids_from(const Value& found) {
  if (found.call("is_empty").as_bool()) return nullptr;
  SceneSolids solids{found["space"].as_text(), scale_from(found), level_from(found["snapshots"], false).solids};
  Warnings told_by_the_map;
  solids.solids.scenes.push_back(
      std::make_shared<const NavScene>(nav_scene_from(found, ScriptReader(found["files"]), told_by_the_map)));
  for (const Value& entry : found["own_pieces"].items()) solids.pieces.push_back(own_pieces_from(entry));
  if (found["displaces"].as_bool()) solids.obstacle = obstacle_of(solids.solids);
  return prepared(std::move(solids));
}

}  // namespace

SceneSolidsQueue::~SceneSolidsQueue() {
  if (job_) job_->cancel();
}

void SceneSolidsQueue::update(LiveWorld& live, Warnings& faults) {
  if (job_ && !job_->is_done()) return;
  if (std::exchange(job_, nullptr)) {
    live.apply(work_->edits);
    faults.insert(faults.end(), work_->faults.begin(), work_->faults.end());
    scheduler().discard(std::move(work_));
  }
  if (waiting_.empty()) return;
  work_ = std::make_shared<Work>(Work{std::exchange(waiting_, {})});
  job_ = scheduler().add(Lane::quick, priority, [work = work_](Progress& progress) {
    for (const auto& [key, found] : work->found) {
      progress.throw_if_cancelled();
      try {
        work->edits.emplace_back(SetSceneSolids{key, solids_from(found)});
      } catch (const Error& error) {
        work->edits.emplace_back(SetSceneSolids{key, nullptr});
        work->faults.push_back(error.fault());
      }
    }
  });
}

}  // namespace underfoot::godot
