#pragma once

#include <functional>

#include "island/primitive.hpp"

namespace underfoot {

/// One step of a CSG formula, in postfix order.
struct Term {
  enum class Kind : std::uint8_t { primitive, nothing, everything, unite, subtract, intersect };

  Kind kind = Kind::nothing;
  std::uint32_t primitive = 0;
};

using Formula = std::vector<Term>;

/// Where some points lie: all well outside a primitive, all well inside it, or neither.
enum class Whereabouts : std::uint8_t { outside, inside, near };

/// A whitebox's shapes as one formula over primitives in the whitebox's space.
struct ShapeTree {
  /// One shape with its children.
  struct Node {
    std::string place;
    Operation operation = Operation::unite;
    /// The terms that the formula would lose without it.
    std::size_t first_term = 0;
    std::size_t end_term = 0;
    /// Of its own primitives, and of all that it can change.
    Box bounds;
    Box influence;
  };

  std::vector<Primitive> primitives;
  /// Those that add ground: they are not intersected, and are subtracted an even number of times.
  std::vector<std::uint32_t> adders;
  /// Outside these there is no ground.
  std::vector<Box> filled;
  Formula formula;
  /// Parents first.
  std::vector<Node> nodes;
};

/// `whitebox` must be valid. Throws an Error for a shape that is too far from the origin.
ShapeTree make_shape_tree(const Whitebox& whitebox);

/// The formula less all that cannot matter to points on those sides. It may be one `nothing` or one `everything`.
Formula prune(const Formula& formula, const std::function<Whereabouts(std::uint32_t primitive)>& side_of);

/// The formula less the primitives whose bounds are clear of `region`.
Formula prune_to(const Formula& formula, std::span<const Primitive> primitives, const Box& region);

/// The formula's signed distances. Within any distance that it was pruned for, they are those of the whole formula.
void evaluate(const Formula& formula, std::span<const Primitive> primitives, const Points& points,
              std::span<float> distances);

/// What messages call the shape at `index` of the list at `list`.
std::string place_of(const Shape& shape, const std::string& list, std::size_t index);

double area_of(std::span<const Vec2> polygon);

}  // namespace underfoot
