#include <fmt/compile.h>

#include <glm/gtc/quaternion.hpp>

#include "formats/glb_assets.hpp"
#include "formats/gltf.hpp"
#include "formats/json_write.hpp"
#include "geometry/hull.hpp"
#include "geometry/shared_polytopes.hpp"
#include "underfoot/base/error.hpp"

namespace underfoot {
namespace {

/// As members of a node, each after a comma.
std::string members_of(const Transform& transform) {
  const auto& [basis, origin] = transform;
  std::string text;
  if (origin != Vec3(0))
    text = fmt::format(FMT_COMPILE(R"(,"translation":[{},{},{}])"), round_to(origin.x, 1e4), round_to(origin.y, 1e4),
                       round_to(origin.z, 1e4));
  if (basis == Mat3(1)) return text;
  const double scale = glm::length(basis[0]);
  const glm::quat turn = glm::quat_cast(basis / scale);
  return text + fmt::format(R"(,"rotation":[{0},{1},{2},{3}],"scale":[{4},{4},{4}])", turn.x, turn.y, turn.z, turn.w,
                            static_cast<float>(scale));
}

/// One shape of a body, as the members of its node.
using Collider = std::string;

/// Stores the shapes, each once however many instances use it.
class Shapes {
 public:
  explicit Shapes(GlbAssets& assets) : assets_(&assets) {}

  std::vector<Collider> add(const Collision& collision, std::optional<std::size_t> drawn_mesh) {
    std::vector<Collider> colliders;
    if (collision.is_as_drawn && drawn_mesh) colliders.push_back(collider(add_shape("trimesh", *drawn_mesh)));
    for (const Mesh& sheet : collision.sheets)
      colliders.push_back(
          collider(add_shape("trimesh", add_mesh({.positions = sheet.positions, .indices = sheet.indices}))));
    const SharedPolytopes shared = share_polytopes(collision.hulls);
    std::vector<std::optional<std::size_t>> numbers;
    for (const Polytope& shape : shared.shapes) {
      const std::optional<Mesh> hull = convex_hull(shape.points);
      numbers.push_back(hull ? std::optional(add_shape("convex", add_mesh(*hull))) : std::nullopt);
    }
    for (std::size_t index = 0; index < collision.hulls.size(); ++index) {
      if (const std::optional<std::size_t> shape = numbers[shared.shape_of[index]])
        colliders.push_back(collider(*shape) + members_of({.origin = shared.places[index]}));
    }
    return colliders;
  }

  /// As a member of the document, with its comma.
  std::string finish() {
    if (shapes_.empty()) return "";
    const Json extensions{{"OMI_physics_shape", {{"shapes", std::move(shapes_)}}}};
    assets_->note_extensions(
        {{"extensions", {{"OMI_physics_shape", Json::object()}, {"OMI_physics_body", Json::object()}}}});
    return R"("extensions":)" + compact_json(extensions) + ",";
  }

 private:
  static Collider collider(std::size_t shape) {
    return fmt::format(R"(,"extensions":{{"OMI_physics_body":{{"collider":{{"shape":{}}}}}}})", shape);
  }
  std::size_t add_mesh(const Mesh& mesh) { return assets_->add_mesh("Shape" + std::to_string(shapes_.size()), mesh); }
  std::size_t add_shape(const std::string& type, std::size_t mesh) {
    shapes_.push_back({{"type", type}, {type, {{"mesh", mesh}}}});
    return shapes_.size() - 1;
  }

  GlbAssets* assets_;
  Json shapes_ = Json::array();
};

/// What every instance of one model has.
struct Contents {
  std::optional<std::size_t> mesh;
  std::vector<Collider> colliders{};
  bool moves = false;
};

/// A world has far too many nodes to hold as a JSON tree, so they go straight to text. The instances come first, and
/// then what is under each. Every name differs, since Godot takes quadratic time to tell namesakes apart.
class Nodes {
 public:
  explicit Nodes(std::size_t instances) : next_(instances) {}

  void add(const Instance& instance, const Contents& contents) {
    const std::string mesh = contents.mesh ? fmt::format(FMT_COMPILE(R"(,"mesh":{})"), *contents.mesh) : "";
    std::string members = mesh;
    if (!contents.colliders.empty()) {
      std::string children;
      for (const Collider& collider : contents.colliders) children += add_inner("Solid", collider) + ",";
      // What moves takes its mesh along. What stands still goes wherever its mesh is put.
      if (contents.moves && contents.mesh) children += add_inner("Mesh", mesh) + ",";
      children.pop_back();
      const std::string body =
          fmt::format(R"(,"children":[{}],"extensions":{{"OMI_physics_body":{{"motion":{{"type":"{}"}}}}}})", children,
                      contents.moves ? "kinematic" : "static");
      members = contents.moves || !contents.mesh ? body : mesh + R"(,"children":[)" + add_inner("Body", body) + "]";
    }
    fmt::format_to(std::back_inserter(outer_), FMT_COMPILE(R"({{"name":{}{}{}}},)"),
                   compact_json(without_import_hints(instance.name)), members, members_of(instance.transform));
    fmt::format_to(std::back_inserter(roots_), FMT_COMPILE("{},"), count_++);
    require_glb_holds(static_cast<double>(outer_.size() + inner_.size()));
  }

  /// As members of the document, each with its comma.
  std::string finish() && {
    if (count_ == 0) return "";
    roots_.pop_back();
    outer_.insert(0, R"("scene":0,"scenes":[{"nodes":[)" + roots_ + R"(]}],"nodes":[)");
    outer_ += inner_;
    outer_.back() = ']';
    return std::move(outer_ += ',');
  }

 private:
  /// Returns its index.
  std::string add_inner(std::string_view kind, const std::string& members) {
    fmt::format_to(std::back_inserter(inner_), FMT_COMPILE(R"({{"name":"{}{}"{}}},)"), kind, next_, members);
    return std::to_string(next_++);
  }

  std::size_t count_ = 0;
  std::size_t next_;
  std::string roots_;
  std::string outer_;
  std::string inner_;
};

}  // namespace

std::string write_glb(std::span<const Model> models, std::span<const Instance> instances,
                      std::span<const Collision> collisions) {
  GlbAssets assets;
  std::vector<Contents> contents;
  for (const Model& model : models)
    contents.push_back({model.parts.empty() ? std::nullopt : std::optional(assets.add_mesh(model))});
  Shapes shapes(assets);
  for (std::size_t model = 0; model < collisions.size(); ++model)
    contents[model] = {contents[model].mesh, shapes.add(collisions[model], contents[model].mesh),
                       collisions[model].moves};
  Nodes nodes(instances.size());
  for (const Instance& instance : instances) nodes.add(instance, contents[instance.model]);
  std::string members = std::move(nodes).finish();
  members += shapes.finish();
  return assets.finish(members);
}

std::string write_glb(std::span<const Model> models) {
  std::vector<Instance> instances;
  for (const Model& model : models) instances.push_back({model.name, instances.size()});
  return write_glb(models, instances);
}

}  // namespace underfoot
