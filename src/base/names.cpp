#include "underfoot/base/names.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "underfoot/base/error.hpp"

namespace underfoot {

std::string lower_case(std::string_view text) {
  std::string lowered(text);
  for (char& letter : lowered) {
    if (letter >= 'A' && letter <= 'Z') letter = static_cast<char>(letter - 'A' + 'a');
  }
  return lowered;
}

std::size_t edit_distance(std::string_view from, std::string_view to) {
  // Past this length a word is no slip of the hand, and the work would grow with its square.
  constexpr std::size_t longest = 128;
  const std::string a = lower_case(from.substr(0, longest));
  const std::string b = lower_case(to.substr(0, longest));
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  std::vector<std::size_t> last = row;
  std::vector<std::size_t> before_last = row;
  for (std::size_t i = 1; i <= a.size(); ++i) {
    before_last.swap(last);
    last.swap(row);
    row[0] = i;
    for (std::size_t j = 1; j <= b.size(); ++j) {
      row[j] = std::min({last[j] + 1, row[j - 1] + 1, last[j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1)});
      const bool swapped = i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1];
      if (swapped) row[j] = std::min(row[j], before_last[j - 2] + 1);
    }
  }
  return row.back();
}

Names::Names(std::string kind, std::vector<std::string> names) : kind_(std::move(kind)), names_(std::move(names)) {
  for (std::size_t index = 0; index < names_.size(); ++index) {
    if (exact_.emplace(names_[index], index).second) lowered_.emplace(lower_case(names_[index]), index);
  }
}

std::optional<std::size_t> Names::find(const std::string& name) const {
  if (const auto found = exact_.find(name); found != exact_.end()) return found->second;
  const std::string lowered = lower_case(name);
  if (lowered_.count(lowered) != 1) return std::nullopt;
  return lowered_.find(lowered)->second;
}

std::size_t Names::index_of(const std::string& name, const std::string& place) const {
  if (const auto index = find(name)) return *index;
  throw Error(place, fmt::format("unknown {} \"{}\"", kind_, name), suggest(name));
}

std::string Names::suggest(std::string_view name) const {
  if (names_.empty()) return fmt::format("there is no {} to choose from", kind_);
  const auto distance = [&](const std::string& known) {
    // Leaving off the unit, as in "gap" for "gap_m", is one slip.
    return lower_case(known).starts_with(lower_case(name) + "_") ? 1 : edit_distance(name, known);
  };
  const std::string& nearest = *std::ranges::min_element(names_, {}, distance);
  if (distance(nearest) <= std::max<std::size_t>(2, name.size() / 3))
    return fmt::format("did you mean \"{}\"?", nearest);
  const auto shown = std::min<std::ptrdiff_t>(std::ssize(names_), 16);
  return fmt::format("use one of {}{}", fmt::join(names_.begin(), names_.begin() + shown, ", "),
                     shown < std::ssize(names_) ? ", ..." : "");
}

}  // namespace underfoot
