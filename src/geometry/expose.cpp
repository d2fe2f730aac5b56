// Constructive solid geometry on faces: each is cut by the convex bodies that touch it, with no tree over the whole.
#include "geometry/boundary.hpp"
#include "geometry/bounds_tree.hpp"
#include "geometry/divide.hpp"
#include "underfoot/base/parallel.hpp"

namespace underfoot {
namespace {

/// How a part of a face meets a convex body.
enum class Contact : std::uint8_t { apart, inside, flush, against };

class Exposer {
 public:
  explicit Exposer(std::span<const Boundary> bodies) : bodies_(bodies), boxes_(bodies.size()) {
    std::vector<Box> convex_boxes;
    for (std::uint32_t index = 0; index < bodies.size(); ++index) {
      if (bodies[index].kind == Boundary::Kind::skin || bodies[index].faces.empty()) continue;
      for (const Face& face : bodies[index].faces) boxes_[index].include(bounds_of(face.polygon));
      convex_.push_back(index);
      convex_boxes.push_back(boxes_[index]);
      has_rock_ = has_rock_ || bodies[index].kind == Boundary::Kind::room;
    }
    tree_ = BoxTree(convex_boxes);
  }

  [[nodiscard]] Exposure expose(std::uint32_t body, const Face& face) const {
    const bool is_rock = bodies_[body].kind == Boundary::Kind::room;
    Exposure exposure{is_rock ? face.plane.flipped() : face.plane};
    if (face.polygon.empty()) return exposure;
    Polygon polygon = face.polygon;
    if (is_rock) std::ranges::reverse(polygon);
    std::vector<std::uint32_t> others;
    for (const std::uint32_t item : tree_.touching(bounds_of(polygon).grown(epsilon_m))) {
      if (convex_[item] != body && !is_clear_of(polygon, bodies_[convex_[item]])) others.push_back(convex_[item]);
    }
    divide_among(std::move(polygon), others, boxes_, false, [&](Polygon part, std::span<const std::uint32_t> near) {
      std::vector<Polygon> pieces;
      pieces.push_back(std::move(part));
      if (has_rock_)
        pieces = is_rock ? unpunched(body, exposure.plane, std::move(pieces), near)
                         : in_air(exposure.plane, std::move(pieces), near);
      hide_in_blocks(body, pieces, near, exposure);
      std::ranges::move(pieces, std::back_inserter(exposure.open));
    });
    merge_convex(exposure.open);
    merge_convex(exposure.covered);
    return exposure;
  }

 private:
  static bool is_clear_of(const Polygon& polygon, const Boundary& body) {
    return std::ranges::any_of(body.faces,
                               [&](const Face& side) { return side_of(polygon, side.plane) == Side::front; });
  }

  /// Leaves the part that meets `other` in `piece`, and adds the rest to `rest`. If they are apart it changes nothing.
  static Contact meet(Polygon& piece, const Plane& plane, const Boundary& other, std::vector<Polygon>& rest) {
    if (is_clear_of(piece, other)) return Contact::apart;
    std::vector<Plane> planes;
    planes.reserve(other.faces.size());
    // Sides that are nearly parallel go last, and are judged on the little that is left.
    const auto is_parallel = [&](const Face& side) {
      return std::abs(glm::dot(side.plane.normal, plane.normal)) > 0.999;
    };
    for (const bool wanted : {false, true}) {
      for (const Face& side : other.faces) {
        if (is_parallel(side) == wanted) planes.push_back(side.plane);
      }
    }
    Polygon inside = carve(piece, planes, rest);
    if (inside.empty()) return Contact::apart;
    piece = std::move(inside);
    for (const Face& side : other.faces) {
      if (!is_parallel(side) || side_of(piece, side.plane) != Side::in_plane) continue;
      return glm::dot(side.plane.normal, plane.normal) > 0 ? Contact::flush : Contact::against;
    }
    return Contact::inside;
  }

  /// Takes out of `pieces` each part that meets `other` in a way that `take(contact, part)` accepts.
  template <typename Take>
  static void take_out(std::vector<Polygon>& pieces, const Plane& plane, const Boundary& other, const Take& take) {
    std::vector<Polygon> kept;
    for (Polygon& piece : pieces) {
      const std::size_t count = kept.size();
      Polygon part = piece;
      const Contact contact = meet(part, plane, other, kept);
      if (contact != Contact::apart && take(contact, part)) continue;
      kept.resize(count);
      kept.push_back(std::move(piece));
    }
    pieces = std::move(kept);
  }

  /// What is left of a room's wall when doorways are punched where it meets other rooms.
  [[nodiscard]] std::vector<Polygon> unpunched(std::uint32_t room, const Plane& plane, std::vector<Polygon> pieces,
                                               std::span<const std::uint32_t> near) const {
    for (const std::uint32_t other : near) {
      if (bodies_[other].kind != Boundary::Kind::room) continue;
      take_out(pieces, plane, bodies_[other],
               [&](Contact contact, const Polygon&) { return contact != Contact::against || other < room; });
    }
    return pieces;
  }

  /// The parts that look into a room.
  [[nodiscard]] std::vector<Polygon> in_air(const Plane& plane, std::vector<Polygon> pieces,
                                            std::span<const std::uint32_t> near) const {
    std::vector<Polygon> found;
    for (const std::uint32_t other : near) {
      if (bodies_[other].kind != Boundary::Kind::room) continue;
      take_out(pieces, plane, bodies_[other], [&](Contact contact, Polygon& part) {
        if (contact != Contact::flush) found.push_back(std::move(part));
        return contact != Contact::flush;
      });
    }
    return found;
  }

  void hide_in_blocks(std::uint32_t body, std::vector<Polygon>& pieces, std::span<const std::uint32_t> near,
                      Exposure& exposure) const {
    std::vector<Polygon> covered;
    for (const std::uint32_t other : near) {
      if (bodies_[other].kind != Boundary::Kind::block) continue;
      const bool yields = other < body || bodies_[body].kind != Boundary::Kind::block;
      const auto buries = [&](Contact contact) {
        return contact == Contact::inside || (contact == Contact::flush && yields);
      };
      take_out(covered, exposure.plane, bodies_[other],
               [&](Contact contact, const Polygon&) { return buries(contact); });
      take_out(pieces, exposure.plane, bodies_[other], [&](Contact contact, Polygon& part) {
        if (contact == Contact::against) covered.push_back(std::move(part));
        return contact == Contact::against || buries(contact);
      });
    }
    std::ranges::move(covered, std::back_inserter(exposure.covered));
  }

  std::span<const Boundary> bodies_;
  std::vector<Box> boxes_;
  std::vector<std::uint32_t> convex_;
  BoxTree tree_;
  bool has_rock_ = false;
};

}  // namespace

std::vector<std::vector<Exposure>> expose(std::span<const Boundary> bodies, unsigned threads, Progress& progress) {
  const Exposer exposer(bodies);
  std::vector<std::vector<Exposure>> exposures(bodies.size());
  progress.begin("cutting faces", bodies.size());
  parallel_for(bodies.size(), threads, [&](std::size_t body) {
    exposures[body].reserve(bodies[body].faces.size());
    for (const Face& face : bodies[body].faces)
      exposures[body].push_back(exposer.expose(static_cast<std::uint32_t>(body), face));
    progress.step();
  });
  return exposures;
}

}  // namespace underfoot
