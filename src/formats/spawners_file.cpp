#include "formats/spawners_file.hpp"

#include <fmt/format.h>

#include "formats/spawner_keys.hpp"
#include "underfoot/base/names.hpp"

namespace underfoot {
namespace {

constexpr std::string_view blanks = " \t\f\v";
constexpr std::string_view letters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_0123456789";

/// With LF for every line end, and a plain space for each unbreakable one, which text copied from a web page has.
std::string plain_text(std::string_view text) {
  if (text.starts_with("\xef\xbb\xbf")) text.remove_prefix(3);
  if (text.find('\0') != std::string_view::npos) {
    throw Error("line 1", "the file is UTF-16, or is not text", "save it as UTF-8");
  }
  std::string plain;
  for (; !text.empty(); text.remove_prefix(1)) {
    const bool is_unbreakable = text.starts_with("\xc2\xa0");
    if (is_unbreakable || text.starts_with("\r\n")) text.remove_prefix(1);
    const char letter = is_unbreakable ? ' ' : text.front();
    plain += letter == '\r' ? '\n' : letter;
  }
  return plain;
}

bool is_open_range(const std::string& key, std::string_view value) {
  const std::string word = lower_case(key);
  return (word == "height" || word == "steepness" || word == "waterdepth") && std::ranges::count(value, ',') == 1;
}

class SpawnersReader {
 public:
  explicit SpawnersReader(std::string_view text) : rest_(text) {}

  std::vector<Spawner> read() {
    std::vector<Spawner> spawners;
    while (skip_gaps()) {
      const std::string opened = place();
      const std::string word = take_word();
      if (lower_case(word) != "entityspawner") {
        throw Error(opened, "\"" + word + "\" is outside any block", "begin a block with \"entitySpawner {\"");
      }
      if (!skip_gaps() || !take("{")) throw Error(opened, "the block does not open", "write \"entitySpawner {\"");
      require_at_most(opened, static_cast<double>(spawners.size() + 1), spawners_limit, "spawners");
      spawners.push_back(read_block(opened));
    }
    return spawners;
  }

 private:
  [[nodiscard]] std::string place() const { return "line " + std::to_string(line_); }

  void skip(std::size_t count) {
    const std::string_view skipped = rest_.substr(0, count);
    line_ += std::ranges::count(skipped, '\n');
    rest_.remove_prefix(skipped.size());
  }

  bool take(std::string_view text) {
    if (!rest_.starts_with(text)) return false;
    skip(text.size());
    return true;
  }

  /// Passes space, semicolons and comments. False at the end of the file.
  bool skip_gaps() {
    while (true) {
      skip(rest_.find_first_not_of(" \t\f\v\n;"));
      if (rest_.starts_with('#') || rest_.starts_with("//")) {
        skip(rest_.find('\n'));
      } else if (rest_.starts_with("/*")) {
        const std::size_t end = rest_.find("*/", 2);
        if (end == std::string_view::npos) throw Error(place(), "the comment is never closed", "end it with */");
        skip(end + 2);
      } else {
        return !rest_.empty();
      }
    }
  }

  /// Or else whatever stands there, for a message.
  std::string take_word() {
    std::size_t length = rest_.find_first_not_of(letters);
    if (length == 0) length = rest_.find_first_of(" \t\n=");
    const std::string word(rest_.substr(0, std::clamp<std::size_t>(length, 1, 60)));
    skip(word.size());
    return word;
  }

  /// Whether the next key of the same line begins at `at`.
  [[nodiscard]] bool has_key_at(std::size_t at) const {
    const std::size_t end = rest_.find_first_not_of(letters, at);
    if (end == at) return false;
    const std::size_t sign = rest_.find_first_not_of(blanks, end);
    return sign != std::string_view::npos && rest_[sign] == '=';
  }

  /// A pattern's own braces, and whatever it has in square brackets or after a backslash, do not end it.
  [[nodiscard]] std::size_t value_length() const {
    int braces = 0;
    char closer = 0;
    std::size_t at = 0;
    for (; at < rest_.size() && rest_[at] != '\n'; ++at) {
      const char letter = rest_[at];
      const bool follows_space = at == 0 || blanks.find(rest_[at - 1]) != std::string_view::npos;
      if (letter == '\\' && !rest_.substr(at).starts_with("\\\n")) {
        ++at;
      } else if (closer != 0) {
        closer = letter == closer ? '\0' : closer;
      } else if (letter == '[' || letter == '"') {
        closer = letter == '[' ? ']' : '"';
      } else if ((letter == '}' && braces == 0) || letter == ';' || rest_.substr(at, 2) == "//" ||
                 rest_.substr(at, 2) == "/*" || letter == '#' || (follows_space && has_key_at(at)) ||
                 (letter == ',' && has_key_at(at + 1))) {
        break;
      } else {
        braces += static_cast<int>(letter == '{') - static_cast<int>(letter == '}');
      }
    }
    return at;
  }

  Spawner read_block(const std::string& opened) {
    Spawner spawner{.places = {{"", opened}}};
    while (skip_gaps()) {
      if (take("}")) {
        finish_spawner(spawner);
        return spawner;
      }
      const std::string at = place();
      const std::string key = take_word();
      if (lower_case(key) == "entityspawner") break;
      skip(rest_.find_first_not_of(blanks));
      if (!take("="))
        throw Error(fmt::format("{}: {}", at, key), "there is no \"=\" after the key", "write key = value");
      skip(rest_.find_first_not_of(blanks));
      const std::size_t length = value_length();
      std::string_view value = rest_.substr(0, length);
      // A comma may part keys, unless it leaves the end of a range open.
      const std::size_t last = value.find_last_not_of(blanks);
      if (last != std::string_view::npos && value[last] == ',' && !is_open_range(key, value))
        value = value.substr(0, last);
      set_spawner_key(spawner, key, value, at);
      skip(length);
      take(",");
    }
    throw Error(opened, "the block is never closed", "end it with \"}\"");
  }

  std::string_view rest_;
  std::ptrdiff_t line_ = 1;
};

}  // namespace

std::vector<Spawner> read_spawners(std::string_view text) {
  require_at_most("", static_cast<double>(text.size()), spawners_limit_bytes, "bytes", "use a smaller file");
  return SpawnersReader(plain_text(text)).read();
}

}  // namespace underfoot
