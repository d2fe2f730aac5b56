#include "formats/world_merge.hpp"

#include <array>
#include <filesystem>
#include <set>

#include "formats/json_write.hpp"
#include "formats/world_file.hpp"
#include "underfoot/base/files.hpp"
#include "underfoot/base/names.hpp"

namespace underfoot {
namespace {

/// In any letter case. Null if there is none.
Json* member_of(Json* object, const std::string& key) {
  if (object == nullptr || !object->is_object()) return nullptr;
  if (object->contains(key)) return &(*object)[key];
  for (auto& [name, value] : object->get_ref<Json::object_t&>()) {
    if (lower_case(name) == lower_case(key)) return &value;
  }
  return nullptr;
}

void add_new_items(Json& list, const Json& more) {
  if (!list.is_array()) list = list.is_null() ? Json::array() : Json::array({list});
  // Unlike Json, this type compares objects whatever the order of their keys.
  const std::set<nlohmann::json> known(list.begin(), list.end());
  for (const Json& item : more) {
    if (!known.contains(item)) list.push_back(item);
  }
}

void merge(Json& base, const Json& overlay) {
  for (const auto& [key, value] : overlay.get_ref<const Json::object_t&>()) {
    Json* found = member_of(&base, key);
    Json& into = found != nullptr ? *found : base[key];
    if (value.is_array() &&
        std::ranges::count(std::array{"placed", "exclusions", "rows", "removed", "layers"}, key) > 0) {
      add_new_items(into, value);
    } else if (value.is_object() && into.is_object() && key != "chance" && key != "families") {
      merge(into, value);
    } else {
      into = value;
    }
  }
}

std::vector<Json*> paths_in(Json& world) {
  std::vector<Json*> paths{member_of(&world, "$schema"), member_of(member_of(&world, "ground"), "file"),
                           member_of(member_of(&world, "scatter"), "kit")};
  if (Json* biomes = member_of(&world, "biomes"); biomes != nullptr && biomes->is_array()) {
    for (Json& biome : *biomes) {
      if (Json* spawners = member_of(&biome, "spawners"); spawners != nullptr && !spawners->is_object()) {
        // A lone path counts as a list of one.
        for (Json& item : *spawners) paths.push_back(&item);
      }
      for (const char* key : ground_map_keys) paths.push_back(member_of(member_of(&biome, "material"), key));
      paths.push_back(member_of(&biome, "mask"));
      paths.push_back(member_of(paths.back(), "file"));
    }
  }
  for (Json* placed : {member_of(member_of(&world, "ground"), "layers"), member_of(&world, "islands"),
                       member_of(&world, "voxels"), member_of(&world, "maps")}) {
    if (placed == nullptr) continue;
    for (const char* key : {"file", "rules", "textures"}) {
      paths.push_back(member_of(placed, key));
      for (Json& entry : *placed) paths.push_back(member_of(&entry, key));
    }
  }
  std::erase_if(paths, [](const Json* path) { return path == nullptr || !path->is_string(); });
  return paths;
}

/// `path` itself if it has another root than `folder`.
std::string seen_from(const std::string& folder, const std::string& path) {
  if (path.substr(0, path.find('/')) != folder.substr(0, folder.find('/'))) return path;
  const auto as_path = [](const std::string& text) {
    return std::filesystem::path(std::u8string(text.begin(), text.end()));
  };
  const std::u8string relative = as_path(path).lexically_relative(as_path(folder)).generic_u8string();
  return relative.empty() ? path : std::string(relative.begin(), relative.end());
}

}  // namespace

MergedWorld merge_world(std::string_view base, const std::string& base_folder, std::string_view overlay,
                        const std::string& folder) {
  Json world = *parse_json(base);
  std::ignore = JsonValue(world).members();
  for (Json* path : paths_in(world)) *path = path_in(base_folder, path->get<std::string>());
  merge(world, *parse_json(overlay));
  const Json* kit = member_of(member_of(&world, "scatter"), "kit");
  const bool names_kit = kit != nullptr && kit->is_string();
  std::string kit_folder = names_kit ? kit->get<std::string>() : path_in(base_folder, "kit");
  if (!names_kit && base_folder != folder) merge(world, {{"scatter", {{"kit", kit_folder}}}});
  for (Json* path : paths_in(world)) *path = seen_from(folder, path->get<std::string>());
  return {pretty_json(world), std::move(kit_folder)};
}

}  // namespace underfoot
