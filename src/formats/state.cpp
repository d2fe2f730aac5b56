#include "formats/state.hpp"

#include <fmt/core.h>

#include "base/fingerprint.hpp"
#include "formats/json_write.hpp"
#include "formats/schemas.hpp"

namespace underfoot {
namespace {

/// Numbers are stored as whole thousandths, which survive being saved with few digits.
std::int64_t thousandths(double number) { return floor_to_int(number * 1000 + 0.5); }

std::string checksum_of(const ScatterState& state) {
  std::uint64_t sum = 0;
  for (const auto& [surface, edits] : state) {
    for (const auto& [key, removed] : edits.removed) {
      Fingerprint print;
      print.add(surface, key, removed.piece, static_cast<double>(removed.at.column),
                static_cast<double>(removed.at.row));
      sum += print.value();
    }
    for (const auto& [hand, copy, displaces] : edits.added) {
      Fingerprint print;
      print.add(surface, hand.piece, hand.at.x, hand.at.y, hand.yaw_deg, hand.scale, hand.pose, copy, displaces);
      if (hand.lift_m != 0) print.add(hand.lift_m);
      if (hand.up) print.add(hand.up->x, hand.up->y, hand.up->z);
      sum += print.value();
    }
  }
  return fmt::format("{:016x}", hash(sum, 1));
}

AddedPiece read_added(JsonObject& object, const std::string& place) {
  const auto measure = [&](const std::string& key, std::string_view help) {
    return object.require(key, help).as<double>() / 1000;
  };
  AddedPiece added;
  object.require("piece", "The piece's id.").read(added.hand.piece);
  added.hand.at.x = measure("x_mm", "Where it stands, in millimetres.");
  added.hand.at.y = measure("z_mm", "Where it stands, in millimetres.");
  added.hand.yaw_deg = measure("yaw_millideg", "Its turn, in thousandths of a degree.");
  added.hand.scale = measure("scale_thousandths", "Its scale, times 1,000.");
  object.require("pose", "Its pose, from 0 to 4.").read(added.hand.pose);
  added.copy = static_cast<std::uint32_t>(object.require("copy", "Tells apart equal pieces on one spot.").as<int>());
  object.require("displaces", "True if it was placed, and false if it was planted.").read(added.displaces);
  if (const auto lift = object.find("lift_mm", "How far it is raised.")) added.hand.lift_m = lift->as<double>() / 1000;
  if (const auto up = object.find("up_thousandths", "The direction that it leans along, times 1,000."))
    added.hand.up = up->as<Vec3>() / 1000.0;
  validate(added.hand, place + ".");
  return added;
}

ScatterState state_in(const JsonValue& file) {
  JsonObject object(file);
  if (const int format = object.require("format", "The version of the format, which is 1.").as<int>(); format != 1) {
    throw Error("format", fmt::format("this version of Underfoot has no state format {}", format),
                "use a newer version");
  }
  ScatterState state;
  for (const JsonValue& item : object.require("removed", "The scattered pieces that play has taken away.").items()) {
    JsonObject entry(item);
    PlacementEdits& edits = state[entry.require("surface", "The id of its surface.").as<std::string>()];
    RemovedPiece& removed = edits.removed[entry.require("key", "Its placement's key.").as<std::string>()];
    entry.require("piece", "The piece that stood there.").read(removed.piece);
    removed.at.column =
        static_cast<std::int64_t>(entry.require("x_mm", "Where it stood, in millimetres.").as<std::uint64_t>());
    removed.at.row =
        static_cast<std::int64_t>(entry.require("z_mm", "Where it stood, in millimetres.").as<std::uint64_t>());
  }
  for (const JsonValue& item : object.require("added", "The pieces that play has placed or planted.").items()) {
    JsonObject entry(item);
    PlacementEdits& edits = state[entry.require("surface", "The id of its surface.").as<std::string>()];
    edits.added.push_back(read_added(entry, item.place()));
  }
  if (object.require("checksum", "Of both lists. A state that does not match it is refused, so do not edit one.")
          .as<std::string>() != checksum_of(state)) {
    throw Error("checksum", "the state is damaged, since it does not match its checksum", "load an earlier save");
  }
  return state;
}

}  // namespace

std::string write_state(const ScatterState& state) {
  Json json{{"format", 1}, {"removed", Json::array()}, {"added", Json::array()}, {"checksum", checksum_of(state)}};
  for (const auto& [surface, edits] : state) {
    for (const auto& [key, removed] : edits.removed) {
      json["removed"].push_back({{"surface", surface},
                                 {"key", key},
                                 {"piece", removed.piece},
                                 {"x_mm", removed.at.column},
                                 {"z_mm", removed.at.row}});
    }
    for (const auto& [hand, copy, displaces] : edits.added) {
      json["added"].push_back({{"surface", surface},
                               {"piece", hand.piece},
                               {"x_mm", thousandths(hand.at.x)},
                               {"z_mm", thousandths(hand.at.y)},
                               {"yaw_millideg", thousandths(hand.yaw_deg)},
                               {"scale_thousandths", thousandths(hand.scale)},
                               {"pose", hand.pose},
                               {"copy", copy},
                               {"displaces", displaces}});
      Json& entry = json["added"].back();
      if (hand.lift_m != 0) entry["lift_mm"] = thousandths(hand.lift_m);
      if (hand.up)
        entry["up_thousandths"] = {thousandths(hand.up->x), thousandths(hand.up->y), thousandths(hand.up->z)};
    }
  }
  return compact_json(json);
}

ScatterState read_state(std::string_view text) { return state_in(JsonValue(*parse_json(text))); }

std::string state_schema() { return schema_of("Scatter state", state_in); }

}  // namespace underfoot
