#include "nav/loose_treads.hpp"

#include "nav/portals.hpp"
#include "underfoot/geometry/bounds_tree.hpp"
#include "underfoot/geometry/plan.hpp"

namespace underfoot {

void LooseTreads::add(Tread tread, const Footing& footing) {
  if (plan_width(tread.polygon) < seam_m) return;
  treads_.push_back(std::move(tread));
  footings_.push_back(footing);
}

void LooseTreads::cut(std::size_t index, const Plane& plane) {
  if (side_of(treads_[index].polygon, plane) != Side::both) return;
  Tread front = treads_[index];
  front.polygon = cut_off(treads_[index].polygon, plane);
  if (plan_width(treads_[index].polygon) < seam_m) std::swap(front.polygon, treads_[index].polygon);
  add(std::move(front), Footing(footings_[index]));
}

void LooseTreads::cut_along(const Rect& tile) {
  for (const Plane& line :
       {Plane{{1, 0, 0}, tile.min.x}, {{1, 0, 0}, tile.max.x}, {{0, 0, 1}, tile.min.y}, {{0, 0, 1}, tile.max.y}}) {
    for (std::size_t index = 0, count = treads_.size(); index < count; ++index) cut(index, line);
  }
}

void LooseTreads::cut_along(std::span<const Neck> necks, double step_m) {
  std::vector<Box> boxes;
  boxes.reserve(necks.size());
  for (const Neck& neck : necks) boxes.push_back(stretched(bounds_of(std::array{neck.from, neck.to}), step_m, step_m));
  const BoxTree tree(boxes);
  // A piece that is cut off comes up again later.
  for (std::size_t index = 0; index < treads_.size(); ++index) {
    for (const std::uint32_t near : tree.touching(bounds_of(treads_[index].polygon))) {
      const auto& [from, to] = necks[near];
      const Range shares = shares_over(treads_[index].polygon, from, to);
      if ((shares.high - shares.low) * plan_distance(from, to) > hair_m)
        cut(index, Plane::through(from, glm::normalize(right_of(to - from))));
    }
  }
}

std::vector<Tread> LooseTreads::joined(std::span<const Tread> draped, double step_m) && {
  treads_.insert(treads_.end(), draped.begin(), draped.end());
  footings_.resize(treads_.size(), {Footing::Kind::floor});
  add_portals(treads_, footings_, step_m);
  return std::move(treads_);
}

}  // namespace underfoot
