#include "formats/output.hpp"

#include <fmt/compile.h>

#include <array>
#include <charconv>

#include "formats/socket_json.hpp"

namespace underfoot {
namespace {

/// Most text needs no escaping, and is spared the JSON library.
void append_quoted(std::string& into, const std::string& text) {
  if (std::ranges::all_of(text, [](char c) { return c > '"' && c != '\\'; })) {
    ((into += '"') += text) += '"';
  } else {
    into += compact_json(text);
  }
}

char* put(char* out, std::string_view text) { return std::copy_n(text.data(), text.size(), out); }

/// Reads back as the same number. Nearly all are whole millionths, which print far faster as integers.
char* put_number(char* out, double number) {
  const std::int64_t millionths = std::abs(number) < 1e9 ? floor_to_int(std::abs(number) * 1e6 + 0.5) : 0;
  if (static_cast<double>(millionths) / 1e6 != std::abs(number)) return fmt::format_to(out, FMT_COMPILE("{}"), number);
  *out = '-';
  out += static_cast<int>(number < 0);
  out = std::to_chars(out, out + 16, static_cast<std::uint32_t>(millionths / 1'000'000)).ptr;
  const auto fraction = static_cast<std::uint32_t>(millionths % 1'000'000);
  if (fraction == 0) return out;
  // The leading 1 keeps the fraction's zeros, and its place goes to the point.
  char* end = std::to_chars(out, out + 7, 1'000'000 + fraction).ptr;
  *out = '.';
  while (end[-1] == '0') --end;
  return end;
}

Json class_json(const ClassReport& entry) {
  Json json{{"placements", entry.placements},
            {"by_hand", entry.by_hand},
            {"worst_spot",
             {{"at", json_of(entry.worst_spot.at)},
              {"within_m", entry.within_m},
              {"count", entry.worst_spot.count},
              {"by_hand", entry.by_hand_at_worst_spot}}},
            {"budget", nullptr},
            {"over_budget", entry.over_budget()}};
  if (entry.budget) {
    json["budget"] = {
        {"count", entry.budget->count}, {"within_m", entry.budget->within_m}, {"enforce", entry.budget->enforce}};
  }
  return json;
}

}  // namespace

PlacementWriter::PlacementWriter(const Scatter& scatter, bool with_sockets)
    : scatter_(&scatter), with_sockets_(with_sockets) {
  for (const Piece& piece : scatter.kit()) {
    const PieceClass& piece_class = scatter.classes()[scatter.class_of(pieces_.size())];
    pieces_.push_back(R"(, "piece": )" + compact_json(piece.id) + R"(, "class": )" + compact_json(piece_class.name) +
                      R"(, "at": [)");
  }
  for (const Biome& biome : scatter.biomes().all()) biomes_.push_back(R"(, "biome": )" + compact_json(biome.name));
}

void PlacementWriter::append_rest(std::string& text, const Placement& placement) const {
  if (placement.is_attached()) append_quoted(text += R"(, "host": )", scatter_->host_key_of(placement));
  if (placement.is_spawned()) append_quoted(text += R"(, "spawner": )", scatter_->spawner_of(placement));
  if (const std::string cluster = scatter_->cluster_of(placement); !cluster.empty()) {
    append_quoted(text += R"(, "cluster": )", cluster);
  }
  if (!with_sockets_) return;
  Json sockets = Json::array();
  for (const Socket& socket : scatter_->sockets_of(placement)) sockets.push_back(json_of(socket));
  (text += R"(, "sockets": )") += compact_json(sockets);
}

std::string PlacementWriter::write(std::span<const Placement> placements, std::string_view before,
                                   std::string_view after) const {
  std::string text;
  text.reserve(placements.size() * 224);
  std::string key;
  std::array<char, 512> numbers{};
  for (const Placement& placement : placements) {
    key.clear();
    scatter_->append_key(key, placement);
    text.append(before).append(R"({"key": )");
    append_quoted(text, key);
    text += pieces_[placement.piece];
    char* out = numbers.data();
    out = put_number(out, placement.at.x);
    out = put_number(put(out, ", "), round_to(placement.at.y, 1e6));
    out = put_number(put(out, ", "), placement.at.z);
    out = put_number(put(out, R"(], "yaw_deg": )"), placement.yaw_deg);
    out = put_number(put(out, R"(, "scale": )"), placement.scale);
    out = put_number(put(out, R"(, "pose": )"), placement.pose);
    // Rounding the radius down keeps the gap for a reader who checks it from these numbers.
    out = put_number(put(out, R"(, "radius_m": )"),
                     static_cast<double>(floor_to_int(placement.radius_m * 1e6 + 1e-4)) / 1e6);
    out = placement.blocks ? put(out, R"(, "blocks": true)") : put(out, R"(, "blocks": false)");
    text.append(numbers.data(), out - numbers.data()).append(biomes_[placement.biome]);
    append_rest(text, placement);
    (text += '}') += after;
  }
  return text;
}

std::string write_report(const Report& report) {
  const Rect& region = report.region;
  Json json{{"format", 1},
            {"region", {region.min.x, region.min.y, region.max.x, region.max.y}},
            {"placements", report.placements},
            {"classes", Json::object()},
            {"pieces", report.pieces},
            {"biomes", report.biomes},
            {"islands", Json::object()},
            {"warnings", json_of(report.warnings)}};
  for (const IslandReport& island : report.islands) {
    json["islands"][island.name] = {{"triangles", island.triangles}, {"placements", island.placements}};
  }
  for (const ClassReport& entry : report.classes) json["classes"][entry.name] = class_json(entry);
  return pretty_json(json);
}

std::string write_counts(const std::vector<std::pair<std::string, std::size_t>>& counts, const Warnings& warnings) {
  Json json;
  for (const auto& [name, count] : counts) json[name] = count;
  json["warnings"] = json_of(warnings);
  return compact_json(json) + "\n";
}

std::string write_error(const Fault& fault) { return pretty_json({{"error", json_of(fault)}}); }

}  // namespace underfoot
