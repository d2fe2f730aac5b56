#include "rock/bake.hpp"

#include <glm/matrix.hpp>

#include "geometry/measure.hpp"
#include "rock/atlas.hpp"
#include "rock/stone.hpp"
#include "rock/texel.hpp"
#include "underfoot/base/parallel.hpp"

namespace underfoot::rock {
namespace {

/// One triangle of a chart.
struct Facet {
  const Mesh* chart = nullptr;
  std::size_t triangle = 0;
  /// Its corners in texels, with a z of 1.
  Mat3 corners{1};
  Mat3 to_weights{1};
  double texel_m = 0;
};

struct Owner {
  const Facet* facet = nullptr;
  double distance = gutter_px;
};

template <typename Value>
Value blend(const Mesh& mesh, const std::vector<Value>& values, std::size_t triangle, const glm::vec3& weights) {
  const auto corner = [&](int which) { return values[mesh.indices[triangle * 3 + which]] * weights[which]; };
  return corner(0) + corner(1) + corner(2);
}

std::vector<Facet> facets_of(std::span<const Mesh> charts, int side_px) {
  std::vector<Facet> facets;
  for (const Mesh& chart : charts) {
    const std::size_t first = facets.size();
    double texels = 0;
    for (std::size_t triangle = 0; triangle < chart.triangle_count(); ++triangle) {
      Mat3 corners;
      for (int corner = 0; corner < 3; ++corner) {
        corners[corner] = {Vec2(chart.uvs[chart.indices[triangle * 3 + corner]]) * (1.0 * side_px) - 0.5, 1};
      }
      const double area = std::abs(glm::determinant(corners)) / 2;
      if (area > 1e-7) facets.push_back({&chart, triangle, corners, glm::inverse(corners)});
      texels += area;
    }
    const double texel_m = std::sqrt(area_of(chart) / std::max(texels, 1e-9));
    for (Facet& facet : std::span(facets).subspan(first)) facet.texel_m = texel_m;
  }
  return facets;
}

/// Each texel's nearest facet, if that is within the gutter.
Grid<Owner> owners_of(std::span<const Facet> facets, int side_px) {
  Grid<Owner> owners(side_px, side_px);
  for (const Facet& facet : facets) {
    const auto& corners = facet.corners;
    const Vec3 low = glm::min(corners[0], glm::min(corners[1], corners[2])) - gutter_px;
    const Vec3 high = glm::max(corners[0], glm::max(corners[1], corners[2])) + gutter_px;
    for (int row = std::max(static_cast<int>(low.y), 0); row <= high.y && row < side_px; ++row) {
      for (int column = std::max(static_cast<int>(low.x), 0); column <= high.x && column < side_px; ++column) {
        Owner& owner = owners.at(column, row);
        if (owner.distance < 1e-6) continue;
        const Vec3 texel(column, row, 1);
        const double distance =
            glm::distance(texel, corners * nearest_weights(texel, corners[0], corners[1], corners[2]));
        if (distance < owner.distance) owner = {&facet, distance};
      }
    }
  }
  return owners;
}

/// For each vertex, how far it stands out of the surface round it, from -1 to 1.
std::vector<float> ridges_of(const Mesh& mesh) {
  std::vector<glm::vec3> smooth = mesh.positions;
  for (int pass = 0; pass < 3; ++pass) {
    std::vector<glm::vec4> sums(smooth.size());
    for (std::size_t triangle = 0; triangle < mesh.triangle_count(); ++triangle) {
      const glm::vec4 middle(blend(mesh, smooth, triangle, glm::vec3(1.0F / 3)), 1);
      for (std::size_t corner = 0; corner < 3; ++corner) sums[mesh.indices[triangle * 3 + corner]] += middle;
    }
    for (std::size_t vertex = 0; vertex < sums.size(); ++vertex) smooth[vertex] = sums[vertex] / sums[vertex].w;
  }
  const auto edge_m = static_cast<float>(std::sqrt(area_of(mesh) / static_cast<double>(smooth.size())));
  std::vector<float> ridges;
  for (std::size_t vertex = 0; vertex < smooth.size(); ++vertex) {
    const float height = glm::dot(mesh.positions[vertex] - smooth[vertex], mesh.normals[vertex]);
    ridges.push_back(std::clamp(3 * height / edge_m, -1.0F, 1.0F));
  }
  return ridges;
}

/// Goes from triangle to triangle while that brings it nearer.
MeshPoint walk_towards(const Vec3& point, std::uint32_t start, const NearestOnMesh& nearest,
                       std::span<const std::uint32_t> neighbours) {
  MeshPoint best = nearest.on(start, point);
  for (int edge = 0; edge < 3; ++edge) {
    if (best.weights[(edge + 2) % 3] > 0) continue;
    const MeshPoint next = nearest.on(neighbours[best.triangle * 3 + edge], point);
    if (next.distance >= best.distance) continue;
    best = next;
    edge = -1;
  }
  return best;
}

/// `normal` as a renderer must find it in the normal map, to get it back from the facet's blended frame.
glm::vec3 in_tangent_space(const glm::vec3& normal, const Facet& facet, const glm::vec3& weights) {
  const Mesh& chart = *facet.chart;
  const glm::vec3 out = glm::normalize(blend(chart, chart.normals, facet.triangle, weights));
  const glm::vec3 along = glm::normalize(glm::vec3(blend(chart, chart.tangents, facet.triangle, weights)));
  glm::vec3 local = glm::inverse(glm::mat3(along, glm::normalize(glm::cross(out, along)), out)) * normal;
  local.z = std::max(local.z, 0.2F);
  return glm::normalize(local);
}

/// Small mipmaps mix in the texels that no chart has, so those get the mean of the rest.
void fill_unowned(const Grid<Owner>& owners, Grid<Color>& picture) {
  glm::dvec4 sum(0);
  for (std::size_t index = 0; index < owners.values.size(); ++index) {
    const Color& texel = picture.values[index];
    if (owners.values[index].facet != nullptr) sum += glm::dvec4(texel.red, texel.green, texel.blue, 255);
  }
  for (std::size_t index = 0; index < owners.values.size(); ++index) {
    if (owners.values[index].facet == nullptr) picture.values[index] = texel_of(sum / sum.w);
  }
}

}  // namespace

RockTextures bake(std::span<const Mesh> charts, const Mesh& fine, const RockRecipe& recipe, int side_px,
                  unsigned threads) {
  const std::vector<Facet> facets = facets_of(charts, side_px);
  const Grid<Owner> owners = owners_of(facets, side_px);
  const NearestOnMesh nearest(fine);
  const std::vector<std::uint32_t> neighbours = neighbours_of(fine);
  const std::vector<float> ridges = ridges_of(fine);
  const double grain_m = 0.0095 * std::sqrt(std::sqrt(area_of(fine)));
  RockTextures textures{{side_px, side_px}, {side_px, side_px}, {side_px, side_px}};
  parallel_for(side_px, threads, [&](std::size_t index) {
    const int row = static_cast<int>(index);
    StoneDresser dresser(recipe, grain_m);
    MeshPoint under;
    for (int column = 0; column < side_px; ++column) {
      const Facet* facet = owners.at(column, row).facet;
      if (facet == nullptr) continue;
      const Vec3 texel(column, row, 1);
      // In the gutter the facet's plane runs on, so the filter blends the right marks up to the very edge.
      const Vec3 at = Mat3(facet->chart->corner(facet->triangle, 0), facet->chart->corner(facet->triangle, 1),
                           facet->chart->corner(facet->triangle, 2)) *
                      (facet->to_weights * texel);
      // A walk can stick in a hollow, so it is not trusted for long.
      const Facet* last = column % 8 == 0 ? nullptr : owners.at(column - 1, row).facet;
      under = walk_towards(at, under.triangle, nearest, neighbours);
      if (last == nullptr || last->chart != facet->chart) under = nearest.to(at, under.triangle);
      const Skin skin = dresser.dress(
          {glm::vec3(at), glm::normalize(blend(fine, fine.normals, under.triangle, under.weights) + 1e-6F),
           blend(fine, fine.colors, under.triangle, under.weights).r,
           blend(fine, ridges, under.triangle, under.weights)},
          facet->texel_m);
      const Vec3 weights = nearest_weights(texel, facet->corners[0], facet->corners[1], facet->corners[2]);
      textures.color.at(column, row) = texel_of(skin.color);
      textures.normal.at(column, row) = texel_of(0.5F + 0.5F * in_tangent_space(skin.normal, *facet, weights));
      textures.orm.at(column, row) = texel_of({skin.open, skin.roughness, 0});
    }
  });
  for (Grid<Color>* picture : {&textures.color, &textures.normal, &textures.orm}) fill_unowned(owners, *picture);
  return textures;
}

}  // namespace underfoot::rock
