#include "formats/painted_model.hpp"

#include "formats/image.hpp"
#include "formats/maps.hpp"
#include "formats/material.hpp"
#include "piece/impostor.hpp"

namespace underfoot {
namespace {

float number_at(const Json& material, const std::string& path, float otherwise) {
  const Json::json_pointer pointer(path);
  return material.contains(pointer) && material.at(pointer).is_number() ? material.at(pointer).get<float>() : otherwise;
}

void read_colors(const Json& material, PaintedPart& part) {
  for (int channel = 0; channel < 4; ++channel)
    part.tint[channel] = number_at(material, "/pbrMetallicRoughness/baseColorFactor/" + std::to_string(channel), 1);
  const std::string transform = "/pbrMetallicRoughness/baseColorTexture/extensions/KHR_texture_transform/";
  for (int axis = 0; axis < 2; ++axis) {
    const float scale = number_at(material, transform + "scale/" + std::to_string(axis), 1);
    const float offset = number_at(material, transform + "offset/" + std::to_string(axis), 0);
    for (glm::vec2& uv : part.mesh.uvs) uv[axis] = uv[axis] * scale + offset;
  }
}

}  // namespace

std::vector<PaintedPart> painted_parts(const Model& model) {
  std::map<const char*, std::shared_ptr<const Texels>> decoded;
  std::vector<PaintedPart> parts;
  for (const Part& part : model.parts) {
    PaintedPart& painted = parts.emplace_back(PaintedPart{part.mesh});
    if (!part.material) continue;
    read_colors(part.material->json, painted);
    painted.cutoff = cutoff_of(*part.material);
    const std::string_view encoded = maps_of(*part.material)[static_cast<int>(MapKind::color)];
    if (encoded.empty()) continue;
    if (texture_media_type(encoded) == "image/webp")
      throw Error("", "an impostor cannot be baked from a WebP texture", "export the model with PNG or JPEG textures");
    std::shared_ptr<const Texels>& texture = decoded[encoded.data()];
    if (!texture) texture = std::make_shared<const Texels>(read_texels(encoded));
    painted.texture = texture;
  }
  return parts;
}

void add_impostor(WrappedPiece& made, std::span<const PaintedPart> parts, unsigned threads) {
  Piece& piece = made.piece;
  require_at_most("lods", static_cast<double>(piece.levels.size() + 1), level_limit, "levels");
  const int frame_px = std::max(piece.height_m, piece.footprint_m) > 3 ? 128 : 64;
  Impostor impostor = bake_impostor(parts, frame_px, threads);
  // The normals would be most of the file.
  impostor.maps.normal = halved(impostor.maps.normal);
  const std::string name = level_node_name(piece.id, piece.levels.size()) + "_impostor";
  made.levels.push_back({name, {{std::move(impostor.card), cutout_material(piece.id + "_impostor", impostor.maps)}}});
  piece.levels.push_back({.node = name, .triangles = 2, .shadow = true, .is_impostor = true});
}

}  // namespace underfoot
