#include "formats/queries_file.hpp"

#include <fmt/format.h>

#include <fast_float/fast_float.h>

#include "brush/brush_map.hpp"
#include "formats/json.hpp"

namespace underfoot {
namespace {

constexpr std::string_view separators = " \t,;";
constexpr const char* remedy = "write X Y Z of the start and of the end, with a point for decimals, as UTF-8";

std::vector<double> numbers_in(std::string_view line, const std::string& place) {
  std::vector<double> numbers;
  for (std::size_t start = line.find_first_not_of(separators); start != std::string_view::npos;) {
    const std::size_t end = std::min(line.find_first_of(separators, start), line.size());
    const std::string_view word = line.substr(start, end - start);
    const std::string_view digits = word.substr(word.starts_with('+') ? 1 : 0);
    const auto [last, failure] =
        fast_float::from_chars(digits.data(), digits.data() + digits.size(), numbers.emplace_back());
    if (failure != std::errc() || last != digits.data() + digits.size())
      throw Error(place, fmt::format("\"{}\" is not a number", as_utf8(std::string(word.substr(0, 24)))), remedy);
    require_within(place, numbers.back(), {-world_limit_m, world_limit_m});
    start = line.find_first_not_of(separators, end);
  }
  return numbers;
}

}  // namespace

std::vector<PathQuery> read_queries(std::string_view text) {
  if (text.starts_with("\xef\xbb\xbf")) text.remove_prefix(3);
  std::vector<PathQuery> queries;
  for (int number = 1; !text.empty(); ++number) {
    const std::string_view line = text.substr(0, text.find_first_of("\r\n"));
    text.remove_prefix(std::min(line.size() + (text.substr(line.size()).starts_with("\r\n") ? 2 : 1), text.size()));
    const std::vector<double> all = numbers_in(line.substr(0, line.find('#')), at_line(number));
    if (all.empty()) continue;
    if (all.size() != 6) throw Error(at_line(number), fmt::format("there are {} numbers, not six", all.size()), remedy);
    queries.push_back({{all[0], all[1], all[2]}, {all[3], all[4], all[5]}});
  }
  if (queries.empty()) throw Error("", "the file has no queries", remedy);
  return queries;
}

}  // namespace underfoot
