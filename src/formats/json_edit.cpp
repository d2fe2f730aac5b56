#include "formats/json_edit.hpp"

#include <algorithm>
#include <vector>

#include "underfoot/base/names.hpp"

namespace underfoot {
namespace {

/// Past comments and `gaps`.
std::size_t skip_gaps(std::string_view text, std::size_t at, const char* gaps = " \t\r\n,:") {
  for (at = text.find_first_not_of(gaps, at); text[at] == '/'; at = text.find_first_not_of(gaps, at)) {
    // The parser ends a line's comment at a NUL too.
    at = text[at + 1] == '*' ? text.find("*/", at + 2) + 2 : text.find_first_of({"\r\n\0", 3}, at) + 1;
  }
  return at;
}

struct Extent {
  std::size_t first = 0;
  std::size_t end = 0;
};

/// The keys and values in a container, in turn. Returns where the value at `at` ends.
std::size_t scan(std::string_view text, std::size_t at, std::vector<Extent>* parts) {
  if (text[at] == '"') {
    for (++at; text[at] != '"'; ++at) at += text[at] == '\\' ? 1 : 0;
    return at + 1;
  }
  if (text[at] != '{' && text[at] != '[') return text.find_first_of(" \t\r\n,/]}", at);
  for (at = skip_gaps(text, at + 1); text[at] != '}' && text[at] != ']';) {
    const std::size_t end = scan(text, at, nullptr);
    if (parts != nullptr) parts->push_back({at, end});
    at = skip_gaps(text, end);
  }
  return at + 1;
}

std::vector<Extent> parts_of(std::string_view text, std::size_t container) {
  std::vector<Extent> parts;
  scan(text, container, &parts);
  return parts;
}

}  // namespace

std::size_t find_root(std::string_view text) { return skip_gaps(text, text.starts_with("\xef\xbb\xbf") ? 3 : 0); }

std::size_t find_member(std::string_view text, std::size_t object, const std::string& key) {
  const std::vector<Extent> parts = parts_of(text, object);
  for (std::size_t index = 0; index < parts.size(); index += 2) {
    const std::string_view typed = text.substr(parts[index].first + 1, parts[index].end - parts[index].first - 2);
    if (lower_case(typed) == key) return parts[index + 1].first;
  }
  return std::string_view::npos;
}

std::size_t find_item(std::string_view text, std::size_t list, std::size_t index) {
  return text.at(list) == '{' ? list : parts_of(text, list).at(index).first;
}

void set_member(std::string& text, std::size_t object, const std::string& key, const std::string& value) {
  if (const std::size_t at = find_member(text, object, key); at != std::string::npos) {
    text.replace(at, scan(text, at, nullptr) - at, value);
  } else if (const std::vector<Extent> parts = parts_of(text, object); !parts.empty()) {
    text.insert(parts.back().end, ", \"" + key + "\": " + value);
  } else {
    text.insert(object + 1, "\"" + key + "\": " + value);
  }
}

void remove_member(std::string& text, std::size_t object, const std::string& key) {
  const std::vector<Extent> parts = parts_of(text, object);
  const auto value = std::ranges::find(parts, find_member(text, object, key), &Extent::first);
  if (value == parts.end()) return;
  const auto name = value - 1;
  const bool is_last = value + 1 == parts.end();
  if (!is_last) text.erase(skip_gaps(text, value->end, " \t\r\n"), 1);
  text.erase(name->first, value->end - name->first);
  if (is_last && name != parts.begin()) text.erase(skip_gaps(text, (name - 1)->end, " \t\r\n"), 1);
}

}  // namespace underfoot
