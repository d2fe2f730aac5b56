// Quadric edge collapse (Garland and Heckbert, 1997). `simplify` keeps a subset of the vertices, which shrinks a rock
// of 60 triangles, and may stop short. This moves each vertex to its best place, and always meets the budget.
#include "rock/decimate.hpp"

#include <array>
#include <glm/matrix.hpp>
#include <queue>
#include <tuple>

namespace underfoot::rock {
namespace {

using Index = std::uint32_t;
using Corners = std::array<Index, 3>;

/// A sum of squared distances.
struct Quadric {
  Mat3 square{0};
  Vec3 linear{0};
  double constant = 0;

  /// From the planes through `point` that `square` stands for.
  static Quadric about(const Vec3& point, const Mat3& square) {
    return {square, square * point, glm::dot(point, square * point)};
  }
  Quadric operator+(const Quadric& other) const {
    return {square + other.square, linear + other.linear, constant + other.constant};
  }
  [[nodiscard]] double at(const Vec3& point) const { return glm::dot(point, square * point - 2.0 * linear) + constant; }
};

struct Vertex {
  Vec3 at{0};
  Quadric error;
  std::vector<Index> faces;
  /// Rises with each change, which outdates the collapses that were queued before.
  Index age = 0;
};

struct Collapse {
  float cost = 0;
  Index kept = 0;
  Index gone = 0;
  Index ages = 0;
  /// It has been put back once, for joining two sheets of the surface.
  bool pinches = false;

  bool operator<(const Collapse& other) const {
    return std::tie(other.cost, other.kept, other.gone) < std::tie(cost, kept, gone);
  }
};

bool has(const Corners& corners, Index vertex) { return std::ranges::find(corners, vertex) != corners.end(); }

class Decimator {
 public:
  explicit Decimator(const Mesh& mesh) : bounds_(bounds_of(mesh)), count_(mesh.triangle_count()) {
    for (const glm::vec3& position : mesh.positions) vertices_.push_back({position});
    for (Index face = 0; face < count_; ++face) {
      const std::size_t first = std::size_t{3} * face;
      const Corners& corners =
          faces_.emplace_back(Corners{mesh.indices[first], mesh.indices[first + 1], mesh.indices[first + 2]});
      const Vec3 normal = mesh.face_normal(face);
      const double area = glm::length(normal) + 1e-14;
      // A slight pull to the old corners keeps triangles even on flat faces, and every quadric invertible.
      const Mat3 square = glm::outerProduct(normal, normal) / area + Mat3(area * 4e-4);
      for (const Index corner : corners) {
        Vertex& vertex = vertices_[corner];
        vertex.error = vertex.error + Quadric::about(vertex.at, square);
        vertex.faces.push_back(face);
      }
    }
  }

  void reduce_to(std::size_t budget) {
    for (std::size_t before = 2 * count_; count_ > 2 * budget + 64 && count_ < before * 19 / 20;) {
      before = count_;
      sweep();
    }
    // A collapse that folds the surface is refused, until nothing else is left.
    for (double least_agreement = 0.3; count_ > budget; least_agreement -= 0.3) {
      queue_ = std::priority_queue<Collapse>({}, all_collapses());
      while (count_ > budget && !queue_.empty()) {
        const Collapse next = queue_.top();
        queue_.pop();
        if (!attempt(next, least_agreement)) continue;
        for_each_collapse(next.kept, 0, [&](const Collapse& collapse) { queue_.push(collapse); });
      }
    }
  }

  [[nodiscard]] Mesh mesh() const {
    Mesh all;
    for (Index index = 0; index < vertices_.size(); ++index) {
      all.positions.emplace_back(vertices_[index].at);
      for (const Index face : vertices_[index].faces) {
        if (faces_[face][0] == index) all.indices.insert(all.indices.end(), faces_[face].begin(), faces_[face].end());
      }
    }
    return with_indices(all, all.indices);
  }

 private:
  /// Where the two would meet, and at what cost.
  [[nodiscard]] std::pair<Vec3, double> meeting_of(Index a, Index b) const {
    const Quadric both = vertices_[a].error + vertices_[b].error;
    const Vec3 at = glm::clamp(glm::inverse(both.square) * both.linear, bounds_.min, bounds_.max);
    return {at, both.at(at)};
  }

  void find_neighbours(Index vertex, std::vector<Index>& found) const {
    found.clear();
    for (const Index face : vertices_[vertex].faces) {
      for (const Index corner : faces_[face]) {
        if (corner != vertex && std::ranges::find(found, corner) == found.end()) found.push_back(corner);
      }
    }
  }

  /// Of the edges to vertices from `from` on.
  template <typename Visit>
  void for_each_collapse(Index vertex, Index from, const Visit& visit) {
    find_neighbours(vertex, near_);
    for (const Index other : near_) {
      if (other < from) continue;
      visit(Collapse{static_cast<float>(meeting_of(vertex, other).second), std::min(vertex, other),
                     std::max(vertex, other), vertices_[vertex].age + vertices_[other].age});
    }
  }

  std::vector<Collapse> all_collapses() {
    std::vector<Collapse> all;
    for (Index vertex = 0; vertex < vertices_.size(); ++vertex) {
      for_each_collapse(vertex, vertex, [&](const Collapse& collapse) { all.push_back(collapse); });
    }
    return all;
  }

  /// Makes what it can of the cheapest third, in any order. Far from the budget that is as good, and far quicker.
  void sweep() {
    const std::vector<Collapse> all = all_collapses();
    std::vector<float> costs(all.size());
    std::ranges::transform(all, costs.begin(), &Collapse::cost);
    const auto limit = costs.begin() + std::ssize(costs) / 3;
    std::ranges::nth_element(costs, limit);
    for (const Collapse& collapse : all) {
      if (collapse.cost <= *limit) attempt(collapse, 0.3);
    }
  }

  [[nodiscard]] bool folds(Index moved, Index other, const Vec3& to, double least_agreement) const {
    return std::ranges::any_of(vertices_[moved].faces, [&](Index face) {
      const Corners& corners = faces_[face];
      if (has(corners, other)) return false;
      const auto turn = std::ranges::find(corners, moved) - corners.begin();
      const Vec3& next = vertices_[corners[(turn + 1) % 3]].at;
      const Vec3 edge = vertices_[corners[(turn + 2) % 3]].at - next;
      const Vec3 before = glm::cross(edge, vertices_[moved].at - next);
      const Vec3 after = glm::cross(edge, to - next);
      return glm::dot(before, after) < least_agreement * glm::length(before) * glm::length(after);
    });
  }

  bool attempt(const Collapse& collapse, double least_agreement) {
    if (collapse.ages != vertices_[collapse.kept].age + vertices_[collapse.gone].age) return false;
    find_neighbours(collapse.kept, near_);
    find_neighbours(collapse.gone, far_);
    if (std::ranges::count(near_, collapse.gone) == 0) return false;
    const auto shared = std::ranges::count_if(near_, [&](Index each) { return std::ranges::count(far_, each) > 0; });
    // Closing a tunnel is the only way down to a few dozen triangles, but it waits for the gentler collapses.
    if (shared > 2 && !collapse.pinches) {
      queue_.push({collapse.cost * 4, collapse.kept, collapse.gone, collapse.ages, true});
      return false;
    }
    const Vec3 at = meeting_of(collapse.kept, collapse.gone).first;
    if (folds(collapse.kept, collapse.gone, at, least_agreement)) return false;
    if (folds(collapse.gone, collapse.kept, at, least_agreement)) return false;
    join(collapse.kept, collapse.gone, at);
    drop_fins(collapse.kept);
    return true;
  }

  void drop(Index face) {
    for (const Index corner : faces_[face]) std::erase(vertices_[corner].faces, face);
    --count_;
  }

  void join(Index kept, Index gone, const Vec3& at) {
    for (std::vector<Index>& faces = vertices_[gone].faces; !faces.empty();) {
      const Index face = faces.back();
      if (has(faces_[face], kept)) {
        drop(face);
        continue;
      }
      std::ranges::replace(faces_[face], gone, kept);
      vertices_[kept].faces.push_back(face);
      faces.pop_back();
    }
    vertices_[kept].at = at;
    vertices_[kept].error = vertices_[kept].error + vertices_[gone].error;
    ++vertices_[kept].age;
    ++vertices_[gone].age;
  }

  /// Drops each pair of faces that lie back to back.
  void drop_fins(Index vertex) {
    const std::vector<Index>& faces = vertices_[vertex].faces;
    for (std::size_t at = 0; at < faces.size();) {
      const Index face = faces[at];
      const auto [a, b, c] = faces_[face];
      const std::array<Corners, 3> backs{{{c, b, a}, {b, a, c}, {a, c, b}}};
      const auto twin =
          std::ranges::find_if(faces, [&](Index other) { return std::ranges::count(backs, faces_[other]) > 0; });
      if (twin == faces.end()) {
        ++at;
        continue;
      }
      drop(*twin);
      drop(face);
      at = 0;
    }
  }

  Box bounds_;
  std::size_t count_;
  std::vector<Vertex> vertices_;
  std::vector<Corners> faces_;
  std::priority_queue<Collapse> queue_;
  std::vector<Index> near_;
  std::vector<Index> far_;
};

}  // namespace

std::vector<Mesh> decimate(const Mesh& closed, std::span<const std::size_t> budgets) {
  Decimator decimator(closed);
  std::vector<Mesh> levels;
  for (const std::size_t budget : budgets) {
    decimator.reduce_to(budget);
    levels.push_back(decimator.mesh());
  }
  return levels;
}

}  // namespace underfoot::rock
