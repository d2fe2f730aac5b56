// Branch and bound over squares of centres. A square hands its quarters only the points that are within the radius of
// some of it and not all, and is dropped once those could not beat the best spot so far.
#include <array>
#include <map>
#include <vector>

#include "underfoot/base/cells.hpp"
#include "underfoot/scatter/budget.hpp"

namespace underfoot {
namespace {

struct Square {
  Vec2 centre{0};
  double half_size = 0;
  /// Within the radius of all of it.
  std::size_t certain = 0;
  std::vector<Vec2> undecided;

  [[nodiscard]] std::size_t most() const { return certain + undecided.size(); }
};

class Search {
 public:
  explicit Search(double radius_m) : squared_radius_(radius_m * radius_m) {}

  void explore(const Square& square) {
    if (square.most() <= best_.count || square.half_size < 5e-5) return;
    std::array<Square, 4> quarters{quarter(square, {-1, -1}), quarter(square, {1, -1}), quarter(square, {-1, 1}),
                                   quarter(square, {1, 1})};
    std::ranges::stable_sort(quarters, std::greater(), &Square::most);
    for (const Square& next : quarters) explore(next);
  }

  [[nodiscard]] const WorstSpot& best() const { return best_; }

 private:
  Square quarter(const Square& whole, const Vec2& direction) {
    const double half_size = whole.half_size / 2;
    Square part{whole.centre + direction * half_size, half_size, whole.certain};
    part.undecided.resize(whole.undecided.size());
    std::size_t kept = 0;
    std::size_t at_centre = whole.certain;
    for (const Vec2& point : whole.undecided) {
      const Vec2 offset = glm::abs(point - part.centre);
      const auto from_all = static_cast<std::size_t>(length_squared(offset + half_size) <= squared_radius_);
      const auto from_some =
          static_cast<std::size_t>(length_squared(glm::max(offset - half_size, 0.0)) <= squared_radius_);
      at_centre += static_cast<std::size_t>(length_squared(offset) <= squared_radius_);
      part.certain += from_all;
      part.undecided[kept] = point;
      kept += from_some - from_all;
    }
    part.undecided.resize(kept);
    if (at_centre > best_.count) best_ = {part.centre, at_centre};
    return part;
  }

  double squared_radius_;
  WorstSpot best_;
};

}  // namespace

WorstSpot find_worst_spot(std::span<const Vec2> points, double radius_m) {
  const double size_m = 4 * radius_m;
  std::map<Cell, Square> squares;
  for (const Vec2& point : points) {
    const CellBlock near = CellBlock::covering(Rect::around(point, radius_m), size_m);
    for (std::size_t index = 0; index < near.count(); ++index) squares[near[index]].undecided.push_back(point);
  }
  std::vector<Square> fullest_first;
  for (auto& [cell, square] : squares) {
    square.centre = cell.bounds(size_m).centre();
    square.half_size = size_m / 2;
    fullest_first.push_back(std::move(square));
  }
  std::ranges::stable_sort(fullest_first, std::greater(), &Square::most);
  Search search(radius_m);
  for (const Square& square : fullest_first) search.explore(square);
  return search.best();
}

}  // namespace underfoot
