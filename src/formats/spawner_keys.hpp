#pragma once

#include <string>
#include <string_view>

#include "formats/json.hpp"
#include "underfoot/scatter/spawner.hpp"

// A spawner's keys, which are the same in a `.spawners` file and in a world file.
namespace underfoot {

/// `value` is as the `.spawners` file has it. Throws an Error at `place` for an unknown key or a bad value.
void set_spawner_key(Spawner& spawner, const std::string& key, std::string_view value, const std::string& place);
/// After its last key: pairs bare weights with the entities, and validates it.
void finish_spawner(Spawner& spawner);

/// From an object whose lists stand for values with commas.
Spawner read_spawner(const JsonValue& value);

}  // namespace underfoot
