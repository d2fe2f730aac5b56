#pragma once

#include <map>
#include <span>
#include <vector>

#include "underfoot/world/description.hpp"

namespace underfoot {

/// Where the hand placements, rows and exclusions of two descriptions differ, by the id of the surface that they give.
/// "" is the main surface.
std::map<std::string, std::vector<Rect>> marked_regions(const WorldDescription& before, const WorldDescription& after);

/// The keys that only one of the two has as removed.
std::vector<std::string> differing_removals(const WorldDescription& before, const WorldDescription& after);

/// Where the parts that pieces keep out of differ.
std::vector<Rect> obstacle_regions(const WorldDescription& before, const WorldDescription& after);

/// Adds `region`, or widens one that is there by little.
void merge_into(std::vector<Rect>& regions, const Rect& region);

}  // namespace underfoot
