// The ways in which a Scatter is changed after it is made: placing, removing, and saved games.
#include <fmt/core.h>

#include "geometry/obstacle.hpp"
#include "scatter/attachments.hpp"
#include "scatter/scatter_state.hpp"
#include "scatter/sites.hpp"

namespace underfoot {
namespace {

/// On steps that any file format carries whole, so that a saved game gives the same bits back.
HandEntry added_entry(const Rule& rule, AddedPiece added) {
  HandPlacement& hand = added.hand;
  validate(hand, "");
  hand.at = on_millimetres(hand.at);
  hand.yaw_deg = round_to(hand.yaw_deg, 1000);
  hand.scale = round_to(hand.scale, 1000);
  hand.lift_m = round_to(hand.lift_m, 1000);
  for (int axis = 0; axis < 3 && hand.up; ++axis) (*hand.up)[axis] = round_to((*hand.up)[axis], 1000);
  HandEntry entry = make_hand_entry(rule, hand, "");
  entry.asked.copy = added.copy;
  entry.asked.displaces = added.displaces;
  entry.is_added = true;
  return entry;
}

[[noreturn]] void no_ground(const std::string& key, const Vec2& at) {
  throw Error(key + "at", fmt::format("there is no ground at [{}, {}]", at.x, at.y), "move the piece onto the ground");
}

std::optional<Fault> crowding(const Rule& rule, const HandPlaced& placed, const HandPlaced& other) {
  const double gap_m = std::max(placed.claim.gap_m, other.claim.gap_m);
  const double apart_m = placed.claim.built.gap_to(other.claim.built);
  if (!placed.placement.blocks || !other.placement.blocks || apart_m > gap_m - 1e-9) return std::nullopt;
  return Fault{"", "",
               fmt::format(R"("{}" at [{}, {}] is {:.2f} m from "{}" at [{}, {}], closer than the gap of {} m)",
                           rule.input.kit[placed.placement.piece].id, placed.placement.at.x, placed.placement.at.z,
                           std::max(0.0, apart_m), rule.input.kit[other.placement.piece].id, other.placement.at.x,
                           other.placement.at.z, gap_m),
               "move one if they should be walked between"};
}

std::optional<Fault> first_crowding(const Rule& rule, const HandPlacements& by_hand, const Removals& removals,
                                    const HandPlaced& placed) {
  for (const HandEntry& neighbour : by_hand.near(placed.claim.built.bounds().grown(placed.claim.gap_m))) {
    const std::optional<HandPlaced> other = stand_by_hand(rule, neighbour);
    if (!other || neighbour.is_in_row || removals.has_taken(rule, other->placement)) continue;
    if (rule.removed.contains(site_name_of(rule, other->placement))) continue;
    if (std::optional<Fault> fault = crowding(rule, placed, *other)) return fault;
  }
  return std::nullopt;
}

}  // namespace

Placement Scatter::State::place(HandEntry entry, const std::string& key, Warnings& found) {
  const std::uint64_t misses = rule.input.surface->misses();
  const std::optional<HandPlaced> placed = stand_by_hand(rule, entry);
  // The world file's piece waits for ground that has not answered yet.
  if (!placed && (entry.is_added || rule.input.surface->misses() == misses)) no_ground(key, entry.asked.hand.at);
  if (std::optional<Fault> fault =
          placed && placed->placement.blocks ? first_crowding(rule, by_hand, removals, *placed) : std::nullopt) {
    fault->place = key.substr(0, key.size() - 1);
    found.push_back(*fault);
  }
  Placement placement = placed.value_or(HandPlaced{}).placement;
  placement.copy = by_hand.add(rule, std::move(entry)).asked.copy;
  return placement;
}

std::optional<Placement> Scatter::State::find(const SiteName& name, Seen seen) const {
  std::vector<Placement> there = grow_standing(bounds_of(rule, name), std::nullopt, seen);
  if (name.socket >= 0) {
    std::vector<Placement> attached;
    for (const Placement& host : there) attach_to(rule, host, std::nullopt, attached);
    leave_out_removed(rule, attached);
    if (seen == Seen::with_edits) removals.take_from(rule, attached);
    there = std::move(attached);
  }
  for (const Placement& placement : there) {
    if (site_name_of(rule, placement) == name) return placement;
  }
  return std::nullopt;
}

template <typename Change>
auto Scatter::edit(const Change& change) {
  const auto next = std::make_shared<State>(*state_);
  auto result = change(*next);
  state_ = next;
  return result;
}

Placement Scatter::place(const HandPlacement& hand, Warnings& warnings) {
  return edit([&](State& state) { return state.place(added_entry(state.rule, {hand}), "", warnings); });
}

bool Scatter::is_left_bare(const Vec3& point) const {
  const Rule& rule = state_->rule;
  const auto is_plant = [](const PieceClass& own) { return lower_case(own.name) == "plant"; };
  const std::size_t plant = std::ranges::find_if(classes(), is_plant) - classes().begin();
  constexpr double radius_m = 0.3;
  return rule.exclusions.touch({flatten(point), 0}, plant, false) ||
         (rule.input.obstacle && rule.input.obstacle->touches(point + Vec3(0, radius_m / 2, 0), radius_m));
}

bool Scatter::can_place(const HandPlacement& hand) const {
  const Rule& rule = state_->rule;
  const HandEntry entry = added_entry(rule, {hand});
  const std::optional<HandPlaced> placed = stand_by_hand(rule, entry);
  if (!placed ||
      length_squared(surface().at(entry.asked.hand.at).gradient) > rule.pieces[entry.piece].squared_gradient_max) {
    return false;
  }
  const Claim& claim = placed->claim;
  for (std::size_t piece_class = 0; piece_class < rule.classes.size(); ++piece_class) {
    const auto is_solid = [&](const RulePiece& piece) { return piece.piece_class == piece_class && piece.blocks(); };
    if (std::ranges::none_of(rule.pieces, is_solid)) continue;
    // A piece with no solids needs no gap, but cannot stand inside one that has.
    const double gap_m = placed->placement.blocks ? std::max(claim.gap_m, rule.classes[piece_class].gap_m) : 0;
    for (const Placement& other :
         placements_in(claim.built.bounds().grown(gap_m + reach_of(piece_class)), piece_class)) {
      if (other.blocks && claim.built.gap_to(outline(rule, other)) < gap_m) return false;
    }
  }
  return true;
}

std::optional<Placement> Scatter::plant(const HandPlacement& hand) {
  if (!can_place(hand)) return std::nullopt;
  Warnings none;
  return edit(
      [&](State& state) { return state.place(added_entry(state.rule, {.hand = hand, .displaces = false}), "", none); });
}

std::optional<Placement> Scatter::find(const std::string& key) const {
  const std::optional<SiteName> name = parse_key(state_->rule, key);
  return name ? state_->find(*name, Seen::with_edits) : std::nullopt;
}

std::optional<Placement> Scatter::remove(const std::string& key) {
  const std::optional<Placement> placement = find(key);
  if (!placement) return std::nullopt;
  return edit([&](State& state) {
    // A planted piece leaves no trace. Any other stays in the rule, so that nothing moves into its place.
    bool was_planted = false;
    const SiteName name = site_name_of(state.rule, *placement);
    state.by_hand.erase_if(bounds_of(state.rule, name), [&](const HandEntry& entry) {
      const bool is_it = !entry.asked.displaces && SiteName{entry.site, true, entry.piece, entry.asked.copy} == name;
      was_planted = was_planted || is_it;
      return is_it;
    });
    state.removals.forget_attached_to(state.rule, key);
    if (!was_planted)
      state.removals.add(state.rule, key, {kit()[placement->piece].id, millimetre_of(flatten(placement->at))});
    return placement;
  });
}

PlacementEdits Scatter::edits() const {
  PlacementEdits edits{state_->removals.all(), state_->unknown_added};
  for (const HandEntry& entry : state_->by_hand.near(Rect::everywhere())) {
    if (entry.is_added) edits.added.push_back(entry.asked);
  }
  std::ranges::sort(edits.added, {}, [](const AddedPiece& added) {
    return std::tie(added.hand.piece, added.hand.at.x, added.hand.at.y, added.copy);
  });
  return edits;
}

void Scatter::set_edits(const PlacementEdits& edits) {
  edit([&](State& state) {
    state.unknown_added.clear();
    state.by_hand.erase_if(Rect::everywhere(), [](const HandEntry& entry) { return entry.is_added; });
    for (const AddedPiece& added : edits.added) {
      if (state.rule.piece_names.find(added.hand.piece)) {
        state.by_hand.add(state.rule, added_entry(state.rule, added));
      } else {
        state.unknown_added.push_back(added);
      }
    }
    state.removals = {};
    for (const auto& [key, removed] : edits.removed) state.removals.add(state.rule, key, removed);
    return true;
  });
}

std::vector<std::string> Scatter::stale_keys() const {
  const State& state = *state_;
  std::vector<std::string> stale;
  for (const auto& [key, removed] : state.removals.all()) {
    const std::optional<SiteName> name = parse_key(state.rule, key);
    if (name && !surface().at(bounds_of(state.rule, *name).centre()).exists() && surface().misses() > 0) continue;
    const std::optional<Placement> grown = name ? state.find(*name, Seen::as_grown) : std::nullopt;
    if (!grown || !state.removals.has_taken(state.rule, *grown)) stale.push_back(key);
  }
  for (const AddedPiece& added : state.unknown_added) stale.push_back(underfoot::key_of(surface_id(), added));
  return stale;
}

}  // namespace underfoot
