#include "rock/fitting.hpp"

namespace underfoot::rock {
namespace {

/// The middle of the triangle that scores highest, among those that are `apart_m` from every socket so far.
template <typename Score>
void add_socket(const std::string& kind, const Mesh& shape, double apart_m, const Score& score,
                std::vector<Socket>& sockets) {
  Socket best{kind};
  double best_score = 0;
  for (std::size_t triangle = 0; triangle < shape.triangle_count(); ++triangle) {
    const Vec3 normal = shape.face_normal(triangle);
    const Vec3 at = (shape.corner(triangle, 0) + shape.corner(triangle, 1) + shape.corner(triangle, 2)) / 3.0;
    // A broad face holds what is put on it.
    const double own = score(at, glm::normalize(normal)) * std::sqrt(std::sqrt(glm::length(normal)));
    const auto is_near = [&](const Socket& other) { return glm::distance(other.at, at) < apart_m; };
    if (!(own > best_score) || std::ranges::any_of(sockets, is_near)) continue;
    best_score = own;
    best = {kind, tidy(at), tidy(glm::normalize(normal))};
  }
  if (best_score > 0) sockets.push_back(best);
}

}  // namespace

std::vector<Socket> sockets_of(const RockRecipe& recipe, const Mesh& shape) {
  std::vector<Socket> sockets;
  if (recipe.form == RockForm::clinker) return sockets;
  const Vec3& size = recipe.size_m;
  const double apart_m = 0.2 * std::max(size.x, size.z);
  const auto flatness = [&](const Vec3& at, const Vec3& normal) {
    const double height = (at.y - recipe.piece.sink_m) / size.y;
    return std::max(normal.y - (sockets.empty() ? 0 : 0.8), 0.0) * normal.y * normal.y * height * height * height;
  };
  for (int count = recipe.form == RockForm::boulder ? 1 : 4; count > 0; --count) {
    add_socket("top", shape, apart_m, flatness, sockets);
  }
  for (const Vec3& side : {Vec3(1, 0, 0), Vec3(-1, 0, 0), Vec3(0, 0, 1), Vec3(0, 0, -1)}) {
    const auto squareness = [&](const Vec3& at, const Vec3& normal) {
      const double off_middle = std::abs(at.y / size.y - 0.5);
      return std::max(glm::dot(normal, side) - 0.6, 0.0) * std::max(glm::dot(at, side), 0.0) * (0.35 - off_middle);
    };
    add_socket("side", shape, apart_m, squareness, sockets);
  }
  return sockets;
}

}  // namespace underfoot::rock
