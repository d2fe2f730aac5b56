#include "formats/map_lexer.hpp"

#include <fast_float/fast_float.h>

#include "brush/brush_map.hpp"

namespace underfoot {
namespace {

bool is_space(char letter) { return static_cast<unsigned char>(letter) <= ' '; }
bool ends_line(char letter) { return letter == '\n' || letter == '\r'; }

}  // namespace

MapLexer::MapLexer(std::string_view text) : text_(text) {
  if (text.starts_with("\xff\xfe") || text.starts_with("\xfe\xff"))
    throw Error(at_line(1), "the file is UTF-16", "save it as UTF-8");
  if (text.starts_with("\xef\xbb\xbf")) at_ = 3;
}

void MapLexer::advance() {
  const char letter = text_[at_++];
  const bool has_more = at_ < text_.size();
  if (has_more && (letter == '\n' || (letter == '\r' && text_[at_] != '\n'))) ++line_;
}

bool MapLexer::is_at_end() {
  while (at_ < text_.size()) {
    const std::string_view rest = text_.substr(at_);
    if (is_space(rest[0])) {
      advance();
    } else if (rest.starts_with("//") || rest[0] == ';') {
      while (at_ < text_.size() && !ends_line(text_[at_])) ++at_;
    } else if (rest.starts_with("/*")) {
      while (at_ < text_.size() && !text_.substr(at_).starts_with("*/")) advance();
      at_ = std::min(at_ + 2, text_.size());
    } else {
      return false;
    }
  }
  return true;
}

void MapLexer::cut_off() const {
  throw Error(at_line(line_), "the file is cut off, or lacks a closing brace", "save or copy it again");
}

char MapLexer::peek() {
  if (is_at_end()) cut_off();
  return text_[at_];
}

bool MapLexer::take(char sign) {
  if (peek() != sign) return false;
  ++at_;
  if (sign == '{') ++depth_;
  if (sign == '}') --depth_;
  return true;
}

void MapLexer::expect(char sign) {
  if (!take(sign)) expected(std::string("\"") + sign + "\"");
}

void MapLexer::expected(std::string_view what) {
  peek();
  std::string found;
  for (const char letter : text_.substr(at_, 24)) {
    if (is_space(letter)) break;
    found += letter < 0x7f && letter > 0 ? letter : '?';
  }
  throw MapSlip{line_, "expected " + std::string(what) + ", not \"" + found + "\""};
}

bool MapLexer::is_at_number() { return std::string_view("0123456789+-.").find(peek()) != std::string_view::npos; }

double MapLexer::number() {
  const std::size_t sign = peek() == '+' ? 1 : 0;
  const char* first = text_.data() + at_ + sign;
  double value = 0;
  const auto [last, failure] = fast_float::from_chars(first, text_.data() + text_.size(), value);
  if (failure != std::errc() || std::isnan(value)) expected("a number");
  if (std::abs(value) >= 1e12) expected("a smaller number");
  at_ = static_cast<std::size_t>(last - text_.data());
  return value;
}

std::string MapLexer::quoted() {
  const std::size_t start = ++at_;
  for (; at_ < text_.size() && !ends_line(text_[at_]); ++at_) {
    if (text_[at_] != '"') continue;
    // A Windows path may end in a backslash, so one escapes a quote only if the line has another.
    const std::size_t next = text_[at_ - 1] == '\\' ? text_.find_first_of("\"\r\n", at_ + 1) : std::string_view::npos;
    if (next == std::string_view::npos || text_[next] != '"') return std::string(text_.substr(start, at_++ - start));
  }
  // Some editors let a value go on over several lines.
  while (at_ < text_.size() && text_[at_] != '"') advance();
  if (at_ == text_.size()) cut_off();
  return std::string(text_.substr(start, at_++ - start));
}

std::string MapLexer::word() {
  if (peek() == '"') return quoted();
  const std::size_t start = at_;
  while (at_ < text_.size() && !is_space(text_[at_])) ++at_;
  return std::string(text_.substr(start, at_ - start));
}

void MapLexer::skip_out_of(std::size_t depth) {
  while (depth_ >= depth) {
    // A brace that begins a longer word is part of a texture's name.
    const bool opens = peek() == '{' && (at_ + 1 == text_.size() || is_space(text_[at_ + 1]) || text_[at_ + 1] == '(');
    if (!take(opens ? '{' : '}')) word();
  }
}

}  // namespace underfoot
