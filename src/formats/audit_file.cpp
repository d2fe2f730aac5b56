#include "formats/audit_file.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "formats/json_write.hpp"
#include "formats/schemas.hpp"

namespace underfoot {
namespace {

struct Units {
  std::optional<MapSpace> space;

  [[nodiscard]] Json point(const Vec3& world) const {
    const Vec3 at = space ? space->to_map(world) : world;
    return json_of(Vec3(round_to(at.x, 1e3), round_to(at.y, 1e3), round_to(at.z, 1e3)) + 0.0);
  }

  [[nodiscard]] double area(double m2) const {
    return round_to(m2 * (space ? space->units_per_m * space->units_per_m : 1), 100);
  }

  [[nodiscard]] Json route(const AuditRoute& one) const {
    if (one.points.empty()) return nullptr;
    Json json{{"length", round_to(one.length_m() * (space ? space->units_per_m : 1), 100)},
              {"points", Json::array()},
              {"legs", Json::array()},
              {"proved", one.is_proved ? Json(*one.is_proved) : Json()}};
    if (one.is_proved == false) json["stuck_at"] = point(one.body_at);
    for (const Vec3& at : one.points) json["points"].push_back(point(at));
    for (const AuditRoute::Leg& leg : one.legs) {
      json["legs"].push_back(
          {{"kind", name_of(leg.move)}, {"name", leg.name}, {"first", leg.first}, {"last", leg.last}});
      if (!leg.opens.empty()) json["legs"].back()["opens"] = leg.opens;
    }
    return json;
  }

  [[nodiscard]] Json finding(const Finding& one) const {
    Json places = Json::array();
    for (const Vec3& place : one.places) places.push_back(point(place));
    return {{"kind", name_of(one.kind)}, {"severity", one.is_warning() ? "warning" : "error"},
            {"at", point(one.at())},     {"agent", one.agent},
            {"message", one.message()},  {"remedy", one.remedy},
            {"subject", one.subject},    {"accepted", one.is_accepted},
            {"count", one.count},        {"places", std::move(places)},
            {"route", route(one.route)}, {"way_out", one.way_out ? point(*one.way_out) : Json()}};
  }

  [[nodiscard]] Json changes(const std::vector<Change>& all) const {
    Json list = Json::array();
    for (const Change& one : all)
      list.push_back(
          {{"at", point(one.at)}, {"area", area(one.area_m2)}, {"subject", one.subject}, {"count", one.count}});
    return list;
  }
};

Acceptance read_acceptance(const JsonValue& value, const std::optional<MapSpace>& space) {
  JsonObject object(value);
  const std::size_t kind = object.require("kind", "The kind of finding.")
                               .word("kind", {finding_kind_names.begin(), finding_kind_names.end()});
  Acceptance entry{.kind = static_cast<FindingKind>(kind), .place = value.place()};
  object.read("subject", entry.subject, "It holds for findings with this subject. This or `at` is required.");
  object.read("at", entry.at, "It holds for a finding that has a place within 2 m of this point.");
  object.read("agent", entry.agent, "It holds only for this agent. Default: all.");
  const std::optional<JsonValue> count =
      object.find("count", "For `unreachable`: a number. It holds for no more marks than that.");
  if (count && count->is_number()) count->read(entry.count);
  object.find("why", "Your reason, for other people to read.");
  for (const char* ignored : {"severity", "message", "remedy", "accepted", "places", "route", "way_out"})
    object.find(ignored, "Ignored, so that the audit's own report serves as this file.");
  object.refuse_unknown_keys();
  if (!entry.at && entry.subject.empty())
    throw Error(value.place(), "it does not say which finding", R"(give its "at" or its "subject")");
  if (entry.at && space) entry.at = space->to_world(*entry.at);
  return entry;
}

std::vector<Acceptance> accepted_in(JsonValue list, const std::optional<MapSpace>& space) {
  if (list.is_object()) {
    JsonObject object(list);
    require_format_1(object);
    list = object.require("findings", "The findings that are meant. A bare list of them is such a file too.");
  }
  std::vector<Acceptance> accepted;
  for (const JsonValue& item : list.items()) accepted.push_back(read_acceptance(item, space));
  return accepted;
}

}  // namespace

std::string write_audit_report(const Audit& audit, std::span<const AgentProfile> agents,
                               const std::optional<MapSpace>& space) {
  const Units units{space};
  Json json{{"format", 1},
            {"ok", std::ranges::none_of(audit.findings, &Finding::fails)},
            {"findings", Json::array()},
            {"routes", Json::array()},
            {"disproved", Json::array()},
            {"reached", Json::object()},
            {"comparison", nullptr},
            {"warnings", json_of(audit.warnings)}};
  for (const Finding& finding : audit.findings) json["findings"].push_back(units.finding(finding));
  for (const Finding& finding : audit.disproved) json["disproved"].push_back(units.finding(finding));
  for (const auto& [goal, agent, route] : audit.routes) {
    json["routes"].push_back({{"goal", goal}, {"agent", agent}});
    json["routes"].back().update(units.route(route));
  }
  for (std::size_t agent = 0; agent < agents.size(); ++agent)
    json["reached"][name_of(agents[agent])] = units.area(audit.reached_m2.at(agent));
  if (audit.comparison) {
    json["comparison"] = {{"from", name_of(agents[0])},
                          {"to", name_of(agents[1])},
                          {"gained", units.changes(audit.comparison->gained)},
                          {"lost", units.changes(audit.comparison->lost)}};
  }
  return pretty_json(json);
}

std::vector<Acceptance> read_accepted(std::string_view text, const std::optional<MapSpace>& space) {
  return accepted_in(JsonValue(*parse_json(text)), space);
}

std::string accepted_schema() {
  return schema_of("Accepted findings", [](const JsonValue& file) { accepted_in(file, {}); });
}

}  // namespace underfoot
