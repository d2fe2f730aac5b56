#pragma once

#include <string>
#include <string_view>

// Changes JSON where it stands, keeping its comments and layout. The text must have passed `parse_json`.
// A value is given by the offset of its first byte.
namespace underfoot {

std::size_t find_root(std::string_view text);
/// In any letter case. `npos` if the object has none.
std::size_t find_member(std::string_view text, std::size_t object, const std::string& key);
/// A lone object counts as a list of one.
std::size_t find_item(std::string_view text, std::size_t list, std::size_t index);
/// Replaces the member's value, or adds it after the last.
void set_member(std::string& text, std::size_t object, const std::string& key, const std::string& value);
/// With one comma. Comments round it stay.
void remove_member(std::string& text, std::size_t object, const std::string& key);

}  // namespace underfoot
