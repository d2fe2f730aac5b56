#pragma once

#include "audit/survey.hpp"

namespace underfoot {

/// One stop of a track, and the few after it.
struct TrackLeg {
  std::span<const std::uint32_t> decks;
  std::optional<Signal> needs;
  Move move = Move::ride;
};

/// The legs that begin in `tile`. They point into `play`.
std::vector<TrackLeg> legs_from(const Play& play, const Rect& tile);

/// The ways that leave the survey's zones along tracks and through hatches. A body keeps its place on a deck from one
/// stop to the next, and may jump what is low. So a wall or a fire across the track stops it, and a locked door holds
/// it back.
std::vector<Leap> deck_ways_from(const Survey& survey, const Site& site);

}  // namespace underfoot
