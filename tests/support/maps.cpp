#include "support/maps.hpp"

#include "nav/path_index.hpp"
#include "support/yards.hpp"
#include "underfoot/base/names.hpp"

#include <fmt/core.h>
#include <gtest/gtest.h>

#include "geometry/plan.hpp"

namespace underfoot::test {
namespace {

std::string side(const Vec3& a, const Vec3& b, const Vec3& c, const std::string& texture) {
  return fmt::format("( {} {} {} ) ( {} {} {} ) ( {} {} {} ) {} 0 0 0 1 1\n", a.x, a.y, a.z, b.x, b.y, b.z, c.x, c.y,
                     c.z, texture);
}

LoadedNavigation load(const std::string& map, MemoryFiles files) {
  Progress progress;
  files.files["level.map"] = map;
  return load_navigation("level.map", {.rules = files.files.contains("rules.json") ? "rules.json" : "", .threads = 1},
                         files, progress);
}

std::shared_ptr<const NavMesh> fit(LoadedNavigation& loaded, const AgentProfile& agent) {
  Progress progress;
  return loaded.mesh_for(agent, 1, progress);
}

TiledNavMesh prepared_tiles(const std::shared_ptr<const Navigation>& navigation, const NavMesh& mesh) {
  Progress progress;
  return prepared(in_tiles(navigation, mesh), progress);
}

}  // namespace

std::string prism(const std::vector<Vec2>& outline, const Range& heights, const Vec2& gradient,
                  const Vec2& bottom_gradient, const std::string& texture) {
  const auto top = [&](const Vec2& point) { return Vec3(point, heights.high + glm::dot(gradient, point)); };
  const auto bottom = [&](const Vec2& point) { return Vec3(point, heights.low + glm::dot(bottom_gradient, point)); };
  std::string text = "{\n" + side(top(outline[0]), top(outline[2]), top(outline[1]), texture) +
                     side(bottom(outline[0]), bottom(outline[1]), bottom(outline[2]), texture);
  for (std::size_t index = 0; index < outline.size(); ++index) {
    text += side({outline[index], 0}, {outline[index], 64}, {outline[(index + 1) % outline.size()], 0}, texture);
  }
  return text + "}\n";
}

Vec3 Placing::operator()(const Vec3& point) const {
  const SinCos turn = sin_cos_deg(angle_deg);
  return Vec3(point.x * turn.cos - point.y * turn.sin, point.x * turn.sin + point.y * turn.cos, point.z) + offset;
}

std::string Placing::box(const Vec3& min, const Vec3& max, const std::string& texture) const {
  const auto at = [&](double x, double y) { return Vec2((*this)({x, y, 0})); };
  return prism({at(min.x, min.y), at(max.x, min.y), at(max.x, max.y), at(min.x, max.y)},
               {min.z + offset.z, max.z + offset.z}, Vec2(0), Vec2(0), texture);
}

std::string shell(const Vec3& min, const Vec3& max, const Placing& placing) {
  std::string text;
  for (int axis = 0; axis < 3; ++axis) {
    for (const double start : {min[axis] - 16, max[axis]}) {
      Box slab{min, max};
      slab.min[axis] = start;
      slab.max[axis] = start + 16;
      text += placing.box(slab.min, slab.max);
    }
  }
  return text;
}

std::string entity(const std::string& class_name, const std::string& brushes, const std::vector<std::string>& keys) {
  std::string text = "{\n\"classname\" \"" + class_name + "\"\n";
  for (std::size_t index = 0; index < keys.size(); index += 2)
    text += "\"" + keys[index] + "\" \"" + keys[index + 1] + "\"\n";
  return text + brushes + "}\n";
}

AgentProfile player(double drop, double jump_height, double jump_distance) {
  AgentProfile agent = default_agent(quake);
  agent.drop_m = drop / 32;
  agent.jump_height_m = jump_height / 32;
  agent.jump_distance_m = jump_distance / 32;
  return agent;
}

Level::Level(const std::string& map, const AgentProfile& agent, MemoryFiles files)
    : Level(load(map, std::move(files)), agent) {}

Level::Level(LoadedNavigation loaded, const AgentProfile& agent)
    : navigation(loaded.saved.navigation), mesh(fit(loaded, agent)), finder(prepared_tiles(navigation, *mesh)) {}

void Level::set_shut(std::size_t gate, bool is_shut) {
  const std::string name = lower_case(navigation->gates.at(gate).name);
  if (is_shut) {
    finder.shut().insert(name);
  } else {
    finder.shut().erase(name);
  }
}

Path Level::path(const Vec3& from, const Vec3& to) {
  Path found = finder.find(quake.to_world(from), quake.to_world(to));
  EXPECT_EQ(finder.is_reachable(quake.to_world(from), quake.to_world(to)), found.outcome == Path::Outcome::found);
  TiledNavMesh unprepared = finder.mesh();
  unprepared.index = nullptr;
  const Path searched = NavQuery(std::make_shared<const TiledNavMesh>(unprepared), finder.shut())
                            .find(quake.to_world(from), quake.to_world(to));
  EXPECT_EQ(searched.outcome, found.outcome);
  // How long a step makes a path depends on where the points beside it are.
  const double climb_m = found.length_m > plan_length(found) + 1e-6 ? mesh->agent.step_m : 0;
  EXPECT_NEAR(searched.length_m, found.length_m, 0.001 * found.length_m + 0.002 + climb_m) << searched << found;
  for (Vec3& point : found.points) point = quake.to_map(point);
  found.length_m *= 32;
  return found;
}

bool Level::joins(const Vec3& from, const Vec3& to) {
  const Path::Outcome outcome = path(from, to).outcome;
  EXPECT_TRUE(outcome == Path::Outcome::found || outcome == Path::Outcome::not_connected) << reason_of(outcome);
  return outcome == Path::Outcome::found;
}

double Level::headroom_at(const Vec3& point) const {
  const Vec3 at = quake.to_world(point);
  for (const Patch& patch : navigation->patches) {
    if (patch.kind == Patch::Kind::ground && glm::distance(nearest_in_plan(patch.polygon, patch.floor, at), at) < 1e-3)
      return patch.headroom_m * 32;
  }
  return -1;
}

std::string Level::warnings() const {
  std::string text;
  for (const Warnings* list : {&navigation->warnings, &mesh->warnings}) {
    for (const Fault& warning : *list) text += warning.text() + "\n";
  }
  return text;
}

}  // namespace underfoot::test
