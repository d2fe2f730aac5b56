#pragma once

#include <optional>

#include "nav/scene.hpp"
#include "underfoot/audit/marks.hpp"

namespace underfoot {

/// Something that has happened in a level and stays so, such as that a key is held. They are numbered from 0.
using Signal = std::uint32_t;

/// A key, a button, a trigger, a relay or a counter.
struct Switch {
  /// Where the player sets it off.
  std::optional<std::uint32_t> place;
  /// It also goes off when this has been sent `count` times.
  std::optional<Signal> hears{};
  std::uint32_t count = 1;
  /// It does neither without this.
  std::optional<Signal> needs{};
  std::vector<Signal> sends{};
  /// It can go off again and again, and so fills any counter.
  bool repeats = false;
  /// The player can pass it by, as a key but not a trigger across a corridor.
  bool can_be_missed = false;
};

/// A gate that is shut until a signal.
struct Lock {
  /// In lower case.
  std::string gate;
  Signal opened_by = 0;
  Mark door;
};

/// A way from one place to another that navigation does not have, as on a train.
struct Ride {
  std::uint32_t from = 0;
  std::uint32_t to = 0;
  std::optional<Signal> needs{};
  /// The teleporter or jump pad that is at `from`, if it is one. A flight may lead from one into the next.
  std::optional<OffMeshLink> link{};
};

/// What a level does as it is played.
struct Play {
  std::uint32_t signal_count = 0;
  std::vector<Mark> places;
  std::vector<Switch> switches;
  std::vector<Lock> locks;
  std::vector<Ride> rides;
  /// The player swims in these, and climbs out onto a bank that is so much higher.
  std::vector<Box> waters;
  double swim_out_m = 0;
  /// So nothing is reached by a jump through one.
  bool goals_end_it = false;
};

}  // namespace underfoot
