#pragma once

#include "audit/survey.hpp"

namespace underfoot {

// A map's liquids and a scene's areas of water are volumes, in which a body swims from one floor to another. The water
// of terrain and voxels is a surface under the sky, along which it swims as it would walk.

/// Ways through the volumes between the survey's zones that are in them, enough to join all that can be.
std::vector<Way> swims_in(const Survey& survey, const Site& site);

/// Adds ground in `region` where the body's feet are as it swims along the surface of deep water.
void add_swimming_ground(TileScene& scene, const Rect& region, const PlayerBody& body);

/// How far a mark at `point` is under that ground. The body dives for it.
double dive_to(const Vec3& point, const Site& site);

}  // namespace underfoot
