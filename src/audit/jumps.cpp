// The higher end of every jump is at a brink. So each stretch of ground looks down from its brinks for other stretches
// that it is not yet joined to, and tries the easiest jumps to and from each.
#include "audit/jumps.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <unordered_set>
#include <utility>

#include "base/groups.hpp"
#include "base/hash.hpp"
#include "nav/portals.hpp"
#include "underfoot/base/parallel.hpp"
#include "underfoot/geometry/heightfield.hpp"

namespace underfoot {
namespace {

/// From one stretch to another, so many jumps that have a clear line are tried.
constexpr int most_tries = 32;
/// From one point of a brink, so many of the nearest polygons of a stretch.
constexpr std::size_t landings_tried = 3;

struct Brink {
  NavPoint spot;
  Vec3 out{0};
  /// It is no brink, but the foot of a locked door.
  bool is_at_lock = false;
};

/// Polygons between which the body surely walks.
struct Stretch {
  Box bounds;
  /// It is in a doorway that may be shut.
  bool is_barred = false;
  std::vector<Brink> brinks;
  /// By ways that are always open.
  std::set<std::uint32_t> leads_to;
  std::set<std::uint32_t> comes_from;
};

struct Jump {
  const Brink* brink = nullptr;
  NavPoint low;
  bool is_up = false;
  /// The share of the body's reach that it takes.
  double effort = 0;
};

class JumpFinder {
 public:
  JumpFinder(const Site& site, const NavMesh& mesh, const Locator& locator, const Doubter* doubter)
      : site_(site),
        body_(site.body),
        mesh_(mesh),
        agent_(mesh.agent),
        locator_(locator),
        doubter_(doubter),
        ground_(site.builder.input().contents.ground.get()),
        can_jump_locks_(site.can_jump_any()),
        borders_(borders_of(mesh.polys)) {}

  std::vector<Link> find() && {
    AgentProfile climber = agent_;
    climber.jump_distance_m = 0;
    links_ = site_.builder.ledge_links(mesh_, climber, locator_);
    std::erase_if(links_, [&](const Link& link) { return !site_.needs_on(link); });
    find_stretches();
    if (ground_ != nullptr) add_saddles();
    if (body_.longest_m() == 0) return std::move(links_);
    for (const Link& link : links_) note(link);
    find_brinks();
    find_locks();
    for (std::uint32_t stretch = 0; stretch < stretches_.size(); ++stretch) {
      throw_if_job_cancelled();
      if (!stretches_[stretch].brinks.empty()) jump_from(stretch);
    }
    return std::move(links_);
  }

 private:
  enum Joined : std::uint8_t { down = 1, up = 2 };

  [[nodiscard]] double spacing_m() const { return std::max(2 * agent_.radius_m, 0.5); }

  [[nodiscard]] NavPoint spot_on(std::uint32_t poly, const Vec3& point) const {
    NavPoint spot = locator_.spot_on(poly, point);
    if (mesh_.polys[poly].is_draped) spot.at.y = ground_->at(flatten(spot.at)).height;
    return spot;
  }

  void find_stretches() {
    std::vector<Needs> needs;
    needs.reserve(mesh_.polys.size());
    for (const NavPolygon& poly : mesh_.polys) needs.push_back(site_.needs_on(poly));
    Groups groups(mesh_.polys.size());
    for (std::uint32_t poly = 0; poly < mesh_.polys.size(); ++poly) {
      for (const Portal& portal : mesh_.polys[poly].portals) {
        if (portal.beyond > poly && needs[poly] == needs[portal.beyond] &&
            (doubter_ == nullptr || doubter_->over(mesh_.polys, portal).is_sure()))
          groups.join(poly, portal.beyond);
      }
    }
    const Rect& tile = site_.builder.input().tile;
    for (std::uint32_t poly = 0; poly < mesh_.polys.size(); ++poly) {
      const std::uint32_t first = groups.of(poly);
      stretch_of_.push_back(first == poly ? static_cast<std::uint32_t>(stretches_.size()) : stretch_of_[first]);
      if (first == poly) stretches_.emplace_back().is_barred = needs[poly] != Needs(std::in_place);
      stretches_[stretch_of_[poly]].bounds.include(boxes_.emplace_back(bounds_of(mesh_.polys[poly])));
      is_in_tile_.push_back(tile.contains(flatten(middle_of(mesh_.polys[poly].polygon))));
    }
    joined_.resize(stretches_.size());
  }

  /// Gentle triangles that meet only at a corner, with no wall on either side of that.
  void add_saddles() {
    std::map<Cell, std::vector<std::uint32_t>> polys_at;
    for (const Border& border : borders_) {
      const Vec2 first = (flatten(border.from) - ground_->bounds().min) * ground_->samples_per_m();
      const Vec2 span = flatten(border.to - border.from) * ground_->samples_per_m();
      const bool is_draped = mesh_.polys[border.poly].is_draped;
      const auto count = is_draped ? std::max(std::lround(std::max(std::abs(span.x), std::abs(span.y))), 1L) : 1;
      for (long corner = 0; corner <= count; ++corner) {
        const double share = static_cast<double>(corner) / static_cast<double>(count);
        const Vec2 sample = first + span * share;
        const Vec3 at = glm::mix(border.from, border.to, share);
        if (glm::distance(sample, glm::round(sample)) < 1e-4 &&
            (is_draped || std::abs(ground_->at(flatten(at)).height - at.y) < 4 * seam_m))
          polys_at[Cell::holding(sample + 0.5, 1)].push_back(border.poly);
      }
    }
    for (const auto& [sample, polys] : polys_at) {
      const Vec3 corner = ground_->sample(static_cast<int>(sample.column), static_cast<int>(sample.row));
      std::set<std::pair<std::uint32_t, std::uint32_t>> linked;
      for (const std::uint32_t one : polys) {
        for (const std::uint32_t other : polys) {
          const std::pair ends(stretch_of_[one], stretch_of_[other]);
          if (ends.first < ends.second && !linked.contains(ends) && add_saddle(one, other, corner)) linked.insert(ends);
        }
      }
    }
  }

  bool add_saddle(std::uint32_t one, std::uint32_t other, const Vec3& corner) {
    const auto inward = [&](std::uint32_t poly) {
      return glm::normalize(level(middle_of(mesh_.polys[poly].polygon) - corner));
    };
    const Vec3 across = inward(other) - inward(one);
    if (!(mesh_.polys[one].is_draped || mesh_.polys[other].is_draped) || !(glm::length(across) > 0.1)) return false;
    for (const double side : {-agent_.radius_m, agent_.radius_m}) {
      if (ground_->at(flatten(corner + right_of(glm::normalize(across)) * side)).height > corner.y + agent_.step_m)
        return false;
    }
    links_.push_back({LinkKind::step,
                      "",
                      spot_on(one, corner + inward(one) * 0.05),
                      spot_on(other, corner + inward(other) * 0.05),
                      true,
                      {corner}});
    return true;
  }

  /// Only a link that leaves from this tile is sure to be kept.
  void note(const Link& link) {
    const bool is_in_doubt = link.kind == LinkKind::step && doubter_ != nullptr && !doubter_->over(link).is_sure();
    if (is_in_doubt || site_.needs_on(link) != Needs(std::in_place)) return;
    const auto lead = [&](std::uint32_t from, std::uint32_t to) {
      Stretch& first = stretches_[stretch_of_[from]];
      Stretch& last = stretches_[stretch_of_[to]];
      if (!is_in_tile_[from] || first.is_barred || last.is_barred) return;
      first.leads_to.insert(stretch_of_[to]);
      last.comes_from.insert(stretch_of_[from]);
    };
    lead(link.from.poly, link.to.poly);
    if (link.two_way) lead(link.to.poly, link.from.poly);
  }

  void find_brinks() {
    std::unordered_set<std::uint64_t> taken;
    for (const Border& border : borders_) {
      const double length = plan_distance(border.from, border.to);
      const Vec3 out = right_of(border.to - border.from) / length;
      const auto count = static_cast<int>(std::clamp(std::ceil(length / spacing_m()), 1.0, 1e4));
      // The shortest jump between two platforms leaves from a corner of one.
      for (int sample = 0; sample <= count; ++sample) {
        const double share = sample < count ? (sample + 0.5) / count : 1 - std::min(0.5, 4 * seam_m / length);
        const Vec3 at = glm::mix(border.from, border.to, share);
        // A rock has many short borders that face the same way.
        const Vec3 place = (at + out * spacing_m()) / (spacing_m() / 2);
        const std::uint64_t key =
            hash(hash(stretch_of_[border.poly], floor_to_int(place.x), floor_to_int(place.y)), floor_to_int(place.z));
        if (length < spacing_m() && taken.contains(key)) continue;
        const NavPoint spot = spot_on(border.poly, at);
        if (!site_.builder.is_brink(mesh_.polys[border.poly], agent_, spot.at, out) &&
            !site_.marks.hazards->kill_just_past(agent_, spot.at, out))
          continue;
        taken.insert(key);
        stretches_[stretch_of_[border.poly]].brinks.push_back({spot, out});
      }
    }
    tree_ = BoxTree(boxes_);
  }

  /// The foot of a locked door is a place to jump from, and so is the rim of a hatch.
  void find_locks() {
    for (std::uint32_t poly = 0; poly < mesh_.polys.size(); ++poly) {
      for (const Portal& portal : mesh_.polys[poly].portals) {
        const bool is_at_hatch = site_.can_open(mesh_.polys[portal.beyond]);
        if (stretches_[stretch_of_[poly]].is_barred ||
            !(is_at_hatch || site_.can_jump(mesh_.polys[portal.beyond].gates)))
          continue;
        const double length = plan_distance(portal.from, portal.to);
        const auto count = static_cast<int>(std::min(std::ceil(length / spacing_m()), 1e4));
        for (int sample = 0; sample < count; ++sample) {
          const NavPoint spot = spot_on(poly, glm::mix(portal.from, portal.to, (sample + 0.5) / count));
          stretches_[stretch_of_[poly]].brinks.push_back(
              {spot, right_of(portal.to - portal.from) / length, !is_at_hatch});
        }
      }
    }
  }

  /// Marks `seed`, and the stretches near the one in hand that it leads to or that lead to it.
  void spread(std::uint32_t seed, Joined way) {
    for (std::vector open{seed}; !open.empty();) {
      const std::uint32_t stretch = open.back();
      open.pop_back();
      if ((joined_[stretch] & way) != 0 || !stretches_[stretch].bounds.touches(near_)) continue;
      if (joined_[stretch] == 0) marked_.push_back(stretch);
      joined_[stretch] |= way;
      std::ranges::copy(way == down ? stretches_[stretch].leads_to : stretches_[stretch].comes_from,
                        std::back_inserter(open));
    }
  }

  void jump_from(std::uint32_t high) {
    for (const std::uint32_t stretch : std::exchange(marked_, {})) joined_[stretch] = 0;
    near_ = stretched(widened(stretches_[high].bounds, body_.longest_m()), infinity, infinity);
    spread(high, down);
    spread(high, up);
    std::vector<Jump> jumps;
    for (const Brink& brink : stretches_[high].brinks) add_jumps(brink, jumps);
    std::ranges::stable_sort(jumps, {}, &Jump::effort);
    std::map<std::pair<std::uint32_t, bool>, int> tries;
    for (const Jump& jump : jumps) {
      const std::uint32_t low = stretch_of_[jump.low.poly];
      const Joined way = jump.is_up ? up : down;
      if ((joined_[low] & way) != 0) continue;
      int& tried = tries[{low, jump.is_up}];
      if (tried >= most_tries || !try_jump(jump, tried)) continue;
      // The same arc leads back down.
      links_.back().two_way = jump.is_up;
      note(links_.back());
      if (site_.needs_on(links_.back()) != Needs(std::in_place)) continue;
      tried = most_tries;
      if (stretches_[low].is_barred || stretches_[high].is_barred) continue;
      spread(low, way);
      if (is_in_tile_[jump.brink->spot.poly]) spread(low, down);
    }
  }

  void add_jumps(const Brink& brink, std::vector<Jump>& jumps) const {
    const Vec3& at = brink.spot.at;
    const bool goes_down = is_in_tile_[brink.spot.poly];
    const Box region = stretched(widened({at, at}, body_.longest_m()), goes_down ? infinity : body_.climb_m(), 0.01);
    std::vector<Jump> own;
    tree_.for_each_touching(region, [&](std::uint32_t poly) {
      const std::uint8_t joined = joined_[stretch_of_[poly]];
      const bool wants_down = goes_down && (joined & down) == 0;
      const bool wants_up =
          is_in_tile_[poly] && (joined & up) == 0 && boxes_[poly].max.y >= at.y - body_.climb_m() - seam_m;
      if (!wants_down && !wants_up) return;
      const auto add = [&](const NavPoint& low, bool is_up) {
        const double gap_m = plan_distance(low.at, at);
        const double fall_m = at.y - low.at.y;
        const double reach_m = body_.reach_m(is_up ? fall_m : -fall_m) + seam_m;
        const bool fits = fall_m >= -agent_.step_m && gap_m >= 4 * seam_m && gap_m <= reach_m;
        if (fits) own.push_back({&brink, low, is_up, gap_m / reach_m});
        return fits;
      };
      const NavPoint nearest = landing_on(poly, brink);
      if (wants_down) add(nearest, false);
      if (!wants_up || add(nearest, true)) return;
      // On a slope it jumps from further off, where the ground is higher.
      const Vec3 uphill = uphill_at(nearest);
      for (const double share : {0.2, 0.4, 0.6, 0.8}) {
        if (uphill == Vec3(0) || add(spot_on(poly, at + uphill * (share * body_.walker.jump_distance_m)), true)) break;
      }
    });
    const auto job_of = [&](const Jump& jump) { return std::pair(stretch_of_[jump.low.poly], jump.is_up); };
    std::ranges::sort(own, {}, [&](const Jump& jump) { return std::tuple(job_of(jump), jump.effort, jump.low.poly); });
    for (std::size_t index = 0; index < own.size(); ++index) {
      if (index < landings_tried || job_of(own[index - landings_tried]) != job_of(own[index]))
        jumps.push_back(own[index]);
    }
  }

  /// Level, and of length 1. Zero on level ground.
  [[nodiscard]] Vec3 uphill_at(const NavPoint& spot) const {
    const NavPolygon& poly = mesh_.polys[spot.poly];
    const Vec2 rise = poly.is_draped ? ground_->at(flatten(spot.at)).gradient : -flatten(poly.floor.normal);
    return glm::length(rise) > 0.05 ? glm::normalize(Vec3(rise.x, 0, rise.y)) : Vec3(0);
  }

  /// Lower ground may go on under the brink, and the body must come down clear of that.
  [[nodiscard]] NavPoint landing_on(std::uint32_t poly, const Brink& brink) const {
    const NavPoint nearest = spot_on(poly, brink.spot.at);
    const bool is_under =
        plan_distance(nearest.at, brink.spot.at) < body_.overhang_m() && nearest.at.y < brink.spot.at.y - agent_.step_m;
    return is_under ? spot_on(poly, brink.spot.at + brink.out * (2 * body_.overhang_m())) : nearest;
  }

  /// Counts a try if any course has a clear line.
  bool try_jump(const Jump& jump, int& tried) {
    const Vec3& high = jump.brink->spot.at;
    const Vec3& out = jump.brink->out;
    const bool is_ahead = glm::dot(glm::normalize(level(jump.low.at - high)), out) > -0.3;
    const bool steers = body_.profile.air_control;
    if (is_ahead &&
        (jump.is_up ? try_over_lock(jump.low, jump.brink->spot) : try_over_lock(jump.brink->spot, jump.low)))
      return true;
    if (jump.brink->is_at_lock) return false;
    std::vector<std::vector<Vec3>> courses;
    if (is_ahead) courses.push_back({high, jump.low.at});
    // Round a pillar between two ledges.
    if (is_ahead && steers)
      courses.push_back({high, glm::mix(high, jump.low.at, 0.5) + out * (3 * agent_.radius_m), jump.low.at});
    // It steps off, and steers back under the brink.
    if (!is_ahead && steers && !jump.is_up && jump.low.at.y < high.y - agent_.height_m)
      courses.push_back({high + out * (1.2 * body_.overhang_m()), jump.low.at});
    std::erase_if(courses, [&](const std::vector<Vec3>& course) { return !has_clear_line(course); });
    tried += courses.empty() ? 0 : 1;
    return std::ranges::any_of(courses, [&](std::vector<Vec3>& course) {
      if (jump.is_up) std::ranges::reverse(course);
      return jump.is_up ? try_course(course, jump.low, jump.brink->spot)
                        : try_course(course, jump.brink->spot, jump.low);
    });
  }

  /// From the higher end: level and then down, or slanting, or over all that a jump clears, or down and then level.
  [[nodiscard]] bool has_clear_line(std::span<const Vec3> course) const {
    const Air& air = site_.builder.air();
    const Vec3 head = course.back() + upward * (0.9 * agent_.height_m);
    const Vec3 corner(course[0].x, head.y, course[0].z);
    const auto is_clear_at = [&](double height, bool slants) {
      Vec3 from = course[0] + upward * height;
      for (const Vec3& point : course.subspan(1, course.size() - (slants ? 2 : 1))) {
        const Vec3 to(point.x, from.y, point.z);
        if (!air.is_clear(std::exchange(from, to), to)) return false;
      }
      return air.is_clear(from, head);
    };
    return is_clear_at(0.9 * agent_.height_m, false) || is_clear_at(0.5 * agent_.height_m, true) ||
           (body_.climb_m() > agent_.height_m && is_clear_at(body_.climb_m(), false)) ||
           (head.y < course[0].y && air.is_clear(course[0] + upward * 0.01, corner) && air.is_clear(corner, head));
  }

  /// A shut door bears the body as a wall of its height would, so that need only get up onto it.
  bool try_over_lock(NavPoint from, NavPoint to) {
    const Air& air = site_.builder.air();
    if (!can_jump_locks_ || stretches_[stretch_of_[from.poly]].is_barred || stretches_[stretch_of_[to.poly]].is_barred)
      return false;
    // The ground ends where the body would graze the door.
    const Vec3 clearance = glm::normalize(level(to.at - from.at)) * 0.02;
    from = spot_on(from.poly, from.at - clearance);
    to = spot_on(to.poly, to.at + clearance);
    const auto way_at = [&](double height) {
      return std::array{from.at, level(from.at) + upward * height, level(to.at) + upward * height, to.at};
    };
    const double lowest = std::max(from.at.y, to.at.y) + 0.01;
    const double highest = from.at.y + std::max(body_.climb_m(), agent_.step_m);
    if (highest < lowest || !site_.can_jump(air.gates_on(agent_, way_at(lowest)))) return false;
    return std::ranges::any_of(std::array{1.0, 0.5, 0.25}, [&](double share) {
      const std::array way = way_at(std::lerp(lowest, highest, share));
      if (!air.gates_on(agent_, way).empty() || !site_.needs_to_pass(agent_, way)) return false;
      links_.push_back({LinkKind::jump, "", from, to, false, {way[1], way[2]}});
      return true;
    });
  }

  bool try_course(std::span<const Vec3> course, const NavPoint& from, const NavPoint& to) {
    bool meets_hazard = false;
    const auto take = [&](std::span<const Vec3> flight) {
      std::vector<Vec3> way(flight.begin(), flight.end());
      if (course[0] != from.at) way.insert(way.begin(), from.at);
      if (!site_.has_room(agent_, way) || !site_.needs_to_board(way)) return false;
      if (site_.marks.hazards->kill_along(agent_, way)) {
        meets_hazard = true;
        return false;
      }
      links_.push_back({LinkKind::jump,
                        "",
                        from,
                        to,
                        false,
                        {way.begin() + 1, way.end() - 1},
                        site_.builder.air().gates_on(agent_, way)});
      return true;
    };
    if (body_.try_flights(course, take)) return true;
    // The ground ends at the very edge of a low hazard, where a body would jump a little sooner.
    const Vec3 top = upward * (from.at.y + body_.profile.jump_height_m);
    return meets_hazard && course.size() == 2 && top.y >= to.at.y &&
           take(std::array{from.at, level(from.at) + top, level(to.at) + top, to.at});
  }

  const Site& site_;
  const PlayerBody& body_;
  const NavMesh& mesh_;
  const AgentProfile& agent_;
  const Locator& locator_;
  const Doubter* doubter_;
  const Heightfield* ground_;
  bool can_jump_locks_;
  std::vector<Border> borders_;
  std::vector<Link> links_;

  std::vector<Stretch> stretches_;
  /// For each polygon.
  std::vector<std::uint32_t> stretch_of_;
  std::vector<bool> is_in_tile_;
  std::vector<Box> boxes_;
  BoxTree tree_;

  /// Of the stretch in hand: what is within a jump of it, and how each stretch there is joined to it.
  Box near_;
  std::vector<std::uint8_t> joined_;
  std::vector<std::uint32_t> marked_;
};

}  // namespace

std::vector<Link> body_links(const Site& site, const NavMesh& mesh, const Locator& locator, const Doubter* doubter) {
  return JumpFinder(site, mesh, locator, doubter).find();
}

}  // namespace underfoot
