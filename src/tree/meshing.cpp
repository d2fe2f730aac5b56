#include "tree/meshing.hpp"

#include <array>

#include "base/hash.hpp"
#include "tree/textures.hpp"

namespace underfoot::tree {
namespace {

/// A trunk goes this many of its radii below the origin, for where it stands on a slope.
constexpr double root_depth = 1.6;

struct Mesher {
  const CrownLight& light;
  const Detail& detail;
  /// Without leaves to hide it, wood keeps its bends at each level.
  bool is_bare = false;
  Mesh mesh{};

  void add_vertex(const Vec3& at, const Vec3& normal, const Vec2& uv, const Vec3& shade, const Vec2& sway) {
    mesh.positions.emplace_back(at);
    mesh.normals.emplace_back(glm::normalize(normal));
    mesh.uvs.emplace_back(uv);
    mesh.colors.emplace_back(glm::min(shade, 1.0), 1);
    mesh.second_uvs.emplace_back(glm::min(sway, 1.0));
  }

  /// Joins the last two rows of so many vertices.
  void join_rows(std::uint32_t count) {
    const auto last = static_cast<std::uint32_t>(mesh.positions.size()) - count;
    for (std::uint32_t own = last + 1; own < last + count; ++own)
      mesh.indices.insert(mesh.indices.end(), {own - count - 1, own - count, own, own - count - 1, own, own - 1});
  }

  [[nodiscard]] std::vector<Joint> joints_of(const Branch& branch) const {
    std::vector<Joint> joints;
    for (std::size_t index = 0; index < branch.joints.size(); ++index) {
      if (!detail.is_coarse || is_bare || index % (branch.order == 0 ? 2 : 3) == 0)
        joints.push_back(branch.joints[index]);
    }
    if (branch.order > 0) return joints;
    // It flares into its roots.
    const double radius_m = joints[0].radius_m;
    joints[0].radius_m *= 1.2;
    if (!detail.is_coarse && joints[1].at.y > 1.5 * radius_m)
      joints.insert(joints.begin() + 1, {{0, radius_m, 0}, 1.03 * radius_m});
    joints.insert(joints.begin(), {{0, -root_depth * radius_m, 0}, 1.7 * radius_m});
    return joints;
  }

  void add_tube(const Branch& branch, int sides) {
    const std::vector<Joint> joints = joints_of(branch);
    // The bark is about five times as long as it is wide.
    const double v_per_m = (bark_u.high - bark_u.low) / (2 * std::numbers::pi * branch.joints[0].radius_m);
    Vec3 right(0.8, 0.01, 0.6);
    double v = 0;
    for (std::size_t index = 0; index < joints.size(); ++index) {
      const Joint& joint = joints[index];
      const Vec3& before = joints[std::max<std::size_t>(index, 1) - 1].at;
      const Vec3 way = glm::normalize(joints[std::min(index + 1, joints.size() - 1)].at - before);
      right = glm::normalize(right - way * glm::dot(right, way));
      v -= glm::distance(before, joint.at) * v_per_m;
      const Vec3 shade(0.25 + 0.75 * light.at(joint.at).share);
      for (int side = 0; side <= sides; ++side) {
        const SinCos turn = sin_cos_deg(360.0 * side / sides);
        const Vec3 out = right * turn.cos + glm::cross(way, right) * turn.sin;
        add_vertex(joint.at + out * joint.radius_m, out, {bark_u.at(1.0 * side / sides), v}, shade, {joint.sway, 0});
      }
      if (index > 0) join_rows(sides + 1);
    }
  }

  void add_twig(const Twig& twig) {
    const Rect uvs = twig_uvs(twig.random);
    const double mirror = (twig.random & 4U) != 0 ? 1 : -1;
    const Vec3 tone = glm::mix(Vec3(0.86, 0.94, 1), Vec3(1.05, 1, 0.8), unit(twig.random));
    const Vec3 middle = twig.root.at + twig.along * (twig.length_m / 2);
    const double length_m = twig.length_m * detail.twig_scale;
    for (const double along : {0.0, 1.0}) {
      for (const double across : {-0.5, 0.5}) {
        // A larger one grows back into the crown, which keeps the outline.
        const Vec3 at = middle + twig.along * (along * length_m - 0.7 * length_m + 0.2 * twig.length_m) +
                        twig.across * (across * twig_width * length_m);
        const CrownLight::Light own = light.at(glm::mix(middle, at, 0.8 / detail.twig_scale));
        add_vertex(at, own.from + Vec3(0, 0.25, 0), uvs.min + uvs.size() * Vec2(0.5 + across * mirror, 1 - along),
                   tone * (0.22 + 1.05 * own.share), {twig.root.sway + 0.1 * along, along});
      }
    }
    join_rows(2);
  }
};

}  // namespace

Mesh mesh_of(const Skeleton& skeleton, const CrownLight& light, const Detail& detail) {
  // Wood that leaves would hide is left out, the thinnest first.
  const bool is_leafy = skeleton.twigs.size() > 2 * skeleton.branches.size();
  Mesher mesher{light, detail, skeleton.twigs.size() < skeleton.branches.size()};
  const bool has_many_limbs = std::ranges::count(skeleton.branches, 1, &Branch::order) > 30;
  const int last_order = is_leafy ? 2 - (detail.is_coarse ? 1 : 0) - (has_many_limbs ? 1 : 0) : 2;
  for (const Branch& branch : skeleton.branches) {
    const std::array fine{12, has_many_limbs ? 3 : 6, 3};
    const std::array coarse{6, has_many_limbs ? 3 : 4, 3};
    if (branch.order <= last_order) mesher.add_tube(branch, (detail.is_coarse ? coarse : fine)[branch.order]);
  }
  const std::size_t every = skeleton.twigs.size() > 200 ? 3 : 1;
  for (std::size_t index = 0; index < skeleton.twigs.size(); index += detail.is_coarse && is_leafy ? every : 1)
    mesher.add_twig(skeleton.twigs[index]);
  add_tangents(mesher.mesh);
  return std::move(mesher.mesh);
}

}  // namespace underfoot::tree
