#include "formats/json_write.hpp"

namespace underfoot {
namespace {

constexpr std::size_t line_width = 100;

/// With `indent` empty, on one line, which is cut short once it is too wide.
std::string write(const Json& value, const std::string& indent) {
  if (!value.is_structured() || value.empty()) return compact_json(value);
  if (!indent.empty()) {
    std::string line = write(value, "");
    if (line.size() + indent.size() <= line_width) return line;
  }
  const std::string inner = indent.empty() ? "" : indent + "  ";
  std::string text;
  for (const auto& item : value.items()) {
    text += text.empty() ? inner : "," + (inner.empty() ? " " : inner);
    if (value.is_object()) text += compact_json(item.key()) + ": ";
    text += write(item.value(), inner);
    if (indent.empty() && text.size() > line_width) break;
  }
  return value.is_object() ? "{" + text + indent + "}" : "[" + text + indent + "]";
}

}  // namespace

std::string compact_json(const Json& value) { return value.dump(-1, ' ', false, Json::error_handler_t::replace); }

std::string as_utf8(std::string text) {
  if (std::ranges::all_of(text, [](unsigned char byte) { return byte < 0x80; })) return text;
  return Json::parse(compact_json(text));
}

std::string pretty_json(const Json& value) { return write(value, "\n") + "\n"; }

}  // namespace underfoot
