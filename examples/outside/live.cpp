// Streams a world's piece bodies round a point, as an engine would, and then places a piece.
#include <iostream>
#include <underfoot/pipeline/disk.hpp>
#include <underfoot/pipeline/load.hpp>
#include <underfoot/world/live_world.hpp>

int main() try {
  using namespace underfoot;
  ThreadPool threads;
  Scheduler scheduler(threads);
  LiveWorld live(scheduler);
  const World loaded = load_world("world.json", DiskReader()).world;
  live.apply(edits_between(live.world()->description(), loaded.description()));
  live.set_settings({.draws_ground = false, .solid_ground_within_m = 0, .draws_pieces = false});

  const std::vector<Viewer> viewers{{.at = {50, 0, 50}}};
  const auto settle = [&] {
    int bodies = 0;
    for (live.follow(viewers); !live.is_settled(Output::piece_bodies); live.follow(viewers)) {
      live.wait(Output::piece_bodies);  // A game would go on with its frame.
      while (const std::optional<Change> change = live.next_change(Output::piece_bodies))
        bodies += std::holds_alternative<PieceBody>(*change) ? 1 : 0;
    }
    std::cout << bodies << " bodies made\n";
  };
  settle();
  live.apply(PlacePiece{.hand = {.piece = "boulder_large", .at = {50, 50}}});
  settle();
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 2;
}
