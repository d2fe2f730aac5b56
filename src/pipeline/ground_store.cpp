#include "pipeline/ground_store.hpp"

#include <fmt/core.h>

#include <bit>
#include <fstream>

#include "base/hash.hpp"
#include "formats/height_tile.hpp"
#include "formats/part_file.hpp"
#include "pipeline/heightmap_folder.hpp"
#include "pipeline/native_path.hpp"
#include "underfoot/base/parallel.hpp"
#include "underfoot/pipeline/disk.hpp"

namespace underfoot {
namespace {

constexpr std::array<const char*, 3> plane_names{"height", "level", "distance"};

std::string name_of(std::size_t plane, const Heightfield::TileId& tile) {
  return fmt::format("{}_{}_{}_{}.tile", plane_names.at(plane), tile.lod, tile.at.x, tile.at.y);
}

/// The whole folder is renamed when it is complete, so its files need no drafts.
void write_plainly(const std::string& path, const std::string& bytes) {
  std::ofstream out(native_path(path), std::ios::binary);
  out.write(bytes.data(), static_cast<std::streamsize>(bytes.size()));
  out.close();
  if (!out) throw CannotStore(Fault{path, "", "cannot write here (" + std::generic_category().message(errno) + ")"});
}

struct Folder {
  std::string path;
  std::uint64_t key = 0;
  std::shared_ptr<const FileReader> files;
  std::shared_ptr<std::atomic<bool>> is_damaged;

  [[nodiscard]] Heightfield open(std::size_t plane, const glm::ivec2& samples, const Rect& bounds) const {
    return {samples, bounds, [folder = *this, plane, samples](const Heightfield::TileId& id) {
              const std::string name = name_of(plane, id);
              const std::optional<std::string> bytes = folder.files->read(path_in(folder.path, name));
              std::optional<Grid<float>> tile =
                  bytes ? read_height_tile(*bytes, Heightfield::tile_size(samples, id), hash_text(folder.key, name))
                        : std::nullopt;
              if (tile) return std::make_shared<const Grid<float>>(std::move(*tile));
              *folder.is_damaged = true;
              throw MissingTile(
                  Fault{path_in(folder.path, name), "", "the ground's cache is damaged", "load the world again"});
            }};
  }
};

/// In Z order, which keeps to one picture of a folder of heightmaps for as long as it can.
std::vector<glm::ivec2> in_z_order(const glm::ivec2& counts) {
  std::vector<glm::ivec2> tiles;
  const std::uint32_t side = std::bit_ceil(static_cast<std::uint32_t>(std::max(counts.x, counts.y)));
  for (std::uint32_t code = 0; code < side * side; ++code) {
    glm::ivec2 at(0);
    for (std::uint32_t bit = 0; code >> 2 * bit != 0; ++bit)
      at |= glm::ivec2((code >> 2 * bit) & 1U, (code >> (2 * bit + 1)) & 1U) << static_cast<int>(bit);
    if (at.x < counts.x && at.y < counts.y) tiles.push_back(at);
  }
  return tiles;
}

/// Takes a tile's samples from the next finer LOD of what has been stored, so that the source is read only once.
Grid<float> tile_of(const Heightfield& source, const Heightfield& stored, const Heightfield::TileId& id) {
  const glm::ivec2 first = id.at * Heightfield::tile_squares;
  const glm::ivec2 last = first + Heightfield::tile_squares;
  if (id.lod == 0 || source.is_whole()) return source.read(first << id.lod, last << id.lod, id.lod).heights_m;
  const HeightPatch finer = stored.read(first << id.lod, last << id.lod, id.lod - 1);
  const glm::ivec2 size = Heightfield::tile_size(source.samples(), id);
  HeightPatch tile{{size.x, size.y}, id.lod, first, finer.last};
  for (glm::ivec2 at(0); at.y < size.y; ++at.y) {
    for (at.x = 0; at.x < size.x; ++at.x) tile.heights_m.at(at.x, at.y) = finer.at(tile.sample_of(at));
  }
  return std::move(tile.heights_m);
}

}  // namespace

void store_ground(const StoredGround& stored, std::uint64_t key, const std::string& folder, unsigned threads,
                  Progress& progress) {
  const Heightfield& heights = *stored.ground.heightfield();
  const Water* water = stored.ground.water().get();
  std::vector<const Heightfield*> planes{&heights};
  if (water != nullptr) planes.insert(planes.end(), {&water->levels, &water->distances});
  std::array<std::vector<glm::ivec2>, Heightfield::lod_count> tiles;
  std::size_t count = 0;
  for (int lod = 0; lod < Heightfield::lod_count; ++lod)
    count += (tiles[lod] = in_z_order(Heightfield::tile_counts(heights.samples(), lod))).size();
  progress.begin("storing the ground", count * planes.size());
  const Folder written{folder, key, std::make_shared<DiskReader>(), std::make_shared<std::atomic<bool>>()};
  for (std::size_t plane = 0; plane < planes.size(); ++plane) {
    const Heightfield so_far = written.open(plane, heights.samples(), heights.bounds());
    for (int lod = 0; lod < Heightfield::lod_count; ++lod) {
      parallel_for(tiles[lod].size(), threads, [&](std::size_t index) {
        const Heightfield::TileId id{lod, tiles[lod][index]};
        const std::string name = name_of(plane, id);
        write_plainly(path_in(folder, name),
                      write_height_tile(tile_of(*planes[plane], so_far, id), hash_text(key, name)));
        progress.step();
      });
    }
  }
  GroundIndex index{.key = key, .samples = heights.samples(), .bounds = heights.bounds(), .warnings = stored.warnings};
  if (water != nullptr)
    index = {key,          index.samples, index.bounds, true,           water->sea_level_m,
             water->lakes, water->rivers, {},           stored.warnings};
  ChunkErrors errors(heights.is_whole() ? heights : written.open(0, index.samples, index.bounds), threads, progress);
  for (Grid<ChunkErrors::Chunk>& lod : errors.lods) index.chunk_errors.push_back(std::move(lod.values));
  write_plainly(path_in(folder, "index"), write_part(index));
}

std::optional<StoredGround> open_ground(const std::string& folder, std::uint64_t key,
                                        const std::shared_ptr<const FileReader>& files) {
  const std::optional<std::string> bytes = files->read(path_in(folder, "index"));
  std::optional<GroundIndex> read = bytes ? read_part<GroundIndex>(*bytes) : std::nullopt;
  if (!read) return std::nullopt;
  GroundIndex& index = *read;
  const bool is_sound = index.key == key && glm::clamp(index.samples, 2, heightmap_folder_limit) == index.samples &&
                        !index.bounds.empty() &&
                        index.bounds == index.bounds.clipped(Rect::everywhere().grown(world_limit_m));
  if (!is_sound) return std::nullopt;
  auto errors = std::make_shared<ChunkErrors>(index.samples);
  if (errors->lods.size() != index.chunk_errors.size()) return std::nullopt;
  for (std::size_t lod = 0; lod < errors->lods.size(); ++lod) {
    if (errors->lods[lod].values.size() != index.chunk_errors[lod].size()) return std::nullopt;
    errors->lods[lod].values = std::move(index.chunk_errors[lod]);
  }
  StoredGround stored{{}, std::move(index.warnings)};
  const Folder tiles{folder, key, files, stored.is_damaged};
  const auto plane = [&](std::size_t which) { return tiles.open(which, index.samples, index.bounds); };
  std::shared_ptr<const Water> water;
  if (index.has_water)
    water = std::make_shared<Water>(
        Water{plane(1), plane(2), index.sea_level_m, std::move(index.lakes), std::move(index.rivers)});
  stored.ground = Ground(plane(0), std::move(water), std::move(errors));
  return stored;
}

Ground whole(const Ground& ground) {
  const Heightfield& heights = *ground.heightfield();
  if (heights.is_whole()) return ground;
  require_at_most("ground.file", std::max(heights.samples().x, heights.samples().y), image_limit,
                  "samples along a side, with no cache to stream them from", "use fewer tiles");
  std::shared_ptr<Water> water = ground.water() ? std::make_shared<Water>(*ground.water()) : nullptr;
  if (water) water->levels = water->levels.whole();
  if (water) water->distances = water->distances.whole();
  return Ground(heights.whole(), std::move(water), ground.errors());
}

}  // namespace underfoot
