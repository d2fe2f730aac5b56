#include <map>
#include <set>

#include "formats/gltf.hpp"
#include "formats/gltf_file.hpp"
#include "formats/image.hpp"
#include "formats/material.hpp"

namespace underfoot {
namespace {

Transform local_transform(const tinygltf::Node& node) {
  const auto vector_at = [](const std::vector<double>& numbers, std::size_t at) {
    return Vec3(numbers[at], numbers[at + 1], numbers[at + 2]);
  };
  if (node.matrix.size() == 16) {
    return {{vector_at(node.matrix, 0), vector_at(node.matrix, 4), vector_at(node.matrix, 8)},
            vector_at(node.matrix, 12)};
  }
  Transform transform;
  for (int axis = 0; axis < 3; ++axis) {
    Vec3& column = transform.basis[axis];
    if (node.rotation.size() == 4) {
      const Vec3 imaginary = vector_at(node.rotation, 0);
      column += 2.0 * glm::cross(imaginary, glm::cross(imaginary, column) + node.rotation[3] * column);
    }
    if (node.scale.size() == 3) column *= node.scale[axis];
  }
  if (node.translation.size() == 3) transform.origin = vector_at(node.translation, 0);
  return transform;
}

/// Renumbers the sets of texture coordinates that a material uses, if any is past the two that a mesh has.
UvSets renumber_uv_sets(Json& material, const std::string& place) {
  std::vector<Json*> holders;
  std::set<std::int64_t> sets;
  for_each_texture_use(material, [&](Json& use) {
    const Json::json_pointer transform("/extensions/KHR_texture_transform");
    holders.push_back(&use);
    if (use.contains(transform) && use[transform].contains("texCoord")) holders.push_back(&use[transform]);
  });
  // Inner ones first, since a new key moves all that is inside its object.
  std::ranges::reverse(holders);
  for (const Json* holder : holders) sets.insert(whole_member(*holder, "texCoord", 0));
  if (sets.empty() || *sets.rbegin() < 2) return {0, 1};
  require_at_most(place, static_cast<double>(sets.size()), 2, "UV maps in one material", "bake its textures onto two");
  for (Json* holder : holders) (*holder)["texCoord"] = whole_member(*holder, "texCoord", 0) == *sets.begin() ? 0 : 1;
  return {*sets.begin(), *sets.rbegin()};
}

/// Reads each mesh, material and image once, however often it is used.
class SceneReader {
 public:
  explicit SceneReader(GltfFile& file) : file_(file), model_(file.model()) {}

  std::vector<ModelNode> read() {
    const std::vector<Visit> visits = walk();
    require_few_triangles(visits);
    std::vector<ModelNode> nodes;
    for (const Visit& visit : visits) {
      const tinygltf::Node& node = model_.nodes[visit.node];
      // A skinned mesh is already where it is shown, whatever its node says.
      nodes.push_back({{node.name, place_parts(node, node.skin >= 0 ? Transform{} : visit.transform)},
                       visit.parent,
                       is_hidden(visit.node)});
    }
    return nodes;
  }

 private:
  struct Visit {
    int node;
    std::optional<std::size_t> parent;
    Transform transform;
  };

  struct ReadMaterial {
    std::shared_ptr<const Material> material;
    UvSets uv_sets{0, 1};
  };

  [[nodiscard]] bool is_hidden(int node) const {
    const Json* visibility = extension_of(file_.item("nodes", node), "KHR_node_visibility");
    return visibility != nullptr && visibility->value("visible", Json(true)) == false;
  }

  [[nodiscard]] std::vector<Visit> walk() const {
    std::vector<Visit> visits;
    for (const int root : roots()) visits.push_back({root});
    std::vector<bool> seen(model_.nodes.size());
    for (std::size_t next = 0; next < visits.size(); ++next) {
      const int index = visits[next].node;
      const tinygltf::Node& node = checked_item(model_.nodes, index, "nodes");
      if (seen[index]) damaged_gltf(indexed("nodes", index), "it has two parents, or is its own");
      seen[index] = true;
      const Transform transform = visits[next].transform = visits[next].transform * local_transform(node);
      for (const int child : node.children) visits.push_back({child, next, transform});
    }
    return visits;
  }

  void require_few_triangles(const std::vector<Visit>& visits) const {
    std::map<int, double> uses;
    for (const Visit& visit : visits) ++uses[std::max(model_.nodes[visit.node].mesh, -1)];
    uses.erase(-1);
    double triangles = 0;
    for (const auto& [mesh, count] : uses) {
      for (const tinygltf::Primitive& primitive : checked_item(model_.meshes, mesh, "meshes").primitives) {
        triangles += count * triangles_in(file_, primitive);
      }
      require_at_most(indexed("meshes", mesh), triangles, triangle_limit, "triangles", "simplify the model");
    }
  }

  [[nodiscard]] std::vector<int> roots() const {
    if (!model_.scenes.empty()) return checked_item(model_.scenes, std::max(model_.defaultScene, 0), "scenes").nodes;
    std::set<int> parentless;
    for (std::size_t node = 0; node < model_.nodes.size(); ++node) parentless.insert(static_cast<int>(node));
    for (const tinygltf::Node& node : model_.nodes) {
      for (const int child : node.children) parentless.erase(child);
    }
    return {parentless.begin(), parentless.end()};
  }

  std::vector<Part> place_parts(const tinygltf::Node& node, const Transform& transform) {
    if (node.mesh < 0) return {};
    const std::string place = indexed("meshes", node.mesh);
    const tinygltf::Mesh& given = model_.meshes[node.mesh];
    const std::vector<double>& weights = node.weights.empty() ? given.weights : node.weights;
    const auto [known, is_new] = meshes_.try_emplace({node.mesh, weights});
    if (is_new) known->second = read_mesh(given, weights, place);
    std::vector<Part> parts = known->second;
    for (Part& part : parts) {
      part.mesh = transformed(std::move(part.mesh), transform);
      for (const glm::vec3& position : part.mesh.positions) {
        require_within(place, std::abs(position.x) + std::abs(position.y) + std::abs(position.z), {0, world_limit_m});
      }
    }
    return parts;
  }

  std::vector<Part> read_mesh(const tinygltf::Mesh& given, std::span<const double> weights, const std::string& place) {
    std::vector<Part> parts;
    for (const tinygltf::Primitive& primitive : given.primitives) {
      if (triangles_in(file_, primitive) == 0) continue;
      const ReadMaterial look = material(primitive.material);
      Mesh mesh = read_primitive(file_, primitive, weights, look.uv_sets, place);
      if (!mesh.indices.empty()) parts.push_back({std::move(mesh), look.material});
    }
    return parts;
  }

  ReadMaterial material(int index) {
    if (index < 0) return {};
    if (materials_.contains(index)) return materials_[index];
    const auto made = std::make_shared<Material>(Material{file_.item("materials", index)});
    for_each_texture_use(made->json, [&](Json& use) {
      made->textures.push_back(texture(whole_member(use, "index")));
      use["index"] = made->textures.size() - 1;
    });
    return materials_[index] = {made, renumber_uv_sets(made->json, indexed("materials", index))};
  }

  Texture texture(std::int64_t index) {
    const Json& given = file_.item("textures", index);
    const Json::json_pointer webp("/extensions/EXT_texture_webp");
    Texture made{
        image(whole_member(given.contains("source") || !given.contains(webp) ? given : given[webp], "source"))};
    if (whole_member(given, "sampler") >= 0) made.sampler = file_.item("samplers", whole_member(given, "sampler"));
    return made;
  }

  std::shared_ptr<const TextureImage> image(std::int64_t index) {
    if (images_.contains(index)) return images_[index];
    const Json& given = file_.item("images", index);
    const std::string uri = given.contains("uri") && given["uri"].is_string() ? given["uri"].get<std::string>() : "";
    TextureImage made{
        std::string(uri.empty() ? file_.buffer_view(whole_member(given, "bufferView")) : file_.resource(uri))};
    try {
      made.media_type = texture_media_type(made.bytes);
    } catch (const Error& error) {
      throw Error(uri.empty() || uri.starts_with("data:") ? indexed("images", index) : uri, error.fault().problem,
                  error.fault().remedy);
    }
    return images_[index] = std::make_shared<const TextureImage>(std::move(made));
  }

  GltfFile& file_;
  const tinygltf::Model& model_;
  /// By index and morph weights.
  std::map<std::pair<int, std::vector<double>>, std::vector<Part>> meshes_;
  std::map<int, ReadMaterial> materials_;
  std::map<std::int64_t, std::shared_ptr<const TextureImage>> images_;
};

}  // namespace

std::vector<ModelNode> read_gltf(std::string_view bytes, const std::string& folder, const FileReader& files) {
  GltfFile file(bytes, folder, files);
  return SceneReader(file).read();
}

}  // namespace underfoot
