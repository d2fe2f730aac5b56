#include "voxel/forms.hpp"

#include <map>
#include <memory>
#include <set>

namespace underfoot {
namespace {

using Points = std::vector<Vec3>;

/// The convex pieces of an unturned shape.
std::vector<Points> pieces_of(VoxelShape shape) {
  const auto on_floor = [](Points top) {
    top.insert(top.end(), {{0, 0, 0}, {1, 0, 0}, {0, 0, 1}, {1, 0, 1}});
    return std::vector<Points>{top};
  };
  const auto slab = [&](double y) { return on_floor({{0, y, 0}, {1, y, 0}, {0, y, 1}, {1, y, 1}}); };
  switch (shape) {
    case VoxelShape::half:
      return slab(0.5);
    case VoxelShape::quarter:
      return slab(0.25);
    case VoxelShape::slant:
      return on_floor({{0, 1, 1}, {1, 1, 1}});
    case VoxelShape::outer:
      return on_floor({{1, 1, 1}});
    case VoxelShape::inner:
      return {{{0, 0, 0}, {1, 0, 0}, {1, 1, 0}, {1, 0, 1}, {1, 1, 1}},
              {{0, 0, 0}, {0, 0, 1}, {0, 1, 1}, {1, 0, 1}, {1, 1, 1}}};
    default:
      return slab(1);
  }
}

bool has(const Points& points, const Vec3& point) { return std::ranges::find(points, point) != points.end(); }

/// The same for the same points in any order.
std::vector<std::array<double, 3>> sorted(const Points& points) {
  std::vector<std::array<double, 3>> list;
  for (const Vec3& point : points) list.push_back({point.x, point.y, point.z});
  std::ranges::sort(list);
  list.erase(std::ranges::unique(list).begin(), list.end());
  return list;
}

/// Of the hull of a few points.
std::vector<Plane> planes_of(const Points& points) {
  std::vector<Plane> planes;
  const std::size_t count = points.size();
  for (std::size_t triple = 0; triple < count * count * count; ++triple) {
    const Vec3& first = points[triple % count];
    const Vec3 normal = glm::cross(points[triple / count % count] - first, points[triple / count / count] - first);
    const auto is_outside = [&](const Vec3& point) { return glm::dot(point - first, normal) > 0; };
    if (normal == Vec3(0) || std::ranges::any_of(points, is_outside)) continue;
    const Plane plane = Plane::through(first, glm::normalize(normal));
    const auto is_known = [&](const Plane& other) { return glm::dot(other.normal, plane.normal) > 0.999; };
    if (std::ranges::none_of(planes, is_known)) planes.push_back(plane);
  }
  return planes;
}

/// Those of a hull's corners that are on the plane, counter-clockwise. None unless they make a polygon.
Points face_on(Points points, const Plane& plane) {
  std::erase_if(points, [&](const Vec3& point) { return std::abs(plane.distance_to(point)) > 1e-9; });
  if (points.size() < 3) return {};
  std::sort(points.begin() + 1, points.end(), [&, first = points[0]](const Vec3& a, const Vec3& b) {
    return glm::dot(glm::cross(a - first, b - first), plane.normal) > 0;
  });
  return points;
}

Plane plane_of(int side) { return {step_to(side), static_cast<double>(side % 2)}; }

/// What is left of `face` outside a `cover` on the same side.
Points uncovered(const Points& face, const Points& cover, int side) {
  if (cover.empty()) return face;
  for (std::size_t edge = 0; edge < cover.size(); ++edge) {
    const Vec3 outward = glm::cross(cover[(edge + 1) % cover.size()] - cover[edge], Vec3(step_to(side)));
    const auto beyond = [&](const Vec3& point) { return glm::dot(point - cover[edge], outward); };
    Points left;
    for (std::size_t index = 0; index < face.size(); ++index) {
      const Vec3& from = face[index];
      const Vec3& to = face[(index + 1) % face.size()];
      if (beyond(from) >= 0) left.push_back(from);
      if (beyond(from) * beyond(to) < 0)
        left.push_back(from + (to - from) * beyond(from) / (beyond(from) - beyond(to)));
    }
    // Only the edge that crosses the side has anything beyond it.
    if (left.size() >= 3) return left;
  }
  return {};
}

FormFacet facet_of(const Points& face, const Vec3& normal) {
  FormFacet facet{.corner_count = static_cast<int>(face.size()), .normal = normal};
  std::ranges::copy(face, facet.corners.begin());
  if (face.size() != 4 || face[0] + face[2] != face[1] + face[3]) return facet;
  const auto order = [](const Vec3& step) { return step.y * 9 + step.z * 3 + step.x; };
  std::array<Vec3, 2> edges{face[1] - face[0], face[2] - face[1]};
  for (Vec3& edge : edges) edge *= order(edge) < 0 ? -1 : 1;
  if (order(edges[1]) < order(edges[0])) std::swap(edges[0], edges[1]);
  for (const Vec3& edge : edges) {
    if (edge != glm::round(edge)) continue;
    for (std::size_t corner = 0; corner < 4; ++corner) {
      if (has(face, face[corner] - edge)) facet.stretches[corner][facet.step_count] = edge;
    }
    facet.steps[facet.step_count++] = edge;
  }
  return facet;
}

FormPiece piece_of(const Points& points) {
  FormPiece piece{{points, planes_of(points)}};
  for (const int axis : {0, 2, 1}) {
    const Vec3 step = step_to(2 * axis + 1);
    const auto is_paired = [&](const Vec3& point) { return has(points, point + step) || has(points, point - step); };
    if (piece.step_count < 2 && std::ranges::all_of(points, is_paired)) piece.steps[piece.step_count++] = step;
  }
  return piece;
}

class FormsMaker {
 public:
  std::unique_ptr<const Forms> make() {
    made_->all.emplace_back();
    for (int rotation = 0; rotation < voxel_rotation_count; ++rotation)
      made_->turns[rotation] = voxel_rotation(rotation);
    for (std::size_t shape = 0; shape < voxel_shape_names.size(); ++shape) {
      std::map<std::set<std::vector<std::array<double, 3>>>, std::uint8_t> known;
      for (int rotation = 0; rotation < voxel_rotation_count; ++rotation) {
        std::vector<Points> pieces = pieces_of(static_cast<VoxelShape>(shape));
        Points all;
        std::set<std::vector<std::array<double, 3>>> key;
        for (Points& piece : pieces) {
          for (Vec3& point : piece) point = made_->turns[rotation] * (point - 0.5) + 0.5;
          std::ranges::copy_if(piece, std::back_inserter(all), [&](const Vec3& point) { return !has(all, point); });
          key.insert(sorted(piece));
        }
        const auto [entry, is_new] = known.try_emplace(key, made_->all.size());
        if (is_new) made_->all.push_back(form_of(pieces, all));
        made_->index[shape][rotation] = entry->second;
      }
    }
    for (int side = 0; side < side_count; ++side) pair_covers(side);
    return std::move(made_);
  }

 private:
  /// Each side has its covers once, as they lie on the lower side of its axis.
  std::uint8_t cover_of(Points face, int side) {
    for (Vec3& point : face) point[side / 2] = 0;
    std::vector<Points>& known = covers_[side / 2];
    const auto found = std::ranges::find(known, sorted(face), sorted);
    if (found != known.end()) return static_cast<std::uint8_t>(found - known.begin());
    known.push_back(face);
    return static_cast<std::uint8_t>(known.size() - 1);
  }

  Form form_of(const std::vector<Points>& pieces, const Points& all) {
    Form form;
    for (int side = 0; side < side_count; ++side) {
      // Three corners of `inner` are on its top, and none of its faces.
      const auto has_face = [&](const Points& piece) { return !face_on(piece, plane_of(side)).empty(); };
      made_->covers[side][made_->all.size()] =
          cover_of(std::ranges::any_of(pieces, has_face) ? face_on(all, plane_of(side)) : Points(), side);
    }
    for (const Points& piece : pieces) form.pieces.push_back(piece_of(piece));
    for (const FormPiece& piece : form.pieces) {
      for (const Plane& plane : piece.polytope.planes) {
        const Points face = face_on(piece.polytope.points, plane);
        const auto is_on = [&](int side) { return face_on(face, plane_of(side)).size() == face.size(); };
        const auto holds_it = [&](const Points& other) { return sorted(face_on(other, plane)) == sorted(face); };
        if (std::ranges::any_of(std::array{0, 1, 2, 3, 4, 5}, is_on) || std::ranges::count_if(pieces, holds_it) > 1)
          continue;
        form.inner_facets.push_back(facet_of(face, plane.normal));
      }
    }
    return form;
  }

  void pair_covers(int side) {
    std::vector<Points> covers = covers_[side / 2];
    for (Points& cover : covers) {
      for (Vec3& point : cover) point[side / 2] = side % 2;
      cover = face_on(cover, plane_of(side));
    }
    for (std::size_t own = 0; own < covers.size(); ++own) {
      const Points wet = uncovered(covers[Forms::full], covers[own], side);
      for (std::size_t other = 0; other < covers.size(); ++other) {
        made_->shown[side].at(own).at(other) = facet_of(uncovered(covers[own], covers[other], side), step_to(side));
        made_->shown_liquid[side][own][other] = facet_of(uncovered(wet, covers[other], side), step_to(side));
      }
    }
  }

  std::unique_ptr<Forms> made_ = std::make_unique<Forms>();
  std::array<std::vector<Points>, 3> covers_{std::vector<Points>(1), std::vector<Points>(1), std::vector<Points>(1)};
};

}  // namespace

const Forms& forms() {
  static const std::unique_ptr<const Forms> made = FormsMaker().make();
  return *made;
}

}  // namespace underfoot
