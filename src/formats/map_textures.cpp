#include "formats/map_textures.hpp"

namespace underfoot {

TextureMapping scaled(TextureMapping mapping, const Vec2& scale) {
  mapping.u /= std::abs(scale.x) < 1e-9 ? 1 : scale.x;
  mapping.v /= std::abs(scale.y) < 1e-9 ? 1 : scale.y;
  return mapping;
}

TextureMapping paraxial_mapping(const Vec3& normal, const Vec2& offset, double rotation_deg, const Vec2& scale) {
  // In a tie a floor wins over a wall, and a wall across x over one across y.
  const Vec3 lean = glm::abs(normal);
  const bool is_floor = lean.z >= std::max(lean.x, lean.y) - 1e-9;
  const int across = !is_floor && lean.x >= lean.y - 1e-9 ? 1 : 0;
  const int down = is_floor ? 1 : 2;
  const SinCos turn = sin_cos_deg(rotation_deg);
  TextureMapping mapping{.offset = offset};
  mapping.u[across] = turn.cos;
  mapping.u[down] = turn.sin;
  mapping.v[across] = turn.sin;
  mapping.v[down] = -turn.cos;
  return scaled(mapping, scale);
}

TextureMapping matrix_mapping(const Vec3& normal, const std::array<Vec3, 2>& rows) {
  const bool is_level = std::abs(normal.x) < 1e-6 && std::abs(normal.y) < 1e-6;
  const Vec3 across = is_level ? Vec3(0, 1, 0) : glm::normalize(Vec3(-normal.y, normal.x, 0));
  const Vec3 down = glm::cross(across, normal);
  return {across * rows[0].x + down * rows[0].y, across * rows[1].x + down * rows[1].y, {rows[0].z, rows[1].z}, false};
}

std::optional<TextureRole> role_of_flags(std::int64_t contents, std::int64_t surface) {
  constexpr std::int64_t auxiliary_lava_slime_water_or_mist = 0x7c;
  constexpr std::int64_t portal_origin_or_trigger = 0x41008000;
  constexpr std::int64_t player_clip = 0x10000;
  constexpr std::int64_t monster_clip = 0x20000;
  constexpr std::int64_t hint_or_skip = 0x300;
  constexpr std::int64_t sky_or_no_draw = 0x84;
  if ((contents & auxiliary_lava_slime_water_or_mist) != 0)
    return (surface & sky_or_no_draw) != 0 ? TextureRole::nothing : TextureRole::liquid;
  if ((contents & portal_origin_or_trigger) != 0 || (surface & hint_or_skip) != 0) return TextureRole::nothing;
  if ((contents & (player_clip | monster_clip)) != 0 && (contents & ladder_contents) != 0) return TextureRole::ladder;
  if ((contents & player_clip) != 0) return TextureRole::clip;
  if ((contents & monster_clip) != 0) return TextureRole::nothing;
  if ((surface & sky_or_no_draw) != 0) return TextureRole::hidden;
  return std::nullopt;
}

}  // namespace underfoot
