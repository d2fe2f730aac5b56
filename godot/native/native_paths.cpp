#include "native_paths.hpp"

#include <glm/matrix.hpp>

#include "classes.hpp"
#include "host.hpp"
#include "nav/modified_tiles.hpp"
#include "nav/stitch.hpp"
#include "nav_drawing.hpp"
#include "nav_values.hpp"
#include "underfoot/base/names.hpp"

namespace underfoot::godot {
namespace {

/// How far the server's polygons may be from open ground.
constexpr double served_tolerance_m = 0.1;

}  // namespace

Transform inverse_of(const Transform& transform) {
  const Mat3 basis = glm::inverse(transform.basis);
  return {basis, -(basis * transform.origin)};
}

Dictionary NativeField::at(const Vec3& point) const {
  const CostSearch::Way way = field ? field->at(inverse_of(frame) * point) : CostSearch::Way();
  if (way.cost == infinity) return Value::dictionary();
  return Value::dictionary({{"distance_m", way.cost}, {"next", frame * way.next}, {"target", way.target}});
}

void NativePaths::place_at(const Transform& place, const Strings& shut) {
  frame_ = place;
  from_scene_ = inverse_of(place);
  for (const Value& name : shut.items()) shut_.insert(lower_case(name.as_text()));
}

Dictionary NativePaths::find_path(const Vec3& from, const Vec3& to, double detour_m, bool builds) const {
  if (!mesh) throw Error("", "the navigation is not built yet", "");
  std::shared_ptr<const TiledNavMesh> own = mesh;
  if (builds && tiles) own = std::make_shared<const TiledNavMesh>(mesh_beyond(*tiles, agent, current_progress()));
  if (builds && tiles && modifiers) own = with_modifiers(own, agent, *modifiers);
  Path path = NavQuery(own, shut_).find(from_scene_ * from, from_scene_ * to, detour_m);
  for (Vec3& point : path.points) point = frame_ * point;
  const Value value = path_value(path);
  if (path.meets_unbuilt) value.set("meets_unbuilt", true);
  if (path.platform != 0) value.set("platform", path.platform);
  if (path.outcome == Path::Outcome::not_built && !builds)
    value.set(
        "reason",
        "the way may lead past navigation_within_m, or over tiles that are not built yet; request_path looks further");
  if (path.outcome == Path::Outcome::not_built && builds)
    value.set("reason", std::string("no way was found in a square kilometre of ground; ") +
                            (own->sectors ? "a platform or a door may part the ends"
                                          : "call prepare_paths, or find the way in parts"));
  if (path.outcome == Path::Outcome::too_long) value.set("reason", "no way is within detour_m of the straight line");
  return value;
}

bool NativePaths::is_reachable(const Vec3& from, const Vec3& to) const {
  return mesh && NavQuery(mesh, shut_).is_reachable(from_scene_ * from, from_scene_ * to);
}

Vec3 NativePaths::stand(const Vec3& point, double fall_m) const {
  const std::optional<NavPlace> place = mesh ? mesh->stand(from_scene_ * point, fall_m, shut_) : std::nullopt;
  return place ? frame_ * place->spot.at : Vec3(infinity);
}

Vec3 NativePaths::nearest(const Vec3& point) const {
  return in_scene(mesh ? NavQuery(mesh, shut_).nearest(from_scene_ * point) : std::nullopt);
}

Vec3 NativePaths::random_point(const Vec3& centre, double radius_m, std::int64_t seed) const {
  return in_scene(mesh ? NavQuery(mesh, shut_).random_point(from_scene_ * centre, radius_m, seed) : std::nullopt);
}

Dictionary NativePaths::raycast(const Vec3& from, const Vec3& to) const {
  const std::optional<NavQuery::Hit> hit =
      mesh ? NavQuery(mesh, shut_).raycast(from_scene_ * from, from_scene_ * to) : std::nullopt;
  return Value::dictionary({{"hit", !hit || hit->is_blocked},
                            {"position", hit ? frame_ * hit->point : from},
                            {"normal", hit ? frame_.basis * hit->normal : Vec3(0)}});
}

double NativePaths::wall_distance(const Vec3& point, double most_m) const {
  return mesh ? NavQuery(mesh, shut_).wall_distance(from_scene_ * point, most_m).value_or(0) : 0;
}

void NativePaths::take_field(Points targets, double within_m, NativeField& field) const {
  if (!mesh) return;
  std::vector<Vec3> own;
  own.reserve(targets.size());
  for (const glm::vec3& target : targets) own.push_back(from_scene_ * Vec3(target));
  field.field = std::make_unique<DistanceField>(mesh, shut_, own, within_m);
  field.frame = frame_;
}

Dictionary NativePaths::prepare_far_paths() const {
  if (!mesh || !tiles) throw Error("", "the navigation is not built yet", "");
  return Value::dictionary({{"done", underfoot::prepare_far_paths(*tiles, agent, current_progress())}});
}

bool NativePaths::lacks_far_paths() const { return mesh && tiles && !tiles->sectors_of(agent); }

Array NativePaths::gate_names() const {
  return Value::array(tiles ? tiles->gate_names : std::vector<std::string>(), std::identity());
}

Dictionary NativePaths::draw() const {
  if (!mesh || !tiles) return Value::dictionary();
  NavDrawing drawing;
  tiles->entries.for_each([&](const Cell& /*cell*/, const NavTiles::Entry& entry) {
    const NavTile& tile = (*entry.tiles)[agent];
    drawing.add(tile.mesh, tile.ground.get());
  });
  const Value value = drawing.value();
  value.set("scale", tiles->scale);
  return value;
}

Dictionary NativePaths::serve() const {
  if (!mesh || !tiles) return Value::dictionary();
  std::vector<const NavTile*> all;
  tiles->entries.for_each(
      [&](const Cell& /*cell*/, const NavTiles::Entry& entry) { all.push_back(&(*entry.tiles)[agent]); });
  const NavTile whole = stitched(*tiles->meshes[agent], all, served_tolerance_m);
  const Value value = server_value(whole.mesh);
  value.set("gates", Value::array(whole.gate_names, std::identity()));
  value.set("scale", tiles->scale);
  return value;
}

ClassBinding bind_native_field() { return bind_class<NativeField>({bind_method("at", &NativeField::at, "point")}); }

ClassBinding bind_native_paths() {
  using Self = NativePaths;
  return bind_class<Self>(
      {bind_method("find_path", &Self::find_path, "from", "to", "detour_m", "builds"),
       bind_method("is_reachable", &Self::is_reachable, "from", "to"),
       bind_method("stand", &Self::stand, "point", "fall_m"), bind_method("nearest", &Self::nearest, "point"),
       bind_method("random_point", &Self::random_point, "centre", "radius_m", "seed"),
       bind_method("raycast", &Self::raycast, "from", "to"),
       bind_method("wall_distance", &Self::wall_distance, "point", "most_m"),
       bind_method("take_field", &Self::take_field, "targets", "within_m", "field"),
       bind_method("prepare_far_paths", &Self::prepare_far_paths),
       bind_method("lacks_far_paths", &Self::lacks_far_paths), bind_method("gate_names", &Self::gate_names),
       bind_method("draw", &Self::draw), bind_method("serve", &Self::serve)});
}

}  // namespace underfoot::godot
