#include "island/shape_tree.hpp"

#include "underfoot/base/error.hpp"

namespace underfoot {
namespace {

constexpr float far = 1e30F;

/// What a shape takes from its parents.
struct Heritage {
  Transform transform;
  bool crisp = false;
  bool adds = true;
  bool fills = true;
  /// The bounds of the shapes before it, which an intersection can take away.
  Box before;
};

/// Returns the bounds of the shapes and of `parent.before`.
Box add_shapes(ShapeTree& tree, const Whitebox& whitebox, const std::vector<Shape>& shapes, const std::string& list,
               Heritage parent) {
  for (std::size_t index = 0; index < shapes.size(); ++index) {
    const Shape& shape = shapes[index];
    Heritage own{parent.transform * shape.transform, parent.crisp || shape.crisp,
                 parent.adds != (shape.operation == Operation::subtract),
                 parent.fills && shape.operation == Operation::unite};
    const std::size_t node = tree.nodes.size();
    const std::string place = place_of(shape, list, index);
    tree.nodes.push_back({place, shape.operation, tree.formula.size()});
    if (shape.kind == Shape::Kind::group) {
      tree.formula.push_back({Term::Kind::nothing});
    } else {
      tree.formula.push_back({Term::Kind::primitive, static_cast<std::uint32_t>(tree.primitives.size())});
      own.before = tree.primitives.emplace_back(make_primitive(shape, own.transform, whitebox, own.crisp)).bounds;
      if (own.adds && shape.operation != Operation::intersect) tree.adders.push_back(tree.formula.back().primitive);
      if (own.fills) tree.filled.push_back(own.before);
      const Vec3 furthest = glm::max(-own.before.min, own.before.max) / whitebox.voxel_m;
      if (!(std::max({furthest.x, furthest.y, furthest.z}) <= whitebox_limit_voxels)) {
        throw Error(place, "it reaches past the limit of 100,000 voxels from the whitebox's origin",
                    "move or shrink it, or raise voxel_m");
      }
    }
    const Box bounds = add_shapes(tree, whitebox, shape.children, place + ".children", own);
    tree.formula.push_back(
        {static_cast<Term::Kind>(static_cast<int>(Term::Kind::unite) + static_cast<int>(shape.operation))});
    tree.nodes[node].end_term = tree.formula.size();
    tree.nodes[node].bounds = bounds;
    tree.nodes[node].influence = shape.operation == Operation::intersect ? parent.before : bounds;
    if (shape.operation == Operation::unite) parent.before.include(bounds);
  }
  return parent.before;
}

/// The pruned terms of one operand, from `start` on. Unless it is `near`, that is one constant.
struct Operand {
  Whereabouts side;
  std::size_t start;
};

Term constant(Whereabouts side) { return {side == Whereabouts::inside ? Term::Kind::everything : Term::Kind::nothing}; }

Whereabouts combine(Formula& pruned, Term::Kind operation, const Operand& left, const Operand& right) {
  // The result that one operand can force, and the right operand that forces it.
  const Whereabouts forced = operation == Term::Kind::unite ? Whereabouts::inside : Whereabouts::outside;
  const Whereabouts forcing = operation == Term::Kind::intersect ? Whereabouts::outside : Whereabouts::inside;
  if (left.side == forced || right.side == forcing) {
    pruned.resize(left.start);
    pruned.push_back(constant(forced));
    return forced;
  }
  if (right.side != Whereabouts::near) {
    pruned.pop_back();
    return left.side;
  }
  if (left.side != Whereabouts::near && operation != Term::Kind::subtract) {
    pruned.erase(pruned.begin() + static_cast<std::ptrdiff_t>(left.start));
  } else {
    pruned.push_back({operation});
  }
  return Whereabouts::near;
}

}  // namespace

ShapeTree make_shape_tree(const Whitebox& whitebox) {
  ShapeTree tree{.formula = {{Term::Kind::nothing}}};
  add_shapes(tree, whitebox, whitebox.shapes, "shapes", {});
  return tree;
}

Formula prune(const Formula& formula, const std::function<Whereabouts(std::uint32_t)>& side_of) {
  Formula pruned;
  std::vector<Operand> stack;
  for (const Term& term : formula) {
    if (term.kind >= Term::Kind::unite) {
      const Operand right = stack.back();
      stack.pop_back();
      stack.back().side = combine(pruned, term.kind, stack.back(), right);
      continue;
    }
    Whereabouts side = term.kind == Term::Kind::everything ? Whereabouts::inside : Whereabouts::outside;
    if (term.kind == Term::Kind::primitive) side = side_of(term.primitive);
    stack.push_back({side, pruned.size()});
    pruned.push_back(side == Whereabouts::near ? term : constant(side));
  }
  return pruned;
}

Formula prune_to(const Formula& formula, std::span<const Primitive> primitives, const Box& region) {
  return prune(formula, [&](std::uint32_t index) {
    return primitives[index].bounds.touches(region) ? Whereabouts::near : Whereabouts::outside;
  });
}

void evaluate(const Formula& formula, std::span<const Primitive> primitives, const Points& points,
              std::span<float> distances) {
  std::vector<std::vector<float>> spare;
  std::size_t depth = 0;
  const auto operand = [&](std::size_t index) { return index == 0 ? distances : std::span(spare[index - 1]); };
  for (const Term& term : formula) {
    if (term.kind < Term::Kind::unite) {
      if (depth > spare.size()) spare.emplace_back(distances.size());
      const std::span<float> values = operand(depth++);
      if (term.kind == Term::Kind::primitive) {
        measure(primitives[term.primitive], points, values);
      } else {
        std::ranges::fill(values, term.kind == Term::Kind::nothing ? far : -far);
      }
      continue;
    }
    const std::span<const float> right = operand(--depth);
    const std::span<float> left = operand(depth - 1);
    const float sign = term.kind == Term::Kind::subtract ? -1 : 1;
    if (term.kind == Term::Kind::unite) {
      for (std::size_t at = 0; at < left.size(); ++at) left[at] = std::min(left[at], right[at]);
    } else {
      for (std::size_t at = 0; at < left.size(); ++at) left[at] = std::max(left[at], sign * right[at]);
    }
  }
}

std::string place_of(const Shape& shape, const std::string& list, std::size_t index) {
  return shape.name.empty() ? indexed(list, index) : shape.name;
}

double area_of(std::span<const Vec2> polygon) {
  double twice = 0;
  for (std::size_t index = 0; index < polygon.size(); ++index) {
    const Vec2& next = polygon[(index + 1) % polygon.size()];
    twice += polygon[index].x * next.y - polygon[index].y * next.x;
  }
  return std::abs(twice) / 2;
}

}  // namespace underfoot
