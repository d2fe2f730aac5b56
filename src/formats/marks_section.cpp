#include "formats/marks_section.hpp"

#include <set>

#include "underfoot/base/names.hpp"

namespace underfoot {
namespace {

Mark read_mark(const std::string& name, const JsonValue& value) {
  const auto numbers = value.numbers({2, 3}, "a point", "[x, y, z], or [x, z] for one on the ground");
  for (const double number : numbers) require_within(value.place(), number, {-world_limit_m, world_limit_m});
  return {name, {numbers.front(), numbers.size() == 3 ? numbers[1] : not_a_number, numbers.back()}};
}

/// By name, or in a list.
std::vector<Mark> read_list(const std::optional<JsonValue>& value) {
  std::vector<Mark> marks;
  if (!value) return marks;
  if (value->is_object()) {
    for (const auto& [name, item] : value->members()) marks.push_back(read_mark(name, item));
    return marks;
  }
  const std::vector<JsonValue> items = value->items();
  require_at_most(value->place(), static_cast<double>(items.size()), mark_limit, "marks");
  for (const JsonValue& item : items) marks.push_back(read_mark(item.place(), item));
  return marks;
}

void read_door(JsonObject& object, const std::string& place, Mechanism& lock) {
  const auto size = object.require("size_m", "A door's width, height and depth. Required with `at`.").as<Vec3>();
  double yaw_deg = 0;
  object.read("yaw_deg", yaw_deg, "A door's turn, counter-clockwise from above.");
  for (int axis = 0; axis < 3; ++axis) require_within(place + ".size_m", size[axis], {0.01, 10'000});
  require_within(place + ".yaw_deg", yaw_deg, {-1e6, 1e6});
  const auto [sin, cos] = sin_cos_deg(yaw_deg);
  // One that stands on the ground goes on down, as far as the ground may fall away under its ends.
  const double sunk_m = std::isnan(lock.mark.at.y) ? glm::length(flatten(size)) / 2 : 0;
  lock.leaves = {transformed(box_polytope(size + Vec3(0, sunk_m, 0)),
                             {{cos, 0, -sin, 0, 1, 0, sin, 0, cos}, {0, (size.y - sunk_m) / 2, 0}})};
}

void read_mechanisms(const std::optional<JsonValue>& value, Mechanism::Kind kind, std::vector<Mechanism>& all) {
  if (!value) return;
  const auto members = value->members();
  require_at_most(value->place(), static_cast<double>(members.size()), mark_limit, "marks");
  for (const auto& [name, item] : members) {
    Mechanism& mechanism = all.emplace_back(Mechanism{kind, {name}});
    const bool is_key = kind == Mechanism::Kind::key;
    if (is_key && !item.is_object()) {
      mechanism.mark = read_mark(name, item);
      continue;
    }
    JsonObject object(item);
    const std::optional<JsonValue> at = is_key ? object.require("at", "Where it is.")
                                               : object.find("at",
                                                             "The middle of a door's foot. A lock with no `at` has no "
                                                             "door, and holds back the point or goal of its own name.");
    if (at) mechanism.mark = read_mark(name, *at);
    if (at && !is_key) read_door(object, item.place(), mechanism);
    const char* needs_help = "The names of the keys and locks that must come first.";
    if (const auto needs = is_key ? object.find("needs", needs_help) : object.require("needs", needs_help))
      needs->read(mechanism.needs);
    int count = 0;
    object.read("count", count, "How many of `needs` are enough. Default: all.");
    require_within(item.place() + ".count", count, {0, static_cast<double>(mechanism.needs.size())});
    mechanism.count = static_cast<std::uint32_t>(count);
    object.refuse_unknown_keys();
  }
}

/// Throws an Error for a name that two have, or that one needs and none has.
void check_names(const std::vector<Mechanism>& mechanisms, const std::string& place) {
  std::vector<std::string> all;
  std::set<std::string> seen;
  for (const Mechanism& one : mechanisms) {
    if (!seen.insert(lower_case(all.emplace_back(one.mark.name))).second)
      throw Error(place, "two keys or locks are named \"" + one.mark.name + "\"", "rename one");
  }
  const Names names("key or lock", std::move(all));
  for (const Mechanism& one : mechanisms) {
    const std::string own = place + (one.kind == Mechanism::Kind::key ? ".keys." : ".locks.") + one.mark.name;
    for (const std::string& need : one.needs) std::ignore = names.index_of(need, own + ".needs");
  }
}

}  // namespace

Marks read_marks(const JsonValue& value) {
  Marks marks;
  JsonObject object(value);
  if (const auto start =
          object.find("start", "Where the player begins. A point is [x, y, z], or [x, z] for one on the ground."))
    marks.start = read_mark("start", *start);
  marks.points = read_list(object.find("points", "Places that must be reached, by name or in a list."));
  marks.goals = read_list(object.find("goals", "The same, but there need be no way back from them."));
  read_mechanisms(
      object.find(
          "keys",
          "By name: things that the player must touch, such as keys, buttons and coins. Each is a point or an object."),
      Mechanism::Kind::key, marks.mechanisms);
  read_mechanisms(object.find("locks", "By name: doors that open, for good, once they have what they need."),
                  Mechanism::Kind::lock, marks.mechanisms);
  check_names(marks.mechanisms, value.place());
  object.read("kill_height_m", marks.kill_height_m, "An agent that falls below this dies and starts again.");
  object.refuse_unknown_keys();
  return marks;
}

}  // namespace underfoot
