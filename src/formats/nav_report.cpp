#include <fmt/compile.h>

#include "formats/json_write.hpp"
#include "formats/nav_file.hpp"

namespace underfoot {
namespace {

/// A level has too many numbers to hold as a JSON tree, so they go straight to text.
struct Text {
  std::optional<MapSpace> space;
  std::string text;

  [[nodiscard]] double length(double metres) const {
    return round_to(metres * (space ? space->units_per_m : 1), 1e5) + 0.0;
  }

  void point(const Vec3& world) {
    const Vec3 at = space ? space->to_map(world) : world;
    fmt::format_to(std::back_inserter(text), FMT_COMPILE("[{},{},{}]"), round_to(at.x, 1e5), round_to(at.y, 1e5),
                   round_to(at.z, 1e5));
  }

  template <typename Items, typename Write>
  void list(std::string_view key, const Items& items, const Write& write) {
    text += fmt::format("\"{}\":[", key);
    for (const auto& item : items) {
      const std::size_t before = text.size();
      write(item);
      if (text.size() > before) text += ',';
    }
    if (text.back() == ',') text.pop_back();
    text += ']';
  }

  void points(std::string_view key, std::span<const Vec3> all) {
    list(key, all, [&](const Vec3& one) { point(one); });
  }

  void patch(const Patch& one) {
    if (one.kind != Patch::Kind::ground) return;
    text += '{';
    points("polygon", one.polygon);
    if (one.ceiling) {
      const Vec3 normal = space ? space->to_map(one.ceiling->normal) / space->units_per_m : one.ceiling->normal;
      text += fmt::format(R"(,"headroom":{},"ceiling":[{},{},{},{}]}})", length(one.headroom_m), normal.x + 0.0,
                          normal.y + 0.0, normal.z + 0.0, length(one.ceiling->offset));
    } else {
      text += R"(,"headroom":null,"ceiling":null})";
    }
  }

  void link(const Link& one) {
    text += fmt::format(R"({{"kind":"{}","name":{},"two_way":{},"from":)", name_of(one.kind), compact_json(one.name),
                        one.two_way);
    point(one.from.at);
    text += R"(,"to":)";
    point(one.to.at);
    text += ',';
    points("arc", one.arc);
    text += '}';
  }
};

}  // namespace

std::string write_nav_report(const SavedNavigation& saved, const NavMesh& mesh) {
  const Navigation& navigation = *saved.navigation;
  Text out{saved.space, "{"};
  out.list("patches", navigation.patches, [&](const Patch& patch) { out.patch(patch); });
  std::vector<Link> links = steps_of(mesh);
  links.insert(links.end(), mesh.links.begin(), mesh.links.end());
  out.text += ',';
  out.list("links", links, [&](const Link& link) { out.link(link); });
  out.text += ',';
  out.list("gates", navigation.gates, [&](const Gate& gate) { out.text += compact_json(gate.name); });
  out.text += fmt::format(R"(,"sealed":{},)", navigation.is_sealed);
  Warnings warnings = navigation.warnings;
  warnings.insert(warnings.end(), mesh.warnings.begin(), mesh.warnings.end());
  out.list("warnings", warnings, [&](const Fault& warning) { out.text += compact_json(warning.text()); });
  return out.text + "}\n";
}

std::string write_path_report(const Path& path, const std::optional<MapSpace>& space) {
  const bool is_found = path.outcome == Path::Outcome::found;
  Text out{space};
  out.text = fmt::format(R"({{"found":{},"length":{},)", is_found,
                         is_found ? fmt::to_string(out.length(path.length_m)) : "null");
  out.points("points", path.points);
  out.text += ',';
  out.list("links", path.links, [&](const Path::Leg& leg) {
    out.text +=
        compact_json({{"kind", name_of(leg.kind)}, {"name", leg.name}, {"first", leg.first}, {"last", leg.last}});
  });
  return out.text +
         fmt::format(R"(,"reason":{},"partial":{}}})", is_found ? "null" : compact_json(reason_of(path.outcome)),
                     path.is_partial()) +
         "\n";
}

std::string write_paths_report(std::span<const Path> paths, const std::optional<MapSpace>& space) {
  Text out{space, "{"};
  out.list("paths", paths, [&](const Path& path) {
    out.text += write_path_report(path, space);
    out.text.pop_back();
  });
  return out.text + "}\n";
}

}  // namespace underfoot
