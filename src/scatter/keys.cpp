#include "scatter/keys.hpp"

#include <fmt/compile.h>

#include <array>
#include <charconv>

#include "scatter/cluster.hpp"
#include "scatter/hand_placements.hpp"

namespace underfoot {
namespace {

void append_key(const std::string& surface_id, const std::string& owner, const SiteName& name, std::string& text) {
  ((text += surface_id) += ':') += owner;
  std::array<char, 80> numbers{':', '@'};
  char* end = fmt::format_to(&numbers[name.by_hand ? 2 : 1], FMT_COMPILE("{}:{}"), name.site.column, name.site.row);
  if (name.copy > 0) end = fmt::format_to(end, FMT_COMPILE("#{}"), name.copy + 1);
  if (name.socket >= 0) end = fmt::format_to(end, FMT_COMPILE("/{}"), name.socket);
  text.append(numbers.data(), end - numbers.data());
}

}  // namespace

void append_key(const Rule& rule, const SiteName& name, std::string& text) {
  const std::string& owner = [&]() -> const std::string& {
    if (name.spawner >= 0) return rule.spawning.spawners[name.spawner].name;
    return name.by_hand ? rule.input.kit[name.owner].id : rule.lattices[name.owner].name;
  }();
  append_key(rule.input.surface_id, owner, name, text);
}

std::string key_of(const std::string& surface_id, const AddedPiece& added) {
  std::string key;
  append_key(surface_id, added.hand.piece, {.site = millimetre_of(added.hand.at), .by_hand = true, .copy = added.copy},
             key);
  return key;
}

std::optional<SiteName> parse_key(const Rule& rule, const std::string& key) {
  const std::size_t start = rule.input.surface_id.size() + 1;
  const std::size_t row = key.rfind(':');
  const std::size_t column = row == std::string::npos ? row : key.rfind(':', row - 1);
  if (column == std::string::npos || column < start) return std::nullopt;
  const auto number_at = [&](std::size_t at) {
    std::int64_t number = 0;
    std::from_chars(key.data() + at, key.data() + key.size(), number);
    return std::clamp<std::int64_t>(number, -(1LL << 40), 1LL << 40);
  };
  SiteName name{.by_hand = key[column + 1] == '@'};
  name.site = {number_at(column + (name.by_hand ? 2 : 1)), number_at(row + 1)};
  if (const std::size_t copy = key.find('#', row); copy != std::string::npos) {
    name.copy = static_cast<std::uint32_t>(number_at(copy + 1) - 1);
  }
  if (const std::size_t socket = key.find('/', row); socket != std::string::npos) {
    name.socket = static_cast<std::int32_t>(number_at(socket + 1));
  }
  const std::string owner = key.substr(start, column - start);
  name.owner = name.by_hand ? rule.piece_names.find(owner).value_or(rule.pieces.size())
                            : std::ranges::find(rule.lattices, owner, &Lattice::name) - rule.lattices.begin();
  const std::vector<RuleSpawner>& spawners = rule.spawning.spawners;
  if (const auto found = std::ranges::find(spawners, owner, &RuleSpawner::name);
      found != spawners.end() && !name.by_hand) {
    name.spawner = static_cast<std::int32_t>(found - spawners.begin());
    name.owner = 0;
  }
  if (name.owner == (name.by_hand ? rule.pieces.size() : rule.lattices.size())) return std::nullopt;
  // Whatever was misread above shows when the key is written again.
  std::string written;
  append_key(rule, name, written);
  return written == key ? std::optional(name) : std::nullopt;
}

Rect bounds_of(const Rule& rule, const SiteName& name) {
  if (name.spawner >= 0) {
    const RuleSpawner& spawner = rule.spawning.spawners[name.spawner];
    if (!name.site.bounds(spawner.spacing_m).touches(Rect::everywhere())) return {};
    return Rect::around(try_point(spawner, name.site), spawner.radius_m.high + 0.002);
  }
  const Rect square = name.site.bounds(name.by_hand ? 0.001 : rule.lattices[name.owner].spacing_m);
  return square.grown(0.002).clipped(Rect::everywhere().grown(1));
}

}  // namespace underfoot
