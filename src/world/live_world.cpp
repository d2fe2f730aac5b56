#include "underfoot/world/live_world.hpp"

#include <algorithm>
#include <array>
#include <glm/matrix.hpp>
#include <set>
#include <utility>

#include "geometry/plan.hpp"
#include "world/nav_stream.hpp"
#include "world/scene_solids.hpp"
#include "world/stream_runner.hpp"

namespace underfoot {
namespace {

constexpr std::size_t output_count = 5;
/// Each stream has this many ids to itself.
constexpr std::uint64_t ids_of_a_stream = std::uint64_t{1} << 36U;

bool is_of_ground(Output output) { return output == Output::ground_meshes || output == Output::ground_solids; }

bool is_wanted(Output output, Viewer::Wants wants) {
  if (output == Output::ground_solids || wants == Viewer::Wants::everything) return true;
  return output == Output::piece_bodies && wants != Viewer::Wants::footing;
}

bool is_touched(Output output, const std::string& name, const Touched& touched) {
  if (output == Output::ground_meshes && !touched.sketched.empty()) return true;
  if (output == Output::navigation)
    return !touched.ground.empty() || !touched.pieces.empty() || !touched.scene_solids.empty() || touched.agents ||
           touched.marks || touched.biomes;
  if (output == Output::piece_bodies || output == Output::batches) return touched.pieces.contains(name);
  return !touched.ground.empty() || (output == Output::ground_meshes && (touched.biomes || touched.parts));
}

/// Leaves each viewer where it was `before` until it has gone a step. Returns whether any has.
bool have_stepped(Output output, std::span<const Viewer> before, std::vector<Viewer>& viewers) {
  if (before.size() != viewers.size()) return true;
  bool any = false;
  for (std::size_t index = 0; index < viewers.size(); ++index) {
    const Vec3 move = viewers[index].at - before[index].at;
    const bool stays = glm::length(output == Output::ground_meshes ? move : level(move)) <= viewer_step_m &&
                       viewers[index].wants == before[index].wants;
    if (stays) viewers[index] = before[index];
    any = any || !stays;
  }
  return any;
}

}  // namespace

class LiveWorld::State {
 public:
  State(Scheduler& scheduler, Converter converter) : scheduler_(&scheduler), converter_(std::move(converter)) {}

  std::shared_ptr<const World> world = std::make_shared<const World>();
  StreamSettings settings;
  std::map<std::string, Transform> transforms;
  /// Something has changed that may start or stop a stream.
  bool needs_planning = true;
  /// Every stream gets its input again, though no viewer has moved.
  bool resends = false;
  /// So does each that waits for answers.
  bool retries = false;

  void set_world(World next, const Touched& touched) {
    scheduler_->discard(std::exchange(world, std::make_shared<const World>(std::move(next))));
    touched_.add(touched);
    needs_planning = true;
    // Whoever is waiting for solids needs those of the new world. A piece that is placed holds nobody up.
    bool is_new = !touched.ground.empty();
    for (const auto& [id, regions] : touched.pieces) {
      failed_surfaces_.erase(id);
      is_new = is_new || std::ranges::count(regions, Rect::everywhere()) > 0;
    }
    if (is_new) awaited_.clear();
    if (!touched.rule) return;
    restart(Output::piece_bodies);
    restart(Output::batches);
  }

  /// What its streams have sent stays until their successors are whole, so that nothing blinks or falls.
  void restart(Output output) {
    Channel& channel = channel_of(output);
    for (auto& [name, runner] : std::exchange(channel.runners, {}))
      stop(channel, std::move(runner), channel.outgoing[name]);
    needs_planning = true;
  }

  void follow(std::span<const Viewer> all) {
    std::vector<Viewer> viewers(all.begin(), all.end());
    std::erase_if(viewers, [](const Viewer& viewer) { return !(glm::length(viewer.at) < world_limit_m); });
    note_awaited(viewers);
    finish_building();
    std::vector<Viewer> stepped = viewers;
    if (have_stepped(Output::batches, planned_for_, stepped) || needs_planning) plan(planned_for_ = viewers);
    for (std::size_t index = 0; index < output_count; ++index) {
      Channel& channel = channels_[index];
      for (const auto& [name, runner] : channel.runners) send(static_cast<Output>(index), name, *runner, viewers);
      std::erase_if(channel.outgoing, [&](const auto& entry) {
        const auto successor = channel.runners.find(entry.first);
        if (successor != channel.runners.end() ? !successor->second->status().has_been_whole
                                               : building_.contains(entry.first))
          return false;
        for (const std::uint64_t id : entry.second) channel.changes.emplace_back(Removal{id});
        return true;
      });
    }
    touched_ = {};
    resends = retries = false;
    new_runners_.clear();
  }

  std::optional<Change> next_change(Output output, std::any* converted) {
    Channel& channel = channel_of(output);
    for (const auto& [name, runner] : channel.runners) {
      if (std::optional<Change> change = runner->take(converted)) return change;
    }
    if (channel.changes.empty()) return std::nullopt;
    Change change = std::move(channel.changes.back());
    channel.changes.pop_back();
    if (converted != nullptr && converter_) *converted = converter_(change);
    return change;
  }

  void wait(Output output) {
    for (const auto& [id, building] : building_) {
      if (!is_of_ground(output)) scheduler_->wait(*building.job);
    }
    for (const auto& [name, runner] : channel_of(output).runners) runner->wait();
  }

  [[nodiscard]] bool is_settled(Output output) {
    const Channel& channel = channel_of(output);
    return !needs_planning && !resends && (building_.empty() || is_of_ground(output)) && channel.outgoing.empty() &&
           channel.changes.empty() &&
           std::ranges::all_of(channel.runners, [](const auto& entry) { return entry.second->status().is_settled; });
  }

  [[nodiscard]] bool are_awaited_solids_there() {
    if (std::ranges::any_of(building_, [](const auto& entry) { return entry.second.is_awaited; })) return false;
    return std::ranges::all_of(std::array{Output::ground_solids, Output::piece_bodies}, [&](Output output) {
      return std::ranges::all_of(channel_of(output).runners,
                                 [](const auto& entry) { return entry.second->status().is_awaited_done; });
    });
  }

  std::size_t tiles_made(Output output) {
    Channel& channel = channel_of(output);
    for (const auto& [name, runner] : channel.runners) channel.tiles_made += runner->take_tiles_made();
    return channel.tiles_made;
  }

  std::size_t tiles_left(Output output) {
    std::size_t left = 0;
    for (const auto& [name, runner] : channel_of(output).runners) left += runner->status().tiles_left;
    return left;
  }

  std::shared_ptr<const NavTiles> navigation(const std::string& space) {
    const auto& runners = channel_of(Output::navigation).runners;
    const auto found = runners.find(space);
    return found == runners.end() ? nullptr : dynamic_cast<const NavStream&>(found->second->stream()).published();
  }

  void stop_all() {
    for (const auto& [id, building] : building_) building.job->cancel();
    for (std::size_t index = 0; index < output_count; ++index) restart(static_cast<Output>(index));
    scheduler_->discard(std::move(world));
  }

 private:
  /// All that makes one kind of output.
  struct Channel {
    /// By surface or by space. The ground's have no name.
    std::map<std::string, std::shared_ptr<StreamRunner>> runners;
    /// What streams that have been restarted had sent, by the same names.
    std::map<std::string, std::vector<std::uint64_t>> outgoing;
    /// Those that come from no stream.
    std::vector<Change> changes;
    std::size_t tiles_made = 0;
  };

  /// An island's surface, which is too slow to make in a stream.
  struct Building {
    std::shared_ptr<Job> job;
    bool is_awaited = false;
  };

  Channel& channel_of(Output output) { return channels_[static_cast<std::size_t>(output)]; }

  void stop(Channel& channel, std::shared_ptr<StreamRunner> runner, std::vector<std::uint64_t>& ids) {
    std::ranges::copy(runner->stop(), std::back_inserter(ids));
    channel.tiles_made += runner->take_tiles_made();
    scheduler_->discard(std::move(runner));
  }

  void note_awaited(std::span<const Viewer> viewers) {
    std::vector<Vec3> awaited;
    for (const Viewer& viewer : viewers) {
      if (viewer.wants == Viewer::Wants::solids_first) awaited.push_back(viewer.at);
    }
    if (std::ranges::any_of(awaited, [&](const Vec3& at) { return std::ranges::count(awaited_, at) == 0; })) {
      ++awaited_version_;
      resends = needs_planning = true;
    }
    awaited_ = std::move(awaited);
  }

  void finish_building() {
    std::erase_if(building_, [&](const auto& entry) {
      if (!entry.second.job->is_done()) return false;
      try {
        entry.second.job->rethrow();
        touched_.pieces[entry.first].push_back(Rect::everywhere());
      } catch (const std::exception& error) {
        failed_surfaces_.insert(entry.first);
        channel_of(Output::piece_bodies).changes.emplace_back(Fault{"", "", error.what()});
      }
      return needs_planning = true;
    });
  }

  /// Starts and stops streams, so that there is one for all that is turned on and near a viewer.
  void plan(std::span<const Viewer> viewers) {
    needs_planning = false;
    std::array<std::set<std::string>, output_count> wanted;
    const auto want = [&](Output output, const std::string& name) {
      wanted[static_cast<std::size_t>(output)].insert(name);
    };
    if (settings.draws_ground) want(Output::ground_meshes, "");
    if (settings.solid_ground_within_m > 0) want(Output::ground_solids, "");
    if (settings.navigation_within_m > 0) {
      want(Output::navigation, "");
      for (const auto& [key, solids] : world->scene_solids()) want(Output::navigation, solids->space);
    }
    for (const std::string& id : surfaces_near(viewers)) {
      if (settings.draws_pieces) want(Output::batches, id);
      if (settings.solid_pieces_within_m > 0) want(Output::piece_bodies, id);
    }
    for (std::size_t index = 0; index < output_count; ++index) {
      Channel& channel = channels_[index];
      std::vector<std::uint64_t> gone;
      std::erase_if(channel.runners, [&](const auto& entry) {
        if (wanted[index].erase(entry.first) > 0) return false;
        stop(channel, entry.second, gone);
        return true;
      });
      for (const std::uint64_t id : gone) channel.changes.emplace_back(Removal{id});
      for (const std::string& name : wanted[index]) start(static_cast<Output>(index), name);
    }
  }

  static std::unique_ptr<Stream> make_stream(Output output, std::uint64_t first_id, const std::string& name) {
    if (output == Output::ground_solids) return make_ground_solid_stream(first_id);
    if (output == Output::piece_bodies) return make_body_stream(first_id, name);
    if (output == Output::ground_meshes) return make_ground_mesh_stream(first_id);
    if (output == Output::batches) return make_batch_stream(first_id, name);
    return std::make_unique<NavStream>(name);
  }

  void start(Output output, const std::string& name) {
    std::unique_ptr<Stream> stream = make_stream(output, ++streams_started_ * ids_of_a_stream, name);
    const auto runner = std::make_shared<StreamRunner>(*scheduler_, output, std::move(stream), converter_);
    new_runners_.insert(runner.get());
    channel_of(output).runners[name] = runner;
  }

  /// Those that are built and have a viewer near. It has the rest of the near ones built.
  std::vector<std::string> surfaces_near(std::span<const Viewer> viewers) {
    std::map<std::string, const WorldPart*> islands;
    for (const WorldPart& part : world->description().parts) {
      if (part.whitebox) islands[part.name] = &part;
    }
    for (const GameSurfaces::Named& own : world->description().game.surfaces) islands.erase(own.id);
    std::vector<std::string> near;
    std::vector<WorldPart> left_behind;
    std::vector<std::pair<double, std::string>> unbuilt;
    into_surfaces_.clear();
    const bool has_pieces =
        !world->scatter.kit().empty() && (settings.draws_pieces || settings.solid_pieces_within_m > 0);
    for (const std::string& id : has_pieces ? world->surface_ids() : std::vector<std::string>()) {
      const WorldPart* island = islands.contains(id) ? islands[id] : nullptr;
      Transform place = island != nullptr ? island->transform : Transform();
      if (transforms.contains(id)) place = transforms[id];
      const Mat3 inverse = glm::inverse(place.basis);
      into_surfaces_[id] = {inverse, inverse * -place.origin};
      const double distance_m = island != nullptr ? urgency_of(plan_of(bounds_of(island->bounds, place)), viewers) : 0;
      // An island that has been streamed stays a little longer, and is then freed.
      const bool is_streamed =
          channel_of(Output::batches).runners.contains(id) || channel_of(Output::piece_bodies).runners.contains(id);
      const bool is_far = distance_m > settings.parts_within_m * (is_streamed ? 1.25 : 1);
      if (is_far && is_streamed && island != nullptr) left_behind.push_back(*island);
      if (is_far || failed_surfaces_.contains(id)) continue;
      if (world->is_built(id) && !building_.contains(id)) {
        near.push_back(id);
        continue;
      }
      unbuilt.emplace_back(distance_m, id);
    }
    build(std::move(unbuilt));
    release(left_behind);
    return near;
  }

  /// Builds just those surfaces, each of which has its urgency. The nearest goes first, since a job may begin at once.
  void build(std::vector<std::pair<double, std::string>> surfaces) {
    std::ranges::sort(surfaces);
    std::map<std::string, Building> earlier = std::exchange(building_, {});
    for (const auto& [distance_m, id] : surfaces) {
      Building& building = building_[id];
      if (auto known = earlier.extract(id)) building = std::move(known.mapped());
      if (!building.job) {
        building.job = scheduler_->add(Lane::slow, distance_m, [snapshot = world, id](Progress& /*progress*/) {
          std::ignore = snapshot->scatter_on(id);
        });
      }
      building.job->set_priority(distance_m);
      building.is_awaited = distance_m < 0;
    }
    for (const auto& [id, building] : earlier) building.job->cancel();
  }

  void release(std::span<const WorldPart> islands) {
    if (islands.empty()) return;
    World next = *world;
    for (const WorldPart& island : islands) next.release(island);
    scheduler_->discard(std::exchange(world, std::make_shared<const World>(std::move(next))));
  }

  /// The distance to the nearest viewer, or -1 if one is waiting for solids there.
  [[nodiscard]] double urgency_of(const Rect& region, std::span<const Viewer> viewers) const {
    double nearest_m = infinity;
    for (const Viewer& viewer : viewers) {
      const double distance_m = region.distance_to(flatten(viewer.at));
      if (viewer.wants == Viewer::Wants::solids_first && distance_m <= settings.solid_pieces_within_m) return -1;
      if (viewer.wants != Viewer::Wants::footing) nearest_m = std::min(nearest_m, distance_m);
    }
    return nearest_m;
  }

  void send(Output output, const std::string& name, StreamRunner& runner, std::span<const Viewer> all) {
    const bool is_on_surface = output == Output::piece_bodies || output == Output::batches;
    std::vector<Viewer>& viewers = scratch_;
    viewers.clear();
    for (const Viewer& viewer : all) {
      if (is_wanted(output, viewer.wants))
        viewers.push_back({is_on_surface ? into_surfaces_.at(name) * viewer.at : viewer.at, viewer.wants});
    }
    std::erase_if(viewers, [](const Viewer& viewer) { return !(glm::length(viewer.at) < world_limit_m); });
    // An island's navigation is one tile, which is there wherever the viewers are.
    if (output == Output::navigation && !name.empty()) viewers = {Viewer()};
    const bool has_stepped = (is_on_surface && touched_.parts) || have_stepped(output, runner.viewers(), viewers);
    if (has_stepped || resends || new_runners_.contains(&runner) || is_touched(output, name, touched_) ||
        (retries && runner.status().is_waiting))
      runner.send({world, viewers, settings, awaited_version_}, touched_);
  }

  Scheduler* scheduler_;
  Converter converter_;
  std::array<Channel, output_count> channels_;
  std::set<const StreamRunner*> new_runners_;
  std::uint64_t streams_started_ = 0;
  /// Since the last `follow`.
  Touched touched_;
  std::vector<Viewer> planned_for_;
  /// From the world's space to each surface's.
  std::map<std::string, Transform> into_surfaces_;
  std::map<std::string, Building> building_;
  std::set<std::string> failed_surfaces_;
  std::vector<Vec3> awaited_;
  std::uint64_t awaited_version_ = 0;
  std::vector<Viewer> scratch_;
};

LiveWorld::LiveWorld(Scheduler& scheduler, Converter converter)
    : state_(std::make_unique<State>(scheduler, std::move(converter))) {}

LiveWorld::~LiveWorld() { state_->stop_all(); }

const std::shared_ptr<const World>& LiveWorld::world() const { return state_->world; }

EditResult LiveWorld::apply(std::span<const Edit> edits) {
  World next = *state_->world;
  EditResult result = next.apply(edits);
  state_->set_world(std::move(next), result.touched);
  return result;
}

bool LiveWorld::commit(const World& base, World edited, const Touched& touched) {
  if (&base.description() != &state_->world->description() || base.ground != state_->world->ground) return false;
  edited.catch_up(base, *state_->world);
  state_->set_world(std::move(edited), touched);
  return true;
}

void LiveWorld::set_settings(const StreamSettings& settings) {
  require_within("solids_within_m", settings.solid_pieces_within_m, {0, 2000});
  require_within("solid_within_m", settings.solid_ground_within_m, {0, 4000});
  require_within("navigation_within_m", settings.navigation_within_m, {0, 2000});
  require_within("error_per_m", settings.error_per_m, {1e-6, infinity});
  if (settings == state_->settings) return;
  if (settings.live_within_m != state_->settings.live_within_m) state_->restart(Output::batches);
  state_->settings = settings;
  state_->needs_planning = state_->resends = true;
}

void LiveWorld::set_surface_transform(const std::string& id, const Transform& transform) {
  const auto [known, is_new] = state_->transforms.try_emplace(id, transform);
  state_->needs_planning = state_->needs_planning || is_new || known->second != transform;
  known->second = transform;
}

void LiveWorld::restart(Output output) { state_->restart(output); }
void LiveWorld::retry() { state_->retries = true; }
void LiveWorld::follow(std::span<const Viewer> viewers) { state_->follow(viewers); }
std::optional<Change> LiveWorld::next_change(Output output, std::any* converted) {
  return state_->next_change(output, converted);
}
void LiveWorld::wait(Output output) { state_->wait(output); }
bool LiveWorld::is_settled(Output output) const { return state_->is_settled(output); }
bool LiveWorld::are_awaited_solids_there() const { return state_->are_awaited_solids_there(); }
std::size_t LiveWorld::tiles_made(Output output) const { return state_->tiles_made(output); }
std::size_t LiveWorld::tiles_left(Output output) const { return state_->tiles_left(output); }
std::shared_ptr<const NavTiles> LiveWorld::navigation(const std::string& space) const {
  return state_->navigation(space);
}

}  // namespace underfoot
