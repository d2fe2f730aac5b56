#include <array>
#include "formats/manifest.hpp"

#include "formats/socket_json.hpp"

namespace underfoot {
namespace {

Json shape_json(const CollisionShape& shape) {
  Json json;
  switch (shape.kind) {
    case CollisionShape::Kind::box:
      json = {{"shape", "box"}, {"size", json_of(shape.size)}};
      break;
    case CollisionShape::Kind::cylinder:
      json = {{"shape", "cylinder"}, {"radius", shape.radius}, {"height", shape.height}};
      break;
    case CollisionShape::Kind::sphere:
      json = {{"shape", "sphere"}, {"radius", shape.radius}};
      break;
    case CollisionShape::Kind::hull:
      json["shape"] = "hull";
      for (const Vec3& point : shape.points) json["points"].push_back(json_of(point));
      break;
  }
  json["at"] = json_of(shape.at);
  if (shape.rotate_deg != Vec3(0)) json["rotate_deg"] = json_of(shape.rotate_deg);
  return json;
}

}  // namespace

std::string write_manifest(const Piece& piece) {
  Json json{{"id", piece.id}, {"class", piece.class_name}};
  if (!piece.family.empty()) json["family"] = piece.family;
  json["footprint_m"] = piece.footprint_m;
  json["height_m"] = piece.height_m;
  json["up"] = piece.up == Up::ground ? "ground" : "world";
  json["sink_m"] = piece.sink_m;
  json["slope_max_deg"] = piece.slope_max_deg;
  if (piece.water_depth_m.high != 0) json["water_depth_m"] = {piece.water_depth_m.low, piece.water_depth_m.high};
  json["tip"] = piece.tip;
  json["walk_over"] = piece.walk_over;
  if (piece.barrier) json["barrier"] = true;
  if (!piece.biomes.empty()) json["biomes"] = piece.biomes;
  if (piece.is_stone) json["drawn_as"] = "stone";
  if (piece.opening_m) json["opening_m"] = json_of(*piece.opening_m);
  if (piece.sway) {
    json["sway"] = {{"by", std::array{"uv", "texture", "height", "weights"}[static_cast<int>(piece.sway->by)]},
                    {"amount_m", piece.sway->amount_m}};
    if (piece.sway->by == Sway::By::texture) json["sway"]["texture"] = piece.sway->texture;
  }
  for (const Lod& level : piece.levels) {
    json["lods"].push_back({{"node", level.node}, {"triangles", level.triangles}, {"shadow", level.shadow}});
    if (level.is_impostor) json["lods"].back()["impostor"] = true;
  }
  for (const Socket& socket : piece.sockets) json["sockets"].push_back(json_of(socket));
  json["collision"] = Json::array();
  for (const CollisionShape& shape : piece.collision) json["collision"].push_back(shape_json(shape));
  return pretty_json(json);
}

}  // namespace underfoot
