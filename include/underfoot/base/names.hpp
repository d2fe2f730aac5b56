#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

namespace underfoot {

/// Lowers ASCII letters and leaves all else.
std::string lower_case(std::string_view text);

/// How many letters must be added, dropped, changed or swapped to turn one word into the other, ignoring case.
std::size_t edit_distance(std::string_view from, std::string_view to);

/// The names that users may type for one kind of thing, such as pieces or keys.
class Names {
 public:
  Names() = default;
  /// `kind` is the word for one of them in messages, such as `piece`.
  Names(std::string kind, std::vector<std::string> names);

  /// The index of `name`, which may be in another letter case if only one name matches that way.
  [[nodiscard]] std::optional<std::size_t> find(const std::string& name) const;
  /// As `find`, but an unknown name throws an Error at `place`.
  [[nodiscard]] std::size_t index_of(const std::string& name, const std::string& place) const;
  /// A remedy for an unknown name: the nearest known one, or the choices.
  [[nodiscard]] std::string suggest(std::string_view name) const;

 private:
  std::string kind_;
  std::vector<std::string> names_;
  std::unordered_map<std::string, std::size_t> exact_;
  std::unordered_multimap<std::string, std::size_t> lowered_;
};

/// The `Names` of `things`, each named by its `member`.
template <typename Thing>
Names names_of(std::string kind, const std::vector<Thing>& things, std::string Thing::* member) {
  std::vector<std::string> names;
  names.reserve(things.size());
  for (const Thing& thing : things) names.push_back(thing.*member);
  return {std::move(kind), std::move(names)};
}

}  // namespace underfoot
