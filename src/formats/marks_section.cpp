#include "formats/marks_section.hpp"

namespace underfoot {
namespace {

Mark read_mark(const std::string& name, const JsonValue& value) {
  const auto numbers = value.as<std::vector<double>>();
  if (numbers.size() != 2 && numbers.size() != 3)
    throw Error(value.place(), "this is not a point", "write [x, y, z], or [x, z] for one on the ground");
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

}  // namespace

Marks read_marks(const JsonValue& value) {
  Marks marks;
  JsonObject object(value);
  if (const auto start = object.find("start")) marks.start = read_mark("start", *start);
  marks.points = read_list(object.find("points"));
  marks.goals = read_list(object.find("goals"));
  object.read("kill_height_m", marks.kill_height_m);
  object.refuse_unknown_keys();
  return marks;
}

}  // namespace underfoot
