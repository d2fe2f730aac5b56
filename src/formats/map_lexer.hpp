#pragma once

#include <string>
#include <string_view>

#include "underfoot/base/error.hpp"

namespace underfoot {

/// What the lexer throws where the text is not what was asked for. The reader may skip past it.
struct MapSlip {
  std::size_t line = 0;
  std::string problem;
};

/// Reads the words of a `.map`. Whatever asks for more at the end of the text throws an Error.
class MapLexer {
 public:
  explicit MapLexer(std::string_view text);

  bool is_at_end();
  /// The first character of what comes next.
  char peek();
  /// Passes `sign` if that comes next.
  bool take(char sign);
  void expect(char sign);
  double number();
  bool is_at_number();
  /// Text in quotes, or else all up to the next space, whatever it begins with.
  std::string word();
  /// Passes the `}` that closes the brace at `depth`.
  void skip_out_of(std::size_t depth);

  [[nodiscard]] std::size_t line() const { return line_; }
  /// How many braces are open.
  [[nodiscard]] std::size_t depth() const { return depth_; }
  [[noreturn]] void expected(std::string_view what);

 private:
  void advance();
  std::string quoted();
  [[noreturn]] void cut_off() const;

  std::string_view text_;
  std::size_t at_ = 0;
  std::size_t line_ = 1;
  std::size_t depth_ = 0;
};

}  // namespace underfoot
