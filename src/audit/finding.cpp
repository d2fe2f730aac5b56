#include "audit/finding.hpp"

#include <algorithm>
#include <map>

#include "geometry/bounds_tree.hpp"
#include "underfoot/base/names.hpp"

namespace underfoot {

std::string Finding::message() const {
  return problem + (count > 1 ? " (" + std::to_string(count) + " places); " : "; ") + remedy;
}

void Finding::absorb(const Finding& other) {
  count += other.count;
  for (const Vec3& place : other.places) {
    if (places.size() < listed_places_limit) places.push_back(place);
  }
}

Warnings accept(std::vector<Finding>& findings, std::span<const Acceptance> accepted) {
  std::map<std::string, std::vector<Finding*>> by_subject;
  std::vector<Box> places;
  std::vector<Finding*> owners;
  for (Finding& finding : findings) {
    if (!finding.subject.empty()) by_subject[lower_case(finding.subject)].push_back(&finding);
    for (const Vec3& place : finding.places) places.push_back({place, place});
    owners.resize(places.size(), &finding);
  }
  const BoxTree tree(places);
  Warnings unused;
  for (const Acceptance& entry : accepted) {
    const auto is_other = [&](const Finding* finding) {
      return finding->kind != entry.kind ||
             !(entry.agent.empty() || lower_case(entry.agent) == lower_case(finding->agent));
    };
    std::vector<Finding*> meant = by_subject[lower_case(entry.subject)];
    std::erase_if(meant, is_other);
    // A name that holds a line's number changes as the map is edited, so the place stands in for it.
    if (meant.empty() && entry.at) {
      for (const std::uint32_t place : tree.touching(Box{*entry.at, *entry.at}.grown(accepted_within_m))) {
        if (glm::distance(places[place].min, *entry.at) <= accepted_within_m) meant.push_back(owners[place]);
      }
      std::erase_if(meant, is_other);
    }
    for (Finding* finding : meant) {
      if (entry.kind == FindingKind::unreachable && entry.count && *entry.count < static_cast<double>(finding->count)) {
        unused.push_back({"", entry.place, "more marks are out of reach there than its \"count\"",
                          "look at the new ones, and raise it if they are meant"});
      } else {
        finding->is_accepted = true;
      }
    }
    if (meant.empty())
      unused.push_back({"", entry.place, "no finding matches this entry", "remove it if it is mended"});
  }
  return unused;
}

}  // namespace underfoot
