#pragma once

#include <array>

#include "brush/brush_map.hpp"

// The ways in which map formats lay a texture on a side, and flag it.
namespace underfoot {

/// Quake's: along the two axes nearest to the side's plane, turned and scaled.
TextureMapping paraxial_mapping(const Vec3& normal, const Vec2& offset, double rotation_deg, const Vec2& scale);
/// Valve's: along the given axes, scaled.
TextureMapping scaled(TextureMapping mapping, const Vec2& scale);
/// Quake 3's `brushDef`: by two rows of a matrix, over axes that follow from the normal.
TextureMapping matrix_mapping(const Vec3& normal, const std::array<Vec3, 2>& rows);

/// Of Quake 2's and Quake 3's flags, which agree on the bits that matter here.
std::optional<TextureRole> role_of_flags(std::int64_t contents, std::int64_t surface);

/// The bit of Quake 2's content flags that makes a brush a ladder.
inline constexpr std::int64_t ladder_contents = 0x20000000;

}  // namespace underfoot
