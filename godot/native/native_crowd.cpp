#include <utility>

#include "base/hash.hpp"
#include "classes.hpp"
#include "formats/crowd_file.hpp"
#include "geometry/plan.hpp"
#include "host.hpp"
#include "native_paths.hpp"

namespace underfoot::godot {
namespace {

constexpr std::array activity_names{"idle",    "walking",  "arrived", "blocked",    "on_link",
                                    "waiting", "boarding", "riding",  "off_ground", "steered"};
constexpr std::array event_names{"arrived", "blocked", "link_started", "link_ended"};
/// Fewer take less time than waking a thread does.
constexpr std::size_t fewest_for_a_worker = 100;
/// The position and the velocity of a body's foot, its radius and its height.
constexpr std::size_t floats_of_a_body = 8;

Vec3 level_vector(const glm::vec2& vector) { return {vector.x, 0, vector.y}; }

std::size_t activity_number(const CrowdAgent& agent) {
  constexpr auto off_ground = static_cast<std::size_t>(Activity::steered);
  if (agent.place.tile == nullptr && agent.activity != Activity::on_link) return off_ground;
  return agent.activity == Activity::steered ? off_ground + 1 : static_cast<std::size_t>(agent.activity);
}

/// A Crowd in the scene's space. Its agents keep their places on the navigation when that is moved.
class NativeCrowd final : public NativeObject {
 public:
  static constexpr const char* class_name = "UnderfootNativeCrowd";

  void set_ground(std::int64_t profile, const NativePaths& paths) {
    if (paths.mesh) {
      frame_ = paths.frame();
      from_scene_ = inverse_of(frame_);
    }
    // Until there is navigation, agents wait in the scene's space.
    if (paths.mesh && !std::exchange(has_frame_, true)) {
      CrowdState state = crowd().state();
      for (CrowdAgent& agent : state.agents) {
        for (Vec3* point : {&agent.place.spot.at, &agent.target, &agent.home}) *point = from_scene_ * *point;
        if (const Vec2 facing = own_way(level_vector(agent.facing)); length_squared(facing) > 1e-6)
          agent.facing = glm::normalize(facing);
      }
      crowd().restore(std::move(state));
    }
    crowd().set_ground(profile, paths.mesh, paths.shut());
  }

  void set_bodies(Floats numbers) {
    std::vector<CrowdBody> bodies;
    for (; numbers.size() >= floats_of_a_body; numbers = numbers.subspan(floats_of_a_body)) {
      bodies.push_back({from_scene_ * Vec3(numbers[0], numbers[1], numbers[2]),
                        own_way({numbers[3], numbers[4], numbers[5]}), numbers[6], numbers[7]});
    }
    crowd().set_bodies(std::move(bodies));
  }

  std::int64_t add(const Vec3& at, std::int64_t profile) {
    return static_cast<std::int64_t>(crowd().add(from_scene_ * at, profile));
  }
  void remove(std::int64_t id) { crowd().remove(id); }
  [[nodiscard]] bool has(std::int64_t id) const { return crowd().has(id); }
  [[nodiscard]] std::int64_t slot_of(std::int64_t id) const {
    return static_cast<std::int64_t>(Crowd::slot_of(crowd().agent(id).id));
  }
  [[nodiscard]] Array ids() const {
    std::vector<std::uint64_t> all;
    for (const CrowdAgent& agent : crowd().state().agents) {
      if (agent.id != 0) all.push_back(agent.id);
    }
    return Value::array(all, std::identity());
  }
  [[nodiscard]] Array ids_near(const Vec3& point, double radius_m) const {
    std::vector<std::pair<double, std::uint64_t>> near;
    for (const CrowdAgent& agent : crowd().state().agents) {
      const double away_m = glm::distance(frame_ * agent.at(), point);
      if (agent.id != 0 && away_m <= radius_m) near.emplace_back(away_m, agent.id);
    }
    std::ranges::sort(near);
    return Value::array(near, [](const auto& each) { return each.second; });
  }
  [[nodiscard]] std::int64_t profile_count() const { return std::ssize(crowd().state().planner.revisions); }

  [[nodiscard]] Dictionary gait(std::int64_t id) const {
    const Gait& own = crowd().agent(id).gait;
    return Value::dictionary({{"speed_m_s", double{own.speed_m_s}},
                              {"acceleration_m_s2", double{own.acceleration_m_s2}},
                              {"turn_deg_s", double{own.turn_deg_s}},
                              {"stop_m", double{own.stop_m}},
                              {"space_m", double{own.space_m}},
                              {"priority", own.priority}});
  }
  void set_gait(std::int64_t id, const Dictionary& gait) {
    const auto number = [&](const char* key) { return static_cast<float>(gait[key].as_number()); };
    crowd().set_gait(
        id,
        {number("speed_m_s"), number("acceleration_m_s2"), number("turn_deg_s"), number("stop_m"), number("space_m"),
         static_cast<std::int16_t>(std::clamp<std::int64_t>(gait["priority"].as_int(), -30'000, 30'000))});
  }

  void set_target(std::int64_t id, const Vec3& point) { crowd().set_target(id, from_scene_ * point); }
  void set_all_targets(const Vec3& point) {
    for (const CrowdAgent& agent : crowd().state().agents) {
      if (agent.id != 0) crowd().set_target(agent.id, from_scene_ * point);
    }
  }
  void stop(std::int64_t id) { crowd().stop(id); }
  void steer(std::int64_t id, const Vec3& wish, double left_m, const Vec3& end) {
    crowd().steer(id, own_way(wish), left_m, from_scene_ * end);
  }
  void push(std::int64_t id, const Vec3& velocity) { crowd().push(id, own_way(velocity)); }
  void face(std::int64_t id, const Vec3& direction) { crowd().face(id, own_way(direction)); }
  void teleport(std::int64_t id, const Vec3& at) { crowd().teleport(id, from_scene_ * at); }
  void follow_body(std::int64_t id, const Vec3& at) { crowd().follow_body(id, from_scene_ * at); }
  void give_node(std::int64_t id) { crowd().give_node(id); }
  [[nodiscard]] bool has_node(std::int64_t id) const { return crowd().has(id) && crowd().agent(id).has_node; }

  [[nodiscard]] Vec3 position(std::int64_t id) const { return frame_ * crowd().agent(id).at(); }
  [[nodiscard]] Vec3 velocity(std::int64_t id) const { return frame_.basis * level_vector(crowd().agent(id).velocity); }
  [[nodiscard]] Transform transform(std::int64_t id) const { return frame_ * pose_of(crowd().agent(id)); }
  [[nodiscard]] std::string activity(std::int64_t id) const {
    return activity_names[activity_number(crowd().agent(id))];
  }
  [[nodiscard]] bool has_neighbours(std::int64_t id) const {
    return crowd().agent(id).neighbour_count > 0 && crowd().agent(id).place.tile != nullptr;
  }

  /// With `on_worker`, a large crowd steps there. Any later call waits for it.
  void begin_step(double delta_s, std::int64_t threads, bool on_worker) {
    const auto count = static_cast<unsigned>(std::clamp<std::int64_t>(threads, 1, 64));
    if (!on_worker || crowd().state().agents.size() < fewest_for_a_worker) {
      crowd().step(delta_s, count);
      return;
    }
    job_ = scheduler().add(Lane::quick, -infinity,
                           [own = crowd_, delta_s, count](Progress& /*progress*/) { own->step(delta_s, count); });
  }

  /// Of the latest step, each with the name of its `signal`, its agent's `id` and any `link`.
  [[nodiscard]] Array events() const {
    return Value::array(crowd().events(), [&](const CrowdEvent& event) {
      const Value value =
          Value::dictionary({{"signal", event_names[static_cast<std::size_t>(event.kind)]}, {"id", event.agent}});
      if (event.kind >= CrowdEvent::Kind::link_started) {
        value.set("link", Value::dictionary({{"kind", std::string(name_of(event.link))},
                                             {"name", event.name},
                                             {"from", frame_ * event.from},
                                             {"to", frame_ * event.to}}));
      }
      return value;
    });
  }

  /// As a MultiMesh's buffer, in `space`. Slots that are free, have a node or are of another `profile` than one of 0 or
  /// more are all zeros.
  Typed<GDEXTENSION_VARIANT_TYPE_PACKED_FLOAT32_ARRAY> instances(const Transform& space, std::int64_t profile,
                                                                 bool has_colours, bool has_custom_data) {
    const Transform into = inverse_of(space) * frame_;
    const std::vector<CrowdAgent>& agents = crowd().state().agents;
    const std::size_t stride = 12 + (has_colours ? 4 : 0) + (has_custom_data ? 4 : 0);
    buffer_.assign(stride * agents.size(), 0);
    for (std::size_t slot = 0; slot < agents.size(); ++slot) {
      const CrowdAgent& agent = agents[slot];
      if (agent.id == 0 || agent.has_node || (profile >= 0 && std::cmp_not_equal(agent.profile, profile))) continue;
      const Transform own = into * pose_of(agent);
      float* next = &buffer_[slot * stride];
      for (int row = 0; row < 3; ++row) {
        for (const double value : {own.basis[0][row], own.basis[1][row], own.basis[2][row], own.origin[row]})
          *next++ = static_cast<float>(value);
      }
      if (has_colours) next = std::fill_n(next, 4, 1.F);
      if (has_custom_data) {
        std::ranges::copy(
            std::array{glm::length(agent.velocity), agent.walked_m, static_cast<float>(activity_number(agent)),
                       static_cast<float>(unit(hash(agent.id, 0)))},
            next);
      }
    }
    return Value(std::span<const float>(buffer_));
  }

  [[nodiscard]] Typed<GDEXTENSION_VARIANT_TYPE_PACKED_BYTE_ARRAY> save() const {
    return Value::bytes(write_crowd(crowd().state()) + (has_frame_ ? '\1' : '\0'));
  }
  /// Gives the ids of the agents that had `nodes`.
  Dictionary restore(Bytes bytes) {
    std::vector<std::uint64_t> with_nodes;
    const bool has_frame = bytes.ends_with('\1');
    CrowdState state = read_crowd(bytes.substr(0, bytes.size() - 1));
    for (CrowdAgent& agent : state.agents) {
      for (Vec3* point : {&agent.place.spot.at, &agent.target, &agent.home})
        *point = has_frame ? *point : from_scene_ * *point;
      if (agent.has_node) with_nodes.push_back(agent.id);
    }
    has_frame_ = has_frame_ || has_frame;
    crowd().restore(std::move(state));
    return Value::dictionary({{"nodes", Value::array(with_nodes, std::identity())}});
  }

 private:
  [[nodiscard]] Crowd& crowd() const {
    if (const std::shared_ptr<Job> job = std::exchange(job_, nullptr)) {
      scheduler().wait(*job);
      job->rethrow();
    }
    return *crowd_;
  }

  /// Its front is toward −z, as a Godot node's is.
  static Transform pose_of(const CrowdAgent& agent) {
    const Vec3 back = -level_vector(agent.facing);
    return {{glm::cross(upward, back), upward, back}, agent.at()};
  }

  [[nodiscard]] Vec2 own_way(const Vec3& vector) const { return flatten(from_scene_.basis * vector); }

  std::shared_ptr<Crowd> crowd_ = std::make_shared<Crowd>();
  mutable std::shared_ptr<Job> job_;
  Transform frame_;
  Transform from_scene_;
  bool has_frame_ = false;
  std::vector<float> buffer_;
};

}  // namespace

ClassBinding bind_native_crowd() {
  using Self = NativeCrowd;
  return bind_class<Self>(
      {bind_method("set_ground", &Self::set_ground, "profile", "paths"),
       bind_method("set_bodies", &Self::set_bodies, "numbers"),
       bind_method("add", &Self::add, "at", "profile"),
       bind_method("remove", &Self::remove, "id"),
       bind_method("has", &Self::has, "id"),
       bind_method("slot_of", &Self::slot_of, "id"),
       bind_method("ids", &Self::ids),
       bind_method("ids_near", &Self::ids_near, "point", "radius_m"),
       bind_method("profile_count", &Self::profile_count),
       bind_method("gait", &Self::gait, "id"),
       bind_method("set_gait", &Self::set_gait, "id", "gait"),
       bind_method("set_target", &Self::set_target, "id", "point"),
       bind_method("set_all_targets", &Self::set_all_targets, "point"),
       bind_method("stop", &Self::stop, "id"),
       bind_method("steer", &Self::steer, "id", "wish", "left_m", "end"),
       bind_method("push", &Self::push, "id", "velocity"),
       bind_method("face", &Self::face, "id", "direction"),
       bind_method("teleport", &Self::teleport, "id", "at"),
       bind_method("follow_body", &Self::follow_body, "id", "at"),
       bind_method("give_node", &Self::give_node, "id"),
       bind_method("has_node", &Self::has_node, "id"),
       bind_method("position", &Self::position, "id"),
       bind_method("velocity", &Self::velocity, "id"),
       bind_method("transform", &Self::transform, "id"),
       bind_method("activity", &Self::activity, "id"),
       bind_method("has_neighbours", &Self::has_neighbours, "id"),
       bind_method("begin_step", &Self::begin_step, "delta_s", "threads", "on_worker"),
       bind_method("events", &Self::events),
       bind_method("instances", &Self::instances, "space", "profile", "has_colours", "has_custom_data"),
       bind_method("save", &Self::save),
       bind_method("restore", &Self::restore, "bytes")});
}

}  // namespace underfoot::godot
