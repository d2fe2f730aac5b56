// Lengths here are in grains, so that a small rock and a large one are marked alike.
#include "rock/stone.hpp"

#include <glm/matrix.hpp>

#include "base/hash.hpp"

namespace underfoot::rock {
namespace {

float ramp(float from, float to, float value) { return glm::smoothstep(from, to, value); }

/// Turns noise off the axes, along which its lattice would show.
constexpr glm::mat3 askew{0.00F, 0.80F, 0.60F, -0.80F, 0.36F, -0.48F, -0.60F, -0.48F, 0.64F};

}  // namespace

struct StoneDresser::Look {
  glm::vec3 fresh;
  /// These two are multiplied with it.
  glm::vec3 stain;
  glm::vec3 worn;
  glm::vec3 lichen;
  float chips;
  float beds;
  float cracks;
  float speckles;
  float roughness;
};

struct StoneDresser::Patch {
  Skin skin;
  /// Where it is, and the same after a wobble that keeps lines from being straight.
  glm::vec3 at;
  glm::vec3 bent;
  float texel;
  /// Of the marks' height.
  glm::vec3 slope{0};
  float tone = 1;
  /// Noise of three sizes, which several marks share.
  float broad = 0;
  float middling = 0;
  float fine = 0;

  /// How much shows of a mark of this size.
  [[nodiscard]] float shown(float size) const { return std::clamp(size / texel * 0.6F - 0.3F, 0.0F, 1.0F); }
};

StoneDresser::StoneDresser(const RockRecipe& recipe, double grain_m)
    : recipe_(&recipe),
      grain_m_(static_cast<float>(grain_m)),
      seed_(static_cast<std::uint32_t>(hash_text(recipe.seed, "stone"))),
      to_beds_(rotation_deg({0, 0, recipe.form == RockForm::outcrop ? recipe.tilt_deg - 90 : -recipe.tilt_deg})),
      large_chips_(seed_ + 101),
      small_chips_(seed_ + 102),
      joints_(seed_ + 103) {
  static constexpr Look basalt{{0.325F, 0.33F, 0.35F},
                               {1.22F, 1.06F, 0.88F},
                               {1.45F, 1.42F, 1.34F},
                               {0.48F, 0.51F, 0.42F},
                               1,
                               1,
                               1,
                               0.05F,
                               0.82F};
  static constexpr Look granite{{0.52F, 0.495F, 0.475F},
                                {1.0F, 0.94F, 0.87F},
                                {1.1F, 1.1F, 1.1F},
                                {0.36F, 0.39F, 0.29F},
                                0.6F,
                                0.35F,
                                0.6F,
                                0.13F,
                                0.9F};
  look_ = recipe.stone == Stone::basalt ? &basalt : &granite;
}

Ripple StoneDresser::ripple(std::uint32_t layer, const glm::vec3& point, float size) const {
  const Ripple found = ripple_at(seed_ + layer, askew * point / size + 0.37F * static_cast<float>(layer));
  return {found.height, found.slope * askew};
}

void StoneDresser::mottle(Patch& patch) const {
  const Ripple broad = ripple(1, patch.at, 55);
  const Ripple middling = ripple(2, patch.at, 13);
  const Ripple fine = ripple(3, patch.at, 4.2F);
  const Ripple finest = ripple(4, patch.at, 1.5F);
  patch.broad = broad.height;
  patch.middling = middling.height;
  patch.fine = fine.height * patch.shown(4.2F);
  patch.bent += broad.slope * 2.2F + middling.slope * 0.8F + fine.slope * 0.25F;
  patch.slope += middling.slope * 0.05F + fine.slope * (0.06F * patch.shown(4.2F));
  patch.slope += finest.slope * (0.04F * patch.shown(1.5F));
  patch.tone += 0.1F * broad.height + 0.06F * middling.height + 0.05F * patch.fine;
  patch.tone += look_->speckles * finest.height * patch.shown(1.5F);
}

/// Each cell is a flat chip at its own slant.
void StoneDresser::chip(Patch& patch) {
  const float strength = look_->chips * static_cast<float>(recipe_->facets);
  const glm::vec3 point = to_beds_ * patch.bent;
  const auto strike = [&](Cells& cells, const glm::vec3& size, float slant) {
    const InCell cell = cells.at(askew * (point / size));
    const float eased = strength * ramp(-0.5F, 0.7F, cell.to_wall * size.y / patch.texel) * patch.shown(size.y / 2);
    const glm::vec3 own = spread_of(cell.random);
    patch.slope += own * (slant * eased);
    patch.tone += (own.x + own.y) * slant * 0.17F * eased;
  };
  strike(large_chips_, {30, 18, 30}, 0.38F);
  strike(small_chips_, {11, 6.5F, 11}, 0.13F + 0.1F * patch.broad);
}

/// Each bed has its own tone and slant, and a groove under it that comes and goes.
void StoneDresser::bed(Patch& patch) const {
  constexpr float thickness = 12;
  const glm::vec3 across = glm::transpose(to_beds_)[1];
  const float level = glm::dot(glm::mix(patch.at, patch.bent, 0.5F), across) / thickness + 0.2F * patch.broad;
  const float uneven = level + 0.6F * ripple_at(seed_, {level * 0.8F, 0, 0}).height;
  const auto bed = static_cast<int>(floor_to_int(uneven + 0.5F));
  const float from_groove = (uneven - static_cast<float>(bed)) * thickness;
  // Seen from above, one bed fills the view and its edge would wander.
  const float facing = glm::dot(patch.skin.normal, across);
  const float strength =
      look_->beds * static_cast<float>(recipe_->strata) * ramp(0.1F, 0.5F, 1 - facing * facing) * patch.shown(6);
  const float width = std::max(1.1F, patch.texel);
  const glm::vec3 own = glm::mix(spread_of(random_at(seed_, {bed - 1, 1, 0})), spread_of(random_at(seed_, {bed, 1, 0})),
                                 ramp(-width, width, from_groove));
  patch.tone += 0.11F * own.x * strength;
  patch.slope += across * (0.16F * own.y * strength);
  const float depth = ramp(-0.4F, 0.5F, ripple(5 + static_cast<std::uint32_t>(bed & 63), patch.at, 40).height);
  const float groove = std::max(1 - std::abs(from_groove) / width / 1.5F, 0.0F) * depth * strength / width;
  patch.slope += across * (1.5F * groove * std::clamp(from_groove / width * 2, -1.0F, 1.0F));
  patch.tone -= 0.3F * groove;
  patch.skin.open *= std::max(1 - 0.35F * groove, 0.0F);
}

/// Along some of the walls between tall cells, and thinning to nothing at the ends.
void StoneDresser::crack(Patch& patch) {
  constexpr glm::vec3 size(52, 95, 52);
  const InCell cell = joints_.at(to_beds_ * patch.bent / size);
  const glm::vec3 away = (cell.from_wall / size) * to_beds_;
  // A wall that only grazes the surface would make a smear.
  const glm::vec3 along = away - patch.skin.normal * glm::dot(away, patch.skin.normal);
  const float distance = cell.to_wall / (glm::length(along) + 1e-5F);
  const float wanted = look_->cracks * static_cast<float>(recipe_->cracks);
  const float chance = 0.55F * spread_of(cell.wall_random).x + 0.55F * patch.broad + 0.25F * patch.middling;
  const float strength = ramp(0.45F, 1.0F, chance + 0.6F * wanted) * std::min(wanted * 2, 1.0F);
  const float width = std::max(1.0F, patch.texel);
  const float line = (1 - ramp(0.15F, 1.1F, distance / width)) * strength / width;
  const float lip = ramp(0, 0.6F, distance / width) * (1 - ramp(0.6F, 2.8F, distance / width)) * strength / width;
  patch.slope += away / glm::length(away) * (0.6F * lip);
  patch.tone *= 1 - 0.5F * line;
  patch.skin.open *= 1 - 0.6F * line;
}

void StoneDresser::weather(Patch& patch) const {
  Skin& skin = patch.skin;
  const std::optional<Color>& own = recipe_->color;
  skin.color = own ? glm::vec3(own->red, own->green, own->blue) / 255.0F : look_->fresh;
  const float ragged = 0.35F * patch.middling + 0.25F * patch.fine;
  const float stain = ramp(-0.35F, 0.9F, ripple(70, patch.bent, 42).height + ragged + 0.3F * skin.normal.y);
  skin.color *= glm::mix(glm::vec3(1), look_->stain, stain * 0.8F);
  skin.color *= glm::mix(glm::vec3(1), look_->worn, ramp(0.15F, 1, skin.ridge + 0.5F * ragged) * 0.7F);
  // Rain runs down walls and gathers dirt in grooves.
  const float runs = ripple_at(seed_ + 71, patch.bent / glm::vec3(7, 70, 7)).height + 0.5F * patch.broad;
  patch.tone *= 1 - 0.2F * ramp(0, 0.9F, runs) * (1 - std::abs(skin.normal.y)) - 0.22F * ramp(0.1F, 1, -skin.ridge);

  const float welcome = 0.45F * ripple(72, patch.at, 60).height + 0.22F * skin.normal.y + 0.6F * (skin.open - 1);
  const float spots = 0.45F * ripple(73, patch.bent, 8).height + 0.3F * patch.fine;
  const auto wanted = static_cast<float>(recipe_->lichen);
  const float lichen = ramp(0.62F, 0.8F, welcome + spots + 0.2F * wanted) * std::min(wanted * 2, 1.0F);
  skin.color = glm::mix(skin.color, look_->lichen, 0.6F * lichen);
  skin.color *= std::max(patch.tone, 0.15F) * (0.66F + 0.34F * skin.open);
  skin.roughness = look_->roughness + 0.1F * std::max(stain, lichen);
}

Skin StoneDresser::dress(Skin skin, double texel_m) {
  Patch patch{skin, skin.at / grain_m_, skin.at / grain_m_, static_cast<float>(texel_m) / grain_m_};
  mottle(patch);
  chip(patch);
  bed(patch);
  crack(patch);
  weather(patch);
  patch.skin.normal = glm::normalize(skin.normal * (1 + glm::dot(patch.slope, skin.normal)) - patch.slope);
  return patch.skin;
}

}  // namespace underfoot::rock
