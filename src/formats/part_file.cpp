#include "formats/part_file.hpp"

#include <nlohmann/json.hpp>

#include "base/checksum.hpp"
#include "formats/archive.hpp"
#include "formats/json_write.hpp"
#include "formats/material.hpp"

namespace underfoot {
namespace archive {

template <glm::length_t Length>
inline constexpr bool is_plain<glm::vec<Length, float>> = true;
template <>
inline constexpr bool is_plain<Placement> = true;
template <>
inline constexpr bool is_plain<Transform> = true;
template <>
inline constexpr bool is_plain<Rect> = true;
template <>
inline constexpr bool is_plain<Budget> = true;
template <>
inline constexpr bool is_plain<WorstSpot> = true;
template <>
inline constexpr bool is_plain<Lake> = true;
template <>
inline constexpr bool is_plain<ChunkErrors::Chunk> = true;

using Counts = std::vector<std::pair<std::string, std::size_t>>;

void members(auto& io, Is<Counts::value_type> auto& one) { io(one.first, one.second); }
void members(auto& io, Is<Source> auto& one) { io(one.path, one.is_folder, one.fingerprint); }
void members(auto& io, Is<SavedPart> auto& one) { io(one.key, one.sources, one.bytes); }
void members(auto& io, Is<River> auto& one) { io(one.points, one.widths_m, one.end); }
void members(auto& io, Is<TextureImage> auto& one) { io(one.bytes, one.media_type, one.file_name); }
void members(auto& io, Is<Model> auto& one) { io(one.name, one.parts); }
void members(auto& io, Is<Instance> auto& one) { io(one.name, one.model, one.transform); }
void members(auto& io, Is<DrawnPart> auto& one) { io(one.models, one.collisions, one.instances, one.warnings); }
void members(auto& io, Is<Collision> auto& one) { io(one.hulls, one.sheets, one.is_as_drawn, one.moves); }
void members(auto& io, Is<ScatteredPart> auto& one) { io(one.placements, one.report, one.map_png); }
void members(auto& io, Is<IslandReport> auto& one) { io(one.name, one.triangles, one.placements); }
void members(auto& io, Is<ClassReport> auto& one) {
  io(one.name, one.placements, one.by_hand, one.budget, one.within_m, one.worst_spot, one.by_hand_at_worst_spot);
}
void members(auto& io, Is<GroundIndex> auto& one) {
  io(one.key, one.samples.x, one.samples.y, one.bounds, one.has_water, one.sea_level_m, one.lakes, one.rivers,
     one.chunk_errors, one.warnings);
}

void members(auto& io, Is<Mesh> auto& one) {
  io(one.positions, one.normals, one.tangents, one.uvs, one.second_uvs, one.colors, one.indices);
}

// The rest are held in ways that the archive does not know.

static void members(Writer& io, const Texture& one) { io(one.image, compact_json(one.sampler)); }
static void members(Reader& io, Texture& one) {
  io(one.image);
  one.sampler = Json::parse(io.next<std::string>());
}

static void members(Writer& io, const Part& one) {
  io(one.mesh, one.material != nullptr);
  if (one.material) io(compact_json(one.material->json), one.material->textures);
}
static void members(Reader& io, Part& one) {
  io(one.mesh);
  if (!io.next<bool>()) return;
  one.material =
      std::make_shared<const Material>(Material{Json::parse(io.next<std::string>()), io.next<std::vector<Texture>>()});
}

static void members(Writer& io, const Report& one) {
  io(one.region, one.placements, one.classes, one.warnings, one.islands);
  for (const auto* counts : {&one.pieces, &one.biomes}) io(Counts(counts->begin(), counts->end()));
}
static void members(Reader& io, Report& one) {
  io(one.region, one.placements, one.classes, one.warnings, one.islands);
  for (auto* counts : {&one.pieces, &one.biomes}) {
    for (auto& entry : io.next<Counts>()) counts->insert(std::move(entry));
  }
}

}  // namespace archive

template <typename Kept>
std::string write_part(const Kept& part) {
  archive::Writer writer;
  writer(part);
  writer(checksum(writer.bytes));
  return std::move(writer.bytes);
}

template <typename Kept>
std::optional<Kept> read_part(std::string_view bytes) {
  constexpr std::size_t sum_size = sizeof(std::uint64_t);
  if (bytes.size() < sum_size) return std::nullopt;
  archive::Reader reader{bytes.substr(0, bytes.size() - sum_size)};
  if (archive::Reader{bytes.substr(reader.bytes.size())}.next<std::uint64_t>() != checksum(reader.bytes))
    return std::nullopt;
  try {
    return reader.next<Kept>();
  } catch (const archive::Damaged&) {
    return std::nullopt;
  }
}

template std::string write_part(const SavedPart&);
template std::string write_part(const DrawnPart&);
template std::string write_part(const ScatteredPart&);
template std::string write_part(const Report&);
template std::string write_part(const GroundIndex&);
template std::optional<SavedPart> read_part(std::string_view);
template std::optional<DrawnPart> read_part(std::string_view);
template std::optional<ScatteredPart> read_part(std::string_view);
template std::optional<Report> read_part(std::string_view);
template std::optional<GroundIndex> read_part(std::string_view);

}  // namespace underfoot
