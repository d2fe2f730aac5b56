#include "native_paths.hpp"

#include <glm/matrix.hpp>

#include "classes.hpp"
#include "nav_drawing.hpp"
#include "nav_values.hpp"

namespace underfoot::godot {

std::optional<TilePaths> NativePaths::paths(std::int64_t agent) const {
  if (!tiles || agent < 0 || agent >= std::ssize(tiles->agents)) return std::nullopt;
  TilePaths own = paths_of(tiles, agent);
  own.shut = shut;
  return own;
}

Vec3 NativePaths::from_scene(const Vec3& point) const { return glm::inverse(frame.basis) * (point - frame.origin); }

Dictionary NativePaths::find_path(std::int64_t agent, const Vec3& from, const Vec3& to, double detour_m) const {
  const std::optional<TilePaths> own = paths(agent);
  if (!own) throw Error("", "the navigation is not built yet", "");
  Path path = std::isfinite(detour_m) ? own->approach(from_scene(from), from_scene(to), detour_m)
                                      : own->find(from_scene(from), from_scene(to));
  for (Vec3& point : path.points) point = frame * point;
  return path_value(path);
}

Vec3 NativePaths::stand(std::int64_t agent, const Vec3& point, double fall_m) const {
  const std::optional<TilePaths> own = paths(agent);
  const std::optional<TilePaths::Place> place = own ? own->stand(from_scene(point), fall_m) : std::nullopt;
  return place ? frame * place->spot.at : Vec3(infinity);
}

Array NativePaths::gate_names() const {
  return Value::array(tiles ? tiles->gate_names : std::vector<std::string>(), std::identity());
}

Dictionary NativePaths::draw(std::int64_t agent) const {
  if (!paths(agent)) return Value::dictionary();
  NavDrawing drawing;
  tiles->entries.for_each([&](const Cell& /*cell*/, const NavTiles::Entry& entry) {
    const NavTile& tile = (*entry.tiles)[agent];
    drawing.add(tile.mesh, tile.ground.get());
  });
  const Value value = drawing.value();
  value.set("scale", tiles->scale);
  return value;
}

ClassBinding bind_native_paths() {
  using Self = NativePaths;
  return bind_class<Self>({bind_method("find_path", &Self::find_path, "agent", "from", "to", "detour_m"),
                           bind_method("stand", &Self::stand, "agent", "point", "fall_m"),
                           bind_method("gate_names", &Self::gate_names), bind_method("draw", &Self::draw, "agent")});
}

}  // namespace underfoot::godot
