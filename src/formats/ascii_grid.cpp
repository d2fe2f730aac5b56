// Esri's ASCII grid: a header of keys and numbers, and then the samples from the north-west corner, row by row.
#include <fast_float/fast_float.h>
#include <map>

#include "brush/brush_map.hpp"
#include "formats/image_reading.hpp"
#include "underfoot/base/names.hpp"

namespace underfoot {
namespace {

constexpr const char* export_again = "export it again as an Esri ASCII grid, in UTF-8";

/// The words of a text, however they are spaced and laid out in lines.
class Words {
 public:
  explicit Words(std::string_view text) : text_(text), end_(text.starts_with("\xef\xbb\xbf") ? 3 : 0) { advance(); }

  /// Empty at the end.
  [[nodiscard]] std::string_view word() const { return text_.substr(start_, end_ - start_); }

  void advance() {
    const auto is_space = [&](std::size_t at) { return static_cast<unsigned char>(text_[at]) <= ' '; };
    for (start_ = end_; start_ < text_.size() && is_space(start_);) ++start_;
    for (end_ = start_; end_ < text_.size() && !is_space(end_);) ++end_;
  }

  /// Some countries' programs write a comma for the point.
  [[nodiscard]] std::optional<double> number() const {
    std::string plain(word().substr(word().starts_with('+') ? 1 : 0, 400));
    std::ranges::replace(plain, ',', '.');
    double value = 0;
    const auto [last, failure] = fast_float::from_chars(plain.data(), plain.data() + plain.size(), value);
    return failure == std::errc() && last == plain.data() + plain.size() ? std::optional(value) : std::nullopt;
  }

  double take_number() {
    const std::optional<double> value = number();
    if (word().empty()) fail("the grid is cut off, or has fewer samples than its header says");
    if (!value) fail(fmt::format("\"{}\" is not a number", word().substr(0, 24)));
    advance();
    return *value;
  }

  [[noreturn]] void fail(const std::string& problem) const {
    throw Error(at_line(std::ranges::count(text_.substr(0, start_), '\n') + 1), problem, export_again);
  }

 private:
  std::string_view text_;
  std::size_t start_ = 0;
  std::size_t end_ = 0;
};

using Header = std::map<std::string, double>;

Header read_header(Words& words) {
  const Names keys("key", {"ncols", "nrows", "xllcorner", "yllcorner", "xllcenter", "yllcenter", "cellsize", "dx", "dy",
                           "nodata_value"});
  Header header;
  while (!words.word().empty() && !words.number()) {
    const std::string key = lower_case(words.word().substr(0, 24));
    if (!keys.find(key)) words.fail(fmt::format("\"{}\" is neither a number nor a key of the header", key));
    words.advance();
    header[key] = words.take_number();
  }
  return header;
}

int count_in(const Header& header, const std::string& key) {
  if (!header.contains(key)) throw Error(key, "the header lacks this key", export_again);
  require_within(key, header.at(key), {1, 1e9});
  return static_cast<int>(header.at(key));
}

std::optional<Vec2> spacing_in(const Header& header, int rows) {
  const auto either = [&](const char* key, const char* other) {
    const auto found = header.find(header.contains(key) ? key : other);
    return found != header.end() ? found->second : 0;
  };
  const Vec2 cell(either("dx", "cellsize"), either("dy", "cellsize"));
  if (!(cell.x > 0 && cell.y > 0)) return std::nullopt;
  const Vec2 corner(either("xllcorner", "xllcenter"), either("yllcorner", "yllcenter"));
  // The format does not name its unit. No survey in metres is this fine and this near its origin.
  const bool may_be_degrees = std::abs(corner.x) <= 360 && std::abs(corner.y) <= 90;
  if (may_be_degrees && cell.y < 0.02) return metres_of_degrees(cell, corner.y + cell.y * rows / 2);
  return may_be_degrees && cell.y < 1 && corner != Vec2(0) ? Vec2(not_a_number) : cell;
}

}  // namespace

bool is_ascii_grid(std::string_view bytes) { return lower_case(Words(bytes.substr(0, 256)).word()) == "ncols"; }

ImageChannel read_ascii_grid(std::string_view text, const ImageOptions& options) {
  if (text.starts_with("\xff\xfe") || text.starts_with("\xfe\xff"))
    throw Error("", "the file is UTF-16", "save it as UTF-8");
  Words words(text);
  const Header header = read_header(words);
  const int columns = count_in(header, "ncols");
  const int rows = count_in(header, "nrows");
  require_size(columns, rows, options);
  if (std::size_t{2} * columns * rows > text.size())
    throw Error("", "the grid is cut off, or has fewer samples than its header says", export_again);
  const double no_data = header.contains("nodata_value") ? header.at("nodata_value") : usual_no_data;
  Grid<float> samples(columns, rows);
  for (float& sample : samples.values) {
    const double value = words.take_number();
    sample = height_or_void(value == no_data ? not_a_number : value);
  }
  if (!words.word().empty()) words.fail("the grid has more samples than its header says");
  return {std::move(samples), 1, 1, true, spacing_in(header, rows)};
}

}  // namespace underfoot
