#include "voxel/mesher.hpp"

#include "base/linear_color.hpp"
#include "voxel/sight.hpp"

namespace underfoot {
namespace {

/// A facet, lengthened over the voxels that continue it.
struct Face {
  const FormFacet* facet;
  glm::vec3 at;
  glm::vec2 grown;
  int material;
};

/// A texture stands upright on walls and slopes, and runs on from voxel to voxel.
glm::vec2 uv_of(const glm::vec3& point, const glm::vec3& normal) {
  if (std::abs(normal.y) == 1) return {point.x, point.z * normal.y};
  const glm::vec3 right = glm::cross(glm::vec3(0, 1, 0), normal);
  return {glm::dot(point, right / std::max(std::abs(right.x), std::abs(right.z))), -point.y};
}

Mesh mesh_of(std::span<const Face> faces, const VoxelMaterials& materials) {
  std::size_t corners = 0;
  for (const Face& face : faces) corners += face.facet->corner_count;
  Mesh mesh;
  mesh.positions.resize(corners);
  mesh.normals.resize(corners);
  mesh.colors.resize(corners);
  mesh.indices.resize(3 * (corners - 2 * faces.size()));
  std::uint32_t first = 0;
  std::uint32_t* index = mesh.indices.data();
  for (const Face& face : faces) {
    const FormFacet& facet = *face.facet;
    const VoxelMaterial* material = materials.find(face.material);
    const glm::vec4 color = linear(material != nullptr ? material->color : Color{52, 112, 150});
    const auto count = static_cast<std::uint32_t>(facet.corner_count);
    for (std::uint32_t corner = 0; corner < count; ++corner) {
      mesh.positions[first + corner] = face.at + facet.corners[corner] + facet.stretches[corner][0] * face.grown.x +
                                       facet.stretches[corner][1] * face.grown.y;
      mesh.normals[first + corner] = facet.normal;
      mesh.colors[first + corner] = color;
    }
    for (std::uint32_t corner = 2; corner < count; ++corner) {
      for (const std::uint32_t own : {0U, corner - 1, corner}) *index++ = first + own;
    }
    first += count;
  }
  return mesh;
}

class Mesher {
 public:
  Mesher(const ChunkView& view, const VoxelMaterials& materials)
      : chunk_(*view.own), materials_(materials), sight_(view, materials) {
    const auto liquid = std::ranges::find_if(materials.all(), &VoxelMaterial::is_liquid);
    if (liquid != materials.all().end()) usual_liquid_ = liquid->id();
    faces_.reserve(2048);
  }

  ChunkLooks run() {
    ChunkLooks looks;
    for (int side = 0; side < side_count && sight_.has_liquid(); ++side) add_side<true>(side);
    looks.liquid = mesh_of(faces_, materials_);
    faces_.clear();
    for (int side = 0; side < side_count; ++side) add_side<false>(side);
    add_inner_facets();
    std::map<int, std::vector<Face>> textured;
    std::erase_if(faces_, [&](const Face& face) {
      const VoxelMaterial* material = materials_.find(face.material);
      if (material == nullptr || material->texture.empty()) return false;
      textured[face.material].push_back(face);
      return true;
    });
    looks.plain = mesh_of(faces_, materials_);
    for (const auto& [material, faces] : textured) {
      Mesh& mesh = looks.textured[material] = mesh_of(faces, materials_);
      mesh.uvs.resize(mesh.positions.size());
      std::ranges::transform(mesh.positions, mesh.normals, mesh.uvs.begin(), uv_of);
    }
    sight_.meshes.take_each([&](const glm::ivec3& at) { looks.meshes.push_back(mesh_voxel(at)); });
    return looks;
  }

 private:
  [[nodiscard]] VoxelFields fields_at(const glm::ivec3& at) const {
    return Voxel{chunk_[at.y]->words[at.z * chunk_side + at.x]}.fields();
  }

  /// Liquid round a shape has no material of its own.
  [[nodiscard]] int liquid_at(const glm::ivec3& at) const {
    const VoxelMaterial* own = materials_.find(fields_at(at).material);
    return own != nullptr && own->is_liquid() ? own->id() : usual_liquid_;
  }

  [[nodiscard]] MeshVoxel mesh_voxel(const glm::ivec3& at) const {
    const VoxelFields fields = fields_at(at);
    const Mat3& turn = forms_.turns[fields.visual_rotation % voxel_rotation_count];
    return {fields.material,
            {turn * materials_.find(fields.material)->mesh_scale, Vec3(at) + 0.5 + turn * Vec3(0, -0.5, 0)}};
  }

  template <bool is_liquid>
  void add_side(int side) {
    for (int y = 0; y < chunk_side; ++y) {
      for (int z = 0; z < chunk_side && chunk_[y]; ++z) {
        const std::uint32_t own = is_liquid ? sight_.row(y, z).liquid : sight_.row(y, z).drawn;
        if (own == 0) continue;
        const ChunkSight::Row beside = sight_.row_beside(y, z, side);
        marks_.rows[y][z] = own & ~(beside.full | (is_liquid ? beside.liquid : 0));
      }
    }
    const auto& shown = (is_liquid ? forms_.shown_liquid : forms_.shown)[side];
    const auto facet_at = [&, step = step_to(side), &own = forms_.covers[side],
                           &other = forms_.covers[side ^ 1]](const glm::ivec3& at) {
      return &shown[own[sight_.form(at)]][other[sight_.form(at + step)]];
    };
    const auto material_at = [&](const glm::ivec3& at) { return is_liquid ? liquid_at(at) : fields_at(at).material; };
    marks_.take_each([&](const glm::ivec3& at) {
      const FormFacet* facet = facet_at(at);
      if (facet->corner_count == 0) return;
      const int material = material_at(at);
      const auto is_alike = [&](const glm::ivec3& other) {
        return facet_at(other) == facet && material_at(other) == material;
      };
      faces_.push_back({facet, at, marks_.take_run(at, facet->steps, facet->step_count, is_alike), material});
    });
  }

  void add_inner_facets() {
    for (int y = 0; y < chunk_side; ++y) {
      for (int z = 0; z < chunk_side; ++z) marks_.rows[y][z] = sight_.row(y, z).drawn & ~sight_.row(y, z).full;
    }
    marks_.take_each([&](const glm::ivec3& at) {
      const std::uint8_t form = sight_.form(at);
      const int material = fields_at(at).material;
      const auto is_alike = [&](const glm::ivec3& other) {
        return sight_.form(other) == form && fields_at(other).material == material;
      };
      // Only a form's sole facet ever has steps.
      for (const FormFacet& facet : forms_.all[form].inner_facets) {
        faces_.push_back({&facet, at, marks_.take_run(at, facet.steps, facet.step_count, is_alike), material});
      }
    });
  }

  const VoxelChunk& chunk_;
  const VoxelMaterials& materials_;
  const Forms& forms_ = forms();
  ChunkSight sight_;
  int usual_liquid_ = -1;
  /// Clear between passes.
  VoxelBits marks_;
  std::vector<Face> faces_;
};

}  // namespace

ChunkLooks mesh_chunk(const ChunkView& view, const VoxelMaterials& materials) {
  return view.own ? Mesher(view, materials).run() : ChunkLooks{};
}

}  // namespace underfoot
