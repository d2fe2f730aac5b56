#pragma once

#include <optional>
#include <span>

#include "audit/deck.hpp"
#include "audit/route.hpp"
#include "nav/scene.hpp"
#include "underfoot/audit/marks.hpp"

namespace underfoot {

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
  /// In lower case. Without one, it holds back the marks and links that have the name of its `door`.
  std::string gate;
  Signal opened_by = 0;
  Mark door;
  /// It is no door, but the place of a deck that has yet to come.
  bool is_deck = false;
  /// What would open it, as a sentence without its full stop. It may be empty.
  std::string opener{};
  /// A body gets over it as over a wall of its size.
  bool can_be_jumped = false;
  /// It is the place of a deck that leaves for good at this. Until then, `opened_by` counts as sent.
  std::optional<Signal> until{};
};

/// A teleporter or a jump pad, which a body can enter in flight. So a flight may lead from one into the next.
struct Ride {
  std::uint32_t from = 0;
  std::uint32_t to = 0;
  OffMeshLink link;
};

/// The places of something that moves, in the order in which it gets to them. It carries a body where that has room.
struct Track {
  std::vector<std::uint32_t> decks;
  std::optional<Signal> needs{};
  Move move = Move::ride;
};

/// A mark that rests on a deck, and so is at `place` too.
struct Cargo {
  Mark mark;
  std::uint32_t place = 0;
  std::optional<Signal> needs{};
};

/// What a level does as it is played.
struct Play {
  std::uint32_t signal_count = 0;
  std::vector<Mark> places;
  std::vector<Switch> switches;
  std::vector<Lock> locks;
  std::vector<Ride> rides;
  std::vector<Track> tracks;
  /// In the order of their decks.
  std::vector<DeckWall> walls;
  std::vector<DeckFloor> floors;
  /// The decks that walls part, in rising order.
  std::vector<std::uint32_t> parted;
  /// The decks of doors that lie flat. A body passes through one, down or up, once it is open.
  std::vector<std::uint32_t> hatches;
  std::vector<Cargo> cargoes;
  /// The places of monsters, which come to the player wherever they can.
  std::vector<std::uint32_t> roamers;
  /// Solids that stop a body and no shot.
  std::vector<Polytope> clips;
  /// The player swims in these, and climbs out onto a bank that is so much higher.
  std::vector<Box> waters;
  double swim_out_m = 1;
  /// It is sent at the start, and opens the way on through each exit and teleporter. No body really gets past one, so
  /// ground that needs this is no trap.
  std::optional<Signal> passing;

  /// How many of each it has, so that what is added later can be told.
  struct Counts {
    std::size_t places = 0;
    std::size_t locks = 0;
    std::size_t rides = 0;
    std::size_t waters = 0;
    std::size_t cargoes = 0;
    std::size_t clips = 0;
    std::size_t walls = 0;
    std::size_t floors = 0;
  };
  [[nodiscard]] Counts counts() const {
    return {places.size(),  locks.size(), rides.size(), waters.size(),
            cargoes.size(), clips.size(), walls.size(), floors.size()};
  }
  [[nodiscard]] std::span<const DeckWall> walls_on(std::uint32_t deck) const;
  /// Whether both are stops of one thing, and walls part its deck.
  [[nodiscard]] bool are_parted_stops(std::uint32_t deck, std::uint32_t other) const;
  void move_all_after(const Counts& kept, const Transform& transform);

  Signal add_signal() { return signal_count++; }
  std::uint32_t add_place(Mark mark);
  /// Adds a gate of those leaves to the scene, if there are any.
  Lock& add_lock(const Mark& door, std::vector<Polytope> leaves, Signal opened_by, NavScene& scene);
  /// Makes the level faces of `shape` ground that takes no headroom, and gives the place on it. Nothing if it has none.
  std::optional<std::uint32_t> add_deck(const std::string& name, const Mesh& shape, NavScene& scene,
                                        std::span<const DeckWall> doors = {});
  /// The same for a stop that it only passes. If walls part it, that is left out where it meets one of its `others`,
  /// as a body would walk from one room into the next there.
  std::optional<std::uint32_t> add_deck_between(std::span<const std::uint32_t> others, const std::string& name,
                                                const Mesh& shape, NavScene& scene,
                                                std::span<const DeckWall> doors = {});
  /// Does nothing unless it is a teleporter or a jump pad.
  void add_ride(const OffMeshLink& link);
  /// Adds it, and the way back.
  void add_round_trip(Track track);
  /// As `add_deck`, for a door that lies flat. If that `leaves_at` a signal, it is no floor from then on.
  std::optional<std::uint32_t> add_hatch(const std::string& name, const Mesh& shape, std::optional<Signal> leaves_at,
                                         NavScene& scene);
  /// Lets nobody stand on a deck before a signal has brought it there, from where it is at `present`.
  void keep_off(std::uint32_t deck, std::uint32_t present, Signal until, NavScene& scene);
};

/// Whether a door of those bounds is a hatch.
inline bool lies_flat(const Box& door) { return door.size().y <= std::min(door.size().x, door.size().z); }

/// Ground that a game moves from stop to stop and back.
struct MovingPlatform {
  std::string name;
  /// Its triangles in the level's space, where it stands at first.
  Mesh shape;
  /// From there to each later stop.
  std::vector<Transform> stops;
  /// The locks that it carries, by their names, where they stand at first.
  std::vector<Gate> doors{};
};

/// Adds the level's mechanisms and platforms to its play, and their gates and decks to the scene. Its keys become
/// points to be reached. Throws an Error for a name that no mechanism has.
void add_mechanisms(Marks& marks, std::span<const MovingPlatform> platforms, Play& play, NavScene& scene);

}  // namespace underfoot
