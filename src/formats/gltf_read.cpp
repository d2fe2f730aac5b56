#include <map>
#include <set>

#include "formats/gltf_file.hpp"
#include "formats/material.hpp"
#include "underfoot/formats/gltf.hpp"
#include "underfoot/formats/image.hpp"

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

/// Reads each mesh, material and image once, however often it is used.
class SceneReader {
 public:
  explicit SceneReader(GltfFile file) : json_(std::move(file.json)), model_(std::move(file.model)) {}

  std::vector<ModelNode> read() {
    struct Visit {
      int node;
      std::optional<std::size_t> parent;
      Transform outer;
    };
    std::vector<Visit> queue;
    for (const int root : roots()) queue.push_back({root});
    std::vector<bool> seen(model_.nodes.size());
    std::vector<ModelNode> nodes;
    for (std::size_t next = 0; next < queue.size(); ++next) {
      const Visit visit = queue[next];
      const tinygltf::Node& node = checked_item(model_.nodes, visit.node, "nodes");
      if (seen[visit.node]) damaged_gltf(indexed("nodes", visit.node), "it has two parents, or is its own");
      seen[visit.node] = true;
      const Transform transform = visit.outer * local_transform(node);
      // A skinned mesh is already where it is shown, whatever its node says.
      nodes.push_back({{node.name, place_parts(node.mesh, node.skin >= 0 ? Transform{} : transform)}, visit.parent});
      for (const int child : node.children) queue.push_back({child, next, transform});
    }
    return nodes;
  }

 private:
  [[nodiscard]] std::vector<int> roots() const {
    if (!model_.scenes.empty()) return checked_item(model_.scenes, std::max(model_.defaultScene, 0), "scenes").nodes;
    std::set<int> parentless;
    for (std::size_t node = 0; node < model_.nodes.size(); ++node) parentless.insert(static_cast<int>(node));
    for (const tinygltf::Node& node : model_.nodes) {
      for (const int child : node.children) parentless.erase(child);
    }
    return {parentless.begin(), parentless.end()};
  }

  std::vector<Part> place_parts(int mesh, const Transform& transform) {
    if (mesh < 0) return {};
    const std::string place = indexed("meshes", mesh);
    if (!meshes_.contains(mesh)) read_mesh(mesh, place);
    std::vector<Part> parts = meshes_[mesh];
    for (Part& part : parts) {
      triangles_ += static_cast<double>(part.mesh.triangle_count());
      require_at_most(place, triangles_, triangle_limit, "triangles", "simplify the model");
      part.mesh = transformed(std::move(part.mesh), transform);
      for (const glm::vec3& position : part.mesh.positions) {
        require_within(place, std::abs(position.x) + std::abs(position.y) + std::abs(position.z), {0, world_limit_m});
      }
    }
    return parts;
  }

  void read_mesh(int index, const std::string& place) {
    std::vector<Part>& parts = meshes_[index];
    double triangles = 0;
    for (const tinygltf::Primitive& primitive : checked_item(model_.meshes, index, "meshes").primitives) {
      Mesh mesh = read_primitive(model_, primitive, place);
      triangles += static_cast<double>(mesh.triangle_count());
      require_at_most(place, triangles, triangle_limit, "triangles", "simplify the model");
      if (!mesh.indices.empty()) parts.push_back({std::move(mesh), material(primitive.material)});
    }
  }

  std::shared_ptr<const Material> material(int index) {
    if (index < 0) return nullptr;
    if (materials_.contains(index)) return materials_[index];
    checked_item(model_.materials, index, "materials");
    const auto made = std::make_shared<Material>(Material{json_->at("materials").at(index)});
    for_each_texture_index(made->json, [&](Json& texture_index) {
      made->textures.push_back(texture(texture_index.is_number_integer() ? texture_index.get<int>() : -1));
      texture_index = made->textures.size() - 1;
    });
    return materials_[index] = made;
  }

  Texture texture(int index) {
    const tinygltf::Texture& given = checked_item(model_.textures, index, "textures");
    int source = given.source;
    const auto webp = given.extensions.find("EXT_texture_webp");
    if (source < 0 && webp != given.extensions.end() && webp->second.Has("source")) {
      source = webp->second.Get("source").GetNumberAsInt();
    }
    Texture made{image(source)};
    if (given.sampler >= 0) {
      checked_item(model_.samplers, given.sampler, "samplers");
      made.sampler = json_->at("samplers").at(given.sampler);
    }
    return made;
  }

  std::shared_ptr<const TextureImage> image(int index) {
    if (images_.contains(index)) return images_[index];
    const tinygltf::Image& given = checked_item(model_.images, index, "images");
    TextureImage made{given.bufferView >= 0 ? std::string(buffer_view(model_, given.bufferView))
                                            : std::string(given.image.begin(), given.image.end())};
    try {
      made.media_type = texture_media_type(made.bytes);
    } catch (const Error& error) {
      throw Error(given.uri.empty() ? indexed("images", index) : given.uri, error.fault().problem,
                  error.fault().remedy);
    }
    return images_[index] = std::make_shared<const TextureImage>(std::move(made));
  }

  std::shared_ptr<const Json> json_;
  tinygltf::Model model_;
  std::map<int, std::vector<Part>> meshes_;
  std::map<int, std::shared_ptr<const Material>> materials_;
  std::map<int, std::shared_ptr<const TextureImage>> images_;
  double triangles_ = 0;
};

}  // namespace

std::vector<ModelNode> read_gltf(std::string_view bytes, const std::string& folder, const FileReader& files) {
  return SceneReader(load_gltf_file(bytes, folder, files)).read();
}

}  // namespace underfoot
