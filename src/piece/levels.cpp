#include "piece/levels.hpp"

#include <array>
#include <set>

#include "underfoot/base/error.hpp"
#include "underfoot/base/names.hpp"

namespace underfoot {
namespace {

constexpr int untagged = -1;
constexpr int never_drawn = -2;

/// Each node's tag, or failing that its parent's. A hidden node is never drawn, unless it is a level: a model that has
/// several shows only one.
template <typename TagOf>
std::vector<int> inherit_tags(const std::vector<ModelNode>& nodes, const TagOf& tag_of) {
  std::vector<int> tags;
  for (const ModelNode& node : nodes) {
    const int own = tag_of(tags.size());
    const int inherited = node.parent ? tags[*node.parent] : untagged;
    const int otherwise = node.is_hidden ? never_drawn : inherited;
    tags.push_back(own == untagged ? otherwise : own);
  }
  return tags;
}

Model gather(const std::vector<ModelNode>& nodes, const std::vector<int>& tags, const std::set<int>& wanted) {
  std::vector<ModelNode> chosen;
  for (std::size_t index = 0; index < nodes.size(); ++index) {
    if (wanted.contains(tags[index])) chosen.push_back({nodes[index].model});
  }
  return whole_model("", chosen);
}

int level_in_name(const std::string& name) {
  std::string lowered = lower_case(name);
  // Blender numbers its copies, as in "Rock_LOD1.001".
  const std::size_t dot = lowered.find_last_not_of("0123456789");
  if (dot != std::string::npos && lowered[dot] == '.') lowered.erase(dot);
  for (const char* hint : {"ucx_", "ubx_", "usp_", "ucp_"}) {
    if (lowered.starts_with(hint)) return never_drawn;
  }
  for (const char* hint : {"colonly", "-occonly", "-navmesh", "-noimp", "_impostor"}) {
    if (lowered.ends_with(hint)) return never_drawn;
  }
  if (lowered.empty() || lowered.back() < '0' || lowered.back() > '9') return untagged;
  const std::string_view stem(lowered.data(), lowered.size() - 1);
  return stem.ends_with("lod") || stem.ends_with("lod_") ? lowered.back() - '0' : untagged;
}

}  // namespace

std::vector<Model> select_levels(const Piece& piece, const std::vector<ModelNode>& nodes) {
  std::vector<std::string> node_names;
  node_names.reserve(nodes.size());
  for (const ModelNode& node : nodes) node_names.push_back(node.model.name);
  const Names names("node", std::move(node_names));

  std::vector<int> roots;
  for (const Lod& level : piece.levels) {
    const std::optional<std::size_t> root = names.find(level.node);
    if (!root && !level.node.empty()) {
      throw Error(indexed("lods", roots.size()) + ".node", piece.id + ".glb has no node \"" + level.node + "\"",
                  names.suggest(level.node));
    }
    roots.push_back(root && !level.node.empty() ? static_cast<int>(*root) : untagged);
  }
  const std::vector<int> tags = inherit_tags(nodes, [&](std::size_t node) {
    return std::ranges::count(roots, static_cast<int>(node)) > 0 ? static_cast<int>(node) : untagged;
  });

  std::vector<Model> levels;
  for (const int root : roots) {
    Model level = gather(nodes, tags, {root});
    if (level.parts.empty()) {
      throw Error(indexed("lods", levels.size()), "this level has no triangles in " + piece.id + ".glb",
                  "name a node that holds a mesh");
    }
    level.name = level_node_name(piece.id, levels.size());
    levels.push_back(std::move(level));
  }
  return levels;
}

std::vector<Model> authored_levels(const std::vector<ModelNode>& nodes) {
  std::vector<bool> is_hidden;
  const std::vector<int> tags = inherit_tags(nodes, [&](std::size_t node) {
    const int level = level_in_name(nodes[node].model.name);
    is_hidden.push_back(nodes[node].is_hidden || (nodes[node].parent && is_hidden[*nodes[node].parent]));
    // The first level is the one that shows, so a hidden one is a spare.
    return level == 0 && is_hidden.back() ? never_drawn : level;
  });
  std::set<int> numbers;
  for (std::size_t index = 0; index < nodes.size(); ++index) {
    if (tags[index] >= 0 && !nodes[index].model.parts.empty()) numbers.insert(tags[index]);
  }
  // Where the numbers start at 1, as in "rock" and "rock_LOD1", the plain nodes are the first level.
  const bool plain_is_first = !numbers.contains(0);
  std::vector<Model> levels;
  if (plain_is_first) levels.push_back(gather(nodes, tags, {untagged}));
  for (const int number : numbers) levels.push_back(gather(nodes, tags, {number, plain_is_first ? number : untagged}));
  std::erase_if(levels, [](const Model& level) { return level.parts.empty(); });
  return levels;
}

}  // namespace underfoot
