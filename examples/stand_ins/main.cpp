// Writes the example world's plants, stand-in pieces and heightmap into the folder given.
#include <iostream>

#include "../plants/plants.hpp"
#include "pipeline/wrap_file.hpp"
#include "stand_ins.hpp"

int main(int argc, char** argv) {
  using namespace underfoot;
  if (argc != 2) {
    std::cerr << "usage: make_stand_ins FOLDER\n";
    return 2;
  }
  try {
    const std::string kit = path_in(argv[1], "kit");
    for (const WrappedPiece& piece : examples::stand_in_pieces()) write_files(kit, recorded_files(piece, kit).files);
    for (const examples::Plant& plant : examples::plants()) {
      std::vector<OutputFile> files = piece_files(plant.made);
      const Piece& piece = plant.made.piece;
      if (piece.sway && !plant.sway_png.empty()) files.insert(files.begin(), {piece.sway->texture, plant.sway_png});
      write_files(kit, record_new_piece(piece.id, files, {}, kit).files);
    }
    write_files(argv[1], {{"hills.r16", examples::hills_r16()}});
  } catch (const std::exception& error) {
    std::cerr << "error: " << error.what() << '\n';
    return 2;
  }
}
