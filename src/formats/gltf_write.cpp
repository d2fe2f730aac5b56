#include <fmt/compile.h>

#include <glm/gtc/quaternion.hpp>
#include <map>

#include "formats/glb_assets.hpp"
#include "formats/json_write.hpp"
#include "underfoot/base/error.hpp"
#include "underfoot/formats/gltf.hpp"

namespace underfoot {
namespace {

/// A world has far too many nodes to hold as a JSON tree, so they go straight to text.
void append_nodes(std::string& text, std::span<const Instance> instances) {
  const auto out = std::back_inserter(text);
  text += R"("scene":0,"scenes":[{"nodes":[)";
  for (std::size_t node = 0; node < instances.size(); ++node) fmt::format_to(out, FMT_COMPILE("{},"), node);
  text.back() = ']';
  text += R"(}],"nodes":[)";
  for (const Instance& instance : instances) {
    const auto& [basis, origin] = instance.transform;
    fmt::format_to(out, FMT_COMPILE(R"({{"name":{},"mesh":{})"), compact_json(instance.name), instance.model);
    if (origin != Vec3(0)) {
      fmt::format_to(out, FMT_COMPILE(R"(,"translation":[{},{},{}])"), round_to(origin.x, 1e4), round_to(origin.y, 1e4),
                     round_to(origin.z, 1e4));
    }
    if (basis != Mat3(1)) {
      const double scale = glm::length(basis[0]);
      const glm::quat turn = glm::quat_cast(basis / scale);
      fmt::format_to(out, R"(,"rotation":[{0},{1},{2},{3}],"scale":[{4},{4},{4}])", turn.x, turn.y, turn.z, turn.w,
                     static_cast<float>(scale));
    }
    text += "},";
  }
  text.back() = ']';
  text += ',';
}

}  // namespace

std::string write_glb(std::span<const Model> models, std::span<const Instance> instances) {
  GlbAssets assets;
  for (const Model& model : models) assets.add_mesh(model);
  std::string nodes;
  if (!instances.empty()) append_nodes(nodes, instances);
  return assets.finish(nodes);
}

std::string write_glb(std::span<const Model> models) {
  std::vector<Instance> instances;
  for (const Model& model : models) instances.push_back({model.name, instances.size()});
  return write_glb(models, instances);
}

}  // namespace underfoot
