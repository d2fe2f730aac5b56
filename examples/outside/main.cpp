#include <iostream>
#include <underfoot/pipeline/build.hpp>

int main() try {
  const underfoot::DiskReader files;
  const underfoot::LoadedWorld loaded = underfoot::load_world("world.json", files);

  const underfoot::Scatter& scatter = loaded.world.scatter;
  for (const underfoot::Placement& placement : scatter.placements_in({{0, 0}, {100, 100}})) {
    std::cout << scatter.kit()[placement.piece].id << " at " << placement.at.x << ", " << placement.at.z << '\n';
  }

  underfoot::Progress progress;
  underfoot::write_files("out", underfoot::build_world(loaded, files, {}, progress).files);
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 2;
}
